//! What a rule set adds to the language: its commands, the fields of its characters, and its settings.

use super::{Adjustable, AnyParam, ArgReader, Command, NumberChange, OrChange, Param, Slot};
use crate::core::engine::{ArgValue, CombatRules, Loading, prelude::*};

type FieldGetter = Box<dyn Fn(&Campaign, &Character) -> String>;
type FieldSetter = Box<dyn Fn(&mut Play, Id, &ArgValue) -> Played>;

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
    pub get: fn(&Campaign) -> String,
    pub set: fn(&mut Campaign, &str) -> Result<(), Refusal>,
}

/// Declares a `Setting` that is stored in a field of the rule set's own settings, or at a path in the campaign.
macro_rules! setting {
    ($name:literal, rule_settings: $type:ty => $field:ident, $values:expr, $help:literal) => {
        $crate::core::language::Setting {
            name: $name,
            help: $help,
            values: $values,
            get: |campaign| campaign.rule_settings.get::<$type>().$field.to_string(),
            set: |campaign, text| {
                campaign.rule_settings.get_mut::<$type>().$field = text.parse()?;
                Ok(())
            },
        }
    };
    ($name:literal, $($path:ident).+, $values:expr, $help:literal) => {
        $crate::core::language::Setting {
            name: $name,
            help: $help,
            values: $values,
            get: |campaign| campaign.$($path).+.to_string(),
            set: |campaign, text| {
                campaign.$($path).+ = text.parse()?;
                Ok(())
            },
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

/// A whole rule set, which implements one trait for each subject.
pub trait Rules:
    Loading + Creation + Characters + Magic + CombatRules + Calendar + Sheets + Vocabulary
{
}

impl<R: Loading + Creation + Characters + Magic + CombatRules + Calendar + Sheets + Vocabulary> Rules for R {}
