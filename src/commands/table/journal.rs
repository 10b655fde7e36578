//! Taking actions back. The journal is needed for that, so these only ask for it.

use crate::language::prelude::*;

const UNDO: &str = "undo";
const RETRACT: &str = "retract";
const AMEND: &str = "amend";
const NUMBER: Param<Bounded<1, { 1 << 50 }>> =
    Param::amount("action", "Which action? The Journal and tenfoot log give the numbers.");
const LINE: Param<String> = Param::new("line", Shape::Prose, "What should it have been?");

pub fn undo() -> Action {
    Action::new(UNDO)
}

pub fn retract(number: i64) -> Action {
    Action::new(RETRACT).with(NUMBER, &Bounded::clamped(number))
}

pub fn amend(number: i64, line: &str) -> Action {
    Action::new(AMEND).with(NUMBER, &Bounded::clamped(number)).with(LINE, &line.to_owned())
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    const EVERYWHERE: &[(Spot, u8)] = &[
        (Spot::Nobody, 1),
        (Spot::Character, 5),
        (Spot::Cache, 4),
        (Spot::NoFight, 6),
        (Spot::Fight, 6),
        (Spot::Crowd, 5),
        (Spot::Journal, 2),
        (Spot::Downtime, 6),
        (Spot::Own, 7),
    ];
    vec![
        Command::new(Group::Table, UNDO, &[], "Take back the last action.", |play, _| {
            play.send(FollowUp::Undo)
        })
        .key('u', EVERYWHERE)
        .users(Users::Owner),
        Command::new(Group::Table, "redo", &[], "Do again what was taken back.", |play, _| {
            play.send(FollowUp::Redo)
        })
        .key('U', &[(Spot::Journal, 5)])
        .users(Users::Owner),
        Command::new(
            Group::Table,
            RETRACT,
            &[&NUMBER],
            "Take back one action alone. Later ones are played again with their own dice.",
            |play, args| play.send(FollowUp::Retract(args.get(NUMBER)?.get())),
        )
        .key('X', &[(Spot::Journal, 1)])
        .opens(Opens::Journal),
        Command::new(
            Group::Table,
            AMEND,
            &[&NUMBER, &LINE],
            "Put a line in the place of one action, and play the later ones again.",
            |play, args| play.send(FollowUp::Amend(args.get(NUMBER)?.get(), args.get(LINE)?)),
        )
        .opens(Opens::Journal),
    ]
}
