//! The commands that pass time, and those for what time brings: light, reminders and wandering monsters.

pub mod clock;
pub mod light;
pub mod reminders;
pub mod session;
pub mod travel;
pub mod wandering;
