//! The format of `campaign.json`, which holds a campaign's present state, and the hashes that tie it to its
//! journal. Those hashes are saved, so the way that they are worked out is part of the format.

use std::{hash::Hasher, io, path::Path};

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Value, value::RawValue};

use crate::{
    core::game::{Game, JsonError, RuleSet, read_json},
    store::{
        Result, StoreError,
        disk::{files::Limit, no_follow},
    },
    text::{CollectVec, SharedSort},
    values::bounded::Bounded,
};

/// The version of the save format that this program writes, and the newest that it reads.
pub const FORMAT: u64 = 5;

/// A position in the journal, in bytes. A line is known by the offset at which it begins.
pub(in crate::store) type Offset = Bounded<0, { 1 << 50 }>;
/// The number of an action in the journal. The first is 1.
pub(in crate::store) type ActionNumber = Offset;

/// Where the save stands in its journal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::store) struct JournalPosition {
    /// How many bytes of the journal were committed when the save was written.
    pub length: Offset,
    /// The number of the newest action, whether or not it has been undone.
    pub actions: ActionNumber,
    /// The journal lines at the top of the undo stack and of the redo stack.
    pub undo: Option<Offset>,
    pub redo: Option<Offset>,
    /// The fingerprint of the state as it was written, so that a hand edit shows.
    pub hash: String,
    /// The hash of the journal's last line, so that another machine's journal is not taken for this save's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
}

/// The whole of `campaign.json`. `C` is the form in which the campaign's state is held.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::store) struct SaveFile<C> {
    pub format: u64,
    pub rules: String,
    #[serde(rename = "journal")]
    pub position: JournalPosition,
    pub campaign: C,
}

/// A save whose state is still plain JSON, in the format that it was written in.
pub(in crate::store) type RawSave = SaveFile<Value>;

impl RawSave {
    pub fn read(path: &Path) -> Option<Self> {
        read_json(&no_follow::read_text(path, Limit::SAVE).ok()?).ok()
    }

    pub fn text(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }
}

/// Reads only the journal position of the save at `path`. Returns `None` if the file is not a save.
pub(in crate::store) fn position_in(path: &Path) -> Option<JournalPosition> {
    let text = no_follow::read_text(path, Limit::SAVE).ok()?;
    Some(serde_json::from_str::<SaveFile<IgnoredAny>>(&text).ok()?.position)
}

/// Hashes a journal line or any other bytes, ignoring white space at both ends.
pub(in crate::store) fn hash_trimmed(line: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(line.trim_ascii());
    format!("{:016x}", hasher.finish())
}

/// No text holds these bytes, so keys and values cannot run together in a fingerprint.
pub(super) const END_OF_KEY: &[u8] = b"\xfe";
pub(super) const END_OF_VALUE: &[u8] = b"\xff";

/// Gives `write` the bytes that a value's fingerprint is the hash of.
pub(in crate::store) fn feed(value: &Value, write: &mut impl FnMut(&[u8])) {
    match value {
        Value::Object(object) => {
            let mut entries = object.iter().collect_vec();
            entries.shared_sort_by(|a, b| a.0.cmp(b.0));
            for (key, value) in entries {
                write(key.as_bytes());
                write(END_OF_KEY);
                feed(value, write);
            }
        }
        Value::Array(values) => {
            for value in values {
                feed(value, write);
            }
        }
        Value::String(text) => write(text.as_bytes()),
        plain => write(plain.to_string().as_bytes()),
    }
    write(END_OF_VALUE);
}

/// Hashes a state. Equal states have equal fingerprints, whatever the order of their keys.
pub(in crate::store) fn fingerprint(state: &Value) -> String {
    let mut hasher = fnv::FnvHasher::default();
    feed(state, &mut |bytes| hasher.write(bytes));
    format!("{:016x}", hasher.finish())
}

/// Writes the text of `campaign.json`. The state is indented straight from its compact text, which spares
/// building a `Value` of it.
pub(in crate::store) fn write(game: &dyn Game, position: &JournalPosition) -> io::Result<String> {
    let state = game.state_json();
    let mut state = serde_json::Deserializer::from_str(&state);
    let campaign = serde_transcode::Transcoder::new(&mut state);
    let file =
        SaveFile { format: FORMAT, rules: game.rules().to_owned(), position: position.clone(), campaign };
    Ok(serde_json::to_string_pretty(&file)? + "\n")
}

/// Restates a fault that was found in `part` with its line and field in `whole`. `part` must be a slice of
/// `whole`, where it is the value of `key`.
pub(in crate::store) fn locate_fault(fault: JsonError, whole: &str, part: &str, key: &str) -> JsonError {
    let start = part.as_ptr().addr().saturating_sub(whole.as_ptr().addr());
    let lines_before = whole.bytes().take(start).filter(|byte| *byte == b'\n').count();
    let field = if fault.field.is_empty() {
        key.to_owned()
    } else {
        format!("{key}.{}", fault.field).replacen(".[", "[", 1)
    };
    JsonError { line: fault.line.map(|line| line + lines_before), field, ..fault }
}

/// Reads only the rule set and the format of a save, an export or a character's file. This comes before any
/// other reading, because a file from a newer Tenfoot may have any shape.
pub(in crate::store) fn read_rules_and_format(
    path: &Path,
    text: &str,
    fault: impl Fn(JsonError) -> StoreError,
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
        fault(JsonError {
            field: "rules".into(),
            ..JsonError::because(format!("{} is not a known rule set", crate::text::excerpt(rules)))
        })
    };
    RuleSet::find(rules.trim_matches('"')).map(|rules| (rules, head.format.max(1))).ok_or_else(unknown)
}

/// Parses the text of a save. `path` is only for errors. Homebrew is not added, and nothing is upgraded.
pub(in crate::store) fn read(path: &Path, text: &str) -> Result<SaveFile<Box<dyn Game>>> {
    let damaged = |fault| StoreError::Damaged { path: path.to_owned(), fault };
    let (rules, format) = read_rules_and_format(path, text, damaged)?;
    let file: SaveFile<&RawValue> = read_json(text).map_err(damaged)?;
    let state = file.campaign.get();
    let game = (rules.read)(state).map_err(|fault| damaged(locate_fault(fault, text, state, "campaign")))?;
    Ok(SaveFile { format, rules: file.rules, position: file.position, campaign: game })
}
