//! The house rule by which a fighting-man splinters his shield to cancel the last hit on him.
//!
//! A hit takes effect at once, and is recorded as a `LastHit`. The `note_` functions add whatever follows
//! from it, so that `splinter` can take all of it back. The record is dropped when the character heals, rests
//! or has their fate rolled, which `dying.rs` does for one at 0 HP. `chops.rs` describes a Gruesome Chop.

use serde::{Deserialize, Serialize};

use super::{
    Build,
    build::is_martial,
    chops::{self, has_lapsed_in_fight, is_within_last_round},
    dying::Fate,
};
use crate::core::{
    commands::gear::{equipment::EQUIP, pack},
    content::ItemKind,
    language::{ItemQuantity, prelude::*},
    model::Time,
};

/// The last hit on a fighting-man, with all that is needed to take it back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastHit {
    /// The condition that a monster's power left with the hit.
    #[serde(default, skip_serializing_if = "is_default")]
    inflicted: Option<String>,
    /// The condition that a Gruesome Chop left after the hit.
    #[serde(default, skip_serializing_if = "is_default")]
    chop_effect: Option<String>,
    /// Whether a Gruesome Chop after the hit made the victim flee or surrender.
    #[serde(default, skip_serializing_if = "is_default")]
    broke_morale: bool,
    wounds_before: Amount,
    fate_before: Fate,
    /// The level, XP and maximum HP before any drain that came with the hit.
    #[serde(rename = "undrained")]
    before_drain: Option<(Level, Amount, Bounded<1, 1_000_000_000>)>,
    at: Time,
    /// Whether it landed in a fight. The offer to splinter ends when a fight starts or ends.
    #[serde(default, skip_serializing_if = "is_default")]
    was_in_fight: bool,
    /// Whether the character has joined a fight since, after which the offer never returns.
    #[serde(default, skip_serializing_if = "is_default")]
    precedes_fight: bool,
}

impl Build {
    /// A copy of the hit that landed at `now`, if any, that also records the level, XP and maximum HP.
    /// Call it before a drain.
    pub(super) fn hit_with_drain(&self, now: Time) -> Option<LastHit> {
        let career = (self.career.level, self.career.xp, self.career.hp);
        let hit = self.last_hit.clone().filter(|hit| hit.at == now)?;
        Some(LastHit { before_drain: hit.before_drain.or(Some(career)), ..hit })
    }
}

const SPLINTER: &str = "splinter";

pub(super) fn commands() -> Vec<Command> {
    let help = "A fighting-man gives up his shield to cancel the last hit.";
    vec![Command::new(Group::Fight, SPLINTER, &[&Param::CHARACTER], help, splinter)]
}

/// Records a hit that a fighting-man is about to take. Any other harm drops the record of the last one.
pub(super) fn note_hit(play: &mut Play, id: Id, harm: &Harm) {
    let (now, was_in_fight) = (play.now(), play.fight.is_some());
    let can_be_cancelled = harm.hit && harm.amount > 0 && is_martial(play, id);
    let Some(character) = play.characters.get_mut(&id) else { return };
    let build = character.original_mut();
    build.last_hit = can_be_cancelled.then_some(LastHit {
        wounds_before: build.wounds,
        before_drain: None,
        inflicted: None,
        chop_effect: None,
        broke_morale: false,
        fate_before: build.fate,
        at: now,
        was_in_fight,
        precedes_fight: false,
    });
}

/// Ends the offer to splinter a shield against a hit from before the fight that a character now joins.
pub(super) fn note_joining_fight(play: &mut Play, id: Id) {
    if let Some(hit) = last_hit_mut(play, id) {
        hit.precedes_fight = true;
    }
}

/// Records the condition that a monster's power is about to leave, so that a shield can cancel it.
pub(super) fn note_condition(play: &mut Play, id: Id, condition: &str) {
    let now = play.now();
    let Some(character) = play.characters.get_mut(&id) else { return };
    let is_new = character.effects.0.iter().all(|effect| effect.name != condition);
    if is_new
        && let Some(hit) = &mut character.original_mut().last_hit
        && hit.at == now
    {
        hit.inflicted = Some(condition.to_owned());
    }
}

fn last_hit_mut(play: &mut Play, id: Id) -> Option<&mut LastHit> {
    play.characters.get_mut(&id)?.original_mut().last_hit.as_mut()
}

/// Kills in a way that a shield can still cancel, along with the last hit.
pub(super) fn slay_with_last_hit(play: &mut Play, id: Id, cause: &str) -> Played {
    let hit = last_hit_mut(play, id).cloned();
    play.slay(id, cause)?;
    if let Some(character) = play.characters.get_mut(&id) {
        character.original_mut().last_hit = hit;
    }
    Ok(())
}

