//! The parts of a campaign whose shape depends on its rule set.
//!
//! Shared code holds these parts without knowing their types, so it is compiled once for all rule sets. Each
//! rule set gets its own types back through `get` and `get_mut`. That cannot fail, because a campaign's parts
//! are only ever made or loaded by the campaign's own rule set.

use std::{
    any::Any,
    fmt::Debug,
    ops::{Deref, DerefMut},
};

use serde::{Serialize, Serializer, ser::Error};
use serde_json::value::{RawValue, to_raw_value};

use super::{Rank, Time, Vitals};
use crate::{core::content::Scores, values::DAY};

/// A value of any type that can be copied and saved.
pub trait AnyValue: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyValue>;
    /// The value as JSON text, which a JSON serialiser copies as it stands.
    fn to_json(&self) -> serde_json::Result<Box<RawValue>>;
}

impl<T: Any + Clone + Debug + Serialize + Send + Sync> AnyValue for T {
    fn boxed_clone(&self) -> Box<dyn AnyValue> {
        Box::new(self.clone())
    }

    fn to_json(&self) -> serde_json::Result<Box<RawValue>> {
        to_raw_value(self)
    }
}

fn downcast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().unwrap_or_else(|| unreachable!("a campaign holds only its own rule set's data"))
}

fn downcast_mut<T: Any>(value: &mut dyn Any) -> &mut T {
    value.downcast_mut().unwrap_or_else(|| unreachable!("a campaign holds only its own rule set's data"))
}

/// A rule set's own settings, or whatever else it tracks for the whole campaign.
#[derive(Debug)]
pub struct RuleData(Box<dyn AnyValue>);

impl RuleData {
    pub fn new(value: impl AnyValue) -> Self {
        Self(Box::new(value))
    }

    pub fn get<T: Any>(&self) -> &T {
        downcast(self.0.as_ref())
    }

    pub fn get_mut<T: Any>(&mut self) -> &mut T {
        downcast_mut(self.0.as_mut())
    }
}

impl Clone for RuleData {
    fn clone(&self) -> Self {
        Self(self.0.as_ref().boxed_clone())
    }
}

impl Serialize for RuleData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().to_json().map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// The length of one period of rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Night,
    Day,
}

impl Rest {
    /// The earliest time at which a rest can end and heal wounds, if the last to do so ended at `healed_at`.
    pub fn next_healing(healed_at: Option<Time>) -> Time {
        healed_at.map_or(Time::default(), |time| Time::clamped(time.get() + DAY))
    }
}

/// Access to what every build has: its scores, and the rank, front or second, that the character fights in.
pub trait Basics {
    fn scores(&self) -> Scores;
    fn rank(&self) -> Rank;
    fn set_rank(&mut self, rank: Rank);
}

/// A character's hit points, as the rule set keeps them. Amounts are never negative, and nothing that changes
/// hit points is called on the dead.
pub trait Health {
    /// The rule that explains a rest after which the character is as hurt as before.
    fn why_rest_heals_nothing(&self) -> &'static str;
    fn vitals(&self) -> Vitals;
    fn hurt(&mut self, amount: i64);
    /// Mends wounds, and never raises HP past the maximum.
    fn heal(&mut self, amount: i64);
    /// Kills the character outright, so that `vitals` reports them dead.
    fn slay(&mut self);
    /// The earliest end of a night that would heal any wounds, if a night can.
    fn next_healing_night(&self) -> Option<Time> {
        None
    }
}

/// What shared code can do with the part of a character that a rule set defines.
pub trait SharedBuild: Health + Basics + AnyValue {
    fn boxed_build(&self) -> Box<dyn SharedBuild>;
}

impl<T: Health + Basics + AnyValue + Clone> SharedBuild for T {
    fn boxed_build(&self) -> Box<dyn SharedBuild> {
        Box::new(self.clone())
    }
}

/// The part of a character that a rule set defines: its race, class, scores and hit points.
#[derive(Debug)]
pub struct AnyBuild(Box<dyn SharedBuild>);

impl AnyBuild {
    pub fn new(build: impl SharedBuild) -> Self {
        Self(Box::new(build))
    }

    pub fn get<T: Any>(&self) -> &T {
        downcast(self.0.as_ref())
    }

    pub fn get_mut<T: Any>(&mut self) -> &mut T {
        downcast_mut(self.0.as_mut())
    }
}

impl Deref for AnyBuild {
    type Target = dyn SharedBuild;

    fn deref(&self) -> &Self::Target {
        self.0.as_ref()
    }
}

impl DerefMut for AnyBuild {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.0.as_mut()
    }
}

impl Clone for AnyBuild {
    fn clone(&self) -> Self {
        Self(self.0.boxed_build())
    }
}

impl Serialize for AnyBuild {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().to_json().map_err(S::Error::custom)?.serialize(serializer)
    }
}
