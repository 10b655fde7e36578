//! The rule sets, one folder each.

pub mod m74;
pub mod original;
