//! Named values that the table can read and set: a character's fields and a campaign's settings.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::campaign::prelude::*;

/// One field of `add` and `edit`. Fields are applied in the order that they are listed.
pub struct Field<R: Rules> {
    pub key: &'static str,
    pub help: &'static str,
    pub get: fn(&Campaign<R>, &Character<R>) -> String,
    pub set: fn(&mut Play<R>, Id, &str) -> Done,
}

/// A field held at the given path in a character's build.
macro_rules! field {
    ($key:literal, $($path:ident).+, $help:literal) => {
        $crate::campaign::language::Field {
            key: $key,
            help: $help,
            get: |_, character| character.build.$($path).+.to_string(),
            set: |play, id, text| {
                play.build_mut(id)?.$($path).+ = text.parse()?;
                Ok(())
            },
        }
    };
}
pub(crate) use field;

pub struct Setting<R: Rules> {
    pub name: &'static str,
    pub help: &'static str,
    /// The usual values, for a picker.
    pub values: &'static [&'static str],
    pub get: fn(&Campaign<R>) -> String,
    pub set: fn(&mut Campaign<R>, &str) -> Result<(), Refusal>,
}

/// A setting held at the given path in the campaign.
macro_rules! setting {
    ($name:literal, $($path:ident).+, $values:expr, $help:literal) => {
        $crate::campaign::language::Setting {
            name: $name,
            help: $help,
            values: $values,
            get: |campaign| campaign.$($path).+.to_string(),
            set: |campaign, text| {
                campaign.$($path).+ = text.parse()?;
                Ok(())
            },
        }
    };
}
pub(crate) use setting;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Switch(pub bool);

impl Switch {
    pub const WORDS: &[&str] = &["off", "on"];
}

impl FromStr for Switch {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match words::fold(text).as_str() {
            "on" | "yes" | "y" | "true" => Ok(Self(true)),
            "off" | "no" | "n" | "false" => Ok(Self(false)),
            _ => refuse!("'{}' is not on, off, yes or no.", words::excerpt(text)),
        }
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0 { "on" } else { "off" })
    }
}
