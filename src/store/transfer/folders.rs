//! Imports every character's file and every adventure file in a folder.

use std::path::{Path, PathBuf};

use crate::{
    core::commands::general::home_actions::ImportDecision,
    store::{
        AdventureChange, Result, SAVE, SheetFile, Store, StoreError,
        adventure_files::copies::has_adventure_extension,
        disk::{files, no_follow},
    },
    values::refusal::refuse,
};

/// Lists the adventure files and JSON files in `folder`, sorted, and refuses a folder that has none. Links,
/// subfolders and a sync's second copies are left out.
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
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        if (is_json || has_adventure_extension(&path)) && no_follow::metadata(&path).is_some() {
            paths.push(path);
        }
    }
    if paths.is_empty() {
        refuse!("There is no character's file and no Markdown, text or CSV file in {}.", folder.display());
    }
    Ok(paths)
}

impl Store {
    /// Imports each file by itself, and returns a message about all of them. The message comes as a refusal
    /// if nothing was imported or a character was turned away, though the files that were imported stay.
    pub fn import_folder(&self, folder: &Path, decision: Option<ImportDecision>) -> Result<String> {
        let paths = importable_in(folder)?;
        let mut message = Vec::new();
        let mut has_imported = false;
        let mut has_refused = false;
        for path in &paths {
            let imported = if has_adventure_extension(path) {
                self.change_adventure(&AdventureChange::Import(path.clone()))
            } else {
                SheetFile::open(path).and_then(|file| {
                    let imported = self.import_character(&file, None, decision);
                    has_refused |= imported.is_err();
                    imported
                })
            };
            has_imported |= imported.is_ok();
            let name = files::name_of(path);
            message.push(match imported {
                Ok(text) => format!("{name}: {text}"),
                Err(StoreError::IsACampaign(_)) => format!("{name} is left out: it holds a whole campaign."),
                Err(error) => format!("{name} is left out: {error}"),
            });
        }
        let mut others = files::names_in(folder);
        others.retain(|name| !paths.contains(&folder.join(name)));
        if !others.is_empty() {
            message.push(format!("Not looked at: {}.", crate::text::excerpt(&others.join(", "))));
        }
        if has_refused {
            message
                .push("Import a character who was left out by their own file, to choose what to do.".into());
        }
        if has_refused || !has_imported {
            refuse!("{}", message.join("\n"));
        }
        Ok(message.join("\n"))
    }
}
