//! Works out what the text on the line stands for: what Enter would do, and the choices to list beneath it.
//!
//! The text is a key with something after it, or else it is read as it stands. A guess at a word is only ever
//! offered, and Enter then puts it on the line, so that no ordinary word changes the game.

use std::rc::Rc;

use super::{
    KeyAction, LineContext, LineKey,
    keys::{could_be_word, stands_apart},
};
use crate::{
    core::{
        engine::{Action, ArgValue, Asked, Asking, Choice},
        game::View,
        language::{CommandInfo, Request, Shape, quote_list_entry},
        model::Id,
    },
    text::{CollectVec, LookupError, SharedSort, fold, is_plural_of},
    tui::{
        overlays::{
            FileTransfer, Response,
            adventure_import::parse_path,
            menu::{MenuEffect, MenuItem, OnChoose},
        },
        widgets::picker::{WORD_MATCH, rank},
    },
    values::{dice::Expr, refusal::Refusal},
};

/// The dice that people have, as they are written after a count.
const USUAL_DICE: [&str; 8] = ["d3", "d4", "d6", "d8", "d10", "d12", "d20", "d100"];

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

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

fn is_path(text: &str) -> bool {
    text.contains(['.', '/', '\\', '~'])
}

/// Turns each choice into one that Enter only puts on the line.
fn offered(choices: Vec<LineChoice>) -> impl Iterator<Item = LineChoice> {
    choices
        .into_iter()
        .filter_map(|choice| Some(LineChoice { on_enter: OnEnter::Fill(choice.text.clone()?), ..choice }))
}

