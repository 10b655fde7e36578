//! Changing a campaign: lock, reread, apply, append to the journal, then replace the save.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{File, OpenOptions},
    io::{self, Seek, SeekFrom, Write},
};

use serde_json::Value;

use super::{
    FORMAT, Result, Saved, Store, failed, files,
    journal::{self, Deed, JournalState, Line, Step},
    save::{self, Offset},
};
use crate::{
    engine::{Action, Asking, Event, FollowUp, Topic},
    game::Game,
    language::{Order, Outcome, Request},
    refusal::refuse,
    report::journal::Record,
};

/// Holds the campaign's lock. Nothing reaches the disk before `commit`.
pub struct Transaction<'a> {
    store: &'a Store,
    pub(super) saved: Saved,
    pub(super) state: Value,
    pub(super) hash: String,
    edited_by_hand: bool,
    fit: JournalState,
    /// The journal cannot rebuild across an edit or a gap, so those call for a backup at once.
    backup_due: bool,
    /// Where the new lines will go, and the lines.
    base: u64,
    pending: Vec<u8>,
    _lock: File,
}

/// Makes a screen press twice to undo what another terminal did while it was open.
#[derive(Debug)]
pub struct UndoGuard {
    opened_at: Offset,
    cleared: BTreeSet<Offset>,
}

impl UndoGuard {
    pub fn new(saved: &Saved) -> Self {
        Self { opened_at: saved.marks.actions, cleared: BTreeSet::new() }
    }
}

impl Store {
    /// The lock is a file of its own, because a lock on the save would be lost when that is replaced.
    pub(super) fn lock(&self) -> Result<File> {
        let path = self.folder.join("lock");
        let file = OpenOptions::new()
            .create(true)
            .append(true)
            .read(true)
            .open(&path)
            .map_err(failed("write in", &self.folder))?;
        file.lock().map_err(failed("lock", &path))?;
        Ok(file)
    }

    pub fn begin(&self) -> Result<Transaction<'_>> {
        let lock = self.lock()?;
        Transaction::new(self, self.load()?, lock)
    }
}

impl<'a> Transaction<'a> {
    pub(super) fn new(store: &'a Store, saved: Saved, lock: File) -> Result<Self> {
        let fit = store.journal_state(&saved.marks).map_err(failed("read", &store.journal_path()))?;
        let state = saved.game.state();
        let hash = save::fingerprint(&state);
        let (edited_by_hand, base) = (hash != saved.marks.hash, saved.marks.length.get() as u64);
        let backup_due = edited_by_hand || fit != JournalState::Exact || saved.format < FORMAT;
        let mut this = Self {
            store,
            saved,
            state,
            hash,
            edited_by_hand,
            fit,
            backup_due,
            base,
            pending: Vec::new(),
            _lock: lock,
        };
        if let JournalState::Damaged(length) = fit {
            // Its last line may be unfinished, and its offsets mean nothing now.
            (this.base, this.pending) = (length, b"\n".to_vec());
            (this.saved.marks.undo, this.saved.marks.redo) = (None, None);
        }
        Ok(this)
    }

    pub fn game(&self) -> &dyn Game {
        self.saved.game.as_ref()
    }

    /// Applies one table command. If it stops to ask, nothing has changed.
    pub fn act(&mut self, request: &Request, mut guard: Option<&mut UndoGuard>) -> Result<Outcome> {
        let (game, mut outcome) = self.saved.game.apply(request)?;
        let before = self.saved.marks.actions;
        match outcome.follow_up.clone() {
            _ if outcome.question.is_some() => {}
            Some(FollowUp::Undo) => outcome.events = vec![self.step(Deed::Undid, guard.as_deref_mut())?],
            Some(FollowUp::Redo) => outcome.events = vec![self.step(Deed::Redid, None)?],
            Some(FollowUp::Retract(number)) => outcome = self.amend(number, None, outcome)?,
            Some(FollowUp::Amend(number, line)) => {
                let amendment = Request { order: Order::Line(line), ..request.clone() };
                outcome = self.amend(number, Some(&amendment), outcome)?;
            }
            _ if !outcome.acts => {}
            _ => {
                let record = Record::new(
                    &outcome.command,
                    outcome.events.clone(),
                    &self.game().ledger(),
                    &game.ledger(),
                );
                let line = self.next_line(Deed::Did, record);
                let played = [(line.action, outcome.action.clone())].into();
                self.record(line, game, played);
            }
        }
        if let Some(guard) = guard.filter(|_| self.saved.marks.actions > before) {
            guard.cleared.insert(self.saved.marks.actions);
        }
        Ok(outcome.seen_by(request.viewer))
    }

