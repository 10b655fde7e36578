//! Prints and exports files from the campaign screen, and imports characters, campaigns and adventures.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::CampaignScreen;
use crate::{
    core::{
        commands::general::home_actions::ImportDecision,
        engine::Event,
        model::{Id, Viewer},
        report::{adventure::PageLink, overview::RosterGroup},
    },
    store::{self, AdventureChange, ImportOptions, OpenCharacterFile, Store, StoreError},
    text::{self, CollectVec, counted},
    tui::overlays::{
        FileTransfer, Response,
        adventure_import::FollowQuestion,
        menu::{Menu, MenuItem},
        pager::Pager,
    },
    values::refusal::Refusal,
};

/// As the last part of a path to import, this stands for every file in the folder.
const WHOLE_FOLDER: &str = "*";

fn transfer_item(label: impl Into<String>, note: &str, transfer: FileTransfer) -> MenuItem {
    MenuItem::new(label, note, move |_| Response::Share(transfer.clone()))
}

impl CampaignScreen {
    /// The id and the name of the selected character, if the players may know of them.
    fn selected_if_public(&self) -> Option<(Id, String)> {
        let id = self.selected()?.id;
        Some((id, self.saved.game.view(Viewer::Players).sheet(id)?.name))
    }

    pub(super) fn print_items(&self) -> Vec<MenuItem> {
        let mut items = Vec::new();
        if let Some((id, name)) = self.selected_if_public() {
            items.push(transfer_item(name, "one sheet", FileTransfer::Print(Some(id))));
        } else if self.overview.roster.iter().all(|entry| entry.title.is_empty()) {
            return items;
        }
        let party = FileTransfer::Print(None);
        let page = FileTransfer::Page(self.saved.game.record_context().session.get());
        items.push(transfer_item("The whole party", "a summary, then every sheet", party));
        let page_note = "for a phone: the story so far, then every sheet";
        // On a recap, `p` puts "p page" on the line, so one who types those words in full has the last twice.
        items.push(MenuItem {
            synonyms: vec!["page page".into()],
            ..transfer_item("The players' page", page_note, page)
        });
        items
    }

    pub(super) fn export_items(&self) -> Vec<MenuItem> {
        let active = self.overview.roster.iter().filter(|entry| {
            matches!(entry.group, RosterGroup::Party | RosterGroup::Absent) && !entry.is_gone()
        });
        let party = active.map(|entry| entry.id).collect_vec();
        let mut items = Vec::new();
        if let Some((id, name)) = self.selected_if_public()
            && party.contains(&id)
        {
            items.push(transfer_item(name, "one file to take home", FileTransfer::Characters(vec![id])));
        }
        if !party.is_empty() {
            items.push(transfer_item("Every character", "a file each", FileTransfer::Characters(party)));
        }
        items.push(transfer_item("The whole campaign", "with all its secrets", FileTransfer::Campaign));
        items
    }

    /// Writes or imports the file that was chosen, and says where it is or what went wrong.
    pub(super) fn transfer_file(&mut self, transfer: FileTransfer) {
        let messages = match transfer {
            FileTransfer::Import(path, decision) => return self.import(path, decision),
            FileTransfer::Print(id) => self.print_sheets(id),
            FileTransfer::Page(session) => self.write_players_page(session),
            FileTransfer::Characters(ids) => self.export_characters(&ids),
            FileTransfer::Campaign => self.export_campaign(),
        };
        self.overlays.open = None;
        match messages {
            Ok(messages) => self.log_result(messages.into_iter().map(Event::for_referee).collect_vec()),
            Err(error) => self.overlays.refusal = Some(error.to_string()),
        }
    }

    fn print_sheets(&self, id: Option<Id>) -> Result<Vec<String>, StoreError> {
        let handout = self.saved.game.handout(id.as_slice())?;
        let path = self.write_file(handout.title(), "html", &handout.html())?;
        Ok(vec![format!("To print it, open {}", path.display())])
    }

    fn write_players_page(&self, session: i64) -> Result<Vec<String>, StoreError> {
        let title = format!("{} session {session}", self.overview.name);
        let path = self.write_file(&title, "html", &self.store.players_page(&self.saved, session))?;
        Ok(vec![format!("For the group's chat, send {}", path.display())])
    }

