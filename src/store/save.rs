//! `campaign.json`: the present state of a campaign.

use std::{fs, hash::Hasher, io, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use super::{Result, Store, StoreError, failed, files};
use crate::{
    bounded::Bounded,
    game::{Game, RuleSet, Unreadable, read_json},
};

pub const FORMAT: u64 = 2;

pub(super) type Offset = Bounded<0, { 1 << 50 }>;

/// Where the save stands in its journal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Marks {
    /// The committed length in bytes.
    pub length: Offset,
    /// How many actions have been numbered.
    pub actions: Offset,
    /// The lines at the top of the two stacks.
    pub undo: Option<Offset>,
    pub redo: Option<Offset>,
    /// Of the state as it was written, so that a hand edit shows.
    pub hash: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File<C> {
    pub format: u64,
    rules: String,
    pub journal: Marks,
    pub campaign: C,
}

/// A campaign as it was on disk at one moment.
pub struct Saved {
    pub game: Box<dyn Game>,
    /// Mistakes in homebrew files, which are left out.
    pub warnings: Vec<String>,
    pub(super) marks: Marks,
    pub(super) source: Source,
    /// The format that it was read from.
    pub(super) format: u64,
}

/// The text that a campaign was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Source {
    pub save: String,
    pub homebrew: Vec<Homebrew>,
}

/// A file's name, with its text or why it has none.
pub(super) type Homebrew = (String, Result<String, String>);

/// The same for equal states, whatever the order of their keys.
pub(super) fn fingerprint(state: &Value) -> String {
    fn feed(value: &Value, hasher: &mut fnv::FnvHasher) {
        match value {
            Value::Object(object) => {
                let mut entries: Vec<_> = object.iter().collect();
                entries.sort_unstable_by_key(|(key, _)| *key);
                for (key, value) in entries {
                    hasher.write(key.as_bytes());
                    hasher.write(b"\xfe");
                    feed(value, hasher);
                }
            }
            Value::Array(values) => values.iter().for_each(|value| feed(value, hasher)),
            Value::String(text) => hasher.write(text.as_bytes()),
            plain => hasher.write(plain.to_string().as_bytes()),
        }
        // No text holds this byte, so values cannot run together.
        hasher.write(b"\xff");
    }
    let mut hasher = fnv::FnvHasher::default();
    feed(state, &mut hasher);
    format!("{:016x}", hasher.finish())
}

pub(super) fn write(rules: &str, marks: &Marks, state: &Value) -> io::Result<String> {
    let file = File { format: FORMAT, rules: rules.to_owned(), journal: marks.clone(), campaign: state };
    Ok(serde_json::to_string_pretty(&file)? + "\n")
}

impl Unreadable {
    /// Places a fault in `part`, a slice of `whole` under the key `key`.
    pub(super) fn within(self, whole: &str, part: &str, key: &str) -> Self {
        let start = part.as_ptr().addr().saturating_sub(whole.as_ptr().addr());
        let lines_before = whole.bytes().take(start).filter(|byte| *byte == b'\n').count();
        let field = if self.field.is_empty() {
            key.to_owned()
        } else {
            format!("{key}.{}", self.field).replacen(".[", "[", 1)
        };
        Self { line: self.line.map(|line| line + lines_before), field, ..self }
    }
}

/// Reads the format and the rule set first, because a newer file may have any shape.
pub(super) fn rules_of(
    path: &Path,
    text: &str,
    fault: impl Fn(Unreadable) -> StoreError,
) -> Result<(RuleSet, u64)> {
    #[derive(Deserialize)]
    struct Head {
        format: u64,
        #[serde(default)]
        rules: Value,
    }
    let head: Head = read_json(text).map_err(&fault)?;
    if head.format > FORMAT {
        return Err(StoreError::Newer { path: path.to_owned(), format: head.format });
    }
    let unknown = || {
        fault(Unreadable {
            field: "rules".into(),
            ..Unreadable::because(format!("{} is not a known rule set", head.rules))
        })
    };
    head.rules.as_str().and_then(RuleSet::find).map(|rules| (rules, head.format.max(1))).ok_or_else(unknown)
}

