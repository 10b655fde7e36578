//! Text in an open editor is never only in memory.

use super::Table;
use crate::store::TypedText;

impl Table {
    /// Keeps the file of typed text in step with the overlay, and removes it once nothing is unsaved.
    pub(super) fn keep_typing(&mut self) {
        match (self.overlay.as_ref().and_then(|overlay| overlay.typed()), &mut self.typed) {
            (None, kept) => kept.take().into_iter().for_each(TypedText::discard),
            (Some(text), kept) => {
                if kept.as_mut().is_none_or(|kept| kept.write(&text).is_err()) {
                    *kept = self.store.begin_typing(&text).ok();
                }
            }
        }
    }

    /// Saves what is being typed, or says where it is instead.
    pub(super) fn finish_typing(&mut self) -> Result<(), String> {
        let viewer = self.viewer();
        let unsaved =
            self.overlay.as_mut().and_then(|open| open.unsaved(self.saved.game.view(viewer).as_ref()));
        let Some(request) = unsaved else { return Ok(()) };
        let saved = self.commit(&[request]).map(|_| self.overlay = None);
        self.keep_typing();
        saved.map_err(|error| {
            match (self.typed.take(), self.overlay.as_ref().and_then(|open| open.typed())) {
                (Some(kept), _) => {
                    format!("The notes are not saved. {error} Their text is in {}.", kept.keep().display())
                }
                (None, text) => format!(
                    "The notes are not saved. {error} This is their text:\n{}",
                    text.unwrap_or_default()
                ),
            }
        })
    }

    pub(super) fn abandoned_typing(&self) -> impl Iterator<Item = String> + use<> {
        let paths = self.store.abandoned_typing().into_iter();
        paths.map(|path| {
            format!("Notes that were never saved are in {}. Delete it when you have them.", path.display())
        })
    }
}
