//! The six ability scores of a 1974 character, and the adjustments that each gives.

use serde::{Deserialize, Serialize};

use super::Ability;
use crate::values::bounded::Score;

impl Ability {
    pub fn label(self) -> String {
        self.word().to_uppercase()
    }
}

/// A character's ability scores. Race does not change them in these rules.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub str: Score,
    pub int: Score,
    pub wis: Score,
    pub con: Score,
    pub dex: Score,
    pub cha: Score,
}

/// What CHA does for a character's henchmen.
pub struct Leadership {
    pub most_henchmen: i64,
    /// The adjustment to each henchman's loyalty.
    pub loyalty: i64,
}

impl Scores {
    pub fn get_mut(&mut self, ability: Ability) -> &mut Score {
        match ability {
            Ability::Str => &mut self.str,
            Ability::Int => &mut self.int,
            Ability::Wis => &mut self.wis,
            Ability::Con => &mut self.con,
            Ability::Dex => &mut self.dex,
            Ability::Cha => &mut self.cha,
        }
    }

    pub fn get(mut self, ability: Ability) -> i64 {
        self.get_mut(ability).get()
    }

    pub fn swap(&mut self, first: Ability, second: Ability) {
        let held = *self.get_mut(first);
        *self.get_mut(first) = std::mem::replace(self.get_mut(second), held);
    }

    /// The percentage added to XP for the score in `prime`, the class's main ability (prime requisite).
    pub fn xp_percent(self, prime: Ability) -> i64 {
        match self.get(prime) {
            ..=6 => -20,
            7..=8 => -10,
            9..=12 => 0,
            13..=14 => 5,
            15.. => 10,
        }
    }

    pub fn hp_per_die(self) -> i64 {
        match self.con.get() {
            ..=6 => -1,
            7..=14 => 0,
            15.. => 1,
        }
    }

    /// The chance in 100 to survive being raised.
    pub fn survival_percent(self) -> i64 {
        (10 * (self.con.get() - 3)).clamp(0, 100)
    }

    pub fn missile_bonus(self) -> i64 {
        match self.dex.get() {
            ..=8 => -1,
            9..=12 => 0,
            13.. => 1,
        }
    }

    pub fn extra_languages(self) -> i64 {
        (self.int.get() - 10).max(0)
    }

    pub fn leadership(self) -> Leadership {
        let (most_henchmen, loyalty) = match self.cha.get() {
            ..=4 => (1, -2),
            5..=6 => (2, -1),
            7..=9 => (3, 0),
            10..=12 => (4, 0),
            13..=15 => (5, 1),
            16..=17 => (6, 2),
            18.. => (12, 4),
        };
        Leadership { most_henchmen, loyalty }
    }
}
