//! The shapes on the page: headings, numbered lists and grids, and what introduces each.

mod grids;
mod intro;
mod lists;
mod markers;
mod page;

pub use grids::{Grid, csv, grids};
pub use intro::{Intro, TABLE_WORDS, intro, is_generic, is_wandering, name_in, stated_die};
pub use lists::{List, Use, lists};
pub use markers::{Marker, Roll, Strength};
pub use page::{Page, level_number};
