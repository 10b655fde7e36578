//! Money, counted in copper so that none is lost to rounding.

use std::{fmt, str::FromStr};

use super::quantity;
use crate::{
    bounded::Bounded,
    dice::Expr,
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

    /// `gp`, `g` or `gold`, and likewise for the others.
    pub fn named(word: &str) -> Option<Self> {
        match words::fold(word).as_str() {
            "gp" | "gps" | "g" | "gold" => Some(Self::Gold),
            "sp" | "sps" | "s" | "silver" | "silvers" => Some(Self::Silver),
            "cp" | "cps" | "c" | "copper" | "coppers" => Some(Self::Copper),
            _ => None,
        }
    }

    /// Coins of other games, which must not be taken for gold.
    pub fn is_foreign(word: &str) -> bool {
        words::has_word(word, &["pp", "ep", "platinum", "electrum"])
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

/// Coins by kind, before any dice are rolled: "12.5", "12 gp 5 sp" or "2d6x10 gold and 1-6 sp".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coins(pub Vec<(Expr, Coin)>);

impl Coins {
    /// Where a bare number could be a count of something.
    pub fn with_unit(text: &str) -> Option<Self> {
        let has_unit =
            text.split(|c: char| !c.is_alphabetic() && c != '.').any(|word| Coin::named(word).is_some());
        text.parse().ok().filter(|_| has_unit)
    }

    /// Whether a sum stands anywhere among these words.
    pub fn is_in(text: &str) -> bool {
        let words: Vec<_> = text.split([' ', '(', ')', ',']).take(60).collect();
        let sums =
            words.windows(2).map(|pair| pair.join(" ")).chain(words.iter().map(|word| (*word).to_owned()));
        sums.into_iter().any(|sum| sum.ends_with(['p', 'P']) && Self::with_unit(&sum).is_some())
    }

    /// A fraction of a coin is paid in smaller ones.
    fn add(&mut self, amount: &str, coin: Coin) -> Option<()> {
        if let Some((above, below)) = super::amount::fraction(if amount == "½" { "1/2" } else { amount }) {
            let copper = Some(above * coin.worth()).filter(|copper| copper % below == 0)? / below;
            self.0.extend(Money::cp(copper).in_coins().map(|(count, coin)| (Expr::number(count), coin)));
            return Some(());
        }
        let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
        let whole = if whole.is_empty() && !fraction.is_empty() { "0" } else { whole };
        let count = whole.parse::<Bounded<0, 1_000_000_000_000>>().ok().filter(|_| !whole.starts_with('+'));
        let count = count.map(|count| Expr::number(count.get())).or_else(|| quantity(whole).ok())?;
        let hundredths = format!("{fraction:0<2}").parse::<u8>().ok().filter(|_| fraction.len() <= 2)?;
        let change = Some(i64::from(hundredths) * coin.worth())
            .filter(|change| change % 100 == 0 && (count.is_number() || fraction.is_empty()))?;
        self.0.push((count, coin));
        self.0.extend(Money::cp(change / 100).in_coins().map(|(count, coin)| (Expr::number(count), coin)));
        Some(())
    }

    fn read(text: &str) -> Option<Self> {
        let (mut coins, text) =
            (Self(Vec::new()), text.to_lowercase().replace(".p.", "p").replace(".p", "p"));
        let (mut start, mut end) = (0, 0);
        for word in text.split_inclusive(|c: char| !c.is_alphabetic()) {
            let letters = word.trim_end_matches(|c: char| !c.is_alphabetic());
            let amount = text[start..end].trim_matches([' ', ',', '&']);
            match Coin::named(letters) {
                Some(coin) => coins.add(
                    if coins.0.is_empty() { amount } else { amount.trim_start_matches(['+', ' ']) },
                    coin,
                )?,
                None if amount.is_empty()
                    && !coins.0.is_empty()
                    && words::has_word(letters, &["piece", "pieces", "coin", "coins", "and"]) => {}
                None => {
                    end += word.len();
                    continue;
                }
            }
            (start, end) = (end + letters.len(), end + word.len());
        }
        match text[start..].trim() {
            amount if coins.0.is_empty() => coins.add(amount, Coin::Gold)?,
            "" | "." => {}
            _ => return None,
        }
        Some(coins)
    }
}

impl FromStr for Coins {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match Self::read(text) {
            Some(coins) => Ok(coins),
            None if text.split(|c: char| !c.is_alphabetic()).any(Coin::is_foreign) => {
                refuse!("The only coins are gp, sp and cp.")
            }
            None => refuse!("'{}' is not a sum of money. Try 12, or 12 gp 5 sp.", words::excerpt(text)),
        }
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            &self.0.iter().map(|(count, coin)| format!("{count} {coin}")).collect::<Vec<_>>().join(" "),
        )
    }
}

impl TryFrom<Coins> for Money {
    type Error = Refusal;

    fn try_from(coins: Coins) -> Result<Self, Refusal> {
        let mut total = Self::default();
        for (count, coin) in &coins.0 {
            let Some(count) = count.constant() else { refuse!("Give a sum here, and not dice.") };
            total.add(Self(count.saturating_mul(coin.worth()).try_into()?))?;
        }
        Ok(total)
    }
}

impl FromStr for Money {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        text.parse::<Coins>()?.try_into()
    }
}

saved_as_text!(Coins);

saved_as_text!(Money);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_money_as_people_write_it() {
        for (text, copper) in [
            ("12", 600),
            ("12.5", 625),
            ("1,000gp", 50_000),
            ("1 gp, 2 sp 3 copper", 63),
            ("2 gold pieces and 1 s.p.", 105),
            ("3g2s", 160),
            ("1/2 gp", 25),
            ("fifty GP", 2500),
        ] {
            assert_eq!(text.parse(), Ok(Money::cp(copper)), "{text}");
        }
        for text in
            ["", "gp", "-1", "1.01", "1 2", "3 ep", "1.5 cp", "1/3 gp", "5 gp 3", "1d6 gp", "5 gp each", "+5"]
        {
            assert!(text.parse::<Money>().is_err(), "{text}");
        }
    }
}
