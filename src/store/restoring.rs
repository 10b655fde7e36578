//! Every state that the campaign's folder holds, and the way back to any of them.

use std::{collections::BTreeSet, path::Path};

use jiff::tz::TimeZone;

use super::{
    Entry, FORMAT, Fate, Result, Saved, Store, StoreError, Transaction, entries, failed,
    files::name_of,
    inside,
    journal::Journal,
    line::{Deed, Revision},
    loading::Writers,
    save::{self, Marks, Offset, Point},
    strays,
};
use crate::{
    engine::Event, game::Game, model::Viewer, refusal::refuse, report::journal::Record, words::counted,
};

/// A state that the campaign can be brought back to.
pub struct Backup {
    pub label: String,
    pub game: Box<dyn Game>,
    marks: Marks,
    format: u64,
    text: String,
}

impl Backup {
    fn new(label: String, text: String) -> Option<Self> {
        let save::File { format, journal: marks, campaign: game, .. } =
            save::read(Path::new(""), &text).ok()?;
        let label = if format < FORMAT { format!("{label} (format {format})") } else { label };
        Some(Self { label, game, marks, format, text })
    }

    fn read(label: String, path: &Path) -> Option<Self> {
        Self::new(label, inside::read_text(path, super::Limit::SAVE).ok()?)
    }

    /// "Day 3, 14:20 · Brom, Mira".
    pub fn described(&self) -> String {
        let overview = self.game.view(Viewer::Referee).overview();
        let names: Vec<_> = overview
            .roster
            .iter()
            .filter(|entry| entry.vitals.is_some())
            .take(6)
            .map(|entry| entry.name.as_str())
            .collect();
        format!(
            "{} · {}",
            overview.date,
            if names.is_empty() { "no characters".into() } else { names.join(", ") }
        )
    }
}

/// The actions that stand in the first `end` bytes, newest first.
fn standing(journal: &Journal, end: u64) -> impl Iterator<Item = Entry> + use<> {
    entries::entries(journal, end, |_| {}).filter(|entry| entry.fate == Fate::Stands)
}

/// Each action's number and the hash of its record, oldest first. Two long journals are compared by these.
fn outline(entries: impl Iterator<Item = Entry>) -> Vec<(Offset, String)> {
    let hash = |record: &Record| save::line_hash(&serde_json::to_vec(record).unwrap_or_default());
    let mut outline: Vec<_> =
        entries.map(|entry| (Offset::clamped(entry.number), hash(&entry.record))).collect();
    outline.reverse();
    outline
}

impl Store {
    /// Where each line of play in a journal file ends, unless that is `present`.
    fn ends_of(&self, path: &Path, present: Option<&Saved>) -> Vec<Backup> {
        let end_of = |(journal, side): (Journal, usize)| {
            let on_it = self.other_saves().filter_map(|path| Some((save::marks_in(&path)?, path)));
            let latest = on_it
                .filter(|(marks, _)| journal.footing(marks).is_some())
                .max_by_key(|(marks, _)| marks.length);
            let (rebuilt, guessed) =
                match self.rebuild(&journal, latest.and_then(|(_, path)| Point::read(&path))) {
                    Some(rebuilt) => (rebuilt, ""),
                    None => (self.rebuild_from_nothing(&journal)?, ", with a new name and new dice"),
                };
            let marks = &rebuilt.point.journal;
            let is_present = present.is_some_and(|Saved { marks: now, .. }| {
                now.length == marks.length && journal.footing(now).is_some()
            });
            let label = format!(
                "{}{}, played to action {}{}{guessed}",
                name_of(path),
                if journal.is_side { format!(" (side {side})") } else { String::new() },
                marks.actions,
                match rebuilt.left {
                    0 => String::new(),
                    left => format!(", with {} out of reach", counted(left, "more line")),
                }
            );
            (!is_present && rebuilt.played + rebuilt.left > 0)
                .then(|| Backup::new(label, rebuilt.point.text()))?
        };
        self.journals_in(path.to_owned()).into_iter().zip(1..).filter_map(end_of).collect()
    }

