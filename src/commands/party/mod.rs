//! Making characters, their health and their fields.

pub mod creation;
pub mod editing;
pub mod health;
