//! `help`.

use crate::{
    language::{self, prelude::*},
    model::Viewer,
};

const TOPIC: Param<String> = Param::new("topic", Shape::Prose, "").labelled("COMMAND").optional();

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    let help = |play: &mut Play<R>, args: &Args| {
        let viewer = if play.by_player { Viewer::Player(Id::default()) } else { Viewer::Referee };
        let text = language::help(&language::verbs::<R>(viewer), &args.opt(TOPIC)?.unwrap_or_default())?;
        play.send(FollowUp::Text(text))
    };
    vec![
        Command::new(
            Group::Table,
            "help",
            &[&TOPIC],
            "List the commands, or explain one with examples.",
            help,
        )
        .suggest(TOPIC, |_, _| {
            language::verbs::<R>(Viewer::Referee)
                .iter()
                .map(|verb| Choice::new(verb.name.to_owned(), verb.help))
                .collect()
        })
        .users(Users::Owner),
    ]
}
