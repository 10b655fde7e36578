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

    /// A magic arrow adds to the attack and the damage, on top of the bow.
    pub fn with_shot(&self, terms: Terms) -> Terms {
        let plus = self.shot.as_ref().map_or(0, |shot| shot.bonus.get());
        Terms {
            bonus: terms.bonus.plus(plus, "ammunition"),
            damage: terms.damage.plus(plus, "ammunition"),
            ..terms
        }
    }

    /// As `usual`, with the best arrow that they carry, which is how a forecast takes it.
    pub fn at_best<R: System>(campaign: &Campaign<R>, by: Id) -> Self {
        let swing = Self::usual(campaign, by);
        let plain = swing.weapons.first().and_then(|weapon| weapon.weapon()?.ammunition.as_deref());
        let carried = campaign.pack(by).into_iter().flat_map(|pack| pack.gear.items());
        let shots = carried
            .filter(|item| plain.is_some_and(|plain| item.is_ammunition(plain)) && Ward::of(item).is_some());
        Self { shot: shots.max_by_key(|item| item.bonus).cloned(), ..swing }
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
