//! Dated copies of the save, and the way back from damage.

use std::{
    fs::{self, File},
    io,
    path::PathBuf,
};

use jiff::{SignedDuration, Timestamp, civil::DateTime, tz::TimeZone};
use serde_json::Value;

use super::{
    FORMAT, Result, Saved, Store, StoreError, Transaction, failed, files,
    journal::{self, Deed, Line, Step},
    save::{self, Marks, Source},
};
use crate::{
    engine::Event,
    game::{Game, RuleSet, read_json},
    model::Viewer,
    refusal::refuse,
    words::counted,
};

const EVERY: SignedDuration = SignedDuration::from_mins(30);
/// The newest are all kept, and beyond those the last of each day of play.
const NEWEST: usize = 12;
const DAYS: usize = 30;
/// In the name of the last save of an older format, which is never thinned out.
const OLDER: &str = "-format-";

/// A state that the campaign can be brought back to.
pub struct Backup {
    pub label: String,
    pub game: Box<dyn Game>,
    marks: Marks,
    format: u64,
}

impl Store {
    /// Newest first.
    fn backup_files(&self) -> Vec<(Timestamp, PathBuf)> {
        let dated = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".json")?;
            let name = name.split(OLDER).next()?;
            let time = DateTime::strptime(format!("{}%.f", files::STAMP), name).ok()?;
            Some((TimeZone::UTC.to_timestamp(time).ok()?, path))
        };
        let paths = fs::read_dir(self.folder.join("backups"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut files: Vec<_> = paths.filter_map(dated).collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    fn write_backup(&self, mark: &str, text: &str) -> io::Result<PathBuf> {
        let (now, folder) = (Timestamp::now(), self.folder.join("backups"));
        fs::create_dir_all(&folder)?;
        let path = folder.join(format!("{}{}{mark}.json", files::stamp(now), now.strftime("%.3f")));
        files::replace(&path, text.as_bytes()).map(|()| path)
    }

    pub(super) fn keep_older_format(&self, saved: &Saved) -> io::Result<PathBuf> {
        self.write_backup(&format!("{OLDER}{}", saved.format), &saved.source.save)
    }

    pub(super) fn back_up(&self, text: &str, at_once: bool) -> io::Result<()> {
        let (now, mut old) = (Timestamp::now(), self.backup_files());
        old.retain(|(_, path)| path.file_name().is_some_and(|name| !name.to_string_lossy().contains(OLDER)));
        if !at_once && old.iter().any(|(time, _)| now.duration_since(*time).abs() < EVERY) {
            return Ok(());
        }
        self.write_backup("", text)?;
        let mut days = std::collections::BTreeSet::new();
        for (time, path) in old.into_iter().skip(NEWEST - 1) {
            if days.len() == DAYS || !days.insert(time.strftime("%F").to_string()) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    /// Those that can be read, newest first. If the save itself cannot, the first is rebuilt as far
    /// as the journal goes.
    pub fn backups(&self) -> Result<Vec<Backup>> {
        let read = |(time, path): (Timestamp, PathBuf)| {
            let text = files::read_text(&path).ok()?;
            let save::File { format, journal: marks, campaign: game, .. } = save::read(&path, &text).ok()?;
            let time = time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M");
            let label = if format < FORMAT { format!("{time} (format {format})") } else { time.to_string() };
            Some((Backup { label, game, marks, format }, text))
        };
        let mut readable = self.backup_files().into_iter().filter_map(read).peekable();
        let mut backups = Vec::new();
        if let Err(StoreError::Damaged { .. }) = self.load()
            && let Some(rebuilt) = readable.peek().and_then(|(newest, text)| self.rebuild(newest, text))
        {
            backups.push(rebuilt);
        }
        backups.extend(readable.map(|(backup, _)| backup));
        if backups.is_empty() {
            refuse!("There are no readable backups in {}.", self.folder.display());
        }
        Ok(backups)
    }

    /// The journal's patches fit the state as it was written, in whatever format that was.
    fn rebuild(&self, backup: &Backup, text: &str) -> Option<Backup> {
        let (mut state, mut marks) =
            (read_json::<save::File<Value>>(text).ok()?.campaign, backup.marks.clone());
        let mut hash = save::fingerprint(&state);
        let (mut written, mut replayed) = (0, 0);
        let lines = journal::lines_from(&self.journal_path(), marks.length).ok()?.map_while(Result::ok);
        for bytes in lines.filter(|bytes| !bytes.trim_ascii().is_empty()) {
            written += 1;
            let Ok(Line::<Step> { action, step: Some(step), .. }) = serde_json::from_slice(&bytes) else {
                continue;
            };
            let mut next = state.clone();
            if step.before == hash
                && json_patch::patch(&mut next, &step.forward).is_ok()
                && save::fingerprint(&next) == step.after
            {
                (state, hash, marks.actions) = (next, step.after, marks.actions.max(action));
                replayed += 1;
            }
        }
        let game = (RuleSet::find(backup.game.rules())?.read)(&state.to_string()).ok()?;
        let part = if replayed < written { format!("only {replayed} of the ") } else { String::new() };
        let label = format!("{} and {part}{} since", backup.label, counted(written, "action"));
        (written > 0).then_some(Backup { label, game, marks, format: backup.format })
    }

    /// Over a readable save this is an action like any other, and can be undone. A save that cannot
    /// be read is kept aside. Returns what to tell the referee.
    pub fn restore(&self, backup: Backup) -> Result<String> {
        let lock = self.lock()?;
        let Backup { label, mut game, marks, format } = backup;
        save::complete(game.as_mut(), format, &self.homebrew());
        let event = Event::for_referee(format!("Restored from the backup of {label}."));
        let (mut said, deed) = (event.text.clone(), Deed::Restored(marks.actions));
        let transaction = match self.load() {
            Ok(saved) if saved.game.rules() != game.rules() => {
                refuse!("That backup is of another campaign, under other rules.")
            }
            Ok(saved) => {
                let mut transaction = Transaction::new(self, saved, lock)?;
                transaction.record_restore(deed, game, event);
                said += " Undo takes this back.";
                transaction
            }
            Err(StoreError::Damaged { path, .. }) => {
                if let Ok(file) = File::open(&path) {
                    let kept = files::set_aside(&self.folder, "campaign-unreadable", "json", file)
                        .map_err(failed("keep a copy of", &path))?;
                    said += &format!(" The file that could not be read is kept in {}.", kept.display());
                }
                let mut transaction = Transaction::new(
                    self,
                    Saved { game, warnings: Vec::new(), marks, source: Source::default(), format: FORMAT },
                    lock,
                )?;
                transaction.start_afresh(deed, event);
                transaction
            }
            Err(error) => return Err(error),
        };
        transaction.commit_saying(said)
    }
}

impl Backup {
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
