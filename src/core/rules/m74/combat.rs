//! The arithmetic of a Microlite74 fight. The forecast calls these functions too, so they must not allocate.

use crate::{
    core::{
        engine::{Arena, RollSubject},
        model::Status,
    },
    values::dice::{Dice, Pool, Test, Verdict},
};

pub const INITIATIVE: Pool = Pool::D20;

/// What a character has left after taking damage.
#[derive(Clone, Copy, Debug)]
pub struct Remaining {
    pub hp: i64,
    pub strength: i64,
}

/// Takes `damage` from HP, and whatever is past 0 HP from STR.
#[inline]
pub fn wound(hp: i64, strength: i64, damage: i64) -> Remaining {
    let past_zero = (damage - hp).max(0);
    Remaining { hp: (hp - damage).max(0), strength: (strength - past_zero).max(0) }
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

/// The harder test that the roll of a turning must also pass to destroy its target.
pub const fn destruction(magic_attack: i64, undead_hp: i64) -> Test {
    Test { pool: Pool::D20, bonus: magic_attack, needs: undead_hp + 10 }
}

/// Rolls a magic attack against the undead's HP, and routs or destroys it. `prompt_end` ends the question
/// that asks for the roll, if real dice are in use.
pub fn turn_undead<A: Arena>(
    arena: &mut A,
    cleric: A::Who,
    magic_attack: i64,
    undead: A::Who,
    prompt_end: &str,
) -> Result<(Verdict, Turning), A::Stop> {
    let hp = arena.health(undead).hp;
    let verdict =
        arena.dice(cleric, RollSubject::Other(prompt_end)).test(Test::over(hp, magic_attack), "turning")?;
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
