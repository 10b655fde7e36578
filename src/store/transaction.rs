//! Changing a campaign: lock, reread, apply, append to the journal, then replace the save.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{File, TryLockError},
};

use serde_json::Value;

use super::{
    FORMAT, LOCK, Result, Saved, Store, failed, inside,
    line::{self, Deed, Line, Step, Whole},
    loading::{Fit, Writers},
    save::{self, Offset},
    snapshot::{Change, Snapshot},
};
use crate::{
    engine::{Action, Asking, Event, FollowUp},
    game::Game,
    language::{Order, Outcome, Request},
    model::Viewer,
    refusal::refuse,
    report::journal::Record,
};

/// Holds the campaign's lock. Nothing reaches the disk before `commit`.
pub struct Transaction<'a> {
    pub(super) store: &'a Store,
    pub(super) saved: Saved,
    /// The present state, with its keys in no particular order.
    pub(super) state: Value,
    /// The same state in parts, from the first change on.
    pub(super) snapshot: Option<Snapshot>,
    pub(super) hash: String,
    pub(super) edited_by_hand: bool,
    /// Whether this state should be backed up, however young the last backup is.
    pub(super) backup_due: bool,
    /// The lines that will follow the journal's history.
    pub(super) pending: Vec<u8>,
    /// Reading needs no lock, so a folder that cannot be written is only an error at a change.
    pub(super) lock: Result<File>,
}

/// Makes a screen press twice to undo what another terminal did while it was open.
#[derive(Debug)]
pub struct UndoGuard {
    opened_at: Offset,
    cleared: BTreeSet<Offset>,
    /// The actions that players gave on this screen, which are all that they may undo.
    players: BTreeMap<Offset, Viewer>,
}

impl UndoGuard {
    /// The last action was this screen's own, though it did not pass through here.
    pub fn vouch_for(&mut self, saved: &Saved) {
        self.cleared.insert(saved.marks.actions);
    }

    pub fn new(saved: &Saved) -> Self {
        Self { opened_at: saved.marks.actions, cleared: BTreeSet::new(), players: BTreeMap::new() }
    }
}

impl Store {
    /// The lock is a file of its own, because a lock on the save would be lost when that is replaced.
    pub(super) fn lock(&self) -> Result<File> {
        inside::lock(&self.folder.join(LOCK)).map_err(failed("write in", &self.folder))
    }

    /// `None` while a writer is at work. Where there is no lock to be had, there are no writers.
    pub(super) fn keep_writers_out(&self) -> Option<Option<File>> {
        let lock = inside::open(&self.folder.join(LOCK)).ok();
        let busy = matches!(lock.as_ref().map(File::try_lock_shared), Some(Err(TryLockError::WouldBlock)));
        (!busy).then_some(lock)
    }

    pub fn begin(&self) -> Result<Transaction<'_>> {
        let lock = self.lock();
        let saved = self.load_with(if lock.is_ok() { Writers::LockedOut } else { Writers::Possible })?;
        Ok(Transaction::new(self, saved, lock))
    }
}

