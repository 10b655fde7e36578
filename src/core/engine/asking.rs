//! How an action stops to ask for a choice.
//!
//! A handler asks as if the answer were there. If it is not, the action stops with a `Question`, and
//! is played again from the start with one more `Answer`. Every answer goes into the trace.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{ArgType, ArgValue, BASKET, Basket, Key, Stock, prelude::*, trace::take_first};
use crate::{
    core::model::Fingerprint,
    text::Named,
    values::dice::{Rng, Stream},
};

/// How much an action asks, which depends on who is running it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// For scripts: a missing choice is refused.
    Never,
    /// For the screen: missing choices are asked, and so are the rolls that people make with real dice.
    AsNeeded,
    /// For wizards: every choice and every roll is asked.
    Everything,
    /// For previews: the action stops at the first unanswered roll, so that it cannot give one away.
    Preview,
    /// For a wizard's preview: once there is a character, the action also stops at the next choice.
    NextStep,
}

impl Asking {
    pub fn is_preview(self) -> bool {
        matches!(self, Self::Preview | Self::NextStep)
    }
}

/// Why an action ended before it was done.
#[derive(Clone, Debug)]
pub enum Stop {
    /// The refusal is boxed, because thousands of calls pass a `Stop` up.
    Refused(Box<Refusal>),
    /// The action needs a roll or a choice. Apply it again with the answer.
    Ask(Box<Question>),
}

impl<E: Into<Refusal>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Refused(Box::new(error.into()))
    }
}

pub type Played<T = ()> = Result<T, Stop>;

