//! A stat line, as it was understood.

use std::{fmt, ops::Range};

use crate::{
    bounded::{Amount, Bonus, Bounded, Level},
    dice::Expr,
    reader::count::Count,
};

/// What 2d6 must not exceed.
pub type Morale = Bounded<2, 12>;

/// Each figure is absent if it was not printed or not understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatLine {
    /// As printed, so it may be a plural.
    pub name: String,
    /// What stands beside the name.
    pub count: Option<Count>,
    /// A bestiary's number appearing.
    pub appearing: Option<Count>,
    /// Ascending.
    pub ac: Option<Bonus>,
    pub hd: Option<HitDice>,
    /// One for each creature, or one for all.
    pub hp: Vec<Amount>,
    pub attacks: Option<Level>,
    /// For each attack of the first routine.
    pub damage: Vec<Expr>,
    pub morale: Option<Morale>,
    /// As printed.
    pub movement: Option<String>,
    pub powers: Vec<Power>,
    /// On one line, and without markup or tick boxes.
    pub printed: String,
    pub line: usize,
    /// With its count and name, if they stand next to it.
    pub range: Range<usize>,
}

impl StatLine {
    /// The count, or else as many as have hit points printed.
    pub fn how_many(&self) -> Option<Count> {
        self.count.clone().or_else(|| (self.hp.len() > 1).then(|| Count::of(self.hp.len() as i64)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitDice {
    /// Or less.
    Half,
    Whole {
        dice: Level,
        plus: Bonus,
    },
    Choice {
        low: Level,
        high: Level,
    },
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Half => f.write_str("1/2"),
            Self::Whole { dice, plus } if plus.get() == 0 => dice.fmt(f),
            Self::Whole { dice, plus } => write!(f, "{dice}{:+}", plus.get()),
            Self::Choice { low, high } => write!(f, "{low}-{high}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Power {
    Paralysis,
    Poison,
    Petrification,
    Drain,
    Regeneration,
    /// Silver or magic.
    SilverToHit,
    MagicToHit,
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Paralysis => "paralysis",
            Self::Poison => "poison",
            Self::Petrification => "petrification",
            Self::Drain => "drain",
            Self::Regeneration => "regeneration",
            Self::SilverToHit => "silver or magic to hit",
            Self::MagicToHit => "magic to hit",
        })
    }
}
