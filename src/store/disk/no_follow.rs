//! Opens the files in a campaign's folder without following links.
//!
//! The folder may come from someone else, so no link in it is followed, and no pipe or device in it is
//! opened. Every file of a campaign is opened through this module, and every subfolder is reached
//! through `subfolder`. The campaign's folder itself may be a link.

use std::{
    fs::{self, File, Metadata, OpenOptions},
    io,
    path::{Path, PathBuf},
};

use super::files::{self, Limit};
use crate::text::CollectVec;

/// Fails if `path` is a link, a pipe or a device. A path with nothing at it passes.
pub(in crate::store) fn check(path: &Path) -> io::Result<()> {
    let kind = match fs::symlink_metadata(path) {
        Ok(found) => found.file_type(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(error),
    };
    let name = path.file_name().unwrap_or_default().display();
    if kind.is_symlink() {
        Err(io::Error::other(format!(
            "{name} is a link, and links in a campaign's folder are not followed. Put the real one in its place"
        )))
    } else if kind.is_file() || kind.is_dir() {
        Ok(())
    } else {
        Err(io::Error::other(format!("{name} is not an ordinary file")))
    }
}

/// Returns `None` unless `path` is an ordinary file.
pub(in crate::store) fn metadata(path: &Path) -> Option<Metadata> {
    fs::symlink_metadata(path).ok().filter(Metadata::is_file)
}

pub(in crate::store) fn open_with(path: &Path, options: &OpenOptions) -> io::Result<File> {
    check(path)?;
    options.open(path)
}

pub(in crate::store) fn open(path: &Path) -> io::Result<File> {
    open_with(path, OpenOptions::new().read(true))
}

pub(in crate::store) fn read_text(path: &Path, limit: Limit) -> io::Result<String> {
    check(path)?;
    files::read_text(path, limit)
}

/// Returns the path of a folder within `parent`, and fails if it is a link. The folder need not exist yet.
pub(in crate::store) fn subfolder(parent: &Path, name: &str) -> io::Result<PathBuf> {
    let folder = parent.join(name);
    check(&folder)?;
    Ok(folder)
}

pub(in crate::store) fn create_subfolder(parent: &Path, name: &str) -> io::Result<PathBuf> {
    let folder = subfolder(parent, name)?;
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Lists a folder within `parent`, sorted by name. A link in place of that folder counts as empty.
pub(in crate::store) fn paths_in(parent: &Path, name: &str) -> Vec<PathBuf> {
    let Ok(folder) = subfolder(parent, name) else { return Vec::new() };
    files::names_in(&folder).iter().map(|name| folder.join(name)).collect_vec()
}

/// Waits for an exclusive lock on the file at `path`, which lasts until the returned file is dropped.
pub(in crate::store) fn lock(path: &Path) -> io::Result<File> {
    let file = open_with(path, OpenOptions::new().create(true).append(true).read(true))?;
    file.lock()?;
    Ok(file)
}
