//! Opens a campaign: its save, any later actions in the journal, its homebrew and its adventures.
//!
//! A reader never waits for the lock, because the save is only ever replaced whole.

use std::{
    collections::BTreeSet,
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use super::{
    homebrew::HomebrewFile,
    journal_match::{JournalMatch, MatchedJournal},
    save::{self, JournalPosition, RawSave},
};
use crate::{
    core::game::{Game, JsonError, read_json},
    store::{
        FORMAT, Result, Store, StoreError,
        campaign::extra_copies,
        disk::{
            file_stamp::FileStamp,
            files::{self, Limit},
            no_follow,
        },
        failed,
    },
    text::SortedMap,
};

/// A campaign's adventure files, read but not parsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::store) struct AdventureTexts {
    /// Each adventure's name and text.
    pub files: Vec<(String, Arc<str>)>,
    pub warnings: Vec<String>,
    /// The originals that the campaign's folder names and this machine has not been asked about.
    pub unconfirmed: SortedMap<String, PathBuf>,
}

/// A campaign as it was on disk at one moment.
pub struct Saved {
    pub game: Box<dyn Game>,
    /// What the referee should know about the files, such as a mistake in homebrew or a sync's second copy.
    pub warnings: Vec<String>,
    pub(in crate::store) position: JournalPosition,
    pub(in crate::store) matched: MatchedJournal,
    pub(in crate::store) source: SourceFiles,
    /// The format of the save on disk. `game` has been upgraded from it.
    pub(in crate::store) format: u64,
    /// A backup with actions that the save and the journal both lack.
    pub(in crate::store) later_backup: Option<PathBuf>,
    /// Warnings about damaged journal lines. Damage is found only when something reads that far back.
    pub(in crate::store) damage: Arc<Mutex<BTreeSet<String>>>,
}

impl Saved {
    /// Returns the warnings about damage that reading the journal has found since the last call.
    pub fn take_journal_warnings(&self) -> BTreeSet<String> {
        self.damage.lock().map(|mut damage| std::mem::take(&mut *damage)).unwrap_or_default()
    }
}

/// The files that a campaign was loaded from. A screen loads the campaign again when these differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::store) struct SourceFiles {
    /// The text of `campaign.json`.
    pub save: String,
    pub homebrew: Arc<[HomebrewFile]>,
    pub adventures: AdventureTexts,
    /// The names of the files that may need a warning, such as a sync's second copies.
    pub names_to_warn_of: Vec<String>,
    pub journal: Option<FileStamp>,
}

/// Whether another process may be writing. If so, a journal longer than its save may be a commit in progress.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::store) enum Writers {
    LockedOut,
    Possible,
}

impl Store {
    pub(super) fn save_text(&self) -> Result<String> {
        let path = self.save_path();
        let journal = self.journal_path();
        // A journal that is a link must not be taken for a missing one, which the next action would replace.
        no_follow::check(&journal).map_err(failed("read", &journal))?;
        no_follow::read_text(&path, Limit::SAVE).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidData | io::ErrorKind::FileTooLarge
                if self.folder.is_dir() =>
            {
                StoreError::Damaged { path: path.clone(), fault: JsonError::because(error) }
            }
            _ => failed("read", &path)(error),
        })
    }

    /// Reads the rest of the folder, to go with the text of a save.
    pub(in crate::store) fn source_files(&self, save: String) -> SourceFiles {
        let names = files::names_in(&self.folder);
        SourceFiles {
            save,
            homebrew: self.homebrew_files(&names),
            adventures: self.adventure_texts(&names),
            names_to_warn_of: extra_copies::names_to_warn_of(&names),
            journal: self.journal_stamp(),
        }
    }

    pub(super) fn journal_stamp(&self) -> Option<FileStamp> {
        let path = self.journal_path();
        no_follow::metadata(&path).is_some().then(|| FileStamp::of(path))
    }

    /// Builds the campaign from files that have been read.
    pub(in crate::store) fn open(&self, source: SourceFiles, writers: Writers) -> Result<Saved> {
        let mut file = save::read(&self.save_path(), &source.save)?;
        let mut matched = self.find_matched_journal(&file.position);
        if matched.journal_match == JournalMatch::UnfinishedWrite {
            if writers == Writers::Possible {
                // The extra lines may be a commit that is under way, or has finished since the save was read.
                // They are left alone while a writer is at work, and otherwise read again under the lock.
                if let Some(_lock) = self.try_read_lock() {
                    let source =
                        SourceFiles { save: self.save_text()?, journal: self.journal_stamp(), ..source };
                    return self.open(source, Writers::LockedOut);
                }
            } else if let Some(later) = self.catch_up(&source.save, &mut matched) {
                file = later;
            }
        }
        let mut game = file.campaign;
        let mut warnings = self.journal_warnings(&matched);
        // A writer makes its backup after its save, so a later backup counts only if the save is unchanged.
        let later_backup = self
            .later_backup(&file.position)
            .filter(|_| self.save_text().is_ok_and(|now| now == source.save));
        warnings.extend(self.extra_copy_warnings(&source.names_to_warn_of, later_backup.as_deref()));
        warnings.extend(self.add_homebrew(game.as_mut(), file.format, &source.homebrew));
        self.add_adventures(game.as_mut(), &source.adventures);
        warnings.extend(source.adventures.warnings.iter().cloned());
        // An upgrade changes the state, and must not be taken for an edit by hand.
        let is_unedited = |old: RawSave| save::fingerprint(&old.campaign) == file.position.hash;
        if file.format < FORMAT
            && (matched.lines_caught_up > 0 || read_json(&source.save).is_ok_and(is_unedited))
        {
            file.position.hash = save::fingerprint(&game.state());
        }
        Ok(Saved {
            game,
            warnings,
            position: file.position,
            matched,
            source,
            format: file.format,
            later_backup,
            damage: Arc::default(),
        })
    }

    pub(in crate::store) fn load_with(&self, writers: Writers) -> Result<Saved> {
        self.open(self.source_files(self.save_text()?), writers)
    }

    /// Loads a campaign for a list. That must not refresh its adventures, as nobody would see the warnings.
    pub(in crate::store) fn load_without_adventure(&self) -> Result<Saved> {
        let homebrew = self.homebrew_files(&files::names_in(&self.folder));
        let source = SourceFiles { save: self.save_text()?, homebrew, ..SourceFiles::default() };
        self.open(source, Writers::Possible)
    }

    /// Loads the campaign for reading. To change it, use `begin`.
    pub fn load(&self) -> Result<Saved> {
        self.load_with(Writers::Possible)
    }

    /// Loads the campaign again, or returns `None` if its files are as they were for `saved`.
    pub fn reload(&self, saved: &Saved) -> Result<Option<Saved>> {
        let source = self.source_files(self.save_text()?);
        if source == saved.source { Ok(None) } else { self.open(source, Writers::Possible).map(Some) }
    }
}
