//! A file's size and modification time, by which a cache tells whether the file must be read again.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, SystemTime},
};

/// FAT keeps times to two seconds, so a file younger than this can change again and keep its stamp.
const SETTLING_TIME: Duration = Duration::from_secs(3);

/// What a file's metadata said at one moment. A missing file has a size of 0 and no time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::store) struct FileStamp {
    pub path: PathBuf,
    pub size: u64,
    time: Option<SystemTime>,
}

impl FileStamp {
    /// Reads the stamp of `path`. A link is not followed.
    pub fn of(path: PathBuf) -> Self {
        let file = fs::symlink_metadata(&path).ok();
        Self {
            size: file.as_ref().map_or(0, fs::Metadata::len),
            time: file.and_then(|file| file.modified().ok()),
            path,
        }
    }

    /// Whether any later change to the file is sure to change its stamp, as it is for a missing file.
    pub fn is_settled(&self) -> bool {
        self.time.is_none_or(|time| time.elapsed().is_ok_and(|age| age > SETTLING_TIME))
    }
}
