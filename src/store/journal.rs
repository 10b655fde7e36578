//! `journal.jsonl`: the past, one line for each action. It is only appended to, and read from the end.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use json_patch::Patch;
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{
    Saved, Store,
    save::{Marks, Offset},
};
use crate::{bounded::is_default, engine::Action, report::journal::Record};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Deed {
    #[default]
    Did,
    Undid,
    Redid,
    /// Brought back a backup, made when this was the newest action.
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<S>,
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
}

impl<S> Line<S> {
    pub fn new(action: Offset, deed: Deed, record: Record) -> Self {
        Self {
            action,
            deed,
            at: format!("{:.0}", jiff::Timestamp::now()),
            record,
            revisions: Vec::new(),
            step: None,
        }
    }
}

/// One action, as the journal now has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub number: i64,
    pub record: Record,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Stands,
    Undone,
    Retracted,
}

/// The lines from `offset` on.
pub(super) fn lines_from(
    path: &Path,
    offset: Offset,
) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>> + use<>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset.get() as u64))?;
    Ok(BufReader::new(file).split(b'\n'))
}

/// A file's lines, last first.
struct Backwards {
    file: File,
    /// Where the bytes in `held` begin.
    start: u64,
    held: Vec<u8>,
}

impl Iterator for Backwards {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        loop {
            if let Some(at) = self.held.iter().rposition(|byte| *byte == b'\n') {
                return Some(self.held.split_off(at));
            }
            if self.start == 0 {
                return Some(std::mem::take(&mut self.held)).filter(|line| !line.is_empty());
            }
            // Doubling keeps a very long line linear.
            let size = self.start.min(self.held.len().max(1 << 14) as u64);
            self.start -= size;
            let mut chunk = vec![0; size as usize];
            self.file
                .seek(SeekFrom::Start(self.start))
                .and_then(|_| self.file.read_exact(&mut chunk))
                .ok()?;
            chunk.append(&mut self.held);
            self.held = chunk;
        }
    }
}

/// How the journal on disk stands to what the save has committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JournalState {
    Exact,
    /// It has lines that the save knows nothing of.
    Longer,
    /// It has been cut or edited, and is now this long.
    Damaged(u64),
}

impl Store {
    pub(super) fn journal_state(&self, marks: &Marks) -> io::Result<JournalState> {
        let committed = marks.length.get() as u64;
        let mut file = match File::open(self.journal_path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(if committed == 0 { JournalState::Exact } else { JournalState::Damaged(0) });
            }
            file => file?,
        };
        let length = file.metadata()?.len();
        let mut last = [b'\n'];
        if (1..=length).contains(&committed) {
            file.seek(SeekFrom::Start(committed - 1))?;
            file.read_exact(&mut last)?;
        }
        Ok(match length.cmp(&committed) {
            std::cmp::Ordering::Equal if last == [b'\n'] => JournalState::Exact,
            std::cmp::Ordering::Greater if last == [b'\n'] => JournalState::Longer,
            _ => JournalState::Damaged(length),
        })
    }

    /// How much of the journal is history.
    pub(super) fn journal_length(&self, marks: &Marks) -> u64 {
        if let Ok(JournalState::Damaged(length)) = self.journal_state(marks) {
            length
        } else {
            marks.length.get() as u64
        }
    }

    /// Streams the actions, newest first. Lines that cannot be read are passed over.
    pub fn entries(&self, saved: &Saved) -> impl Iterator<Item = Entry> + use<> {
        let start = self.journal_length(&saved.marks);
        let lines = File::open(self.journal_path()).into_iter().flat_map(move |file| Backwards {
            file,
            start,
            held: Vec::new(),
        });
        // Going backwards, the first word on an action is the last that was said.
        let mut undone = BTreeMap::new();
        let mut revised = BTreeMap::new();
        let mut restored_to = None;
        let lines = lines.filter_map(|bytes| serde_json::from_slice::<Line<IgnoredAny>>(&bytes).ok());
        lines.filter_map(move |Line { action, deed, record, revisions, .. }| {
            if let Deed::Undid | Deed::Redid = deed {
                undone.entry(action).or_insert(deed == Deed::Undid);
                return None;
            }
            restored_to = restored_to.filter(|newest| action > *newest);
            if restored_to.is_some() {
                // A restore takes back the undoing that it passes over, too.
                undone.clear();
                return Some(Entry { number: action.get(), record, fate: Fate::Undone });
            }
            let undone = undone.remove(&action).unwrap_or(false);
            if let (Deed::Restored(newest), false) = (deed, undone) {
                restored_to = Some(newest);
            }
            for revision in revisions.into_iter().filter(|_| !undone) {
                revised.entry(revision.action).or_insert(revision);
            }
            let (record, fate) = match revised.remove(&action) {
                Some(Revision { record, retracted: true, .. }) => (record, Fate::Retracted),
                Some(Revision { record, .. }) => (record, Fate::Stands),
                None => (record, if undone { Fate::Undone } else { Fate::Stands }),
            };
            Some(Entry { number: action.get(), record, fate })
        })
    }
}
