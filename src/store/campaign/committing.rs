//! Writes a transaction to disk, in an order that makes a crash at any point harmless.
//!
//! The lock is held throughout.
//! 1. The new save is built and read back in memory, so nothing is touched for a save that would not open.
//! 2. Whatever is about to be overwritten is copied aside, and the journal is cut to the state's history.
//! 3. The new lines are appended to the journal and synced. After a crash here the journal is ahead of the
//!    save, and the next load applies its complete actions. A save ahead of its journal could not be mended.
//! 4. The save is replaced in one step. If this or the append fails, the journal is cut back.
//! 5. A backup is made. This comes last, because a backup that is ahead of the save is taken for lost play.

use std::{
    fs::{File, OpenOptions},
    io::{self, Read, Seek, SeekFrom, Write},
};

use super::{
    journal_match::{JournalMatch, MatchedJournal},
    save,
};
use crate::{
    core::engine::Event,
    store::{
        Durability, FORMAT, Limit, Result, Saved, Store, Transaction,
        campaign::{extra_copies, journal::Journal},
        disk::{files, no_follow},
        failed,
    },
    text::CollectVec,
    values::refusal::refuse,
};

impl Transaction<'_> {
    /// Writes all that the transaction did. Returns the campaign as saved, and any notices about its files.
    pub fn commit(self) -> Result<(Saved, Vec<Event>)> {
        let end = self.end();
        let Self { store, mut saved, state, snapshot, hash, edited_by_hand, backup_due, pending, lock } =
            self;
        if pending.trim_ascii().is_empty() {
            return Ok((saved, Vec::new()));
        }
        let _lock = lock?;
        let journal_path = store.journal_path();
        let save_path = store.save_path();
        saved.position.length = end;
        saved.position.hash = hash;
        // A large campaign must not be in memory in all of its forms at once.
        drop((state, snapshot));
        let text = save::write(saved.game.as_ref(), &saved.position).map_err(failed("write", &save_path))?;
        Limit::SAVE.check_text(&text).map_err(failed("write", &save_path))?;
        if save::read(&save_path, &text).is_err() {
            refuse!("That would make a save that cannot be read back, so nothing was changed.");
        }

        let repaired =
            store.repair_journal(&saved.matched).map_err(failed("set aside part of", &journal_path))?;
        let mut notices = Vec::from_iter(repaired);
        if edited_by_hand {
            notices.push("campaign.json was edited by hand. The edit stands, and undo stops at it.".into());
        }
        if saved.format < FORMAT {
            let kept = store.keep_older_format(&saved).map_err(failed("keep a copy of", &save_path))?;
            notices.push(format!(
                "The campaign is upgraded to format {FORMAT}, and undo stops here. The old file is kept in {}.",
                kept.display()
            ));
        } else if saved.matched.lines_caught_up > 0 {
            // The save was older than its journal, and the referee may have put it there on purpose.
            store.write_backup("", &saved.source.save).map_err(failed("keep a copy of", &save_path))?;
        }
        // A backup with play that the save lacks must not be deleted when old backups are thinned out.
        if let Some(later) = saved.later_backup.take() {
            store.make_backup_unresolved(&later).map_err(failed("move", &later))?;
        }

        store.append_and_replace_save(saved.matched.end, &pending, &text)?;

        if let Err(error) = store.back_up(&text, backup_due) {
            notices.push(format!("The action is saved, but no backup could be made: {error}."));
        }
        saved.matched.journal = Journal::at(journal_path);
        saved.matched.end = end.get() as u64;
        saved.matched.journal_match = JournalMatch::Exact;
        saved.matched.lines_caught_up = 0;
        saved.source.save = text;
        saved.source.journal = store.journal_stamp();
        saved.format = FORMAT;
        Ok((saved, notices.into_iter().map(Event::warning).collect_vec()))
    }

    pub(in crate::store) fn commit_with_message(self, message: String) -> Result<String> {
        let (_, notices) = self.commit()?;
        Ok(notices.iter().fold(message, |message, notice| message + " " + &notice.text))
    }
}

impl Store {
    /// Writes `lines` at `old_end` of the journal, syncs them, and only then replaces the save. A failure
    /// cuts the journal back, or the next load would apply an action that the user was told had failed.
    fn append_and_replace_save(&self, old_end: u64, lines: &[u8], save: &str) -> Result<()> {
        let journal_path = self.journal_path();
        let save_path = self.save_path();
        let mut journal = self.journal_for_writing().map_err(failed("write", &journal_path))?;
        journal
            .seek(SeekFrom::Start(old_end))
            .and_then(|_| journal.write_all(lines))
            .and_then(|()| files::sync(&journal))
            .map_err(failed("write", &journal_path))
            .and_then(|()| files::replace(&save_path, save.as_bytes()).map_err(failed("write", &save_path)))
            .inspect_err(|_| drop(journal.set_len(old_end)))
    }

    fn journal_for_writing(&self) -> io::Result<File> {
        let path = self.journal_path();
        let is_new = no_follow::metadata(&path).is_none();
        let file = no_follow::open_with(&path, OpenOptions::new().create(true).truncate(false).write(true))?;
        if is_new {
            files::copy_permissions(&self.save_path(), &file);
        }
        Ok(file)
    }

    /// Makes `journal.jsonl` hold exactly `history`. Whatever else it held is copied aside first, so that a
    /// crash loses nothing. Returns a notice of what was done.
    fn repair_journal(&self, matched: &MatchedJournal) -> io::Result<Option<String>> {
        let live = Journal::at(self.journal_path());
        // The live journal is `journal.jsonl`. The matched one may instead be a copy, or a conflict side.
        let is_live = matched.journal.path == live.path && !matched.journal.is_conflict_side;
        let is_live_as_on_disk = is_live && matched.journal.as_written.is_none();
        if matched.journal_match == JournalMatch::Exact && is_live_as_on_disk {
            return Ok(None);
        }
        let keep_copy = |stem, bytes: &mut dyn Read| {
            self.set_aside(stem, "jsonl", bytes).map(|path| path.display().to_string())
        };
        let notice = match matched.journal_match {
            JournalMatch::Broken if matched.end == 0 => Some("A new journal begins here.".into()),
            JournalMatch::Exact if is_live => None,
            JournalMatch::UnfinishedWrite if is_live => {
                let mut journal = matched.journal.open()?;
                let mut tail = Vec::new();
                journal.seek(SeekFrom::Start(matched.end))?;
                journal.read_to_end(&mut tail)?;
                if tail.trim_ascii().is_empty() {
                    None
                } else {
                    let kept = keep_copy(extra_copies::DAMAGED, &mut tail.as_slice())?;
                    Some(format!(
                        "The journal ended in a write that was never finished. That is kept in {kept}."
                    ))
                }
            }
            JournalMatch::Broken if is_live => {
                let kept = keep_copy(extra_copies::DAMAGED, &mut live.open()?)?;
                Some(format!(
                    "The journal did not match the save, so undo stops here. A copy is kept in {kept}."
                ))
            }
            _ if live.length() == 0 => None,
            _ => {
                let kept = keep_copy("journal-aside", &mut live.open()?)?;
                Some(format!("The journal's other line of play is kept in {kept}."))
            }
        };
        if is_live_as_on_disk {
            self.journal_for_writing()?.set_len(matched.end)?;
        } else {
            let mut bytes = Vec::new();
            matched.journal.open()?.take(matched.end).read_to_end(&mut bytes)?;
            files::replace_like(&self.save_path(), &live.path, &bytes, Durability::Synced)?;
        }
        Ok(notice)
    }
}
