//! Reads campaigns that were saved in older formats.
//!
//! The `Deserialize` implementations here accept both the old and the current shape of a type. Then, once
//! homebrew is loaded, `upgrade` fills in the fields that an old format lacked. Up to format 2, what an item
//! or an effect did was implied by its name or note, so `upgrade` works out the figures from those words.

use std::fmt;

use serde::{
    Deserialize,
    de::{
        self,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

use crate::core::{
    content::{Affliction, Element, Item, Library, Modifiers},
    language::prelude::*,
    model::{Effect, Effects, Encounter, Gear, ItemId, Pack},
};

/// Gear is a map from ids to stacks. Format 1 held a list, whose stacks are numbered as they are read.
impl<'de> Deserialize<'de> for Gear {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Gear;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("items by their ids")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, items: A) -> Result<Gear, A::Error> {
                SortedMap::deserialize(MapAccessDeserializer::new(items)).map(Gear)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Gear, A::Error> {
                let ids = (1..).map(ItemId::numbered);
                Ok(Gear(ids.zip(Vec::<Item>::deserialize(SeqAccessDeserializer::new(items))?).collect()))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// An encounter is a list of groups. Format 1 held text. Serde's `untagged` would lose the path of a mistake.
impl<'de> Deserialize<'de> for Encounter {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Encounter;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of bands")
            }

            fn visit_str<E>(self, text: &str) -> Result<Encounter, E> {
                Ok(Encounter::Text(text.to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, groups: A) -> Result<Encounter, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(groups)).map(Encounter::Groups)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// Brings a campaign that was read from `format` up to date. While a homebrew file is left out, a name might
/// be taken for the wrong monster, so encounters stay as text unless `all_homebrew_loaded`.
pub(super) fn upgrade(campaign: &mut Campaign, format: u64, all_homebrew_loaded: bool) {
    if format < 2 {
        upgrade_format_1(campaign, all_homebrew_loaded);
    }
    if format < 3 {
        add_figures_from_names(campaign, format);
    }
    // Format 4 added the `HomeRecord`, by which a campaign recognises a character's file.
    if format < 4 {
        let ids = campaign.characters.keys().copied().collect_vec();
        for id in ids {
            campaign.set_home_record(id, campaign.fingerprint_for(id));
        }
    }
    // Before format 5 a visit did not record its play session, so each is put in the latest one.
    if format < 5 {
        for visit in &mut campaign.exploration.visits {
            visit.session = campaign.sessions.started;
        }
    }
}

/// Format 1 had no hidden caches, no item ids, no separate names for the players, and encounters as text.
fn upgrade_format_1(campaign: &mut Campaign, all_homebrew_loaded: bool) {
    for cache in campaign.caches.values_mut() {
        cache.hidden |= cache.unclaimed;
    }
    let packs = campaign.characters.values().map(|character| &character.pack);
    let packs = packs.chain(campaign.caches.values().map(|cache| &cache.pack));
    campaign.last_item =
        packs.flat_map(|pack| pack.gear.0.keys()).copied().fold(campaign.last_item, Ord::max);

    if let Some(mut fight) = campaign.fight.take_if(|fight| fight.numbered_in_sight.is_empty()) {
        // The players have been hearing the referee's names, so they keep them.
        for foe in fight.order.iter_mut().filter(|foe| foe.side == Side::Foes && !foe.hidden) {
            let name = campaign.name_of(foe.id);
            let number = name.strip_prefix(&foe.kind).and_then(|number| number.parse().ok());
            let highest = fight.numbered_in_sight.get_or_default(foe.kind.clone());
            *highest = number.unwrap_or(Amount::clamped(1)).max(*highest);
            foe.known_as = Some(name);
        }
        campaign.fight = Some(fight);
    }
    if all_homebrew_loaded {
        let read = |text: &Encounter| {
            campaign.encounter_groups(text).map_or_else(|_| text.clone(), Encounter::Groups)
        };
        let encounters: SortedMap<_, _> =
            campaign.encounters.iter().map(|(name, text)| (name.clone(), read(text))).collect();
        campaign.wanderers = campaign.wanderers.as_ref().map(read);
        campaign.encounters = encounters;
    }
}

/// Gives items, effects and monsters the figures that formats 1 and 2 left to their names.
fn add_figures_from_names(campaign: &mut Campaign, format: u64) {
    let library = &campaign.library;
    for character in campaign.characters.values_mut() {
        upgrade_items(&mut character.pack, library);
        upgrade_effects(&mut character.effects, format, library);
        character.hurt_with = (character.hurt_by == Affliction::Poison.word()).then_some(Element::Poison);
    }
    for cache in campaign.caches.values_mut() {
        upgrade_items(&mut cache.pack, library);
    }
    for foe in campaign.monsters.values_mut() {
        upgrade_effects(&mut foe.effects, format, library);
        let listed = text::find_exact(&foe.monster.name, &library.monsters);
        foe.monster.families = listed.map(|listed| listed.families.clone()).unwrap_or_default();
    }
}

/// Gives each item the magic that its name or note stood for. Players have read those, so none is hidden.
fn upgrade_items(pack: &mut Pack, library: &Library) {
    for item in pack.gear.0.values_mut() {
        let old = item.clone();
        // Magic swords of the same name were told apart only by their notes.
        let is_noted_weapon = old.weapon().is_some() && !old.note.is_empty();
        let find = library.finds.iter().find(|find| is_noted_weapon && find.note == old.note);
        let name = find.map_or(&old.name, |find| &find.name).clone();
        let enchanted = library.enchanted(Item { name, ..old.clone() });
        let charges_in_note =
            old.note.split_once(" charges").and_then(|(before, _)| before.rsplit(' ').next()?.parse().ok());
        let charges = old.charges.or(charges_in_note).or(enchanted.charges);
        *item = Item { name: old.name, note: old.note, charges, ..enchanted };
    }
}

/// Copies the modifiers that came with format 3 from the listed condition or spell of each effect's name.
fn upgrade_effects(effects: &mut Effects, format: u64, library: &Library) {
    for effect in &mut effects.0 {
        if format < 2 {
            upgrade_effect_of_format_1(effect, library);
        }
        let condition = library.conditions.iter().find(|listed| listed.name == effect.name);
        let of_spell = || Some(library.spell_version_named(&effect.name, None)?.spell_effect?.modifiers);
        let listed = condition.map(|condition| condition.modifiers).or_else(of_spell);
        let Modifiers { warded, shared, captive, ailment, .. } = listed.unwrap_or_default();
        // A charm with no target was timed on its caster, who must not save against it.
        if effect.name.ends_with(" spell") && effect.new_save.is_some() {
            effect.strength = None;
        }
        effect.modifiers = Modifiers { warded, shared, captive, ailment, ..effect.modifiers };
    }
}

fn upgrade_effect_of_format_1(effect: &mut Effect, library: &Library) {
    effect.modifiers.sleeping |= effect.name == "asleep" && effect.modifiers.helpless;
    effect.modifiers.stone |= effect.name == "petrified" && effect.modifiers.helpless;
    effect.modifiers.choked |= effect.name == "neck wound";
    // An effect such as "Sleep used" stood for a spell that could not be cast again while it lasted.
    let used =
        effect.name.strip_suffix(" used").filter(|spell| library.spell_version_named(spell, None).is_some());
    effect.bars = used.map(str::to_owned);
}
