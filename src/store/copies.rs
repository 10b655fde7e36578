//! The copies of the referee's files in `adventure/`, and the earlier texts in `adventure/put-away/`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{ADVENTURE, Limit, Store, files, inside};
use crate::reader::{self, Form};

pub(super) const PUT_AWAY: &str = "put-away";
/// What the referee has typed on the screen.
pub const TYPED: &str = "typed.md";

/// The name that a save knows a file by, which is safe on any system.
pub(super) fn tidy(name: &str) -> String {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let ending = ["md", "csv"].into_iter().find(|known| known.eq_ignore_ascii_case(ending)).unwrap_or("txt");
    format!("{}.{ending}", files::file_stem(stem))
}

/// Whether a file's name ends as an adventure's does.
pub(super) fn is_notes(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["md", "txt", "csv"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// Reads a file that the user has named or confirmed. The error is a reason, with no closing stop.
pub(super) fn read_original(path: &Path) -> Result<String, String> {
    let reason = |why: reader::Unreadable| why.to_string().trim_end_matches('.').to_owned();
    let form = Form::of(&path.to_string_lossy()).map_err(reason)?;
    let text = files::read_text(path, Limit::ADVENTURE).map_err(|error| error.to_string())?;
    reader::check(&text, form).map_err(reason)?;
    Ok(text)
}

/// As `read_original`, for a file in the campaign's folder.
pub(super) fn read_copy(path: &Path) -> Result<String, String> {
    inside::check(path).map_err(|error| error.to_string())?;
    read_original(path)
}

/// Whether `new` has every line of `old` in the same order, so that replacing `old` loses nothing.
fn only_adds(old: &str, new: &str) -> bool {
    let mut new_lines = new.lines();
    old.trim().lines().all(|line| new_lines.any(|new_line| new_line == line))
}

impl Store {
    /// The adventure files, with the typed one last. Links are among them, so that they can be named.
    pub(super) fn copies(&self) -> Vec<PathBuf> {
        let mut paths = inside::paths_in(&self.folder, ADVENTURE);
        paths.retain(|path| is_notes(path));
        paths.sort_by_key(|path| path.ends_with(TYPED));
        paths
    }

    /// The file that holds the adventure which a save knows as `name`. One that was put there by hand may
    /// have an untidy name.
    pub(super) fn copy_path(&self, name: &str) -> io::Result<PathBuf> {
        let exact = inside::subfolder(&self.folder, ADVENTURE)?.join(tidy(name));
        let copies = self.copies();
        if copies.contains(&exact) {
            return Ok(exact);
        }
        Ok(copies.into_iter().find(|path| tidy(&files::name_of(path)) == name).unwrap_or(exact))
    }

    /// Writes an adventure's copy. Returns where the earlier text is kept, if any of it would be lost.
    pub(super) fn write_copy(&self, name: &str, text: &str) -> io::Result<Option<PathBuf>> {
        let folder = inside::create_subfolder(&self.folder, ADVENTURE)?;
        let path = self.copy_path(name)?;
        inside::check(&path)?;
        let mut kept = None;
        if path.exists() && !read_copy(&path).is_ok_and(|old| only_adds(&old, text)) {
            kept = Some(files::fill(self.create_put_away(name)?, inside::open(&path)?)?);
        }
        // Readers of the campaign hold no lock, so each writes through a temporary file of its own.
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        files::as_private_as(&self.save_path(), draft.as_file());
        draft.write_all(text.as_bytes())?;
        files::sync(draft.as_file())?;
        files::rename(&draft.into_temp_path(), &path)?;
        Ok(kept)
    }

    /// Takes an adventure out of the campaign, and returns where it is kept.
    pub(super) fn put_away(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.copy_path(name)?;
        inside::open(&path)?;
        let (_, kept) = self.create_put_away(name)?;
        files::rename(&path, &kept)?;
        Ok(kept)
    }

    /// Makes an empty file such as `crypt.2025-03-01T19-30-00.md`. `name_before_put_away` reverses the naming.
    fn create_put_away(&self, name: &str) -> io::Result<(std::fs::File, PathBuf)> {
        let folder = inside::create_subfolder(&inside::subfolder(&self.folder, ADVENTURE)?, PUT_AWAY)?;
        let name = tidy(name);
        let (stem, ending) = name.split_once('.').unwrap_or((&name, "txt"));
        let made =
            files::create_new(&folder, &format!("{stem}.{}", files::stamp(jiff::Timestamp::now())), ending)?;
        files::as_private_as(&self.save_path(), &made.0);
        Ok(made)
    }

    /// The texts that were replaced or put away, by adventure and then by age.
    pub fn put_away_files(&self) -> Vec<PathBuf> {
        let Ok(folder) = inside::subfolder(&self.folder, ADVENTURE) else { return Vec::new() };
        let mut paths = inside::paths_in(&folder, PUT_AWAY);
        paths.retain(|path| is_notes(path) && inside::metadata(path).is_some());
        paths
    }

    /// For a campaign that is being set up from an export or a sample. Names that clash are numbered.
    pub(super) fn furnish_binder<'a>(
        &self,
        texts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> io::Result<()> {
        for (name, text) in texts {
            let folder = inside::create_subfolder(&self.folder, ADVENTURE)?;
            let name = tidy(name);
            let (stem, ending) = name.split_once('.').unwrap_or((&name, "txt"));
            files::fill(files::create_new(&folder, stem, ending)?, text.as_bytes())?;
        }
        Ok(())
    }
}

/// The adventure's name, from the name of a file in `put-away/`.
pub(super) fn name_before_put_away(file: &str) -> String {
    let stem = file.split('.').next().unwrap_or_default();
    let ending = file.rsplit('.').next().unwrap_or_default();
    tidy(&format!("{stem}.{ending}"))
}
