//! Decides whether the text on the line begins with a key, and reads it if so.
//!
//! A key is written in one of three ways, which are tried in this order:
//!
//! 1. As its whole word, as in `edit Tam`.
//! 2. Apart from what follows it, as in `d 5` or `d5`, unless the text is plainly a sentence.
//! 3. Joined to the name of a listed thing, as in `csleep`, unless that could be an ordinary word.
//!
//! Most keys only begin a command. A screen key, which is a `LineKey`, does something else, such as opening a list.

use std::rc::Rc;

use super::{
    KeyAction, LineKey,
    keys::{could_be_word, stands_apart},
    reading::{LineChoice, OnEnter, Reader, Reading, first_word, offered},
};
use crate::{
    core::language::{CommandInfo, Shape},
    text::{CollectVec, fold, is_plural_of},
    tui::{
        overlays::{FileTransfer, Response, adventure_import::parse_path, menu::OnChoose},
        widgets::picker::WORD_MATCH,
    },
    values::refusal::Refusal,
};

/// The dice that people have, as they are written after a count.
const USUAL_DICE: [&str; 8] = ["d3", "d4", "d6", "d8", "d10", "d12", "d20", "d100"];

fn is_path(text: &str) -> bool {
    text.contains(['.', '/', '\\', '~'])
}