    fn export_campaign(&self) -> Result<Vec<String>, StoreError> {
        let (_, path) = self.new_file(&self.overview.name, "json")?;
        // The export replaces the empty file that reserved its name.
        let replace = true;
        let unread = self.store.export(&self.saved, &path, replace)?;
        let mut messages = vec![format!("The campaign is in {}", path.display())];
        messages.extend(unread.into_iter().map(|name| format!("The export goes without {name}.")));
        Ok(messages)
    }

    /// Creates a file in the sheets folder. Nothing is overwritten: a name that is taken gets a number.
    fn new_file(&self, name: &str, extension: &str) -> Result<(std::fs::File, PathBuf), StoreError> {
        let folder = self.data_dir.sheets_folder();
        let made = std::fs::create_dir_all(&folder)
            .and_then(|()| store::create_new(&folder, &store::file_stem(name), extension));
        made.map_err(|error| StoreError::Io { doing: "write in", path: folder, error })
    }

    pub(super) fn write_file(&self, name: &str, extension: &str, text: &str) -> Result<PathBuf, StoreError> {
        let (mut file, path) = self.new_file(name, extension)?;
        match file.write_all(text.as_bytes()) {
            Ok(()) => Ok(path),
            Err(error) => Err(StoreError::Io { doing: "write", path, error }),
        }
    }

    fn export_characters(&self, ids: &[Id]) -> Result<Vec<String>, StoreError> {
        let mut files = Vec::new();
        let mut secrets = Vec::new();
        for entry in ids.iter().filter_map(|id| self.entry(Some(*id))) {
            let (_, path) = self.new_file(&entry.name, "json")?;
            let (with_secrets, replace) = (false, true);
            let withheld = Store::export_character(&self.saved, entry.id, with_secrets, &path, replace)?;
            if !withheld.is_empty() {
                secrets.push(format!("Kept from {}: {}.", entry.name, text::listed(withheld, "and")));
            }
            files.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        }
        let heading = format!(
            "{} in {}: {}",
            counted(files.len() as i64, "file"),
            self.data_dir.sheets_folder().display(),
            files.join(", ")
        );
        Ok([vec![heading, "A player opens theirs with: tenfoot FILE".into()], secrets].concat())
    }

    /// Handles an import with no path. It asks about unconfirmed originals if there are any, and otherwise
    /// lists the exports and the adventure texts that were put away.
    fn offer_known_imports(&mut self) {
        let unconfirmed = self.saved.unconfirmed_originals();
        if !unconfirmed.is_empty() {
            return self.overlays.show(FollowQuestion(unconfirmed.clone()));
        }
        let mut paths = store::importable_in(&self.data_dir.sheets_folder()).unwrap_or_default();
        paths.retain(|path| !path.is_dir());
        paths.extend(self.store.put_away_files().into_iter().rev());
        if paths.is_empty() {
            let reason =
                format!("There is no character's file in {}.", self.data_dir.sheets_folder().display());
            return self.overlays.show_error(&Refusal::Rule(reason).into());
        }
        self.offer_imports(paths);
    }

    /// Opens a page on the web, or an adventure's picture, in the system's viewer.
    pub(super) fn open_outside(&mut self, link: PageLink) {
        let target = match link {
            PageLink::Picture { file, path }
                if !path.starts_with("https://") && !path.starts_with("http://") =>
            {
                self.store.picture_path(&file, &path).map(PathBuf::into_os_string)
            }
            PageLink::Picture { path: address, .. } | PageLink::Address(address) => Ok(address.into()),
            _ => return,
        };
        let opened = target.and_then(|target| match open::that_detached(&target) {
            Ok(()) => Ok(format!("Opening {}", target.display())),
            Err(error) => {
                Err(Refusal::Rule(format!("No viewer could be started for {}: {error}.", target.display())))
            }
        });
        match opened {
            Ok(message) => self.log_result(vec![Event::for_referee(text::harmless(&message))]),
            Err(refusal) => self.overlays.refusal = Some(text::harmless(&refusal.to_string())),
        }
    }

