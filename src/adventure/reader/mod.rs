//! Reads a referee's own files as they are, and finds their places, stat lines, treasure and random tables.
//!
//! A file goes through these steps, each in time that is linear in its length:
//!
//! 1. `page` takes out the markup, and divides the text into blocks.
//! 2. `stat_lines` finds runs of labelled figures.
//! 3. `outline` finds the places, and tells a key from a table.
//! 4. `tables` reads the random tables.
//! 5. `marks` marks the creatures and the treasure of each place, as sure or as doubtful.
//!
//! The reader is sure only of what has a shape. Its words, labels and cues are data, which `vocabulary` loads.

mod dates;
mod document;
mod edits;
mod english;
mod known;
mod layout;
mod limits;
mod marks;
mod outline;
mod page;
mod prelude;
mod prose;
mod reading;
mod references;
mod report;
mod stat_lines;
mod tables;
mod vocabulary;
mod warning;
mod weight;

pub use document::{BARE_PLACES, Document, Lighting, Place, plain_id};
pub use edits::OutlineEdit;
pub use english::is_invented;
pub use known::Known;
pub use limits::{Form, MOST_BYTES, MOST_MEBIBYTES, Unreadable, check, counted_size};
pub use marks::{Evidence, Mark, Marked, PrintedFind, PrintedGroup, evidence_table, typed_sum};
pub use outline::{Certainty, PlaceOutline, Section, place_label};
pub use page::{Page, Span, notes};
pub use reading::{Source, read, read_all, typed_find};
pub use references::Reference;
pub use report::{account, json};
pub use stat_lines::{Morale, PrintedPower, StatLine, typed};
pub use tables::{Piece, PrintedEntry, PrintedRow, PrintedTable, die_name, endless};
pub use vocabulary::{look_of_valuable, names_person, without_role};
pub use warning::{Cause, Warning};