    /// First the lines of play that wait for a choice, then the backups, newest first, and then what has
    /// been set aside. If the save cannot be read, the one that goes furthest leads.
    pub fn backups(&self) -> Result<Vec<Backup>> {
        let present = self.load().ok();
        let copies = |waiting: bool| {
            let wanted = |path: &std::path::PathBuf| strays::is_waiting(&self.folder, path) == waiting;
            let saves =
                self.save_copies().filter(wanted).filter_map(|path| Backup::read(name_of(&path), &path));
            let journals =
                waiting.then(|| self.journal_path()).into_iter().chain(self.journal_copies().filter(wanted));
            journals.flat_map(|path| self.ends_of(&path, present.as_ref())).chain(saves).collect::<Vec<_>>()
        };
        let mut all = copies(true);
        if let Some(saved) =
            present.as_ref().filter(|saved| !all.is_empty() || !self.waiting(&saved.source.strays).is_empty())
        {
            let text = save::write(saved.game.rules(), &saved.marks, &saved.game.state());
            all.extend(text.ok().and_then(|text| Backup::new("the campaign as it stands".into(), text)));
        }
        all.extend(self.backup_files().into_iter().filter_map(|(time, path)| {
            Backup::read(
                time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string(),
                &path,
            )
        }));
        let place = |one: &Backup| (one.marks.hash.clone(), one.marks.last.clone());
        let mut listed: BTreeSet<_> = all.iter().map(place).collect();
        all.extend(copies(false).into_iter().filter(|one| listed.insert(place(one))));
        let furthest =
            all.iter().enumerate().rev().max_by_key(|(_, one)| one.marks.actions).map(|(at, _)| at);
        match furthest {
            None => refuse!("There are no readable backups in {}.", self.folder.display()),
            Some(at) if present.is_none() => all[..=at].rotate_right(1),
            Some(_) => {}
        }
        Ok(all)
    }

    /// A restore is an action, and so can be undone. If the save cannot be read, it is kept aside and the
    /// restore is made on top of the furthest state that can. Returns what to tell the referee.
    pub fn restore(&self, backup: Backup) -> Result<String> {
        let lock = self.lock()?;
        let event = Event::for_referee(format!("Restored: {}.", backup.label));
        let mut said = format!("{} Undo takes this back.", event.text);
        let saved = match self.load_with(Writers::LockedOut) {
            Err(StoreError::Damaged { path, .. }) => {
                let furthest = self.backups()?.swap_remove(0).text;
                if let Ok(file) = inside::open(&path) {
                    let kept = self
                        .set_aside(strays::UNREADABLE, "json", file)
                        .map_err(failed("keep a copy of", &path))?;
                    said += &format!(" The file that could not be read is kept in {}.", kept.display());
                }
                self.open(self.source(furthest), Writers::LockedOut)?
            }
            saved => saved?,
        };
        let Backup { mut game, marks, format, .. } = backup;
        if saved.game.rules() != game.rules() {
            refuse!("That backup is of another campaign, under other rules.");
        }
        self.add_homebrew(game.as_mut(), format, &saved.source.homebrew);

        // The journal must tell the story of the state that is restored, whichever line of play that was on.
        let ours = outline(standing(&saved.past.journal, saved.past.end));
        let past = self.past_of(&marks);
        let (journal, end, newest) = match past.journal.footing(&marks) {
            Some(_) => (&past.journal, past.end, i64::MAX),
            None => (&saved.past.journal, saved.past.end, marks.actions.get()),
        };
        let their_entries = || standing(journal, end).filter(|entry| entry.number <= newest);
        let theirs = outline(their_entries());
        let shared = ours.iter().zip(&theirs).take_while(|(ours, theirs)| ours.1 == theirs.1).count();
        let brought: Vec<_> = their_entries().take(theirs.len() - shared).map(|entry| entry.record).collect();
        let mut transaction = Transaction::new(self, saved, Ok(lock));
        // Undo reaches what is left behind only until play goes on.
        let here = Marks { hash: transaction.hash.clone(), ..transaction.saved.marks.clone() };
        save::write(game.rules(), &here, &transaction.game().state())
            .and_then(|text| self.write_backup("", &text))
            .map_err(failed("keep a copy of", &self.save_path()))?;
        let mut brings = Vec::new();
        for record in brought.into_iter().rev() {
            transaction.saved.marks.actions.shift(1);
            brings.push(Revision { action: transaction.saved.marks.actions, record, retracted: false });
        }
        let mut record = Record::new("restore", vec![event], &transaction.game().ledger(), &game.ledger());
        // The actions that go and come account for the money and XP.
        record.changes.clear();
        let mut line = transaction.next_line(Deed::Did, record);
        (line.takes_back, line.brings) = (ours[shared..].iter().map(|(number, _)| *number).collect(), brings);
        transaction.record(line, game, [].into());
        transaction.backup_due = true;
        said = transaction.commit_saying(said)?;
        Ok(match self.settle_strays() {
            Ok(0) => said,
            Ok(_) => said + " The other copies are in backups/ now, and restore still offers them.",
            Err(error) => format!("{said} The other copies could not be moved to backups/: {error}."),
        })
    }
}
