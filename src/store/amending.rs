//! `retract` and `amend`: walk down the undo stack to the state before an action, and replay from there.
//!
//! An amendment is one line, so it undoes like any action. It holds the new form of each action that
//! it changed, and the old lines stay as they were. Its patch leads back to the old course of events,
//! so a walk that passes over one must go on to the action that it amended.

use std::collections::BTreeMap;

use super::{
    Result, Transaction,
    line::{Deed, Line, Revision, Step},
    save::Offset,
};
use crate::{
    game::{Game, Past, Replayed, replay},
    language::{Outcome, Request},
    refusal::refuse,
    report::journal::Record,
};

pub const FURTHEST_BACK: usize = 5_000;

impl Transaction<'_> {
    /// The state before the first action that must be played again, and those actions, oldest first.
    fn walk_back(&self, target: Offset) -> Result<(Box<dyn Game>, Vec<Past>)> {
        if target > self.saved.marks.actions {
            refuse!("There is no action {target}. The last is {}.", self.saved.marks.actions);
        }
        let (mut state, mut hash) = (self.state.clone(), self.hash.clone());
        let (mut next, mut first) = (self.saved.marks.undo, target);
        let (mut past, mut revised, mut played) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for _ in 0..FURTHEST_BACK {
            let line = next.and_then(|offset| self.line_at(offset));
            let Some(Line { action: number, step: Some(step), .. }) = &line else { break };
            let (number, origin) = (*number, step.origin);
            if number < first {
                refuse!("Action {target} was undone, so there is nothing to put right.");
            }
            if step.after != hash || json_patch::patch(&mut state, &step.back).is_err() {
                break;
            }
            (hash, next) = (step.before.clone(), step.below);
            let line = origin.map_or(line, |origin| self.line_at(origin));
            let Some(Line {
                deed: Deed::Did, record, revisions, step: Some(Step { played: own, .. }), ..
            }) = line
            else {
                break;
            };
            own.into_iter().for_each(|(number, action)| _ = played.entry(number).or_insert(action));
            if let Some(amended) = revisions.first().map(|revision| revision.action) {
                if number == target {
                    refuse!("Action {target} put action {amended} right. Undo it, or amend {amended} again.");
                }
                first = first.min(amended);
                revisions
                    .into_iter()
                    .for_each(|revision| _ = revised.entry(revision.action).or_insert(revision));
                continue;
            }
            if number < target && past.iter().all(|later: &Past| later.number != target.get()) {
                refuse!("Action {target} was undone, so there is nothing to put right.");
            }
            let Some(action) = played.remove(&number) else { break };
            let (record, retracted) =
                revised.remove(&number).map_or((record, false), |new| (new.record, new.retracted));
            past.push(Past { number: number.get(), record, action, retracted });
            if number == first {
                let Some(game) = self.game().for_replay(&state) else { break };
                past.reverse();
                return Ok((game, past));
            }
        }
        refuse!(
            "Action {target} is out of reach: it was undone, or is over {FURTHEST_BACK} actions back, or came before an upgrade, \
             an import, a restore or an edit by hand. Use edit to correct the sheet."
        )
    }

    /// Without an `amendment`, the action is retracted. `outcome` is that of the command itself.
    pub(super) fn amend(
        &mut self,
        target: i64,
        amendment: Option<&Request>,
        outcome: Outcome,
    ) -> Result<Outcome> {
        let (start, past) = self.walk_back(Offset::clamped(target))?;
        let (game, changed, reply) = match replay(start, &past, target, amendment)? {
            Replayed::Whole { game, changed, reply } => (game, changed, reply),
            Replayed::Asking(asking) => return Ok(Outcome { command: outcome.command, ..*asking }),
        };
        let mut record = Record::new(&outcome.command, reply.clone(), &self.game().ledger(), &game.ledger());
        // The revised actions account for the money and XP.
        record.changes.clear();
        let number = |past: &Past| Offset::clamped(past.number);
        let played = changed.iter().map(|past| (number(past), past.action.clone())).collect();
        let revise =
            |past: Past| Revision { action: number(&past), retracted: past.retracted, record: past.record };
        self.record(
            Line {
                revisions: changed.into_iter().map(revise).collect(),
                ..self.next_line(Deed::Did, record)
            },
            game,
            played,
        );
        Ok(Outcome { events: reply, follow_up: None, ..outcome })
    }
}
