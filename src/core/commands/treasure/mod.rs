//! The commands for money, caches and hoards.

pub mod caches;
pub mod hoard;
pub mod money;
