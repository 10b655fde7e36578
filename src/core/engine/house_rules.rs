//! A campaign's rules as its table plays them: the value of each house rule, and its races and classes.
//!
//! A character saves a copy of any race or class that is not built in. The lists' entry counts while a homebrew
//! file has it, and otherwise the copy does, so that a character outlives a lost file.

use std::sync::Arc;

use super::prelude::*;
use crate::{
    core::content::{Ability, Class, HouseRule, Item, Library, Race, RuleValue, listed_cap},
    values::{Damage, dice::Variable},
};

/// The built-in class that a table has only once it asks for it.
pub const THIEF: &str = "thief";

impl Library {
    /// The race with this id. `copy` is the one that the character saved, if any.
    pub fn race<'a>(&'a self, id: &str, copy: &'a Option<Arc<Race>>) -> &'a Race {
        let listed = self.races.iter().find(|race| race.name == id && (copy.is_none() || !race.is_built_in));
        listed.or(copy.as_deref()).unwrap_or(&self.races[0])
    }

    /// The class with this id. `copy` is the one that the character saved, if any.
    pub fn class<'a>(&'a self, id: &str, copy: &'a Option<Arc<Class>>) -> &'a Class {
        let listed =
            self.classes.iter().find(|class| class.name == id && (copy.is_none() || !class.is_built_in));
        listed.or(copy.as_deref()).unwrap_or(&self.classes[0])
    }
}

impl Race {
    /// The copy that a character of this race saves.
    pub fn to_keep(&self) -> Option<Arc<Self>> {
        (!self.is_built_in).then(|| Arc::new(self.clone()))
    }
}

impl Class {
    /// The copy that a character of this class saves.
    pub fn to_keep(&self) -> Option<Arc<Self>> {
        (!self.is_built_in).then(|| Arc::new(self.clone()))
    }
}

impl Campaign {
    /// The table's value for a rule, or else the text's. A rule that the rule set lacks is off.
    pub fn rule(&self, rule: HouseRule) -> &RuleValue {
        const OFF: &RuleValue = &RuleValue::Switch(Switch(false));
        self.settings.house_rules.0.get(&rule).or(self.library.text_rules.0.get(&rule)).unwrap_or(OFF)
    }

    pub fn is_rule_changed(&self, rule: HouseRule) -> bool {
        self.settings.house_rules.0.contains_key(&rule)
    }

    pub fn stat_bonus(&self, score: i64) -> i64 {
        Bonus::clamped(self.rule(HouseRule::StatBonus).number(&[(Variable::Score, score)])).get()
    }

    /// How many items a character carries, and the most that they can, if the table has a limit. A listed bundle
    /// counts as one item, and so does each hundred of found coins.
    pub fn load_and_limit(&self, character: &Character) -> Option<(i64, i64)> {
        let formula = self.settings.house_rules.0.get(&HouseRule::CarryLimit)?.formula()?;
        let (scores, level) = (character.build.scores(), self.rules.summary(self, character).level);
        let limit = formula.value(&[(Variable::Str, scores.get(Ability::Str)), (Variable::Level, level)]);
        let bundles = |item: &Item| {
            let bundle = self.library.listed_item(item.base()).map_or(1, |listed| listed.bundle.get());
            (item.count.get() + bundle - 1) / bundle
        };
        let items: i64 = character.pack.gear.items().map(bundles).sum();
        Some((items + character.pack.purse.found_coins() / 100, limit))
    }

    /// The dice that a rule gives.
    pub fn rule_dice(&self, rule: HouseRule) -> Result<Expr, Refusal> {
        self.rule(rule).formula().map_or(Ok(Expr::number(0)), |formula| formula.dice())
    }

    /// Whether the class is the ready-made thief, and the table has not asked for it.
    pub fn is_class_switched_off(&self, class: &Class) -> bool {
        class.is_built_in && class.name == THIEF && !self.rule(HouseRule::Thief).is_on()
    }

    /// The classes that a new character can take.
    pub fn classes(&self) -> impl Iterator<Item = &Class> + Clone {
        let is_open = |class: &Class| self.library.races.iter().any(|race| listed_cap(race, class).is_some());
        self.library.classes.iter().filter(move |class| !self.is_class_switched_off(class) && is_open(class))
    }

    /// The highest level that a race can reach in a class, or `None` if it cannot take the class.
    pub fn level_cap(&self, race: &Race, class: &Class) -> Option<i64> {
        let cap = listed_cap(race, class)?;
        Some(if cap == Level::clamped(i64::MAX) { self.rules.highest_level(self) } else { cap.get() })
    }

