//! Declares `help`, which lists or explains the commands that the one who asks may give.

use crate::core::{
    language::{self, prelude::*},
    model::Viewer,
};

const TOPIC: Param<String> = Param::new("topic", Shape::Prose, "").labelled("COMMAND").optional();

pub fn commands() -> Vec<Command> {
    let about = "List the commands, or explain one with examples.";
    vec![
        Command::new(Group::General, "help", &[&TOPIC], about, help)
            .suggest(TOPIC, topic_choices)
            .users(Users::Owner),
    ]
}

fn topic_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<String>> {
    let verbs = language::verbs(campaign.rules, Viewer::Referee);
    verbs.iter().map(|verb| Choice::new(verb.name.to_owned(), verb.help)).collect_vec()
}

fn help(play: &mut Play, args: &Args) -> Played {
    // Every player has the same commands, so any id will do.
    let viewer = if play.by_player { Viewer::Player(Id::default()) } else { Viewer::Referee };
    let text = language::help(&language::verbs(play.rules, viewer), &args.opt(TOPIC)?.unwrap_or_default())?;
    play.request_follow_up(FollowUp::Text(text))
}
