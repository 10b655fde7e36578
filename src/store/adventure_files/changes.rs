//! Imports, edits and removes a campaign's adventure files.
//!
//! These changes are not actions and cannot be undone, so each one keeps any text that it replaces.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use super::{
    copies::{self, PUT_AWAY, TYPED, adventure_name, read_copy, split_name},
    following::Original,
    originals::read_original,
    pdf::is_pdf,
    refreshing::{MOST_FILES, put_away_notice},
};
use crate::{
    adventure::{Adventure, AdventureFiles, reader::counted_size},
    core::{game::Game, report::adventure::summary},
    store::{ADVENTURE, Limit, Result, Saved, Store, disk::files, failed},
    text::{self, CollectVec, SortedMap, counted},
    values::refusal::{Refusal, refuse},
};

const MOST_WARNINGS_TOLD: usize = 10;

/// A change to the adventure files. An adventure is known by the name of its copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AdventureChange {
    Import(PathBuf),
    /// Appends text to the typed file, `typed.md`, which holds what the referee writes on the screen.
    Add(String),
    /// Replaces the typed file with `text`, unless it has changed from `was` since the editor opened.
    Rewrite {
        was: String,
        text: String,
    },
    /// Takes an adventure out of the campaign, and keeps its text in `adventure/put-away/`.
    PutAway(String),
    /// Follows, for each adventure, the original that the referee has confirmed.
    Follow(SortedMap<String, PathBuf>),
    StopFollowing(Vec<String>),
}

impl Saved {
    /// Returns each adventure whose original waits for the referee's yes or no, with the path claimed for it.
    pub fn unconfirmed_originals(&self) -> &SortedMap<String, PathBuf> {
        &self.source.adventures.unconfirmed
    }
}

fn unreadable(path: &Path, why: &str) -> Refusal {
    Refusal::Rule(format!("Cannot read {}: {why}.", path.display()))
}

/// Reads the file at `path` as a set of one adventure, and refuses it if nothing in it can be played.
pub(in crate::store) fn read_adventure(game: &dyn Game, path: &Path) -> Result<AdventureFiles> {
    let text = read_original(path).map_err(|why| unreadable(path, &why))?;
    let name =
        files::name_of(&fs::canonicalize(path).ok().filter(|_| path.is_dir()).unwrap_or(path.to_owned()));
    let name = if path.is_dir() { format!("{name}.md") } else { name };
    let parsed = game.read_adventures(&[(adventure_name(&name), text.into())]);
    let document = parsed.adventures()[0].document();
    if document.places.is_empty() && document.tables.is_empty() && document.creatures.is_empty() {
        refuse!(
            "No place, table or stat line was found in {}. A place starts with a heading or a number, as in: ### 4. Crypt",
            path.display()
        );
    }
    Ok(parsed)
}

/// Whether `new` is `old` after some editing: it has most of the old text, or most places are in both.
fn is_edited_form(old: &Adventure, new: &Adventure) -> bool {
    let new_lines: HashSet<_> = new.text.lines().map(str::trim).collect();
    let kept: usize = old.text.lines().filter(|line| new_lines.contains(line.trim())).map(str::len).sum();
    if 2 * kept > old.text.len() {
        return true;
    }
    let [old_places, new_places] = [old, new].map(|adventure| {
        let places: HashSet<_> =
            adventure.document().places.iter().map(|place| (&place.id, &place.title)).collect();
        places
    });
    2 * old_places.intersection(&new_places).count() > old_places.len().max(new_places.len())
}

/// Words the first few of the reader's warnings about an adventure, and counts the rest.
fn warnings_of(adventure: &Adventure) -> Vec<String> {
    let all = &adventure.document().warnings;
    let mut told = adventure.document().warning_texts().take(MOST_WARNINGS_TOLD).collect_vec();
    if all.len() > told.len() {
        let more = counted((all.len() - told.len()) as i64, "warning");
        told.push(format!("And {more} more, which tenfoot read lists."));
    }
    told
}

