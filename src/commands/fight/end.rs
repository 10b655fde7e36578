//! `end`: closing a fight, and its award.

use std::collections::BTreeMap;

use crate::{
    commands::{party::experience, treasure::hoard},
    content::{Band, FoeKind, Member, PlaceName},
    engine::{Event, Kinds},
    language::prelude::*,
    model::{Combatant, Exit, Fight, Pack, Purse, Role},
};

pub const END: &str = "end";
const XP: Param<Amount> = Param::field("xp");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Fight, END, &[&XP], "Close the fight and award XP.", end)
            .key('E', &[(Spot::Fight, 5), (Spot::Crowd, 4)])
            .opens(Opens::Nothing)
            .small(&["the", "fight", "combat"])
            .when(When::InFight),
    ]
}

fn end<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let fight = play.fight()?.clone();
    let foes: Vec<Id> = fight.order.iter().filter(|one| one.is_opposition()).map(|one| one.id).collect();
    let defeated: Vec<Id> =
        foes.iter().copied().filter(|id| play.is_defeated(*id) || play.side(*id) == Side::Party).collect();
    // An award for the hidden would tell the players what they had missed.
    let (seen, unseen): (Vec<Id>, Vec<Id>) = defeated.iter().partition(|id| play.is_seen(**id));
    let worth_of = |ids: &[Id]| {
        Ok::<_, Refusal>(R::encounter_xp(
            &ids.iter().map(|id| play.hit_dice(*id)).collect::<Result<Vec<_>, _>>()?,
        ))
    };
    let (worth, with_unseen) = (worth_of(&seen)?, worth_of(&defeated)?.total());
    let earners: Vec<Id> = fight
        .order
        .iter()
        .map(|one| one.id)
        .filter(|id| play.is_of_party(*id) && !play.is_hireling(*id) && play.status(*id).is_alive())
        .collect();
    let is_lost =
        is_party_out(play, &fight) && foes.iter().any(|id| !defeated.contains(id) && play.is_seen(*id));
    let earned = if is_lost { 0 } else { worth.total() };
    let changed = match args.opt(XP)? {
        None if with_unseen > 0 || defeated.len() < foes.len() => {
            let why = if is_lost {
                "because the party fled or was beaten".into()
            } else if earned > 0 {
                worth.to_string()
            } else {
                "and some foes are still standing".into()
            };
            let usual = Choice::pass(&earned.to_string(), &format!("XP each, {why}"));
            let note = if is_lost { "XP each, as for a success" } else { "XP each, counting the hidden" };
            let more = if is_lost { worth.total() } else { with_unseen };
            let more = (more > earned).then(|| Choice::new(Amount::clamped(more), note));
            let ask =
                Ask::new("End the fight with this award, or type another", [usual].into_iter().chain(more));
            play.offer("award", ask.or_typed())?
        }
        typed => typed,
    };
    let xp = changed.map_or(earned, Amount::get);
    let unnoticed = !fight.is_noticed() && !foes.is_empty();
    tell_outcome(play, &fight, &foes, &defeated).topic(Topic::Fight).secret_if(unnoticed);
    if changed.is_none() && worth.total() > xp {
        tell!(
            play,
            "No XP, because the encounter was not a success. To award it, undo and use: end xp={}",
            worth.total()
        )
        .secret();
    } else if changed.is_none() && !is_lost && with_unseen > xp {
        tell!(play, "No XP for {}, still hidden. To count them, undo and use: end xp={with_unseen}", unseen)
            .topic(Topic::Warning);
    }
    release_the_charmed(play, defeated.len() == foes.len())?;
    clear_the_field(play)?;
    if xp > 0 && !earners.is_empty() {
        let working = if xp == worth.total() { worth.to_string() } else { "the referee's award".into() };
        experience::award(play, &earners, xp, &working)?;
    }
    Ok(())
}

/// Whether every character who could earn XP in the fight has fled, fallen or changed sides.
fn is_party_out<R: Rules>(campaign: &Campaign<R>, fight: &Fight) -> bool {
    let ours: Vec<&Combatant> = fight
        .order
        .iter()
        .filter(|one| campaign.is_of_party(one.id) && !campaign.is_hireling(one.id))
        .collect();
    !ours.is_empty() && ours.iter().all(|one| campaign.is_defeated(one.id) || one.side == Side::Foes)
}

/// Foes that are still hidden count for nothing here, because the players are told it.
fn tell_outcome<'a, R: Rules>(
    play: &'a mut Play<R>,
    fight: &Fight,
    foes: &[Id],
    defeated: &[Id],
) -> &'a mut Event {
    let standing: Vec<Id> =
        foes.iter().copied().filter(|id| !defeated.contains(id) && play.is_seen(*id)).collect();
    let any_beaten = defeated.iter().any(|id| play.is_seen(*id));
    let ours: Vec<_> = fight.order.iter().filter(|one| play.is_of_party(one.id)).collect();
    let outcome = match () {
        () if standing.is_empty() => {
            let won = if any_beaten { " The party wins." } else { "" };
            return tell!(
                play,
                "The fight ends in round {}: {} defeated.{won}",
                fight.round,
                Kinds(defeated)
            );
        }
        () if !is_party_out(play, fight) => "retreats from",
        () if ours.iter().any(|one| one.exit == Some(Exit::Fled)) => "has fled from",
        () => "is overcome by",
    };
    if any_beaten {
        tell!(
            play,
            "The fight ends in round {}: the party {outcome} {}, after beating {}.",
            fight.round,
            Kinds(&standing),
            Kinds(defeated)
        )
    } else {
        tell!(play, "The fight ends in round {}: the party {outcome} {}.", fight.round, Kinds(&standing))
    }
}

