//! The table language: how a command declares itself, and how a line is read, completed and run.

mod apply;
mod args;
mod command;
mod complete;
mod field;
mod line;
mod param;
mod parse;
mod who;

pub use apply::{LONGEST_LINE, Outcome, Request, apply, verbs};
pub use args::{Args, Given};
pub use command::{Command, Group, Verb, When};
pub use complete::{Completion, complete};
pub use field::{CharacterField, Setting, Vocabulary};
pub(crate) use field::{field, setting};
pub use line::{Word, joined, quote, quote_list, split_list, split_words};
pub use param::{Among, Kind, Param};
pub use parse::split_rolled;

/// The names that nearly every command needs.
pub mod prelude {
    pub use super::{Among, Args, CharacterField, Command, Group, Param, Setting, Vocabulary, When};
    pub use crate::engine::prelude::*;
}
