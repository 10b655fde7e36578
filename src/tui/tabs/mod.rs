//! The tabs of an open campaign. Each holds its own selection and scrolling, and changes nothing in the game.

pub mod adventure;
pub mod book;
mod dangers;
pub mod downtime;
pub mod journal;
pub mod roster;
mod roster_row;
mod search;
