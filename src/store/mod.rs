//! Campaigns on disk. `docs/files.md` describes the folder and why its writes are safe.

mod backups;
mod files;
mod home;
mod journal;
mod sample;
mod save;
mod sharing;
mod transaction;

use std::{
    io,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};

pub use backups::Backup;
pub use files::{LARGEST_FILE, create_new, decode, file_stem, read_text};
pub use home::{Home, Listing};
pub use journal::Entry;
pub use sample::Demo;
pub use save::{FORMAT, Saved};
pub use transaction::{Transaction, UndoGuard};

use crate::{
    campaign::{Refusal, play::Errand},
    game::Unreadable,
    report::{
        journal::Record,
        recap::{self, Recap},
    },
};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("Cannot {doing} {}: {error}. Nothing was changed.", path.display())]
    Io { doing: &'static str, path: PathBuf, error: io::Error },
    #[error("{} cannot be read: {}. It is untouched. Mend it, or get it back with 'tenfoot restore'.", path.display(), located(fault))]
    Damaged { path: PathBuf, fault: Unreadable },
    #[error("{} cannot be imported: {}.", path.display(), located(fault))]
    NotAnExport { path: PathBuf, fault: Unreadable },
    #[error("{} is in format {format}, from a newer Tenfoot, and this one reads up to {FORMAT}. Upgrade Tenfoot to open it.", path.display())]
    Newer { path: PathBuf, format: u64 },
}

fn located(fault: &Unreadable) -> String {
    let place = [
        fault.line.map(|line| format!("line {line}")),
        Some(fault.field.clone()).filter(|field| !field.is_empty()),
    ];
    let place = place.into_iter().flatten().collect::<Vec<_>>().join(", ");
    format!("{place}{}{}", if place.is_empty() { "" } else { ": " }, fault.message.trim_end_matches('.'))
}

type Result<T, E = StoreError> = std::result::Result<T, E>;

/// For `map_err`: says what was being done, and to which file.
fn failed<'a>(doing: &'static str, path: &'a Path) -> impl Fn(io::Error) -> StoreError + 'a {
    move |error| StoreError::Io { doing, path: path.to_owned(), error }
}

/// One campaign's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn save_path(&self) -> PathBuf {
        self.folder.join("campaign.json")
    }

    fn journal_path(&self) -> PathBuf {
        self.folder.join("journal.jsonl")
    }

    /// The last actions that still stand, oldest first.
    pub fn latest(&self, saved: &Saved, most: usize) -> Vec<Record> {
        oldest_first(self.entries(saved).filter(|entry| !entry.undone).take(most))
    }

    /// The text that an errand asks for, if it comes from the journal.
    pub fn report(&self, saved: &Saved, errand: &Errand) -> Option<String> {
        match *errand {
            Errand::Recap(session) => Some(self.recap(saved, session).markdown()),
            Errand::History(id) => {
                let (name, now) = saved.game.ledger().holdings(id)?.clone();
                let changes = self.entries(saved).filter(|entry| {
                    !entry.undone && entry.record.changes.iter().any(|change| change.who == id)
                });
                Some(format!(
                    "Money and XP of {name}\n{}\n",
                    recap::history(id, &name, &oldest_first(changes), now).join("\n")
                ))
            }
            _ => None,
        }
    }

    pub fn recap(&self, saved: &Saved, session: i64) -> Recap {
        let since = self
            .entries(saved)
            .filter(|entry| !entry.undone)
            .take_while(|entry| entry.record.session.get() >= session);
        let records = oldest_first(
            since.filter(|entry| entry.record.session.get() == session && entry.record.in_session),
        );
        Recap::new(saved.game.name(), session, &records)
    }

    /// What the screen remembers outside undo. Losing it loses no play, so a fault just resets it.
    pub fn screen_memory<T: DeserializeOwned + Default>(&self) -> T {
        let text = read_text(&self.folder.join("screen.json")).ok();
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn remember_screen(&self, memory: &impl Serialize) {
        if let Ok(text) = serde_json::to_vec(memory) {
            let _ = std::fs::write(self.folder.join("screen.json"), text);
        }
    }
}

fn oldest_first(entries: impl Iterator<Item = Entry>) -> Vec<Record> {
    let mut records: Vec<_> = entries.map(|entry| entry.record).collect();
    records.reverse();
    records
}
