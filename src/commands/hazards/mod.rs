//! Dangers that are not a fight. Most are in the rule sets.

pub mod drain;
pub mod misfortune;
