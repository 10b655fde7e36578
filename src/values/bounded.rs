//! Whole numbers with a range. Every saved number is one, so no save or typed line can cause an
//! overflow: sums and products of a few of them fit an `i64` with room to spare.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::text::{self, Lexer};

/// A whole number from `MIN` to `MAX`, inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Bounded<const MIN: i64, const MAX: i64>(i64);

/// The range for hit points, experience, counts and the like.
pub type Amount = Bounded<0, 1_000_000_000>;
pub type Bonus = Bounded<-99, 99>;
pub type Level = Bounded<1, 99>;
pub type Score = Bounded<0, 99>;
pub type Small = Bounded<0, 999>;

/// The error for a number outside its range, or for text that is no whole number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{given}' is not a whole number from {min} to {max}.")]
pub struct OutOfRange {
    given: String,
    min: i64,
    max: i64,
}

impl<const MIN: i64, const MAX: i64> Bounded<MIN, MAX> {
    pub const fn clamped(value: i64) -> Self {
        Self(if value < MIN {
            MIN
        } else if value > MAX {
            MAX
        } else {
            value
        })
    }

    pub const fn get(self) -> i64 {
        self.0
    }

    /// Moves by `change`, and stops at either end of the range.
    pub fn shift(&mut self, change: i64) {
        *self = Self::clamped(self.0.saturating_add(change));
    }

    /// Moves by `change`, or fails and stays put. This is for totals where stopping short would lose
    /// something.
    pub fn try_shift(&mut self, change: i64) -> Result<(), OutOfRange> {
        *self = self.0.saturating_add(change).try_into()?;
        Ok(())
    }

    fn out_of_range(given: impl ToString) -> OutOfRange {
        OutOfRange { given: text::excerpt(&given.to_string()), min: MIN, max: MAX }
    }
}

impl<const MIN: i64, const MAX: i64> Default for Bounded<MIN, MAX> {
    fn default() -> Self {
        Self::clamped(0)
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<i64> for Bounded<MIN, MAX> {
    type Error = OutOfRange;

    fn try_from(value: i64) -> Result<Self, OutOfRange> {
        if (MIN..=MAX).contains(&value) { Ok(Self(value)) } else { Err(Self::out_of_range(value)) }
    }
}

impl<const MIN: i64, const MAX: i64> From<Bounded<MIN, MAX>> for i64 {
    fn from(number: Bounded<MIN, MAX>) -> i64 {
        number.0
    }
}

impl<const MIN: i64, const MAX: i64> FromStr for Bounded<MIN, MAX> {
    type Err = OutOfRange;

    /// Commas may mark thousands, and a minus may be typographic.
    fn from_str(text: &str) -> Result<Self, OutOfRange> {
        let text = text.trim();
        Lexer::read_all(text, text::integer).ok_or_else(|| Self::out_of_range(text))?.try_into()
    }
}

impl<const MIN: i64, const MAX: i64> fmt::Display for Bounded<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A test for `skip_serializing_if`, which keeps saves short.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_as_people_type_them() {
        assert_eq!("1,500".parse::<Amount>().map(Amount::get), Ok(1500));
        assert_eq!("−2".parse::<Bonus>().map(Bonus::get), Ok(-2));
        for bad in ["1,5", "-1", "1000000001", "1.5", "", "99999999999999999999"] {
            assert!(bad.parse::<Amount>().is_err(), "{bad}");
        }
    }
}
