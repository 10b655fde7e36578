//! Money and its grammar. `Money` is a value, counted in copper so that none is lost to rounding. `Coins` is
//! a sum as it is typed, and `Pile` is one as a book prints it. Both may hold dice.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::count::{Fraction, quantity};
use crate::{
    text::{self, CollectVec, Lexer, TokenKind, keywords, saved_as_text},
    values::{
        bounded::{Bounded, Small},
        dice::Expr,
        refusal::{Refusal, refuse},
    },
};

keywords! {
    /// The three coins of the game.
    Coin "coin" { Gold = "gp", Silver = "sp", Copper = "cp" }
}

impl Coin {
    pub const fn copper_value(self) -> i64 {
        match self {
            Self::Gold => 50,
            Self::Silver => 5,
            Self::Copper => 1,
        }
    }

    /// The coin that a word such as `gp`, `g` or `gold` names.
    pub fn named(word: &str) -> Option<Self> {
        CoinName::of(&text::fold(word)).filter(|name| name.rate == 1).map(|name| name.coin)
    }

    /// Whether the text names a coin of other games, which must not be taken for gold.
    pub fn is_foreign(text: &str) -> bool {
        let names = text.split([' ', ',', '(', ')']).filter(|word| word.len() > 1);
        names.filter_map(CoinName::of).any(|name| name.rate > 1)
    }
}

/// A coin that books name, and its worth in one of the game's three.
#[derive(Clone, Copy)]
pub struct CoinName {
    pub coin: Coin,
    /// How many of `coin` it is worth. This is 1 except for platinum and electrum.
    pub rate: i64,
    /// The usual abbreviation comes first.
    spellings: &'static [&'static str],
}

impl CoinName {
    const ALL: [Self; 5] = [
        Self { coin: Coin::Gold, rate: 1, spellings: &["gp", "gps", "g", "gold"] },
        Self { coin: Coin::Silver, rate: 1, spellings: &["sp", "sps", "s", "silver", "silvers"] },
        Self { coin: Coin::Copper, rate: 1, spellings: &["cp", "cps", "c", "copper", "coppers"] },
        Self { coin: Coin::Gold, rate: 5, spellings: &["pp", "p", "platinum"] },
        Self { coin: Coin::Silver, rate: 5, spellings: &["ep", "e", "electrum"] },
    ];

    fn of(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|name| name.spellings.iter().any(|known| known.eq_ignore_ascii_case(word)))
    }

    /// Reads `gp`, `g`, `g.p` or `gold`. A last full stop is left, since it may end a sentence.
    pub fn read(lexer: &mut Lexer) -> Option<Self> {
        lexer.attempt(|lexer| {
            let word = lexer.take(TokenKind::Word)?;
            if word.len() == 1 {
                lexer.eat(".p");
            }
            Self::of(word)
        })
    }
}

/// One kind of coin as a book prints it, before any dice are rolled: "2d6 ep each".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pile {
    pub count: Expr,
    pub coin: Coin,
    /// How many of `coin` each printed coin is worth.
    pub rate: Small,
    /// Whether the count is for each of several creatures, chests or gems.
    pub each: bool,
}

impl Pile {
    pub fn new(count: Expr, name: CoinName, each: bool) -> Self {
        Self { count, coin: name.coin, rate: Small::clamped(name.rate), each }
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = CoinName::ALL.iter().find(|name| name.coin == self.coin && name.rate == self.rate.get());
        let coin = name.map_or(self.coin.word(), |name| name.spellings[0]);
        write!(f, "{} {coin}{}", self.count, if self.each { " each" } else { "" })
    }
}

/// A value in copper pieces, whatever coins it is held in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money(Bounded<0, 50_000_000_000_000>);

impl Money {
    pub const fn cp(copper: i64) -> Self {
        Self(Bounded::clamped(copper))
    }

    pub const fn gp(gold: i64) -> Self {
        Self::cp(gold.saturating_mul(Coin::Gold.copper_value()))
    }

    pub const fn copper(self) -> i64 {
        self.0.get()
    }

    pub fn add(&mut self, more: Self) -> Result<(), Refusal> {
        self.0
            .try_shift(more.copper())
            .map_err(|_| Refusal::Rule("No purse holds more than a million million gp.".into()))
    }

    /// The fewest coins that make up this value, largest first.
    pub fn in_coins(self) -> impl Iterator<Item = (i64, Coin)> {
        let mut left = self.copper();
        Coin::ALL.iter().filter_map(move |coin| {
            let count = left / coin.copper_value();
            left %= coin.copper_value();
            (count > 0).then_some((count, *coin))
        })
    }

    /// The value in gold pieces, as a whole number where it can be.
    pub fn as_json(self) -> serde_json::Value {
        let gold = Coin::Gold.copper_value();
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
        let text = parts.collect_vec().join(" ");
        f.pad(if text.is_empty() { "0 gp" } else { &text })
    }
}

/// Coins by kind, before any dice are rolled: "12.5", "12 gp 5 sp" or "2d6x10 gold and 1-6 sp".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coins(pub Vec<(Expr, Coin)>);

impl Coins {
    /// Parses a sum only if it names a coin, for places where a bare number could be a count of something.
    pub fn with_unit(text: &str) -> Option<Self> {
        let has_unit =
            text.split(|c: char| !c.is_alphabetic() && c != '.').any(|word| Coin::named(word).is_some());
        text.parse().ok().filter(|_| has_unit)
    }

