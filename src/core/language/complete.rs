//! Completion: what could be typed next on an unfinished line.
//!
//! A half-typed name may be several words. So each of the last few words is tried in turn as the start of the
//! unfinished part, and the line before it is parsed to find which parameters are still open.

use super::{Among, Args, Command, ParamSpec, Shape, parse::parse, split_words, verbs};
use crate::core::{engine::prelude::*, model::Viewer};

/// The most words that one half-typed name can be.
const LONGEST_NAME: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// The byte offset from which a choice replaces the rest of the line.
    pub start: usize,
    pub choices: Vec<Choice>,
}

/// Keeps the choices that begin with `typed`, followed by those with a later word that does.
fn matching(choices: Vec<Choice>, typed: &str) -> Vec<Choice> {
    let typed = text::fold(typed);
    let begins = |text: &str| text::fold(text).starts_with(&typed);
    let (mut first, rest): (Vec<_>, Vec<_>) = choices.into_iter().partition(|choice| begins(&choice.label));
    first.extend(rest.into_iter().filter(|choice| choice.label.split(' ').any(begins)));
    first
}

pub fn complete(campaign: &Campaign, viewer: Viewer, line: &str) -> Completion {
    let typed = split_words(line);
    let between_words = line.ends_with(char::is_whitespace);
    // The first word is still being typed, so the choices are commands.
    if typed.len() + usize::from(between_words) <= 1 {
        let verbs =
            verbs(campaign.rules, viewer).iter().map(|verb| Choice::pass(verb.name, verb.help)).collect_vec();
        return Completion { start: 0, choices: matching(verbs, line) };
    }
    let starts = typed.iter().skip(1).map(|word| word.start).chain(between_words.then_some(line.len()));
    for start in starts.skip(typed.len().saturating_sub(LONGEST_NAME + 1)) {
        let Ok(head) = parse(campaign, viewer, &line[..start]) else { continue };
        let mut args = Args::default();
        // A refusal is ignored, because the arguments are only used to narrow the suggestions.
        let _ = head.read(campaign, &mut args);
        // The next word can belong to any unfilled parameter up to the first required one.
        let first_required = head.unfilled.iter().position(|param| param.required);
        let open_count = first_required.map_or(head.unfilled.len(), |index| index + 1);
        for param in &head.unfilled[..open_count] {
            let tail = unfinished_part(param.shape, &line[start..]);
            let choices = matching(choices_for(campaign, head.command, param, &args), tail);
            // After a space, a whole choice needs no completing. Nor does a prefix that finds someone.
            let is_finished = tail.ends_with(' ')
                && (choices.iter().any(|choice| text::fold(&choice.label) == text::fold(tail))
                    || (matches!(param.shape, Shape::Who { .. })
                        && campaign.who(tail, Among::Anything).is_ok()));
            if !choices.is_empty() && !is_finished {
                return Completion { start: line.len() - tail.len(), choices };
            }
        }
        let keys = head.command.verb.fields.iter().filter(|key| head.fields.text(key).is_none());
        let keys =
            matching(keys.map(|key| Choice::pass(&format!("{key}="), "")).collect_vec(), &line[start..]);
        if !keys.is_empty() && !line[start..].contains([' ', '=']) {
            return Completion { start, choices: keys };
        }
    }
    Completion::default()
}

/// The end of `typed` that a choice would replace: the last entry of a list, without a leading count.
fn unfinished_part(shape: Shape, mut typed: &str) -> &str {
    if matches!(shape, Shape::Who { .. } | Shape::Text) {
        typed = typed.rsplit(',').next().unwrap_or(typed).trim_start();
    }
    if matches!(shape, Shape::Phrase { .. } | Shape::Text)
        && let Some((count, name)) = typed.split_once(' ')
        && count.parse::<Expr>().is_ok()
    {
        return name;
    }
    typed
}

/// A parameter's keyword if it has one, and otherwise its values.
fn choices_for(campaign: &Campaign, command: &Command, param: &ParamSpec, args: &Args) -> Vec<Choice> {
    if let Some(keyword) = param.lead {
        return vec![Choice::pass(keyword, &param.label())];
    }
    let slots = command.slots.iter().filter(|slot| slot.spec.key == param.key);
    slots.flat_map(|slot| slot.choices(campaign, args)).collect_vec()
}
