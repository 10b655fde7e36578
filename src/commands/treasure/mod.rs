//! Money, caches and hoards.

pub mod hoard;
pub mod money;
