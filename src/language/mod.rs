//! The table language: how a command declares itself, and how a line is read, completed and run.

mod apply;
mod args;
mod candidates;
mod command;
mod complete;
mod division;
mod field;
mod fields;
mod help;
mod likely;
mod line;
mod param;
mod parse;
mod read;
mod slot;
mod who;

pub use apply::{LONGEST_LINE, Order, Outcome, Request, apply, command_of, play, verbs, with_own_name};
pub use args::Args;
pub use command::{Command, Group, Opens, Spot, Users, Verb, When};
pub use complete::{Completion, complete};
pub use division::must_be_together;
pub(crate) use field::setting;
pub use field::{CharacterField, Setting, Vocabulary};
pub use fields::{Field, Fields, longest_value, take_fields, value_of};
pub use help::{fit_of_words, has_each_word, help, key_name};
pub use line::{Word, joined, quote, quote_list, split_list, split_words};
pub use param::{Among, Argument, Param, Shape, Spec, Whom};
pub use parse::split_rolled;
pub(crate) use read::reader;
pub use read::{
    Adjustment, Allies, AnyCondition, Arcane, Bands, Befalls, Blank, Candidate, Carried, Castable, Change,
    ClassId, Divine, FIGURES, Figure, Flag, Foes, Goods, ListOf, Lot, NewMonster, NewName, Npcs, OnSheet,
    OwnTable, PersonName, Place, Price, Purpose, Quantity, RaceId, Signed, WareName, class_called,
    find_class, find_spell, find_table, nowhere, race_called, read_foes, stored_band, understood,
    write_goods, write_lots,
};
pub use slot::{AnyParam, Reader, Reading, Slot};
pub use who::Who;

/// The names that nearly every command needs.
pub mod prelude {
    pub use super::{
        Among, AnyParam, Args, CharacterField, Command, Flag, Group, Opens, Param, Quantity, Setting, Shape,
        Spot, Users, Vocabulary, When, Who,
    };
    pub use crate::engine::prelude::*;
}
