//! What magic undoes: ailments, other spells, and death.

use crate::{
    content::{Ailment, DAY, Element, Item, duration},
    engine::Caster,
    language::{prelude::*, quote},
    model::{Effect, ItemId},
};

fn is_down_with_poison<R: Rules>(campaign: &Campaign<R>, id: Id) -> bool {
    matches!(campaign.status(id), Status::Dying | Status::Unconscious)
        && campaign.characters.get(&id).is_some_and(|one| one.hurt_with == Some(Element::Poison))
}

fn cursed_gear<R: Rules>(campaign: &Campaign<R>, id: Id) -> Option<ItemId> {
    campaign.pack(id).ok()?.gear.find(Item::is_stuck)
}

pub(super) fn suffers<R: Rules>(campaign: &Campaign<R>, id: Id, ailment: Ailment) -> bool {
    campaign.effects(id).is_some_and(|effects| effects.0.iter().any(|effect| effect.modifiers.is(ailment)))
        || (ailment == Ailment::Poison && is_down_with_poison(campaign, id))
        || (ailment == Ailment::Curse && cursed_gear(campaign, id).is_some())
}

/// Leaves in `targets` those who did not have it, and says whether any did.
pub(super) fn cure<R: Rules>(play: &mut Play<R>, ailment: Ailment, targets: &mut Vec<Id>) -> Played<bool> {
    let cured: Vec<Id> =
        targets.extract_if(.., |id| play.status(*id).is_alive() && suffers(play, *id, ailment)).collect();
    play.end_effects(|_, id, effect| cured.contains(&id) && effect.modifiers.is(ailment))?;
    for &id in &cured {
        if ailment == Ailment::Poison && is_down_with_poison(play, id) {
            play.build_mut(id)?.heal(1);
            play.report(id, "is rid of the poison", "")?;
        }
        while let Some(stack) = cursed_gear(play, id).filter(|_| ailment == Ailment::Curse) {
            play.identify(id, stack)?;
            play.pack_mut(id)?.gear.equip(stack, -2);
            tell!(play, "{} is free of the {}, and puts it away.", id, play.pack(id)?.gear.0[&stack].name);
        }
    }
    Ok(!cured.is_empty())
}

pub(super) fn dispel<R: Rules>(play: &mut Play<R>, caster: Caster, id: Id, spares_own: bool) -> Played {
    let is_spared =
        |effect: &&Effect| spares_own && effect.side.unwrap_or(play.side(id)) == play.side(caster.id);
    let (spared, effects): (Vec<_>, Vec<_>) =
        play.creature(id)?.effects().0.iter().filter(|effect| effect.strength.is_some()).partition(is_spared);
    let (is_any_spared, effects) = (!spared.is_empty(), effects.into_iter());
    let spells: Vec<_> =
        effects.filter_map(|effect| Some((effect.name.clone(), effect.strength?.get()))).collect();
    if is_any_spared {
        tell!(play, "It spares the spells of the caster's own side on {}.", id);
    } else if spells.is_empty() {
        tell!(play, "There is no spell on {} for it to end.", id);
    }
    for (name, strength) in spells {
        if R::dispels(play, caster, id, &name, strength)? {
            play.effects_mut(id)?.take(|effect| effect.name == name);
        }
    }
    Ok(())
}

/// With no limit of days, it is into a new body.
pub(super) fn raise<R: Rules>(play: &mut Play<R>, id: Id, days: Option<i64>) -> Played {
    let character = play.character(id)?;
    let Some(death) = &character.death else { refuse!("{} is not dead.", character.name) };
    let since = play.now().get() - death.at.get();
    if let Some(days) = days.filter(|days| since > days * DAY) {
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
    R::raise(play, id, days.is_none())?;
    if days.is_none() {
        play.effects_mut(id)?.0.clear();
        tell!(play, "{}'s new form is yours to choose. Change the sheet with edit.", id)
            .secret()
            .topic(Topic::Warning);
    }
    Ok(())
}
