//! The writes of a transaction, in the order that keeps a crash harmless.

use std::{
    fs::{File, OpenOptions},
    io::{self, Read, Seek, SeekFrom, Write},
};

use super::{
    Durability, FORMAT, Limit, Result, Saved, Store, Transaction, failed, files, inside,
    journal::{Bytes, Journal},
    loading::{Fit, Past},
    save, strays,
};
use crate::{engine::Event, refusal::refuse};

impl Transaction<'_> {
    /// Returns the campaign as saved, and anything that the referee should be told about its files.
    pub fn commit(self) -> Result<(Saved, Vec<Event>)> {
        let end = self.end();
        let Self { store, mut saved, state, snapshot, hash, edited_by_hand, backup_due, pending, lock } =
            self;
        if pending.trim_ascii().is_empty() {
            return Ok((saved, Vec::new()));
        }
        let (_lock, journal_path, save_path) = (lock?, store.journal_path(), store.save_path());
        (saved.marks.length, saved.marks.hash) = (end, hash);
        drop((state, snapshot));
        let text = save::write(saved.game.rules(), &saved.marks, &saved.game.state())
            .map_err(failed("write", &save_path))?;
        // Whatever went wrong above, a save that would not open is never written.
        Limit::SAVE.check_text(&text).map_err(failed("write", &save_path))?;
        if save::read(&save_path, &text).is_err() {
            refuse!("That would make a save that cannot be read back, so nothing was changed.");
        }

        let mended = store.mend(&saved.past).map_err(failed("set aside part of", &journal_path))?;
        let mut notices = Vec::from_iter(mended);
        notices.extend(
            edited_by_hand
                .then(|| "campaign.json was edited by hand. The edit stands, and undo stops at it.".into()),
        );
        if saved.format < FORMAT {
            let kept = store.keep_older_format(&saved).map_err(failed("keep a copy of", &save_path))?;
            notices.push(format!(
                "The campaign is upgraded to format {FORMAT}, and undo stops here. The old file is kept in {}.",
                kept.display()
            ));
        } else if saved.past.played_on > 0 {
            // It may have been put there on purpose.
            store.write_backup("", &saved.source.save).map_err(failed("keep a copy of", &save_path))?;
        }
        if let Some(later) = saved.later_backup.take() {
            store.bring_out(&later).map_err(failed("move", &later))?;
        }

        let base = saved.past.end;
        let mut journal = store.journal_for_writing().map_err(failed("write", &journal_path))?;
        let appended = journal
            .seek(SeekFrom::Start(base))
            .and_then(|_| journal.write_all(&pending))
            .and_then(|()| files::sync(&journal));
        let committed = appended
            .map_err(failed("write", &journal_path))
            .and_then(|()| files::replace(&save_path, text.as_bytes()).map_err(failed("write", &save_path)));
        committed.inspect_err(|_| drop(journal.set_len(base)))?;
        drop(journal);

        if let Err(error) = store.back_up(&text, backup_due) {
            notices.push(format!("The action is saved, but no backup could be made: {error}."));
        }
        let (journal, end) = (Journal::at(journal_path), end.get() as u64);
        saved.past = Past { journal, end, fit: Fit::Exact, played_on: 0, ..saved.past };
        (saved.source.save, saved.source.journal, saved.format) = (text, store.journal_stamp(), FORMAT);
        Ok((saved, notices.into_iter().map(Event::warning).collect()))
    }

    /// Returns `said`, followed by any notices.
    pub(super) fn commit_saying(self, said: String) -> Result<String> {
        Ok(self.commit()?.1.into_iter().fold(said, |said, notice| said + " " + &notice.text))
    }
}

impl Store {
    fn journal_for_writing(&self) -> io::Result<File> {
        let path = self.journal_path();
        let is_new = inside::metadata(&path).is_none();
        let file = inside::open_with(&path, OpenOptions::new().create(true).truncate(false).write(true))?;
        if is_new {
            files::as_private_as(&self.save_path(), &file);
        }
        Ok(file)
    }

    /// Makes `journal.jsonl` exactly the history of the state, and keeps a copy of whatever else it held.
    fn mend(&self, past: &Past) -> io::Result<Option<String>> {
        let own = Journal::at(self.journal_path());
        let is_own = past.journal.path == own.path && !past.journal.is_side;
        if past.fit == Fit::Exact && is_own && past.journal.as_written.is_none() {
            return Ok(None);
        }
        let keep = |what, bytes: Box<dyn Bytes>| {
            self.set_aside(what, "jsonl", bytes).map(|path| path.display().to_string())
        };
        let notice = match past.fit {
            Fit::Broken if past.end == 0 => Some("A new journal begins here.".into()),
            Fit::Exact if is_own => None,
            Fit::Torn if is_own => {
                let (mut journal, mut tail) = (past.journal.open()?, Vec::new());
                journal.seek(SeekFrom::Start(past.end)).and_then(|_| journal.read_to_end(&mut tail))?;
                let kept = (!tail.trim_ascii().is_empty())
                    .then(|| keep(strays::DAMAGED, Box::new(io::Cursor::new(tail))));
                kept.transpose()?.map(|kept| {
                    format!("The journal ended in a write that was never finished. That is kept in {kept}.")
                })
            }
            Fit::Broken if is_own => {
                let kept = keep(strays::DAMAGED, own.open()?)?;
                Some(format!(
                    "The journal did not match the save, so undo stops here. A copy is kept in {kept}."
                ))
            }
            _ if own.length() == 0 => None,
            _ => Some(format!(
                "The journal's other line of play is kept in {}.",
                keep("journal-aside", own.open()?)?
            )),
        };
        if is_own && past.journal.as_written.is_none() {
            self.journal_for_writing()?.set_len(past.end)?;
        } else {
            let mut history = Vec::new();
            past.journal.open()?.take(past.end).read_to_end(&mut history)?;
            files::replace_like(&self.save_path(), &own.path, &history, Durability::Synced)?;
        }
        Ok(notice)
    }
}
