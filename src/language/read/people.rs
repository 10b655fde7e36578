//! Races, classes, people's names, and the figures of a sheet.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::{
    engine::prelude::*,
    language::{Argument, Reader, Reading, reader},
};

const OTHER_NAMES: &[(&str, &[&str])] = &[
    ("elf", &["elven", "elvish", "elfin"]),
    ("dwarf", &["dwarven", "dwarvish", "dwarfish"]),
    ("halfling", &["hobbit"]),
];

reader! {
    /// A class's id.
    ClassId => String, |reading| find_class(reading.campaign, &reading.text), |class, _| class.clone()
}

reader! {
    RaceId => String,
    |reading| {
        Ok(race_called::<R>(&reading.text)
            .map_or_else(|| words::find("race", &reading.text, R::RACES.iter().copied()), Ok)?
            .to_owned())
    },
    |race, _| race.clone()
}

reader! {
    /// A character's name or a player's, which must not run on over a race or a class.
    PersonName runs on => String,
    |reading| {
        let words: Vec<_> = reading.text.split(' ').collect();
        let is_kind = |word: &&str| {
            race_called::<R>(word).or(class_called(reading.campaign, word).map(|_| "")).is_some()
        };
        if !reading.quoted && words[1..].iter().any(is_kind) {
            let (key, text) = (reading.spec.key, &reading.text);
            let to = if key == "name" {
                text.clone()
            } else {
                format!("{} {key}={}", words[1..].join(" "), words[0])
            };
            let reason = format!("'{text}' holds a race or a class. Put the fields last, or the name in double quotes.");
            return Err(Refusal::Reword { reason, from: format!("{key}={text}"), to });
        }
        Ok(reading.text.clone())
    },
    |name, _| name.clone()
}

/// Whether `folded` is this name, in the singular or the plural.
fn is_form_of(folded: &str, name: &str) -> bool {
    let singular = words::fold(name);
    folded == singular
        || folded.strip_suffix('s') == Some(&singular)
        || folded == words::fold(&words::plural(name))
}

/// The race that has this whole name, in the singular or the plural.
pub fn race_called<R: Rules>(typed: &str) -> Option<&'static str> {
    let typed = words::fold(typed);
    let is_other_name = |race: &str| {
        OTHER_NAMES
            .iter()
            .any(|(own, others)| *own == race && others.iter().any(|name| is_form_of(&typed, name)))
    };
    R::RACES.iter().copied().find(|race| is_form_of(&typed, race) || is_other_name(race))
}

/// The class that has this whole name, in the singular or the plural. A class's own id comes before another's alias.
pub fn class_called<R: Rules>(campaign: &Campaign<R>, typed: &str) -> Option<String> {
    let typed = words::fold(typed);
    let ranked = R::classes(campaign).into_iter().filter_map(|names| {
        Some((names.iter().position(|name| is_form_of(&typed, name))?, names.into_iter().next()?))
    });
    ranked.min().map(|(_, id)| id)
}

pub fn find_class<R: Rules>(campaign: &Campaign<R>, typed: &str) -> Result<String, Refusal> {
    let ids = || R::classes(campaign).into_iter().filter_map(|names| names.into_iter().next());
    Ok(class_called(campaign, typed).map_or_else(|| words::find("class", typed, ids()), Ok)?)
}

/// A number on a sheet, which can be moved up or down.
pub trait Figure: Sized {
    /// The size of a change, from its text without the sign.
    fn step(text: &str) -> Result<i64, Refusal> {
        Ok(text.parse::<Amount>()?.get())
    }

    fn write_step(size: i64) -> String {
        size.to_string()
    }

    fn moved(self, by: i64) -> Result<Self, Refusal>;
}

impl<const MIN: i64, const MAX: i64> Figure for Bounded<MIN, MAX> {
    fn moved(mut self, by: i64) -> Result<Self, Refusal> {
        self.try_shift(by)?;
        Ok(self)
    }
}

impl<T: Figure + Default> Figure for Option<T> {
    fn moved(self, by: i64) -> Result<Self, Refusal> {
        self.unwrap_or_default().moved(by).map(Some)
    }
}

impl Figure for Money {
    fn step(text: &str) -> Result<i64, Refusal> {
        Ok(text.parse::<Self>()?.copper())
    }

    fn write_step(size: i64) -> String {
        Self::cp(size).to_string()
    }

    fn moved(self, by: i64) -> Result<Self, Refusal> {
        match self.copper().saturating_add(by) {
            ..0 => refuse!("There is only {self} to take."),
            copper => Ok(Self::cp(copper)),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Change<T> {
    By { by: i64 },
    To(T),
}

impl<T: Figure> Change<T> {
    pub fn of(self, old: T) -> Result<T, Refusal> {
        match self {
            Self::By { by } => old.moved(by),
            Self::To(new) => Ok(new),
        }
    }
}

/// A new value, or with a sign, so much more or less.
pub struct Signed<T>(PhantomData<T>);

impl<T: Argument> Argument for Signed<T> {
    type Thing = Change<T::Thing>;
}

impl<R: Rules, T: Reader<R, Thing: Figure>> Reader<R> for Signed<T> {
    fn read(reading: &mut Reading<R>) -> Result<Self::Thing, Refusal> {
        Ok(match (reading.text.strip_prefix('+'), reading.text.strip_prefix(words::DASHES)) {
            (Some(more), _) => Change::By { by: T::Thing::step(more)? },
            (_, Some(less)) => Change::By { by: -T::Thing::step(less)? },
            _ => Change::To(T::read(reading)?),
        })
    }

    fn write(change: &Self::Thing, campaign: &Campaign<R>) -> String {
        match change {
            Change::By { by } => {
                format!("{}{}", if *by < 0 { '-' } else { '+' }, T::Thing::write_step(by.saturating_abs()))
            }
            Change::To(new) => T::write(new, campaign),
        }
    }
}
