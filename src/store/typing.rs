//! Text that is being typed, kept in a file of its own until it is saved or discarded.
//!
//! So it outlasts a closed console or a kill, which give the program no last word.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use super::{Store, files};

const STEM: &str = "unsaved-notes";

/// Locked while it lasts, so that other terminals do not take it for abandoned.
pub struct TypedText {
    file: File,
    path: PathBuf,
}

impl TypedText {
    /// Not synced, because it is written at every key.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(text.as_bytes())?;
        self.file.set_len(text.len() as u64)
    }

    pub fn discard(self) {
        let _ = fs::remove_file(self.path);
    }

    /// Leaves it for the user, and says where.
    pub fn keep(self) -> PathBuf {
        let _ = files::sync(&self.file);
        self.path
    }
}

fn begin_in(folder: &Path, text: &str) -> io::Result<TypedText> {
    // Only its owner can read it, because notes hold secrets.
    let draft = tempfile::Builder::new().prefix(&format!("{STEM}-")).suffix(".txt").tempfile_in(folder)?;
    let _ = draft.as_file().try_lock();
    draft.as_file().write_all(text.as_bytes())?;
    let (file, path) = draft.keep()?;
    Ok(TypedText { file, path })
}

impl Store {
    /// In the campaign's folder, or in the system's temporary one if that cannot be written.
    pub fn begin_typing(&self, text: &str) -> io::Result<TypedText> {
        begin_in(&self.folder, text).or_else(|_| begin_in(&std::env::temp_dir(), text))
    }

    /// What earlier screens left unsaved.
    pub fn abandoned_typing(&self) -> Vec<PathBuf> {
        let names = files::names_in(&self.folder).into_iter().filter(|name| name.starts_with(STEM));
        let is_free = |path: &PathBuf| File::open(path).is_ok_and(|file| file.try_lock_shared().is_ok());
        names.map(|name| self.folder.join(name)).filter(is_free).collect()
    }
}
