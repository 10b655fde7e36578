//! Runs requests for the shell and the screen alike: act, save, and then gather what was asked for.

use std::collections::BTreeMap;

use super::{Result, Saved, Store, Transaction, UndoGuard, reports::recap_from};
use crate::{
    engine::{Event, FollowUp},
    game::Calculation,
    language::{Outcome, Request},
    refusal::refuse,
    report::recap::Recap,
};

/// A script's journal lines and replies are all held until it ends.
const MOST_HELD_MEBIBYTES: usize = 100;

/// What a command shows besides its events.
pub enum Report {
    Text(String),
    Recap(Recap),
    /// The text of the place that the party has entered.
    Place(String),
    /// Left for the screen to work out, so that it never waits.
    Pending(Calculation),
}

pub struct Reply {
    pub outcome: Outcome,
    pub report: Option<Report>,
}

pub struct Finished {
    pub saved: Saved,
    pub replies: Vec<Reply>,
    /// What the referee should be told about the campaign's files.
    pub notices: Vec<Event>,
}

/// Its requests are saved together, or not at all.
pub struct Runner<'a> {
    store: &'a Store,
    transaction: Transaction<'a>,
    /// Only a screen has one.
    guard: Option<&'a mut UndoGuard>,
    replies: Vec<Reply>,
    /// The bytes of text in `replies`.
    said: usize,
}

impl<'a> Runner<'a> {
    pub fn new(store: &'a Store, guard: Option<&'a mut UndoGuard>) -> Result<Self> {
        Ok(Self { store, transaction: store.begin()?, guard, replies: Vec::new(), said: 0 })
    }

    pub fn saved(&self) -> &Saved {
        &self.transaction.saved
    }

    pub fn act(&mut self, request: &Request) -> Result<()> {
        let mut outcome = self.transaction.act(request, self.guard.as_deref_mut())?;
        let calculation =
            outcome.follow_up.as_ref().and_then(|wanted| Calculation::new(self.transaction.game(), wanted));
        let report = match calculation {
            // Worked out now, so that it can refuse the whole script.
            Some(calculation) if self.guard.is_none() => Some(Report::Text(calculation.text()?)),
            Some(pending) => Some(Report::Pending(pending)),
            None => match &outcome.follow_up {
                Some(FollowUp::Text(text)) => Some(Report::Text(text.clone())),
                Some(FollowUp::Place(text)) => Some(Report::Place(text.clone())),
                _ => None,
            },
        };
        if self.guard.is_none() {
            // The shell shows no dice, and has the text in the report.
            outcome.throws = Vec::new();
            outcome.action.trace = None;
            outcome.follow_up.take_if(|_| report.is_some());
            outcome.events.shrink_to_fit();
        }
        if let Some(Report::Text(text) | Report::Place(text)) = &report {
            self.said += text.len();
        }
        self.said += outcome.events.iter().map(|event| event.text.len() + event.detail.len()).sum::<usize>();
        if self.said + self.transaction.pending.len() > MOST_HELD_MEBIBYTES << 20 {
            refuse!(
                "A script can write and print at most {MOST_HELD_MEBIBYTES} MiB. Split it, and run the parts in turn."
            );
        }
        self.replies.push(Reply { outcome, report });
        Ok(())
    }

    pub fn finish(mut self) -> Result<Finished> {
        let (saved, mut notices) = self.transaction.commit()?;
        // A script of many play sessions reads the journal once for all of their recaps.
        let session_of = |reply: &Reply| match reply.outcome.follow_up {
            Some(FollowUp::Recap(session)) => Some(session),
            _ => None,
        };
        let first_session = self.replies.iter().filter_map(session_of).min();
        let records = first_session.map(|first| self.store.records_since(&saved, first)).unwrap_or_default();
        let mut histories = BTreeMap::new();
        for reply in &mut self.replies {
            reply.report = match reply.outcome.follow_up {
                Some(FollowUp::Recap(_) | FollowUp::History(_)) if self.said > MOST_HELD_MEBIBYTES << 20 => {
                    Some(Report::Text(format!(
                        "This is not shown, being past {MOST_HELD_MEBIBYTES} MiB in all.\n"
                    )))
                }
                Some(FollowUp::Recap(session)) => {
                    let recap = recap_from(&records, &saved, session);
                    self.said += recap.markdown().len();
                    Some(Report::Recap(recap))
                }
                Some(FollowUp::History(id)) => {
                    let history = histories.entry(id).or_insert_with(|| self.store.history(&saved, id));
                    self.said += history.as_ref().map_or(0, String::len);
                    history.clone().map(Report::Text)
                }
                _ => continue,
            };
        }
        notices.extend(saved.take_damage().into_iter().map(Event::warning));
        Ok(Finished { saved, replies: self.replies, notices })
    }
}
