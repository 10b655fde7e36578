//! Amounts, flags and lists.

use std::marker::PhantomData;

use crate::{
    content::{Coin, Span, tidy_name},
    engine::prelude::*,
    language::{Args, Argument, Param, Reader, Reading, Shape, quote_list, split_list},
};

/// Declares a kind of value, with the type that holds it and the way between that and words.
macro_rules! reader {
    ($(#[$meta:meta])* $name:ident => $thing:ty, $read:expr, $write:expr) => {
        $(#[$meta])*
        pub struct $name;

        impl $crate::language::Argument for $name {
            type Thing = $thing;
        }

        impl<R: Rules> $crate::language::Reader<R> for $name {
            fn read(reading: &mut $crate::language::Reading<R>) -> Result<$thing, Refusal> {
                let read: fn(&mut $crate::language::Reading<R>) -> _ = $read;
                read(reading)
            }

            fn write(thing: &$thing, campaign: &Campaign<R>) -> String {
                let write: fn(&$thing, &Campaign<R>) -> String = $write;
                write(thing, campaign)
            }
        }
    };
}
pub(crate) use reader;

reader! {
    /// A word that is there or not.
    Flag => bool, |_| Ok(true), |_, _| String::new()
}

reader! {
    /// `+2`, which the referee adds to a roll.
    Adjustment => Bonus, |reading| Ok(reading.text.parse()?), |bonus, _| format!("{:+}", bonus.get())
}

reader! {
    /// A number from 0 up, or dice.
    Quantity => Expr, |reading| quantity(&reading.text), |dice, _| dice.to_string()
}

reader! {
    /// A name for something new.
    NewName => String, |reading| tidy_name(&reading.text), |name, _| quote_list(name)
}

reader! {
    /// Coins by kind: "300", "300gp" or "2d6x10 gp 50 sp".
    Coins => Vec<(Expr, Coin)>,
    |reading| coins(&reading.text),
    |coins, _| coins.iter().map(|(count, coin)| format!("{count} {coin}")).collect::<Vec<_>>().join(" ")
}

reader! {
    /// A class's id.
    ClassId => String, |reading| find_class(reading.campaign, &reading.text), |class, _| class.clone()
}

fn quantity(text: &str) -> Result<Expr, Refusal> {
    if text.trim_start_matches(['-', '−']).chars().all(|c| c.is_ascii_digit() || ",.".contains(c)) {
        return Ok(Expr::number(text.parse::<Amount>()?.get()));
    }
    let dice: Expr = text.parse()?;
    if dice.repeats > 1 {
        refuse!("An amount is rolled once, so it takes no #.");
    }
    Ok(dice)
}

fn coins(text: &str) -> Result<Vec<(Expr, Coin)>, Refusal> {
    let mut coins = Vec::new();
    let mut words =
        text.split_whitespace().map(|word| word.trim_end_matches(',')).filter(|word| *word != "and");
    while let Some(word) = words.next() {
        let amount = word.trim_end_matches(char::is_alphabetic);
        let unit = Some(&word[amount.len()..]).filter(|unit| !unit.is_empty()).or_else(|| words.next());
        let (false, Some(coin)) = (amount.is_empty(), Coin::named(unit.unwrap_or("gp"))) else {
            refuse!(
                "'{}' is not coins. Try 300 gp, or 20 sp 5 cp. For an item, use give.",
                words::excerpt(text)
            );
        };
        coins.push((quantity(amount)?, coin));
    }
    Ok(coins)
}

pub fn find_class<R: Rules>(campaign: &Campaign<R>, typed: &str) -> Result<String, Refusal> {
    let classes = R::classes(campaign);
    let ids = classes.iter().filter_map(|names| names.first());
    let exact = classes
        .iter()
        .find(|names| words::find_exact(typed, *names).is_some())
        .and_then(|names| names.first());
    Ok(exact.map_or_else(|| words::find("class", typed, ids), Ok)?.clone())
}

/// Any number, with commas between them, or `none`.
pub struct ListOf<T>(PhantomData<T>);

impl<T: Argument> Argument for ListOf<T> {
    type Thing = Vec<T::Thing>;
}

impl<R: Rules, T: Reader<R>> Reader<R> for ListOf<T> {
    fn read(reading: &mut Reading<R>) -> Result<Self::Thing, Refusal> {
        let text = reading.text.clone();
        split_list(&text)
            .into_iter()
            .filter(|entry| !entry.eq_ignore_ascii_case("none"))
            .map(|entry| reading.part::<T>(entry))
            .collect()
    }

    fn write(things: &Self::Thing, campaign: &Campaign<R>) -> String {
        things.iter().map(|thing| T::write(thing, campaign)).collect::<Vec<_>>().join(", ")
    }
}

/// For a field that may be left blank.
pub struct Blank<T>(PhantomData<T>);

impl<T: Argument> Argument for Blank<T> {
    type Thing = Option<T::Thing>;
}

impl<R: Rules, T: Reader<R>> Reader<R> for Blank<T> {
    fn read(reading: &mut Reading<R>) -> Result<Self::Thing, Refusal> {
        (!reading.text.is_empty()).then(|| T::read(reading)).transpose()
    }

    fn write(thing: &Self::Thing, campaign: &Campaign<R>) -> String {
        thing.as_ref().map(|thing| T::write(thing, campaign)).unwrap_or_default()
    }
}

impl Param<Flag> {
    pub const fn flag(word: &'static str) -> Self {
        Self::new(word, Shape::Flag, "").optional()
    }
}

impl Param<Span> {
    pub const SPAN: Self = Self::new("time", Shape::Span, "How long?").labelled("N UNITS");
}

impl Param<Adjustment> {
    pub const ADJUST: Self = Self::new("adjust", Shape::Adjust, "").labelled("+N|-N").optional();
}

impl Args {
    pub fn adjust(&self) -> Result<i64, Refusal> {
        Ok(self.opt(Param::ADJUST)?.map_or(0, Bonus::get))
    }
}
