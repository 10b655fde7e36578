//! One save, and what its failure brings.

use crate::{
    content::{Misfortune, Peril},
    engine::{About, Agent, Beat, Cause, Danger, Threat, Wound, prelude::*},
};

/// A monster's touch, gaze or breath reaches its victim.
pub fn imperil<A: Arena>(arena: &mut A, by: A::Who, peril: Peril, victim: A::Who) -> Result<(), A::Stop> {
    let (Some(monster), traits) = (arena.monster_of(by), arena.traits(victim)) else { return Ok(()) };
    let hit_dice = A::Rules::hit_dice(monster).dice();
    if !arena.health(victim).status.is_alive() || traits.stone {
        return Ok(());
    }
    if (peril == Peril::Poison && traits.poison_proof)
        || monster.spares.iter().any(|race| race == traits.race)
    {
        arena.tell(Beat::Immune(&format!("The {peril}"), &[victim]));
        return Ok(());
    }
    if arena.saves(victim, Threat { danger: Danger::Power(peril), strength: 10 + hit_dice, penalty: 0 })? {
        return Ok(());
    }
    befall(
        arena,
        victim,
        &peril.misfortune(|| A::Rules::poison(hit_dice)),
        false,
        Agent { by: Some(by), peril: Some(peril) },
    )
}

pub fn befall<A: Arena>(
    arena: &mut A,
    who: A::Who,
    misfortune: &Misfortune,
    saved: bool,
    source: Agent<A::Who>,
) -> Result<(), A::Stop> {
    let (roller, name) = (source.by.unwrap_or(who), source.peril.map_or("a failed save", Peril::word));
    match misfortune {
        Misfortune::Damage { dice, half } if *half || !saved => {
            let rolled = arena.dice(roller, About::Target(who)).amount(dice, "damage")?;
            let amount = rolled.total / if saved { 2 } else { 1 };
            arena.wound(
                who,
                Wound {
                    amount,
                    halved: saved,
                    element: None,
                    cause: Cause::Misfortune(source, Some(&rolled)),
                },
            )
        }
        Misfortune::Damage { .. } => Ok(()),
        _ if saved => Ok(()),
        Misfortune::Dies => {
            arena.kill(who, roller, name)?;
            arena.tell(Beat::Slain(who));
            Ok(())
        }
        Misfortune::Falls => {
            let amount = arena.health(who).hp.max(1);
            arena.wound(
                who,
                Wound { amount, halved: false, element: None, cause: Cause::Misfortune(source, None) },
            )
        }
        Misfortune::Condition { condition, lasts } => {
            let seconds =
                lasts.as_ref().map(|span| arena.roll_span(roller, About::Target(who), span)).transpose()?;
            arena.inflict(who, condition, seconds, source)
        }
    }
}

/// A wound, unless it is of an element that does nothing to them.
pub fn wound_unless_immune<A: Arena>(arena: &mut A, who: A::Who, wound: Wound<A>) -> Result<(), A::Stop> {
    match wound
        .element
        .filter(|element| arena.monster_of(who).is_some_and(|monster| monster.immune.contains(element)))
    {
        Some(element) => {
            arena.tell(Beat::Immune(&format!("The {element}"), &[who]));
            Ok(())
        }
        None => arena.wound(who, wound),
    }
}
