//! Text in an open editor is never only in memory.

use super::Table;
use crate::store::StoreError;

impl Table {
    fn typed(&self) -> Option<String> {
        let own = self.overlay.as_ref().and_then(|overlay| overlay.typed());
        own.or_else(|| self.players_view.as_ref()?.typed())
    }

    pub(super) fn keep_typing(&mut self) {
        self.typing.keep(self.typed().as_deref());
    }

    fn save_typing(&mut self) -> Result<(), StoreError> {
        if let Some(mut players) = self.players_view.take() {
            let saved = players.save_typing(self);
            self.players_view = Some(players);
            saved?;
        }
        let viewer = self.viewer();
        let unsaved =
            self.overlay.as_mut().and_then(|open| open.unsaved(self.saved.game.view(viewer).as_ref()));
        unsaved.map_or(Ok(()), |request| self.commit(&request).map(|_| self.overlay = None))
    }

    /// Saves what is being typed, or says where it is instead.
    pub(super) fn finish_typing(&mut self) -> Result<(), String> {
        let saved = self.save_typing();
        self.typing.finish(saved, self.typed().as_deref())
    }
}