/// Records the condition that a chop is about to leave, so that a shield can cancel it.
pub(super) fn note_chop_effect(play: &mut Play, id: Id, condition: &str) {
    let is_new = play.effects(id).is_some_and(|effects| effects.0.iter().all(|old| old.name != condition));
    if is_new && let Some(hit) = last_hit_mut(play, id) {
        hit.chop_effect = Some(condition.to_owned());
    }
}

/// Records how the morale check after a chop came out, so that a shield can cancel it.
pub(super) fn note_chop_morale(play: &mut Play, id: Id) {
    let has_broken = play.status(id) != Status::Ok;
    if let Some(hit) = last_hit_mut(play, id) {
        hit.broke_morale = has_broken;
    }
}

/// Offers to splinter a character's shield after a hit, or to ready a spare one just after that.
pub(super) fn offers(campaign: &Campaign, id: Id, character: &Character) -> Vec<Offer> {
    let (name, build, gear) = (&character.name, character.original(), &character.pack.gear);
    let mut offers = Vec::new();
    let is_in_time = |hit: &LastHit| {
        let is_same_scene = campaign.fight.is_some() == hit.was_in_fight && !hit.precedes_fight;
        build.vitals().status == Status::Dying || (is_same_scene && is_within_last_round(campaign, hit.at))
    };
    if campaign.original_settings().shield_offer.0
        && build.last_hit.as_ref().is_some_and(is_in_time)
        && gear.shield().is_some()
    {
        let action = Action::new(SPLINTER).naming(Param::CHARACTER, id);
        offers.push(Offer { text: format!("Splinter {name}'s shield"), action });
    }
    if campaign.original_state().splintered == Some((id, campaign.now()))
        && gear.shield().is_none()
        && let Some(spare) = gear.find(|item| item.kind == ItemKind::Shield)
    {
        let action = Action::new(EQUIP)
            .naming(Param::CHARACTER, id)
            .with(pack::ITEM, &vec![ItemQuantity::of(spare, &gear.0[&spare], 1)]);
        offers.push(Offer { text: format!("Ready {name}'s spare shield"), action });
    }
    offers
}

/// Takes back the wounds, the drain and the conditions that came with `hit`.
fn cancel_hit(character: &mut Character, hit: &LastHit) {
    let build = character.original_mut();
    build.wounds = hit.wounds_before;
    build.fate = hit.fate_before;
    if let Some((level, xp, hp)) = hit.before_drain {
        build.career.level = level;
        build.career.xp = xp;
        build.career.hp = hp;
    }
    character
        .effects
        .take(|effect| hit.inflicted.iter().chain(&hit.chop_effect).any(|name| *name == effect.name));
}

fn splinter(play: &mut Play, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let name = play.name_of(id);
    if !is_martial(play, id) {
        refuse!("Only a fighting-man can splinter a shield, and {name} is not one.");
    }
    let hit_time = play.character(id)?.original().last_hit.as_ref().map(|hit| hit.at);
    // Outside a fight a hit does not lapse, but a death must not stay open for ever.
    let is_long_dead = |time: Time| {
        play.status(id) == Status::Dead
            && (play.characters[&id].standing == Standing::Buried || !is_within_last_round(play, time))
    };
    if hit_time.is_some_and(|time| has_lapsed_in_fight(play, time) || is_long_dead(time))
        && play.status(id) != Status::Dying
    {
        refuse!("It is too late. A shield takes a hit only until the next round is over.");
    }
    chops::cancel_pending_chops(play, id);
    play.original_state_mut().splintered = Some((id, play.now()));
    let character = play.character_mut(id)?;
    let Some(hit) = character.original_mut().last_hit.take() else {
        refuse!("There is no hit on {name} to cancel. A shield takes the last one, until a fate is rolled.");
    };
    cancel_hit(character, &hit);
    let gear = &mut character.pack.gear;
    let readied = gear.find(|item| item.kind == ItemKind::Shield && item.is_equipped());
    gear.unequip(|item| item.kind == ItemKind::Shield);
    if readied.and_then(|stack| gear.take(stack, 1)).is_none() {
        play.refuse_unless_overruled(format!("{name} has no shield readied."))?;
    }
    if hit.broke_morale
        && let Ok(combatant) = play.combatant_mut(id)
    {
        combatant.exit = None;
    }
    play.report_health(id, "splinters a shield, and the hit does nothing", "")?;
    play.set_last_topic(Topic::Deed);
    Ok(())
}
