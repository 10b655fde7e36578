//! How an action stops to ask for a choice.
//!
//! A handler asks as if the answer were there. If it is not, the action stops with a `Question`, and
//! is played again from the start with one more `Answer`. Every answer goes into the trace.

use std::str::FromStr;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{BASKET, Basket, Key, Stock, Thing, action, prelude::*};
use crate::{
    dice::{Rng, Stream},
    model::Stamp,
    words::Named,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// For scripts: a missing choice is refused.
    Never,
    /// For the prompt: missing choices, and the rolls that the table makes by hand.
    AsNeeded,
    /// For wizards: every choice and every roll.
    Everything,
    /// Stops at the first unanswered roll, so that it cannot give one away.
    Preview,
    /// A wizard's preview. Once there is a sheet, it also stops at the first choice that is still to come.
    NextStep,
}

impl Asking {
    pub fn is_preview(self) -> bool {
        matches!(self, Self::Preview | Self::NextStep)
    }
}

#[derive(Clone, Debug)]
pub enum Stop {
    Refused(Refusal),
    /// The action needs a roll or a choice. Apply it again with the answer.
    Ask(Box<Question>),
}

impl<E: Into<Refusal>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

pub type Played<T = ()> = Result<T, Stop>;

impl std::fmt::Display for Question {
    /// The prompt, with the dice, what they must show and the chance that they will.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.asked {
            Asked::Choice { .. } | Asked::Basket(_) => f.write_str(&self.prompt),
            Asked::Roll { pool, bonus: 0, test: None } => write!(f, "{}: {pool}", self.prompt),
            Asked::Roll { pool, bonus, test: None } => write!(f, "{}: {pool}{bonus:+}", self.prompt),
            Asked::Roll { pool, test: Some(test), .. } => {
                write!(
                    f,
                    "{}: {pool}{:+}, needing {} on the dice",
                    self.prompt,
                    test.bonus,
                    test.needs - test.bonus
                )?;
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
pub struct Choice<T = Thing> {
    /// Nothing, for the choice to pass.
    pub thing: Option<T>,
    pub label: String,
    pub note: String,
}

impl<T> Choice<T> {
    pub fn new(thing: T, note: impl ToString) -> Self
    where
        T: ToString,
    {
        Self { label: thing.to_string(), thing: Some(thing), note: note.to_string() }
    }

    pub fn labelled(thing: T, label: impl ToString, note: impl ToString) -> Self {
        Self { thing: Some(thing), label: label.to_string(), note: note.to_string() }
    }

    pub fn pass(label: &str, note: &str) -> Self {
        Self { thing: None, label: label.to_owned(), note: note.to_owned() }
    }

    pub fn things(choices: &[Self]) -> Vec<T>
    where
        T: Clone,
    {
        choices.iter().filter_map(|choice| choice.thing.clone()).collect()
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Choice<U> {
        Choice { thing: self.thing.map(change), label: self.label, note: self.note }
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
pub enum Given<T = Thing> {
    Picked(Option<T>),
    /// For a roll, no words mean that the program rolls it.
    Typed(String),
    /// The program rolls this one, and those that follow up to the next choice.
    RollTheRest,
}

type ReadTyped<T> = fn(&str) -> Result<T, Refusal>;

/// A question whose answer is a `T`.
pub struct Ask<T> {
    prompt: String,
    choices: Vec<Choice<T>>,
    read: Option<ReadTyped<T>>,
}

impl<T: Serialize + DeserializeOwned> Ask<T> {
    pub fn new(prompt: impl Into<String>, choices: impl IntoIterator<Item = Choice<T>>) -> Self {
        Self { prompt: prompt.into(), choices: choices.into_iter().collect(), read: None }
    }

    /// Makes the choices mere suggestions.
    #[must_use]
    pub fn or_typed(self) -> Self
    where
        T: FromStr<Err: Into<Refusal>>,
    {
        Self { read: Some(|text| text.parse().map_err(Into::into)), ..self }
    }

    fn question(self, key: &'static str) -> Question {
        let choices = self.choices.into_iter().map(|choice| choice.map(|thing| Thing::of(&thing))).collect();
        Question {
            key: key.into(),
            prompt: self.prompt,
            asked: Asked::Choice { choices, free: self.read.is_some() },
        }
    }

    fn settle(self, given: Given) -> Result<Option<T>, Refusal> {
        let thing = match (given, self.read) {
            (Given::Picked(thing), Some(_)) => return thing.unwrap_or_default().get(),
            (Given::Typed(text), Some(read)) => return (!text.is_empty()).then(|| read(&text)).transpose(),
            (Given::Typed(text), None) if !text.is_empty() => {
                let named = self.choices.iter().find(|choice| Thing::of(&choice.thing) == Thing::of(&text));
                Thing::of(&named.map_or_else(|| words::find("choice", &text, &self.choices), Ok)?.thing)
            }
            (Given::Picked(thing), None) => thing.unwrap_or_default(),
            (Given::Typed(_) | Given::RollTheRest, _) => Thing::default(),
        };
        match self.choices.into_iter().find(|choice| Thing::of(&choice.thing) == thing) {
            Some(choice) => Ok(choice.thing),
            None => refuse!("{} The answer that was given is not among the choices now.", self.prompt),
        }
    }
}

impl Question {
    /// What a script is told in place of being asked. `how` is the way to give the answer.
    pub fn stop(self, asking: Asking, how: &str) -> Stop {
        let (prompt, closed) = match &self.asked {
            Asked::Choice { choices, free: false } => (&self.prompt, Some(choices)),
            _ => (&self.prompt, None),
        };
        Stop::Refused(Refusal::Rule(match closed.map(|choices| (choices, choices.len())) {
            Some((_, 0)) => format!("{prompt} There is nothing to choose from. Use: {how}"),
            _ if asking != Asking::Never => return Stop::Ask(Box::new(self)),
            Some((choices, ..=14)) => format!(
                "{prompt} Choose {}. Use: {how}",
                listed(choices.iter().map(|choice| &choice.label), "or")
            ),
            _ => format!("{prompt} Use: {how}"),
        }))
    }
}

impl<R: Rules> Play<R> {
    pub(super) fn answer(&mut self, key: &Key) -> Option<Given> {
        let index = self.answers.iter().position(|answer| answer.key.serves(key))?;
        Some(self.answers.remove(index).given)
    }

    /// The outer `None` is for a question that was neither answered nor asked.
    fn ask_if<T: Serialize + DeserializeOwned>(
        &mut self,
        asks: bool,
        key: &'static str,
        ask: impl FnOnce(&Self) -> Ask<T>,
    ) -> Played<Option<Option<T>>> {
        let earlier = self.earlier_answer(key).filter(|_| !asks).map(|thing| Given::Picked(Some(thing)));
        let given = self.answer(&key.into()).or(earlier);
        self.rolls_rest &= !asks && given.is_none() && !self.asking.is_preview();
        let Some(given) = given else {
            return if asks { Err(Stop::Ask(Box::new(ask(self).question(key)))) } else { Ok(None) };
        };
        let answer = ask(self).settle(given)?;
        self.trace.answers.push_back((key.into(), Thing::of(&answer)));
        Ok(Some(answer))
    }

    fn earlier_answer(&mut self, key: &'static str) -> Option<Thing> {
        action::take(&mut self.earlier.answers, |own, _| own.0 == key)
    }

    pub fn is_guiding(&self) -> bool {
        self.asking == Asking::Everything || (self.asking == Asking::NextStep && self.subject.is_some())
    }

    /// What a buyer takes from a shop, unless nobody is there to be asked.
    pub fn basket(&mut self, stock: impl FnOnce(&Self) -> Stock) -> Played<Option<Basket>> {
        self.rolls_rest = false;
        let basket: Basket = match (self.answer(&BASKET.into()), self.earlier_answer(BASKET)) {
            (Some(Given::Picked(Some(thing))), _) | (None, Some(thing)) => thing.get()?,
            (Some(_), _) => Basket::default(),
            (None, None) if self.asking == Asking::Never => return Ok(None),
            (None, None) => {
                let question =
                    Question { key: BASKET.into(), prompt: "Shop".into(), asked: Asked::Basket(stock(self)) };
                return Err(Stop::Ask(Box::new(question)));
            }
        };
        self.trace.answers.push_back((BASKET.into(), Thing::of(&basket)));
        Ok(Some(basket))
    }

    fn is_on_screen(&self) -> bool {
        matches!(self.asking, Asking::AsNeeded | Asking::Everything)
    }

    /// A choice that the action cannot do without. `how` tells a script the way to give it.
    pub fn need<T: Serialize + DeserializeOwned + Clone>(
        &mut self,
        key: &'static str,
        how: &str,
        ask: Ask<T>,
    ) -> Played<T> {
        self.rolls_rest = false;
        let copy = || Ask { prompt: ask.prompt.clone(), choices: ask.choices.clone(), read: ask.read };
        let answer = self.ask_if(self.is_on_screen() && !ask.choices.is_empty(), key, |_| copy())?.flatten();
        answer.ok_or_else(|| ask.question(key).stop(self.asking, how))
    }

    /// A choice that the screen offers and a script may leave out.
    pub fn offer<T: Serialize + DeserializeOwned>(
        &mut self,
        key: &'static str,
        ask: Ask<T>,
    ) -> Played<Option<T>> {
        Ok(self.ask_if(self.is_on_screen(), key, |_| ask)?.flatten())
    }

    /// A choice that only a wizard asks. `None` leaves it to the program, and `Some(None)` passes.
    pub fn guide<T: Serialize + DeserializeOwned>(
        &mut self,
        key: &'static str,
        ask: impl FnOnce(&Self) -> Ask<T>,
    ) -> Played<Option<Option<T>>> {
        self.ask_if(self.is_guiding(), key, ask)
    }

    /// What the program chose by chance. Played again, the action keeps its first choice if it `holds`.
    pub fn keep_choice<T: Serialize + DeserializeOwned>(
        &mut self,
        key: &'static str,
        fresh: T,
        holds: impl Fn(&T) -> bool,
    ) -> T {
        let chosen =
            self.earlier_answer(key).and_then(|thing| thing.get().ok()).filter(holds).unwrap_or(fresh);
        self.trace.answers.push_back((key.into(), Thing::of(&chosen)));
        chosen
    }

    /// One of `things` at random, on no die that the table could roll.
    pub fn pick<T: Serialize + DeserializeOwned + Clone + PartialEq>(
        &mut self,
        key: &'static str,
        things: &[T],
    ) -> Option<T> {
        let fresh = self.rng.pick(things)?.clone();
        Some(self.keep_choice(key, fresh, |thing| things.contains(thing)))
    }

    /// As `pick`, for a matter of taste. It leaves the campaign's dice alone, so no list changes a number.
    pub fn fancy<T: Serialize + DeserializeOwned + Clone + PartialEq>(
        &mut self,
        key: &'static str,
        things: &[T],
    ) -> Option<T> {
        let salt = serde_json::json!((key, self.subject, self.trace.answers.len()));
        let seed = Stamp(self.rng.stream().fingerprint()).and(&salt.to_string());
        let fresh = Rng::new(Stream::new(seed.0)).pick(things)?.clone();
        Some(self.keep_choice(key, fresh, |thing| things.contains(thing)))
    }

    /// Does something without asking anything, as when the referee's foes are rolled up.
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
