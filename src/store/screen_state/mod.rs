//! What the screens keep on disk outside the campaign and its undo.

mod memory;
pub(super) mod unsaved_notes;