impl std::fmt::Display for Question {
    /// Writes the prompt. For a roll it adds the dice, what they must show, and the chance that they will.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.asked {
            Asked::Choice { .. } | Asked::Basket(_) => f.write_str(&self.prompt),
            Asked::Roll { pool, bonus: 0, test: None } => write!(f, "{}: {pool}", self.prompt),
            Asked::Roll { pool, bonus, test: None } => write!(f, "{}: {pool}{bonus:+}", self.prompt),
            Asked::Roll { pool, test: Some(test), .. } => {
                let needed = test.needs - test.bonus;
                write!(f, "{}: {pool}{:+}, needing {needed} on the dice", self.prompt, test.bonus)?;
                test.chance().map_or(Ok(()), |chance| write!(f, " ({chance})"))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Asked {
    Roll {
        pool: Pool,
        /// What will be added to the dice.
        bonus: i64,
        test: Option<Test>,
    },
    /// If `free`, any text will do and the choices are suggestions.
    Choice { choices: Vec<Choice>, free: bool },
    /// The answer is a `Basket`.
    Basket(Stock),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub key: Key,
    pub prompt: String,
    pub asked: Asked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<T = ArgValue> {
    /// The answer itself, or `None` for the choice to pass.
    pub value: Option<T>,
    pub label: String,
    pub note: String,
    /// Other words that find the choice when they are typed.
    pub synonyms: Vec<String>,
}

impl<T> Choice<T> {
    pub fn new(chosen: T, note: impl ToString) -> Self
    where
        T: ToString,
    {
        let label = chosen.to_string();
        Self::labelled(chosen, label, note)
    }

    pub fn labelled(chosen: T, label: impl ToString, note: impl ToString) -> Self {
        Self { value: Some(chosen), label: label.to_string(), note: note.to_string(), synonyms: Vec::new() }
    }

    pub fn pass(label: &str, note: &str) -> Self {
        Self { value: None, label: label.to_owned(), note: note.to_owned(), synonyms: Vec::new() }
    }

    /// The values of all choices but the one to pass.
    pub fn values(choices: &[Self]) -> Vec<T>
    where
        T: Clone,
    {
        choices.iter().filter_map(|choice| choice.value.clone()).collect_vec()
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Choice<U> {
        Choice { value: self.value.map(change), label: self.label, note: self.note, synonyms: self.synonyms }
    }
}

impl<T> Named for Choice<T> {
    fn name(&self) -> &str {
        &self.label
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub key: Key,
    pub given: Given,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Given<T = ArgValue> {
    /// The value of the choice that was picked, or `None` for a pass.
    Picked(Option<T>),
    /// Text that was typed. For a roll, empty text means that the program rolls it.
    Typed(String),
    /// The program makes this roll, and all that follow up to the next choice.
    RollTheRest,
}

type ReadTyped<T> = fn(&str) -> Result<T, Refusal>;

/// A question as a handler writes it, whose answer is a `T`. A `Question` is the same with `T` erased.
pub struct Ask<T> {
    prompt: String,
    choices: Vec<Choice<T>>,
    /// Parses a typed answer. It is present only if answers beyond the choices are allowed.
    read: Option<ReadTyped<T>>,
}

impl<T: ArgType> Ask<T> {
    pub fn new(prompt: impl Into<String>, choices: impl IntoIterator<Item = Choice<T>>) -> Self {
        Self { prompt: prompt.into(), choices: choices.into_iter().collect_vec(), read: None }
    }

    /// Accepts any text that parses as a `T`, so that the choices are only suggestions.
    #[must_use]
    pub fn or_typed(self) -> Self
    where
        T: FromStr<Err: Into<Refusal>>,
    {
        Self { read: Some(|text| text.parse().map_err(Into::into)), ..self }
    }

    fn question(self, key: &'static str) -> Question {
        let choices = self.choices.into_iter().map(|choice| choice.map(ArgValue::new)).collect_vec();
        Question {
            key: key.into(),
            prompt: self.prompt,
            asked: Asked::Choice { choices, free: self.read.is_some() },
        }
    }

    /// Turns a reply into its value, or `None` for a pass. A closed question refuses what is not a choice.
    fn accept(self, given: Given) -> Result<Option<T>, Refusal> {
        let picked = match (given, self.read) {
            // A pass is the default `ArgValue`, JSON null, which is also what a `Choice` with no value holds.
            (Given::Picked(picked), Some(_)) => return picked.unwrap_or_default().get(),
            (Given::Picked(picked), None) => picked.unwrap_or_default(),
            (Given::Typed(text), Some(_)) if text.is_empty() => return Ok(None),
            (Given::Typed(text), Some(read)) => return read(&text).map(Some),
            (Given::Typed(text), None) if !text.is_empty() => {
                let by_value =
                    self.choices.iter().find(|choice| ArgValue::of(&choice.value) == ArgValue::of(&text));
                let choice = by_value.map_or_else(|| text::find("choice", &text, &self.choices), Ok)?;
                ArgValue::of(&choice.value)
            }
            // An empty text, or an answer that is meant for dice, picks no choice and so passes.
            (Given::Typed(_) | Given::RollTheRest, _) => ArgValue::default(),
        };
        match self.choices.into_iter().find(|choice| ArgValue::of(&choice.value) == picked) {
            Some(choice) => Ok(choice.value),
            None => refuse!("{} The answer that was given is not among the choices now.", self.prompt),
        }
    }
}

impl Question {
    /// Stops an action to ask this question. A script is refused instead, as is anyone who has nothing to
    /// choose from. `usage` shows how to give the answer on the line.
    pub fn stop(self, asking: Asking, usage: &str) -> Stop {
        const MOST_LISTED: usize = 14;
        let prompt = &self.prompt;
        let message = match &self.asked {
            Asked::Choice { choices, free: false } if choices.is_empty() => {
                format!("{prompt} There is nothing to choose from. Use: {usage}")
            }
            _ if asking != Asking::Never => return Stop::Ask(Box::new(self)),
            Asked::Choice { choices, free: false } if choices.len() <= MOST_LISTED => {
                let labels = listed(choices.iter().map(|choice| &choice.label), "or");
                format!("{prompt} Choose {labels}. Use: {usage}")
            }
            _ => format!("{prompt} Use: {usage}"),
        };
        Refusal::Rule(message).into()
    }
}

impl Play {
    pub(super) fn take_answer(&mut self, key: &Key) -> Option<Given> {
        let index = self.answers.iter().position(|answer| answer.key.serves(key))?;
        Some(self.answers.remove(index).given)
    }

    /// Finds the answer to a question, or stops to ask it if `asks`. If not `asks`, the answer in the
    /// `earlier` trace is used. Returns `None` if there is no answer, and `Some(None)` for a pass.
    fn ask_if<T: ArgType>(
        &mut self,
        asks: bool,
        key: &'static str,
        ask: impl FnOnce(&Self) -> Ask<T>,
    ) -> Played<Option<Option<T>>> {
        let earlier = self.take_earlier_answer(key).filter(|_| !asks).map(|value| Given::Picked(Some(value)));
        let given = self.take_answer(&key.into()).or(earlier);
        // `Given::RollTheRest` lasts only up to the next choice that a wizard shows: one that is asked, is already
        // answered, or would be asked if this were not a preview.
        if asks || given.is_some() || self.asking.is_preview() {
            self.rolls_rest = false;
        }
        let Some(given) = given else {
            return if asks { Err(Stop::Ask(Box::new(ask(self).question(key)))) } else { Ok(None) };
        };
        let answer = ask(self).accept(given)?;
        self.trace.answers.push_back((key.into(), ArgValue::of(&answer)));
        Ok(Some(answer))
    }

    fn take_earlier_answer(&mut self, key: &'static str) -> Option<ArgValue> {
        take_first(&mut self.earlier.answers, |saved, _| saved.0 == key)
    }

    /// Whether the choices that only a wizard asks are being asked.
    pub fn is_guiding(&self) -> bool {
        self.asking == Asking::Everything || (self.asking == Asking::NextStep && self.subject.is_some())
    }

    /// Asks what a buyer takes from a shop. Returns `None` in a script, where nobody can be asked.
    pub fn basket(&mut self, stock: impl FnOnce(&Self) -> Stock) -> Played<Option<Basket>> {
        self.rolls_rest = false;
        let basket: Basket = match (self.take_answer(&BASKET.into()), self.take_earlier_answer(BASKET)) {
            (Some(Given::Picked(Some(value))), _) | (None, Some(value)) => value.get()?,
            (Some(_), _) => Basket::default(),
            (None, None) if self.asking == Asking::Never => return Ok(None),
            (None, None) => {
                let question =
                    Question { key: BASKET.into(), prompt: "Shop".into(), asked: Asked::Basket(stock(self)) };
                return Err(Stop::Ask(Box::new(question)));
            }
        };
        self.trace.answers.push_back((BASKET.into(), ArgValue::of(&basket)));
        Ok(Some(basket))
    }

    fn is_interactive(&self) -> bool {
        matches!(self.asking, Asking::AsNeeded | Asking::Everything)
    }

    /// Asks for a choice that the action cannot do without. `usage` tells a script how to give it.
    pub fn need<T: ArgType>(&mut self, key: &'static str, usage: &str, ask: Ask<T>) -> Played<T> {
        self.rolls_rest = false;
        let copy = || Ask { prompt: ask.prompt.clone(), choices: ask.choices.clone(), read: ask.read };
        let asks = self.is_interactive() && !ask.choices.is_empty();
        let answer = self.ask_if(asks, key, |_| copy())?.flatten();
        answer.ok_or_else(|| ask.question(key).stop(self.asking, usage))
    }

    /// Asks for a choice that a script may leave out. Returns `None` if it is left out or passed.
    pub fn offer<T: ArgType>(&mut self, key: &'static str, ask: Ask<T>) -> Played<Option<T>> {
        Ok(self.ask_if(self.is_interactive(), key, |_| ask)?.flatten())
    }

    /// Asks for a choice in a wizard only. `None` leaves the choice to the program, and `Some(None)` passes.
    pub fn guide<T: ArgType>(
        &mut self,
        key: &'static str,
        ask: impl FnOnce(&Self) -> Ask<T>,
    ) -> Played<Option<Option<T>>> {
        self.ask_if(self.is_guiding(), key, ask)
    }

    /// Records a choice that the program made. A replay gets the first choice back, if it is still valid.
    pub fn keep_choice<T: ArgType>(
        &mut self,
        key: &'static str,
        fresh: T,
        is_valid: impl Fn(&T) -> bool,
    ) -> T {
        let earlier = self.take_earlier_answer(key).and_then(|value| value.get().ok());
        let chosen = earlier.filter(is_valid).unwrap_or(fresh);
        self.trace.answers.push_back((key.into(), ArgValue::of(&chosen)));
        chosen
    }

    /// Picks one of `options` at random. The pick is never asked for as a roll.
    pub fn pick<T: ArgType + PartialEq>(&mut self, key: &'static str, options: &[T]) -> Option<T> {
        let fresh = self.rng.pick(options)?.clone();
        Some(self.keep_choice(key, fresh, |option| options.contains(option)))
    }

    /// As `pick`, for a name or the like. It leaves the dice alone, so editing such a list changes no roll.
    pub fn pick_flavour<T: ArgType + PartialEq>(&mut self, key: &'static str, options: &[T]) -> Option<T> {
        let salt = serde_json::json!((key, self.subject, self.trace.answers.len()));
        let seed = Fingerprint(self.rng.stream().fingerprint()).combined_with(&salt.to_string());
        let fresh = Rng::new(Stream::new(seed.0)).pick(options)?.clone();
        Some(self.keep_choice(key, fresh, |option| options.contains(option)))
    }

    /// Runs `steps` without asking anything, as when the referee's foes are rolled up. A preview still stops.
    pub fn unasked<T>(&mut self, steps: impl FnOnce(&mut Self) -> Played<T>) -> Played<T> {
        let asking = self.asking;
        if !asking.is_preview() {
            self.asking = Asking::Never;
        }
        let result = steps(self);
        self.asking = asking;
        result
    }
}
