//! What is told from the journal: the latest results, a recap, and a character's accounts.

use super::{Entry, Fate, Saved, Store};
use crate::{
    model::{Id, Viewer},
    report::{journal::Record, log::Logged, recap::Recap},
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
        let (name, now) = saved.game.ledger().worth(id)?.clone();
        let changes =
            self.standing(saved).filter(|entry| entry.record.changes.iter().any(|change| change.who == id));
        Some(format!(
            "Money and XP of {name}\n{}\n",
            crate::report::history::history(id, &name, &oldest_first(changes), now).join("\n")
        ))
    }

    /// The actions that stand, oldest first.
    pub fn log(&self, saved: &Saved, viewer: Viewer) -> Vec<Logged> {
        let mut log: Vec<_> = self
            .standing(saved)
            .filter_map(|entry| Logged::new(entry.number, entry.record, viewer))
            .collect();
        log.reverse();
        // The players' log counts from 1, because a gap in the real numbers would show where a secret was.
        if viewer != Viewer::Referee {
            for (action, number) in log.iter_mut().zip(1..) {
                action.number = number;
            }
        }
        log
    }

    /// The records that a recap of this play session or of any later one needs, oldest first.
    pub(super) fn records_since(&self, saved: &Saved, session: i64) -> Vec<Record> {
        let mut records =
            oldest_first(self.standing(saved).take_while(|entry| !is_before(&entry.record, session)));
        saved.game.name_places(&mut records);
        records
    }

    pub fn recap(&self, saved: &Saved, session: i64) -> Recap {
        recap_from(&self.records_since(saved, session), saved, session)
    }

    /// The page for the players: the story up to the end of this session, and every sheet.
    pub fn players_page(&self, saved: &Saved, session: i64) -> String {
        let (game, ledger) = (&saved.game, saved.game.ledger());
        let mut records = oldest_first(
            self.standing(saved).filter(|entry| (1..session).contains(&entry.record.session.get())),
        );
        game.name_places(&mut records);
        let earlier = records
            .chunk_by(|one, next| one.session == next.session)
            .map(|own| Recap::new(game.name(), own[0].session.get(), own, &ledger));
        let story: Vec<_> = earlier.chain((session > 0).then(|| self.recap(saved, session))).collect();
        let sheets = game.handout(&[]).map(|handout| handout.sheets).unwrap_or_default();
        crate::report::print::players_page(game.name(), &story, &sheets)
    }
}

/// A recap begins where the play session before it ended.
fn is_before(record: &Record, session: i64) -> bool {
    record.session.get() < session - i64::from(!record.in_session)
}

/// `records` are from `records_since`, for this play session or an earlier one.
pub(super) fn recap_from(records: &[Record], saved: &Saved, session: i64) -> Recap {
    let records = &records[records.partition_point(|record| is_before(record, session))..];
    let records = &records[..records.partition_point(|record| record.session.get() <= session)];
    Recap::new(saved.game.name(), session, records, &saved.game.ledger())
}

fn oldest_first(entries: impl Iterator<Item = Entry>) -> Vec<Record> {
    let mut records: Vec<_> = entries.map(|entry| entry.record).collect();
    records.reverse();
    records
}
