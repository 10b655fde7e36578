//! Reads the referee's originals: a file of text, a PDF, or a folder of notes. It also finds their pictures.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::pdf::{is_pdf, read_pdf};
use crate::{
    adventure::reader::{self, Form, MOST_BYTES, MOST_MEBIBYTES, notes},
    store::{Limit, Store, disk::files, user_files::is_campaign},
    text::CollectVec,
    values::refusal::{Refusal, refuse},
};

/// The most files and subfolders that are looked at in one folder of notes.
const MOST_ENTRIES: usize = 5_000;
/// Only files with these endings are given to the system to open, since others might be run as programs.
const PICTURE_ENDINGS: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "svg", "pdf"];

pub(in crate::store) fn has_adventure_extension(path: &Path) -> bool {
    files::has_extension(path, &["md", "txt", "csv"])
}

/// Lists the files in a folder and its subfolders, with their sizes. Hidden files, links, a sync's second
/// copies and campaigns' folders are left out. The error is a reason, with no closing stop.
fn files_under(folder: &Path) -> Result<Vec<(PathBuf, u64)>, String> {
    let (mut found, mut folders, mut looked_at) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        let names = files::names_in(&folder);
        looked_at += names.len();
        if looked_at > MOST_ENTRIES {
            return Err(format!(
                "it holds over {MOST_ENTRIES} files. Name the folder that has just the adventure"
            ));
        }
        for path in
            names.iter().filter(|name| !files::is_sync_copy(name, &names)).map(|name| folder.join(name))
        {
            match fs::symlink_metadata(&path) {
                Ok(entry) if entry.is_dir() && !is_campaign(&path) => folders.push(path),
                Ok(entry) if entry.is_file() => found.push((path, entry.len())),
                _ => {}
            }
        }
    }
    Ok(found)
}

/// Lists the Markdown, text and CSV files of a folder and its subfolders, unless they are past the limits.
pub(in crate::store) fn notes_under(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut notes = files_under(folder)?;
    notes.retain(|(path, _)| has_adventure_extension(path));
    if notes.iter().fold(0, |total, (_, size)| size.saturating_add(total)) > MOST_BYTES as u64 {
        return Err(format!("its notes come to over {MOST_MEBIBYTES} MiB. Name one of its subfolders"));
    }
    Ok(notes.into_iter().map(|(path, _)| path).collect_vec())
}

fn reason(why: &reader::Unreadable) -> String {
    why.to_string().trim_end_matches('.').to_owned()
}

fn read_folder(folder: &Path) -> Result<String, String> {
    let mut texts = Vec::new();
    for path in notes_under(folder)? {
        let parts = path.strip_prefix(folder).unwrap_or(&path).iter().map(|part| part.to_string_lossy());
        let relative = parts.collect_vec().join("/");
        let text = read_original(&path).map_err(|why| format!("in {relative}: {why}"))?;
        texts.push((relative, text));
    }
    Ok(notes::join(texts.iter().map(|(path, text)| notes::Note { path, text }).collect_vec()))
}

/// Reads a file or a folder that the user has named or confirmed. The error is a reason, with no closing stop.
pub fn read_original(path: &Path) -> Result<String, String> {
    let (text, form) = if path.is_dir() {
        (read_folder(path)?, Form::Prose)
    } else if is_pdf(path) {
        (read_pdf(path)?, Form::Prose)
    } else {
        let form = Form::of(&path.to_string_lossy()).map_err(|why| reason(&why))?;
        (files::read_text(path, Limit::ADVENTURE).map_err(|error| error.to_string())?, form)
    };
    reader::check(&text, form).map_err(|why| reason(&why))?;
    Ok(text)
}

impl Store {
    /// Finds a picture that an adventure names, beside its followed original. In a folder of notes, a picture
    /// is also found by its name alone.
    pub fn picture_path(&self, adventure: &str, written: &str) -> Result<PathBuf, Refusal> {
        let Some(original) = self.followed_originals().remove(adventure) else {
            refuse!("{written} is beside the original of {adventure}, which is not followed on this machine.")
        };
        // A path from a file must not reach another machine, as `\\host\share` would.
        if Path::new(written).has_root() || written.contains(':') || written.starts_with('\\') {
            refuse!("{written} is not a path from the folder of {}.", original.display());
        }
        let beside =
            if original.is_dir() { original.join(written) } else { original.with_file_name(written) };
        let by_name = || {
            files_under(&original)
                .ok()?
                .into_iter()
                .map(|(path, _)| path)
                .find(|path| path.file_name() == beside.file_name())
        };
        let Some(path) = fs::canonicalize(&beside).ok().or_else(by_name) else {
            refuse!("There is no picture at {}.", beside.display())
        };
        if !path.is_file() || !files::has_extension(&path, &PICTURE_ENDINGS) {
            refuse!("{} is not a picture, so it is not opened.", path.display());
        }
        Ok(path)
    }
}
