//! The tabs of an open campaign.

pub mod book;
pub mod downtime;
pub mod journal;
pub mod roster;
mod search;
