//! From older formats, where a name or a note stood for what a thing does. This is the last time that
//! those words are read.

use crate::{
    content::{Element, Item, Library, Modifiers, Peril},
    language::prelude::*,
    model::{Effect, Effects, Encounter, Pack},
};

/// While a homebrew file is left out, a name might be taken for the wrong monster, so encounters
/// stay as text unless `lists_whole`.
pub(super) fn campaign<R: Rules>(campaign: &mut Campaign<R>, format: u64, lists_whole: bool) {
    let library = campaign.library.clone();
    if format < 2 {
        campaign_of_format_1(campaign, lists_whole);
    }
    if format < 4 {
        let ids: Vec<_> = campaign.characters.keys().copied().collect();
        ids.into_iter().for_each(|id| campaign.issue_passport(id, campaign.stamp_for(id)));
    }
    if format >= 3 {
        return;
    }
    campaign.characters.values_mut().for_each(|one| character(one, format, &library));
    campaign.caches.values_mut().for_each(|cache| pack(&mut cache.pack, &library));
    for foe in campaign.monsters.values_mut() {
        effects(&mut foe.effects, format, &library);
        foe.monster.families = words::find_exact(&foe.monster.name, &library.monsters)
            .map(|listed| listed.families.clone())
            .unwrap_or_default();
    }
}

fn campaign_of_format_1<R: Rules>(campaign: &mut Campaign<R>, lists_whole: bool) {
    campaign.caches.values_mut().for_each(|cache| cache.hidden |= cache.unclaimed);
    let packs = campaign.characters.values().map(|one| &one.pack);
    let packs = packs.chain(campaign.caches.values().map(|cache| &cache.pack));
    campaign.last_item =
        packs.flat_map(|pack| pack.gear.0.keys()).copied().fold(campaign.last_item, Ord::max);

    if let Some(mut fight) = campaign.fight.take_if(|fight| fight.numbered_in_sight.is_empty()) {
        // The players have been hearing the referee's names, so they keep them.
        for one in fight.order.iter_mut().filter(|one| one.side == Side::Foes && !one.hidden) {
            let name = campaign.name_of(one.id);
            let number = name
                .strip_prefix(&one.kind)
                .and_then(|number| number.parse().ok())
                .unwrap_or(Amount::clamped(1));
            let highest = fight.numbered_in_sight.entry(one.kind.clone()).or_default();
            (*highest, one.known_as) = (number.max(*highest), Some(name));
        }
        campaign.fight = Some(fight);
    }
    if lists_whole {
        let read = |text: &Encounter| campaign.bands_of(text).map_or_else(|_| text.clone(), Encounter::Bands);
        let encounters = campaign.encounters.iter().map(|(name, text)| (name.clone(), read(text))).collect();
        (campaign.encounters, campaign.wanderers) = (encounters, campaign.wanderers.as_ref().map(read));
    }
}

fn character<R: Rules>(character: &mut Character<R>, format: u64, library: &Library<R::Class>) {
    pack(&mut character.pack, library);
    effects(&mut character.effects, format, library);
    character.hurt_with = (character.hurt_by == Peril::Poison.word()).then_some(Element::Poison);
}

/// The players have read these notes, so nothing is disguised.
fn pack<C>(pack: &mut Pack, library: &Library<C>) {
    for item in pack.gear.0.values_mut() {
        let plain = Item::clone(item);
        // These swords were told apart only by their notes.
        let special = library
            .finds
            .iter()
            .find(|find| plain.weapon().is_some() && !plain.note.is_empty() && find.note == plain.note);
        let magic = library.enchanted(Item {
            name: special.map_or(&plain.name, |find| &find.name).clone(),
            ..plain.clone()
        });
        let noted =
            plain.note.split_once(" charges").and_then(|(before, _)| before.rsplit(' ').next()?.parse().ok());
        *item = Item {
            name: plain.name,
            note: plain.note,
            charges: plain.charges.or(noted).or(magic.charges),
            ..magic
        };
    }
}

fn effects<C>(effects: &mut Effects, format: u64, library: &Library<C>) {
    for effect in &mut effects.0 {
        if format < 2 {
            effect_of_format_1(effect, library);
        }
        let condition = library
            .conditions
            .iter()
            .find(|listed| listed.name == effect.name)
            .map(|listed| listed.modifiers);
        let spell = || Some(library.version_called(&effect.name, None)?.working?.modifiers);
        let Modifiers { warded, shared, captive, ailment, .. } = condition.or_else(spell).unwrap_or_default();
        // A charm on nobody counted down on its caster, who must not save against it.
        if effect.name.ends_with(" spell") && effect.new_save.is_some() {
            effect.strength = None;
        }
        effect.modifiers = Modifiers { warded, shared, captive, ailment, ..effect.modifiers };
    }
}

fn effect_of_format_1<C>(effect: &mut Effect, library: &Library<C>) {
    effect.modifiers.sleeping |= effect.name == "asleep" && effect.modifiers.helpless;
    effect.modifiers.stone |= effect.name == "petrified" && effect.modifiers.helpless;
    effect.modifiers.choked |= effect.name == "neck wound";
    let used =
        effect.name.strip_suffix(" used").filter(|spell| library.version_called(spell, None).is_some());
    effect.bars = used.map(str::to_owned);
}
