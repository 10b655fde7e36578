//! One action in progress: a working copy of the campaign, the dice, and what has been said.

mod asking;
mod event;
mod harm;
mod rolling;
mod time;

use std::{
    collections::VecDeque,
    ops::{Deref, DerefMut},
};

pub use asking::{Answer, Asked, Asking, Choice, Question};
pub use event::{Errand, Event, Topic};
pub use harm::Harm;
pub use rolling::{Hand, Thrown};

use super::{
    Done, Refusal, Rules,
    state::{Campaign, Id},
};
use crate::dice::{Rng, Stream};

/// Reads as the campaign that it is changing.
pub struct Play<R: Rules> {
    pub campaign: Campaign<R>,
    pub events: Vec<Event>,
    pub throws: Vec<Thrown>,
    /// The character whom a wizard should show.
    pub subject: Option<Id>,
    pub errand: Option<Errand>,
    /// Whether the referee has said to do it anyway.
    pub anyway: bool,
    /// Real dice from the end of the line that are not yet used.
    pub typed: VecDeque<i64>,
    pub rng: Rng,
    asking: Asking,
    answers: Vec<Answer>,
    /// Set once the table has said to roll the rest.
    rolls_rest: bool,
}

impl<R: Rules> Deref for Play<R> {
    type Target = Campaign<R>;

    fn deref(&self) -> &Campaign<R> {
        &self.campaign
    }
}

impl<R: Rules> DerefMut for Play<R> {
    fn deref_mut(&mut self) -> &mut Campaign<R> {
        &mut self.campaign
    }
}

impl<R: Rules> Play<R> {
    pub fn new(campaign: Campaign<R>, dice: Stream, asking: Asking, answers: Vec<Answer>) -> Self {
        Self {
            campaign,
            events: Vec::new(),
            throws: Vec::new(),
            subject: None,
            errand: None,
            anyway: false,
            typed: VecDeque::new(),
            rng: Rng::new(dice),
            asking,
            answers,
            rolls_rest: false,
        }
    }

    pub fn say(&mut self, text: impl Into<String>) -> &mut Event {
        self.events.push_mut(Event::new(text.into()))
    }

    pub fn send(&mut self, errand: Errand) -> Done {
        self.errand = Some(errand);
        Ok(())
    }

    /// Does something whose steps are not worth a line each.
    pub fn quietly<T>(&mut self, steps: impl FnOnce(&mut Self) -> Done<T>) -> Done<T> {
        let said = self.events.len();
        let result = steps(self);
        self.events.truncate(said);
        result
    }

    /// Refuses over gear, gold or supplies, unless the referee has said to do it anyway.
    pub fn object(&mut self, objection: impl Into<String>) -> Done {
        let objection = objection.into();
        if !self.anyway {
            return Err(Refusal::Supplies(objection).into());
        }
        self.say(format!("The referee overrules this: {objection}")).secret();
        Ok(())
    }
}
