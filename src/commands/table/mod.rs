//! Dice, notes, settings and the journal.

pub mod settings;