impl Reader<'_> {
    pub fn read(&self, text: &str) -> Reading {
        let text = text.trim_start().trim_start_matches(':').trim_start();
        let mut letters = text.chars();
        let Some(key) = letters.next() else {
            return Reading { about: "Type a command, or say what happens.".into(), ..Reading::default() };
        };
        if key.is_ascii_digit()
            && text.contains('d')
            && text.parse::<Expr>().is_ok_and(|dice| dice.comment.is_empty())
        {
            return self.command(&format!("roll {text}"));
        }
        let (word, after) = (first_word(text), letters.as_str());
        let rest = text[word.len()..].trim_start();
        if let Some(reading) = self.spelled_key(word, rest) {
            return reading;
        }
        if !stands_apart(key, after) {
            return self.word(key, text);
        }
        let Some(reading) = self.key(key, after.trim_start()) else { return self.as_typed(text) };
        // In `g2 takes 5` the first word is a name, and in `a goblin attacks` it is an article.
        let is_sentence = !rest.is_empty()
            && match (&reading.on_enter, word.len() > 1 && self.names(word).is_some()) {
                (_, true) => self.goes_through(text) || !self.takes_amount(key),
                (OnEnter::Run(line), false) => self.meaning(line).is_err() && self.goes_through(text),
                (_, false) => reading.choices.is_empty() && self.goes_through(text),
            };
        if is_sentence { self.as_typed(text) } else { self.with_dice(text, reading) }
    }

    fn verb(&self, is_wanted: impl Fn(&CommandInfo) -> bool) -> Option<&CommandInfo> {
        self.context.verbs.iter().find(|verb| is_wanted(verb))
    }

    fn line_key(&self, key: char) -> Option<&LineKey> {
        self.context.keys.iter().find(|own| own.key == key)
    }

    fn takes_amount(&self, key: char) -> bool {
        let verb = self.verb(|verb| verb.key == Some(key));
        verb.is_some_and(|verb| {
            verb.params.iter().any(|param| param.required && param.shape == Shape::Amount)
        })
    }

    fn names(&self, typed: &str) -> Option<Vec<Id>> {
        self.view.find(typed).ok()
    }

    /// The action that a line stands for, and whether it would stop to ask for anything but dice.
    fn meaning(&self, line: &str) -> Result<(Action, bool), Refusal> {
        let request = Request { selected: self.context.selected, ..Request::new(line, Asking::Preview) };
        let (_, outcome) = self.view.preview(&request)?;
        let asks = outcome.question.is_some_and(|question| !matches!(question.asked, Asked::Roll { .. }));
        Ok((Action { args: outcome.action.args, ..Action::new(&outcome.action.verb) }, asks))
    }

    fn goes_through(&self, line: &str) -> bool {
        matches!(self.meaning(line), Ok((_, false)) | Err(Refusal::Overrulable(_)))
    }

    /// Reads a key's whole word as the key, as with `print` or `edit Tam`. A command with arguments is left alone.
    fn spelled_key(&self, word: &str, rest: &str) -> Option<Reading> {
        let own = self.context.keys.iter().find(|own| own.name.eq_ignore_ascii_case(word))?;
        let is_name =
            matches!(own.action, KeyAction::Opens) && self.names(rest).is_some_and(|ids| ids.len() == 1);
        (rest.is_empty() || is_name || self.verb(|verb| verb.name == own.name).is_none())
            .then(|| self.key(own.key, rest))?
    }

    /// Reads a key and the text after it. It returns `None` if there is no such key.
    fn key(&self, key: char, rest: &str) -> Option<Reading> {
        let command = || {
            let verb = self.verb(|verb| verb.key == Some(key))?;
            Some(self.command(&self.view.spell_out(verb, rest, self.context.selected)))
        };
        let Some(own) = self.line_key(key) else { return command() };
        let about = own.about.clone();
        let responding = |about, respond: OnChoose| Reading {
            about,
            on_enter: OnEnter::Respond(respond),
            ..Reading::default()
        };
        let choices = match &own.action {
            KeyAction::Lists(items) => self.matching(items, rest, WORD_MATCH),
            KeyAction::ListsMenu => self.matching(&self.context.menu, rest, usize::MAX),
            _ => Vec::new(),
        };
        if own.takes_path && !rest.is_empty() && (choices.is_empty() || is_path(rest)) {
            let path = parse_path(rest);
            let about = format!("Enter → Import {}", path.display());
            return Some(responding(
                about,
                Rc::new(move |_| Response::Share(FileTransfer::Import(path.clone(), None))),
            ));
        }
        let named = self
            .names(rest)
            .filter(|ids| ids.len() == 1 && self.verb(|verb| verb.key == Some(key)).is_some());
        Some(match &own.action {
            _ if !choices.is_empty() => {
                let shows_groups = matches!(own.action, KeyAction::ListsMenu) && rest.is_empty();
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
            KeyAction::StandsFor(line)
                if rest.is_empty() || self.verb(|verb| verb.key == Some(key)).is_none() =>
            {
                self.command(&format!("{line} {rest}"))
            }
            KeyAction::Unavailable if rest.is_empty() => Reading { about, ..Reading::default() },
            _ => command()
                .unwrap_or_else(|| Reading { about: "Nothing matches.".into(), ..Reading::default() }),
        })
    }

    /// The items that `typed` finds with a rank no worse than `loosest`, best first.
    fn matching(&self, items: &[MenuItem], typed: &str, loosest: usize) -> Vec<LineChoice> {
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
                let own = self.context.keys.iter().find(|own| own.name == *word);
                let on_enter = match own.map(|own| (own.key, &own.action)) {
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

    /// Reads a line whose first word is longer than a key. Its first letter is still a key if the letters after it
    /// are a listed thing, and the whole could not be an ordinary word.
    fn word(&self, key: char, text: &str) -> Reading {
        let (word, after) = (first_word(text), &text[key.len_utf8()..]);
        let thing = first_word(after);
        let is_known =
            self.verb(|verb| verb.name.eq_ignore_ascii_case(word)).is_some() || self.names(word).is_some();
        let stem = thing.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(thing);
        let listed = self
            .key(key, stem)
            .filter(|_| !is_known && thing.len() > 1)
            .map(|reading| reading.choices)
            .unwrap_or_default();
        // A field's name is no thing, so "gas" is not `g` with `as=`.
        let mut labels = listed.iter().map(|choice| &choice.label).filter(|label| !label.ends_with('='));
        let is_whole = self.names(thing).is_none()
            && labels.any(|label| fold(label) == fold(thing) || is_plural_of(&fold(thing), label));
        let is_sentence = || word != text.trim_end() && self.goes_through(text);
        if !listed.is_empty()
            && !could_be_word(word, is_whole)
            && !is_sentence()
            && let Some(reading) = self.key(key, after)
        {
            return reading;
        }
        let mut reading = self.as_typed(text);
        if word == text && self.line_key(key).is_none() && !reading.choices.iter().any(|it| it.label == word)
        {
            let may_pick = reading.choices.is_empty() && !self.goes_through(text);
            reading.choices.extend(offered(listed));
            reading.picks_first |= may_pick;
        }
        reading
    }

    /// Reads a line that begins with no key: a command in full, table talk, or words to search the menu for.
    fn as_typed(&self, text: &str) -> Reading {
        let word = first_word(text);
        let is_one_word = word == text.trim_end();
        if self.verb(|verb| verb.name.eq_ignore_ascii_case(word)).is_some() {
            return self.command(text);
        }
        let folded = fold(word);
        let begins_command = self
            .verb(|verb| fold(verb.name).starts_with(&folded) || is_plural_of(&folded, verb.name))
            .is_some();
        let is_name = self.names(word.trim_end_matches("'s")).is_some();
        if !is_one_word && begins_command && !is_name {
            return self.command(text);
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
    fn command(&self, line: &str) -> Reading {
        let about =
            self.verb(|verb| verb.name.eq_ignore_ascii_case(first_word(line))).map_or("", |verb| verb.help);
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

    /// Offers to roll dice whose `d6` reads as damage. If digits came just before, as in `3d6`, the roll is the
    /// first choice, because it changes nothing.
    fn with_dice(&self, text: &str, mut reading: Reading) -> Reading {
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
