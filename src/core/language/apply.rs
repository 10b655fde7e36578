//! Runs a request. A line is taken as a command if it can be, and otherwise as table talk. One that is neither is
//! refused, for the reason that `explaining.rs` chooses.

use super::{
    Among, Shape,
    explaining::RefusedLine,
    interpret::{Interpreted, interpret},
    perform::{LONGEST_LINE, Outcome, Request, RequestInput, goes_through, play_command, verbs},
    split_words,
};
use crate::core::{
    engine::{Asking, prelude::*},
    model::Viewer,
};

/// Plays a request, and returns the changed copy of the campaign.
///
/// A player's request is read and played on what they can see, so that no question or refusal can give anything
/// away. Only the finished action is then played on the whole campaign.
pub fn apply(campaign: &Campaign, request: &Request) -> Result<(Campaign, Outcome), Refusal> {
    if request.viewer == Viewer::Referee {
        return play(campaign, request);
    }
    let mut seen = campaign.seen_by(request.viewer).into_owned();
    let request = &with_own_name(&seen, request);
    // The action is rolled on this copy with the real dice. Its trace repeats those rolls on the whole.
    seen.dice = campaign.dice;
    let (seen, outcome) = play(&seen, request)?;
    if outcome.question.is_some() {
        return Ok((seen, outcome));
    }
    let finished = Request { viewer: request.viewer, ..Request::of(outcome.action, Asking::Never) };
    let (mut whole, played) = play(campaign, &finished)
        .map_err(|_| Refusal::Rule("That cannot be done just now. Ask the referee.".into()))?;
    let outcome = Outcome { command: outcome.command, throws: outcome.throws, ..played };
    whole.dice = seen.dice;
    Ok((whole, outcome))
}

/// Puts a player's character into their line, if the command begins with a name and they gave none.
pub fn with_own_name(campaign: &Campaign, request: &Request) -> Request {
    let (Viewer::Player(character_id), RequestInput::Line(line)) = (request.viewer, &request.order) else {
        return request.clone();
    };
    let (verb, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let known = verbs(campaign.rules, request.viewer);
    let first_shapes = known.iter().map(|known| (known.name, known.params.first().map(|first| first.shape)));
    let takes_name = matches!(text::find("", verb, first_shapes), Ok((_, Some(Shape::Who { .. }))));
    let names_someone = split_words(rest).first().is_some_and(|word| {
        // One letter begins too many names to count, unless it is the character's whole name.
        word.text.len() > 1 && campaign.who(&word.text, Among::Anything).is_ok()
            || text::fold(&word.text) == text::fold(&campaign.name_of(character_id))
    });
    let line = if takes_name && !names_someone {
        format!("{verb} {} {rest}", campaign.typed_name(character_id))
    } else {
        line.clone()
    };
    Request { order: RequestInput::Line(line.trim_end().to_owned()), ..request.clone() }
}

/// Plays a request on a copy of a campaign that holds only what its viewer may know.
pub fn play(campaign: &Campaign, request: &Request) -> Result<(Campaign, Outcome), Refusal> {
    let played = play_command(campaign, request);
    let line = match &request.order {
        RequestInput::Line(line) if line.len() <= LONGEST_LINE && !goes_through(&played) => {
            text::harmless(line).replace('\n', " ")
        }
        _ => return played,
    };
    // What the line means must not depend on the answers so far, since it is read again after each.
    let unanswered =
        Request { viewer: request.viewer, anyway: request.anyway, ..Request::new(&line, Asking::Preview) };
    if goes_through(&play_command(campaign, &unanswered)) {
        return played;
    }
    let as_talk = match interpret(campaign, request, &line) {
        Interpreted::Played(played) => return *played,
        // A command that only has a question to ask gives way to nothing but a sentence that works.
        _ if played.is_ok() => return played,
        Interpreted::Advised(advice) => return Err(Refusal::Rule(advice)),
        Interpreted::Refused(command, refusal) => Some((command, refusal)),
        Interpreted::NotUnderstood => None,
    };
    played.map_err(|as_command| {
        RefusedLine::new(campaign, request.viewer, &line, as_command, as_talk).explain()
    })
}
