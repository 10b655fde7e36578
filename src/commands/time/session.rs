//! Play sessions, and the weeks between them.

use crate::{
    commands::{
        adventure::places,
        party::health::{self, RestLength},
    },
    language::prelude::*,
    words::keywords,
};

const START_OR_END: Param<Boundary> =
    Param::one_of("boundary", Boundary::WORDS, "Start or end the play session?");
const WEEKS: Param<Bounded<1, 520>> = Param::amount("weeks", "").optional();
const NUMBER: Param<Amount> = Param::amount("session", "").labelled("SESSION").optional();

keywords! {
    Boundary "choice" { Start = "start", End = "end" }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Time,
            "week",
            &[&WEEKS],
            "Pass seven days of rest between games, or so many weeks.",
            week,
        )
        .small(&["week", "weeks"])
        .key('W', &[(Spot::Downtime, 5)]),
        Command::new(
            Group::Time,
            "session",
            &[&START_OR_END],
            "Start a play session, or end it with a recap.",
            session,
        )
        .key('G', &[(Spot::Journal, 3)])
        .opens(Opens::Nothing),
        Command::new(Group::Time, "recap", &[&NUMBER], "Show a play session's recap, as Markdown.", recap),
    ]
}

fn week<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let weeks = args.opt(WEEKS)?.map_or(1, Bounded::get);
    health::rest_for(play, &[], RestLength::Days(7 * weeks))?;
    R::week_turns(play, None);
    Ok(())
}

fn session<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let starting = args.get(START_OR_END)? == Boundary::Start;
    match (starting, play.sessions.running) {
        (true, true) => {
            refuse!("Session {} is already running. Close it with: session end", play.sessions.started)
        }
        (false, false) => refuse!("No play session is running. Open one with: session start"),
        (true, false) => play.sessions.started.try_shift(1)?,
        (false, true) => play.follow_up = Some(FollowUp::Recap(play.sessions.started.get())),
    }
    play.sessions.running = starting;
    play.let_offers_lapse();
    tell!(
        play,
        "Session {} {} on {}.",
        play.sessions.started,
        if starting { "starts" } else { "ends" },
        play.clock.date()
    );
    if starting {
        play.note_session_here();
        return Ok(());
    }
    R::week_turns(play, Some(play.sessions.started));
    let unpublished = play.unpublished_places(Some(play.sessions.started));
    if !unpublished.is_empty() {
        let titles = places::titles(&unpublished);
        tell!(play, "The recap numbers the places. To give the players these titles, use publish: {titles}.")
            .secret();
    }
    Ok(())
}

/// The play session that was asked for, or else the last.
pub fn numbered(wanted: Option<i64>, last: i64) -> Result<i64, Refusal> {
    match wanted.unwrap_or(last) {
        _ if last == 0 => refuse!("There has been no play session yet. Open one with: session start"),
        number if (1..=last).contains(&number) => Ok(number),
        _ => refuse!("The play sessions are numbered 1 to {last}."),
    }
}

fn recap<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let number = numbered(args.opt(NUMBER)?.map(Amount::get), play.sessions.started.get())?;
    play.send(FollowUp::Recap(number))
}
