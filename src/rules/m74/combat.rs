//! The arithmetic of a fight. Real fights and forecasts both call these, so they allocate nothing.

use crate::{
    dice::{Dice, Pool, Test, Verdict},
    model::Status,
    rules::attack::Attack,
};

pub const INITIATIVE: Pool = Pool::D20;

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub verdict: Verdict,
    pub critical: bool,
    /// What the damage dice showed.
    pub dice: i64,
    /// Nothing for a miss, and at least 1 for a hit.
    pub damage: i64,
}

#[inline]
pub fn strike<D: Dice>(dice: &mut D, attack: Attack, ac: i64) -> Result<Blow, D::Stop> {
    let verdict = dice.test(Test::over(ac, attack.bonus), "attack")?;
    if !verdict.passed {
        return Ok(Blow { verdict, critical: false, dice: 0, damage: 0 });
    }
    let critical = verdict.natural == Some(20);
    let rolled = if critical { attack.dice.maximum() } else { dice.roll(attack.dice, "damage")? };
    Ok(Blow { verdict, critical, dice: rolled, damage: (rolled + attack.damage_bonus).max(1) })
}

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

pub fn turn_undead<D: Dice>(
    dice: &mut D,
    magic_attack: i64,
    undead_hp: i64,
) -> Result<(Verdict, Turning), D::Stop> {
    let verdict = dice.test(Test::over(undead_hp, magic_attack), "turning")?;
    let turning = match verdict.natural {
        Some(natural) if destruction(magic_attack, undead_hp).judge(natural).passed => Turning::Destroyed,
        _ if verdict.passed => Turning::Flees,
        _ => Turning::Fails,
    };
    Ok((verdict, turning))
}
