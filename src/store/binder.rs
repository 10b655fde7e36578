//! The referee's own files. The campaign's folder has a copy of each, which follows its original.

use std::{
    collections::BTreeMap,
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{Durability, Limit, Result, Store, failed, files, stamp::Stamp};
use crate::{
    content::Binder,
    game::{Game, Lists},
    reader::{self, Form},
    refusal::{Refusal, refuse},
    report::adventure::summary,
    words::{self, counted},
};

pub(super) const FOLDER: &str = "adventure";
const ORIGINALS: &str = "originals.json";
const SHELF: &str = "put-away";
/// What the referee has typed on the screen.
pub const TYPED: &str = "typed.md";
pub(super) const MOST_FILES: usize = 200;

/// A change to the files, which is outside undo.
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
}

/// Each file's name and text, and what was wrong with any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Texts {
    pub files: Vec<(String, Arc<str>)>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Default)]
pub(super) struct Cache(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    stamps: Option<Vec<Stamp>>,
    texts: Texts,
    binder: Option<(Lists, Binder)>,
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Cache")
    }
}

/// The name that a save knows a file by, which is safe on any system.
pub(super) fn tidy(name: &str) -> String {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let ending = ["md", "csv"].into_iter().find(|known| known.eq_ignore_ascii_case(ending)).unwrap_or("txt");
    format!("{}.{ending}", files::file_stem(stem))
}

fn text_of(path: &Path) -> Result<String, String> {
    Form::of(&path.to_string_lossy()).map_err(|why| why.to_string())?;
    let text = files::read_text(path, Limit::ADVENTURE).map_err(|error| error.to_string())?;
    reader::check(&text).map(|()| text).map_err(|why| why.to_string())
}

impl Store {
    fn in_binder(&self, name: &str) -> PathBuf {
        self.folder.join(FOLDER).join(name)
    }

    fn originals(&self) -> BTreeMap<String, PathBuf> {
        let text = files::read_text(&self.in_binder(ORIGINALS), Limit::SAVE).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    fn copies(&self) -> Vec<String> {
        let mut names = files::names_in(&self.folder.join(FOLDER));
        let is_text = |name: &str| {
            name.rsplit_once('.').is_some_and(|(_, ending)| words::has_word(ending, &["md", "txt", "csv"]))
        };
        names.retain(|name| is_text(name) && self.in_binder(name).is_file());
        names.sort_by_key(|name| name == TYPED);
        names
    }

    fn write_in_binder(&self, name: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(self.folder.join(FOLDER))?;
        files::replace_like(&self.save_path(), &self.in_binder(name), text.as_bytes(), Durability::Synced)
    }

    /// For a campaign that is being set up from an export or a sample.
    pub(super) fn furnish_binder<'a>(
        &self,
        texts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> io::Result<()> {
        texts.into_iter().try_for_each(|(name, text)| self.write_in_binder(&tidy(name), text))
    }

    /// Readers hold no lock, so each writes through a temporary file of its own.
    fn refresh_copy(&self, name: &str, text: &str) -> io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(self.folder.join(FOLDER))?;
        files::as_private_as(&self.in_binder(name), draft.as_file());
        io::Write::write_all(&mut draft, text.as_bytes())?;
        files::sync(draft.as_file())?;
        Ok(draft.persist(self.in_binder(name)).map(drop)?)
    }

    /// The original's text, which the copy is brought up to, or else the copy's.
    fn follow(&self, name: &str, original: Option<&PathBuf>, warnings: &mut Vec<String>) -> Option<String> {
        let copy = text_of(&self.in_binder(name));
        match original.map(|path| (path, text_of(path))) {
            // An editor empties a file for a moment as it saves.
            Some((_, Ok(text))) if !text.trim().is_empty() => {
                if copy.as_ref() != Ok(&text) {
                    // Where it cannot be written, the original still serves.
                    let _ = self.refresh_copy(name, &text);
                }
                return Some(text);
            }
            Some((path, Err(why))) => warnings.push(format!(
                "{} cannot be read, so its last copy is in use: {}.",
                path.display(),
                why.trim_end_matches('.')
            )),
            _ => {}
        }
        copy.inspect_err(|why| {
            warnings.push(format!("{FOLDER}/{name} is left out: {}.", why.trim_end_matches('.')))
        })
        .ok()
    }

