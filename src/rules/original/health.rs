//! Hit points, and rest.

use super::{Build, fate::Fate};
use crate::{
    content::{DAY, HOUR},
    engine::prelude::*,
    model::{Rest, Time, Vitals},
};

impl Build {
    pub fn max_hp(&self) -> i64 {
        self.careers().map(|career| career.hp.get()).max().unwrap_or(1)
    }

    pub(super) fn set_hp(&mut self, hp: i64) {
        self.wounds = Amount::clamped(self.max_hp() - hp.max(0));
    }
}

impl Health for Build {
    fn vitals(&self) -> Vitals {
        let hp = if self.fate == Fate::Dead { 0 } else { (self.max_hp() - self.wounds.get()).max(0) };
        let status = match (self.fate, hp) {
            (Fate::Dead, _) => Status::Dead,
            (Fate::Lost, _) => Status::Lost,
            (_, 1..) => Status::Ok,
            (Fate::Unconscious, _) => Status::Unconscious,
            (Fate::Living, _) => Status::Dying,
        };
        Vitals { hp, max_hp: self.max_hp(), spell_cost: 0, status }
    }

    /// A fresh wound puts the unconscious in danger again.
    fn hurt(&mut self, amount: i64) {
        if amount > 0 {
            self.set_hp(self.vitals().hp - amount);
            (self.fate, self.rested_until) = (Fate::Living, None);
        }
    }

    fn heal(&mut self, amount: i64) {
        if amount > 0 {
            self.set_hp(self.vitals().hp + amount);
            (self.fate, self.last_hit) = (Fate::Living, None);
        }
    }

    fn slay(&mut self) {
        self.set_hp(0);
        (self.fate, self.last_hit) = (Fate::Dead, None);
    }

    /// One HP for each full day of unbroken rest after the first.
    fn rest(&mut self, rest: Rest, now: Time) {
        self.slots.restore();
        if self.vitals().status == Status::Dying {
            return;
        }
        let unbroken = self
            .rested_until
            .is_some_and(|until| now.get() - until.get() == if rest == Rest::Day { DAY } else { 8 * HOUR });
        self.heal(i64::from(unbroken && rest == Rest::Day));
        (self.rested_until, self.last_hit) = ((unbroken || rest == Rest::Day).then_some(now), None);
    }
}
