//! Getting, losing and wielding items.

pub mod equipment;
pub mod handing;
pub mod items;
pub mod pack;
pub mod shopping;
