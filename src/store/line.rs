//! One line of the journal.

use std::collections::BTreeMap;

use json_patch::Patch;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::{
    punctuation::{self, MOST_MARKS},
    save::Offset,
};
use crate::{bounded::is_default, engine::Action, report::journal::Record};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Deed {
    #[default]
    Did,
    Undid,
    Redid,
    /// A restore of format 1, which took back whatever came after this action.
    Restored(Offset),
}

/// Readers that do not need the step take `IgnoredAny` for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line<S> {
    /// The number of the action that it does, undoes or redoes.
    pub action: Offset,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deed: Deed,
    /// The real time.
    pub at: String,
    pub record: Record,
    /// For an amendment, the actions that it changed, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revisions: Vec<Revision>,
    /// For a restore, the actions that stand no longer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub takes_back: Vec<Offset>,
    /// For a restore, the actions that led to its state and did not stand here, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub brings: Vec<Revision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<S>,
    /// Whether it was saved together with the next line, and does not count without it.
    #[serde(default, skip_serializing)]
    pub more: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Revision {
    pub action: Offset,
    pub record: Record,
    #[serde(default, skip_serializing_if = "is_default")]
    pub retracted: bool,
}

/// The change of state, both ways: back for undo, and forward for rebuilding from a backup.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Step {
    /// The line under this one on its stack.
    pub below: Option<Offset>,
    pub before: String,
    pub after: String,
    pub back: Patch,
    pub forward: Patch,
    /// What to play again, by number: the line's own action, or those that it revised.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub played: BTreeMap<Offset, Action>,
    /// For an undo or a redo, the line that first did it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Offset>,
    /// The state before it, where the earlier lines do not lead there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Whole>,
}

/// A state that needs nothing else to be read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Whole {
    pub format: u64,
    pub rules: String,
    pub campaign: Box<RawValue>,
}

impl<S> Line<S> {
    pub fn new(action: Offset, deed: Deed, record: Record) -> Self {
        Self {
            action,
            deed,
            at: format!("{:.0}", jiff::Timestamp::now()),
            record,
            revisions: Vec::new(),
            takes_back: Vec::new(),
            brings: Vec::new(),
            step: None,
            more: false,
        }
    }
}

impl<S: DeserializeOwned> Line<S> {
    /// A crash can leave NUL bytes over a line and its ending, and the next line whole after them.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let json = bytes.rsplit(|byte| *byte == 0).next()?;
        // A line holds at most a whole state, and another in each of its two patches.
        punctuation::check_json(json, 3 * MOST_MARKS).ok()?;
        let mut line: Self = serde_json::from_slice(json).ok()?;
        // A recap holds every record at once.
        line.record.events.shrink_to_fit();
        line.record.changes.shrink_to_fit();
        Some(line)
    }
}

/// Sets `more` on the last of some written lines, now that another is to follow.
pub(super) fn mark_more(lines: &mut Vec<u8>) {
    if lines.ends_with(b"}\n") {
        lines.truncate(lines.len() - 2);
        lines.extend(b",\"more\":true}\n");
    }
}

/// Reads a line, and hands it to `damaged` if any of it is lost.
pub(super) fn read_noticing<S: DeserializeOwned>(
    bytes: &[u8],
    damaged: &mut impl FnMut(&[u8]),
) -> Option<Line<S>> {
    let line = Line::read(bytes);
    if bytes.contains(&0) || (line.is_none() && !bytes.trim_ascii().is_empty()) {
        damaged(bytes.trim_ascii_end());
    }
    line
}