    /// The classes that a race can take with their caps, as in "fighter to level 8 or magic-user to 6".
    pub fn describe_classes_of(&self, race: &Race) -> String {
        let caps = self
            .classes()
            .filter_map(|class| Some((class.label(), self.level_cap(race, class)?)))
            .collect_vec();
        let limit = |cap: i64| if cap < 99 { format!(" to level {cap}") } else { String::new() };
        match caps.first() {
            Some((_, cap)) if caps.iter().all(|(_, other)| other == cap) => {
                listed(caps.iter().map(|(class, _)| class), "or") + &limit(*cap)
            }
            _ => listed(caps.iter().map(|(class, cap)| format!("{class}{}", limit(*cap))), "or"),
        }
    }

    /// One line that says what a race may be, and what it gives.
    pub fn describe_race(&self, race: &Race) -> String {
        [vec![self.describe_classes_of(race)], race.gains()].concat().join("; ")
    }

    /// What a weapon deals, before any bonus of its wielder's.
    pub fn weapon_damage(&self, weapon: &Item) -> Damage {
        let own = match self.rule(HouseRule::WeaponDamage) {
            RuleValue::Damage(damage) => Some(*damage),
            _ => self.library.listed_item(weapon.base()).ok().and_then(|listed| listed.damage),
        };
        own.unwrap_or(Damage { pool: Pool::D6, bonus: 0 })
    }

    /// What a character's race and class add to their AC.
    pub fn innate_armour(&self, character: &Character) -> Sum {
        let (race, class) = self.rules.race_and_class(self, character);
        let of_race = Sum::default().plus(race.ac.get(), race.name.clone());
        match class.ac {
            Some(_) => of_race
                .and(class.armour_bonus(self.rules.summary(self, character).level, character.build.scores())),
            None => of_race,
        }
    }

    /// The rows of a sheet for what the character's race and class can do at their level, and for their load.
    pub fn talent_rows(&self, character: &Character) -> Vec<Row> {
        let (race, class) = self.rules.race_and_class(self, character);
        let level = self.rules.summary(self, character).level;
        let talents =
            race.abilities.iter().chain(&class.abilities).filter(|talent| talent.from.get() <= level);
        let load = self
            .load_and_limit(character)
            .map(|(load, limit)| Row::new("Load", format!("{load}/{limit}"), "items"));
        load.into_iter()
            .chain(talents.map(|talent| Row::prose(text::harmless(&talent.text.for_level(level)))))
            .collect_vec()
    }

    /// Makes a text of the rule set true of this table. A sentence that is written as `[spell-cost: ...]` gives way
    /// to the table's own rule, and one written as `[classes: ...]` is left out if the table has changed those.
    pub fn as_played_here(&self, written: &str) -> String {
        let mut pieces = written.split('[');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let tagged = piece.split_once(": ").and_then(|(tag, rest)| Some((tag, rest.split_once(']')?)));
            let rule = tagged.and_then(|(tag, _)| HouseRule::ALL.iter().find(|rule| rule.word() == tag));
            let has_homebrew =
                !(self.library.written_classes.is_empty() && self.library.written_races.is_empty());
            text += &match (tagged, rule) {
                (Some((_, (_, after))), Some(rule)) if self.is_rule_changed(*rule) => {
                    format!(
                        "House rule: {}: {}.{after}",
                        rule.help().replacen("The ", "the ", 1),
                        self.rule(*rule)
                    )
                }
                (Some(("classes", (_, after))), _) if has_homebrew => {
                    after.trim_start_matches(' ').to_owned()
                }
                (Some(("classes", (sentence, after))), _) | (Some((_, (sentence, after))), Some(_)) => {
                    format!("{sentence}{after}")
                }
                _ => format!("[{piece}"),
            };
        }
        text
    }

    /// Brings up to date what each character saves of the table's rules.
    pub fn refresh_kept_rules(&mut self) {
        let refreshed =
            |(id, character): (&Id, &Character)| Some((*id, self.rules.refreshed_build(self, character)?));
        for (id, build) in self.characters.iter().filter_map(refreshed).collect_vec() {
            if let Some(character) = self.characters.get_mut(&id) {
                character.build = build;
            }
        }
    }
}

/// Whether a saved copy is what a character would now save of `entry`.
pub fn is_kept<T: PartialEq>(copy: &Option<Arc<T>>, entry: &T, is_built_in: bool) -> bool {
    copy.as_deref().map_or(is_built_in, |copy| copy == entry)
}
