//! Declares `remind`, `reminders` and `cancel`, which set, list and cancel the referee's reminders.

use serde::{Deserialize, Serialize};

use crate::{
    core::{
        language::{prelude::*, quote_list_entry, reader},
        model::Reminder,
    },
    values::{DAY, TimeSpan, Unit, duration},
};

const EVERY: Param<String> = Param::one_of("every", &["every"], "").optional();
const ON_DAY: Param<Bounded<1, 1_000_000>> =
    Param::amount("day", "Which day?").introduced_by("day").or_introduced_by(&["on"]).optional();
const DELAY: Param<DelayArg> = Param::new("time", Shape::Span, "How long?").labelled("N UNITS").optional();
const ABOUT: Param<ReminderTextArg> = Param::new("text", Shape::Prose, "Remind you of what?");
const CANCELLED: Param<PendingReminderArg> = Param::listed("reminder", "Cancel which reminder?");

reader! {
    /// Reads the time until a reminder. A unit needs its count, so that "round 3" is not one round.
    DelayArg => TimeSpan,
    |input| {
        if text::has_word(&input.text, Unit::WORDS) && input.words.len() == 1 && !input.args.has(EVERY) {
            refuse!("Say how many, as in: remind 3 {}s TEXT. For a date, write: remind day 40 TEXT", input.text);
        }
        input.text.parse()
    },
    |span, _| span.to_string()
}

reader! {
    ReminderTextArg => String,
    |input| match input.words.first() {
        Some(first) if first.is_any(&["before", "after", "ago"]) => {
            refuse!("A reminder counts from now. Give the time until it, and then its text.")
        }
        _ => Ok(input.text.clone()),
    },
    |text, _| text.clone()
}

/// Picks out a pending reminder by its text, since its number changes as other reminders come and go.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum PendingReminder {
    First(String),
    /// The text, and how many reminders with the same text come before this one.
    Later(String, usize),
}

impl PendingReminder {
    fn at(reminders: &[Reminder], index: usize) -> Option<Self> {
        let text = reminders.get(index)?.text.clone();
        Some(match reminders[..index].iter().filter(|earlier| earlier.text == text).count() {
            0 => Self::First(text),
            earlier => Self::Later(text, earlier),
        })
    }

    fn index_in(&self, reminders: &[Reminder]) -> Option<usize> {
        let (text, earlier) = match self {
            Self::First(text) => (text, 0),
            Self::Later(text, earlier) => (text, *earlier),
        };
        (0..reminders.len()).filter(|index| reminders[*index].text == *text).nth(earlier)
    }
}

reader! {
    /// Reads a pending reminder, by its words or its number in the list.
    PendingReminderArg => PendingReminder,
    |input| {
        let reminders = &input.campaign.reminders;
        let typed = text::without_leading(&input.text, &["the", "reminder"]);
        let index = typed.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        if let Some(numbered) = index.and_then(|index| PendingReminder::at(reminders, index)) {
            return Ok(numbered);
        }
        let text = text::find("reminder", typed, reminders.iter().map(|due| &due.text))?;
        Ok(PendingReminder::First(text.clone()))
    },
    |pending, campaign| match (pending, pending.index_in(&campaign.reminders)) {
        (PendingReminder::Later(..), Some(index)) => (index + 1).to_string(),
        (PendingReminder::First(text) | PendingReminder::Later(text, _), _) => quote_list_entry(text),
    }
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Time,
            "remind",
            &[&ON_DAY, &EVERY, &DELAY, &ABOUT],
            "Remind the referee of something on a numbered day, after so long, or every so long.",
            remind,
        )
        .filler_words(&["day"]),
        Command::new(Group::Time, "reminders", &[], "List the reminders to come.", reminders),
        Command::new(
            Group::Time,
            "cancel",
            &[&CANCELLED],
            "Cancel a reminder, by its words or its number.",
            cancel,
        )
        .suggest(CANCELLED, |campaign, _| {
            let choice = |(index, reminder): (usize, &Reminder)| {
                let pending = PendingReminder::at(&campaign.reminders, index)?;
                Some(Choice::labelled(pending, &reminder.text, when_due(campaign, reminder)))
            };
            campaign.reminders.iter().enumerate().filter_map(choice).collect_vec()
        }),
    ]
}

fn when_due(campaign: &Campaign, reminder: &Reminder) -> String {
    let every = reminder.every.map(|every| format!(", and {}", text::every(&duration(every.get()))));
    format!("In {}{}", duration(campaign.clock.until(reminder.at)), every.unwrap_or_default())
}

fn remind(play: &mut Play, args: &Args) -> Played {
    let seconds = match args.opt(ON_DAY)?.map(Bounded::get) {
        Some(_) if args.has(DELAY) || args.has(EVERY) => {
            refuse!("Give a day or a length of time, and not both.")
        }
        Some(day) if day <= play.clock.day() => {
            refuse!("It is day {} already. Give a later day, or a length of time.", play.clock.day())
        }
        Some(day) => (day - play.clock.day()) * DAY - play.clock.time_of_day(),
        None => play.seconds(RolledBy::Referee, RollPurpose("time", "Time"), &args.get(DELAY)?)?,
    };
    if args.has(EVERY) && seconds == 0 {
        refuse!("A reminder that repeats needs some time between its repeats.");
    }
    let every = args.has(EVERY).then(|| Bounded::clamped(seconds));
    let reminder = Reminder { text: args.get(ABOUT)?, at: play.clock.after(seconds), every };
    tell!(play, "{}: {}", when_due(play, &reminder), reminder.text).secret();
    play.reminders.push(reminder);
    Ok(())
}

fn reminders(play: &mut Play, _: &Args) -> Played {
    let title = if play.reminders.is_empty() { "There are no reminders.\n" } else { "Reminders\n" };
    let mut list = title.to_owned();
    for (reminder, number) in play.reminders.iter().zip(1..) {
        list += &format!("{number}. {}: {}\n", when_due(play, reminder), reminder.text);
    }
    play.request_follow_up(FollowUp::Text(list))
}

fn cancel(play: &mut Play, args: &Args) -> Played {
    let Some(index) = args.get(CANCELLED)?.index_in(&play.reminders) else {
        refuse!("That reminder has gone off already.");
    };
    let cancelled = play.reminders.remove(index);
    tell!(play, "Cancelled: {}", cancelled.text).secret();
    Ok(())
}
