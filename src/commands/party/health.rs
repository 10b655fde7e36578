//! Damage, healing and rest.

use serde::{Deserialize, Serialize};

use crate::{
    content::{DAY, Element, HOUR, duration},
    engine,
    language::{prelude::*, quote, reader},
    model::{Combatant, Ends, Rest, Time, Viewer},
};

pub const NIGHT: i64 = 8 * HOUR;

const AMOUNT: Param<Quantity> = Param::amount("amount", "How much?");
const HALF: Param<Flag> = Param::flag("half");
const ELEMENT: Param<Element> = Param::one_of("element", Element::WORDS, "").optional();
pub const CAUSE: Param<Blamed> = Param::phrase("cause", "").after("by").or_after(&["from"]).optional();

/// A creature is named to the players only as they know it.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Blame {
    Creature(Id),
    Other(String),
}

reader! {
    Blamed => Blame,
    |reading| {
        let (campaign, cause) = (reading.campaign, words::without(&reading.text, &["a", "an", "the"]));
        if let Some(element) = Element::ALL.iter().find(|element| element.word().eq_ignore_ascii_case(cause))
        {
            reading.args.set(ELEMENT, element);
        }
        // A kind means one in sight, if there is one.
        let mut fighting: Vec<_> = campaign.fight.iter().flat_map(|fight| &fight.order).collect();
        fighting.sort_by_key(|one| one.hidden);
        let is_meant = |one: &&&Combatant| {
            let name = campaign.name_of(one.id);
            words::fold(&name) == words::fold(cause)
                || (one.hidden
                    && words::find("", cause, [name.as_str(), &one.kind]).is_ok()
                    && !fighting.iter().any(|seen| !seen.hidden && seen.kind == one.kind))
        };
        if let Some(one) = fighting.iter().find(is_meant) {
            return Ok(Blame::Creature(one.id));
        }
        let changes = [
            "halved", "double", "doubled", "twice", "times", "each", "every", "per", "plus", "minus", "save",
            "ongoing",
        ];
        let has_figure = cause
            .split(' ')
            .skip(1)
            .any(|word| word.contains(|c: char| c.is_ascii_digit()) || words::number(word).is_some());
        if !reading.quoted && (has_figure || words::has_word(cause, &changes)) {
            refuse!(
                "'{}' would only be noted as the cause, and change nothing. If that is all it is, put it in double quotes.",
                words::excerpt(cause)
            );
        }
        Ok(Blame::Other(reading.text.clone()))
    },
    |blame, campaign| match blame {
        Blame::Creature(id) => campaign.typed_name(*id),
        Blame::Other(cause) => quote(cause),
    }
}

impl Blame {
    pub fn told<R: Rules>(self, play: &Play<R>) -> String {
        match self {
            Self::Creature(id) => play.blame(id, play.name_for(Viewer::Table, id)),
            Self::Other(cause) => cause,
        }
    }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Party,
            "damage",
            &[&Param::CREATURES, &AMOUNT, &HALF, &ELEMENT, &CAUSE],
            "Deal damage.",
            damage,
        )
        .small(&["hp", "hit", "point", "points", "pts", "of", "damage", "dmg", "each"])
        .key('d', &[(Spot::Character, 2), (Spot::Fight, 3), (Spot::Crowd, 2)])
        .in_sight(),
        Command::new(Group::Party, "heal", &[&Param::CREATURES, &AMOUNT], "Mend wounds.", heal)
            .small(&["hp", "hit", "point", "points", "pts", "of", "damage", "dmg", "each"])
            .key('h', &[(Spot::Character, 3), (Spot::Fight, 8)])
            .in_sight(),
        Command::new(
            Group::Party,
            "rest",
            &[&Param::BEARERS.optional(), &Param::SPAN.optional()],
            "Rest for a night, or for full days. Everyone, unless told.",
            rest,
        )
        .small(&["night", "overnight", "for", "the", "a", "one"])
        .key('r', &[(Spot::Character, 7)]),
    ]
}

fn damage<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let rolled = play.amount(Hand::Referee, Why("damage", "Damage"), &args.get(AMOUNT)?)?;
    let (amount, working) = (rolled.total, rolled.to_string());
    for &id in args.ids(Param::CREATURES) {
        let cause = args.opt(CAUSE)?.map_or_else(|| likely_cause(play, id), |blame| blame.told(play));
        let element = args.opt(ELEMENT)?;
        let traits = play.traits_of(id)?;
        // Typed fire is the ordinary kind.
        if let Some(proof) =
            element.filter(|_| !play.anyway && (traits.immune.has(element) || traits.resists.has(element)))
        {
            tell!(play, "The {proof} has no effect on {}.", id);
            continue;
        }
        let harm = Harm { amount, working: working.clone(), cause, hit: true, element, ..Harm::default() };
        play.hurt(id, &harm.halved_if(args.has(HALF)))?;
    }
    Ok(())
}

/// Typed damage in a fight is put down to the foes that the players can see.
fn likely_cause<R: Rules>(campaign: &Campaign<R>, id: Id) -> String {
    let places = campaign.opponents(id).into_iter().filter_map(|foe| campaign.combatant(foe));
    let kinds: std::collections::BTreeSet<_> = places
        .filter(|combatant| !combatant.hidden && !combatant.kind.is_empty())
        .map(|combatant| campaign.known_kind(combatant.id))
        .collect();
    listed(kinds.into_iter().take(3), "or")
}

