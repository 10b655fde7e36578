//! The boundary between the core and its users. The store and the front ends pick a `RuleSet`, hold the
//! campaign as a `dyn Game`, and read it through a `dyn View`. So none of them knows which rules are in play.

mod calculation;
mod campaign_game;
mod campaign_view;
mod character_export;
mod generation;
mod homebrew;
mod interface;
mod older_formats;
mod replay;
mod rule_sets;
mod view;

pub use crate::text::json::{JsonError, read_json};
pub use calculation::Calculation;
pub use character_export::CharacterExport;
pub use homebrew::{HomebrewMistake, Lists};
pub use interface::Game;
pub use replay::{PastAction, Replayed, replay};
pub use rule_sets::{AtHome, RULE_SETS, RuleSet};
pub use view::{Editable, FormField, View};
