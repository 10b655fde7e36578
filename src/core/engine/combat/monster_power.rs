//! Applies the power of a monster's touch, gaze or breath, and a victim's resistance to an element.

use super::{Arena, Casting, CombatStep, Origin, Wound};
use crate::core::content::{Delivery, Monster, RaceKey};

/// Applies a monster's power to one victim, unless they are dead, petrified or of a race that it spares.
pub fn apply_monster_power<A: Arena>(
    arena: &mut A,
    by: A::Who,
    means: Delivery,
    victim: A::Who,
) -> Result<(), A::Stop> {
    let (Some(spell), Some(monster)) = (arena.resolved_power_of(by, means)?, arena.monster_of(by)) else {
        return Ok(());
    };
    let traits = arena.traits(victim);
    if !arena.health(victim).status.is_alive() || traits.stone {
        return Ok(());
    }
    // Where saves have a difficulty, that of a monster's power is 10 + its hit dice.
    let strength = 10 + arena.rules().hit_dice(monster).dice();
    let casting = Casting { caster: by, strength, spell: &spell, origin: Origin::Monster(means) };
    if is_spared(arena, monster, victim) {
        arena.tell(CombatStep::ImmuneToSpell(&casting, &[victim]));
        return Ok(());
    }
    casting.resolve(arena, &mut vec![victim])
}

/// Whether a monster's powers pass over the victim's race or kind, as a ghoul's do an elf.
pub fn is_spared<A: Arena>(arena: &A, monster: &Monster, victim: A::Who) -> bool {
    monster.spares.iter().any(|race| {
        arena.traits(victim).race.is_some_and(|keys| keys.contains(&RaceKey::of(race)))
            || arena.monster_of(victim).is_some_and(|victim_monster| {
                victim_monster.counts_as().any(|kind| kind.eq_ignore_ascii_case(race))
            })
    })
}

/// Deals a wound from magic or a breath. Immunity to its element cancels it, and resistance halves it.
pub fn wound_unless_immune<A: Arena>(arena: &mut A, who: A::Who, wound: Wound<A>) -> Result<(), A::Stop> {
    let traits = arena.traits(who);
    match wound.element {
        Some(element) if traits.immune.has(wound.element) => {
            arena.tell(CombatStep::ImmuneToElement(element, who));
            Ok(())
        }
        element if traits.resists.has(element) => {
            arena.wound(who, Wound { amount: wound.amount / 2, halved: wound.halved + 1, ..wound })
        }
        _ => arena.wound(who, wound),
    }
}
