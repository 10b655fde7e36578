//! What is read or replayed from the journal: lists of past actions, reports and amendments.

mod amending;
pub(super) mod entries;
pub(super) mod reports;
