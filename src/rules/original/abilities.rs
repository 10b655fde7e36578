//! The six abilities, and what each adjusts.

use serde::{Deserialize, Serialize};

use crate::{bounded::Score, words::keywords};

keywords! {
    Ability "ability" { Str = "str", Int = "int", Wis = "wis", Con = "con", Dex = "dex", Cha = "cha" }
}

impl Ability {
    pub fn label(self) -> String {
        self.word().to_uppercase()
    }
}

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

impl Scores {
    pub fn of(&mut self, ability: Ability) -> &mut Score {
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
        self.of(ability).get()
    }

    pub fn swap(&mut self, first: Ability, second: Ability) {
        let held = *self.of(first);
        *self.of(first) = std::mem::replace(self.of(second), held);
    }

    /// The percentage that a prime requisite adds to earned XP.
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
    pub fn survival(self) -> i64 {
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

    /// The most henchmen, and the adjustment to their loyalty.
    pub fn leadership(self) -> (i64, i64) {
        match self.cha.get() {
            ..=4 => (1, -2),
            5..=6 => (2, -1),
            7..=9 => (3, 0),
            10..=12 => (4, 0),
            13..=15 => (5, 1),
            16..=17 => (6, 2),
            18.. => (12, 4),
        }
    }
}
