//! A Microlite74 character's hit points, and how rest restores them.
//!
//! Wounds and spell cost both lower HP, but are kept apart because healing mends only wounds. Damage past 0
//! HP comes off STR, and a character dies at 0 STR.

use super::{Build, build::stat_bonus, combat};
use crate::core::{
    language::prelude::*,
    model::{Rest, Time, Vitals},
};

impl Build {
    pub fn max_hp(&self) -> i64 {
        (self.scores.str.get() + self.hit_dice.get()).max(1)
    }

    pub fn hp(&self) -> i64 {
        if self.strength() == 0 {
            0
        } else {
            (self.max_hp() - self.wounds.get() - self.spell_cost.get()).max(0)
        }
    }

    /// The current STR, which is the score less its damage.
    pub fn strength(&self) -> i64 {
        (self.scores.str.get() - self.str_damage.get()).max(0)
    }

    /// Brings the character back from the dead, with 1 STR and 1 HP.
    pub(super) fn raise(&mut self) {
        self.str_damage = Score::clamped(self.scores.str.get() - 1);
        self.spell_cost = Amount::default();
        self.wounds = Amount::clamped(self.max_hp() - 1);
    }
}

impl Health for Build {
    fn vitals(&self) -> Vitals {
        let status = combat::status(self.hp(), self.strength());
        Vitals {
            hp: self.hp(),
            max_hp: self.max_hp(),
            spell_cost: self.spell_cost.get().min(self.max_hp()),
            status,
        }
    }

    fn hurt(&mut self, amount: i64) {
        let left = combat::wound(self.hp(), self.strength(), amount);
        self.wounds.shift(self.hp() - left.hp);
        self.str_damage.shift(self.strength() - left.strength);
    }

    /// An edit may have left more wounds than there are HP to lose, and those do not count.
    fn heal(&mut self, amount: i64) {
        self.wounds = Amount::clamped(self.vitals().wounds() - amount);
    }

    /// While STR is damaged, rest restores no HP, and only a whole day restores STR.
    fn rest(&mut self, rest: Rest, now: Time) {
        self.turnings_used = Small::default();
        self.turnings_return = None;
        match (self.str_damage.get(), rest) {
            (0, _) => {
                if self.next_healing_night().is_some_and(|earliest| earliest <= now) {
                    self.heal(self.half_level());
                    self.healed_at = Some(now);
                }
                self.spell_cost = Amount::default();
            }
            (_, Rest::Day) => self.str_damage.shift(-stat_bonus(self.strength()).max(1)),
            (_, Rest::Night) => {}
        }
    }

    fn next_healing_night(&self) -> Option<Time> {
        let can_heal = self.vitals().wounds() > 0 && self.str_damage.get() == 0;
        can_heal.then(|| Rest::next_healing(self.healed_at))
    }

    /// The damage is enough to use up all HP and then all STR.
    fn slay(&mut self) {
        self.hurt(self.max_hp() + self.scores.str.get());
    }
}
