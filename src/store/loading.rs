//! Opening a campaign: its save, whatever the journal holds beyond that, and its homebrew.

use std::{
    collections::BTreeSet,
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::SystemTime,
};

use serde_json::Value;

use super::{
    FORMAT, Result, Store, StoreError, failed,
    files::{self, Limit},
    homebrew::Homebrew,
    inside,
    journal::Journal,
    save::{self, File, Marks, Point},
    strays,
};
use crate::{
    game::{Game, Unreadable, read_json},
    words::counted,
};

/// A campaign as it was on disk at one moment.
pub struct Saved {
    pub game: Box<dyn Game>,
    /// What the referee should know of its files, such as a mistake in homebrew or a sync's second copy.
    pub warnings: Vec<String>,
    pub(super) marks: Marks,
    pub(super) past: Past,
    pub(super) source: Source,
    /// The format that it was read from.
    pub(super) format: u64,
    /// A backup with actions that the save and the journal both lack.
    pub(super) later_backup: Option<PathBuf>,
    /// What has been said of damaged lines, as readers came upon them.
    pub(super) damage: Arc<Mutex<BTreeSet<String>>>,
}

impl Saved {
    /// What reading the journal has turned up since the last call.
    pub fn take_damage(&self) -> BTreeSet<String> {
        self.damage.lock().map(|mut damage| std::mem::take(&mut *damage)).unwrap_or_default()
    }
}

/// The journal that belongs to a state, and how the two stand.
#[derive(Clone)]
pub(super) struct Past {
    pub journal: Journal,
    /// How much of it is history.
    pub end: u64,
    pub fit: Fit,
    /// The state that the journal alone leads to, if that is known.
    pub leads_to: Option<String>,
    /// How many lines were played on from the save.
    pub played_on: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Exact,
    /// It ends in a write that was never finished.
    Torn,
    /// It goes on with so many actions that do not follow from the state.
    Forked(i64),
    /// It has been cut or edited, or is another laptop's.
    Broken,
}

/// What a campaign was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Source {
    pub save: String,
    pub homebrew: Arc<[Homebrew]>,
    pub texts: super::binder::Texts,
    /// The names of the files that call for a word.
    pub strays: Vec<String>,
    pub journal: Option<(u64, SystemTime)>,
}

/// Whether a journal that is longer than its save may be a write in progress.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Writers {
    LockedOut,
    Possible,
}

