//! A command that has stopped to ask. Each answer runs it again from the start.

use std::cell::Cell;

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{Hints, Overlay, Reply, Room};
use crate::{
    commands::fight::attack::ATTACK,
    engine::{Answer, Asked, Asking, Given, Question},
    game::View,
    language::{Outcome, Request},
    refusal::Refusal,
    tui::{
        Input,
        widgets::{
            asker::Asker,
            events,
            text::{self, flow},
        },
    },
};

const STORY_ROWS: usize = 2;
/// Trial runs times creatures, which keeps a picker quick to open in any crowd.
const LOOKING_AHEAD: usize = 8_000;

pub struct Dialog {
    request: Request,
    asker: Asker,
    so_far: Outcome,
    refusal: Option<String>,
    /// Whether the last answer was to decline.
    has_passed: bool,
}

/// Why every way on from here is refused, if it is. Once the budget is spent, the rest counts as open.
fn dead_end(view: &dyn View, request: &Request, answer: Answer, budget: &Cell<usize>) -> Option<String> {
    budget.set(budget.get().checked_sub(1)?);
    let request = Request {
        answers: [request.answers.clone(), vec![answer]].concat(),
        asking: Asking::Preview,
        ..request.clone()
    };
    match view.preview(&request).map(|(_, outcome)| outcome.question) {
        // That can still be overruled.
        Err(Refusal::Supplies(_)) => None,
        Err(refusal) => Some(refusal.to_string()),
        Ok(Some(Question { key, asked: Asked::Choice { choices, free: false }, .. })) => {
            let onward = choices.into_iter().map(|choice| {
                dead_end(
                    view,
                    &request,
                    Answer { key: key.clone(), given: Given::Picked(choice.thing) },
                    budget,
                )
            });
            onward.collect::<Option<Vec<_>>>()?.into_iter().next()
        }
        Ok(_) => None,
    }
}

impl Dialog {
    /// `selected` is the row that the referee was on, which the first picker starts on too.
    pub fn new(
        view: &dyn View,
        request: Request,
        question: Question,
        so_far: Outcome,
        selected: Option<&str>,
    ) -> Self {
        let mut asker = Asker::new(question);
        let overview = view.overview();
        let crowd = overview.roster.len() + overview.fight.map_or(0, |fight| fight.order.len());
        let (key, budget) = (asker.question.key.clone(), Cell::new(LOOKING_AHEAD / crowd.max(20)));
        asker.picker.close(|choice| {
            // Declining is always open, though it may end the action.
            choice.thing.as_ref()?;
            dead_end(
                view,
                &request,
                Answer { key: key.clone(), given: Given::Picked(choice.thing.clone()) },
                &budget,
            )
        });
        selected
            .filter(|_| request.answers.is_empty() && so_far.action.args.is_empty())
            .into_iter()
            .for_each(|name| asker.picker.prefer(|choice| choice.label == name));
        Self { request, asker, so_far, refusal: None, has_passed: false }
    }

    fn is_attack_roll(&self) -> bool {
        self.so_far.action.verb == ATTACK && self.asker.is_roll()
    }

    /// One die of damage, so that a space cannot be the way to another face.
    fn space_moves_on(&self) -> bool {
        self.is_attack_roll()
            && matches!(self.asker.question.asked, Asked::Roll { pool, test: None, .. } if pool.count == 1)
    }

    fn story(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(refusal) = &self.refusal {
            return flow([refusal.clone().red()], width);
        }
        let mut lines =
            events::lines(&self.so_far.events[self.so_far.events.len().saturating_sub(STORY_ROWS)..], width);
        if lines.len() > STORY_ROWS + 1 {
            lines = self
                .so_far
                .events
                .last()
                .map(|event| flow(events::spans(event, false), width))
                .unwrap_or_default();
        }
        if lines.is_empty() && self.asker.shop.is_none() {
            vec![text::clip(&format!(":{}", self.so_far.command), width.into()).dim().into()]
        } else {
            lines
        }
    }
}

impl Overlay for Dialog {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Reply {
        let mut request = self.request.clone();
        if input.code() == Some(KeyCode::Esc) {
            return request.answers.pop().map_or(Reply::Close, |_| Reply::Run(request));
        }
        if self.is_attack_roll() && input.code() == Some(KeyCode::Char(':')) {
            return Reply::Retype(format!("{} ", self.so_far.command));
        }
        let moves_on = self.space_moves_on()
            && input.code() == Some(KeyCode::Char(' '))
            && self.asker.picker.is_typed_in();
        let enter = Input::Key(KeyCode::Enter.into());
        let Some(answer) = self.asker.handle(if moves_on { &enter } else { input }) else {
            return Reply::Stay;
        };
        self.has_passed = answer.given == Given::Picked(None);
        request.answers.push(answer);
        if moves_on { Reply::RunAndNext(request) } else { Reply::Run(request) }
    }

    fn room(&self, width: u16) -> Room {
        if self.asker.shop.is_some() {
            return Room::Body;
        }
        let question = flow([self.asker.question.to_string().into()], width).len().saturating_sub(1);
        Room::Bottom(self.asker.picker.height(width) + (self.story(width).len() + question) as u16)
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let story = self.story(area.width);
        let [top, rest] =
            Layout::vertical([Constraint::Length(story.len() as u16), Constraint::Fill(1)]).areas(area);
        text::draw(frame, top, story);
        self.asker.draw(frame, rest);
    }

    fn hints(&self) -> Hints {
        let mut own = self.asker.hints();
        if self.space_moves_on() {
            own.splice(1..2, [("0-9 Space", "your die, then next")]);
        }
        own.extend(self.is_attack_roll().then_some((":", "edit")));
        [own, vec![("Esc", if self.request.answers.is_empty() { "cancel" } else { "back" })]].concat()
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        self.asker.picker.forget_typing();
        !self.has_passed
    }
}
