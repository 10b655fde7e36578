//! The readers: one for each kind of value that is more than a number or a keyword.

mod bands;
mod carried;
mod figures;
mod foes;
mod items;
mod label;
mod lot;
mod npcs;
mod people;
mod places;
mod plain;
mod powers;
mod printed;
mod spells;

pub use carried::{Carried, OnSheet};
pub use figures::FIGURES;
pub use foes::{Bands, Foes, NewMonster, read_foes, stored_band};
pub use items::{WareName, understood};
pub use label::Price;
pub use lot::{Goods, Lot, write_goods, write_lots};
pub use npcs::{Allies, Candidate, Npcs};
pub use people::{
    Change, ClassId, Figure, PersonName, RaceId, Signed, class_called, find_class, race_called,
};
pub use places::{OwnTable, Place, find_table, nowhere};
pub(crate) use plain::reader;
pub use plain::{Adjustment, Blank, Flag, ListOf, NewName, Purpose, Quantity};
pub use powers::Befalls;
pub use spells::{AnyCondition, Arcane, Castable, Divine, find_spell};
