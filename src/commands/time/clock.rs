//! Passing time on purpose, and the date.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    content::{DAY, HOUR, MINUTE, Span, TURN, duration},
    language::prelude::*,
};

const UNTIL: Param<TimeOfDay> = Param::phrase("hour", "")
    .after("until")
    .or_after(&["till", "til"])
    .optional()
    .labelled("dawn|noon|dusk|HH:MM");
const HOW_LONG: Param<Span> = Param::SPAN.optional();
const DATE: Param<Date> =
    Param::text("date", "Which day and time? As in: 12 14:30").labelled("[DAY] [HH:MM]");

#[derive(Default, Serialize, Deserialize)]
pub struct Date {
    day: Option<Bounded<1, 1_000_000>>,
    time: Option<(Bounded<0, 23>, Bounded<0, 59>)>,
}

impl FromStr for Date {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut date = Self::default();
        for word in
            text.split([' ', ',']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("day"))
        {
            match word.split_once(':') {
                Some(_) if date.time.is_some() => refuse!("That gives two times of day. Give one."),
                None if date.day.is_some() => refuse!("That gives two days. A time of day looks like 14:30."),
                Some((hour, minute)) => date.time = Some((hour.parse()?, minute.parse()?)),
                None => date.day = Some(word.parse()?),
            }
        }
        Ok(date)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [
            self.day.map(|day| format!("day {day}")),
            self.time.map(|(hour, minute)| format!("{hour:02}:{minute:02}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// In seconds from midnight.
#[derive(Serialize, Deserialize)]
pub struct TimeOfDay(Bounded<0, 86_399>);

impl FromStr for TimeOfDay {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = words::without(text, &["the", "next"]).to_lowercase().replace(' ', "");
        let typed = match typed.as_str() {
            "dawn" | "sunrise" | "morning" | "daybreak" => "6:00",
            "noon" | "midday" => "12:00",
            "dusk" | "sunset" | "nightfall" | "evening" | "dark" => "18:00",
            "midnight" => "0:00",
            other => other,
        };
        let half = [("am", 0), ("pm", 12)]
            .into_iter()
            .find_map(|(end, from)| Some((typed.strip_suffix(end)?, from)));
        let figures = half.map_or(typed, |(figures, _)| figures);
        let parts = figures.split_once(':').or(half.map(|_| (figures, "0")));
        match (
            parts.map(|(hour, minute)| (hour.parse::<Bounded<0, 23>>(), minute.parse::<Bounded<0, 59>>())),
            half,
        ) {
            (Some((Ok(hour), Ok(minute))), half) if half.is_none() || (1..=12).contains(&hour.get()) => {
                let hour = half.map_or(hour.get(), |(_, from)| hour.get() % 12 + from);
                Ok(Self(Bounded::clamped(hour * HOUR + minute.get() * MINUTE)))
            }
            _ => refuse!(
                "'{}' is not a time of day. Try dawn, noon, dusk, midnight or 14:30.",
                words::excerpt(text)
            ),
        }
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0.get() / HOUR, self.0.get() % HOUR / MINUTE)
    }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Time, "turn", &[], "Pass one turn of ten minutes.", |play, _| wait(play, TURN))
            .key('t', &[(Spot::NoFight, 4), (Spot::Character, 12)]),
        Command::new(
            Group::Time,
            "wait",
            &[&HOW_LONG, &UNTIL],
            "Pass rounds, minutes, turns, hours or days without resting.",
            |play, args| {
                let seconds = match args.opt(UNTIL)? {
                    Some(_) if args.has(HOW_LONG) => refuse!("Give a length of time or until, and not both."),
                    Some(time) if time.0.get() == play.clock.time_of_day() => {
                        refuse!("It is {time} now. For a whole day, use: wait 1 day")
                    }
                    Some(time) => (time.0.get() - play.clock.time_of_day()).rem_euclid(DAY),
                    None => play.seconds(Hand::Referee, Why("time", "Time"), &args.get(HOW_LONG)?)?,
                };
                wait(play, seconds)
            },
        ),
        Command::new(Group::Time, "date", &[&DATE], "Set the day or the time of day. No time passes.", date),
    ]
}

fn wait<R: Rules>(play: &mut Play<R>, seconds: i64) -> Played {
    play.must_be_out_of_fight("wait")?;
    play.pass(seconds)?;
    tell!(play, "{} passed. It is {}.", duration(seconds), play.clock.date());
    Ok(())
}

fn date<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (Date { day, time }, clock) = (args.get(DATE)?, play.clock);
    let time = time.map_or(clock.time_of_day(), |(hour, minute)| hour.get() * HOUR + minute.get() * MINUTE);
    play.clock.set_date(day.map_or(clock.day(), Bounded::get), time);
    tell!(play, "It is {}.", play.clock.date());
    Ok(())
}
