//! Lengths of time. The constants and the clock are in seconds, and a `TimeSpan` is a length as it is typed.

use std::{fmt, str::FromStr};

use super::how_many;
use crate::{
    text::{self, counted, keywords, saved_as_text},
    values::{
        bounded::Amount,
        dice::Expr,
        refusal::{Refusal, refuse},
    },
};

pub const MINUTE: i64 = 60;
pub const TURN: i64 = 10 * MINUTE;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
pub const WEEK: i64 = 7 * DAY;

/// A length of time in its two largest units: "2 days 3 h", "40 min".
pub fn duration(seconds: i64) -> String {
    let units = [(DAY, ""), (HOUR, "h"), (MINUTE, "min"), (1, "s")];
    let mut left = seconds;
    let mut parts = Vec::new();
    for (size, unit) in units.into_iter().skip_while(|(size, _)| seconds < *size).take(2) {
        let count = left / size;
        left %= size;
        if count > 0 {
            parts.push(if size == DAY { counted(count, "day") } else { format!("{count} {unit}") });
        }
    }
    if parts.is_empty() { "0 min".into() } else { parts.join(" ") }
}

keywords! {
    /// The units of time, shortest first.
    Unit "unit of time" {
        Round = "round",
        Minute = "minute",
        Turn = "turn",
        Hour = "hour",
        Day = "day",
        Week = "week",
        Month = "month",
        Year = "year",
    }
}

/// A length of time such as "3 turns" or "2d6 rounds", before any dice are rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeSpan {
    pub count: Expr,
    unit: Unit,
}

impl TimeSpan {
    /// Ten years, in seconds. Parsing does not check this limit, since the count may be dice.
    pub const LONGEST: i64 = 10 * 365 * DAY;

    pub fn one(unit: Unit) -> Self {
        Self { count: Expr::number(1), unit }
    }

    pub fn of(count: Expr, unit: Unit) -> Self {
        Self { count, unit }
    }

    /// `round_seconds` is used only if the unit is the round, so a caller that has ruled that out may pass 0.
    pub fn unit_seconds(&self, round_seconds: i64) -> i64 {
        match self.unit {
            Unit::Round => round_seconds,
            Unit::Minute => MINUTE,
            Unit::Turn => TURN,
            Unit::Hour => HOUR,
            Unit::Day => DAY,
            Unit::Week => WEEK,
            Unit::Month => 30 * DAY,
            Unit::Year => 365 * DAY,
        }
    }
}

saved_as_text!(TimeSpan);

impl fmt::Display for TimeSpan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}{}", self.count, self.unit, if self.count.constant() == Some(1) { "" } else { "s" })
    }
}

impl TimeSpan {
    /// Reads a count and one unit. A length with a half in it, such as "1.5 hours", is turned into minutes.
    fn in_one_unit(text: &str) -> Result<Self, Refusal> {
        let count = text.trim_end_matches(char::is_alphabetic);
        let unit = text[count.len()..].to_lowercase();
        if unit.is_empty() || count.is_empty() {
            refuse!("'{}' is not a length of time. Try 3 rounds, 2 turns or 1 day.", text::excerpt(text));
        }
        let unit = match unit.as_str() {
            "m" | "mins" => Unit::Minute,
            "hr" | "hrs" => Unit::Hour,
            "rd" | "rds" | "rnd" | "rnds" => Unit::Round,
            "wk" | "wks" => Unit::Week,
            unit => unit.parse()?,
        };
        let count = count.trim().to_lowercase();
        let before_half = if matches!(count.as_str(), "half a" | "half an" | "½" | "1/2") {
            Some("0")
        } else {
            count.strip_suffix(".5")
        };
        match before_half.map(str::parse::<Amount>).transpose()? {
            Some(whole) if unit > Unit::Minute => {
                Ok(Self::from_seconds((2 * whole.get() + 1) * Self::one(unit).unit_seconds(0) / 2))
            }
            Some(_) => refuse!("Use a whole number of {unit}s."),
            None => Ok(Self { count: how_many(&count)?, unit }),
        }
    }

    fn from_seconds(seconds: i64) -> Self {
        Self { count: Expr::number(seconds / MINUTE), unit: Unit::Minute }
    }

    /// The length in seconds, unless it has dice or is in rounds, whose length is a setting.
    fn fixed_seconds(&self) -> Option<i64> {
        self.count.constant().filter(|_| self.unit != Unit::Round)?.checked_mul(self.unit_seconds(0))
    }
}

impl FromStr for TimeSpan {
    type Err = Refusal;

    /// Reads one length, or two that are added, as in "1 hour and 30 minutes".
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.trim().trim_end_matches(['.', ',', ':']);
        // A unit alone is one of it, as in "every turn".
        if Unit::WORDS.iter().any(|unit| unit.eq_ignore_ascii_case(text)) {
            return Self::in_one_unit(&format!("1 {text}"));
        }
        let halved = text
            .strip_suffix(" and a half")
            .and_then(|whole| whole.split_once(' '))
            .or_else(|| text.split_once(" and a half "));
        if let Some((whole, unit)) = halved
            && let Ok(whole) = how_many(whole)
        {
            return Self::in_one_unit(&format!("{whole}.5 {unit}"));
        }
        let sum_split_at = |space: usize| {
            let first = Self::in_one_unit(text[..space].trim_end_matches(',')).ok()?;
            let second = Self::in_one_unit(text::without_leading(&text[space..], &["and"])).ok()?;
            let seconds = first.fixed_seconds()?.checked_add(second.fixed_seconds()?)?;
            (second.unit < first.unit).then(|| Self::from_seconds(seconds))
        };
        // The first length has at most four words, and trying no more keeps a long text quick to refuse.
        let mut spaces = text.match_indices(' ').take(4).map(|(space, _)| space);
        Self::in_one_unit(text).or_else(|refusal| spaces.find_map(sum_split_at).ok_or(refusal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_show_their_two_largest_units() {
        for (seconds, shown) in
            [(0, "0 min"), (90, "1 min 30 s"), (HOUR, "1 h"), (DAY + 3 * HOUR + 5, "1 day 3 h")]
        {
            assert_eq!(duration(seconds), shown);
        }
    }
}
