//! The settings that every rule set has.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    text::{self, keywords},
    values::{
        bounded::{Bounded, Level, is_default},
        refusal::{Refusal, refuse},
    },
};

keywords! {
    /// Whose dice are rolled by hand, so that the screen asks for the result.
    RealDice "choice" { Off = "off", Players = "players", All = "on" }
}

/// The shared settings. A rule set's own are in `Campaign::rule_settings`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub real_dice: RealDice,
    pub count_ammunition: Switch,
    /// Whether monsters deal the damage of their stat line, in place of the rule set's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub printed_damage: Switch,
    pub round_seconds: Bounded<1, 600>,
    /// The level that the party is on, which picks the tables of wandering monsters.
    pub dungeon_level: Level,
}

/// A flag that is typed and shown as "on" or "off".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Switch(pub bool);

impl Switch {
    pub const WORDS: &[&str] = &["off", "on"];
}

impl FromStr for Switch {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text::fold(text).as_str() {
            "on" | "yes" | "y" | "true" => Ok(Self(true)),
            "off" | "no" | "n" | "false" => Ok(Self(false)),
            _ => refuse!("'{}' is not on, off, yes or no.", text::excerpt(text)),
        }
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0 { "on" } else { "off" })
    }
}
