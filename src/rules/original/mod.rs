//! The 1974 game with Paul Gorman's house rules. Our rulings are in `docs/1974.md`.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::{content::Library, language::prelude::*, model::Time};

mod abilities;
mod build;
mod calendar;
mod chops;
mod class;
pub mod combat;
mod creation;
mod downtime;
mod fate;
mod fighting;
mod guidance;
mod health;
mod levels;
mod magic;
mod monsters;
mod movement;
mod pages;
mod race;
mod saves;
mod sheet;
mod simulation;
mod sorcery;
mod turning;
mod vocabulary;

pub use abilities::Ability;
pub use build::Build;
pub use class::Class;
pub use race::Race;
pub use saves::Save;

#[derive(Clone, Copy, Debug)]
pub struct Original;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub strength_to_hit: Switch,
    pub chop_offer: Switch,
    pub shield_offer: Switch,
    pub hourly_timer: Switch,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            strength_to_hit: Switch(false),
            chop_offer: Switch(true),
            shield_offer: Switch(true),
            hourly_timer: Switch(true),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    #[serde(skip_serializing_if = "is_default")]
    prices: Option<downtime::Prices>,
    #[serde(skip_serializing_if = "is_default")]
    openings: Vec<chops::Opening>,
    /// In a round of tied initiative, the foes who have yet to strike.
    #[serde(skip_serializing_if = "is_default")]
    simultaneous: Vec<Id>,
    /// Who last splintered a shield, and when.
    #[serde(skip_serializing_if = "is_default")]
    splintered: Option<(Id, Time)>,
}

impl System for Original {
    const ID: &str = "1974";
    const NAME: &str = "1974 house rules";
    const RACES: &[&str] = Race::WORDS;
    const SCORES: &[&str] = Ability::WORDS;

    type Build = Build;
    type Settings = Settings;
    type State = State;
    type Class = Class;

    fn library() -> Arc<Library<Self::Class>> {
        const OWN: [&str; 4] = [
            include_str!("../../../assets/1974/kit.toml"),
            include_str!("../../../assets/1974/classes.toml"),
            include_str!("../../../assets/1974/spells.toml"),
            include_str!("../../../assets/1974/reference.toml"),
        ];
        static LIBRARY: LazyLock<Arc<Library<Class>>> = LazyLock::new(|| Arc::new(Library::built_in(&OWN)));
        LIBRARY.clone()
    }

    fn check(build: &Build) -> Result<(), Refusal> {
        build.careers().try_for_each(build::Career::check)
    }
}
