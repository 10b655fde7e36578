//! Dated copies of the save.

use std::{fs, io, path::PathBuf};

use jiff::{SignedDuration, Timestamp, civil::DateTime, tz::TimeZone};

use super::{BACKUPS, Durability, Saved, Store, files, inside};

const EVERY: SignedDuration = SignedDuration::from_mins(30);
/// The newest are all kept, and beyond those the last of each day of play.
const NEWEST: usize = 12;
const DAYS: usize = 30;
/// In the name of the last save of an older format, which is never thinned out.
const OLDER: &str = "-format-";

impl Store {
    /// Newest first.
    pub(super) fn backup_files(&self) -> Vec<(Timestamp, PathBuf)> {
        let dated = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".json")?;
            let name = name.split(OLDER).next()?;
            let time = DateTime::strptime(format!("{}%.f", files::STAMP), name).ok()?;
            Some((TimeZone::UTC.to_timestamp(time).ok()?, path))
        };
        let paths = inside::paths_in(&self.folder, BACKUPS).into_iter();
        let mut files: Vec<_> = paths.filter_map(dated).collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    pub(super) fn write_backup(&self, mark: &str, text: &str) -> io::Result<PathBuf> {
        let (now, folder) = (Timestamp::now(), inside::create_subfolder(&self.folder, BACKUPS)?);
        // One action can make two within a millisecond.
        let times = (0..).map_while(|later| now.checked_add(SignedDuration::from_millis(later)).ok());
        let mut paths = times
            .map(|time| folder.join(format!("{}{}{mark}.json", files::stamp(time), time.strftime("%.3f"))));
        let path =
            paths.find(|path| fs::symlink_metadata(path).is_err()).ok_or(io::ErrorKind::AlreadyExists)?;
        files::replace_like(&self.save_path(), &path, text.as_bytes(), Durability::Synced).map(|()| path)
    }

    pub(super) fn keep_older_format(&self, saved: &Saved) -> io::Result<PathBuf> {
        self.write_backup(&format!("{OLDER}{}", saved.format), &saved.source.save)
    }

    pub(super) fn back_up(&self, text: &str, at_once: bool) -> io::Result<()> {
        let (now, mut old) = (Timestamp::now(), self.backup_files());
        old.retain(|(_, path)| path.file_name().is_some_and(|name| !name.to_string_lossy().contains(OLDER)));
        if !at_once && old.iter().any(|(time, _)| now.duration_since(*time).abs() < EVERY) {
            return Ok(());
        }
        self.write_backup("", text)?;
        let mut days = std::collections::BTreeSet::new();
        for (time, path) in old.into_iter().skip(NEWEST - 1) {
            if days.len() == DAYS || !days.insert(time.strftime("%F").to_string()) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
