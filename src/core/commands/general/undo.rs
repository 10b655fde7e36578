//! Declares `undo`, `redo`, `retract`, `amend` and `correct`. Taking an action back needs the journal, which the
//! core cannot read, so each handler only sends a `FollowUp` for the store to carry out.

use crate::core::{engine::Correction, language::prelude::*};

pub const UNDO: &str = "undo";
pub const REDO: &str = "redo";
const RETRACT: &str = "retract";
const AMEND: &str = "amend";
/// The bound is beyond any journal, and small enough that every reader of JSON keeps the number exact.
const NUMBER: Param<Bounded<1, { 1 << 50 }>> =
    Param::amount("action", "Which action? The Journal and tenfoot log give the numbers.");
const LINE: Param<String> = Param::new("line", Shape::Prose, "What should it have been?");
const RIGHT_NAME: Param<Who> = Param::one("who", Among::Anything, "").optional();
const RIGHT_FIGURE: Param<Amount> = Param::amount("figure", "").optional();
const WRONG_NAME: Param<Who> = Param::one("wrong", Among::Anything, "").introduced_by("not").optional();
const WRONG_FIGURE: Param<Amount> = Param::field("was");
/// With this, the figure must be an amount of damage or healing, and not a die.
const IS_HP: Param<Flag> = Param::flag("hp");

pub fn undo_action() -> Action {
    Action::new(UNDO)
}

pub fn retract_action(number: i64) -> Action {
    Action::new(RETRACT).with(NUMBER, &Bounded::clamped(number))
}

pub fn amend_action(number: i64, line: &str) -> Action {
    Action::new(AMEND).with(NUMBER, &Bounded::clamped(number)).with(LINE, &line.to_owned())
}

pub fn commands() -> Vec<Command> {
    /// The hint bars that show the key, each with its rank there.
    const EVERYWHERE: &[(HintContext, u8)] = &[
        (HintContext::Nobody, 1),
        (HintContext::Character, 5),
        (HintContext::Cache, 4),
        (HintContext::NoFight, 6),
        (HintContext::Fight, 6),
        (HintContext::Crowd, 5),
        (HintContext::Journal, 2),
        (HintContext::Downtime, 6),
        (HintContext::OwnSheet, 7),
    ];
    vec![
        Command::new(Group::General, UNDO, &[], "Take back the last action.", |play, _| {
            play.request_follow_up(FollowUp::Undo)
        })
        .filler_words(&["that"])
        .key('u', EVERYWHERE)
        .users(Users::Owner),
        Command::new(Group::General, REDO, &[], "Do again what was taken back.", |play, _| {
            play.request_follow_up(FollowUp::Redo)
        })
        .key('U', &[(HintContext::Journal, 5)])
        .users(Users::Owner),
        Command::new(
            Group::General,
            RETRACT,
            &[&NUMBER],
            "Take back one action alone. Later ones are played again with their own dice.",
            |play, args| play.request_follow_up(FollowUp::Retract(args.get(NUMBER)?.get())),
        )
        .key('X', &[(HintContext::Journal, 1)])
        .opens(Opens::Journal),
        Command::new(
            Group::General,
            AMEND,
            &[&NUMBER, &LINE],
            "Put a line in the place of one action, and play the later ones again.",
            |play, args| play.request_follow_up(FollowUp::Amend(args.get(NUMBER)?.get(), args.get(LINE)?)),
        )
        .opens(Opens::Journal),
        Command::new(
            Group::General,
            "correct",
            &[&RIGHT_NAME, &RIGHT_FIGURE, &IS_HP, &WRONG_NAME, &WRONG_FIGURE],
            "Put another name, or another figure, in the last action.",
            correct,
        ),
    ]
}

fn correct(play: &mut Play, args: &Args) -> Played {
    let correction = match (args.ids(RIGHT_NAME), args.opt(RIGHT_FIGURE)?) {
        (&[right], None) if !args.has(WRONG_FIGURE) => {
            Correction::Name { right, wrong: args.ids(WRONG_NAME).first().copied() }
        }
        ([], Some(right)) if !args.has(WRONG_NAME) => Correction::Figure {
            right: right.get(),
            wrong: args.opt(WRONG_FIGURE)?.map(Amount::get),
            is_hp: args.has(IS_HP),
        },
        _ => refuse!("Give the one name or figure that the last action should have had, as in: correct 4"),
    };
    play.request_follow_up(FollowUp::Correct(correction))
}
