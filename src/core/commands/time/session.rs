//! Declares `session` and `recap`, which open, close and sum up a play session, and `week`, which passes the
//! time between two.

use crate::{
    core::{
        commands::{
            adventure::places,
            party::health::{self, RestLength},
        },
        language::prelude::*,
    },
    text::keywords,
};

const START_OR_END: Param<Boundary> =
    Param::one_of("boundary", Boundary::WORDS, "Start or end the play session?");
const WEEKS: Param<Bounded<1, 520>> = Param::amount("weeks", "").optional();
const NUMBER: Param<Amount> = Param::amount("session", "").labelled("SESSION").optional();

keywords! {
    Boundary "choice" { Start = "start", End = "end" }
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Time,
            "week",
            &[&WEEKS],
            "Pass seven days of rest between games, or so many weeks.",
            week,
        )
        .filler_words(&["week", "weeks"])
        .key('W', &[(HintContext::Downtime, 5)]),
        Command::new(
            Group::Time,
            "session",
            &[&START_OR_END],
            "Start a play session, or end it with a recap.",
            session,
        )
        .key('G', &[(HintContext::Journal, 3)]),
        Command::new(Group::Time, "recap", &[&NUMBER], "Show a play session's recap, as Markdown.", recap),
    ]
}

pub fn end_action() -> Action {
    Action::new("session").with(START_OR_END, &Boundary::End)
}

fn week(play: &mut Play, args: &Args) -> Played {
    let weeks = args.opt(WEEKS)?.map_or(1, Bounded::get);
    health::rest_for(play, &[], RestLength::Days(7 * weeks))?;
    play.rules.end_week_or_session(play, None);
    Ok(())
}

fn session(play: &mut Play, args: &Args) -> Played {
    let starting = args.get(START_OR_END)? == Boundary::Start;
    if starting && play.sessions.running {
        refuse!("Session {} is already running. Close it with: session end", play.sessions.started);
    } else if starting {
        play.open_session()?;
    } else if play.sessions.running {
        play.follow_up = Some(FollowUp::Recap(play.sessions.started.get()));
    } else {
        refuse!("No play session is running. Open one with: session start");
    }
    play.sessions.running = starting;
    play.let_offers_lapse();
    let verb = if starting { "starts" } else { "ends" };
    tell!(play, "Session {} {} on {}.", play.sessions.started, verb, play.clock.date());
    if starting {
        return Ok(());
    }
    play.rules.end_week_or_session(play, Some(play.sessions.started));
    let unpublished = play.unpublished_places(Some(play.sessions.started));
    if !unpublished.is_empty() {
        let titles = places::titles(&unpublished);
        tell!(play, "The recap numbers the places. To give the players these titles, use publish: {titles}.")
            .secret()
            .topic(Topic::Warning);
    }
    Ok(())
}

/// Returns the number of the wanted play session, or else of the last. It refuses one not yet played.
pub fn wanted_or_last(wanted: Option<i64>, last: i64) -> Result<i64, Refusal> {
    match wanted.unwrap_or(last) {
        // Before the first play session, a recap covers all that has happened.
        0 if last == 0 && wanted.is_none() => Ok(0),
        _ if last == 0 => refuse!("There has been no play session yet. Open one with: session start"),
        number if (1..=last).contains(&number) => Ok(number),
        _ => refuse!("The play sessions are numbered 1 to {last}."),
    }
}

fn recap(play: &mut Play, args: &Args) -> Played {
    let number = wanted_or_last(args.opt(NUMBER)?.map(Amount::get), play.sessions.started.get())?;
    play.request_follow_up(FollowUp::Recap(number))
}