impl<'a> Transaction<'a> {
    pub(super) fn new(store: &'a Store, mut saved: Saved, lock: Result<File>) -> Self {
        let state = saved.game.state();
        let hash = save::fingerprint(&state);
        let edited_by_hand = hash != saved.marks.hash;
        let backup_due = edited_by_hand || saved.past.fit != Fit::Exact || saved.format < FORMAT;
        let mut pending = Vec::new();
        if saved.past.fit == Fit::Broken {
            // Its last line may be unfinished, and its offsets mean nothing now.
            pending.push(b'\n');
            let newest = store.entries(&saved).next().map_or(0, |entry| entry.number);
            let marks = &mut saved.marks;
            (marks.undo, marks.redo, marks.actions) =
                (None, None, marks.actions.max(Offset::clamped(newest)));
        }
        Self { store, saved, state, snapshot: None, hash, edited_by_hand, backup_due, pending, lock }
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
            Some(FollowUp::Undo) => {
                outcome.events = vec![self.step(Deed::Undid, request.viewer, guard.as_deref_mut())?]
            }
            Some(FollowUp::Redo) => {
                outcome.events = vec![self.step(Deed::Redid, request.viewer, guard.as_deref_mut())?]
            }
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
            guard.players.insert(self.saved.marks.actions, request.viewer);
        }
        Ok(outcome.seen_by(request.viewer))
    }

    /// Runs an action that has no typed form, saves it, and returns what to say.
    pub(super) fn run_and_commit(mut self, action: Action) -> Result<String> {
        let events = self.act(&Request::of(action, Asking::Never), None)?.events;
        self.commit_saying(events.into_iter().map(|event| event.text).collect::<Vec<_>>().join(" "))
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

    pub(super) fn end(&self) -> Offset {
        Offset::clamped((self.saved.past.end + self.pending.len() as u64) as i64)
    }

    /// Fills in the step's change of state, and returns where its line begins. A failure is kept for `commit`.
    fn append(&mut self, line: Line<Step>, game: Box<dyn Game>, step: Step) -> Offset {
        line::mark_more(&mut self.pending);
        let offset = self.end();
        if let Err(error) = self.try_append(line, game, step) {
            self.lock = Err(failed("write", &self.store.journal_path())(error.into()));
        }
        offset
    }

    fn try_append(&mut self, line: Line<Step>, game: Box<dyn Game>, step: Step) -> serde_json::Result<()> {
        let before = std::mem::replace(&mut self.saved.game, game);
        let mut snapshot = match self.snapshot.take() {
            Some(snapshot) => snapshot,
            None => Snapshot::new(&before.state_json()?, &self.state),
        };
        drop(before);
        let mut from = None;
        if self.saved.past.leads_to.as_ref() != Some(&self.hash) {
            let (rules, campaign) =
                (self.game().rules().into(), serde_json::value::to_raw_value(&self.state)?);
            from = Some(Whole { format: FORMAT, rules, campaign });
        }
        let Change { forward, back } = snapshot.advance(&mut self.state, &self.saved.game.state_json()?)?;
        let after = snapshot.fingerprint();
        self.saved.past.leads_to = Some(after.clone());
        let before = std::mem::replace(&mut self.hash, after.clone());
        let step = Step { from, before, after, back, forward, ..step };
        let bytes = serde_json::to_vec(&Line { step: Some(step), ..line })?;
        self.saved.marks.last = Some(save::line_hash(&bytes));
        self.pending.extend(bytes);
        self.pending.push(b'\n');
        self.snapshot = Some(snapshot);
        Ok(())
    }

    pub(super) fn line_at(&self, offset: Offset) -> Option<Line<Step>> {
        let past = &self.saved.past;
        let Some(at) = (offset.get() as u64).checked_sub(past.end) else {
            let bytes = past.journal.lines_from(offset).ok()?.next()?.ok()?;
            return line::read_noticing(&bytes, &mut self.store.damage_keeper(&self.saved));
        };
        Line::read(self.pending.get(at as usize..)?.split(|byte| *byte == b'\n').next()?)
    }

    /// Undo and redo are one move: take a line off one stack, reverse it, and put that on the other.
    fn step(&mut self, deed: Deed, viewer: Viewer, guard: Option<&mut UndoGuard>) -> Result<Event> {
        let marks = &self.saved.marks;
        let (verb, top, other) = if deed == Deed::Undid {
            ("undo", marks.undo, marks.redo)
        } else {
            ("redo", marks.redo, marks.undo)
        };
        let line = match (top, self.saved.past.fit) {
            (Some(top), _) => self.line_at(top),
            (None, Fit::Broken) => None,
            (None, _) => refuse!("There is nothing to {verb}."),
        };
        let Some(Line { action, record, step: Some(step), .. }) = line else {
            refuse!(
                "The journal is damaged at this point, so {verb} stops here. The campaign itself is whole."
            );
        };
        if viewer != Viewer::Referee
            && guard.as_ref().is_none_or(|guard| guard.players.get(&action) != Some(&viewer))
        {
            refuse!("There is nothing of yours to {verb}. Ask the referee.");
        }
        let mut state = self.state.clone();
        let reverts = step.after == self.hash && json_patch::patch(&mut state, &step.back).is_ok();
        let Some(game) = reverts.then(|| self.game().rewound(&state)).flatten() else {
            refuse!("The campaign was edited by hand or upgraded at this point, so {verb} stops here.");
        };
        drop(state);
        if deed == Deed::Undid
            && guard.is_some_and(|guard| action > guard.opened_at && guard.cleared.insert(action))
        {
            refuse!("Another terminal did this: {} Undo once more to take it back.", record.headline());
        }

        let told = record.events.iter().find_map(|event| event.seen_by(viewer)).map(|event| event.text);
        let event = Event {
            secret: viewer == Viewer::Referee,
            ..Event::taken_back(deed == Deed::Undid, &told.unwrap_or(record.command.clone()))
        };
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
}
