//! Cures ailments, dispels magic and raises the dead, for `spell_effects`. This file declares no commands.

use crate::{
    core::{
        content::{Ailment, Element, Item},
        engine::Caster,
        language::{prelude::*, quote},
        model::{Effect, ItemId},
    },
    values::{DAY, duration},
};

fn is_down_with_poison(campaign: &Campaign, id: Id) -> bool {
    matches!(campaign.status(id), Status::Dying | Status::Unconscious)
        && campaign.characters.get(&id).is_some_and(|character| character.hurt_with == Some(Element::Poison))
}

fn cursed_gear(campaign: &Campaign, id: Id) -> Option<ItemId> {
    campaign.pack(id).ok()?.gear.find(Item::is_stuck)
}

/// Whether a creature has an ailment that a cure would end. Cursed gear counts as a curse.
pub(super) fn suffers(campaign: &Campaign, id: Id, ailment: Ailment) -> bool {
    campaign
        .effects(id)
        .is_some_and(|effects| effects.0.iter().any(|effect| effect.modifiers.counts_as(ailment)))
        || (ailment == Ailment::Poison && is_down_with_poison(campaign, id))
        || (ailment == Ailment::Curse && cursed_gear(campaign, id).is_some())
}

/// Cures the living targets who have the ailment, removes them from `targets`, and returns whether any did.
pub(super) fn cure(play: &mut Play, ailment: Ailment, targets: &mut Vec<Id>) -> Played<bool> {
    let cured =
        targets.extract_if(.., |id| play.status(*id).is_alive() && suffers(play, *id, ailment)).collect_vec();
    play.end_effects(|_, id, effect| cured.contains(&id) && effect.modifiers.counts_as(ailment))?;
    for &id in &cured {
        if ailment == Ailment::Poison && is_down_with_poison(play, id) {
            play.build_mut(id)?.heal(1);
            play.report_health(id, "is rid of the poison", "")?;
        }
        while ailment == Ailment::Curse
            && let Some(stack) = cursed_gear(play, id)
        {
            play.identify(id, stack)?;
            // At most two of a stack are equipped, and the count stops at 0, so this unequips them all.
            play.pack_mut(id)?.gear.change_equipped(stack, -2);
            let name = play.pack(id)?.gear.0[&stack].name.clone();
            tell!(play, "{} is free of the {name}, and puts it away.", id);
        }
    }
    Ok(!cured.is_empty())
}

/// Tries to end each spell on a creature. With `spares_own`, it leaves the spells of the caster's side.
pub(super) fn dispel(play: &mut Play, caster: Caster, id: Id, spares_own: bool) -> Played {
    let is_spared =
        |effect: &&Effect| spares_own && effect.side.unwrap_or(play.side(id)) == play.side(caster.id);
    // Only an effect that came from a spell has a strength.
    let (spared, exposed): (Vec<_>, Vec<_>) =
        play.creature(id)?.effects().0.iter().filter(|effect| effect.strength.is_some()).partition(is_spared);
    let spells =
        exposed.iter().filter_map(|effect| Some((effect.name.clone(), effect.strength?.get()))).collect_vec();
    if !spared.is_empty() {
        tell!(play, "It spares the spells of the caster's own side on {}.", id);
    } else if spells.is_empty() {
        tell!(play, "There is no spell on {} for it to end.", id);
    }
    for (name, strength) in spells {
        if play.rules.dispels(play, caster, id, &name, strength)? {
            play.effects_mut(id)?.take(|effect| effect.name == name);
        }
    }
    Ok(())
}

/// Raises a character who died at most `days` ago. With no limit of days, it reincarnates them in a new body.
pub(super) fn raise(play: &mut Play, id: Id, days: Option<i64>) -> Played {
    let character = play.character(id)?;
    let Some(death) = &character.death else { refuse!("{} is not dead.", character.name) };
    let since = play.now().get() - death.at.get();
    if let Some(days) = days
        && since > days * DAY
    {
        refuse!(
            "{} died {} ago, and this caster reaches back {}.",
            character.name,
            duration(since),
            counted(days, "day")
        );
    }
    if !death.body_recovered {
        refuse!(
            "{0}'s body was destroyed or never recovered. If it is found: bury {1} body=yes",
            character.name,
            quote(&character.name)
        );
    }
    let has_new_body = days.is_none();
    play.rules.raise(play, id, has_new_body)?;
    if has_new_body {
        play.effects_mut(id)?.0.clear();
        tell!(play, "{}'s new form is yours to choose. Change the sheet with edit.", id)
            .secret()
            .topic(Topic::Warning);
    }
    Ok(())
}
