//! What is marked in a place's text, or offered by a row.

mod bands;
mod finds;
mod links;
mod place;
mod presence;

pub use bands::Bestiary;
pub use links::{Link, TableNames, links};
pub use place::Marking;
