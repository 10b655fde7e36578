//! How an action stops to ask for a choice.

use super::{Play, Rules};
use crate::{
    dice::{Pool, Test},
    refusal::{Refusal, refuse},
    words::{Named, listed},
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub prompt: String,
    pub asked: Asked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Asked {
    Roll {
        pool: Pool,
        test: Option<Test>,
    },
    /// If `free`, any text will do and the choices are suggestions.
    Choice {
        choices: Vec<Choice>,
        free: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The answer that picking it gives.
    pub value: String,
    pub label: String,
    pub note: String,
}

impl Choice {
    pub fn new(value: impl ToString, note: impl ToString) -> Self {
        Self { value: value.to_string(), label: value.to_string(), note: note.to_string() }
    }

    pub fn labelled(value: impl ToString, label: impl ToString, note: impl ToString) -> Self {
        Self { label: label.to_string(), ..Self::new(value, note) }
    }

    /// The choice to choose nothing.
    pub fn pass(label: &str, note: &str) -> Self {
        Self::labelled("", label, note)
    }
}

impl Named for Choice {
    fn name(&self) -> &str {
        &self.value
    }
}

/// An answer is tied to its question, so it cannot land on another if the campaign has moved on.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Answer {
    pub prompt: String,
    pub text: String,
}

impl Answer {
    /// For a roll: the program rolls this one, and those that follow up to the next choice.
    pub const ROLL_THE_REST: &str = "*";
}

fn stop(prompt: &str, choices: Vec<Choice>, free: bool) -> Stop {
    Stop::Ask(Box::new(Question { prompt: prompt.to_owned(), asked: Asked::Choice { choices, free } }))
}

impl<R: Rules> Play<R> {
    pub(super) fn answer(&mut self, prompt: &str) -> Option<String> {
        let index = self.answers.iter().position(|answer| answer.prompt == prompt)?;
        Some(self.answers.remove(index).text)
    }

    /// A choice that the action cannot do without. `how` tells a script the way to give it.
    pub fn need(&mut self, prompt: &str, how: &str, choices: Vec<Choice>, free: bool) -> Played<String> {
        self.rolls_rest = false;
        if let Some(answer) = self.answer(prompt) {
            return Ok(answer);
        }
        if choices.is_empty() && !free {
            refuse!("{prompt} There is nothing to choose from. Use: {how}");
        }
        if self.asking != Asking::Never {
            return Err(stop(prompt, choices, free));
        }
        let few = listed(choices.iter().take(14).map(|choice| &choice.value), "or");
        match choices.len() {
            1..=14 if !free => refuse!("{prompt} Choose {few}. Use: {how}"),
            _ => refuse!("{prompt} Use: {how}"),
        }
    }

    fn ask_if(
        &mut self,
        asks: bool,
        prompt: &str,
        choices: impl FnOnce(&Self) -> Vec<Choice>,
        free: bool,
    ) -> Played<Option<String>> {
        let answer = self.answer(prompt);
        self.rolls_rest &= !asks && answer.is_none() && self.asking != Asking::Preview;
        match answer {
            None if asks => Err(stop(prompt, choices(self), free)),
            answer => Ok(answer),
        }
    }

    /// A choice that the screen offers and a script may leave out.
    pub fn offer(&mut self, prompt: &str, choices: Vec<Choice>, free: bool) -> Played<Option<String>> {
        let asks = matches!(self.asking, Asking::AsNeeded | Asking::Everything);
        Ok(self.ask_if(asks, prompt, |_| choices, free)?.filter(|answer| !answer.is_empty()))
    }

    /// A choice that only a wizard asks. `None` leaves it to the program, and an empty answer passes.
    pub fn guide(
        &mut self,
        prompt: &str,
        choices: impl FnOnce(&Self) -> Vec<Choice>,
    ) -> Played<Option<String>> {
        self.ask_if(self.asking == Asking::Everything, prompt, choices, false)
    }

    /// Text that only a wizard asks for.
    pub fn guide_text(&mut self, prompt: &str, suggestions: Vec<Choice>) -> Played<Option<String>> {
        self.ask_if(self.asking == Asking::Everything, prompt, |_| suggestions, true)
    }

    /// Does something without asking anything, as when the referee's foes are rolled up.
    pub fn unasked<T>(&mut self, steps: impl FnOnce(&mut Self) -> Played<T>) -> Played<T> {
        let asking = self.asking;
        if asking != Asking::Preview {
            self.asking = Asking::Never;
        }
        let result = steps(self);
        self.asking = asking;
        result
    }
}

impl std::fmt::Display for Question {
    /// The prompt, with the dice, what they must show and the chance that they will.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.asked {
            Asked::Choice { .. } => f.write_str(&self.prompt),
            Asked::Roll { pool, test: None } => write!(f, "{}: {pool}", self.prompt),
            Asked::Roll { pool, test: Some(test) } => {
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
