//! The campaign's derived values as JSON, for `show --format json`. This is not the save format.

use serde_json::{Value, json};

use crate::{
    core::{
        language::prelude::*,
        model::{Cache, Pack, Role},
    },
    values::MINUTE,
};

fn with_fields(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

/// Seconds as minutes, which are an integer where they can be.
fn minutes(seconds: i64) -> Value {
    if seconds % MINUTE == 0 { (seconds / MINUTE).into() } else { (seconds as f64 / MINUTE as f64).into() }
}

/// The figures that any creature has in a fight.
fn combatant(campaign: &Campaign, id: Id) -> Option<Value> {
    let (vitals, creature) = (campaign.vitals(id).ok()?, campaign.creature(id).ok()?);
    Some(json!({
        "name": campaign.name_of(id),
        "hp": vitals.hp,
        "max_hp": vitals.max_hp,
        "ac": creature.armour_class(campaign).total(),
        "status": vitals.status,
        "side": campaign.side(id),
        "effects": creature.effects().0.iter().map(|effect| &effect.name).collect_vec(),
    }))
}

fn cache(cache: &Cache) -> Value {
    with_fields(json!({ "name": cache.name }), goods(&cache.pack))
}

fn goods(Pack { purse, gear }: &Pack) -> Value {
    json!({
        "gold": purse.total().as_json(),
        "items": gear.items().map(|item| &item.name).collect_vec(),
        "item_charges": gear.items().map(|item| item.charges).collect_vec(),
        "item_counts": gear.items().map(|item| item.count).collect_vec(),
    })
}

/// The JSON of a character, a monster or a cache.
pub fn creature(campaign: &Campaign, id: Id) -> Option<Value> {
    let Some(character) = campaign.characters.get(&id) else {
        let Some(foe) = campaign.monster(id) else { return campaign.caches.get(&id).map(cache) };
        return Some(with_fields(combatant(campaign, id)?, goods(&foe.pack)));
    };
    let summary = campaign.rules.summary(campaign, character);
    let identity = json!({
        "name": character.name,
        "player": character.player,
        "race": campaign.rules.race_and_class(campaign, character).0.name,
        "class": campaign.rules.race_and_class(campaign, character).1.name,
        "level": summary.level,
        "levels_earned": summary.levels_earned,
        "xp": summary.xp,
    });
    let gear = &character.pack.gear;
    let details = json!({
        "equipped": gear.equipped().map(|item| &item.name).collect_vec(),
        "alignment": character.alignment,
        "standing": character.standing,
        "employer": character.employment.as_ref().map(|job| campaign.name_of(job.employer)),
        "notes": character.notes.public,
        "background": character.background.to_string(),
        "holdings": character.holdings.0.iter().map(ToString::to_string).collect_vec(),
    });
    Some(
        [
            combatant(campaign, id)?,
            campaign.rules.facts(campaign, character),
            goods(&character.pack),
            details,
        ]
        .into_iter()
        .fold(identity, with_fields),
    )
}

pub fn campaign(campaign: &Campaign) -> Value {
    let characters = |standings: &[Standing]| {
        campaign.roster(standings).into_iter().filter_map(|(id, _)| creature(campaign, id)).collect_vec()
    };
    let fight = campaign.fight.as_ref().map(|fight| {
        let combatants = fight.order.iter().filter_map(|fighter| {
            Some(with_fields(combatant(campaign, fighter.id)?, json!({ "initiative": fighter.initiative })))
        });
        let up = fight.up.map(|id| campaign.name_of(id));
        json!({ "round": fight.round, "up": up, "combatants": combatants.collect_vec() })
    });
    let lights = campaign.lights.iter().map(|light| {
        let left = minutes(campaign.clock.until(light.out_at));
        json!({ "kind": light.lamp, "bearer": campaign.name_of(light.bearer), "minutes_left": left })
    });
    let caches = campaign.caches.values().map(cache);
    let with_roles = |ids: Vec<Id>| {
        // A foe who is an ally only through a charm has no role of their own.
        let creatures = ids.into_iter().filter_map(|id| {
            Some(with_fields(
                creature(campaign, id)?,
                json!({ "role": campaign.role(id).unwrap_or(Role::Charmed) }),
            ))
        });
        creatures.collect_vec()
    };
    let shared = json!({
        "name": campaign.name,
        "rules": campaign.rules.id(),
        "minutes": minutes(campaign.now().get()),
        "date": campaign.clock.date(),
        "characters": characters(&[Standing::Present, Standing::Absent]),
        "allies": with_roles(campaign.allies()),
        "npcs": with_roles(campaign.npcs_on_file()),
        "fight": fight,
        "place": campaign.exploration.here.as_ref().map(|place| if place.id.is_empty() { &place.title } else { &place.id }),
        "dark": campaign.is_dark(),
        "food_days": campaign.days_of_food(),
        "light_minutes": minutes(campaign.seconds_of_light()),
        "lights": lights.collect_vec(),
        "caches": caches.collect_vec(),
        "retired": characters(&[Standing::Retired]),
        "graveyard": characters(&[Standing::Buried]),
    });
    with_fields(shared, campaign.rules.campaign_facts(campaign))
}
