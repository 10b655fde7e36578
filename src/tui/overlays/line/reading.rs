//! Works out what the text on the line stands for: what Enter would do, and the choices to list beneath it.
//!
//! Dice such as `3d6` are rolled. Otherwise `key_reading.rs` says whether the text begins with a key. If it does not,
//! it is a command, a sentence, or words to search the menu for, in that order. A guess at a word is only ever
//! offered, and Enter then puts it on the line, so that no ordinary word changes the game.

use std::rc::Rc;

use super::{KeyAction, LineContext};
use crate::{
    core::{
        engine::{Action, ArgValue, Asked, Asking, Choice},
        game::View,
        language::{CommandInfo, Request, quote_list_entry},
        model::Id,
    },
    text::{CollectVec, LookupError, SharedSort, fold, is_plural_of},
    tui::{
        overlays::{
            Response,
            menu::{MenuEffect, MenuItem, OnChoose},
        },
        widgets::picker::rank,
    },
    values::{dice::Expr, refusal::Refusal},
};

#[derive(Clone, Default)]
pub(super) enum OnEnter {
    Run(String),
    /// This text takes the place of what was typed.
    Fill(String),
    Respond(OnChoose),
    #[default]
    Nothing,
}

#[derive(Default)]
pub(super) struct LineChoice {
    pub label: String,
    pub note: String,
    pub group: &'static str,
    /// What the preview says of the choice, if running it would say nothing.
    pub about: String,
    /// The text that Tab puts on the line.
    pub text: Option<String>,
    pub on_enter: OnEnter,
    pub parked_draft_seed: Option<u64>,
}

#[derive(Default)]
pub(super) struct Reading {
    /// What Enter does while no choice is picked.
    pub on_enter: OnEnter,
    /// What the preview says, if running the line would say nothing.
    pub about: String,
    pub choices: Vec<LineChoice>,
    /// Whether the first choice is picked before any arrow is pressed.
    pub picks_first: bool,
    pub shows_groups: bool,
    /// Whether the text is plainly half typed, so that its refusal need not be shown.
    pub is_unfinished: bool,
}

pub(super) struct Reader<'a> {
    pub context: &'a LineContext,
    pub view: &'a dyn View,
}

pub(super) fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

/// Turns each choice into one that Enter only puts on the line.
pub(super) fn offered(choices: Vec<LineChoice>) -> impl Iterator<Item = LineChoice> {
    choices
        .into_iter()
        .filter_map(|choice| Some(LineChoice { on_enter: OnEnter::Fill(choice.text.clone()?), ..choice }))
}

