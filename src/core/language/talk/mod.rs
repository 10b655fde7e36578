//! Table talk: turns a sentence such as "Brom takes 5" into the commands that it might stand for.
//!
//! The phrasings are data, in `assets/talk/phrasings.toml`, and `matching` is the one matcher for them all. This
//! module only proposes lines. `interpret` tries each on a copy of the campaign, and runs one only if no other
//! would do something different.

mod character_changes;
mod conditions;
mod filler;
mod filling;
mod matching;
mod names;
mod phrasings;
mod placeholders;
mod reasons;
mod sentence;

pub(super) use filling::{Proposal, advice, proposals};
pub(super) use phrasings::is_on_list;
pub use phrasings::spoken_verbs;
pub(super) use reasons::{
    end_of_sole_subject, gives_own_result, is_repeatable, may_be_reason, may_end_with_reason,
};
pub(super) use sentence::{Sentence, respelled};