impl Store {
    /// Makes the change under the campaign's lock, and returns what to tell the referee.
    pub fn change_adventure(&self, change: &AdventureChange) -> Result<String> {
        let loaded = self.load()?.game;
        let game = loaded.as_ref();
        let _lock = self.lock()?;
        let message = match change {
            AdventureChange::Import(path) => self.import_file(game, path, None)?,
            AdventureChange::Add(more) => {
                let text = format!("{}\n\n{}\n", self.read_typed()?.trim_end(), more.trim());
                self.write_typed(game, text.trim_start())?
            }
            AdventureChange::Rewrite { was, .. } if self.read_typed()? != *was => {
                refuse!("{TYPED} has changed since this editor opened. Copy your text, and open it again.")
            }
            AdventureChange::Rewrite { text, .. } => self.write_typed(game, text)?,
            AdventureChange::PutAway(name) => {
                let kept = self.put_away(name).map_err(failed("put away", Path::new(name)))?;
                self.stop_following(name).map_err(failed("write in", &self.followed))?;
                vec![format!(
                    "{name} is put away, in {}. What happened in its places is kept.",
                    kept.display()
                )]
            }
            AdventureChange::Follow(originals) => self.follow_each(game, originals)?,
            AdventureChange::StopFollowing(names) => {
                for name in names {
                    self.stop_following(name).map_err(failed("write in", &self.followed))?;
                }
                vec![format!(
                    "No original is followed for {}. The campaign's own copy is in use.",
                    text::listed(names, "or")
                )]
            }
        };
        Ok(text::harmless(&message.join("\n")))
    }

    pub fn followed_originals(&self) -> SortedMap<String, PathBuf> {
        self.following().originals.into_iter().map(|(name, original)| (name, original.path)).collect()
    }

    /// Follows every original that it can. If any fails, the message about all of them comes as a refusal.
    fn follow_each(&self, game: &dyn Game, originals: &SortedMap<String, PathBuf>) -> Result<Vec<String>> {
        let mut message = Vec::new();
        let mut has_failed = false;
        for (name, path) in originals {
            let followed = if path.exists() {
                self.import_file(game, path, Some(name))
            } else {
                Err(unreadable(path, "the original is gone").into())
            };
            match followed {
                Ok(lines) => message.extend(lines),
                Err(error) => {
                    has_failed = true;
                    message.push(format!("{name} is not followed. {error}"));
                }
            }
        }
        if has_failed {
            refuse!("{}", message.join("\n"));
        }
        Ok(message)
    }

    fn read_typed(&self) -> Result<String> {
        let path = self.copy_path(TYPED).map_err(failed("read", &self.folder))?;
        if fs::symlink_metadata(&path).is_err() {
            return Ok(String::new());
        }
        Ok(read_copy(&path).map_err(|why| unreadable(&path, &why))?)
    }

    fn write_typed(&self, game: &dyn Game, text: &str) -> Result<Vec<String>> {
        let notice = self.write_within_limits(game, TYPED, text)?;
        let parsed = game.read_adventures(&[(TYPED.to_owned(), text.into())]);
        let adventure = &parsed.adventures()[0];
        let mut message = vec![format!("What you have typed now holds {}.", summary(adventure))];
        message.extend(notice);
        message.extend(warnings_of(adventure));
        Ok(message)
    }

    /// Writes a copy, unless the adventures would then be over their limits. Returns a notice if an earlier
    /// text was put away.
    fn write_within_limits(&self, game: &dyn Game, name: &str, text: &str) -> Result<Option<String>> {
        let others = game.adventures().adventures().iter().filter(|other| other.file != name);
        let others_size: usize = others.clone().map(|other| counted_size(&other.file, &other.text)).sum();
        let total = others_size + counted_size(name, text);
        if Limit::ADVENTURE.check(total as u64).is_err() || others.count() >= MOST_FILES {
            refuse!(
                "A campaign's own files hold at most 8 MiB and {MOST_FILES} files in all. Put one away first."
            );
        }
        let kept = self.write_copy(name, text).map_err(failed("write", &self.folder.join(ADVENTURE)))?;
        Ok(kept.map(|kept| put_away_notice(name, &kept)))
    }

