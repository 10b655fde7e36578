//! What a rule set must say for a campaign to be saved, and for its characters to live and die.

use std::{fmt::Debug, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use super::{Rank, Time, Vitals};
use crate::{
    content::{DAY, Library},
    refusal::Refusal,
    words::Named,
};

pub trait Saved: Clone + Debug + Serialize + DeserializeOwned + Send + Sync {}

impl<T: Clone + Debug + Serialize + DeserializeOwned + Send + Sync> Saved for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Night,
    Day,
}

impl Rest {
    /// The earliest end of a rest that can heal wounds, after one that did so ended at `healed_at`.
    pub fn next_healing(healed_at: Option<Time>) -> Time {
        healed_at.map_or(Time::default(), |time| Time::clamped(time.get() + DAY))
    }
}

/// A rule set's names and types. What it does in play is in `engine::Rules`.
pub trait System: Clone + Debug + Send + Sync + 'static {
    const ID: &'static str;
    const NAME: &'static str;
    const RACES: &'static [&'static str];
    /// The ids of the ability scores, in the order that they are rolled.
    const SCORES: &'static [&'static str];

    /// The part of a character that these rules define.
    type Build: Saved + Health + Ranked;
    type Settings: Saved + Default;
    /// Whatever else these rules track for the whole campaign.
    type State: Saved + Default;
    /// A `[[class]]` table of the lists.
    type Class: Saved + Named;

    /// The built-in lists, before any homebrew.
    fn library() -> Arc<Library<Self::Class>>;
    /// Checks what the types of a loaded build cannot.
    fn check(_build: &Self::Build) -> Result<(), Refusal> {
        Ok(())
    }
}

/// Where a build stands in a fight.
pub trait Ranked {
    fn rank(&self) -> Rank;
    fn set_rank(&mut self, rank: Rank);
}

/// A build's hit points. Amounts are never negative, and nothing here is called on the dead.
pub trait Health {
    fn vitals(&self) -> Vitals;
    fn hurt(&mut self, amount: i64);
    /// Mends wounds, and never raises HP past the maximum.
    fn heal(&mut self, amount: i64);
    /// Leaves `vitals` saying dead.
    fn slay(&mut self);
    /// Recovery from a rest that ended at `now`.
    fn rest(&mut self, rest: Rest, now: Time);
    /// The earliest end of a night that would heal any wounds, if a night can.
    fn next_healing_night(&self) -> Option<Time> {
        None
    }
}
