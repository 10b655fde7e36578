//! What a forecast knows of one combatant before the first blow.

use super::Simulated;
use crate::{
    content::{Monster, Pace, Ward, WorkedSpell},
    engine::{Traits, barrier},
    model::Side,
};

pub struct Profile<R: Simulated> {
    pub side: Side,
    pub traits: Traits,
    pub front: bool,
    /// What they add to a morale roll, unless they never check.
    pub morale: Option<i64>,
    pub pace: Option<Pace>,
    pub helpless: bool,
    /// What the weapon in hand is made of, for the monsters that only some can hurt.
    pub edge: Option<Ward>,
    pub missile: bool,

    pub silenced: bool,
    pub spells: Vec<KnownSpell<R>>,
    pub monster: Option<Monster>,
    pub figures: R::Figures,
    /// The round at which an effect on them has ended, and how they stand from then on.
    pub later: Option<(i64, Box<Self>)>,
}

/// A spell worked out for its caster's level.
pub struct KnownSpell<R: Simulated> {
    pub spell: WorkedSpell,
    /// What a save must beat.
    pub strength: i64,
    pub price: R::Price,
    /// What it heals or deals.
    pub mean_amount: f64,
    /// The mean roll of each of the working's quotas.
    pub mean_quotas: Vec<i64>,
}

impl<R: Simulated> Profile<R> {
    /// Whether their weapon can do anything to `target`.
    #[inline]
    pub fn can_hurt(&self, target: &Self) -> bool {
        barrier(self.edge, self.missile, target.traits).is_none()
    }
}
