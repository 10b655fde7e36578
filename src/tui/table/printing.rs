//! Writing sheets to a file from the screen.

use std::io::Write;

use super::Table;
use crate::{
    engine::Event,
    model::{Id, Viewer},
    store,
    tui::overlays::menu::Menu,
};

impl Table {
    pub(super) fn offer_printing(&mut self) {
        let own = self
            .selected()
            .and_then(|entry| Some((entry.id, self.saved.game.view(Viewer::Table).sheet(entry.id)?.name)));
        if own.is_none() && self.saved.game.handout(&[]).is_err() {
            return self.refusal = Some("There is nobody to print. Press n to roll a character.".into());
        }
        self.show(Some(Box::new(Menu::printing(own))));
    }

    /// Writes one sheet, or the whole party's, and says where.
    pub(super) fn print(&mut self, id: Option<Id>) {
        let handout = match self.saved.game.handout(id.as_slice()) {
            Ok(handout) => handout,
            Err(refusal) => return self.refusal = Some(refusal.to_string()),
        };
        let folder = &self.sheets_folder;
        let written = std::fs::create_dir_all(folder)
            .and_then(|()| store::create_new(folder, &store::file_stem(handout.title()), "html"))
            .and_then(|(mut file, path)| file.write_all(handout.html().as_bytes()).map(|()| path));
        match written {
            Ok(path) => self.tell(vec![Event::new(format!("To print it, open {}", path.display()))]),
            Err(error) => {
                self.refusal = Some(format!(
                    "Cannot write in {}: {error}. Try: tenfoot show --format html --output party.html",
                    folder.display()
                ))
            }
        }
    }
}
