//! Finds random tables. `lists`, `grids` and `sentences` each make a `Draft` of the shapes that they know, and
//! `finishing` gives each draft its name, its dice and its rows.

mod collecting;
mod dice;
mod draft;
mod entries;
mod finishing;
mod grids;
mod lists;
mod loops;
mod naming;
mod sentences;
mod table;

pub use collecting::drafts;
pub use dice::die_name;
pub use draft::Draft;
pub use finishing::finish;
pub use loops::endless;
pub use table::{Piece, PrintedEntry, PrintedRow, PrintedTable};
