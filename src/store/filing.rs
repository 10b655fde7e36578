//! The referee's changes to a campaign's adventure files. These are outside undo, so each keeps what it replaces.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use super::{
    ADVENTURE, Limit, Result, Saved, Store,
    binder::{MOST_FILES, put_away_notice},
    copies::{self, PUT_AWAY, TYPED, read_copy, read_original, tidy},
    failed, files,
    following::Original,
};
use crate::{
    content::{Adventure, Binder},
    game::Game,
    reader::counted_size,
    refusal::{Refusal, refuse},
    report::adventure::summary,
    words::{self, counted},
};

const MOST_WARNINGS_TOLD: usize = 10;

/// A change to the files. An adventure is known by the name of its copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filing {
    Import(PathBuf),
    /// More for the typed file.
    Add(String),
    /// The whole typed file, and what it was when the editor opened.
    Rewrite {
        was: String,
        text: String,
    },
    PutAway(String),
    /// Adventures, each with the original that the referee has confirmed for it.
    Follow(BTreeMap<String, PathBuf>),
    StopFollowing(Vec<String>),
}

impl Saved {
    /// Each adventure whose original waits for the referee's yes or no, with the path that is claimed for it.
    pub fn unconfirmed_originals(&self) -> &BTreeMap<String, PathBuf> {
        &self.source.texts.unconfirmed
    }
}

fn unreadable(path: &Path, why: &str) -> Refusal {
    Refusal::Rule(format!("Cannot read {}: {why}.", path.display()))
}

/// Reads the file at `path` as a binder of one adventure, and refuses it if nothing in it can be played.
pub(super) fn read_adventure(game: &dyn Game, path: &Path) -> Result<Binder> {
    let text = read_original(path).map_err(|why| unreadable(path, &why))?;
    let binder = game.binder_of(&[(tidy(&files::name_of(path)), text.into())]);
    let document = binder.adventures()[0].document();
    if document.places.is_empty() && document.tables.is_empty() && document.creatures.is_empty() {
        refuse!(
            "No place, table or stat line was found in {}. A place starts with its number, as in: ### 4. Crypt",
            path.display()
        );
    }
    Ok(binder)
}

/// Whether `new` is `old` after some editing: it has most of the old text, or most places are in both.
fn is_edited_form(old: &Adventure, new: &Adventure) -> bool {
    let new_lines: BTreeSet<_> = new.text.lines().map(str::trim).collect();
    let kept: usize = old.text.lines().filter(|line| new_lines.contains(line.trim())).map(str::len).sum();
    if 2 * kept > old.text.len() {
        return true;
    }
    let [old_places, new_places] = [old, new].map(|adventure| {
        adventure.document().places.iter().map(|place| (&place.id, &place.title)).collect::<BTreeSet<_>>()
    });
    2 * old_places.intersection(&new_places).count() > old_places.len().max(new_places.len())
}

fn warnings_of(adventure: &Adventure) -> Vec<String> {
    let all = &adventure.document().warnings;
    let mut told: Vec<_> = all.iter().take(MOST_WARNINGS_TOLD).map(ToString::to_string).collect();
    if all.len() > told.len() {
        let more = counted((all.len() - told.len()) as i64, "warning");
        told.push(format!("And {more} more, which tenfoot read lists."));
    }
    told
}

impl Store {
    /// Makes the change, and returns what to say.
    pub fn file(&self, filing: &Filing) -> Result<String> {
        let game = self.load()?.game;
        let (game, _lock) = (game.as_ref(), self.lock()?);
        let said = match filing {
            Filing::Import(path) => self.import_file(game, path, None)?,
            Filing::Add(more) => {
                let text = format!("{}\n\n{}\n", self.typed()?.trim_end(), more.trim());
                self.write_typed(game, text.trim_start())?
            }
            Filing::Rewrite { was, .. } if self.typed()? != *was => {
                refuse!("{TYPED} has changed since this editor opened. Copy your text, and open it again.")
            }
            Filing::Rewrite { text, .. } => self.write_typed(game, text)?,
            Filing::PutAway(name) => {
                let kept = self.put_away(name).map_err(failed("put away", Path::new(name)))?;
                self.stop_following(name).map_err(failed("write in", &self.followed))?;
                vec![format!(
                    "{name} is put away, in {}. What happened in its places is kept.",
                    kept.display()
                )]
            }
            Filing::Follow(originals) => self.follow_each(game, originals)?,
            Filing::StopFollowing(names) => {
                for name in names {
                    self.stop_following(name).map_err(failed("write in", &self.followed))?;
                }
                vec![format!(
                    "No original is followed for {}. The campaign's own copy is in use.",
                    words::listed(names, "or")
                )]
            }
        };
        Ok(words::harmless(&said.join("\n")))
    }

    /// The original of each adventure that this machine follows.
    pub fn followed_originals(&self) -> BTreeMap<String, PathBuf> {
        self.following().originals.into_iter().map(|(name, original)| (name, original.path)).collect()
    }

