//! Reads a campaign's adventure files as it loads, and renews each copy from the original that it follows.
//!
//! A copy is replaced only while it is exactly what this machine last put there. One that was edited in
//! the campaign's folder, by hand or through a sync, stays in use until the referee chooses.

use std::path::{Path, PathBuf};

use super::{
    copies::{adventure_name, read_copy},
    following::{Following, Original},
    originals::{notes_under, read_original},
};
use crate::{
    adventure::AdventureFiles,
    core::game::{Game, Lists},
    store::{
        ADVENTURE, Limit, Store,
        campaign::loading::AdventureTexts,
        disk::{file_stamp::FileStamp, files, no_follow},
        lock_cache,
    },
    text::{CollectVec, SortedMap},
};

/// The most adventure files that a campaign reads.
pub(in crate::store) const MOST_FILES: usize = 200;

/// The adventures that a store last read. The campaign is loaded for every action, and parsing them is slow.
#[derive(Default)]
pub(in crate::store) struct AdventureCache {
    /// What `texts` was read from, or `None` if a file was too young for its stamp to be trusted.
    inputs: Option<CacheInputs>,
    texts: AdventureTexts,
    /// For each adventure, the notice of the last text that this process put away.
    put_away_notices: SortedMap<String, String>,
    /// The adventures that were made from `texts`, with the lists that they were made against.
    parsed: Option<(Lists, AdventureFiles)>,
}

/// Everything that the adventures' texts and warnings depend on.
#[derive(PartialEq, Eq)]
struct CacheInputs {
    /// The stamps of the copies, and of the originals that are followed.
    stamps: Vec<FileStamp>,
    following: Following,
    claimed: SortedMap<String, PathBuf>,
}

pub(super) fn put_away_notice(name: &str, kept: &Path) -> String {
    format!("The earlier text of {name} is kept in {}. Import that file to bring it back.", kept.display())
}

/// Whether `file` is a sync's second copy, or would be known by the same name as another of `all`.
fn is_second_copy(file: &str, all: &[String]) -> bool {
    let name = adventure_name(file);
    if name == file {
        return false;
    }
    let first_namesake = all.iter().find(|other| adventure_name(other) == name);
    files::is_sync_copy(file, all) || all.contains(&name) || first_namesake.is_some_and(|first| first != file)
}

impl Store {
    /// Renews an adventure's copy from its original where that is safe, and returns the text to use. `copy`
    /// is the text that the copy holds now.
    fn refresh_copy(
        &self,
        name: &str,
        copy: String,
        original: &Original,
        cache: &mut AdventureCache,
    ) -> String {
        let path = original.path.display();
        let warnings = &mut cache.texts.warnings;
        if !original.exists() {
            warnings.push(format!(
                "The original is gone from {path}, so the campaign's copy of {name} is in use. \
                 Import it from where it is now, or run 'tenfoot follow no {name}'."
            ));
            return copy;
        }
        let text = match read_original(&original.path) {
            // An editor empties a file for a moment as it saves.
            Ok(text) if text.trim().is_empty() => return copy,
            Ok(text) => text,
            Err(why) => {
                warnings.push(format!("{path} cannot be read, so its last copy is in use: {why}."));
                return copy;
            }
        };
        if text != copy {
            if !original.last_agreed_on(&copy) {
                warnings.push(format!(
                    "{ADVENTURE}/{name} was changed in the campaign's folder, and is in use. Its original, {path}, \
                     differs. Make the two alike, import the original to go back to it, or run 'tenfoot follow no {name}'."
                ));
                return copy;
            }
            match self.write_copy(name, &text) {
                Ok(Some(kept)) => {
                    cache.put_away_notices.insert(name.to_owned(), put_away_notice(name, &kept));
                }
                Ok(None) => {}
                Err(error) => {
                    warnings.push(format!("{path} is in use, but its copy cannot be renewed: {error}."));
                    return text;
                }
            }
        }
        if !original.last_agreed_on(&text) {
            // The copy is written before this record. If this fails, the copy later looks edited, which costs
            // a warning and loses nothing.
            let _ = self.change_following(|following| {
                if let Some(recorded) = following.originals.get_mut(name)
                    && recorded == original
                {
                    *recorded = Original::new(original.path.clone(), &text);
                }
            });
        }
        text
    }

