//! The arithmetic of a 1974 fight. The forecast calls these functions too, so they must not allocate.

use crate::{
    core::engine::Attack,
    values::dice::{Pool, Test, Verdict},
};

pub const INITIATIVE: Pool = Pool::D6;
pub const TURNING_DICE: Pool = Pool::d6(2);
pub const NUMBER_TURNED: Pool = Pool::d6(2);
/// The least 2d6 total that stands and fights after a Gruesome Chop.
pub const MORALE_AFTER_CHOP: i64 = 9;

/// Whether a fighting-man's hit earns a Gruesome Chop. `rolled` is what the damage dice showed.
#[inline]
pub fn earns_chop(verdict: Verdict, attack: Attack, rolled: i64) -> bool {
    verdict.natural == Some(20) || rolled == attack.dice.maximum()
}

/// A saving throw, which unlike an attack needs only to equal its number.
pub const fn saving_throw(number: i64, bonus: i64) -> Test {
    Test { pool: Pool::D20, bonus, needs: number }
}

/// What an energy drain leaves of a character who survives it.
#[derive(Clone, Copy, Debug)]
pub struct Drained {
    pub level: i64,
    pub max_hp: i64,
}

/// Takes `levels` away, and maximum HP in proportion. Returns `None` if the drain kills.
pub fn drain(level: i64, max_hp: i64, levels: i64) -> Option<Drained> {
    let left = level - levels;
    (left > 0).then(|| Drained { level: left, max_hp: (max_hp * left / level).max(1) })
}

/// One cell of the table for turning undead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Impossible,
    /// The undead is turned if 2d6 show this or more.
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

/// Looks up the turning table. `undead` is its row, from 0 for skeletons to 7 for vampires. The table has
/// columns up to level 8, and each cell depends only on how far the level is above the row.
pub fn turning(cleric_level: i64, undead: i64) -> Turning {
    match cleric_level.min(8) - undead {
        ..=-2 => Turning::Impossible,
        lead @ -1..=1 => Turning::Needs(9 - 2 * lead),
        2..=3 => Turning::Turns,
        4.. => Turning::Destroys,
    }
}

/// The percentage chance that a caster of level `dispeller` ends a spell cast at `level`. It may exceed 100.
pub fn dispelling(dispeller: i64, level: i64) -> i64 {
    100 * dispeller / level.max(1)
}
