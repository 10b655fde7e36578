//! What a rule set adds to the language: its commands, the fields of its characters, and its settings.

use super::{Adjustable, AnyParam, ArgReader, Command, NumberChange, OrChange, Param, Slot};
use crate::{
    core::{
        content::{HouseRule, RuleValue},
        engine::{ArgValue, Loading, prelude::*},
    },
    values::dice::Variable,
};

type FieldGetter = Box<dyn Fn(&Campaign, &Character) -> String>;
type FieldSetter = Box<dyn Fn(&mut Play, Id, &ArgValue) -> Played>;
type SettingSetter = Box<dyn Fn(&mut Campaign, &str) -> Result<(), Refusal>>;

/// One field of `add` and `edit`. Fields are applied in the order that they are listed.
pub struct CharacterField {
    pub slot: Slot,
    pub help: &'static str,
    /// Writes the character's present value as it would be typed.
    pub get: FieldGetter,
    pub set: FieldSetter,
}

impl CharacterField {
    pub fn new<T: ArgReader>(
        param: Param<T>,
        help: &'static str,
        get: impl Fn(&Campaign, &Character) -> T::Value + 'static,
        set: impl Fn(&mut Play, Id, T::Value) -> Played + 'static,
    ) -> Self {
        Self {
            slot: param.slot(),
            help,
            get: Box::new(move |campaign, character| T::write(&get(campaign, character), campaign)),
            set: Box::new(move |play, id, value| set(play, id, value.get()?)),
        }
    }

    /// A numeric field. A value with a sign, such as `+2`, is added to the old value.
    pub fn adjustable<T: ArgReader<Value: Adjustable>>(
        param: Param<OrChange<T>>,
        help: &'static str,
        get: impl Fn(&Character) -> T::Value + Copy + 'static,
        set: impl Fn(&mut Play, Id, T::Value) -> Played + 'static,
    ) -> Self {
        Self::new(
            param,
            help,
            move |_, character| NumberChange::To(get(character)),
            move |play, id, change| {
                let new = change.of(get(play.character(id)?))?;
                set(play, id, new)
            },
        )
    }

    /// A numeric field that is stored directly in the rule set's `Build`, where `part` finds it. `part` needs
    /// a `&mut`, so reading the field clones the build.
    pub fn number<Build: 'static, const MIN: i64, const MAX: i64>(
        key: &'static str,
        help: &'static str,
        part: fn(&mut Build) -> &mut Bounded<MIN, MAX>,
    ) -> Self {
        Self::adjustable(
            Param::<OrChange<Bounded<MIN, MAX>>>::field(key),
            help,
            move |character| *part(character.build.clone().get_mut()),
            move |play, id, value| {
                *part(play.build_mut(id)?.get_mut()) = value;
                Ok(())
            },
        )
    }

    /// A field of any other type that is stored directly in the rule set's `Build`, where `part` finds it.
    pub fn part<Build: 'static, T: ArgReader<Value = T> + Clone>(
        key: &'static str,
        help: &'static str,
        part: fn(&mut Build) -> &mut T,
    ) -> Self {
        let set = move |play: &mut Play, id, value| {
            *part(play.build_mut(id)?.get_mut()) = value;
            Ok(())
        };
        Self::new(
            Param::<T>::field(key),
            help,
            move |_, character| part(character.build.clone().get_mut()).clone(),
            set,
        )
    }

    pub fn key(&self) -> &'static str {
        self.slot.spec.key
    }
}

/// One setting of a campaign, which the `set` command reads and changes as text.
pub struct Setting {
    pub name: &'static str,
    pub help: &'static str,
    /// The usual values, for a picker.
    pub values: &'static [&'static str],
    /// Whether the setting is a rule of the game, and not how the program behaves or where the party is.
    pub is_rule: bool,
    /// The names that its formula may use, if it takes one.
    pub variables: &'static [Variable],
    pub get: Box<dyn Fn(&Campaign) -> String>,
    pub set: SettingSetter,
}

impl Setting {
    #[must_use]
    pub fn as_preference(self) -> Self {
        Self { is_rule: false, ..self }
    }

    /// The value in a new campaign, which for a rule is what the text says.
    pub fn default_value(&self, rules: &'static dyn Rules) -> String {
        (self.get)(&Campaign::new(rules, "", 0))
    }
}

impl From<HouseRule> for Setting {
    fn from(rule: HouseRule) -> Self {
        let set = move |campaign: &mut Campaign, text: &str| {
            let value = rule.read(text)?;
            let without_spaces = |value: &RuleValue| value.to_string().replace(' ', "");
            campaign.settings.house_rules.0.remove(&rule);
            if without_spaces(&value) != without_spaces(campaign.rule(rule)) {
                campaign.settings.house_rules.0.insert(rule, value);
            }
            Ok(())
        };
        Self {
            name: rule.word(),
            help: rule.help(),
            values: rule.usual_values(),
            is_rule: true,
            variables: rule.variables(),
            get: Box::new(move |campaign| campaign.rule(rule).to_string()),
            set: Box::new(set),
        }
    }
}

/// Declares a `Setting` that is stored in a field of the rule set's own settings, or at a path in the campaign.
macro_rules! setting {
    ($name:literal, rule_settings: $type:ty => $field:ident, $values:expr, $help:literal) => {
        $crate::core::language::Setting {
            name: $name,
            help: $help,
            values: $values,
            is_rule: true,
            variables: &[],
            get: Box::new(|campaign| campaign.rule_settings.get::<$type>().$field.to_string()),
            set: Box::new(|campaign, text| {
                campaign.rule_settings.get_mut::<$type>().$field = text.parse()?;
                Ok(())
            }),
        }
    };
    ($name:literal, $($path:ident).+, $values:expr, $help:literal) => {
        $crate::core::language::Setting {
            name: $name,
            help: $help,
            values: $values,
            is_rule: true,
            variables: &[],
            get: Box::new(|campaign| campaign.$($path).+.to_string()),
            set: Box::new(|campaign, text| {
                campaign.$($path).+ = text.parse()?;
                Ok(())
            }),
        }
    };
}
pub(crate) use setting;

pub trait Vocabulary {
    /// Every command, the shared ones included, sorted by group.
    fn commands(&self) -> &'static [Command];
    /// The rule set's own character fields. The usual ones come first, up to `spells`.
    fn fields(&self) -> Vec<CharacterField>;
    fn settings(&self) -> Vec<Setting>;
}

/// A whole rule set, which implements one trait for each subject. Each of those traits must declare a method
/// of its own: Rust 1.89 calls the wrong method through an empty one (rust-lang/rust#145752).
pub trait Rules: Loading + Creation + Characters + Magic + Combat + Calendar + Sheets + Vocabulary {}

impl<R: Loading + Creation + Characters + Magic + Combat + Calendar + Sheets + Vocabulary> Rules for R {}

/// The value of one of the rule set's fields for a character, as it would be typed after `key=`.
pub fn field_text(campaign: &Campaign, id: Id, key: &str) -> Option<String> {
    let field = campaign.rules.fields().into_iter().find(|field| field.key() == key)?;
    Some((field.get)(campaign, campaign.characters.get(&id)?))
}
