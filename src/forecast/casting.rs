//! Which spell a caster picks, and at whom.

use super::{Battle, Fighter, KnownSpell, Simulated, rounds::AREA};
use crate::{
    content::{Deed, SaveResult, Working},
    engine::{Casting, weakest_first},
    language::prelude::*,
};

/// A spell must take this many more HP out of the fight than it costs, or a weapon would do as well.
const WORTH_A_GO: f64 = 4.0;

/// Casts a spell if one pays, and says whether it did.
pub fn cast<R: Simulated>(battle: &mut Battle<R>, by: usize) -> bool {
    let profile = battle.fighters[by].profile;
    // The last one standing holds nothing back.
    let mut best = (if battle.standing(profile.side).len() == 1 { f64::MIN } else { WORTH_A_GO }, None);
    let mut cure = None;
    for (index, known) in profile.spells.iter().enumerate() {
        let Some(cost) = R::affords(&battle.fighters[by], index) else { continue };
        if known.spell.working.does == Deed::Heal {
            cure = Some((index, cost));
            continue;
        }
        let worth = worth(battle, by, known);
        if worth > 0.0 && worth - cost as f64 > best.0 {
            best = (worth - cost as f64, Some(index));
        }
    }
    if let Some(index) = best.1 {
        aim(battle, by, &profile.spells[index].spell.working);
        work(battle, by, index);
        return true;
    }
    let Some((index, patient)) = cure.and_then(|(index, cost)| Some((index, patient(battle, by, cost)?)))
    else {
        return false;
    };
    battle.targets.clear();
    battle.targets.push(patient);
    work(battle, by, index);
    true
}

/// The ally with the fewest HP, of those at a third or less whose wounds are worth the cost.
fn patient<R: Simulated>(battle: &mut Battle<R>, by: usize, cost: i64) -> Option<usize> {
    let side = battle.fighters[by].profile.side;
    let needy = |one: &Fighter<R>| {
        (one.able || one.status == Status::Unconscious) && 3 * one.hp <= one.max_hp && one.wounds() > cost
    };
    battle.looks += battle.fighters.len() as u64;
    battle.members(side).filter(|at| needy(&battle.fighters[*at])).min_by_key(|at| battle.fighters[*at].hp)
}

/// Fills `targets` with whom the spell is aimed at: the weakest for a quota, and otherwise the strongest.
fn aim<R: Simulated>(battle: &mut Battle<R>, by: usize, working: &Working) {
    let side = battle.fighters[by].profile.side.opposite();
    battle.gather(side, |one| {
        working.touches(one.profile.traits.person, one.profile.traits.arcane, one.profile.traits.sleeps)
    });
    // Sorting takes a few looks at each.
    battle.looks += 4 * battle.targets.len() as u64;
    let mut targets = std::mem::take(&mut battle.targets);
    weakest_first(battle, &mut targets);
    if working.quota.is_empty() {
        targets.reverse();
    }
    let most = if working.quota.is_empty() { AREA } else { targets.len() };
    targets.truncate(working.most_targets.map_or(most, |most| most.get() as usize));
    battle.targets = targets;
}

/// Pays for a spell, and casts it on `targets`.
fn work<R: Simulated>(battle: &mut Battle<R>, caster: usize, index: usize) {
    let KnownSpell { spell, strength, .. } = &battle.fighters[caster].profile.spells[index];
    R::pay(&mut battle.fighters[caster], index);
    let mut targets = std::mem::take(&mut battle.targets);
    let Ok(()) = Casting { caster, strength: *strength, spell }.work(battle, &mut targets);
    battle.targets = targets;
}

/// The HP that average dice would take out of the fight, if half of all saves were made.
fn worth<R: Simulated>(battle: &mut Battle<R>, by: usize, known: &KnownSpell<R>) -> f64 {
    let working = &known.spell.working;
    aim(battle, by, working);
    let strengths = battle.targets.iter().map(|at| battle.fighters[*at].profile.traits.hit_dice);
    let index = working.quota_index(strengths.clone());
    let caught = working
        .quota
        .get(index)
        .map_or(battle.targets.len(), |quota| quota.catches(known.mean_quotas[index], strengths));
    let harms = working.does == Deed::Harm;
    let worth = |target: &Fighter<R>| {
        let is_immune = target
            .profile
            .monster
            .as_ref()
            .zip(working.element())
            .is_some_and(|(monster, element)| monster.immune.contains(&element));
        let whole = if is_immune {
            0.0
        } else if harms {
            known.mean_amount.min(target.hp as f64)
        } else {
            target.hp as f64
        };
        match working.save.filter(|save| save.is_open_to(target.profile.traits.hit_dice)) {
            Some(save) if harms && save.result == SaveResult::Half => whole * 0.75,
            Some(_) => whole * 0.5,
            None => whole,
        }
    };
    battle.targets[..caught].iter().map(|at| worth(&battle.fighters[*at])).sum()
}