    /// One original that cannot be followed does not hold the others back.
    fn follow_each(&self, game: &dyn Game, originals: &BTreeMap<String, PathBuf>) -> Result<Vec<String>> {
        let (mut said, mut has_failed) = (Vec::new(), false);
        for (name, path) in originals {
            let followed = if path.is_file() {
                self.import_file(game, path, Some(name))
            } else {
                Err(unreadable(path, "the original is gone").into())
            };
            match followed {
                Ok(lines) => said.extend(lines),
                Err(error) => {
                    has_failed = true;
                    said.push(format!("{name} is not followed. {error}"));
                }
            }
        }
        if has_failed {
            refuse!("{}", said.join("\n"));
        }
        Ok(said)
    }

    fn typed(&self) -> Result<String> {
        let path = self.copy_path(TYPED).map_err(failed("read", &self.folder))?;
        if fs::symlink_metadata(&path).is_err() {
            return Ok(String::new());
        }
        Ok(read_copy(&path).map_err(|why| unreadable(&path, &why))?)
    }

    fn write_typed(&self, game: &dyn Game, text: &str) -> Result<Vec<String>> {
        let notice = self.write_within_limits(game, TYPED, text)?;
        let binder = game.binder_of(&[(TYPED.to_owned(), text.into())]);
        let adventure = &binder.adventures()[0];
        let mut said = vec![format!("What you have typed now holds {}.", summary(adventure))];
        said.extend(notice);
        said.extend(warnings_of(adventure));
        Ok(said)
    }

    /// Returns a notice if an earlier text was put away.
    fn write_within_limits(&self, game: &dyn Game, name: &str, text: &str) -> Result<Option<String>> {
        let others = game.binder().adventures().iter().filter(|one| one.file != name);
        let total = others.clone().map(|one| counted_size(&one.file, &one.text)).sum::<usize>()
            + counted_size(name, text);
        if Limit::ADVENTURE.check(total as u64).is_err() || others.count() >= MOST_FILES {
            refuse!(
                "A campaign's own files hold at most 8 MiB and {MOST_FILES} files in all. Put one away first."
            );
        }
        let kept = self.write_copy(name, text).map_err(failed("write", &self.folder.join(ADVENTURE)))?;
        Ok(kept.map(|kept| put_away_notice(name, &kept)))
    }

    /// Imports `path` as the adventure called `name`, or else as the one that it turns out to be. A file
    /// from the campaign's own `adventure/` is brought back, and is not followed.
    fn import_file(&self, game: &dyn Game, path: &Path, name: Option<&str>) -> Result<Vec<String>> {
        let binder = read_adventure(game, path)?;
        let adventure = &binder.adventures()[0];
        let real = fs::canonicalize(path).map_err(failed("read", path))?;
        let own_folder =
            fs::canonicalize(&self.folder).map_err(failed("read", &self.folder))?.join(ADVENTURE);
        let is_own = real.starts_with(&own_folder);
        let name = match name {
            Some(name) => name.to_owned(),
            None if real.starts_with(own_folder.join(PUT_AWAY)) => {
                copies::name_before_put_away(&files::name_of(&real))
            }
            None if is_own => tidy(&files::name_of(&real)),
            None => self.name_for(game, &real, adventure),
        };
        let notice = self.write_within_limits(game, &name, &adventure.text)?;
        let mut outcome =
            format!("{} has {}: {}.", game.name(), adventure.document().title, summary(adventure));
        if !is_own {
            self.start_following(&name, Original::new(real, &adventure.text))
                .map_err(failed("write in", &self.followed))?;
            outcome += " Edits to the file are followed.";
        }
        let mut said = vec![outcome];
        if name != adventure.file && game.binder().adventures().iter().any(|one| one.file == name) {
            said.push(format!("It is the same adventure as {name}, so what happened in its places is kept."));
        }
        said.extend(notice);
        said.extend(warnings_of(adventure));
        Ok(said)
    }

    /// The name of the adventure that the file at `path` is a version of, or else a free name. An adventure
    /// that still has an original elsewhere is never replaced by a different text.
    fn name_for(&self, game: &dyn Game, path: &Path, new: &Adventure) -> String {
        let originals = self.following().originals;
        if let Some((name, _)) = originals.iter().find(|(_, original)| original.path == path) {
            return name.clone();
        }
        let is_free = |name: &str| name != TYPED && !originals.get(name).is_some_and(Original::exists);
        let is_earlier_version = |old: &&Adventure| {
            let is_same_form = old.file.ends_with(".csv") == new.file.ends_with(".csv");
            old.file != TYPED
                && is_same_form
                && (old.text == new.text || (is_free(&old.file) && is_edited_form(old, new)))
        };
        let adventures = game.binder().adventures();
        let earlier = adventures.iter().filter(is_earlier_version).min_by_key(|old| old.file != new.file);
        if let Some(old) = earlier {
            return old.file.clone();
        }
        let (mut name, mut number) = (new.file.clone(), 1);
        let (stem, ending) = new.file.split_once('.').unwrap_or((&new.file, "txt"));
        // A tidy name has at most 48 letters, and the number must survive tidying.
        let stem: String = stem.chars().take(44).collect();
        while !is_free(&name) || (number > 1 && adventures.iter().any(|one| one.file == name)) {
            number += 1;
            name = tidy(&format!("{stem}-{number}.{ending}"));
        }
        name
    }
}
