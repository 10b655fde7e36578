//! `fight`: bringing foes in, naming them and rolling their HP.

use std::collections::BTreeSet;

use super::bestiary;
use crate::{
    commands::party::{creation, fields},
    content::{Band, FoeKind},
    engine::{NewCharacter, next_name},
    language::{Change, Foes, prelude::*},
    model::{Alignment, Combatant, Fight, MOST_COMBATANTS, Opposition, Viewer, is_numbered},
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

/// Prepared encounters, NPCs, monsters and titles.
pub fn choices<R: Rules>(campaign: &Campaign<R>, _: &Args) -> Vec<Choice<Vec<Opposition>>> {
    let prepared = campaign.encounters.iter().map(|(name, foes)| {
        Choice::labelled(Opposition::Encounter { name: name.clone(), hidden: false }, name, foes)
    });
    let monsters = campaign.monster_list().map(|one| {
        Choice::labelled(
            campaign.band_of(one).into(),
            &one.name,
            format!("HD {}, AC {}", R::hit_dice(one), one.ac),
        )
    });
    let titles = campaign.library.titles.iter().map(|title| {
        Choice::labelled(
            Band::one(FoeKind::Classed(title.clone()), None).into(),
            &title.name,
            format!("{} {}", title.class, title.level),
        )
    });
    let others = campaign
        .others()
        .into_iter()
        .filter(|id| campaign.status(*id).is_alive() && campaign.combatant(*id).is_none());
    let others = others.map(|id| Choice::labelled(Opposition::Npc(id), campaign.name_of(id), "NPC"));
    let here = campaign
        .here()
        .and_then(|place| campaign.foes_in(place))
        .map(|(names, foes)| Choice::labelled(foes, "here", names));
    here.into_iter()
        .chain(prepared)
        .chain(others)
        .chain(monsters)
        .chain(titles)
        .map(|choice| choice.map(|entry| vec![entry]))
        .collect()
}

fn fight<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let foes = args.get(FOES)?;
    let (bands, npcs) =
        (play.bands(&foes)?, foes.iter().filter_map(Opposition::npc).collect::<BTreeSet<_>>());
    let mut homes = bands.iter().filter_map(|band| band.home.as_ref());
    let is_keyed = homes.clone().next().is_some();
    if let Some(place) =
        homes.find(|place| play.fight.as_ref().is_some_and(|fight| fight.has_foes_from(place)))
    {
        refuse!("The creatures of {place} are in the fight already.");
    }
    let (starts, unnoticed) = (play.fight.is_none(), play.is_fight_unnoticed());
    let mut newcomers = if starts { play.fighting_party() } else { Vec::new() };
    let counts = bands.iter().map(|band| count_out(play, band)).collect::<Played<Vec<_>>>()?;
    let size = newcomers.len() + npcs.len() + play.fight.as_ref().map_or(0, |fight| fight.order.len());
    if counts.iter().sum::<i64>() + size as i64 > MOST_COMBATANTS as i64 {
        return Err(too_many().into());
    }
    if starts {
        play.fight = Some(Fight::first_round(newcomers.iter().map(|id| play.place_for(*id)).collect()));
    }
    let (met, surprised) = (play.wanderers.take(), play.exploration.surprised.take());
    let met = met.and_then(|met| play.bands_of(&met).ok()).unwrap_or_default();
    let is_met = met.iter().any(|met| bands.iter().any(|band| band.kind.name() == met.kind.name()));
    for hidden in [false, true] {
        let arrivals = bands.iter().zip(&counts).filter(|(band, _)| band.hidden == hidden);
        let arrivals = arrivals
            .map(|(band, count)| band.name.clone().unwrap_or_else(|| counted(*count, band.kind.name())));
        let arrivals = listed(
            npcs.iter().filter(|_| !hidden).map(|id| play.name_for(Viewer::Table, *id)).chain(arrivals),
            "and",
        );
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
    for id in npcs {
        if play.combatant(id).is_some() {
            refuse!("{} is in the fight already.", play.name_of(id));
        }
        admit(play, id)?;
        newcomers.push(id);
    }
    for (band, count) in bands.iter().zip(counts) {
        if band.keep {
            bestiary::keep(play, band)?;
        }
        let ids = muster(play, band, count)?;
        play.fight_mut()?.homes.extend(band.home.clone().map(|place| (place, ids.clone())));
        newcomers.extend(ids);
    }
    if starts && is_keyed {
        let surprise = play.roll_surprise()?;
        tell!(play, "{}.", surprise.text()).detail(&surprise.working).secret();
        play.fight_mut()?.surprised = surprise.loser();
    } else if starts && is_met {
        play.fight_mut()?.surprised = surprised;
    }
    name_for_players(play, &newcomers)?;
    play.take_places(&newcomers)
}

/// Puts someone who is on file into the order of acting, in plain sight.
pub fn admit<R: Rules>(play: &mut Play<R>, id: Id) -> Played {
    play.must_be_alive(id, "fight")?;
    if play.fight()?.order.len() >= MOST_COMBATANTS {
        return Err(too_many().into());
    }
    match play.npcs.get_mut(&id) {
        Some(npc) => npc.hidden = false,
        None => play.set_standing(id, Standing::Present)?,
    }
    let place = play.place_for(id);
    play.fight_mut()?.order.push(place);
    Ok(())
}

/// How many of a band there are this time.
pub fn count_out<R: Rules>(play: &mut Play<R>, band: &Band) -> Played<i64> {
    let kind = band.kind.name();
    let count = play
        .roll(
            Hand::Referee,
            Why(&format!("count-{kind}"), &format!("Number of {}", words::plural(kind))),
            &band.count,
        )?
        .total;
    if count > MOST_COMBATANTS as i64 {
        return Err(too_many().into());
    }
    Ok(at_least_one(count, kind)?)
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

/// Numbers the foes who have just come into sight as if there were no others.
pub fn name_for_players<R: Rules>(play: &mut Play<R>, ids: &[Id]) -> Played {
    let order = &play.fight()?.order;
    let new = order
        .iter()
        .filter(|one| ids.contains(&one.id) && !one.kind.is_empty() && !one.hidden && one.known_as.is_none());
    let mut new: Vec<_> = new.map(|one| (one.id, one.kind.clone())).collect();
    new.sort();
    let mut taken = play.seen_by(Viewer::Table).holder_names();
    new.iter().for_each(|(id, _)| _ = taken.remove(&words::fold(&play.name_of(*id))));
    taken.extend(order.iter().filter_map(|one| one.known_as.as_deref()).map(words::fold));
    for (id, kind) in &new {
        let lone = new.iter().filter(|(_, other)| other == kind).count() == 1;
        let name = play.name_of(*id);
        let number = play.fight_mut()?.numbered_in_sight.entry(kind.clone()).or_default();
        let known_as =
            if is_numbered(&name, kind) { next_name(kind, lone, number, &taken)? } else { name.clone() };
        if known_as != name {
            tell!(play, "The players know {name} as {known_as}.").secret();
        }
        play.combatant_mut(*id)?.known_as = Some(known_as);
    }
    Ok(())
}

/// Brings so many of a band into the fight, as foes.
pub fn muster<R: Vocabulary>(play: &mut Play<R>, band: &Band, count: i64) -> Played<Vec<Id>> {
    let ids = create(play, band, count)?;
    // Survivors are known by the numbers that they had.
    let place = |id: &Id| {
        let known_as = Some(play.name_of(*id))
            .filter(|name| !band.hidden && band.members.iter().any(|one| one.name.as_ref() == Some(name)));
        Combatant { known_as, ..Combatant::new(*id, Side::Foes, band.kind.name().to_owned(), band.hidden) }
    };
    let places: Vec<_> = ids.iter().map(place).collect();
    play.fight_mut()?.order.extend(places);
    Ok(ids)
}

/// Names a band's members and rolls their HP.
pub fn create<R: Vocabulary>(play: &mut Play<R>, band: &Band, count: i64) -> Played<Vec<Id>> {
    let taken = play.taken_names();
    let own = |nth: i64| {
        band.members.get(nth as usize)?.name.clone().filter(|name| !taken.contains(&words::fold(name)))
    };
    let names = match (&band.name, (0..count).map(own).collect::<Option<Vec<_>>>()) {
        (Some(name), _) => vec![play.free_name(name, None)?],
        (None, Some(own)) => {
            play.fight_mut()?.numbered.entry(band.kind.name().to_owned()).or_default().shift(count);
            own
        }
        (None, None) => play.names_for_new(band.kind.name(), count)?,
    };
    let members = band.members.iter().map(Some).chain(std::iter::repeat(None));
    let ids = names
        .into_iter()
        .zip(members)
        .map(|(name, member)| (name, member.map(|one| one.hp).or(band.hp), member));
    let ids = ids.map(|(name, hp, member)| match &band.kind {
        FoeKind::Monster(monster) => {
            let id = play.make_monster(name, monster, hp)?;
            play.monster_mut(id).zip(member).into_iter().for_each(|(foe, member)| foe.wounds = member.wounds);
            Ok(id)
        }
        FoeKind::Classed(title) => {
            let wanted = NewCharacter {
                name: Some(name),
                race: R::RACES.first().map(|race| (*race).to_owned()),
                class: Some(title.class.clone()),
                level: title.level,
                alignment: title.chaotic.then_some(Alignment::Chaos),
                standing: Standing::Foe,
                has_hp: hp.is_some(),
                ..NewCharacter::default()
            };
            let mut args = Args::default();
            hp.iter().for_each(|hp| args.set(fields::HP, &Change::To(*hp)));
            play.unasked(|play| play.quietly(|play| creation::roll_up(play, &wanted, &args)))
        }
    });
    let ids = ids.collect();
    play.subject = None;
    ids
}
