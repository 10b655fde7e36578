//! The command language: how a command declares itself, and how a typed line is read, completed and run.
//!
//! A line is split into `words`, and `parse` finds its command and gives each parameter its words. The
//! parameter's reader, in `read`, turns those into a value. `perform` then runs the handler on a copy of the
//! campaign. A line that is no command goes to `interpret`, which tries it as table `talk`.

mod apply;
mod args;
mod assign_words;
mod command;
mod complete;
mod correction;
mod explaining;
mod help;
mod interpret;
mod key_values;
mod name_choices;
mod names;
mod param;
mod parse;
mod perform;
mod read;
mod rewording;
pub mod secrecy;
mod shorthand;
mod slot;
mod talk;
mod vocabulary;
mod words;

pub use apply::{apply, play, with_own_name};
pub use args::Args;
pub use assign_words::refuse_words_after_field;
pub use command::{Command, CommandInfo, Group, HintContext, Opens, SEVERAL, Users, When};
pub use complete::{Completion, complete};
pub use correction::corrected_line;
pub use help::{has_each_word, help, key_name, match_rank};
pub use interpret::{READ_AS, SHOW};
use key_values::{KeyValues, longest_value, take_fields};
pub use names::Who;
pub use param::{Among, Argument, Param, ParamSpec, Selection, Shape};
pub use parse::split_rolled;
pub use perform::{LONGEST_LINE, Outcome, Request, RequestInput, STEPS, command_of, run_step, verbs};
pub use read::*;
pub use shorthand::KeyContext;
pub use slot::{AnyParam, ArgInput, ArgReader, Slot};
pub use talk::spoken_verbs;
pub(crate) use vocabulary::setting;
pub use vocabulary::{CharacterField, Rules, Setting, Vocabulary, field_text};
pub use words::{Word, joined, quote, quote_list_entry, split_list, split_words};

/// The names that nearly every command needs.
pub mod prelude {
    pub use super::{
        Among, AnyParam, Args, CharacterField, Command, Flag, Group, HintContext, Opens, Param, Quantity,
        Rules, Setting, Shape, Users, Vocabulary, When, Who,
    };
    pub use crate::core::engine::prelude::*;
}
