//! The tabs of an open campaign.

pub mod book;
pub mod journal;
pub mod roster;
mod search;
