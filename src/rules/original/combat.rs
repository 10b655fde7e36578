//! The arithmetic of a fight. Real fights and forecasts both call these, so they allocate nothing.

use crate::{
    dice::{Pool, Test, Verdict},
    engine::Attack,
};

pub const INITIATIVE: Pool = Pool::D6;
pub const TURNING_DICE: Pool = Pool::d6(2);
pub const NUMBER_TURNED: Pool = Pool::d6(2);
/// The least 2d6 total that stands and fights after a Gruesome Chop.
pub const MORALE_AFTER_CHOP: i64 = 9;

/// Whether a fighting-man's hit earns a Gruesome Chop.
#[inline]
pub fn earns_chop(verdict: Verdict, attack: Attack, rolled: i64) -> bool {
    verdict.natural == Some(20) || rolled == attack.dice.maximum()
}

/// A saving throw, which unlike an attack needs only to equal its number.
pub const fn saving_throw(number: i64, bonus: i64) -> Test {
    Test { pool: Pool::D20, bonus, needs: number }
}

/// The level and maximum HP that an energy drain leaves, unless it kills.
pub fn drain(level: i64, max_hp: i64, levels: i64) -> Option<(i64, i64)> {
    (level > levels).then(|| (level - levels, (max_hp * (level - levels) / level).max(1)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Impossible,
    /// On this or more with 2d6.
    Needs(i64),
    Turns,
    Destroys,
}

impl Turning {
    pub const fn works_on(self, roll: i64) -> bool {
        match self {
            Self::Impossible => false,
            Self::Needs(needs) => roll >= needs,
            Self::Turns | Self::Destroys => true,
        }
    }
}

/// `undead` is the row of the table: 0 for skeletons, up to 7 for vampires.
pub fn turning(cleric_level: i64, undead: i64) -> Turning {
    match cleric_level.min(8) - undead {
        ..=-2 => Turning::Impossible,
        lead @ -1..=1 => Turning::Needs(9 - 2 * lead),
        2..=3 => Turning::Turns,
        4.. => Turning::Destroys,
    }
}

/// The chance in 100, or more, to dispel the work of a caster of `level`.
pub fn dispelling(dispeller: i64, level: i64) -> i64 {
    100 * dispeller / level.max(1)
}