    /// Runs an action that has no typed form, saves it, and returns what to say.
    pub(super) fn run_and_commit(mut self, action: Action) -> Result<String> {
        let events = self.act(&Request::of(action, Asking::Never), None)?.events;
        self.commit_saying(events.into_iter().map(|event| event.text).collect())
    }

    pub(super) fn next_line(&self, deed: Deed, record: Record) -> Line<Step> {
        Line::new(Offset::clamped(self.saved.marks.actions.get() + 1), deed, record)
    }

    /// Makes `game` the new state, as one step that can be undone.
    pub(super) fn record(&mut self, line: Line<Step>, game: Box<dyn Game>, played: BTreeMap<Offset, Action>) {
        self.saved.marks.actions = line.action;
        let top = self.append(line, game, Step { below: self.saved.marks.undo, played, ..Step::default() });
        (self.saved.marks.undo, self.saved.marks.redo) = (Some(top), None);
    }

    pub(super) fn record_restore(&mut self, deed: Deed, game: Box<dyn Game>, event: Event) {
        self.backup_due = true;
        let record = Record::new("restore", vec![event], &self.game().ledger(), &game.ledger());
        self.record(self.next_line(deed, record), game, BTreeMap::new());
    }

    fn end(&self) -> Offset {
        Offset::clamped((self.base + self.pending.len() as u64) as i64)
    }

    /// Fills in the step's change of state.
    fn append(&mut self, line: Line<Step>, game: Box<dyn Game>, step: Step) -> Offset {
        let (offset, state) = (self.end(), game.state());
        let after = save::fingerprint(&state);
        let step = Step {
            before: std::mem::replace(&mut self.hash, after.clone()),
            after,
            back: json_patch::diff(&state, &self.state),
            forward: json_patch::diff(&self.state, &state),
            ..step
        };
        self.pending
            .extend(format!("{}\n", serde_json::json!(Line { step: Some(step), ..line })).into_bytes());
        (self.saved.game, self.state) = (game, state);
        offset
    }

    pub(super) fn line_at(&self, offset: Offset) -> Option<Line<Step>> {
        let bytes = match (offset.get() as u64).checked_sub(self.base) {
            Some(at) => self.pending.get(at as usize..)?.split(|byte| *byte == b'\n').next()?.to_vec(),
            None => journal::lines_from(&self.store.journal_path(), offset).ok()?.next()?.ok()?,
        };
        serde_json::from_slice(&bytes).ok()
    }

    /// Undo and redo are one move: take a line off one stack, reverse it, and put that on the other.
    fn step(&mut self, deed: Deed, guard: Option<&mut UndoGuard>) -> Result<Event> {
        let marks = &self.saved.marks;
        let (verb, top, other) = if deed == Deed::Undid {
            ("undo", marks.undo, marks.redo)
        } else {
            ("redo", marks.redo, marks.undo)
        };
        let line = match (top, self.fit) {
            (Some(top), _) => self.line_at(top),
            (None, JournalState::Damaged(_)) => None,
            (None, _) => refuse!("There is nothing to {verb}."),
        };
        let Some(Line { action, record, step: Some(step), .. }) = line else {
            refuse!(
                "The journal is damaged at this point, so {verb} stops here. The campaign itself is whole."
            );
        };
        let mut state = self.state.clone();
        let reverts = step.after == self.hash && json_patch::patch(&mut state, &step.back).is_ok();
        let Some(game) = reverts.then(|| self.game().rewound(&state)).flatten() else {
            refuse!("The campaign was edited by hand or upgraded at this point, so {verb} stops here.");
        };
        if guard.is_some_and(|guard| action > guard.opened_at && guard.cleared.insert(action)) {
            refuse!("Another terminal did this: {} Undo once more to take it back.", record.headline());
        }

        let event = Event::for_referee(format!(
            "{}: {}",
            if deed == Deed::Undid { "Undone" } else { "Redone" },
            record.headline()
        ));
        let brief = Record {
            command: verb.into(),
            events: vec![Event::new(record.headline().into())],
            ..Record::default()
        };
        let pushed = Some(self.append(
            Line::new(action, deed, brief),
            game,
            Step { below: other, origin: step.origin.or(top), ..Step::default() },
        ));
        (self.saved.marks.undo, self.saved.marks.redo) =
            if deed == Deed::Undid { (step.below, pushed) } else { (pushed, step.below) };
        Ok(event)
    }

