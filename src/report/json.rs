//! The worked-out values of `show --format json`. This is not the save format.

use serde_json::{Value, json};

use crate::{
    content::MINUTE,
    language::prelude::*,
    model::{Cache, Pack, Role},
};

fn extended(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

/// Whole where it can be.
fn minutes(seconds: i64) -> Value {
    if seconds % MINUTE == 0 { (seconds / MINUTE).into() } else { (seconds as f64 / MINUTE as f64).into() }
}

fn combatant<R: Rules>(campaign: &Campaign<R>, id: Id) -> Option<Value> {
    let (vitals, creature) = (campaign.vitals(id).ok()?, campaign.creature(id).ok()?);
    Some(json!({
        "name": campaign.name_of(id),
        "hp": vitals.hp,
        "max_hp": vitals.max_hp,
        "ac": creature.armour_class().total(),
        "status": vitals.status, "side": campaign.side(id),
        "effects": creature.effects().0.iter().map(|effect| &effect.name).collect::<Vec<_>>(),
    }))
}

fn cache(cache: &Cache) -> Value {
    extended(json!({ "name": cache.name }), goods(&cache.pack))
}

fn goods(Pack { purse, gear }: &Pack) -> Value {
    json!({
        "gold": purse.total().as_json(),
        "items": gear.items().map(|item| &item.name).collect::<Vec<_>>(),
        "item_charges": gear.items().map(|item| item.charges).collect::<Vec<_>>(),
        "item_counts": gear.items().map(|item| item.count).collect::<Vec<_>>(),
    })
}

/// A character, a cache, or the fight's figures for a monster.
pub fn creature<R: Rules>(campaign: &Campaign<R>, id: Id) -> Option<Value> {
    let Some(character) = campaign.characters.get(&id) else {
        let Some(foe) = campaign.monster(id) else { return campaign.caches.get(&id).map(cache) };
        return Some(extended(combatant(campaign, id)?, goods(&foe.pack)));
    };
    let summary = R::summary(campaign, character);
    let first = json!({
        "name": character.name,
        "player": character.player,
        "race": summary.race,
        "class": summary.class,
        "level": summary.level,
        "levels_earned": summary.levels_earned,
        "xp": summary.xp,
    });
    let gear = &character.pack.gear;
    let last = json!({

        "equipped": gear.equipped().map(|item| &item.name).collect::<Vec<_>>(),
        "alignment": character.alignment,
        "standing": character.standing,
        "employer": character.employment.as_ref().map(|job| campaign.name_of(job.employer)),
        "notes": character.notes.public,
    "background": character.background.to_string(),
    "holdings": character.holdings.0.iter().map(ToString::to_string).collect::<Vec<_>>(),
    });
    Some(
        [combatant(campaign, id)?, R::facts(campaign, character), goods(&character.pack), last]
            .into_iter()
            .fold(first, extended),
    )
}

pub fn campaign<R: Rules>(campaign: &Campaign<R>) -> Value {
    let list = |standings: &[Standing]| {
        campaign
            .roster(standings)
            .into_iter()
            .filter_map(|(id, _)| creature(campaign, id))
            .collect::<Vec<_>>()
    };
    let fight = campaign.fight.as_ref().map(|fight| {
        let combatants = fight.order.iter().filter_map(|one| {
            Some(extended(combatant(campaign, one.id)?, json!({ "initiative": one.initiative })))
        });
        json!({ "round": fight.round, "up": fight.up.map(|id| campaign.name_of(id)), "combatants": combatants.collect::<Vec<_>>() })
    });
    let lights = campaign.lights.iter().map(|light| {
        json!({ "kind": light.lamp, "bearer": campaign.name_of(light.bearer), "minutes_left": minutes(campaign.clock.until(light.out_at)) })
    });
    let caches = campaign.caches.values().map(cache);
    let kept = |ids: Vec<Id>| {
        let kept = ids.into_iter().filter_map(|id| {
            Some(extended(
                creature(campaign, id)?,
                json!({ "role": campaign.role(id).unwrap_or(Role::Charmed) }),
            ))
        });
        kept.collect::<Vec<_>>()
    };
    let shared = json!({
        "name": campaign.name,
        "rules": R::ID,
        "minutes": minutes(campaign.now().get()),
        "date": campaign.clock.date(),
        "characters": list(&[Standing::Present, Standing::Absent]),
        "allies": kept(campaign.allies()), "npcs": kept(campaign.others()), "fight": fight,
        "place": campaign.exploration.here.as_ref().map(|place| &place.id),
        "dark": campaign.is_dark(),
        "food_days": campaign.days_of_food(),
        "light_minutes": minutes(campaign.seconds_of_light()),
        "lights": lights.collect::<Vec<_>>(),
        "caches": caches.collect::<Vec<_>>(),
        "retired": list(&[Standing::Retired]),
        "graveyard": list(&[Standing::Buried]),
    });
    extended(shared, R::campaign_facts(campaign))
}
