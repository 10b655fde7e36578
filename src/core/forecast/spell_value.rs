//! Estimates what a spell is worth just now, in HP taken out of the fight or saved. The estimates only serve
//! to choose a spell, and are rough: they assume average dice, and that half of all saves are made.

use super::{Battle, Fighter, KnownSpell, Simulated, effects::SimulatedEffect};
use crate::{
    core::{
        content::{Modifiers, Pace, ResolvedSpell, SaveResult, SpellEffectKind},
        engine::prelude::*,
    },
    values::Damage,
};

/// The damage that one combatant deals in a round, roughly.
const HP_A_ROUND: f64 = 2.0;
/// No lasting spell is counted on for more rounds than this.
const MOST_ROUNDS_OF_USE: f64 = 10.0;

/// The HP that modifiers gain their bearer in a round. It is negative for a hindrance.
fn value_per_round(modifiers: &Modifiers) -> f64 {
    // A ward against evil or good foes is a negative change to their attacks, so subtracting it is a gain.
    let to_hit = modifiers.attack.get() + modifiers.ac.get()
        - modifiers.evil_foes.get().min(modifiers.good_foes.get());
    // This counts over two rounds, because a slowed creature acts in every other one. A feeble creature
    // deals half damage, which is like losing one go in two.
    let extra_goes =
        Pace::goes(modifiers.pace, 0) + Pace::goes(modifiers.pace, 1) - 2 - i64::from(modifiers.feeble);
    // A point to hit is worth a tenth of a round's damage. Half of all blows hit, and a d6 averages 3.5.
    HP_A_ROUND * (0.1 * to_hit as f64 + 0.5 * extra_goes as f64)
        + 0.5 * (modifiers.damage.get() as f64 + 3.5 * modifiers.damage_dice.get() as f64)
}

fn takes_out_of_fight(modifiers: &Modifiers) -> bool {
    modifiers.stops_action() || modifiers.charmed
}

/// Whether any state of a fight could make the spell worth a go.
pub fn may_be_useful(spell: &ResolvedSpell) -> bool {
    let modifiers = &spell.spell_effect.modifiers;
    match spell.spell_effect.does {
        SpellEffectKind::Affect if spell.is_hostile() => {
            takes_out_of_fight(modifiers) || modifiers.silenced || value_per_round(modifiers) < 0.0
        }
        SpellEffectKind::Affect => value_per_round(modifiers) > 0.0,
        SpellEffectKind::Harm | SpellEffectKind::Drop | SpellEffectKind::Slay | SpellEffectKind::Rout => {
            spell.is_hostile()
        }
        SpellEffectKind::Heal | SpellEffectKind::Summon | SpellEffectKind::Dispel => true,
        SpellEffectKind::Cure
        | SpellEffectKind::Raise
        | SpellEffectKind::Reincarnate
        | SpellEffectKind::Create
        | SpellEffectKind::Roll => false,
    }
}

/// How many rounds after this one a lasting spell would matter for.
fn rounds_of_use<R: Simulated>(battle: &Battle<R>, side: Side, known: &KnownSpell<R>) -> f64 {
    let enemy_hp: i64 =
        battle.able_fighters(side.opposite()).iter().map(|index| battle.fighters[*index].hp).sum();
    let rounds_left = enemy_hp as f64 / (HP_A_ROUND * battle.able_fighters(side).len() as f64);
    (rounds_left.min(known.mean_rounds.unwrap_or(MOST_ROUNDS_OF_USE)).min(MOST_ROUNDS_OF_USE) - 1.0).max(0.0)
}

/// Whether an effect can be dispelled, and keeps a fighter from fighting for `side`. A summoned creature
/// counts on either side, since an enemy may have taken control of it.
pub fn is_worth_dispelling<R: Simulated>(battle: &Battle<R>, side: Side, effect: &SimulatedEffect) -> bool {
    let bearer = &battle.fighters[effect.bearer];
    effect.strength.is_some()
        && takes_out_of_fight(&effect.modifiers)
        && effect.side != Some(side)
        && bearer.status == Status::Ok
        && (bearer.profile.side == side || bearer.profile.summoned)
}

/// Estimates the value of casting a spell on `battle.targets`.
pub fn estimate_value<R: Simulated>(battle: &Battle<R>, by: usize, known: &KnownSpell<R>) -> f64 {
    let (spell_effect, side) = (&known.spell.spell_effect, battle.fighters[by].side);
    let (modifiers, harms) = (&spell_effect.modifiers, spell_effect.does == SpellEffectKind::Harm);
    let rounds = if matches!(spell_effect.does, SpellEffectKind::Affect | SpellEffectKind::Summon)
        && !takes_out_of_fight(modifiers)
    {
        rounds_of_use(battle, side, known)
    } else {
        0.0
    };
    // A summoned creature both deals damage and absorbs it in each round, until its HP are gone.
    if let Some(template) = known.summons.first() {
        return known.mean_amount * (template.vitals.max_hp as f64).min(2.0 * HP_A_ROUND * rounds);
    }
    let hit_dice = battle.targets.iter().map(|index| battle.fighters[*index].totals.traits.hit_dice);
    let index = spell_effect.quota_index(hit_dice.clone());
    let caught = spell_effect
        .quota
        .get(index)
        .map_or(battle.targets.len(), |quota| quota.catches(known.mean_quotas[index], hit_dice));
    let value_against = |target: &Fighter<R>| {
        let hp = target.hp as f64;
        let unsaved_value = match spell_effect.does {
            SpellEffectKind::Harm => known.mean_amount.min(hp),
            // A charm counts twice, because one side loses the target and the other gains it.
            SpellEffectKind::Affect if modifiers.charmed => 2.0 * hp,
            SpellEffectKind::Affect if modifiers.silenced && !takes_out_of_fight(modifiers) => {
                if target.profile.spells.is_empty() { 0.0 } else { hp / 2.0 }
            }
            SpellEffectKind::Affect if !takes_out_of_fight(modifiers) => {
                rounds * value_per_round(modifiers).abs()
            }
            _ => hp,
        };
        match spell_effect.save.filter(|save| save.is_allowed_for(target.totals.traits.hit_dice)) {
            // Half the targets save for half damage, which leaves three quarters.
            Some(save) if harms && save.result == SaveResult::Half => unsaved_value * 0.75,
            None if !spell_effect.magic_attack && spell_effect.does != SpellEffectKind::Dispel => {
                unsaved_value
            }
            // A save, a magic attack or a dispelling is taken to let the spell work half the time.
            _ => unsaved_value * 0.5,
        }
    };
    battle.targets[..caught].iter().map(|index| value_against(&battle.fighters[*index])).sum()
}

/// The HP that each fighter of a side can expect to lose in a round. Stronger foes count for more.
pub fn damage_per_round<R: Simulated>(battle: &Battle<R>, side: Side) -> f64 {
    let damage_by = |index: &usize| {
        let foe = &battle.fighters[*index];
        let printed = foe.profile.monster.as_ref().and_then(|monster| monster.damage);
        printed.map_or(HP_A_ROUND + foe.totals.traits.hit_dice.dice() as f64 / 2.0, Damage::mean)
    };
    battle.able_fighters(side.opposite()).iter().map(damage_by).sum::<f64>()
        / battle.able_fighters(side).len().max(1) as f64
}
