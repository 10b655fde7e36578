//! The commands that change who is with the party: its characters, henchmen, allies and NPCs.

pub mod allies;
pub mod henchmen;
pub mod standing;
