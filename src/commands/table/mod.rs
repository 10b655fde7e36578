//! Dice, notes, settings and the journal.

pub mod campaign;
pub mod dice;
pub mod help;
pub mod homecoming;
pub mod journal;
pub mod notes;
pub mod settings;