pub(super) fn read(path: &Path, text: &str) -> Result<File<Box<dyn Game>>> {
    let damaged = |fault| StoreError::Damaged { path: path.to_owned(), fault };
    let (rules, format) = rules_of(path, text, damaged)?;
    let file: File<&RawValue> = read_json(text).map_err(damaged)?;
    let game = (rules.read)(file.campaign.get())
        .map_err(|fault| damaged(fault.within(text, file.campaign.get(), "campaign")))?;
    Ok(File { format, rules: file.rules, journal: file.journal, campaign: game })
}

/// Adds each homebrew file that has no mistake, upgrades an older format, and returns the mistakes.
pub(super) fn complete(game: &mut dyn Game, format: u64, homebrew: &[Homebrew]) -> Vec<String> {
    let (mut mistakes, mut added) = (Vec::new(), Vec::new());
    let mut tell = |name: &str, fate: &str, mistake: String| {
        mistakes.push(format!("Homebrew file {name} {fate}: {}.", mistake.trim_end_matches('.')));
    };
    for (name, text) in homebrew {
        match text.as_ref().map(|text| game.add_lists(text).map(|()| text)) {
            Ok(Ok(text)) => added.push((name, text)),
            Ok(Err(mistake)) => tell(name, "is left out", mistake.to_string()),
            Err(why) => tell(name, "is left out", why.clone()),
        }
    }
    game.upgrade(format, added.len() == homebrew.len());
    for (name, text) in added {
        if let Err(mistake) = game.check_links(text) {
            tell(name, "is in use, but has a mistake", mistake.to_string());
        }
    }
    mistakes
}

/// An import tidies the names, which must not change which file has the last word.
pub(super) fn in_order(mut homebrew: Vec<Homebrew>) -> Vec<Homebrew> {
    homebrew.sort_by_cached_key(|(name, _)| (files::file_stem(name), name.clone()));
    homebrew
}

impl Store {
    pub(super) fn homebrew(&self) -> Vec<Homebrew> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let lists = paths
            .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
        let read = |path: std::path::PathBuf| {
            let name = path.file_name()?.to_string_lossy().into_owned();
            // A list copied from a web page has no-break spaces, which TOML does not take.
            let text = || files::read_text(&path).map(|text| text.replace('\u{a0}', " "));
            // Editors and macOS leave hidden companions of the files that they touch.
            (!name.starts_with('.')).then(|| (name, text().map_err(|error| error.to_string())))
        };
        in_order(lists.filter_map(read).collect())
    }

    fn source(&self) -> Result<Source> {
        let path = self.save_path();
        let save = files::read_text(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidData if self.folder.is_dir() => {
                StoreError::Damaged { path: path.clone(), fault: Unreadable::because(error) }
            }
            _ => failed("read", &path)(error),
        })?;
        Ok(Source { save, homebrew: self.homebrew() })
    }

    fn open(&self, source: Source) -> Result<Saved> {
        let File { format, journal: mut marks, campaign: mut game, .. } =
            read(&self.save_path(), &source.save)?;
        let warnings = complete(game.as_mut(), format, &source.homebrew);
        // An upgrade is not an edit by hand.
        if format < FORMAT
            && read_json::<File<Value>>(&source.save)
                .is_ok_and(|file| fingerprint(&file.campaign) == marks.hash)
        {
            marks.hash = fingerprint(&game.state());
        }
        Ok(Saved { game, warnings, marks, source, format })
    }

    /// Needs no lock, because the save is only ever replaced whole.
    pub fn load(&self) -> Result<Saved> {
        self.open(self.source()?)
    }

    /// The campaign as it is now, if that differs from `saved`.
    pub fn reload(&self, saved: &Saved) -> Result<Option<Saved>> {
        let source = self.source()?;
        (source != saved.source).then(|| self.open(source)).transpose()
    }
}
