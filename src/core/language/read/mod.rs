//! The readers, each of which converts between words and one kind of argument. A type that implements `FromStr`
//! needs none.
//!
//! `foes` reads a list of foes, and `foe_group` each of its groups, with the help of the other files that start `foe_`.
//! `items` does the same for the files that start `item_`.

mod basic;
mod carried;
mod character;
mod foe_entries;
mod foe_fields;
mod foe_group;
mod foe_kind;
mod foe_phrase;
mod foes;
mod item_list;
mod item_phrase;
mod item_quantity;
mod items;
mod npcs;
mod number_change;
mod places;
mod powers;
mod spells;
mod stat_lines;

pub(crate) use basic::reader;
pub use basic::{Adjustment, Flag, ListOf, NewName, OrNone, Quantity, SpentOnArg};
pub use carried::{Carried, GearListArg};
pub use character::{ClassId, PersonName, RaceId, class_called, find_class, race_called};
pub(super) use foe_fields::FOE_FIELDS;
pub use foe_group::stored_foe_group;
pub use foes::{FoeGroups, Foes, NewMonster, read_foe_groups, read_foes};
pub use item_phrase::Price;
pub use item_quantity::{Goods, ItemQuantity, write_goods, write_quantities};
pub use items::{ListedItemName, remark_on_item};
pub use npcs::{Allies, NpcEntry, Npcs};
pub use number_change::{Adjustable, NumberChange, OrChange};
pub use places::{
    Place, PlaceOrNew, RandomTableArg, find_place, find_table, no_place_refusal, shortest_place_name,
};
pub use powers::PowerText;
pub use spells::{AnyCondition, Arcane, Castable, Divine, find_spell};
