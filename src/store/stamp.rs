//! How a file looks from outside, so that it is read again only when it changes.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, SystemTime},
};

/// FAT keeps times to two seconds, so a younger file can change again and look the same.
const SETTLED: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    pub path: PathBuf,
    pub size: u64,
    time: Option<SystemTime>,
}

impl Stamp {
    /// The stamp of a link is its own, and not its target's.
    pub fn of(path: PathBuf) -> Self {
        let file = fs::symlink_metadata(&path).ok();
        Self {
            size: file.as_ref().map_or(0, fs::Metadata::len),
            time: file.and_then(|file| file.modified().ok()),
            path,
        }
    }

    pub fn is_settled(&self) -> bool {
        // A file that is missing cannot come back unnoticed.
        self.time.is_none_or(|time| time.elapsed().is_ok_and(|age| age > SETTLED))
    }
}
