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
    engine::{Answer, Asked, Asking, Event, Question},
    game::Game,
    language::Request,
    model::Viewer,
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
    so_far: Vec<Event>,
    refusal: Option<String>,
}

/// Why every way on from here is refused, if it is. Once the budget is spent, the rest counts as open.
fn dead_end(game: &dyn Game, request: &Request, answer: Answer, budget: &Cell<usize>) -> Option<String> {
    budget.set(budget.get().checked_sub(1)?);
    let request = Request {
        answers: [request.answers.clone(), vec![answer]].concat(),
        asking: Asking::Preview,
        ..request.clone()
    };
    match game.apply(&request).map(|(_, outcome)| outcome.question) {
        // That can still be overruled.
        Err(Refusal::Supplies(_)) => None,
        Err(refusal) => Some(refusal.to_string()),
        Ok(Some(Question { prompt, asked: Asked::Choice { choices, free: false } })) => {
            let onward = choices.into_iter().map(|choice| {
                dead_end(game, &request, Answer { prompt: prompt.clone(), text: choice.value }, budget)
            });
            onward.collect::<Option<Vec<_>>>()?.into_iter().next()
        }
        Ok(_) => None,
    }
}

impl Dialog {
    /// `selected` is the row that the referee was on, which the first picker starts on too.
    pub fn new(
        game: &dyn Game,
        request: Request,
        question: Question,
        so_far: Vec<Event>,
        selected: Option<&str>,
    ) -> Self {
        let mut asker = Asker::new(question);
        let overview = game.view(Viewer::Referee).overview();
        let crowd = overview.roster.len() + overview.fight.map_or(0, |fight| fight.order.len());
        let (step, budget) = (asker.answer(""), Cell::new(LOOKING_AHEAD / crowd.max(20)));
        asker.picker.close(|choice| {
            dead_end(game, &request, Answer { text: choice.value.clone(), ..step.clone() }, &budget)
        });
        selected
            .filter(|_| request.answers.is_empty() && !request.line.contains(' '))
            .into_iter()
            .for_each(|name| asker.picker.prefer(name));
        Self { request, asker, so_far, refusal: None }
    }

    fn story(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(refusal) = &self.refusal {
            return flow([refusal.clone().red()], width);
        }
        let mut lines = events::lines(&self.so_far[self.so_far.len().saturating_sub(STORY_ROWS)..], width);
        if lines.len() > STORY_ROWS + 1 {
            lines =
                self.so_far.last().map(|event| flow(events::spans(event, false), width)).unwrap_or_default();
        }
        if lines.is_empty() {
            vec![text::clip(&format!(":{}", self.request.line), width.into()).dim().into()]
        } else {
            lines
        }
    }
}

impl Overlay for Dialog {
    fn handle(&mut self, input: &Input, _: &dyn Game) -> Reply {
        let mut request = self.request.clone();
        if input.code() == Some(KeyCode::Esc) {
            return request.answers.pop().map_or(Reply::Close, |_| Reply::Run(request));
        }
        let Some(answer) = self.asker.handle(input) else { return Reply::Stay };
        request.answers.push(answer);
        Reply::Run(request)
    }

    fn room(&self, width: u16) -> Room {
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
        [self.asker.hints(), vec![("Esc", if self.request.answers.is_empty() { "cancel" } else { "back" })]]
            .concat()
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        self.asker.picker.forget_typing();
        true
    }
}
