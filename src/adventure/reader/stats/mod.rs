//! Stat lines, found by their labels.

mod attacks;
mod blocks;
mod build;
mod columns;
mod figures;
mod labels;
mod line;
mod names;
mod pasted;
mod powers;
pub mod spelled;

pub use blocks::{Block, blocks};
pub use build::{Stats, stats};
pub use columns::in_columns;
pub use figures::points_beside;
pub use line::{Morale, PrintedPower, StatLine};
pub use pasted::{Pasted, stat_lines};
