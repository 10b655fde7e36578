//! Files for others, written from the screen, and theirs taken in.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::Table;
use crate::{
    commands::table::homecoming::Decision,
    engine::Event,
    model::{Id, Viewer},
    refusal::Refusal,
    report::overview::Shelf,
    store::{self, Filing, Import, SheetFile, Store, StoreError},
    tui::overlays::{Sharing, filing::FollowQuestion, menu::Menu, pager::Pager},
    words::{self, counted},
};

/// As the last part of a path to import, this stands for every file in the folder.
const WHOLE_FOLDER: &str = "*";

impl Table {
    /// The selected character, if the players may know of them.
    fn selected_sheet(&self) -> Option<(Id, String)> {
        let id = self.selected()?.id;
        Some((id, self.saved.game.view(Viewer::Table).sheet(id)?.name))
    }

    pub(super) fn offer_printing(&mut self) {
        let own = self.selected_sheet().map(|(id, name)| (name, "one sheet", Sharing::Print(Some(id))));
        if own.is_none() && self.saved.game.handout(&[]).is_err() {
            return self.refusal = Some("There is nobody to print. Press n to roll a character.".into());
        }
        let all = [
            ("The whole party".into(), "a summary, then every sheet", Sharing::Print(None)),
            (
                "The players' page".into(),
                "for a phone: the story so far, then every sheet",
                Sharing::Page(self.saved.game.ledger().session.get()),
            ),
        ];
        self.pop_up(Menu::sharing("Print what?", false, own.into_iter().chain(all)));
    }

    pub(super) fn offer_export(&mut self) {
        let at_table = self
            .overview
            .roster
            .iter()
            .filter(|entry| matches!(entry.shelf, Shelf::Party | Shelf::Absent) && !entry.is_gone());
        let party: Vec<_> = at_table.map(|entry| entry.id).collect();
        let own = self.selected_sheet().filter(|(id, _)| party.contains(id));
        let ways = [
            own.map(|(id, name)| (name, "one file to take home", Sharing::Characters(vec![id]))),
            (!party.is_empty())
                .then(|| ("Every character".into(), "a file each", Sharing::Characters(party))),
            Some(("The whole campaign".into(), "with all its secrets", Sharing::Campaign)),
        ];
        self.pop_up(Menu::sharing("Export what?", false, ways.into_iter().flatten()));
    }

    pub(super) fn share(&mut self, sharing: Sharing) {
        let said = match sharing {
            Sharing::Import(path, decision) => return self.import(path, decision),
            Sharing::Print(id) => {
                self.saved.game.handout(id.as_slice()).map_err(StoreError::from).and_then(|handout| {
                    let path = self.write_page(handout.title(), &handout.html())?;
                    Ok(vec![format!("To print it, open {}", path.display())])
                })
            }
            Sharing::Page(session) => {
                let title = format!("{} session {session}", self.overview.name);
                let written = self.write_page(&title, &self.store.players_page(&self.saved, session));
                written.map(|path| vec![format!("For the group's chat, send {}", path.display())])
            }
            Sharing::Characters(ids) => self.export_characters(&ids),
            Sharing::Campaign => self.new_file(&self.overview.name, "json").and_then(|(_, path)| {
                let unread = self.store.export(&self.saved, &path, true)?;
                let unread = unread.into_iter().map(|name| format!("The export goes without {name}."));
                Ok([format!("The campaign is in {}", path.display())].into_iter().chain(unread).collect())
            }),
        };
        self.overlay = None;
        match said {
            Ok(said) => self.tell(said.into_iter().map(Event::for_referee).collect()),
            Err(error) => self.refusal = Some(error.to_string()),
        }
    }

    /// Nothing is overwritten: a name that is taken gets a number.
    fn new_file(&self, name: &str, ending: &str) -> Result<(std::fs::File, PathBuf), StoreError> {
        let folder = self.home.sheets_folder();
        let made = std::fs::create_dir_all(&folder)
            .and_then(|()| store::create_new(&folder, &store::file_stem(name), ending));
        made.map_err(|error| StoreError::Io { doing: "write in", path: folder, error })
    }

    fn write_page(&self, name: &str, html: &str) -> Result<PathBuf, StoreError> {
        let (mut file, path) = self.new_file(name, "html")?;
        match file.write_all(html.as_bytes()) {
            Ok(()) => Ok(path),
            Err(error) => Err(StoreError::Io { doing: "write", path, error }),
        }
    }

