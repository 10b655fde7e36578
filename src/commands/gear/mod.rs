//! Getting, losing and wielding items.

pub mod equipment;
pub mod goods;
pub mod items;
