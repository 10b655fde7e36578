//! A stat line, as it was understood.

use std::{fmt, ops::Range};

use crate::values::{
    HitDiceRange,
    bounded::{Amount, Bonus, Bounded, Level},
    dice::Expr,
};

/// What 2d6 must not exceed.
pub type Morale = Bounded<2, 12>;

/// Each figure is absent if it was not printed or not understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatLine {
    /// As printed, so it may be a plural.
    pub name: String,
    /// What stands beside the name.
    pub count: Option<Expr>,
    /// A bestiary's number appearing.
    pub appearing: Option<Expr>,
    /// Ascending.
    pub ac: Option<Bonus>,
    pub hd: Option<HitDiceRange>,
    /// One for each creature, or one for all.
    pub hp: Vec<Amount>,
    pub attacks: Option<Level>,
    /// For each attack of the first routine.
    pub damage: Vec<Expr>,
    pub morale: Option<Morale>,
    /// As printed.
    pub movement: Option<String>,
    pub powers: Vec<PrintedPower>,
    /// On one line, and without markup or tick boxes.
    pub printed: String,
    pub line: usize,
    /// With its count and name, if they stand next to it.
    pub range: Range<usize>,
}

impl StatLine {
    /// The count, or else as many as have hit points printed.
    pub fn how_many(&self) -> Option<Expr> {
        self.count.clone().or_else(|| (self.hp.len() > 1).then(|| Expr::number(self.hp.len() as i64)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PrintedPower {
    Paralysis,
    Poison,
    Petrification,
    Drain,
    Regeneration,
    /// Silver or magic.
    SilverToHit,
    MagicToHit,
}

impl fmt::Display for PrintedPower {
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