    fn offer_imports(&mut self, paths: Vec<PathBuf>) {
        let item = |path: PathBuf| {
            let name = text::harmless(&path.file_name().unwrap_or_default().to_string_lossy());
            let label = if name == WHOLE_FOLDER { "All of them".to_owned() } else { name };
            transfer_item(label, "", FileTransfer::Import(path, None))
        };
        self.open_overlay(Menu::new("Import which?", paths.into_iter().map(item)));
    }

    /// Imports a file of any kind. A folder's files are offered in a menu, and `folder/*` imports them all.
    pub fn import(&mut self, path: PathBuf, decision: Option<ImportDecision>) {
        if path.as_os_str().is_empty() {
            return self.offer_known_imports();
        }
        // An export that was just written is found by its name alone.
        let beside_sheets = self.data_dir.sheets_folder().join(&path);
        let path = if !path.exists() && beside_sheets.exists() { beside_sheets } else { path };
        if path.is_dir() {
            return match store::importable_in(&path) {
                // Notes that make one adventure need no menu, unless there are other files to choose among.
                Ok(paths)
                    if paths.contains(&path)
                        && paths.iter().all(|other| *other == path || !store::is_export(other)) =>
                {
                    self.import(path.join(WHOLE_FOLDER), None);
                }
                Ok(mut paths) => {
                    paths.retain(|other| *other != path);
                    paths.push(path.join(WHOLE_FOLDER));
                    self.offer_imports(paths);
                }
                Err(error) => self.overlays.show_error(&error),
            };
        }
        if path.ends_with(WHOLE_FOLDER) {
            return match self.store.import_folder(&path.with_file_name("."), None) {
                Ok(message) => self.show_imported(&message),
                // The refusal has a line for each file, and some of them may have been imported.
                Err(error) => {
                    self.reload_if_changed();
                    let reasons = text::harmless(&error.to_string());
                    self.overlays.show(Pager::text(format!("The import is not complete\n{reasons}")));
                }
            };
        }
        if store::is_homebrew(&path) {
            return match self.store.import_homebrew(&path) {
                Ok(message) => self.show_imported(&message),
                Err(error) => self.overlays.show_error(&error),
            };
        }
        if self.open_chat_file(&path) {
            return;
        }
        if !store::is_export(&path) {
            return self.change_adventure_files(&AdventureChange::Import(path));
        }
        match self.import_exported_file(&path, decision) {
            Ok(message) => self.show_imported(&message),
            Err(StoreError::Refused(Refusal::Doubts(doubts))) => self.ask_about_doubts(&path, &doubts),
            Err(error) => self.overlays.show_error(&error),
        }
    }

    /// Lists the last few reasons why a character's file did not import cleanly, and asks how to go on.
    fn ask_about_doubts(&mut self, path: &Path, doubts: &[String]) {
        let item = |label, note, decision| {
            transfer_item(label, note, FileTransfer::Import(path.to_owned(), Some(decision)))
        };
        let items = [
            item("Play what still works", "and leave out the rest", ImportDecision::Skip),
            item("Overrule", "in spite of a hand edit, or a lack of gold or gear", ImportDecision::Anyway),
        ];
        let latest = &doubts[doubts.len().saturating_sub(8)..];
        let title = format!("{}\nNothing is changed yet.", latest.join("\n"));
        self.overlays.show(Menu::new(&title, items));
    }

    pub fn show_imported(&mut self, message: &str) {
        self.reload_if_changed();
        self.guard.mark_last_action_as_own(&self.saved);
        self.overlays.show(Pager::text(format!("Imported\n{}", text::harmless(message))));
    }

    /// Imports a character's file into this campaign, or an exported campaign as a new one.
    fn import_exported_file(
        &self,
        path: &Path,
        decision: Option<ImportDecision>,
    ) -> Result<String, StoreError> {
        match OpenCharacterFile::open(path) {
            Ok(file) => self.store.import_character(&file, None, decision),
            Err(StoreError::IsACampaign(_)) => {
                Ok(self.data_dir.import(path, ImportOptions::default())? + " Type C and Enter to go to it.")
            }
            Err(error) => Err(error),
        }
    }
}
