//! An attack, which has the same parts under both rule sets.

use crate::{
    content::{Item, Ward},
    dice::Pool,
    model::{Campaign, Id, System},
    sum::Sum,
};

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

/// One creature's attack, before any dice.
#[derive(Clone, Debug)]
pub struct Swing {
    pub by: Id,
    /// None for a monster or bare hands, and two for a pair.
    pub weapons: Vec<Item>,
    pub missile: bool,
    /// The arrow or quarrel, if it is a special one.
    pub shot: Option<Item>,
    /// What the referee adds.
    pub adjust: i64,
}

impl Swing {
    /// The strongest ward that it gets through.
    pub fn edge(&self) -> Option<Ward> {
        self.weapons.iter().chain(&self.shot).filter_map(Ward::of).max()
    }

    /// With whatever is equipped.
    pub fn usual<R: System>(campaign: &Campaign<R>, by: Id) -> Self {
        let weapons: Vec<Item> = campaign
            .pack(by)
            .map(|pack| pack.gear.weapons().into_iter().cloned().collect())
            .unwrap_or_default();
        let missile = weapons.first().and_then(Item::weapon).is_some_and(|weapon| weapon.missile);
        Self { by, weapons, missile, shot: None, adjust: 0 }
    }
}
