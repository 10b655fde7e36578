//! Money, counted in copper so that none is lost to rounding.

use std::{fmt, str::FromStr};

use crate::{
    bounded::Bounded,
    refusal::{Refusal, refuse},
    words::{self, keywords, saved_as_text},
};

keywords! {
    Coin "coin" { Gold = "gp", Silver = "sp", Copper = "cp" }
}

impl Coin {
    pub const fn worth(self) -> i64 {
        match self {
            Self::Gold => 50,
            Self::Silver => 5,
            Self::Copper => 1,
        }
    }

    /// `gp` or `gold`, and likewise for the others.
    pub fn named(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "gp" | "gold" => Some(Self::Gold),
            "sp" | "silver" => Some(Self::Silver),
            "cp" | "copper" => Some(Self::Copper),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money(Bounded<0, 50_000_000_000_000>);

impl Money {
    pub const fn cp(copper: i64) -> Self {
        Self(Bounded::clamped(copper))
    }

    pub const fn gp(gold: i64) -> Self {
        Self::cp(gold.saturating_mul(Coin::Gold.worth()))
    }

    pub const fn copper(self) -> i64 {
        self.0.get()
    }

    pub fn add(&mut self, more: Self) -> Result<(), Refusal> {
        self.0
            .try_shift(more.copper())
            .map_err(|_| Refusal::Rule("No purse holds more than a million million gp.".into()))
    }

    /// In the fewest coins.
    pub fn in_coins(self) -> impl Iterator<Item = (i64, Coin)> {
        let mut left = self.copper();
        Coin::ALL.iter().filter_map(move |coin| {
            let count = left / coin.worth();
            left %= coin.worth();
            (count > 0).then_some((count, *coin))
        })
    }

    /// In gold pieces: a whole number where it can be.
    pub fn as_json(self) -> serde_json::Value {
        let gold = Coin::Gold.worth();
        if self.copper() % gold == 0 {
            (self.copper() / gold).into()
        } else {
            (self.copper() as f64 / gold as f64).into()
        }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = self.in_coins().map(|(count, coin)| format!("{count} {coin}"));
        let text = parts.collect::<Vec<_>>().join(" ");
        f.pad(if text.is_empty() { "0 gp" } else { &text })
    }
}

impl FromStr for Money {
    type Err = Refusal;

    /// "12", "12.5" or "12 gp 5 sp".
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut total = Self::default();
        let mut rest = text.trim();
        loop {
            let (number, tail) = rest.split_at(
                rest.find(|c: char| !c.is_ascii_digit() && !".,".contains(c)).unwrap_or(rest.len()),
            );
            let tail = tail.trim_start();
            let (unit, tail) = tail.split_at(tail.find(|c: char| !c.is_alphabetic()).unwrap_or(tail.len()));
            let coin = if unit.is_empty() && tail.is_empty() { Some(Coin::Gold) } else { Coin::named(unit) };
            let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
            let whole = whole.parse::<Bounded<0, 1_000_000_000_000>>().ok();
            let hundredths = format!("{fraction:0<2}").parse::<i64>().ok().filter(|_| fraction.len() <= 2);
            match (whole, hundredths, coin) {
                (Some(whole), Some(hundredths), Some(coin)) if hundredths * coin.worth() % 100 == 0 => {
                    total.add(Self::cp(whole.get() * coin.worth() + hundredths * coin.worth() / 100))?;
                }
                _ => refuse!("'{}' is not a sum of money. Try 12, or 12 gp 5 sp.", words::excerpt(text)),
            }
            rest = tail.trim_start_matches([' ', ',']);
            if rest.is_empty() {
                return Ok(total);
            }
        }
    }
}

saved_as_text!(Money);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_money_as_people_write_it() {
        for (text, copper) in [("12", 600), ("12.5", 625), ("1,000gp", 50_000), ("1 gp, 2 sp 3 copper", 63)] {
            assert_eq!(text.parse(), Ok(Money::cp(copper)), "{text}");
        }
        for text in ["", "gp", "-1", "1.01", "1 2", "3 ep", "1.5 cp"] {
            assert!(text.parse::<Money>().is_err(), "{text}");
        }
    }
}
