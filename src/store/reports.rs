//! What is told from the journal: the latest results, a recap, and a character's accounts.

use super::{Entry, Saved, Store};
use crate::{
    engine::FollowUp,
    report::{
        journal::Record,
        recap::{self, Recap},
    },
};

impl Store {
    /// The last actions that still stand, oldest first.
    pub fn latest(&self, saved: &Saved, most: usize) -> Vec<Record> {
        oldest_first(self.entries(saved).filter(|entry| !entry.undone).take(most))
    }

    /// The text that a follow-up asks for, if it comes from the journal.
    pub fn report(&self, saved: &Saved, follow_up: &FollowUp) -> Option<String> {
        match *follow_up {
            FollowUp::Recap(session) => Some(self.recap(saved, session).markdown()),
            FollowUp::History(id) => {
                let (name, now) = saved.game.ledger().holdings(id)?.clone();
                let changes = self.entries(saved).filter(|entry| {
                    !entry.undone && entry.record.changes.iter().any(|change| change.who == id)
                });
                Some(format!(
                    "Money and XP of {name}\n{}\n",
                    recap::history(id, &oldest_first(changes), now).join("\n")
                ))
            }
            _ => None,
        }
    }

    pub fn recap(&self, saved: &Saved, session: i64) -> Recap {
        let since = self
            .entries(saved)
            .filter(|entry| !entry.undone)
            .take_while(|entry| entry.record.session.get() >= session);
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
