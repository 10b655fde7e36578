//! Reminders: setting, listing and cancelling them.

use crate::{
    bounded::Bounded,
    content::{DAY, Span, Unit, duration},
    engine::FollowUp,
    language::{prelude::*, quote_list, reader},
    model::Reminder,
    words,
};

const EVERY: Param<String> = Param::one_of("every", &["every"], "").optional();
const ON_DAY: Param<Bounded<1, 1_000_000>> =
    Param::amount("day", "Which day?").after("day").or_after(&["on"]).optional();
const DELAY: Param<Delay> = Param::new("time", Shape::Span, "How long?").labelled("N UNITS").optional();
const ABOUT: Param<ReminderText> = Param::new("text", Shape::Prose, "Remind you of what?");
const CANCELLED: Param<Pending> = Param::listed("reminder", "Cancel which reminder?");

reader! {
    /// The time until a reminder. A unit needs its count here, so that "round 3" is not read as one round.
    Delay => Span,
    |reading| {
        if words::has_word(&reading.text, Unit::WORDS) && reading.words.len() == 1 && !reading.args.has(EVERY) {
            refuse!("Say how many, as in: remind 3 {}s TEXT. For a date, write: remind day 40 TEXT", reading.text);
        }
        reading.text.parse()
    },
    |span, _| span.to_string()
}

reader! {
    ReminderText => String,
    |reading| match reading.words.first() {
        Some(first) if first.is_any(&["before", "after", "ago"]) => {
            refuse!("A reminder counts from now. Give the time until it, and then its text.")
        }
        _ => Ok(reading.text.clone()),
    },
    |text, _| text.clone()
}

reader! {
    /// By its words, or its number in the list.
    Pending => String,
    |reading| {
        let (reminders, typed) =
            (&reading.campaign.reminders, words::without(&reading.text, &["the", "reminder"]));
        let numbered = typed.parse::<usize>().ok().and_then(|number| reminders.get(number.checked_sub(1)?));
        Ok(numbered
            .map_or_else(
                || words::find("reminder", typed, reminders.iter().map(|one| &one.text)),
                |one| Ok(&one.text),
            )?
            .clone())
    },
    |text, _| quote_list(text)
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Time,
            "remind",
            &[&ON_DAY, &EVERY, &DELAY, &ABOUT],
            "Remind the referee of something on a numbered day, after so long, or every so long.",
            remind,
        )
        .small(&["day"]),
        Command::new(Group::Time, "reminders", &[], "List the reminders to come.", |play, _| {
            let lines = play
                .reminders
                .iter()
                .zip(1..)
                .map(|(one, number)| format!("{number}. {}: {}\n", when(play, one), one.text));
            let title = if play.reminders.is_empty() { "There are no reminders.\n" } else { "Reminders\n" };
            play.send(FollowUp::Text(lines.fold(title.to_owned(), |all, line| all + &line)))
        }),
        Command::new(
            Group::Time,
            "cancel",
            &[&CANCELLED],
            "Cancel a reminder, by its words or its number.",
            cancel,
        )
        .suggest(CANCELLED, |campaign, _| {
            campaign.reminders.iter().map(|one| Choice::new(one.text.clone(), when(campaign, one))).collect()
        }),
    ]
}

fn when<R: Rules>(campaign: &Campaign<R>, reminder: &Reminder) -> String {
    let every = reminder.every.map(|every| format!(", and {}", words::every(&duration(every.get()))));
    format!("In {}{}", duration(campaign.clock.until(reminder.at)), every.unwrap_or_default())
}

fn remind<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let seconds = match args.opt(ON_DAY)?.map(Bounded::get) {
        Some(_) if args.has(DELAY) || args.has(EVERY) => {
            refuse!("Give a day or a length of time, and not both.")
        }
        Some(day) if day <= play.clock.day() => {
            refuse!("It is day {} already. Give a later day, or a length of time.", play.clock.day())
        }
        Some(day) => (day - play.clock.day()) * DAY - play.clock.time_of_day(),
        None => play.seconds(Hand::Referee, Why("time", "Time"), &args.get(DELAY)?)?,
    };
    if args.has(EVERY) && seconds == 0 {
        refuse!("A reminder needs some time between one sounding and the next.");
    }
    let every = args.has(EVERY).then(|| Bounded::clamped(seconds));
    let reminder = Reminder { text: args.get(ABOUT)?, at: play.clock.after(seconds), every };
    tell!(play, "{}: {}", when(play, &reminder), reminder.text).secret();
    play.reminders.push(reminder);
    Ok(())
}

fn cancel<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let text = args.get(CANCELLED)?;
    if play.reminders.extract_if(.., |one| one.text == text).next().is_none() {
        refuse!("That reminder has sounded already.");
    }
    tell!(play, "Cancelled: {text}").secret();
    Ok(())
}
