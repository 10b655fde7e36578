//! Running a request: the one place where the screen changes the campaign.

use super::{RESULTS_KEPT, Tab, Table};
use crate::{
    engine::{Asking, Event, FollowUp},
    game,
    language::{Outcome, Request},
    refusal::Refusal,
    store::StoreError,
    tui::overlays::{Overlay, calculation::Calculation, dialog::Dialog, pager::Pager},
};

impl Table {
    /// Opens an overlay, or closes the open one. An unfinished character is parked.
    pub(super) fn show(&mut self, overlay: Option<Box<dyn Overlay>>) {
        let draft = std::mem::replace(&mut self.overlay, overlay).and_then(|closed| closed.draft());
        match draft.map(|draft| self.park(draft)) {
            Some(Ok(())) => self.tell(vec![Event::new(
                "The unfinished character is parked. To go on, press n and choose Resume.".into(),
            )]),
            Some(Err(error)) => self.refusal = Some(format!("The character is not parked. {error}")),
            None => {}
        }
    }

    pub(super) fn tell(&mut self, events: Vec<Event>) {
        self.refusal = None;
        self.results.extend(Some(events).filter(|events| !events.is_empty()));
        self.results.drain(..self.results.len().saturating_sub(RESULTS_KEPT));
    }

    pub(super) fn run_line(&mut self, line: &str) {
        self.run(Request::new(line, Asking::AsNeeded));
    }

    fn commit(&mut self, request: &Request) -> Result<Outcome, StoreError> {
        let mut transaction = self.store.begin()?;
        let mut outcome = transaction.act(request, Some(&mut self.guard))?;
        let (saved, notices) = transaction.commit()?;
        outcome.events.extend(notices);
        self.saved = saved;
        Ok(outcome)
    }

    pub(super) fn run(&mut self, request: Request) {
        if request.asking == Asking::AsNeeded && request.answers.is_empty() && request.line.contains(' ') {
            self.memory.typed(&request.line);
        }
        (self.refusal, self.overrulable) = (None, None);
        match self.commit(&request) {
            Ok(Outcome { question: Some(question), events, .. }) => {
                let selected = self.selected().map(|entry| entry.name.as_str());
                self.overlay = Some(Box::new(Dialog::new(
                    self.saved.game.as_ref(),
                    request,
                    question,
                    events,
                    selected,
                )));
                self.refresh();
            }
            Ok(outcome) => self.done(&request, outcome),
            Err(StoreError::Refused(Refusal::Supplies(reason))) if request.dice.is_none() => {
                self.overrulable = Some(Request { line: format!("{} anyway", request.line), ..request });
                (self.overlay, self.refusal) = (None, Some(reason));
            }
            Err(error) => {
                if !self.overlay.as_mut().is_some_and(|overlay| overlay.refused(&error.to_string())) {
                    (self.overlay, self.refusal) = (None, Some(error.to_string()));
                }
            }
        }
    }

    fn done(&mut self, request: &Request, outcome: Outcome) {
        let finished = self.overlay.take();
        if let Some(draft) =
            finished.as_ref().and_then(|overlay| overlay.draft()).filter(|_| request.dice.is_some())
        {
            self.unpark(&draft);
        }
        let known = self.entry(outcome.subject).is_some();
        if outcome.subject.is_some() && !known {
            self.party.selected = outcome.subject;
            self.tab = if self.tab == Tab::Fight { Tab::Party } else { self.tab };
        }
        self.tell(outcome.events);
        self.refresh();
        self.overlay = match outcome.follow_up {
            Some(follow_up) => self.follow_up(&follow_up),
            None => finished.and_then(|mut overlay| overlay.next(self.saved.game.as_ref())),
        };
    }

    fn follow_up(&self, follow_up: &FollowUp) -> Option<Box<dyn Overlay>> {
        Some(match follow_up {
            FollowUp::Recap(session) => {
                let waiting = self.overview.roster.iter().any(|entry| entry.level_waiting);
                Box::new(
                    Pager::recap(self.store.recap(&self.saved, *session))
                        .leading_to(waiting.then_some(('l', "level up"))),
                )
            }
            FollowUp::Odds(_) | FollowUp::Forecast(_) => {
                let (game, follow_up) = (self.saved.game.copy(), follow_up.clone());
                Box::new(Calculation::new(move || {
                    Ok(game::calculate(game.as_ref(), &follow_up)?.unwrap_or_default())
                }))
            }
            follow_up => Box::new(Pager::text(self.store.report(&self.saved, follow_up)?)),
        })
    }
}
