//! Who is in a fight, from its start to its end.

use super::{
    bestiary,
    foes::{self, Band, Kind},
};
use crate::{
    commands::party::{creation, health},
    engine::NewCharacter,
    language::prelude::*,
    model::{Alignment, Combatant, Exit, Fight, Foe, MOST_COMBATANTS},
    words::Named,
};

const FOES: Param = Param::text("FOES", "Against whom? As in: 6 goblins, ogre");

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
        in_fight("hide", "Keep foes off the players' screen.", |play, args| veil(play, args, true)),
        in_fight("reveal", "Show hidden foes to the players.", |play, args| veil(play, args, false)),
    ]
}

fn fight<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let bands = foes::read(play, args.text(FOES))?;
    let starts = play.fight.is_none();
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
        } else if starts {
            "A fight begins"
        } else {
            "Joining the fight"
        };
        if !arrivals.is_empty() {
            play.say(format!("{opening}: {arrivals}.")).secret_if(hidden);
        }
    }
    for (band, count) in bands.iter().zip(counts) {
        if band.keep {
            bestiary::keep(play, &band.kind)?;
        }
        newcomers.extend(muster(play, band, count)?);
    }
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

/// Names a band's members and rolls their HP. Only a first and lone one goes without a number.
pub fn muster<R: Vocabulary>(play: &mut Play<R>, band: &Band, count: i64) -> Played<Vec<Id>> {
    let kind = band.kind.name();
    let taken = play.taken_names();
    let mut ids = Vec::new();
    for _ in 0..count {
        let number = play.fight_mut()?.numbered.entry(kind.to_owned()).or_default();
        let name = loop {
            number.try_shift(1)?;
            let name =
                if count == 1 && number.get() == 1 { kind.to_owned() } else { format!("{kind} {number}") };
            if !taken.contains(&words::fold(&name)) {
                break name;
            }
        };
        let id = match &band.kind {
            Kind::Monster(monster) => {
                let (pool, plus) = R::monster_hp(monster);
                let max_hp = match band.hp {
                    Some(hp) => hp,
                    None => Bounded::clamped(play.throw(Hand::Program, "HP", pool)?.total + plus),
                };
                let (wounds, burns, breaths_used, effects) = Default::default();
                let id = play.new_id()?;
                play.fight_mut()?.monsters.insert(
                    id,
                    Foe { name, max_hp, wounds, burns, breaths_used, effects, monster: (**monster).clone() },
                );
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
    let text = format!("In the fight: {}.", play.names_of(args.ids(Param::CREATURES)));
    play.announce(text);
    play.take_places(&newcomers)
}

fn sit_out<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    for &id in args.ids(Param::CREATURES) {
        if play.combatant_mut(id)?.side == Side::Foes {
            refuse!("{} is a foe. Use flee or remove.", play.name_of(id));
        }
        play.withdraw(id)?;
    }
    let text = format!("Sitting this fight out: {}.", play.names_of(args.ids(Param::CREATURES)));
    play.announce(text);
    Ok(())
}

fn leave<R: Vocabulary>(play: &mut Play<R>, args: &Args, exit: Exit) -> Played {
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "leave")?;
        play.combatant_mut(id)?.exit = Some(exit);
    }
    let text = format!("{} {exit}.", play.names_of(args.ids(Param::CREATURES)));
    play.say(text);
    Ok(())
}

fn veil<R: Vocabulary>(play: &mut Play<R>, args: &Args, hidden: bool) -> Played {
    for &id in args.ids(Param::CREATURES) {
        if play.side(id) == Side::Party {
            refuse!("{} is one of the party, and only foes can be hidden.", play.name_of(id));
        }
        play.combatant_mut(id)?.hidden = hidden;
    }
    let text = format!(
        "{}: {}.",
        if hidden { "Hidden" } else { "Revealed" },
        play.names_of(args.ids(Param::CREATURES))
    );
    play.say(text).secret_if(hidden);
    Ok(())
}

fn end<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let fight = play.fight()?.clone();
    let (party, foes): (Vec<_>, Vec<_>) =
        fight.order.iter().partition(|combatant| combatant.side == Side::Party);
    let defeated: Vec<_> = foes.iter().filter(|combatant| play.is_defeated(combatant.id)).collect();
    let worth = R::encounter_xp(
        &defeated.iter().map(|combatant| play.hit_dice(combatant.id)).collect::<Result<Vec<_>, _>>()?,
    );
    let earners: Vec<Id> =
        party.iter().map(|combatant| combatant.id).filter(|id| play.status(*id).is_alive()).collect();
    let changed = match args.field::<Amount>("xp")? {
        None if worth.total() > 0 || defeated.len() < foes.len() => {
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

    let mut tally = std::collections::BTreeMap::<&str, i64>::new();
    for combatant in defeated.iter().filter(|combatant| !combatant.hidden) {
        *tally.entry(&combatant.kind).or_default() += 1;
    }
    let beaten = if tally.is_empty() {
        "no foes".into()
    } else {
        listed(tally.iter().map(|(kind, count)| counted(*count, kind)), "and")
    };
    play.fight = None;
    play.characters.retain(|_, character| character.standing != Standing::Foe);
    play.say(format!("The fight ends in round {}: {beaten} defeated.", fight.round))
        .topic(Topic::Fight)
        .secret_if(!fight.is_noticed() && !foes.is_empty());
    if xp > 0 && !earners.is_empty() {
        health::award(
            play,
            &earners,
            xp,
            &if xp == worth.total() { worth.to_string() } else { "the referee's award".into() },
        )?;
    }
    Ok(())
}
