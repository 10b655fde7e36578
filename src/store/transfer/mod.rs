//! Exporting and importing whole campaigns, and importing folders.

mod export;
pub(super) mod folders;
pub(super) mod import;
