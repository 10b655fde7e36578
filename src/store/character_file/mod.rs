//! One character's file, which a player takes home and the referee imports again.

mod contents;
pub(super) mod importing;
mod packed_homebrew;
pub(super) mod sheet_file;
