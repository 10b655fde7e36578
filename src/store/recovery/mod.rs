//! Backups, and the ways back to an earlier state.

mod backups;
mod rebuilding;
pub(super) mod restoring;
