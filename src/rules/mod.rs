//! The rule sets, one folder each.

mod attack;
pub mod m74;
pub mod original;