impl Store {
    pub(super) fn save_text(&self) -> Result<String> {
        let (path, journal) = (self.save_path(), self.journal_path());
        // A journal that is a link must not be taken for a missing one, which the next action would replace.
        inside::check(&journal).map_err(failed("read", &journal))?;
        inside::read_text(&path, Limit::SAVE).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidData | io::ErrorKind::FileTooLarge
                if self.folder.is_dir() =>
            {
                StoreError::Damaged { path: path.clone(), fault: Unreadable::because(error) }
            }
            _ => failed("read", &path)(error),
        })
    }

    pub(super) fn source(&self, save: String) -> Source {
        let names = files::names_in(&self.folder);
        Source {
            save,
            homebrew: self.homebrew(&names),
            texts: self.texts(&names),
            strays: strays::among(&names),
            journal: self.journal_stamp(),
        }
    }

    pub(super) fn journal_stamp(&self) -> Option<(u64, SystemTime)> {
        let file = inside::metadata(&self.journal_path())?;
        Some((file.len(), file.modified().ok()?))
    }

    /// Finds the journal that a save stands on, though it has other line ends now or a sync has renamed it.
    pub(super) fn past_of(&self, marks: &Marks) -> Past {
        let (own, end) = (Journal::at(self.journal_path()), marks.length.get() as u64);
        let fitted = |journal: Journal| {
            // Older programs wrote no whole state to begin from.
            let leads_to = journal.footing(marks)?.after.filter(|_| marks.last.is_some());
            let fit = if journal.length() == end { Fit::Exact } else { Fit::Torn };
            Some(Past { journal, end, fit, leads_to, played_on: 0 })
        };
        if let Some(exact) = fitted(own.clone()).filter(|past| past.fit == Fit::Exact) {
            return exact;
        }
        let versions = own.versions();
        let copies = self.journal_copies().flat_map(|path| self.journals_in(path));
        let found = versions.iter().cloned().chain([own.clone()]).chain(copies).find_map(fitted);
        found.unwrap_or_else(|| {
            let journal = versions.into_iter().next().unwrap_or(own);
            Past { end: journal.length(), journal, fit: Fit::Broken, leads_to: None, played_on: 0 }
        })
    }

    /// Plays on the actions that the journal has and the save lacks.
    fn catch_up(&self, text: &str, past: &mut Past) -> Option<File<Box<dyn Game>>> {
        let start: Point = read_json(text).ok()?;
        let edited = save::fingerprint(&start.campaign) != start.journal.hash;
        let rebuilt = self.rebuild(&past.journal, Some(start))?;
        let file = save::read(&self.save_path(), &rebuilt.point.text()).ok().filter(|_| !edited);
        let left = if file.is_some() { rebuilt.left } else { rebuilt.left + rebuilt.played };
        past.fit = if left > 0 { Fit::Forked(left) } else { Fit::Torn };
        let file = file?;
        (past.end, past.played_on) = (file.journal.length.get() as u64, rebuilt.played);
        if rebuilt.played > 0 {
            past.leads_to = None;
        }
        if past.end == past.journal.length() {
            past.fit = Fit::Exact;
        }
        Some(file)
    }

    pub(super) fn open(&self, source: Source, writers: Writers) -> Result<Saved> {
        let mut file = save::read(&self.save_path(), &source.save)?;
        let mut past = self.past_of(&file.journal);
        if past.fit == Fit::Torn {
            if writers == Writers::Possible {
                if let Some(_lock) = self.keep_writers_out() {
                    return self.load_with(Writers::LockedOut);
                }
            } else if let Some(later) = self.catch_up(&source.save, &mut past) {
                file = later;
            }
        }
        let File { format, journal: mut marks, campaign: mut game, .. } = file;
        let mut warnings = self.journal_warnings(&past);
        // A writer makes its backup after its save, so one may have come since the save was read.
        let later_backup =
            self.later_backup(&marks).filter(|_| self.save_text().is_ok_and(|now| now == source.save));
        warnings.extend(self.stray_warnings(&source.strays, later_backup.as_deref()));
        warnings.extend(self.add_homebrew(game.as_mut(), format, &source.homebrew));
        self.add_binder(game.as_mut(), &source.texts);
        warnings.extend(source.texts.warnings.iter().cloned());
        // An upgrade is not an edit by hand.
        if format < FORMAT
            && (past.played_on > 0
                || read_json::<File<Value>>(&source.save)
                    .is_ok_and(|file| save::fingerprint(&file.campaign) == marks.hash))
        {
            marks.hash = save::fingerprint(&game.state());
        }
        Ok(Saved { game, warnings, marks, past, source, format, later_backup, damage: Arc::default() })
    }

    fn journal_warnings(&self, past: &Past) -> Vec<String> {
        let played_on = (past.played_on > 0).then(|| {
            format!(
                "campaign.json was older than its journal, so Tenfoot played on through {}. Undo takes each back.",
                counted(past.played_on, "later action")
            )
        });
        let misfit = match past.fit {
            Fit::Forked(count) => Some(format!(
                "The journal has {} that campaign.json does not lead to. 'tenfoot restore' offers both lines of play.",
                counted(count, "later action")
            )),
            _ if past.journal.path != self.journal_path() => Some(format!(
                "journal.jsonl is not this save's journal, so {} is read instead. 'tenfoot restore' offers both.",
                past.journal.path.file_name().unwrap_or_default().display()
            )),
            _ if past.journal.is_side => {
                Some("journal.jsonl holds a conflict from git. 'tenfoot restore' offers both lines of play.".into())
            }
            Fit::Broken if past.end == 0 => Some("The journal is missing or empty.".into()),
            Fit::Broken => Some(
                "The journal is damaged, or is from another copy of the campaign. 'tenfoot restore' offers what it holds."
                    .into(),
            ),
            Fit::Exact | Fit::Torn => None,
        };
        played_on.into_iter().chain(misfit).collect()
    }

    pub(super) fn load_with(&self, writers: Writers) -> Result<Saved> {
        self.open(self.source(self.save_text()?), writers)
    }

    /// For a list of campaigns, which must not follow their originals, as nobody would be told the outcome.
    pub(super) fn load_without_adventure(&self) -> Result<Saved> {
        let homebrew = self.homebrew(&files::names_in(&self.folder));
        let source = Source { save: self.save_text()?, homebrew, ..Source::default() };
        self.open(source, Writers::Possible)
    }

    /// Never waits for a writer, because the save is only ever replaced whole.
    pub fn load(&self) -> Result<Saved> {
        self.load_with(Writers::Possible)
    }

    /// The campaign as it is now, if that differs from `saved`.
    pub fn reload(&self, saved: &Saved) -> Result<Option<Saved>> {
        let source = self.source(self.save_text()?);
        (source != saved.source).then(|| self.open(source, Writers::Possible)).transpose()
    }
}
