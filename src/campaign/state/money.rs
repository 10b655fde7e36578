//! Money, counted in copper so that none is lost to rounding.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    bounded::{Amount, Bounded, is_default},
    campaign::{Refusal, refuse},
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
        let mut left = self.copper();
        let parts = Coin::ALL.iter().filter_map(|coin| {
            let count = left / coin.worth();
            left %= coin.worth();
            (count > 0).then(|| format!("{count} {coin}"))
        });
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Purse {
    /// Starting gold, wages and change, which weigh nothing.
    pub pocket: Money,
    /// Found treasure, coin by coin, because it has weight.
    #[serde(skip_serializing_if = "is_default")]
    found: Found,
    /// Left in town, and still the owner's.
    #[serde(skip_serializing_if = "is_default")]
    pub stash: Money,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Found {
    gp: Amount,
    sp: Amount,
    cp: Amount,
}

impl Purse {
    pub fn holding(pocket: Money) -> Self {
        Self { pocket, ..Self::default() }
    }

    fn pile(&mut self, coin: Coin) -> &mut Amount {
        match coin {
            Coin::Gold => &mut self.found.gp,
            Coin::Silver => &mut self.found.sp,
            Coin::Copper => &mut self.found.cp,
        }
    }

    pub fn found(&self, coin: Coin) -> i64 {
        match coin {
            Coin::Gold => self.found.gp.get(),
            Coin::Silver => self.found.sp.get(),
            Coin::Copper => self.found.cp.get(),
        }
    }

    pub fn found_coins(&self) -> i64 {
        Coin::ALL.iter().map(|coin| self.found(*coin)).sum()
    }

    fn found_worth(&self) -> Money {
        Money::cp(Coin::ALL.iter().map(|coin| self.found(*coin) * coin.worth()).sum())
    }

    pub fn total(&self) -> Money {
        Money::cp(self.pocket.copper() + self.found_worth().copper() + self.stash.copper())
    }

    pub fn find(&mut self, count: i64, coin: Coin) -> Result<(), Refusal> {
        Ok(self.pile(coin).try_shift(count)?)
    }

    /// Leaves the found coins in town, and says what they were worth.
    pub fn stash_found(&mut self) -> Result<Money, Refusal> {
        let worth = self.found_worth();
        self.stash.add(worth)?;
        self.found = Found::default();
        Ok(worth)
    }

    /// Takes up to `price`: the heaviest found coins first, then the pocket, then the stash.
    pub fn take(&mut self, price: Money) -> Self {
        self.take_from(price, [Coin::Copper, Coin::Silver, Coin::Gold])
    }

    /// Takes up to `price`, with the found coins in the given order.
    pub fn take_from(&mut self, price: Money, coins: [Coin; 3]) -> Self {
        let mut taken = Self::default();
        let mut due = price.copper();
        for coin in coins {
            let count = self.found(coin).min(due / coin.worth());
            self.pile(coin).shift(-count);
            taken.pile(coin).shift(count);
            due -= count * coin.worth();
        }
        let short = due > self.pocket.copper();
        if let Some(coin) = [Coin::Silver, Coin::Gold].into_iter().find(|coin| short && self.found(*coin) > 0)
        {
            self.pile(coin).shift(-1);
            self.pocket.0.shift(coin.worth());
        }
        for source in [&mut self.pocket, &mut self.stash] {
            let copper = source.copper().min(due);
            source.0.shift(-copper);
            taken.pocket.0.shift(copper);
            due -= copper;
        }
        taken
    }

    pub fn merge(&mut self, other: &Self) -> Result<(), Refusal> {
        Coin::ALL.iter().try_for_each(|coin| self.find(other.found(*coin), *coin))?;
        self.pocket.add(other.pocket)?;
        self.stash.add(other.stash)
    }

    /// Where the money is, if it is not all in the pocket.
    pub fn described(&self) -> String {
        let piles = Coin::ALL
            .iter()
            .filter(|coin| self.found(**coin) > 0)
            .map(|coin| format!("{} {coin}", self.found(*coin)));
        let found = (self.found_coins() > 0).then(|| format!("{} found", words::listed(piles, "and")));
        let stash = (self.stash > Money::default()).then(|| format!("{} stashed", self.stash));
        [found, stash].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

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

    #[test]
    fn paying_never_loses_a_copper() {
        let mut full = Purse { pocket: Money::cp(3), stash: Money::cp(7), ..Purse::default() };
        for coin in Coin::ALL {
            full.find(2, *coin).unwrap();
        }
        for price in 0..=122 {
            let mut purse = full.clone();
            assert_eq!(purse.take(Money::cp(price)).total(), Money::cp(price));
            assert_eq!(purse.total(), Money::cp(122 - price));
        }
    }
}
