//! The campaign as people and programs read it. Everything here is pure.

pub mod adventure;
pub mod book;
pub mod forecast;
pub mod history;
pub mod journal;
pub mod json;
pub mod log;
pub mod markdown;
pub mod odds;
pub mod overview;
pub mod print;
pub mod public;
pub mod recap;
pub mod results;
pub mod roll;
pub mod sheets;
pub mod text;
