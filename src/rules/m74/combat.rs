//! The arithmetic of a fight. Real fights and forecasts both call these, so they allocate nothing.

use crate::{
    dice::{Dice, Pool, Test, Verdict},
    engine::{About, Arena},
    model::Status,
};

pub const INITIATIVE: Pool = Pool::D20;

/// The HP and STR that are left. Damage past 0 HP comes off STR.
#[inline]
pub fn wound(hp: i64, strength: i64, damage: i64) -> (i64, i64) {
    ((hp - damage).max(0), (strength - (damage - hp).max(0)).max(0))
}

#[inline]
pub const fn status(hp: i64, strength: i64) -> Status {
    match (strength, hp) {
        (0, _) => Status::Dead,
        (_, 0) => Status::Unconscious,
        _ => Status::Ok,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Fails,
    Flees,
    Destroyed,
}

/// What a turning must also pass to destroy its target.
pub const fn destruction(magic_attack: i64, undead_hp: i64) -> Test {
    Test { pool: Pool::D20, bonus: magic_attack, needs: undead_hp + 10 }
}

/// `chance` ends the question, if the table rolls it.
pub fn turn_undead<A: Arena>(
    arena: &mut A,
    cleric: A::Who,
    magic_attack: i64,
    undead: A::Who,
    chance: &str,
) -> Result<(Verdict, Turning), A::Stop> {
    let hp = arena.health(undead).hp;
    let verdict = arena.dice(cleric, About::Other(chance)).test(Test::over(hp, magic_attack), "turning")?;
    let turning = match verdict.natural {
        Some(natural) if destruction(magic_attack, hp).judge(natural).passed => Turning::Destroyed,
        _ if verdict.passed => Turning::Flees,
        _ => Turning::Fails,
    };
    match turning {
        Turning::Fails => {}
        Turning::Flees => arena.rout(undead)?,
        Turning::Destroyed => arena.kill(undead, cleric, "turning")?,
    }
    Ok((verdict, turning))
}
