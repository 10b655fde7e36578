//! The Microlite74 commands for falls, poison, heat and cold, and the saved state of exposure and drain.
//!
//! `calendar.rs` rolls the saves against exposure and restores drained levels as time passes.

use serde::{Deserialize, Serialize};

use super::{
    Stat,
    checks::{DC, save},
};
use crate::{
    core::{
        content::Element,
        language::{prelude::*, reader},
        model::{Clock, Time},
    },
    text::keywords,
    values::{DAY, TURN, quantity},
};

const USUAL_POISON_DC: i64 = 12;
const FIRST_EXPOSURE_DC: i64 = 15;

const FEET: Param<Height> = Param::amount("feet", "How many feet?").labelled("FEET");
const SPIKES: Param<Flag> = Param::flag("spikes");
const DAMAGE: Param<Quantity> = Param::amount("amount", "How much damage does it deal?").labelled("DAMAGE");
const HALF: Param<Flag> = Param::flag("half");
const WEATHER: Param<Weather> = Param::one_of("weather", Weather::WORDS, "").optional();

reader! {
    /// Reads a height in feet. Six-sided dice are refused, because they were probably meant as the damage.
    Height => Expr,
    |reading| match quantity(&reading.text)? {
        dice if dice.as_pool_and_bonus().is_some_and(|(pool, _)| pool.sides == 6) => {
            refuse!("A fall takes its height in feet, as in: fall Brom 30. For dice of harm, use damage.")
        }
        feet => Ok(feet),
    },
    |feet, _| feet.to_string()
}

pub(super) fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Hazards,
            "fall",
            &[&Param::CREATURES, &FEET, &SPIKES],
            "1d6 for each 10 feet, halved on a DEX save.",
            fall,
        )
        .filler_words(&["feet", "foot", "ft", "'", "onto", "on"]),
        Command::new(
            Group::Hazards,
            "poison",
            &[&Param::CREATURES, &DAMAGE, &HALF, &DC],
            "A STR save (DC 12 unless told) avoids the damage, or halves it.",
            poison,
        )
        .filler_words(&["hp", "damage"]),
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

/// A character's exposure to heat or cold, which calls for a STR save each turn until they are sheltered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exposure {
    pub to: Option<Weather>,
    /// The DC of the next save. It rises by 1 after each.
    pub dc: Small,
    pub next_save: Time,
}

impl Exposure {
    pub fn cause(&self) -> &'static str {
        self.to.map_or("exposure", Weather::word)
    }
}

/// A queue of one or more drained levels. Each starts to return when the one before it is back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drain {
    pub oldest_returns: Time,
    /// The days that each level after the oldest takes to return.
    later: Vec<Level>,
}

impl Drain {
    const MOST_LEVELS: i64 = 999;

    pub fn levels(&self) -> i64 {
        1 + self.later.len() as i64
    }

    /// Drains one more level, which takes `days` to return.
    pub(super) fn add_level(drain: &mut Option<Self>, clock: Clock, days: i64) {
        match drain {
            Some(drain) if drain.levels() < Self::MOST_LEVELS => drain.later.push(Level::clamped(days)),
            Some(_) => {}
            None => *drain = Some(Self { oldest_returns: clock.after(days * DAY), later: Vec::new() }),
        }
    }

    /// Gives back the oldest level, and starts the wait for the next.
    pub(super) fn restore_level(drain: &mut Option<Self>, clock: Clock) {
        if let Some(old) = drain.take()
            && let Some((days, later)) = old.later.split_first()
        {
            *drain = Some(Self { oldest_returns: clock.after(days.get() * DAY), later: later.to_vec() });
        }
    }
}

/// Damage that no creature dealt. `arithmetic` shows how `amount` was rolled.
pub(super) fn hazard_harm(amount: i64, arithmetic: &str, cause: &str) -> Harm {
    Harm { amount, arithmetic: arithmetic.to_owned(), cause: cause.into(), ..Harm::default() }
}

fn fall(play: &mut Play, args: &Args) -> Played {
    let height = play.amount(RolledBy::Referee, RollPurpose("feet", "Feet"), &args.get(FEET)?)?;
    let feet = Bounded::<0, 100_000>::try_from(height.total)?.get();
    if feet < 10 {
        tell!(play, "A fall of {feet} feet does no harm.");
        return Ok(());
    }
    // Spikes add 1 damage for each 10 feet fallen, up to 10.
    let spikes = Sum::default().plus(if args.has(SPIKES) { (feet / 10).min(10) } else { 0 }, "spikes");
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "be hurt")?;
        // The DC of the save is the height in feet.
        let saved = save(play, id, Stat::Dex, feet, Sum::default())?;
        let pool = Pool::d6(feet / 10);
        let prompt = format!("Falling damage for {}", play.name_of(id));
        let rolled = play.throw(RolledBy::Referee, RollPurpose("damage", &prompt), pool)?.total;
        let harm = hazard_harm(
            rolled + spikes.total(),
            &format!("{pool}: {}", spikes.describe_added_to(rolled)),
            "a fall",
        );
        play.hurt(id, &harm.halved_if(saved))?;
    }
    Ok(())
}

fn poison(play: &mut Play, args: &Args) -> Played {
    let dc = args.opt(DC)?.map_or(USUAL_POISON_DC, Small::get);
    let mut victims = Vec::new();
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "be poisoned")?;
        if play.traits_of(id)?.immune.has(Some(Element::Poison)) {
            tell!(play, "{} is immune to the poison.", id);
            continue;
        }
        let saved = save(play, id, Stat::Str, dc, Sum::default())?;
        if !saved || args.has(HALF) {
            victims.push((id, saved));
        }
    }
    if victims.is_empty() {
        return Ok(());
    }
    let rolled =
        play.amount(RolledBy::Referee, RollPurpose("damage", "Poison damage"), &args.get(DAMAGE)?)?;
    for (id, saved) in victims {
        let harm = Harm {
            element: Some(Element::Poison),
            ..hazard_harm(rolled.total, &rolled.to_string(), "poison")
        };
        play.hurt(id, &harm.halved_if(saved))?;
    }
    Ok(())
}

fn expose(play: &mut Play, args: &Args) -> Played {
    let to = args.opt(WEATHER)?;
    let exposure = Exposure { to, dc: Small::clamped(FIRST_EXPOSURE_DC), next_save: play.clock.after(TURN) };
    for &id in args.ids(Param::CHARACTERS) {
        play.must_be_alive(id, "be exposed")?;
        // A character who is already exposed keeps their DC and the time of their next save.
        play.m74_build_mut(id)?.exposure.get_or_insert(exposure.clone()).to = to;
    }
    let exposed = args.ids(Param::CHARACTERS);
    tell!(play, "{}: a STR save against {} every 10 minutes, until sheltered.", exposed, exposure.cause());
    Ok(())
}

fn shelter(play: &mut Play, args: &Args) -> Played {
    for &id in args.ids(Param::CHARACTERS) {
        play.m74_build_mut(id)?.exposure = None;
    }
    tell!(play, "Sheltered: {}.", args.ids(Param::CHARACTERS));
    Ok(())
}
