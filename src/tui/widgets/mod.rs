//! Parts that several screens draw.

pub mod asker;
pub mod card;
pub mod cursor;
pub mod events;
pub mod picker;
pub mod sheet;
pub mod shop;
pub mod text;
pub mod text_input;
pub mod tray;
