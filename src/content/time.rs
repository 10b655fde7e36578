//! Lengths of time, in seconds.

use std::{fmt, str::FromStr};

use crate::{
    bounded::Amount,
    dice::Expr,
    refusal::{Refusal, refuse},
    words::{self, counted, keywords, saved_as_text},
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
    let parts =
        units.into_iter().skip_while(|(size, _)| seconds < *size).take(2).filter_map(|(size, unit)| {
            let count = left / size;
            left %= size;
            (count > 0).then(|| if size == DAY { counted(count, "day") } else { format!("{count} {unit}") })
        });
    let text = parts.collect::<Vec<_>>().join(" ");
    if text.is_empty() { "0 min".into() } else { text }
}

keywords! {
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

/// "3 turns" or "2d6 rounds", before any dice are rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub count: Expr,
    unit: Unit,
}

impl Span {
    pub const LONGEST: i64 = 10 * 365 * DAY;

    pub fn one(unit: Unit) -> Self {
        Self { count: Expr::number(1), unit }
    }

    pub fn unit_seconds(&self, round: i64) -> i64 {
        match self.unit {
            Unit::Round => round,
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

saved_as_text!(Span);

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}{}", self.count, self.unit, if self.count.constant() == Some(1) { "" } else { "s" })
    }
}

impl FromStr for Span {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let count = text.trim().trim_end_matches(char::is_alphabetic);
        let unit = text.trim()[count.len()..].to_lowercase();
        if unit.is_empty() || count.is_empty() {
            refuse!("'{}' is not a length of time. Try 3 rounds, 2 turns or 1 day.", words::excerpt(text));
        }
        let unit = match unit.as_str() {
            "m" | "mins" => Unit::Minute,
            "hr" | "hrs" => Unit::Hour,
            unit => unit.parse()?,
        };
        let count = match count.trim() {
            "a" | "an" => Expr::number(1),
            count => {
                count.parse::<Amount>().map(|count| Expr::number(count.get())).or_else(|_| count.parse())?
            }
        };
        Ok(Self { count, unit })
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
