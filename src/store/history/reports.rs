//! Gathers records from the journal for the latest results, the log, recaps, and a character's money and XP.

use crate::{
    core::{
        model::{Id, Viewer},
        report::{journal::Record, log::LoggedAction, recap::Recap},
    },
    store::{ActionStatus, JournalEntry, Saved, Store},
    text::CollectVec,
};

impl Store {
    /// Yields the actions that are neither undone nor retracted, newest first.
    fn standing(&self, saved: &Saved) -> impl Iterator<Item = JournalEntry> + use<> {
        self.entries(saved).filter(|entry| entry.status == ActionStatus::Stands)
    }

    /// Returns the last `most` actions that still stand, oldest first.
    pub fn latest(&self, saved: &Saved, most: usize) -> Vec<Record> {
        oldest_first(self.standing(saved).take(most))
    }

    /// Returns the account of a character's money and XP, or `None` if `id` has no such account.
    pub fn money_and_xp(&self, saved: &Saved, id: Id) -> Option<String> {
        let (name, now) = saved.game.record_context().name_and_worth(id)?.clone();
        let changes =
            self.standing(saved).filter(|entry| entry.record.changes.iter().any(|change| change.who == id));
        Some(format!(
            "Money and XP of {name}\n{}\n",
            crate::core::report::history::history(id, &name, &oldest_first(changes), now).join("\n")
        ))
    }

    /// Returns the actions that stand and that `viewer` may know of, oldest first.
    pub fn log(&self, saved: &Saved, viewer: Viewer) -> Vec<LoggedAction> {
        let mut log = self
            .standing(saved)
            .filter_map(|entry| LoggedAction::new(entry.number, entry.record, viewer))
            .collect_vec();
        log.reverse();
        // The players' log counts from 1, because a gap in the real numbers would show where a secret was.
        if viewer != Viewer::Referee {
            for (action, number) in log.iter_mut().zip(1..) {
                action.number = number;
            }
        }
        log
    }

    /// Returns the records that a recap of this play session or of any later one needs, oldest first.
    pub(in crate::store) fn records_since(&self, saved: &Saved, session: i64) -> Vec<Record> {
        let mut records =
            oldest_first(self.standing(saved).take_while(|entry| !is_before_recap(&entry.record, session)));
        saved.game.name_places(&mut records);
        records
    }

    pub fn recap(&self, saved: &Saved, session: i64) -> Recap {
        recap_from(&self.records_since(saved, session), saved, session)
    }

    /// Returns the HTML page for the players: the story up to the end of this play session, and every sheet.
    pub fn players_page(&self, saved: &Saved, session: i64) -> String {
        let game = &saved.game;
        let ledger = game.record_context();
        // What came before the first session is told with it, and what came after a session is told with that one.
        let told_in = |record: &Record| record.session.get().max(1);
        let mut records =
            oldest_first(self.standing(saved).filter(|entry| told_in(&entry.record) <= session));
        game.name_places(&mut records);
        let story = records
            .chunk_by(|record, next| told_in(record) == told_in(next))
            .map(|records| Recap::new(game.name(), told_in(&records[0]), records, &ledger))
            .collect_vec();
        game.players_page(&story)
    }
}

/// Whether a record is too early for the recap of `session`. A record made between sessions has the number
/// of the session before, but belongs to the recap of the next.
fn is_before_recap(record: &Record, session: i64) -> bool {
    record.session.get() < session - i64::from(!record.in_session)
}

/// Builds one session's recap. `records` come from `records_since`, for this play session or an earlier one.
pub(in crate::store) fn recap_from(records: &[Record], saved: &Saved, session: i64) -> Recap {
    let records = &records[records.partition_point(|record| is_before_recap(record, session))..];
    let records = &records[..records.partition_point(|record| record.session.get() <= session)];
    Recap::new(saved.game.name(), session, records, &saved.game.record_context())
}

fn oldest_first(entries: impl Iterator<Item = JournalEntry>) -> Vec<Record> {
    let mut records = entries.map(|entry| entry.record).collect_vec();
    records.reverse();
    records
}
