//! Random tables, from lists and grids.

mod columns;
mod draft;
mod entries;
mod finish;
mod listed;
mod loops;
mod rolls;

pub use columns::from_grid;
pub use draft::Draft;
pub use finish::tables;
pub use listed::{Setting, from_list, in_sentences, unnumbered};
pub use loops::endless;
pub use rolls::die_name;