/// With their charmers beaten, they have nobody to serve.
fn release_the_charmed<R: Rules>(play: &mut Play<R>, is_won: bool) -> Played {
    let turned: Vec<Id> = play
        .characters
        .keys()
        .copied()
        .filter(|id| play.is_of_party(*id) && play.status(*id).is_alive() && play.side(*id) == Side::Foes)
        .collect();
    if is_won {
        play.end_effects(|_, id, effect| turned.contains(&id) && effect.side == Some(Side::Foes))?;
    } else if !turned.is_empty() {
        tell!(play, "Still charmed, and against the party: {}.", turned).topic(Topic::Warning);
    }
    Ok(())
}

/// The charmed and the captured stay with the party, and the fallen leave what they carried.
fn clear_the_field<R: Rules>(play: &mut Play<R>) -> Played {
    let (mut kept, mut gone, mut spoils) = (Vec::new(), Vec::new(), Vec::new());
    for Combatant { id, exit, hidden, .. } in play.fight()?.order.clone() {
        let (role, is_here) =
            (play.role(id), play.status(id).is_alive() && exit != Some(Exit::Fled) && !hidden);
        let is_captive = exit == Some(Exit::Surrendered)
            || play.creature(id)?.modifiers().with(|modifiers| modifiers.captive).is_some();
        let fate = match (role, play.side(id)) {
            _ if play.is_of_party(id) => {
                wear_in(play, id)?;
                continue;
            }
            (None, Side::Party) if is_here => Role::Charmed,
            (None | Some(Role::Other | Role::Charmed), Side::Foes) if is_here && is_captive => Role::Captive,
            (None, _) | (Some(Role::Summoned), Side::Foes) => {
                spoils.extend((play.is_defeated(id) && exit != Some(Exit::Fled)).then_some(id));
                gone.push(id);
                continue;
            }
            (Some(_), _) => continue,
        };
        play.keep_as(id, fate);
        kept.push((fate, id));
    }
    for (role, label) in [(Role::Charmed, "Staying with the party"), (Role::Captive, "Taken captive")] {
        let ids: Vec<Id> = kept.iter().filter(|(fate, _)| *fate == role).map(|(_, id)| *id).collect();
        if !ids.is_empty() {
            tell!(play, "{label}: {}.", ids).topic(Topic::Fight);
        }
    }
    let survivors: Vec<Id> =
        gone.iter().copied().filter(|id| !spoils.contains(id) && play.status(*id).is_alive()).collect();
    remember(play, &survivors)?;
    let spoils = spoils.into_iter().map(|id| worth_taking(play, id)).collect::<Result<Vec<_>, _>>()?;
    play.fight = None;
    gone.into_iter().for_each(|id| play.remove(id));
    hoard::lay_out(play, "Spoils", spoils).map(drop)
}

/// Each place keeps those of its own who are neither dead, beaten nor taken.
fn remember<R: Rules>(play: &mut Play<R>, survivors: &[Id]) -> Played {
    let mut places = BTreeMap::<PlaceName, Vec<Band>>::new();
    // One who has a name of their own is remembered apart, and so is met under that name again.
    let mut groups = Vec::new();
    for (place, ids) in &play.fight()?.homes {
        let left = ids.iter().copied().filter(|id| survivors.contains(id));
        let (named, numbered): (Vec<Id>, Vec<Id>) = left.partition(|id| play.has_own_name(*id));
        groups.extend(named.into_iter().map(|id| (place.clone(), vec![id])));
        groups.push((place.clone(), numbered));
    }
    for (place, left) in groups {
        let member = |id: &Id| {
            let vitals = play.vitals(*id)?;
            Ok(Member {
                name: Some(play.name_of(*id)),
                hp: Bounded::clamped(vitals.max_hp),
                wounds: Amount::clamped(vitals.max_hp - vitals.hp.max(1)),
            })
        };
        let members = left.iter().map(member).collect::<Result<Vec<_>, Refusal>>()?;
        let kind = left.first().and_then(|id| match play.monster(*id) {
            Some(foe) => Some(FoeKind::Monster(Box::new(foe.monster.clone()))),
            None => words::find_exact(play.kind_of(*id), &play.library.titles).cloned().map(FoeKind::Classed),
        });
        let count = members.len() as i64;
        let name = left.first().filter(|id| play.has_own_name(**id)).map(|id| play.name_of(*id));
        let band =
            kind.map(|kind| Band { members, name, ..Band::one(kind, None) }.numbering(Expr::number(count)));
        places.entry(place).or_default().extend(band);
    }
    for (place, left) in places {
        match &left[..] {
            [] => tell!(play, "{place} is cleared."),
            _ => tell!(play, "Left in {place}: {}.", listed(left.iter().map(|band| &band.written), "and")),
        }
        .secret();
        let now = play.now();
        let visit = play.visit_mut(&place);
        (visit.left, visit.fought) = (Some(left), now);
    }
    Ok(())
}

/// A classed foe's kit and purse were only rolled for the fight.
fn worth_taking<R: Rules>(campaign: &Campaign<R>, id: Id) -> Result<Pack, Refusal> {
    let mut pack = campaign.pack(id)?.clone();
    if campaign.monster(id).is_none() {
        pack.purse = Purse::default();
        pack.gear.0.retain(|_, item| item.is_treasure());
    }
    Ok(pack)
}

fn wear_in<R: Rules>(play: &mut Play<R>, id: Id) -> Played {
    let shown =
        play.pack(id)?.gear.0.iter().filter(|(_, item)| item.magic.shown_by_fight && item.is_equipped());
    shown
        .map(|(stack, _)| *stack)
        .collect::<Vec<_>>()
        .into_iter()
        .try_for_each(|stack| play.identify(id, stack))
}
