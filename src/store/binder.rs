//! Reading the referee's own files as a campaign opens, and bringing each copy up to its original.
//!
//! A copy is replaced only while it is exactly what this machine last put there. One that was edited in
//! the campaign's folder, by hand or through a sync, stays in use until the referee chooses.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    ADVENTURE, Limit, Store,
    copies::{read_copy, read_original, tidy},
    files,
    following::{Following, Original},
    inside,
    stamp::Stamp,
};
use crate::{
    content::Binder,
    game::{Game, Lists},
};

pub(super) const MOST_FILES: usize = 200;

/// Each file's name and text, and what was wrong with any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Texts {
    pub files: Vec<(String, Arc<str>)>,
    pub warnings: Vec<String>,
    /// The originals that the campaign's folder names and this machine has not been asked about.
    pub unconfirmed: BTreeMap<String, PathBuf>,
}

#[derive(Clone, Default)]
pub(super) struct Cache(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    /// What `texts` was read from, if a change to any of it would show.
    sources: Option<Sources>,
    texts: Texts,
    /// For each adventure, the notice of the last text that this process put away.
    replaced: BTreeMap<String, String>,
    binder: Option<(Lists, Binder)>,
}

#[derive(PartialEq, Eq)]
struct Sources {
    stamps: Vec<Stamp>,
    following: Following,
    claimed: BTreeMap<String, PathBuf>,
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Cache")
    }
}

pub(super) fn put_away_notice(name: &str, kept: &Path) -> String {
    format!("The earlier text of {name} is kept in {}. Import that file to bring it back.", kept.display())
}

/// Whether `file` is a sync's second copy, or would be known by the same name as another of `all`.
fn is_second_copy(file: &str, all: &[String]) -> bool {
    let name = tidy(file);
    if name == file {
        return false;
    }
    let first_namesake = all.iter().find(|other| tidy(other) == name);
    files::is_sync_copy(file, all) || all.contains(&name) || first_namesake.is_some_and(|first| first != file)
}

impl Store {
    /// Returns the text to use, of an adventure whose copy holds `copy`.
    fn follow(&self, name: &str, copy: String, original: &Original, known: &mut Known) -> String {
        let path = original.path.display();
        let warnings = &mut known.texts.warnings;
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
                Ok(Some(kept)) => _ = known.replaced.insert(name.to_owned(), put_away_notice(name, &kept)),
                Ok(None) => {}
                Err(error) => {
                    warnings.push(format!("{path} is in use, but its copy cannot be renewed: {error}."));
                    return text;
                }
            }
        }
        if !original.last_agreed_on(&text) {
            // If this fails, the copy later looks edited, which costs a warning and loses nothing.
            let _ = self.change_following(|following| {
                if let Some(own) = following.originals.get_mut(name).filter(|own| *own == original) {
                    *own = Original::new(original.path.clone(), &text);
                }
            });
        }
        text
    }

    /// Fills `known.texts` afresh.
    fn read_texts(&self, copies: &[PathBuf], sources: &Sources, known: &mut Known) {
        let all: Vec<_> = copies.iter().map(|path| files::name_of(path)).collect();
        let mut total = 0;
        for (index, (path, file)) in copies.iter().zip(&all).enumerate() {
            let too_much = || {
                format!(
                    "{ADVENTURE}/{file} and any after it are left out, being past 8 MiB or {MOST_FILES} files in all."
                )
            };
            if index >= 2 * MOST_FILES || known.texts.files.len() >= MOST_FILES {
                return known.texts.warnings.push(too_much());
            }
            if is_second_copy(file, &all) {
                known.texts.warnings.push(format!(
                    "{ADVENTURE}/{file} is a second copy of an adventure, and is not read. Put it in the first one's place, or delete it."
                ));
                continue;
            }
            let mut text = match read_copy(path) {
                Ok(text) => text,
                Err(why) => {
                    known.texts.warnings.push(format!("{ADVENTURE}/{file} is left out: {why}."));
                    continue;
                }
            };
            let name = tidy(file);
            if let Some(original) = sources.following.originals.get(&name) {
                text = self.follow(&name, text, original, known);
            } else if let Some(claimed) = sources.claimed.get(&name)
                && !sources.following.declined.contains(&name)
            {
                known.texts.warnings.push(format!(
                    "{name} is said to come from {}, which is not followed on this machine yet. \
                     Answer with 'tenfoot follow yes' or 'tenfoot follow no', or on the screen with V and Enter.",
                    crate::words::harmless(&claimed.to_string_lossy()).replace('\n', " ")
                ));
                known.texts.unconfirmed.insert(name.clone(), claimed.clone());
            }
            total += crate::reader::counted_size(&name, &text) as u64;
            if Limit::ADVENTURE.check(total).is_err() {
                return known.texts.warnings.push(too_much());
            }
            known.texts.files.push((name, text.into()));
        }
    }

    /// `names` are those in the campaign's folder.
    pub(super) fn texts(&self, names: &[String]) -> Texts {
        if names.iter().all(|name| name != ADVENTURE) {
            return Texts::default();
        }
        if let Err(error) = inside::subfolder(&self.folder, ADVENTURE) {
            return Texts {
                warnings: vec![format!("The adventure is left out: {error}.")],
                ..Texts::default()
            };
        }
        let (copies, following) = (self.copies(), self.following());
        let originals = following.originals.values().map(|original| &original.path);
        let stamps = copies.iter().chain(originals).cloned().map(Stamp::of).collect();
        let sources = Sources { stamps, following, claimed: self.claimed_originals() };
        let mut known = self.binder.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.sources.as_ref() != Some(&sources) {
            let before = std::mem::take(&mut known.texts);
            self.read_texts(&copies, &sources, &mut known);
            let notices: Vec<_> = known.replaced.values().cloned().collect();
            known.texts.warnings.extend(notices);
            if known.texts.files == before.files {
                // The binder shares these texts, and comparing shared texts costs nothing.
                known.texts.files = before.files;
            } else {
                known.binder = None;
            }
            known.sources = sources.stamps.iter().all(Stamp::is_settled).then_some(sources);
        }
        known.texts.clone()
    }

    /// What has been made of the files is kept, until they or the lists change.
    pub(super) fn add_binder(&self, game: &mut dyn Game, texts: &Texts) {
        let mut known = self.binder.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_known = known.texts == *texts;
        let kept = known.binder.clone().filter(|(lists, _)| is_known && *lists == game.lists());
        let binder = kept.map_or_else(|| game.binder_of(&texts.files), |(_, binder)| binder);
        if is_known {
            known.binder = Some((game.lists(), binder.clone()));
        }
        game.take_binder(binder);
    }
}
