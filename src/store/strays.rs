//! Other copies of the save and the journal: those that a sync or git has left, and those set aside here.
//!
//! One in the campaign's folder waits for a choice, and is named until `restore` moves it to `backups/`.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{
    BACKUPS, JOURNAL, SAVE, Store, files, homebrew, inside,
    journal::Journal,
    save::{self, Marks},
};
use crate::words::listed;

/// These begin the names of copies that were told of when they were made, and wait for nothing.
pub(super) const DAMAGED: &str = "journal-damaged";
pub(super) const UNREADABLE: &str = "campaign-unreadable";

/// Every sync keeps the start of the name and its ending: `campaign (conflicted copy).json`,
/// `campaign.sync-conflict-1.json`, `campaign-LAPTOP.json`, `campaign 2.json`, `campaign.json.orig`.
fn is_copy_of(own: &str, name: &str) -> bool {
    let (stem, ending) = own.split_at(own.find('.').unwrap_or(0));
    let name = name.to_lowercase();
    name != own && name.contains(stem) && name.contains(ending) && !name.ends_with(".new")
}

/// Whether it calls for a choice. What an editor keeps before a hand edit is only offered.
fn is_copy(name: &str) -> bool {
    let known = name.starts_with(DAMAGED) || name.starts_with(UNREADABLE) || name.ends_with('~');
    (is_copy_of(SAVE, name) || is_copy_of(JOURNAL, name)) && !known
}

/// Whether `path` is a copy of a journal or of a save, and not some other file with such a name.
pub(super) fn holds_play(path: &Path) -> bool {
    let name = files::name_of(path);
    (is_copy_of(JOURNAL, &name) && inside::metadata(path).is_some())
        || (is_copy_of(SAVE, &name) && save::marks_in(path).is_some())
}

/// The names that may call for a word.
pub(super) fn among(names: &[String]) -> Vec<String> {
    let stray = |name: &&String| is_copy(name) || homebrew::passed_over(name, names).is_some();
    names.iter().filter(stray).cloned().collect()
}

pub(super) fn is_waiting(folder: &Path, path: &Path) -> bool {
    path.parent() == Some(folder) && path.file_name().is_some_and(|name| is_copy(&name.to_string_lossy()))
}

impl Store {
    fn copies_of(&self, own: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
        let mut paths: Vec<_> =
            files::names_in(&self.folder).iter().map(|name| self.folder.join(name)).collect();
        paths.extend(inside::paths_in(&self.folder, BACKUPS));
        paths.retain(|path| is_copy_of(own, &files::name_of(path)) && inside::metadata(path).is_some());
        paths.into_iter()
    }

    pub(super) fn save_copies(&self) -> impl Iterator<Item = PathBuf> + use<> {
        self.copies_of(SAVE)
    }

    pub(super) fn journal_copies(&self) -> impl Iterator<Item = PathBuf> + use<> {
        self.copies_of(JOURNAL)
    }

    pub(super) fn journals_in(&self, path: PathBuf) -> Vec<Journal> {
        let own = Journal::at(self.journal_path());
        Journal::at(path).versions().into_iter().map(|journal| journal.rooted_in(&own)).collect()
    }

    /// Every save but the live one.
    pub(super) fn other_saves(&self) -> impl Iterator<Item = PathBuf> + use<> {
        self.save_copies().chain(self.backup_files().into_iter().map(|(_, path)| path))
    }

    /// The copies among these names. An export or an unreadable save may have such a name too.
    pub(super) fn waiting<'a>(&self, names: &'a [String]) -> Vec<&'a String> {
        names.iter().filter(|name| is_copy(name) && holds_play(&self.folder.join(name))).collect()
    }

    /// The newest backup, if it has actions that the save and the journal both lack.
    pub(super) fn later_backup(&self, marks: &Marks) -> Option<PathBuf> {
        let (_, newest) = self.backup_files().into_iter().next()?;
        (save::marks_in(&newest)?.actions > marks.actions).then_some(newest)
    }

    pub(super) fn stray_warnings(&self, names: &[String], later_backup: Option<&Path>) -> Vec<String> {
        let mut copies: Vec<_> = self.waiting(names).into_iter().cloned().collect();
        copies.extend(
            later_backup.and_then(Path::file_name).map(|name| format!("{BACKUPS}/{}", name.display())),
        );
        let copies = (!copies.is_empty()).then(|| {
            format!(
                "There may be play in {} that this campaign lacks. Choose which to go on from with 'tenfoot restore'.",
                listed(copies, "and")
            )
        });
        let all = if names.is_empty() { Vec::new() } else { files::names_in(&self.folder) };
        let lists = names.iter().filter_map(|name| homebrew::passed_over(name, &all));
        copies.into_iter().chain(lists).collect()
    }

    /// Makes a backup wait for a choice, so that it is neither forgotten nor thinned out.
    pub(super) fn bring_out(&self, backup: &Path) -> io::Result<()> {
        let stem = format!("campaign-{}", backup.file_stem().unwrap_or_default().display());
        let (_, free) = files::create_new(&self.folder, &stem, "json")?;
        files::rename(backup, &free)
    }

    /// Moves the waiting copies to `backups/`, and says how many there were.
    pub(super) fn settle_strays(&self) -> io::Result<usize> {
        let (names, backups) =
            (files::names_in(&self.folder), inside::create_subfolder(&self.folder, BACKUPS)?);
        let waiting = self.waiting(&names);
        for name in &waiting {
            let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
            let free = files::create_new(&backups, stem, ending)?.1;
            files::rename(&self.folder.join(name), &free)?;
        }
        Ok(waiting.len())
    }

    /// Keeps bytes that are about to leave their place.
    pub(super) fn set_aside(&self, what: &str, ending: &str, bytes: impl Read) -> io::Result<PathBuf> {
        self.keep_as(&format!("{what}-{}", files::stamp(jiff::Timestamp::now())), ending, bytes)
    }

    pub(super) fn keep_as(&self, stem: &str, ending: &str, bytes: impl Read) -> io::Result<PathBuf> {
        let made = files::create_new(&self.folder, stem, ending)?;
        files::as_private_as(&self.save_path(), &made.0);
        files::fill(made, bytes)
    }
}
