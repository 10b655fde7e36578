//! One blow, one breath and one heal.

use crate::{
    content::{Means, Ward},
    dice::{Rolled, Verdict},
    engine::{
        About, Beat, Cause, Danger, Strike, Threat, Traits, Wound, imperil, prelude::*, wound_unless_immune,
    },
};

/// What stops a weapon before any roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Ward,
    MissileProof,
}

#[inline]
pub fn barrier(edge: Option<Ward>, missile: bool, target: Traits) -> Option<Barrier> {
    if edge < target.ward {
        Some(Barrier::Ward)
    } else {
        (missile && target.missile_proof && edge != Some(Ward::Magic)).then_some(Barrier::MissileProof)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Blow {
    /// By a barrier, with no roll.
    Stopped,
    /// It did nothing to its target, though a wild shot may have found a friend.
    Missed,
    /// With what the damage dice showed.
    Hit(Verdict, i64),
}

#[inline]
pub fn blow<A: Arena>(arena: &mut A, strike: &Strike<A>, target: A::Who) -> Result<Blow, A::Stop> {
    let (by, attack, traits) = (strike.by, strike.attack, arena.traits(target));
    // The attacker's traits are slow to work out, so they are only read for a warded target.
    if traits.warded && traits.keeps_off(&arena.traits(by), strike.missile) && !arena.is_overruled() {
        arena.tell(Beat::KeptOff(strike, target));
        return Ok(Blow::Stopped);
    }
    match barrier(strike.edge, strike.missile, traits) {
        Some(Barrier::Ward) if !arena.overrules_ward(target)? => {
            arena.tell(Beat::ShruggedOff(strike, target));
            return Ok(Blow::Stopped);
        }
        Some(Barrier::MissileProof) => {
            arena.tell(Beat::TurnedAside(strike, target));
            return Ok(Blow::Stopped);
        }
        _ => {}
    }
    let verdict = match traits.helpless && !strike.missile {
        true => Verdict { natural: None, passed: true },
        false => arena.dice_for(strike, target).test(Test::over(traits.ac, attack.bonus), strike.name)?,
    };
    let critical = A::Rules::CRITICAL_HITS && verdict.passed && verdict.natural == Some(20);
    let wild = A::Rules::WILD_SHOTS && strike.missile && verdict.natural == Some(1);
    let friend = if wild { arena.friend_in_the_way(by)? } else { None };
    match friend {
        Some(friend) => arena.tell(Beat::Strayed(strike, friend)),
        None => arena.tell(Beat::Swung { strike, target, verdict, critical }),
    }
    let Some(victim) = friend.or(verdict.passed.then_some(target)) else { return Ok(Blow::Missed) };

    let rolled = if critical {
        attack.dice.maximum()
    } else {
        arena.dice_for(strike, victim).roll_before(attack.dice, attack.damage_bonus, "damage")?
    };
    let extra = match attack.extra_dice {
        0 => 0,
        dice if critical => Pool::d6(dice.into()).maximum(),
        dice => arena.dice(by, About::Target(victim)).roll(Pool::d6(dice.into()), "extra damage")?,
    };
    let damage = ((rolled + extra + attack.damage_bonus) >> u8::from(attack.feeble)).max(1);
    if arena.cancels_hit(victim, damage) {
        return Ok(Blow::Missed);
    }
    let amount = arena.monster_of(victim).map_or(damage, |monster| monster.suffers(damage));
    arena.wound(
        victim,
        Wound {
            amount,
            halved: u8::from(amount < damage) + u8::from(attack.feeble),
            element: attack.element,
            cause: Cause::Blow(strike, [rolled, extra]),
        },
    )?;
    arena.wake(victim)?;
    touch(arena, by, victim)?;
    Ok(if friend.is_some() { Blow::Missed } else { Blow::Hit(verdict, rolled) })
}

/// Whatever else a monster's hit brings.
#[inline]
fn touch<A: Arena>(arena: &mut A, by: A::Who, victim: A::Who) -> Result<(), A::Stop> {
    let Some((levels, menaces)) =
        arena.monster_of(by).map(|monster| (monster.drain.get(), monster.touch.is_some()))
    else {
        return Ok(());
    };
    if arena.health(victim).status.is_alive() {
        if levels > 0 && arena.monster_of(victim).is_none() {
            arena.drain(victim, levels, arena.traits(by).hit_dice.dice())?;
        }
        arena.tell(Beat::Touched(by));
        if menaces {
            imperil(arena, by, Means::Touch, victim)?;
        }
    }
    Ok(())
}

/// A breath deals the monster's maximum HP, or half on a save.
pub fn breathe_on<A: Arena>(arena: &mut A, by: A::Who, target: A::Who) -> Result<(), A::Stop> {
    let Some(monster) = arena.monster_of(by) else { return Ok(()) };
    if monster.breath_brings.is_some() {
        return imperil(arena, by, Means::Breath, target);
    }
    let element = monster.breath.as_ref().and_then(|breath| breath.element);
    let threat = Threat { danger: Danger::Breath, strength: A::Rules::difficulty(monster), penalty: 0 };
    let halved = arena.health(target).status.is_alive() && arena.saves(target, threat)?;
    let amount = arena.health(by).max_hp / if halved { 2 } else { 1 };
    wound_unless_immune(
        arena,
        target,
        Wound { amount, halved: halved.into(), element, cause: Cause::Breath(by) },
    )
}

/// Mends wounds, and not the HP that spells took. The dying must settle their fate first.
pub fn heal<A: Arena>(arena: &mut A, who: A::Who, rolled: &Rolled) -> Result<(), A::Stop> {
    let health = arena.health(who);
    if !health.status.is_alive() || health.status == Status::Dying {
        arena.tell(Beat::PastHealing(who, rolled));
        return Ok(());
    }
    arena.mend(who, rolled.total.min(health.wounds()), rolled)
}
