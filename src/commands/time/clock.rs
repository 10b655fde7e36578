//! Passing time on purpose, reminders and the date.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    content::{HOUR, MINUTE, TURN, duration},
    language::{prelude::*, reader},
    model::Reminder,
};

const ABOUT: Param<ReminderText> = Param::new("text", Shape::Prose, "Remind you of what?");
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

reader! {
    ReminderText => String,
    |reading| match reading.words.first() {
        Some(first) if first.is_any(&["before", "after", "ago"]) => refuse!("A reminder counts from now. Give the time until it, and then its text."),
        _ => Ok(reading.text.clone()),
    },
    |text, _| text.clone()
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Time, "turn", &[], "Pass one turn of ten minutes.", |play, _| wait(play, TURN))
            .key('t', &[(Spot::NoFight, 4), (Spot::Character, 12)]),
        Command::new(
            Group::Time,
            "wait",
            &[&Param::SPAN],
            "Pass rounds, minutes, turns, hours or days without resting.",
            |play, args| {
                let seconds = play.seconds(Hand::Referee, Why("time", "Time"), &args.get(Param::SPAN)?)?;
                wait(play, seconds)
            },
        ),
        Command::new(
            Group::Time,
            "remind",
            &[&Param::SPAN, &ABOUT],
            "Remind the referee of something after so long.",
            remind,
        ),
        Command::new(Group::Time, "date", &[&DATE], "Set the day or the time of day. No time passes.", date),
    ]
}

fn wait<R: Rules>(play: &mut Play<R>, seconds: i64) -> Played {
    play.pass(seconds)?;
    tell!(play, "{} passed. It is {}.", duration(seconds), play.clock.date());
    Ok(())
}

fn remind<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let seconds = play.seconds(Hand::Referee, Why("time", "Time"), &args.get(Param::SPAN)?)?;
    let reminder = Reminder { text: args.get(ABOUT)?, at: play.clock.after(seconds) };
    tell!(play, "In {}: {}", duration(seconds), reminder.text).secret();
    play.reminders.push(reminder);
    Ok(())
}

fn date<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (Date { day, time }, clock) = (args.get(DATE)?, play.clock);
    let time = time.map_or(clock.time_of_day(), |(hour, minute)| hour.get() * HOUR + minute.get() * MINUTE);
    play.clock.set_date(day.map_or(clock.day(), Bounded::get), time);
    tell!(play, "It is {}.", play.clock.date());
    Ok(())
}
