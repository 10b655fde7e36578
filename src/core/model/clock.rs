//! Game time, and the lights and reminders that run on it. All times are in seconds.

use serde::{Deserialize, Serialize};

use super::Id;
use crate::{
    text::keywords,
    values::{
        DAY, HOUR, MINUTE, TURN,
        bounded::{Amount, Bounded, is_default},
    },
};

/// Seconds since the campaign began.
pub type Time = Bounded<0, 1_000_000_000_000>;

/// The campaign's clock. A new campaign starts at 08:00 on day 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub elapsed: Time,
    /// The difference between `elapsed` and the date. Setting the date changes only this, so nothing expires.
    offset: Bounded<-1_000_000_000_000, 1_000_000_000_000>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { elapsed: Time::default(), offset: Bounded::clamped(8 * HOUR) }
    }
}

impl Clock {
    /// The date, as seconds since the start of day 1.
    fn shown(self) -> i64 {
        (self.elapsed.get() + self.offset.get()).max(0)
    }

    pub fn day(self) -> i64 {
        self.shown() / DAY + 1
    }

    pub fn time_of_day(self) -> i64 {
        self.shown() % DAY
    }

    pub fn set_date(&mut self, day: i64, time_of_day: i64) {
        self.offset = Bounded::clamped((day - 1) * DAY + time_of_day - self.elapsed.get());
    }

    /// The time that is `seconds` from now.
    pub fn after(self, seconds: i64) -> Time {
        Time::clamped(self.elapsed.get() + seconds)
    }

    /// The seconds from now to `time`, or 0 if it has passed.
    pub fn until(self, time: Time) -> i64 {
        (time.get() - self.elapsed.get()).max(0)
    }

    pub fn date(self) -> String {
        format!("Day {}, {:02}:{:02}", self.day(), self.time_of_day() / HOUR, self.shown() % HOUR / MINUTE)
    }
}

keywords! {
    /// A kind of light source.
    Lamp "light" { Torch = "torch", Lantern = "lantern" }
}

impl Lamp {
    /// The seconds for which one torch or one flask of oil burns.
    pub fn burn_time(self) -> i64 {
        match self {
            Self::Torch => 6 * TURN,
            Self::Lantern => 24 * TURN,
        }
    }
}

/// A light that is burning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub lamp: Lamp,
    pub bearer: Id,
    pub out_at: Time,
}

/// A light that was put out with some burning left in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doused {
    pub lamp: Lamp,
    pub bearer: Id,
    pub seconds_left: Amount,
}

/// A message that the referee is shown when the clock reaches `at`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reminder {
    pub text: String,
    pub at: Time,
    /// The seconds between repeats, if the reminder repeats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every: Option<Bounded<1, 1_000_000_000>>,
}
