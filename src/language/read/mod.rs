//! The readers: one for each kind of value that is more than a number or a keyword.

mod foes;
mod items;
mod plain;
mod spells;

pub use foes::{Bands, Foes, NewMonster, Opposition, read_band, read_foes};
pub use items::{AnyItem, Carried, Lot, OnSheet, Purchase, on_paper, write_item};
pub(crate) use plain::reader;
pub use plain::{Adjustment, Blank, ClassId, Coins, Flag, ListOf, NewName, Quantity, find_class};
pub use spells::{AnyCondition, Arcane, Castable, Divine, find_spell};
