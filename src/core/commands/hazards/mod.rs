//! The commands for dangers outside a fight. Most such commands belong to the rule sets.

pub mod drain;
pub mod traps;
