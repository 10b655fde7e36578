//! A race, written as `[[race]]`. Both rule sets share this form, and each reads the keys that concern it.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{Ability, Alignment, Talent, class::lower_case};
use crate::{
    text::{CollectVec, SortedMap, listed},
    values::bounded::{Bonus, Bounded, Level, Score, is_default},
};

#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Race {
    /// The id that characters refer to the race by, in lower case.
    #[serde(deserialize_with = "lower_case")]
    #[serde_with(skip_apply)]
    pub name: String,
    /// In a file, the race that this one starts from. Once merged, it is the first race of that chain, whose names,
    /// kit and backgrounds also serve this one.
    #[serde(deserialize_with = "lower_case")]
    pub like: String,
    pub aliases: Vec<String>,
    pub about: String,
    /// The classes that the race may take, each with its level cap. A class's own `races` adds to these.
    pub classes: SortedMap<String, Level>,
    /// What the race adds to rolled scores.
    pub scores: SortedMap<Ability, Bonus>,
    /// What the race adds to saves, by the rule set's name for each.
    pub saves: SortedMap<String, Bonus>,
    pub ac: Bonus,
    pub missile_bonus: Bonus,
    pub abilities: Vec<Talent>,
    /// The levels that the race adds when a 1974 saving throw is looked up.
    pub save_levels: Score,
    pub languages: Vec<String>,
    /// The alignments that are open to the race. An empty list allows all.
    pub alignments: Vec<Alignment>,
    hears_in_6: Option<Bounded<0, 6>>,
    finds_doors_in_6: Option<Bounded<0, 6>>,
    /// Two classes, of which a character who takes either also has the other.
    pub both: Option<[String; 2]>,
    /// Whether the entry is as the program ships it. A character saves a copy of any other.
    #[serde(skip)]
    #[serde_with(skip_apply)]
    pub is_built_in: bool,
}

named_with_aliases!(Race);

/// Stands for a race's name where a value must be `Copy`, as in the figures of a forecast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RaceKey(u64);

impl RaceKey {
    pub fn of(name: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl Race {
    /// The race's id, and then that of the race that it is like.
    pub fn ids(&self) -> [&str; 2] {
        [&self.name, if self.like.is_empty() { &self.name } else { &self.like }]
    }

    pub fn adjustment(&self, ability: Ability) -> i64 {
        self.scores.get(&ability).map_or(0, |bonus| bonus.get())
    }

    pub fn save_bonus(&self, save: &str) -> i64 {
        self.saves.get(save).map_or(0, |bonus| bonus.get())
    }

    pub fn alignments(&self) -> &[Alignment] {
        if self.alignments.is_empty() { &Alignment::ALL } else { &self.alignments }
    }

    pub fn hears_in_6(&self) -> i64 {
        self.hears_in_6.map_or(1, Bounded::get)
    }

    pub fn finds_doors_in_6(&self) -> i64 {
        self.finds_doors_in_6.map_or(2, Bounded::get)
    }

    /// The id of the second class that this race gets along with `class`, as a 1974 elf does.
    pub fn second_class(&self, class: &str) -> Option<&str> {
        let both = self.both.as_ref().filter(|both| both.iter().any(|name| name == class))?;
        both.iter().map(String::as_str).find(|name| *name != class)
    }

    /// What the race gives, as phrases such as "+2 STR".
    pub fn gains(&self) -> Vec<String> {
        let signed =
            |bonus: Bonus, what: &str| (bonus.get() != 0).then(|| format!("{:+} {what}", bonus.get()));
        let scores =
            self.scores.iter().filter_map(|(ability, bonus)| signed(*bonus, &ability.label())).collect_vec();
        let saves = self.saves.iter().filter_map(|(save, bonus)| signed(*bonus, &format!("on {save} saves")));
        let others = [
            signed(self.ac, "AC"),
            signed(self.missile_bonus, "with missiles"),
            (self.save_levels.get() > 0).then(|| format!("saves as {} levels higher", self.save_levels)),
            self.both.as_ref().map(|both| format!("is both {}, one at a time", listed(both, "and"))),
            self.finds_doors_in_6.map(|chance| format!("finds secret doors on {chance} in 6")),
            (!self.about.is_empty()).then(|| self.about.clone()),
        ];
        let scores = (!scores.is_empty()).then(|| scores.join(", "));
        scores.into_iter().chain(saves).chain(others.into_iter().flatten()).collect_vec()
    }
}
