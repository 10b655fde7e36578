//! Which spell a caster picks, and what it does. The lists say what; the rule set rolls the saves.

use super::rounds::AREA;
use crate::campaign::{
    lists::{Deed, Quota, SaveResult},
    prelude::*,
    rehearsal::{Field, Fighter, KnownSpell, Rehearsal},
};

/// A spell must take this many more HP out of the fight than it costs, or a weapon would do as well.
const WORTH_A_GO: f64 = 4.0;

/// Casts a spell if one pays, and says whether it did.
pub fn cast<R: Rehearsal>(field: &mut Field<R>, by: usize) -> bool {
    let profile = field.fighters[by].profile;
    // The last one standing holds nothing back.
    let mut best = (if field.standing(profile.side).len() == 1 { f64::MIN } else { WORTH_A_GO }, None);
    let mut cure = None;
    for (index, spell) in profile.spells.iter().enumerate() {
        let Some(cost) = R::affords(&field.fighters[by], index) else { continue };
        if spell.working.does == Deed::Heal {
            cure = Some((index, cost));
            continue;
        }
        let worth = worth(field, by, spell);
        if worth > 0.0 && worth - cost as f64 > best.0 {
            best = (worth - cost as f64, Some(index));
        }
    }
    if let Some(index) = best.1 {
        R::pay(&mut field.fighters[by], index);
        work(field, by, &profile.spells[index]);
        return true;
    }
    let Some((index, patient)) = cure.and_then(|(index, cost)| Some((index, patient(field, by, cost)?)))
    else {
        return false;
    };
    R::pay(&mut field.fighters[by], index);
    let amount = roll(field, &profile.spells[index].amount);
    field.heal(patient, amount);
    true
}

/// The ally with the fewest HP, of those at a third or less whose wounds are worth the cost.
fn patient<R: Rehearsal>(field: &mut Field<R>, by: usize, cost: i64) -> Option<usize> {
    let side = field.fighters[by].profile.side;
    let needy = |one: &Fighter<R>| {
        (one.able || one.status == Status::Unconscious) && 3 * one.hp <= one.max_hp && one.wounds() > cost
    };
    field.looks += field.fighters.len() as u64;
    field.members(side).filter(|at| needy(&field.fighters[*at])).min_by_key(|at| field.fighters[*at].hp)
}

/// Dice that cannot be worked out, such as a division by zero in a homebrew list, come to nothing.
fn roll<R: Rehearsal>(field: &mut Field<R>, dice: &Expr) -> i64 {
    let total = dice.total(|pool| Ok::<_, Refusal>(field.roll(pool)));
    Amount::clamped(total.unwrap_or(0)).get()
}

/// Fills `targets` with whom the spell catches: the weakest for a quota, and otherwise the strongest.
fn aim<R: Rehearsal>(
    field: &mut Field<R>,
    by: usize,
    spell: &KnownSpell<R>,
    budget: impl FnOnce(&mut Field<R>, usize, &Quota) -> i64,
) {
    let working = &spell.working;
    let side = field.fighters[by].profile.side.opposite();
    field.gather(side, |one| working.touches(one.profile.person, one.profile.arcane));
    // Sorting takes a few looks at each.
    field.looks += 4 * field.targets.len() as u64;
    field
        .targets
        .sort_unstable_by_key(|at| (field.fighters[*at].profile.hit_dice, field.fighters[*at].hp, *at));
    let named = working.most_targets.map(|most| most.get() as usize);
    let quota = working.quota_for(field.targets.iter().map(|at| field.fighters[*at].profile.hit_dice));
    let count = match quota {
        Some(quota) => {
            let budget = budget(field, working.quota.element_offset(quota).unwrap_or(0), quota);
            quota.catches(budget, field.targets.iter().map(|at| field.fighters[*at].profile.hit_dice))
        }
        None => {
            field.targets.reverse();
            named.unwrap_or(AREA)
        }
    };
    field.targets.truncate(count.min(named.unwrap_or(count)));
}

/// The HP that average dice would take out of the fight, if half of all saves were made.
fn worth<R: Rehearsal>(field: &mut Field<R>, by: usize, spell: &KnownSpell<R>) -> f64 {
    aim(field, by, spell, |_, index, _| spell.mean_quotas[index]);
    let harms = spell.working.does == Deed::Harm;
    let worth = |target: &Fighter<R>| {
        let whole = if harms { spell.mean_amount.min(target.hp as f64) } else { target.hp as f64 };
        match spell.working.save.filter(|save| save.is_open_to(target.profile.hit_dice)) {
            Some(save) if harms && save.result == SaveResult::Half => whole * 0.75,
            Some(_) => whole * 0.5,
            None => whole,
        }
    };
    field.targets.iter().map(|at| worth(&field.fighters[*at])).sum()
}

fn work<R: Rehearsal>(field: &mut Field<R>, by: usize, spell: &KnownSpell<R>) {
    aim(field, by, spell, |field, _, quota| roll(field, &quota.dice));
    let (working, amount) = (&spell.working, roll(field, &spell.amount));
    let alone = field.targets.len() == 1;
    while let Some(at) = field.targets.pop() {
        let saved = working.save.filter(|save| {
            save.is_open_to(field.fighters[at].profile.hit_dice)
                && R::saves_against_spell(field, at, by, working.does, save.penalty_when(alone))
        });
        match (working.does, saved.map(|save| save.result)) {
            (Deed::Harm, None) => field.hurt(at, amount, working.fire),
            (Deed::Harm, Some(SaveResult::Half)) => field.hurt(at, amount / 2, working.fire),
            (_, Some(_)) => {}
            (Deed::Slay, None) => field.set_status(at, Status::Dead),
            (Deed::Rout, None) => field.set_status(at, Status::Fled),
            (_, None) => {
                field.fighters[at].bound_until = field.round + working.lasting(spell.rounds, alone);
                field.review(at);
            }
        }
    }
}
