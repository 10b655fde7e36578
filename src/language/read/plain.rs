//! Amounts, flags and lists.

use std::marker::PhantomData;

use crate::{
    content::{Coins, Span, quantity, tidy_name},
    engine::prelude::*,
    language::{Args, Argument, Param, Reader, Reading, Shape, quote, split_list},
};

/// Declares a kind of value, with the type that holds it and the way between that and words.
macro_rules! reader {
    ($(#[$meta:meta])* $name:ident $($runs:ident on)? => $thing:ty, $read:expr, $write:expr) => {
        $(#[$meta])*
        pub struct $name;

        impl $crate::language::Argument for $name {
            type Thing = $thing;
            $(const RUNS_ON: bool = !stringify!($runs).is_empty();)?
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
    NewName => String,
    |reading| {
        reading.args.is_new |= !reading.quoted;
        if !reading.quoted && Coins::is_in(&reading.text) {
            refuse!(
                "'{}' has money in it, and this is only a name. Name it first, then use move or give.",
                words::excerpt(&reading.text)
            );
        }
        tidy_name(if reading.quoted {
            &reading.text
        } else {
            words::without(&reading.text, &["a", "an"]).trim_end_matches(':')
        })
    },
    |name, _| quote(name)
}

reader! {
    /// What money went on. A second sum in it would go unpaid.
    Purpose => String,
    |reading| {
        if !reading.quoted
            && (Coins::is_in(&reading.text)
                || words::has_word(&reading.text, &["each", "per", "total", "apiece"]))
        {
            refuse!(
                "'{}' would only be noted, and not paid. Give the whole sum first.",
                words::excerpt(&reading.text)
            );
        }
        Ok(reading.text.clone())
    },
    |text, _| quote(text)
}

/// Any number, with commas between them, or `none`.
pub struct ListOf<T>(PhantomData<T>);

impl<T: Argument> Argument for ListOf<T> {
    type Thing = Vec<T::Thing>;
    const RUNS_ON: bool = true;
}

impl<R: Rules, T: Reader<R>> Reader<R> for ListOf<T> {
    fn read(reading: &mut Reading<R>) -> Result<Self::Thing, Refusal> {
        let text = reading.text.clone();
        split_list(&text)
            .into_iter()
            .map(|entry| words::without(entry, &["and"]))
            .filter(|entry| !entry.eq_ignore_ascii_case("none"))
            .map(|entry| reading.part::<T>(entry))
            .collect()
    }

    fn write(things: &Self::Thing, campaign: &Campaign<R>) -> String {
        things.iter().map(|thing| T::write(thing, campaign)).collect::<Vec<_>>().join(", ")
    }
}

/// For a field that may be left blank, or say `none`.
pub struct Blank<T>(PhantomData<T>);

impl<T: Argument> Argument for Blank<T> {
    type Thing = Option<T::Thing>;
    const RUNS_ON: bool = T::RUNS_ON;
}

impl<R: Rules, T: Reader<R>> Reader<R> for Blank<T> {
    fn read(reading: &mut Reading<R>) -> Result<Self::Thing, Refusal> {
        (!reading.text.is_empty() && !reading.text.eq_ignore_ascii_case("none"))
            .then(|| T::read(reading))
            .transpose()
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

impl Param<Coins> {
    pub const fn money(key: &'static str, question: &'static str) -> Self {
        Self::new(key, Shape::Money, question)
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