impl Reader<'_> {
    pub fn read(&self, text: &str) -> Reading {
        let text = text.trim_start().trim_start_matches(':').trim_start();
        let Some(key) = text.chars().next() else {
            return Reading { about: "Type a command, or say what happens.".into(), ..Reading::default() };
        };
        if key.is_ascii_digit()
            && text.contains('d')
            && text.parse::<Expr>().is_ok_and(|dice| dice.comment.is_empty())
        {
            return self.read_command(&format!("roll {text}"));
        }
        self.read_with_key(key, text).unwrap_or_else(|| self.read_without_key(text))
    }

    pub(super) fn command_called(&self, name: &str) -> Option<&CommandInfo> {
        self.context.verbs.iter().find(|verb| verb.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn creatures_called(&self, typed: &str) -> Option<Vec<Id>> {
        self.view.find(typed).ok()
    }

    /// The action that a line stands for, and whether it would stop to ask for anything but dice.
    pub(super) fn meaning(&self, line: &str) -> Result<(Action, bool), Refusal> {
        let request = Request { selected: self.context.selected, ..Request::new(line, Asking::Preview) };
        let (_, outcome) = self.view.preview(&request)?;
        let asks = outcome.question.is_some_and(|question| !matches!(question.asked, Asked::Roll { .. }));
        Ok((Action { args: outcome.action.args, ..Action::new(&outcome.action.verb) }, asks))
    }

    /// The items that `typed` finds with a rank no worse than `loosest`, best first.
    pub(super) fn matching(&self, items: &[MenuItem], typed: &str, loosest: usize) -> Vec<LineChoice> {
        let rank_of = |item: &MenuItem| match typed {
            "" => Some(0),
            _ if item.is_repeat => None,
            _ => rank(typed, &item.label, &item.note, &item.synonyms).filter(|rank| *rank <= loosest),
        };
        let mut ranked =
            items.iter().zip(0..).filter_map(|(item, index)| Some((rank_of(item)?, index))).collect_vec();
        ranked.shared_sort();
        ranked.into_iter().map(|(_, index): (usize, usize)| self.menu_choice(&items[index])).collect_vec()
    }

    fn menu_choice(&self, item: &MenuItem) -> LineChoice {
        let (text, on_enter) = match &item.effect {
            MenuEffect::Respond(respond) => (None, OnEnter::Respond(respond.clone())),
            MenuEffect::Type(word) => {
                let listed = self.context.keys.iter().find(|listed| listed.name == *word);
                let on_enter = match listed.map(|listed| (listed.key, &listed.action)) {
                    None => OnEnter::Run((*word).to_owned()),
                    Some((key, KeyAction::Opens)) => {
                        OnEnter::Respond(Rc::new(move |_| Response::Press(key, None)))
                    }
                    Some((key, _)) => OnEnter::Fill(key.into()),
                };
                (Some(format!("{word} ")), on_enter)
            }
        };
        let MenuItem { label, note, group, description, parked_draft_seed, .. } = item.clone();
        LineChoice { label, note, group, about: description, text, on_enter, parked_draft_seed }
    }

    /// Reads a line that begins with no key: a command in full, table talk, or words to search the menu for.
    pub(super) fn read_without_key(&self, text: &str) -> Reading {
        let word = first_word(text);
        let is_one_word = word == text.trim_end();
        if self.command_called(word).is_some() {
            return self.read_command(text);
        }
        let folded = fold(word);
        let mut verbs = self.context.verbs.iter();
        let begins_command =
            verbs.any(|verb| fold(verb.name).starts_with(&folded) || is_plural_of(&folded, verb.name));
        let is_name = self.creatures_called(word.trim_end_matches("'s")).is_some();
        if !is_one_word && begins_command && !is_name {
            return self.read_command(text);
        }
        let is_understood = !(is_one_word && begins_command) && self.meaning(text).is_ok();
        let mut reading = Reading { on_enter: OnEnter::Run(text.trim().to_owned()), ..Reading::default() };
        if is_understood {
            return reading;
        }
        if is_name && (word.len() > 2 || !is_one_word) {
            reading.about = format!("Say what happens, as in: {word} takes 5");
            reading.is_unfinished = text.split_whitespace().count() < 3;
            if !(is_one_word && begins_command) {
                return reading;
            }
        }
        reading.choices = offered(self.matching(&self.context.menu, text.trim(), usize::MAX)).collect_vec();
        reading.picks_first = !reading.choices.is_empty();
        // The start of a command's name may be an ordinary word, as "red" is, so it never runs as it stands.
        if is_one_word && begins_command && reading.choices.is_empty() {
            reading.on_enter = OnEnter::Nothing;
        }
        reading
    }

    /// Reads a command, with the choices for the argument that is being typed.
    pub(super) fn read_command(&self, line: &str) -> Reading {
        let about = self.command_called(first_word(line)).map_or("", |verb| verb.help);
        let line = &if line.contains(' ') { line.to_owned() } else { format!("{line} ") };
        let completion = self.view.complete(line);
        let (head, typed) = line.split_at(completion.start);
        // A keyword or a field is listed only once a letter of it is typed.
        let is_listed = |choice: &Choice| choice.value.is_some() || !typed.is_empty();
        let choice = |Choice::<ArgValue> { label, note, value, .. }| {
            let text = if label.ends_with('=') {
                format!("{head}{label}")
            } else {
                format!("{head}{} ", quote_list_entry(&label))
            };
            let on_enter = if value.is_some() {
                OnEnter::Run(text.trim().to_owned())
            } else {
                OnEnter::Fill(text.clone())
            };
            LineChoice {
                about: note.clone(),
                label,
                note,
                text: Some(text),
                on_enter,
                ..LineChoice::default()
            }
        };
        let choices = completion.choices.into_iter().filter(is_listed).map(choice).collect_vec();
        let picks_first = choices.first().is_some_and(|first| self.is_safe_to_pick(line, typed, first));
        let (on_enter, is_unfinished) = (OnEnter::Run(line.trim().to_owned()), !choices.is_empty());
        Reading {
            on_enter,
            about: about.to_owned(),
            choices,
            picks_first,
            shows_groups: false,
            is_unfinished,
        }
    }

    /// Whether Enter may take `first` for the half-typed word. It may not where the line already means something
    /// else, so that `bell` is never taken for belladonna, nor for a number that two places share.
    fn is_safe_to_pick(&self, line: &str, typed: &str, first: &LineChoice) -> bool {
        let OnEnter::Run(completed) = &first.on_enter else { return false };
        if typed.is_empty() || !first.label.to_lowercase().starts_with(&typed.to_lowercase()) {
            return false;
        }
        match self.meaning(line) {
            Ok(meaning) => self.meaning(completed) == Ok(meaning),
            Err(Refusal::Name(LookupError::Ambiguous { .. })) => {
                !line.ends_with(|c: char| c.is_ascii_digit())
            }
            Err(_) => true,
        }
    }
}
