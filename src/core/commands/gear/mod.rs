//! The commands that get, lose, use and equip items.

pub mod equipment;
pub mod handover;
pub mod item_fields;
pub mod item_use;
pub mod items;
pub mod pack;
pub mod shopping;
