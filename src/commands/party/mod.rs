//! Making characters, their health and their fields.

pub mod creation;
pub mod description;
pub mod editing;
pub mod experience;
pub mod fields;
pub mod health;
pub mod levels;
mod outfit;
pub mod spending;
