//! From format 1, where a name stood for what a thing is. This is the last time that those names are read.

use crate::{
    content::{Item, Library, Spell},
    language::prelude::*,
    model::{Effects, Encounter, Pack},
};

/// While a homebrew file is left out, a name might be taken for the wrong monster, so encounters
/// stay as text unless `lists_whole`.
pub(super) fn campaign<R: Rules>(campaign: &mut Campaign<R>, lists_whole: bool) {
    let library = campaign.library.clone();
    campaign.characters.values_mut().for_each(|one| character(one, &library));
    for cache in campaign.caches.values_mut() {
        cache.hidden |= cache.unclaimed;
        pack::<R>(&mut cache.pack, &library);
    }
    let packs = campaign.characters.values().map(|one| &one.pack);
    let packs = packs.chain(campaign.caches.values().map(|cache| &cache.pack));
    campaign.last_item =
        packs.flat_map(|pack| pack.gear.0.keys()).copied().fold(campaign.last_item, Ord::max);

    if let Some(mut fight) = campaign.fight.take_if(|fight| fight.numbered_in_sight.is_empty()) {
        fight.monsters.values_mut().for_each(|foe| effects(&mut foe.effects, &library));
        // The players have been hearing the referee's names, so they keep them.
        for one in fight.order.iter_mut().filter(|one| one.side == Side::Foes && !one.hidden) {
            let name =
                fight.monsters.get(&one.id).map_or_else(|| campaign.name_of(one.id), |foe| foe.name.clone());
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

pub(super) fn character<R: Rules>(character: &mut Character<R>, library: &Library<R::Class>) {
    pack::<R>(&mut character.pack, library);
    effects(&mut character.effects, library);
}

fn pack<R: Rules>(pack: &mut Pack, library: &Library<R::Class>) {
    for item in pack.gear.0.values_mut() {
        *item = library.recognise(Item::clone(item));
    }
}

fn effects<C>(effects: &mut Effects, library: &Library<C>) {
    for effect in &mut effects.0 {
        effect.modifiers.sleeping |= effect.name == "asleep" && effect.modifiers.helpless;
        effect.modifiers.stone |= effect.name == "petrified" && effect.modifiers.helpless;
        effect.modifiers.choked |= effect.name == "neck wound";
        let used = effect.name.strip_suffix(" used").filter(|spell| {
            words::find_exact(spell, library.spells.iter().flat_map(Spell::versions)).is_some()
        });
        effect.bars = used.map(str::to_owned);
    }
}