    /// Reads each of `copies` into `cache.texts`, which must be empty, until a limit is reached.
    fn read_texts(&self, copies: &[PathBuf], inputs: &CacheInputs, cache: &mut AdventureCache) {
        let all = copies.iter().map(|path| files::name_of(path)).collect_vec();
        let mut total = 0;
        for (index, (path, file)) in copies.iter().zip(&all).enumerate() {
            let too_much = || {
                format!(
                    "{ADVENTURE}/{file} and any after it are left out, being past 8 MiB or {MOST_FILES} files in all."
                )
            };
            // Files that are skipped cost time too, so the number that are looked at has a limit as well.
            if index >= 2 * MOST_FILES || cache.texts.files.len() >= MOST_FILES {
                return cache.texts.warnings.push(too_much());
            }
            if is_second_copy(file, &all) {
                cache.texts.warnings.push(format!(
                    "{ADVENTURE}/{file} is a second copy of an adventure, and is not read. Put it in the first one's place, or delete it."
                ));
                continue;
            }
            let mut text = match read_copy(path) {
                Ok(text) => text,
                Err(why) => {
                    cache.texts.warnings.push(format!("{ADVENTURE}/{file} is left out: {why}."));
                    continue;
                }
            };
            let name = adventure_name(file);
            if let Some(original) = inputs.following.originals.get(&name) {
                text = self.refresh_copy(&name, text, original, cache);
            } else if let Some(claimed) = inputs.claimed.get(&name)
                && !inputs.following.declined.contains(&name)
            {
                cache.texts.warnings.push(format!(
                    "{name} is said to come from {}, which is not followed on this machine yet. \
                     Answer with 'tenfoot follow yes' or 'tenfoot follow no', or on the screen with V and Enter.",
                    crate::text::harmless(&claimed.to_string_lossy()).replace('\n', " ")
                ));
                cache.texts.unconfirmed.insert(name.clone(), claimed.clone());
            }
            total += crate::adventure::reader::counted_size(&name, &text) as u64;
            if Limit::ADVENTURE.check(total).is_err() {
                return cache.texts.warnings.push(too_much());
            }
            cache.texts.files.push((name, text.into()));
        }
    }

    /// Returns the adventures' texts, from the cache if no file has changed. `names` holds every name in the
    /// campaign's folder.
    pub(in crate::store) fn adventure_texts(&self, names: &[String]) -> AdventureTexts {
        if names.iter().all(|name| name != ADVENTURE) {
            return AdventureTexts::default();
        }
        if let Err(error) = no_follow::subfolder(&self.folder, ADVENTURE) {
            return AdventureTexts {
                warnings: vec![format!("The adventure is left out: {error}.")],
                ..AdventureTexts::default()
            };
        }
        let copies = self.copies();
        let following = self.following();
        let originals = following.originals.values().map(|original| &original.path);
        let notes = originals
            .clone()
            .filter(|path| path.is_dir())
            .flat_map(|folder| notes_under(folder).unwrap_or_default());
        let stamps = copies.iter().chain(originals).cloned().chain(notes).map(FileStamp::of).collect_vec();
        let inputs = CacheInputs { stamps, following, claimed: self.claimed_originals() };
        let cache = &mut *lock_cache(&self.adventure_cache);
        if cache.inputs.as_ref() != Some(&inputs) {
            let before = std::mem::take(&mut cache.texts);
            self.read_texts(&copies, &inputs, cache);
            cache.texts.warnings.extend(cache.put_away_notices.values().cloned());
            if cache.texts.files == before.files {
                // The parsed adventures share the old texts, and shared texts compare by pointer.
                cache.texts.files = before.files;
            } else {
                cache.parsed = None;
            }
            cache.inputs = inputs.stamps.iter().all(FileStamp::is_settled).then_some(inputs);
        }
        cache.texts.clone()
    }

    /// Gives `game` its adventures. Their parsed form is reused until the texts or the lists change.
    pub(in crate::store) fn add_adventures(&self, game: &mut dyn Game, texts: &AdventureTexts) {
        let mut cache = lock_cache(&self.adventure_cache);
        let is_cached = cache.texts == *texts;
        let adventures = match &cache.parsed {
            Some((lists, adventures)) if is_cached && *lists == game.lists() => adventures.clone(),
            _ => game.read_adventures(&texts.files),
        };
        if is_cached {
            cache.parsed = Some((game.lists(), adventures.clone()));
        }
        game.set_adventures(adventures);
    }
}
