//! The clock, and what wanders by.

pub mod clock;
pub mod light;
pub mod session;
pub mod wandering;
