//! Passing time on purpose, and what hangs on the clock: lights, reminders and play sessions.

use crate::{
    commands::party::health,
    content::{HOUR, MINUTE, Span, TURN, duration},
    language::{Kind, prelude::*},
    model::{Doused, Lamp, Light, Reminder},
};

const LAMP: Param = Param::one_of(Lamp::WORDS, "Light what?");
const ABOUT: Param = Param::new("TEXT", Kind::Prose, "Remind you of what?");
const DATE: Param = Param::text("[DAY] [HH:MM]", "Which day and time? As in: 12 14:30");
const START_OR_END: Param = Param::one_of(&["start", "end"], "Start or end the play session?");
const WEEKS: Param = Param::amount("N", "").optional();
const NUMBER: Param = Param::amount("SESSION", "").optional();

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Time, "turn", &[], "Pass one turn of ten minutes.", |play, _| wait(play, TURN))
            .key('t'),
        Command::new(
            Group::Time,
            "wait",
            &[Param::SPAN],
            "Pass rounds, minutes, turns, hours or days without resting.",
            |play, args| {
                let seconds = play.seconds(Hand::Referee, "Time", &args.parse::<Span>(Param::SPAN)?)?;
                wait(play, seconds)
            },
        ),
        Command::new(
            Group::Time,
            "light",
            &[Param::CHARACTER, LAMP],
            "Light a torch, or a lantern with a flask of oil.",
            light,
        )
        .key('L'),
        Command::new(
            Group::Time,
            "douse",
            &[Param::CHARACTERS],
            "Put out the lights that they carry.",
            douse,
        ),
        Command::new(
            Group::Time,
            "remind",
            &[Param::SPAN, ABOUT],
            "Remind the referee of something after so long.",
            remind,
        ),
        Command::new(Group::Time, "date", &[DATE], "Set the day or the time of day. No time passes.", date),
        Command::new(
            Group::Time,
            "week",
            &[WEEKS],
            "Pass seven days of rest between games, or so many weeks.",
            week,
        )
        .key('W'),
        Command::new(
            Group::Time,
            "session",
            &[START_OR_END],
            "Start a play session, or end it with a recap.",
            session,
        )
        .key('G'),
        Command::new(Group::Time, "recap", &[NUMBER], "Show a play session's recap, as Markdown.", recap),
    ]
}

fn wait<R: Rules>(play: &mut Play<R>, seconds: i64) -> Played {
    play.pass(seconds)?;
    tell!(play, "{} passed. It is {}.", duration(seconds), play.clock.date());
    Ok(())
}

fn light<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    play.must_be_able(id, "light anything")?;
    let (name, lamp) = (play.name_of(id), args.parse::<Lamp>(LAMP)?);
    if lamp == Lamp::Lantern && play.pack(id)?.gear.position("lantern").is_none() {
        play.refuse_unless_overruled(format!("{name} has no lantern. Use buy, give or move first."))?;
    }
    let doused = play.doused.extract_if(.., |old| (old.bearer, old.lamp) == (id, lamp)).next();
    if let Some(Doused { seconds_left, .. }) = doused {
        let out_at = play.clock.after(seconds_left.get());
        play.lights.push(Light { lamp, bearer: id, out_at });
        tell!(play, "{} relights a {lamp}, good for {}.", id, duration(seconds_left.get()));
        return Ok(());
    }
    let fuel = if lamp == Lamp::Torch { "torch" } else { "oil flask" };
    let gear = &mut play.pack_mut(id)?.gear;
    let used = gear.position(fuel).and_then(|index| gear.take(index, 1));
    let left = gear.position(fuel).map_or(0, |index| gear.0[index].count.get());
    if used.is_none() {
        play.refuse_unless_overruled(format!("{name} has no {fuel}. Use buy, give or move first."))?;
    }
    let out_at = play.clock.after(lamp.burns());
    play.lights.push(Light { lamp, bearer: id, out_at });
    tell!(play, "{} lights a {lamp}, good for {}: {} left.", id, duration(lamp.burns()), counted(left, fuel));
    Ok(())
}

fn douse<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let ids = args.ids(Param::CHARACTERS);
    let doused: Vec<_> = play.lights.extract_if(.., |light| ids.contains(&light.bearer)).collect();
    if doused.is_empty() {
        refuse!("No light is carried by {}.", play.names_of(ids));
    }
    for light in doused {
        let left = play.clock.until(light.out_at);
        play.doused.push(Doused {
            lamp: light.lamp,
            bearer: light.bearer,
            seconds_left: Amount::clamped(left),
        });
        tell!(play, "{} puts out a {}, with {} left in it.", light.bearer, light.lamp, duration(left));
    }
    Ok(())
}

fn remind<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let seconds = play.seconds(Hand::Referee, "Time", &args.parse::<Span>(Param::SPAN)?)?;
    let reminder = Reminder { text: args.text(ABOUT).to_owned(), at: play.clock.after(seconds) };
    tell!(play, "In {}: {}", duration(seconds), reminder.text).secret();
    play.reminders.push(reminder);
    Ok(())
}

fn date<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (mut day, mut time) = (play.clock.day(), play.clock.time_of_day());
    for word in
        args.text(DATE).split([' ', ',']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("day"))
    {
        match word.split_once(':') {
            Some((hour, minute)) => {
                time = hour.parse::<Bounded<0, 23>>()?.get() * HOUR
                    + minute.parse::<Bounded<0, 59>>()?.get() * MINUTE
            }
            None => day = word.parse::<Bounded<1, 1_000_000>>()?.get(),
        }
    }
    play.clock.set_date(day, time);
    tell!(play, "It is {}.", play.clock.date());
    Ok(())
}

fn week<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let weeks = if args.has(WEEKS) { args.parse::<Bounded<1, 520>>(WEEKS)?.get() } else { 1 };
    health::rest_for(play, &[], 7 * weeks)?;
    R::week_turns(play);
    Ok(())
}

fn session<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let starting = args.text(START_OR_END) == "start";
    match (starting, play.sessions.running) {
        (true, true) => {
            refuse!("Session {} is already running. Close it with: session end", play.sessions.started)
        }
        (false, false) => refuse!("No play session is running. Open one with: session start"),
        (true, false) => play.sessions.started.try_shift(1)?,
        (false, true) => play.follow_up = Some(FollowUp::Recap(play.sessions.started.get())),
    }
    play.sessions.running = starting;
    tell!(
        play,
        "Session {} {} on {}.",
        play.sessions.started,
        if starting { "starts" } else { "ends" },
        play.clock.date()
    );
    if !starting {
        R::week_turns(play);
    }
    Ok(())
}

fn recap<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let last = play.sessions.started.get();
    let number = if args.has(NUMBER) { args.parse::<Amount>(NUMBER)?.get() } else { last };
    match number {
        _ if last == 0 => refuse!("There has been no play session yet. Open one with: session start"),
        1.. if number <= last => play.send(FollowUp::Recap(number)),
        _ => refuse!("The play sessions are numbered 1 to {last}."),
    }
}
