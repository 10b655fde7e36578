//! What could come next on a line.

use super::{Among, Args, Shape, Vocabulary, parse::parse, split_words, verbs};
use crate::{engine::prelude::*, model::Viewer};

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
    let (mut first, rest): (Vec<_>, Vec<_>) = choices.into_iter().partition(|choice| begins(&choice.label));
    first.extend(rest.into_iter().filter(|choice| choice.label.split(' ').any(begins)));
    first
}

pub fn complete<R: Vocabulary>(campaign: &Campaign<R>, viewer: Viewer, line: &str) -> Completion {
    let typed = split_words(line);
    let between_words = line.ends_with(char::is_whitespace);
    if typed.len() + usize::from(between_words) <= 1 {
        let verbs = verbs::<R>(viewer).iter().map(|verb| Choice::pass(verb.name, verb.help)).collect();
        return Completion { start: 0, choices: matching(verbs, line) };
    }
    let starts = typed.iter().skip(1).map(|word| word.start).chain(between_words.then_some(line.len()));
    for start in starts.skip(typed.len().saturating_sub(LONGEST_NAME + 1)) {
        let Ok(head) = parse(campaign, viewer, &line[..start]) else { continue };
        let mut args = Args::default();
        // What could not be read only narrows the suggestions.
        let _ = head.read(campaign, &mut args);
        let open =
            head.unfilled.iter().position(|param| param.required).map_or(head.unfilled.len(), |at| at + 1);
        for param in &head.unfilled[..open] {
            let mut tail = &line[start..];
            if matches!(param.shape, Shape::Who { .. } | Shape::Text) {
                tail = tail.rsplit(',').next().unwrap_or(tail).trim_start();
            }
            if matches!(param.shape, Shape::Phrase { .. } | Shape::Text) {
                tail = tail
                    .split_once(' ')
                    .filter(|(count, _)| count.parse::<Expr>().is_ok())
                    .map_or(tail, |(_, name)| name);
            }
            let choices = match param.lead {
                Some(lead) => vec![Choice::pass(lead, &param.label())],
                None => head
                    .command
                    .slots
                    .iter()
                    .filter(|slot| slot.spec.key == param.key)
                    .flat_map(|slot| slot.choices(campaign, &args))
                    .collect(),
            };
            let choices = matching(choices, tail);
            let finished = tail.ends_with(' ')
                && choices.iter().any(|choice| words::fold(&choice.label) == words::fold(tail));
            // A name that is followed by a space is done with, even if it is only a prefix.
            let passed = tail.ends_with(' ')
                && matches!(param.shape, Shape::Who { .. })
                && campaign.who(tail, Among::Anything).is_ok();
            if !choices.is_empty() && !finished && !passed {
                return Completion { start: line.len() - tail.len(), choices };
            }
        }
        let keys = head.command.verb.fields.iter().filter(|key| head.fields.text(key).is_none());
        let keys = matching(keys.map(|key| Choice::pass(&format!("{key}="), "")).collect(), &line[start..]);
        if !keys.is_empty() && !line[start..].contains([' ', '=']) {
            return Completion { start, choices: keys };
        }
    }
    Completion::default()
}
