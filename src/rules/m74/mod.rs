//! Microlite74, Public Draft 3, by Randall Stukey. Our rulings are in `docs/microlite74.md`.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::{content::Library, language::prelude::*, words::Named};

mod build;
mod calendar;
mod checks;
pub mod combat;
mod creation;
mod fighting;
mod guidance;
mod hazards;
mod health;
mod levels;
mod magic;
mod monsters;
mod sheet;
mod simulation;
mod vocabulary;

pub use build::{Build, Class, Race, Stat};

#[derive(Clone, Copy, Debug)]
pub struct M74;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub human_max_level: Level,
    pub two_weapon_attacks: Bounded<1, 2>,
    pub carry_over_xp: Switch,
    pub wandering_in_6: Bounded<0, 6>,
    #[serde(default = "every_second_turn")]
    pub wandering_turns: Bounded<0, 144>,
}

fn every_second_turn() -> Bounded<0, 144> {
    Bounded::clamped(2)
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            human_max_level: Level::clamped(14),
            two_weapon_attacks: Bounded::clamped(2),
            carry_over_xp: Switch(false),
            wandering_in_6: Bounded::clamped(1),
            wandering_turns: every_second_turn(),
        }
    }
}

/// These rules have their three classes built in, so no list can hold one.
#[derive(Clone, Debug, Serialize)]
pub enum NoClass {}

impl<'de> Deserialize<'de> for NoClass {
    fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(serde::de::Error::custom("Microlite74 takes no new classes"))
    }
}

impl Named for NoClass {
    fn name(&self) -> &str {
        match *self {}
    }
}

impl System for M74 {
    const ID: &str = "m74";
    const NAME: &str = "Microlite74";
    const RACES: &[&str] = Race::WORDS;
    const SCORES: &[&str] = Stat::WORDS;

    type Build = Build;
    type Settings = Settings;
    type State = ();
    type Class = NoClass;

    fn library() -> Arc<Library<Self::Class>> {
        const OWN: [&str; 3] = [
            include_str!("../../../assets/m74/kit.toml"),
            include_str!("../../../assets/m74/spells.toml"),
            include_str!("../../../assets/m74/reference.toml"),
        ];
        static LIBRARY: LazyLock<Arc<Library<NoClass>>> = LazyLock::new(|| Arc::new(Library::built_in(&OWN)));
        LIBRARY.clone()
    }
}
