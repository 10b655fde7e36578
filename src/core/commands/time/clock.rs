//! Declares `turn` and `wait`, which pass time without rest, and `date`, which sets the clock.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    core::language::prelude::*,
    values::{DAY, HOUR, MINUTE, TURN, TimeSpan, duration},
};

const UNTIL: Param<TimeOfDay> = Param::phrase("hour", "")
    .introduced_by("until")
    .or_introduced_by(&["till", "til"])
    .optional()
    .labelled("dawn|noon|dusk|HH:MM");
const HOW_LONG: Param<TimeSpan> = Param::SPAN.optional();
const DATE: Param<Date> =
    Param::text("date", "Which day and time? As in: 12 14:30").labelled("[DAY] [HH:MM]");

/// A day, a time of day, or both. `date` does not change a part that is not given.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Date {
    day: Option<Bounded<1, 1_000_000>>,
    /// The hour and the minute.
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
        f.write_str(&parts.into_iter().flatten().collect_vec().join(" "))
    }
}

/// A time of day, in seconds from midnight.
#[derive(Clone, Serialize, Deserialize)]
pub struct TimeOfDay(Bounded<0, 86_399>);

impl FromStr for TimeOfDay {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = text::without_leading(text, &["the", "next"]).to_lowercase().replace(' ', "");
        let typed = match typed.as_str() {
            "dawn" | "sunrise" | "morning" | "daybreak" => "6:00",
            "noon" | "midday" => "12:00",
            "dusk" | "sunset" | "nightfall" | "evening" | "dark" => "18:00",
            "midnight" => "0:00",
            other => other,
        };
        match seconds_from_midnight(typed) {
            Some(seconds) => Ok(Self(Bounded::clamped(seconds))),
            None => refuse!(
                "'{}' is not a time of day. Try dawn, noon, dusk, midnight or 14:30.",
                text::excerpt(text)
            ),
        }
    }
}

/// Reads `14:30`, `2:30pm` or `2pm`.
fn seconds_from_midnight(typed: &str) -> Option<i64> {
    let twelve_hour = typed.strip_suffix("am").or(typed.strip_suffix("pm"));
    let (hour, minute) = match twelve_hour {
        Some(figures) => figures.split_once(':').unwrap_or((figures, "0")),
        None => typed.split_once(':')?,
    };
    let mut hour = hour.parse::<Bounded<0, 23>>().ok()?.get();
    let minute = minute.parse::<Bounded<0, 59>>().ok()?.get();
    if twelve_hour.is_some() {
        if !(1..=12).contains(&hour) {
            return None;
        }
        hour = hour % 12 + if typed.ends_with("pm") { 12 } else { 0 };
    }
    Some(hour * HOUR + minute * MINUTE)
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0.get() / HOUR, self.0.get() % HOUR / MINUTE)
    }
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(Group::Time, "turn", &[], "Pass one turn of ten minutes.", turn)
            .key('t', &[(HintContext::NoFight, 4), (HintContext::Character, 12)]),
        Command::new(
            Group::Time,
            "wait",
            &[&HOW_LONG, &UNTIL],
            "Pass rounds, minutes, turns, hours or days without resting.",
            wait,
        ),
        Command::new(Group::Time, "date", &[&DATE], "Set the day or the time of day. No time passes.", date),
    ]
}

fn turn(play: &mut Play, _: &Args) -> Played {
    pass_time(play, TURN)
}

fn wait(play: &mut Play, args: &Args) -> Played {
    let seconds = match args.opt(UNTIL)? {
        Some(_) if args.has(HOW_LONG) => refuse!("Give a length of time or until, and not both."),
        Some(time) if time.0.get() == play.clock.time_of_day() => {
            refuse!("It is {time} now. For a whole day, use: wait 1 day")
        }
        Some(time) => (time.0.get() - play.clock.time_of_day()).rem_euclid(DAY),
        None => play.seconds(RolledBy::Referee, RollPurpose("time", "Time"), &args.get(HOW_LONG)?)?,
    };
    pass_time(play, seconds)
}

fn pass_time(play: &mut Play, seconds: i64) -> Played {
    play.must_be_out_of_fight("wait")?;
    play.pass_time(seconds)?;
    tell!(play, "{} passed. It is {}.", duration(seconds), play.clock.date());
    Ok(())
}

fn date(play: &mut Play, args: &Args) -> Played {
    let Date { day, time } = args.get(DATE)?;
    let clock = play.clock;
    let time = time.map_or(clock.time_of_day(), |(hour, minute)| hour.get() * HOUR + minute.get() * MINUTE);
    play.clock.set_date(day.map_or(clock.day(), Bounded::get), time);
    tell!(play, "It is {}.", play.clock.date());
    Ok(())
}
