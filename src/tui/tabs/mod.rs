//! The tabs of an open campaign.

pub mod adventure;
pub mod book;
mod dangers;
pub mod downtime;
pub mod journal;
pub mod roster;
mod roster_row;
mod search;
