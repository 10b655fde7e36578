//! What is told from the journal: the latest results, a recap, and a character's accounts.

use super::{Entry, Fate, Saved, Store};
use crate::{
    model::{Id, Viewer},
    report::{
        journal::Record,
        log::Logged,
        recap::{self, Recap},
    },
};

impl Store {
    fn standing(&self, saved: &Saved) -> impl Iterator<Item = Entry> + use<> {
        self.entries(saved).filter(|entry| entry.fate == Fate::Stands)
    }

    /// The last actions that still stand, oldest first.
    pub fn latest(&self, saved: &Saved, most: usize) -> Vec<Record> {
        oldest_first(self.standing(saved).take(most))
    }

    pub fn history(&self, saved: &Saved, id: Id) -> Option<String> {
        let (name, now) = saved.game.ledger().holdings(id)?.clone();
        let changes =
            self.standing(saved).filter(|entry| entry.record.changes.iter().any(|change| change.who == id));
        Some(format!(
            "Money and XP of {name}\n{}\n",
            recap::history(id, &name, &oldest_first(changes), now).join("\n")
        ))
    }

    /// Oldest first.
    pub fn log(&self, saved: &Saved, viewer: Viewer) -> Vec<Logged> {
        let mut log: Vec<_> = self
            .standing(saved)
            .filter_map(|entry| Logged::new(entry.number, entry.record, viewer))
            .collect();
        log.reverse();
        log
    }

    pub fn recap(&self, saved: &Saved, session: i64) -> Recap {
        let since = self.standing(saved).take_while(|entry| entry.record.session.get() >= session);
        let records = oldest_first(
            since.filter(|entry| entry.record.session.get() == session && entry.record.in_session),
        );
        Recap::new(saved.game.name(), session, &records)
    }
}

fn oldest_first(entries: impl Iterator<Item = Entry>) -> Vec<Record> {
    let mut records: Vec<_> = entries.map(|entry| entry.record).collect();
    records.reverse();
    records
}
