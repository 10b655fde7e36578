//! The clock, and what wanders by.

pub mod clock;
pub mod wandering;