    pub(super) fn texts(&self, names: &[String]) -> Texts {
        if names.iter().all(|name| name != FOLDER) {
            return Texts::default();
        }
        let (copies, mut originals) = (self.copies(), self.originals());
        originals.retain(|_, path| path.is_file());
        let paths = copies.iter().map(|name| self.in_binder(name)).chain(originals.values().cloned());
        let stamps: Vec<_> = paths.map(Stamp::of).collect();
        let mut known = self.binder.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.stamps.as_ref() != Some(&stamps) {
            let (mut texts, mut total) = (Texts::default(), 0);
            for name in &copies {
                let Some(text) = self.follow(name, originals.get(name), &mut texts.warnings) else {
                    continue;
                };
                total += text.len() as u64;
                if Limit::ADVENTURE.check(total).is_err() || texts.files.len() >= MOST_FILES {
                    texts.warnings.push(format!(
                        "{FOLDER}/{name} and any after it are left out, being past 8 MiB or {MOST_FILES} files in all."
                    ));
                    break;
                }
                texts.files.push((tidy(name), text.into()));
            }
            if texts != known.texts {
                (known.texts, known.binder) = (texts, None);
            }
            known.stamps = stamps.iter().all(Stamp::is_settled).then_some(stamps);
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

    /// Makes the change, and returns what to say.
    pub fn file(&self, filing: &Filing) -> Result<String> {
        let (game, lock) = (self.load()?.game, self.lock()?);
        let typed = || {
            if self.in_binder(TYPED).exists() {
                text_of(&self.in_binder(TYPED)).map_err(Refusal::Rule)
            } else {
                Ok(String::new())
            }
        };
        let (name, text) = match filing {
            Filing::PutAway(name) => {
                let copy = self.copies().into_iter().find(|copy| tidy(copy) == *name).unwrap_or(name.clone());
                let kept = self.shelve(&copy).map_err(failed("move", &self.in_binder(&copy)))?;
                return Ok(format!(
                    "{name} is put away, in {}. What happened in its places is kept.",
                    kept.display()
                ));
            }
            Filing::Add(more) => (
                TYPED.to_owned(),
                format!("{}\n\n{}\n", typed()?.trim_end(), more.trim()).trim_start().to_owned(),
            ),
            Filing::Rewrite { was, .. } if typed()? != *was => {
                refuse!("{TYPED} has changed since this editor opened. Copy your text, and open it again.")
            }
            Filing::Rewrite { text, .. } => (TYPED.to_owned(), text.clone()),
            Filing::Import(path) => {
                let text = text_of(path).map_err(|why| {
                    Refusal::Rule(format!("Cannot read {}: {}.", path.display(), why.trim_end_matches('.')))
                })?;
                (self.name_for(path), text)
            }
        };
        let others = game.binder().adventures().iter().filter(|one| one.file != name);
        let total = others.clone().map(|one| one.text.len()).sum::<usize>() + text.len();
        if Limit::ADVENTURE.check(total as u64).is_err() || others.count() >= MOST_FILES {
            refuse!(
                "A campaign's own files hold at most 8 MiB and {MOST_FILES} files in all. Put one away first."
            );
        }
        let binder = game.binder_of(&[(name.clone(), text.as_str().into())]);
        let (adventure, before) =
            (&binder.adventures()[0], game.binder().adventures().iter().find(|one| one.file == name));
        let document = adventure.document();
        if let Filing::Import(path) = filing {
            if document.places.is_empty() && document.tables.is_empty() && document.creatures.is_empty() {
                refuse!(
                    "No place, table or stat line was found in {}. A place starts with its number, as in: ### 4. Crypt",
                    path.display()
                );
            }
            self.link(&name, path, before.is_some_and(|old| *old.text != text))
                .map_err(failed("write in", &self.folder))?;
        }
        self.write_in_binder(&name, &text).map_err(failed("write", &self.in_binder(&name)))?;
        drop(lock);
        const MOST_TOLD: usize = 10;
        let said = match filing {
            Filing::Import(_) => format!(
                "{} has {}: {}. Edits to the file are followed.",
                game.name(),
                document.title,
                summary(adventure)
            ),
            _ => format!("What you have typed now holds {}.", summary(adventure)),
        };
        let more = document.warnings.len().saturating_sub(MOST_TOLD);
        let more = (more > 0)
            .then(|| format!("And {} more, which tenfoot read lists.", counted(more as i64, "warning")));
        let warnings = document.warnings.iter().take(MOST_TOLD).map(ToString::to_string).chain(more);
        Ok(words::harmless(&warnings.fold(said, |said, warning| said + "\n" + &warning)))
    }

    /// A file takes the place of a namesake, unless that still has an original of its own.
    fn name_for(&self, path: &Path) -> String {
        let (originals, path) = (self.originals(), fs::canonicalize(path).unwrap_or(path.to_owned()));
        let name = tidy(&path.file_name().unwrap_or_default().to_string_lossy());
        let is_free = |name: &String| {
            name != TYPED && originals.get(name).is_none_or(|other| *other == path || !other.is_file())
        };
        let numbered = (2..).map(|number| name.replacen('.', &format!("-{number}."), 1));
        [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or(name.clone())
    }

    fn link(&self, name: &str, original: &Path, replaces: bool) -> io::Result<()> {
        if replaces && self.in_binder(name).exists() {
            self.shelve(name)?;
        }
        let mut originals = self.originals();
        originals.insert(name.to_owned(), fs::canonicalize(original)?);
        self.write_in_binder(ORIGINALS, &serde_json::to_string_pretty(&originals)?)
    }

    fn shelve(&self, name: &str) -> io::Result<PathBuf> {
        let ((stem, ending), shelf) = (name.rsplit_once('.').unwrap_or((name, "txt")), self.in_binder(SHELF));
        fs::create_dir_all(&shelf)?;
        let (_, kept) = files::create_new(&shelf, stem, ending)?;
        files::rename(&self.in_binder(name), &kept).map(|()| kept)
    }
}