    /// Returns the campaign as saved, and anything that the referee should be told about its files.
    pub fn commit(mut self) -> Result<(Saved, Vec<Event>)> {
        if self.pending.trim_ascii().is_empty() {
            return Ok((self.saved, Vec::new()));
        }
        let (journal_path, save_path) = (self.store.journal_path(), self.store.save_path());
        let mut journal = OpenOptions::new()
            .create(true)
            .truncate(false)
            .read(true)
            .write(true)
            .open(&journal_path)
            .map_err(failed("write", &journal_path))?;
        let mut notices: Vec<String> = self
            .mend(&mut journal)
            .map_err(failed("set aside part of", &journal_path))?
            .into_iter()
            .collect();
        notices.extend(
            self.edited_by_hand
                .then(|| "campaign.json was edited by hand. The edit stands, and undo stops at it.".into()),
        );

        self.saved.marks.length = self.end();
        self.saved.marks.hash = self.hash;
        let text = save::write(self.saved.game.rules(), &self.saved.marks, &self.state)
            .map_err(failed("write", &save_path))?;
        // Whatever went wrong above, a save that would not open is never written.
        if text.len() as u64 > files::LARGEST_FILE || save::read(&save_path, &text).is_err() {
            refuse!(
                "That would make a save that is too large or cannot be read back, so nothing was changed."
            );
        }
        if self.saved.format < FORMAT {
            let kept =
                self.store.keep_older_format(&self.saved).map_err(failed("keep a copy of", &save_path))?;
            notices.push(format!("The campaign is upgraded to format {FORMAT}, and undo stops here. The old file is kept in {}.", kept.display()));
        }
        let appended = journal
            .seek(SeekFrom::Start(self.base))
            .and_then(|_| journal.write_all(&self.pending))
            .and_then(|()| journal.sync_data());
        let committed = appended
            .map_err(failed("write", &journal_path))
            .and_then(|()| files::replace(&save_path, text.as_bytes()).map_err(failed("write", &save_path)));
        committed.inspect_err(|_| drop(journal.set_len(self.base)))?;

        if let Err(error) = self.store.back_up(&text, self.backup_due) {
            notices.push(format!("The action is saved, but no backup could be made: {error}."));
        }
        (self.saved.source.save, self.saved.format) = (text, FORMAT);
        let notices = notices.into_iter().map(|text| Event {
            topic: Some(Topic::Warning),
            secret: true,
            ..Event::new(text)
        });
        Ok((self.saved, notices.collect()))
    }

    /// Returns `said`, followed by any notices.
    pub(super) fn commit_saying(self, said: String) -> Result<String> {
        Ok(self.commit()?.1.into_iter().fold(said, |said, notice| said + " " + &notice.text))
    }

    /// Keeps a copy of whatever part of the journal does not match the save.
    fn mend(&self, journal: &mut File) -> io::Result<Option<String>> {
        let folder = &self.store.folder;
        Ok(match self.fit {
            JournalState::Exact => None,
            JournalState::Longer => {
                journal.seek(SeekFrom::Start(self.base))?;
                let kept = files::set_aside(folder, "journal-aside", "jsonl", &mut *journal)?;
                journal.set_len(self.base)?;
                Some(format!(
                    "The journal went on past this save. Those lines are kept in {}.",
                    kept.display()
                ))
            }
            JournalState::Damaged(0) => {
                Some("The journal was missing or empty, so a new one begins here.".into())
            }
            JournalState::Damaged(_) => {
                let kept = files::set_aside(folder, "journal-damaged", "jsonl", &mut *journal)?;
                Some(format!(
                    "The journal was damaged, so undo stops here. A copy is kept in {}.",
                    kept.display()
                ))
            }
        })
    }

    /// For a state that has no readable past: the new lines follow whatever the journal holds.
    pub(super) fn start_afresh(&mut self, deed: Deed, event: Event) {
        let length = std::fs::metadata(self.store.journal_path()).map_or(0, |file| file.len());
        (self.base, self.pending, self.fit, self.edited_by_hand) =
            (length, b"\n".to_vec(), JournalState::Exact, false);
        self.record_restore(deed, self.saved.game.copy(), event);
        self.saved.marks.undo = None;
    }
}
