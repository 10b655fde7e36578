//! Which spell a caster picks, and what it does. The lists say what; the rule set rolls the saves.

use super::{Battle, Fighter, KnownSpell, Simulated, rounds::AREA};
use crate::{
    content::{Deed, Quota, SaveResult},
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
    for (index, spell) in profile.spells.iter().enumerate() {
        let Some(cost) = R::affords(&battle.fighters[by], index) else { continue };
        if spell.working.does == Deed::Heal {
            cure = Some((index, cost));
            continue;
        }
        let worth = worth(battle, by, spell);
        if worth > 0.0 && worth - cost as f64 > best.0 {
            best = (worth - cost as f64, Some(index));
        }
    }
    if let Some(index) = best.1 {
        R::pay(&mut battle.fighters[by], index);
        work(battle, by, &profile.spells[index]);
        return true;
    }
    let Some((index, patient)) = cure.and_then(|(index, cost)| Some((index, patient(battle, by, cost)?)))
    else {
        return false;
    };
    R::pay(&mut battle.fighters[by], index);
    let amount = roll(battle, &profile.spells[index].amount);
    battle.heal(patient, amount);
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

/// Dice that cannot be worked out, such as a division by zero in a homebrew list, come to nothing.
fn roll<R: Simulated>(battle: &mut Battle<R>, dice: &Expr) -> i64 {
    let total = dice.total(|pool| Ok::<_, Refusal>(battle.roll(pool)));
    Amount::clamped(total.unwrap_or(0)).get()
}

/// Fills `targets` with whom the spell catches: the weakest for a quota, and otherwise the strongest.
fn aim<R: Simulated>(
    battle: &mut Battle<R>,
    by: usize,
    spell: &KnownSpell<R>,
    budget: impl FnOnce(&mut Battle<R>, usize, &Quota) -> i64,
) {
    let working = &spell.working;
    let side = battle.fighters[by].profile.side.opposite();
    battle.gather(side, |one| working.touches(one.profile.person, one.profile.arcane));
    // Sorting takes a few looks at each.
    battle.looks += 4 * battle.targets.len() as u64;
    battle
        .targets
        .sort_unstable_by_key(|at| (battle.fighters[*at].profile.hit_dice, battle.fighters[*at].hp, *at));
    let named = working.most_targets.map(|most| most.get() as usize);
    let quota = working.quota_for(battle.targets.iter().map(|at| battle.fighters[*at].profile.hit_dice));
    let count = match quota {
        Some(quota) => {
            let budget = budget(battle, working.quota.element_offset(quota).unwrap_or(0), quota);
            quota.catches(budget, battle.targets.iter().map(|at| battle.fighters[*at].profile.hit_dice))
        }
        None => {
            battle.targets.reverse();
            named.unwrap_or(AREA)
        }
    };
    battle.targets.truncate(count.min(named.unwrap_or(count)));
}

/// The HP that average dice would take out of the fight, if half of all saves were made.
fn worth<R: Simulated>(battle: &mut Battle<R>, by: usize, spell: &KnownSpell<R>) -> f64 {
    aim(battle, by, spell, |_, index, _| spell.mean_quotas[index]);
    let harms = spell.working.does == Deed::Harm;
    let worth = |target: &Fighter<R>| {
        let whole = if harms { spell.mean_amount.min(target.hp as f64) } else { target.hp as f64 };
        match spell.working.save.filter(|save| save.is_open_to(target.profile.hit_dice)) {
            Some(save) if harms && save.result == SaveResult::Half => whole * 0.75,
            Some(_) => whole * 0.5,
            None => whole,
        }
    };
    battle.targets.iter().map(|at| worth(&battle.fighters[*at])).sum()
}

fn work<R: Simulated>(battle: &mut Battle<R>, by: usize, spell: &KnownSpell<R>) {
    aim(battle, by, spell, |battle, _, quota| roll(battle, &quota.dice));
    let (working, amount) = (&spell.working, roll(battle, &spell.amount));
    let alone = battle.targets.len() == 1;
    while let Some(at) = battle.targets.pop() {
        let saved = working.save.filter(|save| {
            save.is_open_to(battle.fighters[at].profile.hit_dice)
                && R::saves_against_spell(battle, at, by, working.does, save.penalty_when(alone))
        });
        match (working.does, saved.map(|save| save.result)) {
            (Deed::Harm, None) => battle.hurt(at, amount, working.fire),
            (Deed::Harm, Some(SaveResult::Half)) => battle.hurt(at, amount / 2, working.fire),
            (_, Some(_)) => {}
            (Deed::Slay, None) => battle.set_status(at, Status::Dead),
            (Deed::Rout, None) => battle.set_status(at, Status::Fled),
            (_, None) => {
                battle.fighters[at].bound_until = battle.round + working.lasting(spell.rounds, alone);
                battle.review(at);
            }
        }
    }
}
