//! The journal read as actions, each with what became of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::IgnoredAny;

use super::{
    Saved, Store, inside,
    journal::Journal,
    line::{self, Deed, Line, Revision},
    loading::Fit,
    save, strays,
};
use crate::report::journal::Record;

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

impl Store {
    /// Streams the actions, newest first. What cannot be read is kept aside, and `saved` then says so.
    pub fn entries(&self, saved: &Saved) -> impl Iterator<Item = Entry> + use<> {
        entries(&saved.past.journal, saved.past.end, self.damage_keeper(saved))
    }

    /// For a reader of the journal: keeps a copy of it at the first damaged line, and has `saved` say so.
    pub(super) fn damage_keeper(&self, saved: &Saved) -> impl FnMut(&[u8]) + use<> {
        let (store, mut unsaid) = (self.clone(), Some((saved.past.journal.clone(), saved.damage.clone())));
        // One that does not fit the save has been told of, and is kept by the next action.
        unsaid.take_if(|_| saved.past.fit == Fit::Broken);
        move |line| {
            let Some((journal, damage)) = unsaid.take() else { return };
            // Named after the damage, so that the next reader makes no second copy.
            let stem = format!("{}-{}", strays::DAMAGED, save::line_hash(line));
            let path = store.folder.join(format!("{stem}.jsonl"));
            let kept = match inside::metadata(&path) {
                Some(_) => Ok(path),
                None => journal.open().and_then(|bytes| store.keep_as(&stem, "jsonl", bytes)),
            };
            let kept = kept.map(|path| format!(" A copy is kept in {}.", path.display())).unwrap_or_default();
            if let Ok(mut damage) = damage.lock() {
                damage
                    .insert(format!("Part of the journal is damaged, so some of the past is missing.{kept}"));
            }
        }
    }
}

pub(super) fn entries<F: FnMut(&[u8])>(
    journal: &Journal,
    end: u64,
    mut damaged: F,
) -> impl Iterator<Item = Entry> + use<F> {
    let lines = journal
        .lines_before(end)
        .filter_map(move |bytes| line::read_noticing::<IgnoredAny>(&bytes, &mut damaged));
    // Going backwards, the first word on an action is the last that was said.
    let (mut undone, mut revised, mut taken_back) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
    let mut restored_to = None;
    lines.flat_map(move |Line { action, deed, record, revisions, takes_back, brings, .. }| {
        if let Deed::Undid | Deed::Redid = deed {
            undone.entry(action).or_insert(deed == Deed::Undid);
            return Vec::new();
        }
        restored_to = restored_to.filter(|newest| action > *newest);
        if restored_to.is_some() {
            // A restore takes back the undoing that it passes over, too.
            undone.clear();
            return vec![Entry { number: action.get(), record, fate: Fate::Undone }];
        }
        let undone = undone.remove(&action).unwrap_or(false);
        if !undone {
            restored_to = if let Deed::Restored(newest) = deed { Some(newest) } else { None };
            revisions.into_iter().for_each(|revision| _ = revised.entry(revision.action).or_insert(revision));
            taken_back.extend(takes_back);
        }
        let own = Revision { action, record, retracted: false };
        let entry = |first: Revision| {
            let Revision { action, record, retracted } = revised.remove(&first.action).unwrap_or(first);
            let fate = match (retracted, taken_back.remove(&action) || undone) {
                (true, _) => Fate::Retracted,
                (false, true) => Fate::Undone,
                (false, false) => Fate::Stands,
            };
            Entry { number: action.get(), record, fate }
        };
        [own].into_iter().chain(brings.into_iter().rev()).map(entry).collect()
    })
}
