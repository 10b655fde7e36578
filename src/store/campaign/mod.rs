//! Opening a campaign, changing it in a transaction, and writing its save and its journal.

mod committing;
pub(super) mod extra_copies;
pub(super) mod homebrew;
pub(super) mod journal;
pub(super) mod journal_match;
pub(super) mod line;
pub(super) mod loading;
mod patch;
pub(super) mod save;
mod snapshot;
pub(super) mod transaction;