    /// Whether a sum that ends in gp, sp or cp, such as `5 gp`, is in the first 60 words of the text.
    pub fn appears_in(text: &str) -> bool {
        let words = text.split([' ', '(', ')', ',']).take(60).collect_vec();
        let mut sums =
            words.windows(2).map(|pair| pair.join(" ")).chain(words.iter().map(|word| (*word).to_owned()));
        sums.any(|sum| sum.ends_with(['p', 'P']) && Self::with_unit(&sum).is_some())
    }

    /// Reads amounts of the game's coins, as in "2 gold pieces and 1 s.p.". An amount may be any sum of dice,
    /// so it is taken to be everything up to the name of its coin.
    pub fn read(lexer: &mut Lexer) -> Option<Self> {
        let mut coins = Self(Vec::new());
        lexer.attempt(|lexer| coins.read_one(lexer).filter(|()| !coins.0.is_empty()))?;
        loop {
            let filler = |lexer: &mut Lexer| {
                skip_separators(lexer).word_among(&["piece", "pieces", "coin", "coins", "and"])
            };
            while lexer.attempt(filler).is_some() {}
            let mut ahead = *lexer;
            while skip_separators(&mut ahead).eat("+") {}
            if coins.read_one(&mut ahead).is_none() {
                return Some(coins);
            }
            *lexer = ahead;
        }
    }

    /// Reads one amount and its coin, and adds them.
    fn read_one(&mut self, lexer: &mut Lexer) -> Option<()> {
        let start = lexer.position();
        loop {
            let amount = lexer.since(start);
            let name_start = lexer.position();
            if let Some(name) = CoinName::read(lexer) {
                if lexer.since(name_start).contains('.') {
                    lexer.eat(".");
                }
                let amount = amount.trim_matches([' ', ',', '&']);
                if name.rate == 1 {
                    return self.add(amount, name.coin);
                }
                // Platinum and electrum are changed into gold and silver. A lone p or e is too likely a slip.
                let count = quantity(amount).ok().filter(|_| lexer.since(name_start).trim().len() > 1)?;
                let changed = count
                    .constant()
                    .map_or(format!("({count})*{}", name.rate), |count| (count * name.rate).to_string());
                return self.add(&changed, name.coin);
            }
            lexer.next_token()?;
        }
    }

    /// Adds a written amount of a coin. A part of a coin is paid in smaller ones, and must come out exactly.
    fn add(&mut self, amount: &str, coin: Coin) -> Option<()> {
        let (whole, part) = match Lexer::read_all(amount, Fraction::read) {
            Some(fraction) => (None, fraction),
            None => split_decimal(amount).map(|(whole, part)| (Some(whole), part))?,
        };
        let copper = part.numerator * coin.copper_value();
        if copper % part.denominator != 0 {
            return None;
        }
        if let Some(count) = whole {
            self.0.push((count, coin));
        }
        let change = Money::cp(copper / part.denominator);
        self.0.extend(change.in_coins().map(|(count, coin)| (Expr::number(count), coin)));
        Some(())
    }
}

fn skip_separators<'l, 'a>(lexer: &'l mut Lexer<'a>) -> &'l mut Lexer<'a> {
    while lexer.skip_space().eat(",") || lexer.eat("&") {}
    lexer
}

/// Splits an amount into its whole coins and its hundredths. Dice can have no hundredths.
fn split_decimal(amount: &str) -> Option<(Expr, Fraction)> {
    let (whole, places) = amount.split_once('.').unwrap_or((amount, ""));
    let whole = if whole.is_empty() && !places.is_empty() { "0" } else { whole };
    // Figures are read here up to the limit of `Money` in gp, which is above the limit of `quantity`.
    let count = match Lexer::read_all(whole.trim(), text::figures) {
        Some(count @ ..=1_000_000_000_000) => Expr::number(count as i64),
        _ => quantity(whole).ok()?,
    };
    let numerator = Lexer::read_all(&format!("{places:0<2}"), text::digits)?;
    let fits = places.is_empty() || (places.len() <= 2 && count.is_number());
    fits.then_some((count, Fraction { numerator, denominator: 100 }))
}

impl FromStr for Coins {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let lower = text.trim().to_lowercase();
        let mut lexer = Lexer::new(&lower);
        let coins = match Self::read(&mut lexer) {
            Some(coins) => matches!(lexer.rest().trim(), "" | ".").then_some(coins),
            None => {
                // An amount that names no coin is in gold.
                let mut gold = Self(Vec::new());
                gold.add(&lower, Coin::Gold).map(|()| gold)
            }
        };
        match coins {
            Some(coins) => Ok(coins),
            None if text.split(|c: char| !c.is_alphabetic()).any(Coin::is_foreign) => {
                refuse!("Give platinum and electrum as whole coins, as in: 10 pp")
            }
            None => refuse!("'{}' is not a sum of money. Try 12, or 12 gp 5 sp.", text::excerpt(text)),
        }
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(|(count, coin)| format!("{count} {coin}")).collect_vec().join(" "))
    }
}

impl TryFrom<Coins> for Money {
    type Error = Refusal;

    fn try_from(coins: Coins) -> Result<Self, Refusal> {
        let mut total = Self::default();
        for (count, coin) in &coins.0 {
            let Some(count) = count.constant() else { refuse!("Give a sum here, and not dice.") };
            total.add(Self(count.saturating_mul(coin.copper_value()).try_into()?))?;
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
            ("2 pp 1 ep", 525),
            ("1/2 gp", 25),
            ("fifty GP", 2500),
        ] {
            assert_eq!(text.parse(), Ok(Money::cp(copper)), "{text}");
        }
        for text in
            ["", "gp", "-1", "1.01", "1 2", "3 e", "1.5 cp", "1/3 gp", "5 gp 3", "1d6 gp", "5 gp each", "+5"]
        {
            assert!(text.parse::<Money>().is_err(), "{text}");
        }
    }
}
