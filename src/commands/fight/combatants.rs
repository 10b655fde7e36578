//! Who is in a fight, from its start to its end.

use std::collections::BTreeSet;

use super::{
    bestiary,
    foes::{self, Band, Kind},
};
use crate::{
    commands::party::{creation, health},
    engine::{Kinds, NewCharacter},
    language::prelude::*,
    model::{Alignment, Combatant, Exit, Fight, Foe, MOST_COMBATANTS, Viewer},
    words::Named,
};

const FOES: Param = Param::text("FOES", "Against whom? As in: 6 goblins, ogre");
const VEILED: Param = Param::many("WHO", Among::Anything, "Who?");

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    let in_fight = |name, help, run| {
        Command::new(Group::Fight, name, &[Param::CREATURES], help, run).when(When::InFight)
    };
    vec![
        Command::new(Group::Fight, "fight", &[FOES], "Start a fight, or bring more foes into it.", fight)
            .suggest(foes::choices)
            .key('f'),
        Command::new(Group::Fight, "end", &[], "Close the fight and award XP.", end)
            .fields(["xp"])
            .key('E')
            .when(When::InFight),
        in_fight("join", "Bring someone into the fight, or back into it.", join),
        in_fight("sit-out", "Leave characters out of this fight and its XP.", sit_out),
        in_fight("flee", "Mark as fled.", |play, args| leave(play, args, Exit::Fled)),
        in_fight("surrender", "Mark as surrendered or captured.", |play, args| {
            leave(play, args, Exit::Surrendered)
        }),
        Command::new(
            Group::Fight,
            "hide",
            &[VEILED],
            "Keep foes or caches off the players' screen.",
            |play, args| veil(play, args, true),
        ),
        Command::new(
            Group::Fight,
            "reveal",
            &[VEILED],
            "Show hidden foes or caches to the players.",
            |play, args| veil(play, args, false),
        ),
    ]
}

fn fight<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let bands = foes::read(play, args.text(FOES))?;
    let (starts, unnoticed) = (play.fight.is_none(), play.is_fight_unnoticed());
    let mut newcomers = if starts { play.party() } else { Vec::new() };
    let mut size = newcomers.len() + play.fight.as_ref().map_or(0, |fight| fight.order.len());
    let mut counts = Vec::new();
    for band in &bands {
        let count = play
            .roll(Hand::Referee, &format!("Number of {}", words::plural(band.kind.name())), &band.count)?
            .total;
        size = size.saturating_add(at_least_one(count, band.kind.name())? as usize);
        if size > MOST_COMBATANTS {
            return Err(too_many().into());
        }
        counts.push(count);
    }
    if starts {
        let order =
            newcomers.iter().map(|id| Combatant::new(*id, Side::Party, String::new(), false)).collect();
        play.fight = Some(Fight { round: Amount::clamped(1), order, ..Fight::default() });
    }
    play.wanderers = None;
    for hidden in [false, true] {
        let arrivals = bands.iter().zip(&counts).filter(|(band, _)| band.hidden == hidden);
        let arrivals = listed(arrivals.map(|(band, count)| counted(*count, band.kind.name())), "and");
        let opening = if hidden {
            "Hidden"
        } else if starts || unnoticed {
            "A fight begins"
        } else {
            "Joining the fight"
        };
        if !arrivals.is_empty() {
            tell!(play, "{opening}: {arrivals}.").secret_if(hidden);
        }
    }
    for (band, count) in bands.iter().zip(counts) {
        if band.keep {
            bestiary::keep(play, &band.kind)?;
        }
        newcomers.extend(muster(play, band, count)?);
    }
    name_for_players(play, &newcomers)?;
    play.take_places(&newcomers)
}

pub fn at_least_one(count: i64, kind: &str) -> Result<i64, Refusal> {
    if count < 1 {
        refuse!("That comes to {count} {}. A fight needs at least one.", words::plural(kind));
    }
    Ok(count)
}

