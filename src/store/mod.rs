//! Campaigns on disk. `docs/files.md` describes the folder and why its writes are safe.

mod amending;
mod backups;
mod files;
mod home;
mod journal;
mod reports;
mod runner;
mod sample;
mod save;
mod screen;
mod sharing;
mod transaction;

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{game::Unreadable, refusal::Refusal};

pub use backups::Backup;
pub use files::{LARGEST_FILE, create_new, decode, file_stem, read_text};
pub use home::{Home, Listing};
pub use journal::{Entry, Fate};
pub use runner::{Finished, Reply, Report, Runner};
pub use sample::Demo;
pub use save::{FORMAT, Saved};
pub use transaction::{Transaction, UndoGuard};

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
}
