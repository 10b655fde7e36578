//! An attack, which has the same parts under both rule sets.

use crate::{dice::Pool, sum::Sum};

/// In plain figures, for the combat functions.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub bonus: i64,
    pub dice: Pool,
    pub damage_bonus: i64,
}

/// With numbers that can name their terms, for sheets and results.
pub struct Terms {
    pub bonus: Sum,
    pub dice: Pool,
    pub damage: Sum,
}

impl Terms {
    pub fn attack(&self) -> Attack {
        Attack { bonus: self.bonus.total(), dice: self.dice, damage_bonus: self.damage.total() }
    }
}