    fn export_characters(&self, ids: &[Id]) -> Result<Vec<String>, StoreError> {
        let (mut files, mut secrets) = (Vec::new(), Vec::new());
        for entry in ids.iter().filter_map(|id| self.entry(Some(*id))) {
            let (_, path) = self.new_file(&entry.name, "json")?;
            let behind = Store::export_character(&self.saved, entry.id, false, &path, true)?;
            secrets.extend(
                (!behind.is_empty())
                    .then(|| format!("Kept from {}: {}.", entry.name, words::listed(behind, "and"))),
            );
            files.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        }
        let heading = format!(
            "{} in {}: {}",
            counted(files.len() as i64, "file"),
            self.home.sheets_folder().display(),
            files.join(", ")
        );
        Ok([vec![heading, "A player opens theirs with: tenfoot --sheet FILE".into()], secrets].concat())
    }

    /// With no path, asks about unconfirmed originals, or else lists the exports and the texts that were put away.
    fn offer_imports_at_hand(&mut self) {
        let unconfirmed = self.saved.unconfirmed_originals();
        if !unconfirmed.is_empty() {
            self.overlay = Some(Box::new(FollowQuestion(unconfirmed.clone())));
            return;
        }
        let mut paths = store::importable_in(&self.home.sheets_folder()).unwrap_or_default();
        paths.extend(self.store.put_away_files().into_iter().rev());
        if paths.is_empty() {
            let why = format!("There is no character's file in {}.", self.home.sheets_folder().display());
            return self.refuse(&Refusal::Rule(why).into());
        }
        self.offer_imports(paths);
    }

    fn offer_imports(&mut self, paths: Vec<PathBuf>) {
        let way = |path: PathBuf| {
            let name = words::harmless(&path.file_name().unwrap_or_default().to_string_lossy());
            let label = if name == WHOLE_FOLDER { "All of them".to_owned() } else { name };
            (label, "", Sharing::Import(path, None))
        };
        self.pop_up(Menu::sharing("Import which?", false, paths.into_iter().map(way)));
    }

    /// A folder is listed, and `folder/*` imports all that is in it.
    fn import(&mut self, path: PathBuf, decision: Option<Decision>) {
        if path.as_os_str().is_empty() {
            return self.offer_imports_at_hand();
        }
        // An export that was just written is found by its name alone.
        let beside_sheets = self.home.sheets_folder().join(&path);
        let path = if !path.exists() && beside_sheets.exists() { beside_sheets } else { path };
        if path.is_dir() {
            return match store::importable_in(&path) {
                Ok(mut paths) => {
                    paths.push(path.join(WHOLE_FOLDER));
                    self.offer_imports(paths);
                }
                Err(error) => self.refuse(&error),
            };
        }
        if path.ends_with(WHOLE_FOLDER) {
            let imported = self.store.import_folder(&path.with_file_name("."), None);
            return self.show_imported(&imported.unwrap_or_else(|error| error.to_string()));
        }
        if !store::is_export(&path) {
            return self.file(&Filing::Import(path));
        }
        match self.take_in(&path, decision) {
            Ok(said) => self.show_imported(&said),
            Err(StoreError::Refused(Refusal::Doubts(doubts))) => {
                let ways = [
                    ("Play what still works", "and leave out the rest", Decision::Skip),
                    ("Overrule", "in spite of a hand edit, or a lack of gold or gear", Decision::Anyway),
                ];
                let ways = ways.map(|(label, note, decision)| {
                    (label.to_owned(), note, Sharing::Import(path.clone(), Some(decision)))
                });
                let latest = &doubts[doubts.len().saturating_sub(8)..];
                self.overlay = Some(Box::new(Menu::sharing(
                    &format!("{}\nNothing is changed yet.", latest.join("\n")),
                    true,
                    ways,
                )));
            }
            Err(error) => self.refuse(&error),
        }
    }

    fn show_imported(&mut self, said: &str) {
        self.follow_disk();
        self.guard.vouch_for(&self.saved);
        self.overlay = Some(Box::new(Pager::text(format!("Imported\n{}", words::harmless(said)))));
    }

    fn take_in(&self, path: &Path, decision: Option<Decision>) -> Result<String, StoreError> {
        match SheetFile::open(path) {
            Ok(file) => self.store.take_in(&file, None, decision),
            Err(StoreError::IsACampaign(_)) => {
                Ok(self.home.import(path, Import::default())? + " Press C to go to it.")
            }
            Err(error) => Err(error),
        }
    }
}
