//! Campaigns on disk. `docs/files.md` describes the folder and why its writes are safe.

mod amending;
mod arrivals;
mod backups;
mod binder;
mod committing;
mod copies;
mod entries;
mod files;
mod filing;
mod folders;
mod following;
mod home;
mod homebrew;
mod inside;
mod journal;
mod line;
mod loading;
mod outside;
mod patch;
mod punctuation;
mod rebuilding;
mod reports;
mod restoring;
mod runner;
mod sample;
mod save;
mod screen;
mod sealed;
mod sharing;
mod sheet_file;
mod snapshot;
mod stamp;
mod strays;
mod transaction;
mod travelling;
mod typing;

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{game::Unreadable, refusal::Refusal};

pub use arrivals::Import;
pub use copies::TYPED;
pub use entries::{Entry, Fate};
pub use files::{Durability, Limit, create_new, decode, file_stem, read_text};
pub use filing::Filing;
pub use folders::importable_in;
pub use home::{Home, Listing};
pub use loading::Saved;
pub use outside::must_be_free_to_write;
pub use restoring::Backup;
pub use runner::{Finished, Reply, Report, Runner};
pub use sample::Demo;
pub use save::FORMAT;
pub use sharing::is_export;
pub use sheet_file::SheetFile;
pub use transaction::{Transaction, UndoGuard};
pub use typing::Typing;

const SAVE: &str = "campaign.json";
const JOURNAL: &str = "journal.jsonl";
const SCREEN: &str = "screen.json";
const LOCK: &str = "lock";
const BACKUPS: &str = "backups";
const ADVENTURE: &str = "adventure";
/// Begins the name of each file of notes that are being typed.
const UNSAVED_NOTES: &str = "unsaved-notes";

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
    #[error("{} cannot be read as a character: {}.", path.display(), located(fault))]
    NotACharacter { path: PathBuf, fault: Unreadable },
    #[error("{} holds a whole campaign. Bring it in with: tenfoot import", .0.display())]
    IsACampaign(PathBuf),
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
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    /// The folder where this machine records which originals its campaigns follow.
    followed: PathBuf,
    homebrew: homebrew::Cache,
    binder: binder::Cache,
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        self.folder == other.folder
    }
}

impl Store {
    fn at(folder: PathBuf, followed: PathBuf) -> Self {
        Self { folder, followed, homebrew: homebrew::Cache::default(), binder: binder::Cache::default() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn folder_name(&self) -> String {
        files::name_of(&self.folder)
    }

    fn save_path(&self) -> PathBuf {
        self.folder.join(SAVE)
    }

    fn journal_path(&self) -> PathBuf {
        self.folder.join(JOURNAL)
    }
}