impl Reader<'_> {
    /// Reads a text whose first letter is `key`. It returns `None` if that letter is not meant as a key.
    pub(super) fn read_with_key(&self, key: char, text: &str) -> Option<Reading> {
        let (word, after_key) = (first_word(text), &text[key.len_utf8()..]);
        if let Some(reading) = self.read_spelled_key(word, text[word.len()..].trim_start()) {
            return Some(reading);
        }
        if !stands_apart(key, after_key) {
            return self.read_joined_key(key, text);
        }
        let reading = self.read_key(key, after_key.trim_start())?;
        (!self.is_sentence(key, text, &reading)).then(|| self.with_choice_of_dice(text, reading))
    }

    /// Whether a text is table talk, although it could also be read as `as_key`.
    fn is_sentence(&self, key: char, text: &str, as_key: &Reading) -> bool {
        let word = first_word(text);
        if word == text.trim_end() {
            return false;
        }
        // In `g2 takes 5`, the first word is short for Goblin 2. But `d2 Pip` is damage, even beside a Dwarf 2.
        if word.len() > 1 && self.creatures_called(word).is_some() {
            return self.goes_through(text) || !self.takes_amount(key);
        }
        // In `a goblin attacks` the first word is an article, which shows because the key makes nothing of the rest.
        let key_fails = match &as_key.on_enter {
            OnEnter::Run(line) => self.meaning(line).is_err(),
            _ => as_key.choices.is_empty(),
        };
        key_fails && self.goes_through(text)
    }

    /// Whether a line would run with no question but dice. One that the referee can overrule counts, since it was
    /// understood.
    fn goes_through(&self, line: &str) -> bool {
        matches!(self.meaning(line), Ok((_, false)) | Err(Refusal::Overrulable(_)))
    }

    /// Reads a text such as `csleep`, whose first word is longer than a key.
    fn read_joined_key(&self, key: char, text: &str) -> Option<Reading> {
        let (word, after_key) = (first_word(text), &text[key.len_utf8()..]);
        let name = first_word(after_key);
        if name.len() < 2 || self.command_called(word).is_some() || self.creatures_called(word).is_some() {
            return None;
        }
        let singular = name.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(name);
        let completions = self.read_key(key, singular)?.choices;
        // A label that ends in `=` is a field, so "gas" is not `g` with `as=`.
        let mut labels = completions.iter().map(|choice| &choice.label).filter(|label| !label.ends_with('='));
        let is_whole_name = self.creatures_called(name).is_none()
            && labels.any(|label| fold(label) == fold(name) || is_plural_of(&fold(name), label));
        let is_sentence = || word != text.trim_end() && self.goes_through(text);
        if !completions.is_empty() && !could_be_word(word, is_whole_name) && !is_sentence() {
            return self.read_key(key, after_key);
        }
        // While an ordinary word is still being typed, the command's choices are offered beneath its own.
        let is_being_typed = word == text && self.screen_key(key).is_none();
        is_being_typed.then(|| self.word_with_offers(word, completions))
    }

    /// Reads one word as it stands, and adds `offers` that Enter only puts on the line. They are left out if the word
    /// is itself a choice, and are picked first only if the word means nothing.
    fn word_with_offers(&self, word: &str, offers: Vec<LineChoice>) -> Reading {
        let mut reading = self.read_without_key(word);
        if reading.choices.iter().all(|choice| choice.label != word) {
            reading.picks_first |= reading.choices.is_empty() && !self.goes_through(word);
            reading.choices.extend(offered(offers));
        }
        reading
    }

    fn command_of_key(&self, key: char) -> Option<&CommandInfo> {
        self.context.verbs.iter().find(|verb| verb.key == Some(key))
    }

    fn screen_key(&self, key: char) -> Option<&LineKey> {
        self.context.keys.iter().find(|screen_key| screen_key.key == key)
    }

    fn takes_amount(&self, key: char) -> bool {
        self.command_of_key(key).is_some_and(|verb| {
            verb.params.iter().any(|param| param.required && param.shape == Shape::Amount)
        })
    }

    /// Reads a key's whole word as the key, as with `print` or `edit Tam`. A command with arguments is left alone.
    fn read_spelled_key(&self, word: &str, rest: &str) -> Option<Reading> {
        let screen_key =
            self.context.keys.iter().find(|screen_key| screen_key.name.eq_ignore_ascii_case(word))?;
        let is_name = matches!(screen_key.action, KeyAction::Opens)
            && self.creatures_called(rest).is_some_and(|ids| ids.len() == 1);
        (rest.is_empty() || is_name || self.command_called(screen_key.name).is_none())
            .then(|| self.read_key(screen_key.key, rest))?
    }

    /// Reads a key and the text after it. It returns `None` if there is no such key.
    fn read_key(&self, key: char, rest: &str) -> Option<Reading> {
        let command = || {
            let verb = self.command_of_key(key)?;
            Some(self.read_command(&self.view.spell_out(verb, rest, self.context.selected)))
        };
        let Some(screen_key) = self.screen_key(key) else { return command() };
        let about = screen_key.about.clone();
        let responding = |about, respond: OnChoose| Reading {
            about,
            on_enter: OnEnter::Respond(respond),
            ..Reading::default()
        };
        let choices = match &screen_key.action {
            KeyAction::Lists(items) => self.matching(items, rest, WORD_MATCH),
            KeyAction::ListsMenu => self.matching(&self.context.menu, rest, usize::MAX),
            _ => Vec::new(),
        };
        if screen_key.takes_path && !rest.is_empty() && (choices.is_empty() || is_path(rest)) {
            let path = parse_path(rest);
            let about = format!("Enter → Import {}", path.display());
            return Some(responding(
                about,
                Rc::new(move |_| Response::Share(FileTransfer::Import(path.clone(), None))),
            ));
        }
        let named =
            self.creatures_called(rest).filter(|ids| ids.len() == 1 && self.command_of_key(key).is_some());
        Some(match &screen_key.action {
            _ if !choices.is_empty() => {
                let shows_groups = matches!(screen_key.action, KeyAction::ListsMenu) && rest.is_empty();
                let with_question = |choice: LineChoice| LineChoice {
                    about: if choice.about.is_empty() { about.clone() } else { choice.about },
                    ..choice
                };
                let choices = choices.into_iter().map(with_question).collect_vec();
                Reading { choices, picks_first: true, shows_groups, ..Reading::default() }
            }
            KeyAction::Opens if rest.is_empty() || named.is_some() => {
                let named = named.map(|ids| ids[0]);
                responding(format!("Enter → {about}"), Rc::new(move |_| Response::Press(key, named)))
            }
            KeyAction::StandsFor(line) if rest.is_empty() || self.command_of_key(key).is_none() => {
                self.read_command(&format!("{line} {rest}"))
            }
            KeyAction::Unavailable if rest.is_empty() => Reading { about, ..Reading::default() },
            _ => command()
                .unwrap_or_else(|| Reading { about: "Nothing matches.".into(), ..Reading::default() }),
        })
    }

    /// `d` is the key for damage, so `d6` may be six damage or a die, and both are offered. If digits came just
    /// before, as in `3d6`, the roll is the first choice, because it changes nothing.
    fn with_choice_of_dice(&self, text: &str, mut reading: Reading) -> Reading {
        let die = text.split(|c: char| c != 'd' && !c.is_ascii_digit()).next().unwrap_or_default();
        let (count, OnEnter::Run(wounding)) = (&self.context.digits_before, &reading.on_enter) else {
            return reading;
        };
        if USUAL_DICE.contains(&die) && (!count.is_empty() || text == die) {
            let running = |line: &String| LineChoice {
                label: line.clone(),
                on_enter: OnEnter::Run(line.clone()),
                ..LineChoice::default()
            };
            let rolling = &format!("roll {count}{text}");
            let lines = if count.is_empty() { [wounding, rolling] } else { [rolling, wounding] };
            reading.choices = lines.map(running).into();
            reading.picks_first = true;
        }
        reading
    }
}