pub fn too_many() -> Refusal {
    Refusal::Rule(format!("A fight holds at most {MOST_COMBATANTS} combatants. Bring fewer."))
}

/// Only a first and lone one goes without a number.
fn next_name(kind: &str, lone: bool, number: &mut Amount, taken: &BTreeSet<String>) -> Played<String> {
    loop {
        number.try_shift(1)?;
        let name = if lone && number.get() == 1 { kind.to_owned() } else { format!("{kind} {number}") };
        if !taken.contains(&words::fold(&name)) {
            return Ok(name);
        }
    }
}

/// Numbers the foes who have just come into sight as if there were no others.
fn name_for_players<R: Rules>(play: &mut Play<R>, ids: &[Id]) -> Played {
    let order = &play.fight()?.order;
    let new = order.iter().filter(|one| {
        ids.contains(&one.id) && one.side == Side::Foes && !one.hidden && one.known_as.is_none()
    });
    let mut new: Vec<_> = new.map(|one| (one.id, one.kind.clone())).collect();
    new.sort();
    let taken = play.seen_by(Viewer::Table).holder_names();
    for (id, kind) in &new {
        let lone = new.iter().filter(|(_, other)| other == kind).count() == 1;
        let name = play.name_of(*id);
        let number = play.fight_mut()?.numbered_in_sight.entry(kind.clone()).or_default();
        let renamed =
            name.strip_prefix(kind).is_none_or(|number| !number.trim().chars().all(|c| c.is_ascii_digit()));
        let known_as = if renamed { name.clone() } else { next_name(kind, lone, number, &taken)? };
        if known_as != name {
            tell!(play, "The players know {name} as {known_as}.").secret();
        }
        play.combatant_mut(*id)?.known_as = Some(known_as);
    }
    Ok(())
}

/// Names a band's members and rolls their HP.
pub fn muster<R: Vocabulary>(play: &mut Play<R>, band: &Band, count: i64) -> Played<Vec<Id>> {
    let kind = band.kind.name();
    let taken = play.taken_names();
    let mut ids = Vec::new();
    for _ in 0..count {
        let number = play.fight_mut()?.numbered.entry(kind.to_owned()).or_default();
        let name = next_name(kind, count == 1, number, &taken)?;
        let id = match &band.kind {
            Kind::Monster(monster) => {
                let (pool, plus) = R::monster_hp(monster);
                let max_hp = match band.hp {
                    Some(hp) => hp,
                    None => Bounded::clamped(play.throw(Hand::Program, "HP", pool)?.total + plus),
                };

                let id = play.new_id()?;
                play.fight_mut()?.monsters.insert(id, Foe::new(name, max_hp, (**monster).clone()));
                id
            }
            Kind::Classed(title) => {
                let wanted = NewCharacter {
                    name: Some(name),
                    race: R::RACES.first().copied(),
                    class: Some(title.class.clone()),
                    level: title.level,
                    alignment: title.chaotic.then_some(Alignment::Chaos),
                    standing: Standing::Foe,
                    has_hp: band.hp.is_some(),
                    ..NewCharacter::default()
                };
                let args = Args {
                    fields: band.hp.iter().map(|hp| ("hp", hp.to_string())).collect(),
                    ..Args::default()
                };
                play.unasked(|play| play.quietly(|play| creation::roll_up(play, &wanted, &args)))?
            }
        };
        play.subject = None;
        play.fight_mut()?.order.push(Combatant::new(id, Side::Foes, kind.to_owned(), band.hidden));
        ids.push(id);
    }
    Ok(ids)
}

fn join<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let mut newcomers = Vec::new();
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "join")?;
        let fight = play.fight_mut()?;
        let full = fight.order.len() >= MOST_COMBATANTS;
        match fight.combatant_mut(id) {
            Some(combatant) => combatant.exit = None,
            None if full => refuse!("A fight holds at most {MOST_COMBATANTS} combatants."),
            None => {
                fight.order.push(Combatant::new(id, Side::Party, String::new(), false));
                play.character_mut(id)?.standing = Standing::Present;
                newcomers.push(id);
            }
        }
    }
    let unnoticed = play.is_fight_unnoticed();
    tell!(play, "In the fight: {}.", args.ids(Param::CREATURES)).secret_if(unnoticed);
    play.take_places(&newcomers)
}