    /// Imports `path` as the adventure called `name`, or else as the one that it turns out to be. A file
    /// from the campaign's own `adventure/` is brought back, and is not followed. Nor is a PDF.
    fn import_file(&self, game: &dyn Game, path: &Path, name: Option<&str>) -> Result<Vec<String>> {
        let parsed = read_adventure(game, path)?;
        let adventure = &parsed.adventures()[0];
        let real = fs::canonicalize(path).map_err(failed("read", path))?;
        let own_folder =
            fs::canonicalize(&self.folder).map_err(failed("read", &self.folder))?.join(ADVENTURE);
        let is_in_campaign = real.starts_with(&own_folder);
        let name = match name {
            Some(name) => name.to_owned(),
            None if real.starts_with(own_folder.join(PUT_AWAY)) => {
                copies::name_before_put_away(&files::name_of(&real))
            }
            None if is_in_campaign => adventure_name(&files::name_of(&real)),
            None => self.name_for(game, &real, adventure),
        };
        let notice = self.write_within_limits(game, &name, &adventure.text)?;
        let mut outcome =
            format!("{} has {}: {}.", game.name(), adventure.document().title, summary(adventure));
        if is_pdf(path) {
            let copy = self.copy_path(&name).map_err(failed("read", &self.folder))?;
            outcome += &format!(" Its text is in {}, which you can edit.", copy.display());
        } else if !is_in_campaign {
            self.start_following(&name, Original::new(real, &adventure.text))
                .map_err(failed("write in", &self.followed))?;
            outcome += if path.is_dir() {
                " Edits to its notes are followed."
            } else {
                " Edits to the file are followed."
            };
        }
        let mut message = vec![outcome];
        if name != adventure.file && game.adventures().adventures().iter().any(|old| old.file == name) {
            message
                .push(format!("It is the same adventure as {name}, so what happened in its places is kept."));
        }
        message.extend(notice);
        message.extend(warnings_of(adventure));
        Ok(message)
    }

    /// Returns the name of the adventure that the file at `path` is a version of, or else a name for a new
    /// one. An adventure that still has an original elsewhere is never replaced by a different text.
    fn name_for(&self, game: &dyn Game, path: &Path, new: &Adventure) -> String {
        let originals = self.following().originals;
        if let Some((name, _)) = originals.iter().find(|(_, original)| original.path == path) {
            return name.clone();
        }
        let may_replace = |name: &str| name != TYPED && !originals.get(name).is_some_and(Original::exists);
        let is_earlier_version = |old: &&Adventure| {
            let is_same_file_type = old.file.ends_with(".csv") == new.file.ends_with(".csv");
            old.file != TYPED
                && is_same_file_type
                && (old.text == new.text || (may_replace(&old.file) && is_edited_form(old, new)))
        };
        let adventures = game.adventures().adventures();
        // `false` sorts first, so an earlier version with the same file name is preferred.
        let earlier = adventures.iter().filter(is_earlier_version).min_by_key(|old| old.file != new.file);
        if let Some(old) = earlier {
            return old.file.clone();
        }
        let mut name = new.file.clone();
        let mut number = 1;
        let (stem, extension) = split_name(&new.file);
        // `adventure_name` cuts a stem to 48 letters, and must not cut the number off.
        let stem: String = stem.chars().take(44).collect();
        // The file's own name may replace an adventure that has no original. A numbered name must be unused.
        while !may_replace(&name) || (number > 1 && adventures.iter().any(|old| old.file == name)) {
            number += 1;
            name = adventure_name(&format!("{stem}-{number}.{extension}"));
        }
        name
    }
}
