//! The commands that make characters, and that change their health, experience and fields.

pub mod creation;
pub mod description;
pub mod editing;
pub mod experience;
pub mod fields;
pub mod health;
pub mod levels;
pub mod spending;
mod starting_gear;
