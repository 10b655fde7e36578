//! Importing every character's file and every file of notes in a folder.

use std::path::{Path, PathBuf};

use super::{Filing, Result, SAVE, SheetFile, Store, StoreError, copies::is_notes, files, inside};
use crate::{commands::table::homecoming::Decision, refusal::refuse};

/// The notes and the JSON files in `folder`, in order. Links, subfolders and a sync's second copies are left out.
pub fn importable_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let names = files::names_in(folder);
    if names.iter().any(|name| name == SAVE) {
        refuse!(
            "{} is a campaign's folder. Move it into 'campaigns' in the data directory, which 'tenfoot list' shows.",
            folder.display()
        );
    }
    let mut paths = Vec::new();
    for name in names.iter().filter(|name| !files::is_sync_copy(name, &names)) {
        let path = folder.join(name);
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        if (is_json || is_notes(&path)) && inside::metadata(&path).is_some() {
            paths.push(path);
        }
    }
    if paths.is_empty() {
        refuse!("There is no character's file and no Markdown, text or CSV file in {}.", folder.display());
    }
    Ok(paths)
}

impl Store {
    /// Imports each file by itself, and returns what to say of all of them. That is returned as a refusal
    /// if nothing came in, or if a character was turned away.
    pub fn import_folder(&self, folder: &Path, decision: Option<Decision>) -> Result<String> {
        let paths = importable_in(folder)?;
        let (mut said, mut has_imported, mut has_refused) = (Vec::new(), false, false);
        for path in &paths {
            let imported = if is_notes(path) {
                self.file(&Filing::Import(path.clone()))
            } else {
                SheetFile::open(path)
                    .and_then(|file| self.take_in(&file, None, decision).inspect_err(|_| has_refused = true))
            };
            has_imported |= imported.is_ok();
            let name = files::name_of(path);
            said.push(match imported {
                Ok(text) => format!("{name}: {text}"),
                Err(StoreError::IsACampaign(_)) => format!("{name} is left out: it holds a whole campaign."),
                Err(error) => format!("{name} is left out: {error}"),
            });
        }
        let mut others = files::names_in(folder);
        others.retain(|name| !paths.contains(&folder.join(name)));
        if !others.is_empty() {
            said.push(format!("Not looked at: {}.", crate::words::excerpt(&others.join(", "))));
        }
        if has_refused {
            said.push("Import a character who was left out by their own file, to choose what to do.".into());
        }
        if has_refused || !has_imported {
            refuse!("{}", said.join("\n"));
        }
        Ok(said.join("\n"))
    }
}
