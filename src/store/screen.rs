//! `screen.json`: what the screens of a campaign remember outside undo.

use serde::{Serialize, de::DeserializeOwned};

use super::{Durability, Limit, Result, SCREEN, Store, failed, files, inside};

impl Store {
    /// A file that cannot be read must not keep the campaign shut, so it counts as empty.
    pub fn screen_memory<T: DeserializeOwned + Default>(&self) -> T {
        let text = inside::read_text(&self.folder.join(SCREEN), Limit::SAVE).ok();
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// Rereads it under the lock, so that one screen keeps what another has put there.
    pub fn change_screen_memory<T: DeserializeOwned + Default + Serialize>(
        &self,
        durability: Durability,
        change: impl FnOnce(T) -> T,
    ) -> Result<()> {
        let (_lock, path) = (self.lock()?, self.folder.join(SCREEN));
        let text = serde_json::json!(change(self.screen_memory())).to_string();
        files::replace_like(&self.save_path(), &path, text.as_bytes(), durability)
            .map_err(failed("write", &path))
    }
}
