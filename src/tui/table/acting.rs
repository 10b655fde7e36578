//! Running a request: the one place where the screen changes the campaign.

use super::{RESULTS_KEPT, Tab, Table};
use crate::store::Filing;
use crate::{
    commands::fight::order,
    commands::party::creation::ADD,
    engine::{Action, Asking, Event},
    language::{Order, Outcome, Request},
    model::Viewer,
    refusal::Refusal,
    store::{Durability, Finished, Report, Runner, StoreError},
    tui::overlays::{Overlay, dialog::Dialog, pager::Pager, working::Working},
};

impl Table {
    /// Opens an overlay, or closes the open one. An unfinished character is parked.
    pub(super) fn show(&mut self, overlay: Option<Box<dyn Overlay>>) {
        let draft = std::mem::replace(&mut self.overlay, overlay).and_then(|closed| closed.draft());
        match draft.map(|draft| self.park(draft, Durability::Synced)) {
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

    pub(super) fn run_action(&mut self, action: Action) {
        self.run(Request::of(action, Asking::AsNeeded));
    }

    pub(super) fn file(&mut self, filing: &Filing) {
        match self.store.file(filing) {
            Ok(said) => {
                (self.overlay, self.tab) = (None, Tab::Adventure);
                self.follow_disk();
                self.refresh();
                let view = self.saved.game.view(Viewer::Referee);
                let newest = matches!(filing, Filing::Add(_)).then(|| view.contents().pop()).flatten();
                self.adventure.go_to(view.as_ref(), |one| {
                    newest.as_ref().is_some_and(|last| (last.file, &last.range) == (one.file, &one.range))
                });
                drop(view);
                self.tell(said.lines().map(|line| Event::for_referee(line.into())).collect());
            }
            Err(error) => self.refuse(&error),
        }
    }

    pub(super) fn refuse(&mut self, error: &StoreError) {
        if !self.overlay.as_mut().is_some_and(|overlay| overlay.refused(&error.to_string())) {
            (self.overlay, self.refusal) = (None, Some(error.to_string()));
        }
    }

    pub(super) fn commit(&mut self, request: &Request) -> Result<(Outcome, Option<Report>), StoreError> {
        let mut runner = Runner::new(&self.store, Some(&mut self.guard))?;
        runner.act(request)?;
        let Finished { saved, mut replies, notices } = runner.finish()?;
        let news = saved.warnings.iter().filter(|warning| !self.saved.warnings.contains(warning));
        let notices: Vec<_> = news.cloned().map(Event::warning).chain(notices).collect();
        self.saved = saved;
        let (mut outcome, report) =
            replies.pop().map(|reply| (reply.outcome, reply.report)).unwrap_or_default();
        outcome.events.extend(notices);
        Ok((outcome, report))
    }

    pub(super) fn run(&mut self, request: Request) {
        let request = Request { viewer: self.viewer(), ..request };
        if let Order::Line(line) = &request.order
            && request.answers.is_empty()
            && line.contains(' ')
        {
            self.memory.typed(line);
        }
        (self.refusal, self.way_on) = (None, None);
        match self.commit(&request) {
            Ok((mut outcome, report)) => match outcome.question.take() {
                Some(question) => {
                    let selected = self.selected().map(|entry| entry.name.as_str());
                    let dialog =
                        Dialog::new(self.view().as_ref(), request, question, outcome, selected, &self.unsent);
                    self.overlay = Some(Box::new(dialog));
                    self.refresh();
                }
                None => self.done(&request, outcome, report),
            },
            Err(StoreError::Refused(Refusal::Supplies(reason))) if request.dice.is_none() => {
                self.way_on = Some(("Do it anyway".into(), Request { anyway: true, ..request }));
                (self.overlay, self.refusal) = (None, Some(reason));
            }
            Err(StoreError::Refused(Refusal::Likely { reason, line }))
                if matches!(request.order, Order::Line(_)) && request.answers.is_empty() =>
            {
                self.way_on = Some((line.clone(), Request::new(line, Asking::AsNeeded)));
                (self.overlay, self.refusal) = (None, Some(reason));
            }
            Err(error) => self.refuse(&error),
        }
    }

    pub(super) fn run_and_next(&mut self, request: Request) {
        let was_up = self.up().map(|up| up.id);
        self.run(request);
        // What the blow has put on offer, such as a chop, comes before the next go.
        let is_over = self.overlay.is_none() && self.refusal.is_none() && self.overview.offers.is_empty();
        if is_over && was_up.is_some() {
            self.run_action(Action::new(order::NEXT));
            if let [.., blow, next] = &mut self.results[..] {
                blow.append(next);
                self.results.pop();
            }
        }
    }

    pub(super) fn done(&mut self, request: &Request, outcome: Outcome, report: Option<Report>) {
        let finished = self.overlay.take();
        if let Some(draft) =
            finished.as_ref().and_then(|overlay| overlay.draft()).filter(|_| request.dice.is_some())
        {
            self.unpark(draft.seed);
        }
        let known = self.entry(outcome.subject).is_some();
        if outcome.subject.is_some() && !known {
            self.party.selected = outcome.subject;
            self.tab = if self.tab == Tab::Fight { Tab::Party } else { self.tab };
        }
        let is_finished =
            outcome.action.verb == ADD && request.asking == Asking::Never && request.answers.is_empty();
        self.just_rolled = None;
        self.unsent.forget(&outcome.action);
        if is_finished && let Some(id) = outcome.subject {
            self.offer_reroll(id);
            self.tab = Tab::Party;
        }
        self.tell(outcome.events);
        if matches!(report, Some(Report::Place(_))) {
            self.tab = Tab::Adventure;
        }
        self.refresh();
        self.overlay = match report {
            Some(Report::Place(_)) => {
                let view = self.saved.game.view(Viewer::Referee);
                self.adventure
                    .go_to(view.as_ref(), |one| one.place.as_ref().is_some_and(|place| place.is_here));
                None
            }
            Some(report) => Some(self.present(report)),
            None => finished.and_then(|mut overlay| overlay.next(self.view().as_ref())),
        };
    }

    fn present(&self, report: Report) -> Box<dyn Overlay> {
        match report {
            Report::Recap(recap) => {
                let waiting = self.overview.roster.iter().any(|entry| entry.level_waiting);
                Box::new(Pager::recap(recap).leading_to(waiting.then_some(('l', "level up"))))
            }
            Report::Pending(calculation) => Box::new(Working::new(calculation)),
            Report::Text(text) | Report::Place(text) => Box::new(Pager::text(text)),
        }
    }
}
