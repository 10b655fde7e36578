//! `campaign.json`: the present state of a campaign.

use std::{hash::Hasher, io, path::Path};

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Value, value::RawValue};

use super::{Result, StoreError, files::Limit, inside};
use crate::{
    bounded::Bounded,
    game::{Game, RuleSet, Unreadable, read_json},
};

pub const FORMAT: u64 = 5;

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
    /// Of the journal's last line, so that another laptop's journal is not taken for this one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File<C> {
    pub format: u64,
    pub rules: String,
    pub journal: Marks,
    pub campaign: C,
}

/// A save whose state is still plain JSON, in the format that it was written in.
pub(super) type Point = File<Value>;

impl Point {
    pub fn read(path: &Path) -> Option<Self> {
        read_json(&inside::read_text(path, Limit::SAVE).ok()?).ok()
    }

    pub fn text(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }
}

/// Where the save in a file stands, if it is one.
pub(super) fn marks_in(path: &Path) -> Option<Marks> {
    let text = inside::read_text(path, Limit::SAVE).ok()?;
    Some(serde_json::from_str::<File<IgnoredAny>>(&text).ok()?.journal)
}

pub(super) fn line_hash(line: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(line.trim_ascii());
    format!("{:016x}", hasher.finish())
}

/// No text holds these bytes, so keys and values cannot run together in a fingerprint.
pub(super) const END_OF_KEY: &[u8] = b"\xfe";
pub(super) const END_OF_VALUE: &[u8] = b"\xff";

/// Gives `write` the bytes that a value's fingerprint is the hash of.
pub(super) fn feed(value: &Value, write: &mut impl FnMut(&[u8])) {
    match value {
        Value::Object(object) => {
            let mut entries: Vec<_> = object.iter().collect();
            entries.sort_unstable_by_key(|(key, _)| *key);
            for (key, value) in entries {
                write(key.as_bytes());
                write(END_OF_KEY);
                feed(value, write);
            }
        }
        Value::Array(values) => values.iter().for_each(|value| feed(value, write)),
        Value::String(text) => write(text.as_bytes()),
        plain => write(plain.to_string().as_bytes()),
    }
    write(END_OF_VALUE);
}

/// The same for equal states, whatever the order of their keys.
pub(super) fn fingerprint(state: &Value) -> String {
    let mut hasher = fnv::FnvHasher::default();
    feed(state, &mut |bytes| hasher.write(bytes));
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
    struct Head<'a> {
        format: u64,
        #[serde(borrow)]
        rules: Option<&'a RawValue>,
    }
    let head: Head = read_json(text).map_err(&fault)?;
    if head.format > FORMAT {
        return Err(StoreError::Newer { path: path.to_owned(), format: head.format });
    }
    let rules = head.rules.map_or("null", RawValue::get);
    let unknown = || {
        fault(Unreadable {
            field: "rules".into(),
            ..Unreadable::because(format!("{} is not a known rule set", crate::words::excerpt(rules)))
        })
    };
    RuleSet::find(rules.trim_matches('"')).map(|rules| (rules, head.format.max(1))).ok_or_else(unknown)
}

pub(super) fn read(path: &Path, text: &str) -> Result<File<Box<dyn Game>>> {
    let damaged = |fault| StoreError::Damaged { path: path.to_owned(), fault };
    let (rules, format) = rules_of(path, text, damaged)?;
    let file: File<&RawValue> = read_json(text).map_err(damaged)?;
    let game = (rules.read)(file.campaign.get())
        .map_err(|fault| damaged(fault.within(text, file.campaign.get(), "campaign")))?;
    Ok(File { format, rules: file.rules, journal: file.journal, campaign: game })
}
