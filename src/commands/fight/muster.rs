//! `fight`: bringing foes in, naming them and rolling their HP.

use std::collections::BTreeSet;

use super::bestiary;
use crate::{
    commands::party::{creation, fields},
    content::{Band, FoeKind},
    engine::NewCharacter,
    language::{Change, Foes, Opposition, prelude::*},
    model::{Alignment, Combatant, Fight, Foe, MOST_COMBATANTS, Viewer},
    words::Named,
};

pub const FIGHT: &str = "fight";
pub const FOES: Param<Foes> = Param::text("foes", "Against whom? As in: 6 goblins, ogre");

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Fight, FIGHT, &[&FOES], "Start a fight, or bring more foes into it.", fight)
            .suggest(FOES, choices)
            .key('f', &[(Spot::NoFight, 1), (Spot::Character, 9)]),
    ]
}

pub fn action(foes: Vec<Opposition>) -> Action {
    Action::new(FIGHT).with(FOES, &foes)
}

/// Prepared encounters, monsters and titles.
pub fn choices<R: Rules>(campaign: &Campaign<R>, _: &Args) -> Vec<Choice<Vec<Opposition>>> {
    let prepared = campaign.encounters.iter().map(|(name, foes)| {
        Choice::labelled(Opposition::Encounter { name: name.clone(), hidden: false }, name, foes)
    });
    let monsters = campaign.monsters().map(|one| {
        Choice::labelled(
            Opposition::Band(campaign.band_of(one)),
            &one.name,
            format!("HD {}, AC {}", R::hit_dice(one), one.ac),
        )
    });
    let titles = campaign.library.titles.iter().map(|title| {
        Choice::labelled(
            Opposition::Band(Band::one(FoeKind::Classed(title.clone()), None)),
            &title.name,
            format!("{} {}", title.class, title.level),
        )
    });
    prepared.chain(monsters).chain(titles).map(|choice| choice.map(|entry| vec![entry])).collect()
}

fn fight<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let bands = play.bands(&args.get(FOES)?)?;
    let (starts, unnoticed) = (play.fight.is_none(), play.is_fight_unnoticed());
    let mut newcomers = if starts { play.party() } else { Vec::new() };
    let mut size = newcomers.len() + play.fight.as_ref().map_or(0, |fight| fight.order.len());
    let mut counts = Vec::new();
    for band in &bands {
        let count = play
            .roll(
                Hand::Referee,
                Why(
                    &format!("count-{}", band.kind.name()),
                    &format!("Number of {}", words::plural(band.kind.name())),
                ),
                &band.count,
            )?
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
            bestiary::keep(play, band)?;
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
pub fn name_for_players<R: Rules>(play: &mut Play<R>, ids: &[Id]) -> Played {
    let order = &play.fight()?.order;
    let new = order.iter().filter(|one| {
        ids.contains(&one.id) && one.side == Side::Foes && !one.hidden && one.known_as.is_none()
    });
    let mut new: Vec<_> = new.map(|one| (one.id, one.kind.clone())).collect();
    new.sort();
    let mut taken = play.seen_by(Viewer::Table).holder_names();
    taken.extend(order.iter().filter_map(|one| one.known_as.as_deref()).map(words::fold));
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
            FoeKind::Monster(monster) => {
                let (pool, plus) = R::monster_hp(monster);
                let max_hp = match band.fixed_hp() {
                    Some(hp) => hp,
                    None => Bounded::clamped(
                        play.throw(Hand::Program, Why(&format!("hp-{kind}"), "HP"), pool)?.total + plus,
                    ),
                };

                let id = play.new_id(kind)?;
                play.fight_mut()?.monsters.insert(id, Foe::new(name, max_hp, (**monster).clone()));
                id
            }
            FoeKind::Classed(title) => {
                let wanted = NewCharacter {
                    name: Some(name),
                    race: R::RACES.first().map(|race| (*race).to_owned()),
                    class: Some(title.class.clone()),
                    level: title.level,
                    alignment: title.chaotic.then_some(Alignment::Chaos),
                    standing: Standing::Foe,
                    has_hp: band.hp.is_some(),
                    ..NewCharacter::default()
                };
                let mut args = Args::default();
                band.hp.iter().for_each(|hp| args.set(fields::HP, &Change::To(*hp)));
                play.unasked(|play| play.quietly(|play| creation::roll_up(play, &wanted, &args)))?
            }
        };
        play.subject = None;
        play.fight_mut()?.order.push(Combatant::new(id, Side::Foes, kind.to_owned(), band.hidden));
        ids.push(id);
    }
    Ok(ids)
}