fn sit_out<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    for &id in args.ids(Param::CREATURES) {
        if play.combatant_mut(id)?.side == Side::Foes {
            refuse!("{} is a foe. Use flee or remove.", play.name_of(id));
        }
        play.withdraw(id)?;
    }
    let unnoticed = play.is_fight_unnoticed();
    tell!(play, "Sitting this fight out: {}.", args.ids(Param::CREATURES)).secret_if(unnoticed);
    Ok(())
}

fn leave<R: Vocabulary>(play: &mut Play<R>, args: &Args, exit: Exit) -> Played {
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "leave")?;
        play.combatant_mut(id)?.exit = Some(exit);
    }
    tell!(play, "{} {exit}.", args.ids(Param::CREATURES));
    Ok(())
}

fn veil<R: Rules>(play: &mut Play<R>, args: &Args, hidden: bool) -> Played {
    let ids = args.ids(VEILED);
    for &id in ids {
        if play.side(id) == Side::Party {
            refuse!("{} is one of the party, and only foes and caches can be hidden.", play.name_of(id));
        }
        match play.caches.get_mut(&id) {
            Some(cache) => cache.hidden = hidden,
            None => play.combatant_mut(id)?.hidden = hidden,
        }
    }
    if play.fight.is_some() {
        name_for_players(play, ids)?;
    }
    tell!(play, "{}: {}.", if hidden { "Hidden" } else { "Revealed" }, ids);
    Ok(())
}

fn end<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let fight = play.fight()?.clone();
    let on = |side| fight.order.iter().filter(move |one| one.side == side).map(|one| one.id);
    let defeated: Vec<Id> = on(Side::Foes).filter(|id| play.is_defeated(*id)).collect();
    // An award for the hidden would tell the players what they had missed.
    let (seen, unseen): (Vec<Id>, Vec<Id>) = defeated.iter().partition(|id| play.is_seen(**id));
    let worth_of = |ids: &[Id]| {
        Ok::<_, Refusal>(R::encounter_xp(
            &ids.iter().map(|id| play.hit_dice(*id)).collect::<Result<Vec<_>, _>>()?,
        ))
    };
    let (worth, with_unseen) = (worth_of(&seen)?, worth_of(&defeated)?.total());
    let earners: Vec<Id> = on(Side::Party).filter(|id| play.status(*id).is_alive()).collect();
    let changed = match args.field::<Amount>("xp")? {
        None if with_unseen > 0 || defeated.len() < on(Side::Foes).count() => {
            let why =
                if worth.total() > 0 { worth.to_string() } else { "and some foes are still standing".into() };
            let usual = vec![Choice::new(worth.total(), format!("XP each, {why}"))];
            play.offer("End the fight with this award, or type another", usual, true)?
                .map(|xp| xp.parse())
                .transpose()?
        }
        typed => typed,
    };
    let xp = changed.map_or(worth.total(), Amount::get);
    let unnoticed = !fight.is_noticed() && on(Side::Foes).next().is_some();
    tell!(play, "The fight ends in round {}: {} defeated.", fight.round, Kinds(&defeated))
        .topic(Topic::Fight)
        .secret_if(unnoticed);
    if changed.is_none() && with_unseen > xp {
        tell!(play, "No XP for {}, still hidden. To count them, undo and use: end xp={with_unseen}", unseen)
            .topic(Topic::Warning);
    }
    play.fight = None;
    on(Side::Foes).for_each(|id| play.remove(id));
    if xp > 0 && !earners.is_empty() {
        let working = if xp == worth.total() { worth.to_string() } else { "the referee's award".into() };
        health::award(play, &earners, xp, &working)?;
    }
    Ok(())
}
