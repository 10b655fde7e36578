//! What could come next on a line.

use super::{Kind, apply::choices_for, parse::parse, split_words};
use crate::language::prelude::*;

/// The most words that one half-typed name can be.
const LONGEST_NAME: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// Where, in bytes, a choice would replace the end of the line.
    pub start: usize,
    pub choices: Vec<Choice>,
}

fn matching(choices: Vec<Choice>, typed: &str) -> Vec<Choice> {
    let typed = words::fold(typed);
    let begins = |text: &str| words::fold(text).starts_with(&typed);
    let (mut first, rest): (Vec<_>, Vec<_>) = choices.into_iter().partition(|choice| begins(&choice.value));
    first.extend(rest.into_iter().filter(|choice| choice.value.split(' ').any(begins)));
    first
}

pub fn complete<R: Vocabulary>(campaign: &Campaign<R>, line: &str) -> Completion {
    let table = R::commands();
    let typed = split_words(line);
    let between_words = line.ends_with(char::is_whitespace);
    if typed.len() + usize::from(between_words) <= 1 {
        let verbs = table.iter().map(|command| Choice::new(command.verb.name, command.verb.help)).collect();
        return Completion { start: 0, choices: matching(verbs, line) };
    }
    let starts = typed.iter().skip(1).map(|word| word.start).chain(between_words.then_some(line.len()));
    for start in starts.skip(typed.len().saturating_sub(LONGEST_NAME + 1)) {
        let Ok(head) = parse(campaign, table, &line[..start]) else { continue };
        let open =
            head.unfilled.iter().position(|param| param.required).map_or(head.unfilled.len(), |at| at + 1);
        for param in &head.unfilled[..open] {
            let mut tail = &line[start..];
            if matches!(param.kind, Kind::Who { .. } | Kind::Text) {
                tail = tail.rsplit(',').next().unwrap_or(tail).trim_start();
            }
            if matches!(param.kind, Kind::Phrase { .. } | Kind::Text) {
                tail = tail
                    .split_once(' ')
                    .filter(|(count, _)| count.parse::<Expr>().is_ok())
                    .map_or(tail, |(_, name)| name);
            }
            let choices = match param.lead {
                Some(lead) => vec![Choice::new(lead, param.label)],
                None => choices_for(campaign, head.command, *param, &head.args),
            };
            let choices = matching(choices, tail);
            let finished = tail.ends_with(' ')
                && choices.iter().any(|choice| words::fold(&choice.value) == words::fold(tail));
            // A name that is followed by a space is done with, even if it is only a prefix.
            let passed = tail.ends_with(' ')
                && matches!(param.kind, Kind::Who { .. })
                && campaign.who(tail, Among::Anything).is_ok();
            if !choices.is_empty() && !finished && !passed {
                return Completion { start: line.len() - tail.len(), choices };
            }
        }
        let keys = head.command.verb.fields.iter().filter(|key| head.args.field_text(key).is_none());
        let keys = matching(keys.map(|key| Choice::new(format!("{key}="), "")).collect(), &line[start..]);
        if !keys.is_empty() && !line[start..].contains([' ', '=']) {
            return Completion { start, choices: keys };
        }
    }
    Completion::default()
}
