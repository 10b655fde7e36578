//! Falls, poison, heat and cold, and energy drain.

use serde::{Deserialize, Serialize};

use super::{
    M74, Stat,
    checks::{DC, save},
};
use crate::{
    content::{DAY, Element, TURN, quantity},
    language::{prelude::*, reader},
    model::{Clock, Time},
    words::keywords,
};

const USUAL_POISON_DC: i64 = 12;
const FIRST_EXPOSURE_DC: i64 = 15;

const FEET: Param<Height> = Param::amount("feet", "How many feet?").labelled("FEET");
const SPIKES: Param<Flag> = Param::flag("spikes");
const DAMAGE: Param<Quantity> = Param::amount("amount", "How much damage does it deal?").labelled("DAMAGE");
const HALF: Param<Flag> = Param::flag("half");
const WEATHER: Param<Weather> = Param::one_of("weather", Weather::WORDS, "").optional();

reader! {
    Height => Expr,
    |reading| match quantity(&reading.text)? {
        dice if dice.as_pool_and_bonus().is_some_and(|(pool, _)| pool.sides == 6) => {
            refuse!("A fall takes its height in feet, as in: fall Brom 30. For dice of harm, use damage.")
        }
        feet => Ok(feet),
    },
    |feet, _| feet.to_string()
}

pub(super) fn commands() -> Vec<Command<M74>> {
    vec![
        Command::new(
            Group::Hazards,
            "fall",
            &[&Param::CREATURES, &FEET, &SPIKES],
            "1d6 for each 10 feet, halved on a DEX save.",
            fall,
        )
        .small(&["feet", "foot", "ft", "'", "onto", "on"]),
        Command::new(
            Group::Hazards,
            "poison",
            &[&Param::CREATURES, &DAMAGE, &HALF, &DC],
            "A STR save (DC 12 unless told) avoids the damage, or halves it.",
            poison,
        )
        .small(&["hp", "damage"]),
        Command::new(
            Group::Hazards,
            "expose",
            &[&Param::CHARACTERS, &WEATHER],
            "A STR save every 10 minutes, harder each time, until sheltered.",
            expose,
        ),
        Command::new(
            Group::Hazards,
            "shelter",
            &[&Param::CHARACTERS],
            "End exposure to heat or cold.",
            shelter,
        ),
    ]
}

keywords! {
    Weather "weather" { Heat = "heat", Cold = "cold" }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exposure {
    pub to: Option<Weather>,
    pub dc: Small,
    pub next_save: Time,
}

impl Exposure {
    pub fn cause(&self) -> &'static str {
        self.to.map_or("exposure", Weather::word)
    }
}

/// Drained levels, which return one after another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drain {
    pub oldest_returns: Time,
    /// For each later one, the days that it takes.
    later: Vec<Level>,
}

impl Drain {
    const DEEPEST: i64 = 999;

    pub fn levels(&self) -> i64 {
        1 + self.later.len() as i64
    }

    pub(super) fn deepen(drain: &mut Option<Self>, clock: Clock, days: i64) {
        match drain {
            Some(drain) if drain.levels() < Self::DEEPEST => drain.later.push(Level::clamped(days)),
            Some(_) => {}
            None => *drain = Some(Self { oldest_returns: clock.after(days * DAY), later: Vec::new() }),
        }
    }

    pub(super) fn ease(drain: &mut Option<Self>, clock: Clock) {
        *drain = drain.take().and_then(|drain| {
            let (days, later) = drain.later.split_first()?;
            Some(Self { oldest_returns: clock.after(days.get() * DAY), later: later.to_vec() })
        });
    }
}

pub(super) fn suffer(
    play: &mut Play<M74>,
    id: Id,
    amount: i64,
    working: String,
    halved: bool,
    cause: &str,
) -> Played {
    play.hurt(id, &Harm { amount, working, cause: cause.into(), ..Harm::default() }.halved_if(halved))
}

fn fall(play: &mut Play<M74>, args: &Args) -> Played {
    let feet = Bounded::<0, 100_000>::try_from(
        play.amount(Hand::Referee, Why("feet", "Feet"), &args.get(FEET)?)?.total,
    )?
    .get();
    if feet < 10 {
        tell!(play, "A fall of {feet} feet does no harm.");
        return Ok(());
    }
    let spikes = Sum::default().plus(if args.has(SPIKES) { (feet / 10).min(10) } else { 0 }, "spikes");
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "be hurt")?;
        let saved = save(play, id, Stat::Dex, feet, Sum::default())?;
        let pool = Pool::d6(feet / 10);
        let rolled = play
            .throw(Hand::Referee, Why("damage", &format!("Falling damage for {}", play.name_of(id))), pool)?
            .total;
        suffer(
            play,
            id,
            rolled + spikes.total(),
            format!("{pool}: {}", spikes.after(rolled)),
            saved,
            "a fall",
        )?;
    }
    Ok(())
}

fn poison(play: &mut Play<M74>, args: &Args) -> Played {
    let dc = args.opt(DC)?.map_or(USUAL_POISON_DC, Small::get);
    let mut victims = Vec::new();
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "be poisoned")?;
        if play.traits_of(id)?.immune.has(Some(Element::Poison)) {
            tell!(play, "{} is immune to the poison.", id);
            continue;
        }
        let saved = save(play, id, Stat::Str, dc, Sum::default())?;
        victims.extend((!saved || args.has(HALF)).then_some((id, saved)));
    }
    if victims.is_empty() {
        return Ok(());
    }
    let rolled = play.amount(Hand::Referee, Why("damage", "Poison damage"), &args.get(DAMAGE)?)?;
    victims.into_iter().try_for_each(|(id, saved)| {
        let harm = Harm {
            amount: rolled.total,
            working: rolled.to_string(),
            cause: "poison".into(),
            element: Some(Element::Poison),
            ..Harm::default()
        };
        play.hurt(id, &harm.halved_if(saved))
    })
}

fn expose(play: &mut Play<M74>, args: &Args) -> Played {
    let to = args.opt(WEATHER)?;
    let fresh = Exposure { to, dc: Small::clamped(FIRST_EXPOSURE_DC), next_save: play.clock.after(TURN) };
    for &id in args.ids(Param::CHARACTERS) {
        play.must_be_alive(id, "be exposed")?;
        play.build_mut(id)?.exposure.get_or_insert(fresh.clone()).to = to;
    }
    tell!(
        play,
        "{}: a STR save against {} every 10 minutes, until sheltered.",
        args.ids(Param::CHARACTERS),
        fresh.cause()
    );
    Ok(())
}

fn shelter(play: &mut Play<M74>, args: &Args) -> Played {
    for &id in args.ids(Param::CHARACTERS) {
        play.build_mut(id)?.exposure = None;
    }
    tell!(play, "Sheltered: {}.", args.ids(Param::CHARACTERS));
    Ok(())
}
