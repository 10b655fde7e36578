//! Reads a new value for a number, or with a sign a change to it: `hp=12`, `hp=+2`, `gold=-5`.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::core::{
    engine::prelude::*,
    language::{ArgInput, ArgReader, Argument},
};

/// A number on a sheet, which can be moved up or down.
pub trait Adjustable: Sized {
    /// Reads the size of a change from its text, which has no sign.
    fn step(text: &str) -> Result<i64, Refusal> {
        Ok(text.parse::<Amount>()?.get())
    }

    fn write_step(size: i64) -> String {
        size.to_string()
    }

    /// The number with `by` added. It refuses a result that is out of range.
    fn moved(self, by: i64) -> Result<Self, Refusal>;
}

impl<const MIN: i64, const MAX: i64> Adjustable for Bounded<MIN, MAX> {
    fn moved(mut self, by: i64) -> Result<Self, Refusal> {
        self.try_shift(by)?;
        Ok(self)
    }
}

impl<T: Adjustable + Default> Adjustable for Option<T> {
    fn moved(self, by: i64) -> Result<Self, Refusal> {
        self.unwrap_or_default().moved(by).map(Some)
    }
}

impl Adjustable for Money {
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
pub enum NumberChange<T> {
    By { by: i64 },
    To(T),
}

impl<T: Adjustable> NumberChange<T> {
    pub fn of(self, old: T) -> Result<T, Refusal> {
        match self {
            Self::By { by } => old.moved(by),
            Self::To(new) => Ok(new),
        }
    }
}

/// Reads a value of `T`, or after `+` or `-` a change to the old value.
pub struct OrChange<T>(PhantomData<T>);

impl<T: Argument> Argument for OrChange<T> {
    type Value = NumberChange<T::Value>;
}

impl<T: ArgReader<Value: Adjustable>> ArgReader for OrChange<T> {
    fn read(input: &mut ArgInput) -> Result<Self::Value, Refusal> {
        Ok(match (input.text.strip_prefix('+'), input.text.strip_prefix(text::DASHES)) {
            (Some(more), _) => NumberChange::By { by: T::Value::step(more)? },
            (_, Some(less)) => NumberChange::By { by: -T::Value::step(less)? },
            _ => NumberChange::To(T::read(input)?),
        })
    }

    fn write(change: &Self::Value, campaign: &Campaign) -> String {
        match change {
            NumberChange::By { by } => {
                format!("{}{}", if *by < 0 { '-' } else { '+' }, T::Value::write_step(by.saturating_abs()))
            }
            NumberChange::To(new) => T::write(new, campaign),
        }
    }
}
