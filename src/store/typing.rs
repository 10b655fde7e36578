//! Text that is being typed, kept in a file of its own until it is saved or discarded.
//!
//! So it outlasts a closed console or a kill, which give the program no last word.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use super::{SheetFile, Store, StoreError, UNSAVED_NOTES, files, inside};

/// Where one screen keeps the text of its open editor.
pub struct Typing {
    folder: PathBuf,
    stem: String,
    kept: Option<Kept>,
}

/// Locked while it lasts, so that other terminals do not take it for abandoned.
struct Kept {
    file: File,
    path: PathBuf,
}

impl Kept {
    fn new(folder: &Path, stem: &str, text: &str) -> io::Result<Self> {
        // Only its owner can read it, because notes hold secrets.
        let draft =
            tempfile::Builder::new().prefix(&format!("{stem}-")).suffix(".txt").tempfile_in(folder)?;
        let _ = draft.as_file().try_lock();
        draft.as_file().write_all(text.as_bytes())?;
        let (file, path) = draft.keep()?;
        Ok(Self { file, path })
    }

    /// Not synced, because it is written at every key.
    fn write(&mut self, text: &str) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(text.as_bytes())?;
        self.file.set_len(text.len() as u64)
    }
}

impl Typing {
    /// Keeps the file in step with the editor, and removes it once nothing is unsaved.
    /// It goes in the system's temporary folder if its own cannot be written.
    pub fn keep(&mut self, text: Option<&str>) {
        match text {
            None => self.kept.take().into_iter().for_each(|kept| _ = fs::remove_file(kept.path)),
            Some(text) if self.kept.as_mut().is_some_and(|kept| kept.write(text).is_ok()) => {}
            Some(text) => {
                let begin_in = |folder: &Path| Kept::new(folder, &self.stem, text).ok();
                self.kept = begin_in(&self.folder).or_else(|| begin_in(&std::env::temp_dir()));
            }
        }
    }

    /// For a screen that has tried to save `text` as it closes. If that failed, says where the text is.
    pub fn finish(&mut self, saved: Result<(), StoreError>, text: Option<&str>) -> Result<(), String> {
        self.keep(text);
        saved.map_err(|error| match self.kept.take() {
            Some(Kept { file, path }) => {
                let _ = files::sync(&file);
                format!("The notes are not saved. {error} Their text is in {}.", path.display())
            }
            None => {
                format!("The notes are not saved. {error} This is their text:\n{}", text.unwrap_or_default())
            }
        })
    }

    /// A warning for each file that an earlier screen left.
    pub fn abandoned(&self) -> Vec<String> {
        let names = files::names_in(&self.folder).into_iter().filter(|name| name.starts_with(&self.stem));
        let is_free = |path: &PathBuf| inside::open(path).is_ok_and(|file| file.try_lock_shared().is_ok());
        let warning = |path: PathBuf| {
            format!("Notes that were never saved are in {}. Delete it when you have them.", path.display())
        };
        names.map(|name| self.folder.join(name)).filter(is_free).map(warning).collect()
    }
}

impl Store {
    pub fn typing(&self) -> Typing {
        Typing { folder: self.folder.clone(), stem: UNSAVED_NOTES.into(), kept: None }
    }
}

impl SheetFile {
    /// Beside the file and named after it, since one folder may hold a whole party.
    pub fn typing(&self) -> Typing {
        let own = files::file_stem(&self.path().file_stem().unwrap_or_default().to_string_lossy());
        let folder = std::path::absolute(self.path()).unwrap_or_default().with_file_name("");
        Typing { folder, stem: format!("{own}-{UNSAVED_NOTES}"), kept: None }
    }
}