fn heal<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let rolled = play.amount(Hand::Players, Why("healing", "Healing"), &args.get(AMOUNT)?)?;
    args.ids(Param::CREATURES).iter().try_for_each(|id| engine::heal(play, *id, &rolled))
}

fn rest<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let length = if let Some(span) = args.opt(Param::SPAN)? {
        let seconds = play.seconds(Hand::Referee, Why("time", "Rest"), &span)?;
        if seconds != NIGHT && (seconds == 0 || seconds % DAY != 0) {
            refuse!("A rest is one night, or whole days, as in: rest 2 days. To pass other time, use wait.");
        }
        if seconds == NIGHT { RestLength::EightHours } else { RestLength::Days(seconds / DAY) }
    } else {
        RestLength::HealingNight
    };
    rest_for(play, args.ids(Param::BEARERS), length)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RestLength {
    /// A night, put off until it can heal the wounded.
    HealingNight,
    /// A night that begins at once.
    EightHours,
    Days(i64),
}

/// Rests those who are named, or everyone if nobody is.
pub fn rest_for<R: Rules>(play: &mut Play<R>, named: &[Id], length: RestLength) -> Played {
    play.must_be_out_of_fight("rest")?;
    named.iter().try_for_each(|id| play.must_be_alive(*id, "rest"))?;
    let resting = before_rest(play, named)?;
    if length == RestLength::HealingNight {
        wait_for_healing_night(play, &resting)?;
    }
    let span = if let RestLength::Days(days) = length {
        (1..=days).try_for_each(|day| sleep(play, &resting, day))?;
        duration(days * DAY)
    } else {
        sleep(play, &resting, 0)?;
        "A night".to_owned()
    };
    match named {
        [] => tell!(play, "{span} of rest for everyone. It is {}.", play.clock.date()),
        _ => tell!(play, "{span} of rest for {}. It is {}.", named, play.clock.date()),
    };
    report_rest(play, resting)
}

/// The earliest end of a night that would heal a living creature's wounds, if a night can.
fn next_healing_night<R: Rules>(campaign: &Campaign<R>, id: Id) -> Option<Time> {
    let Some(foe) = campaign.monster(id) else {
        return campaign.characters.get(&id)?.build.next_healing_night();
    };
    (foe.wounds.get() > 0 && R::monster_recovery(&foe.monster, 0) > 0)
        .then(|| Rest::next_healing(foe.healed_at))
}

/// Passes the time that must pass before a night can heal all of the party's wounded.
fn wait_for_healing_night<R: Rules>(play: &mut Play<R>, resting: &[(Id, String)]) -> Played {
    let friends = resting.iter().filter(|(id, _)| play.is_friend(*id));
    let night_ends = friends.filter_map(|(id, _)| next_healing_night(play, *id)).max();
    let wait = night_ends.map_or(0, |time| play.clock.until(time) - NIGHT);
    if wait > 0 {
        tell!(play, "Wounds heal only one night in 24 hours, so {} passes first.", duration(wait))
            .detail("to sleep at once, use: rest 8 hours");
        play.pass(wait)?;
    }
    Ok(())
}

/// Those who will rest, each with how they are now.
pub fn before_rest<R: Rules>(play: &mut Play<R>, named: &[Id]) -> Played<Vec<(Id, String)>> {
    let kept = play.npcs.keys().copied().filter(|id| play.status(*id).is_alive());
    let ids = if named.is_empty() {
        play.living(&[Standing::Present, Standing::Absent]).into_iter().chain(kept).collect()
    } else {
        named.to_vec()
    };
    ids.into_iter().map(|id| Ok((id, play.condition(id)?))).collect()
}

/// Passes this day of a rest, or for 0, one night.
pub fn sleep<R: Rules>(play: &mut Play<R>, resting: &[(Id, String)], day: i64) -> Played {
    let (rest, length) = if day == 0 { (Rest::Night, NIGHT) } else { (Rest::Day, DAY) };
    play.end_effects(|_, _, effect| resting.iter().any(|(id, _)| effect.ends == Ends::Concentration(*id)))?;
    play.pass(length)?;
    for &(id, _) in resting {
        let (now, is_alive) = (play.now(), play.status(id).is_alive());
        if let Some(foe) = play.monster_mut(id).filter(|_| is_alive) {
            let healed = R::monster_recovery(&foe.monster, day).min(foe.wounds.get());
            if healed > 0 && Rest::next_healing(foe.healed_at) <= now {
                foe.wounds.shift(-healed);
                foe.healed_at = Some(now);
            }
            (foe.burns, foe.turnings_used) = (foe.burns.min(foe.wounds), Small::default());
        } else if is_alive {
            play.build_mut(id)?.rest(rest, now);
        }
    }
    Ok(())
}

pub fn report_rest<R: Rules>(play: &mut Play<R>, resting: Vec<(Id, String)>) -> Played {
    for (id, before) in resting {
        // A summoned creature may have gone meanwhile, and anyone may have died.
        let Some(vitals) =
            play.vitals(id).ok().filter(|vitals| vitals.status.is_alive() && play.is_friend(id))
        else {
            continue;
        };
        if play.condition(id)? != before {
            play.report(id, "recovers", &format!("was {before}"))?;
        } else if vitals.hp < vitals.max_hp {
            play.report(id, "is no better yet", "")?;
        }
    }
    Ok(())
}
