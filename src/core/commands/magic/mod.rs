//! The commands that cast and learn spells, and the code that applies a spell or an item's power.

pub mod casting;
pub mod spell_effects;

mod remedies;
