//! A command that has stopped to ask. Each answer runs it again from the start.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{
    Hints, Overlay, Reply, Room, lookahead,
    unsent::{Unsent, UnsentInput},
};
use crate::{
    commands::fight::attack::ATTACK,
    engine::{Asked, Given, Question},
    game::View,
    language::{Outcome, Request},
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

pub struct Dialog {
    request: Request,
    asker: Asker,
    so_far: Outcome,
    refusal: Option<String>,
    /// Whether the last answer was to decline.
    has_passed: bool,
}

impl Dialog {
    /// `selected` is the row that the referee was on, which the first picker starts on too.
    pub fn new(
        view: &dyn View,
        request: Request,
        question: Question,
        so_far: Outcome,
        selected: Option<&str>,
        unsent: &UnsentInput,
    ) -> Self {
        let mut asker = Asker::new(question);
        lookahead::prepare_picker(&mut asker, view, &request);
        if let Some(name) = selected
            && request.answers.is_empty()
            && so_far.action.args.is_empty()
        {
            asker.picker.prefer(|choice| choice.label == name);
        }
        if let Some(given) = unsent.answer(&so_far.action, &asker.question.key) {
            asker.suggest(given);
        }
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
    fn handle(&mut self, input: &Input, view: &dyn View) -> Reply {
        let mut request = self.request.clone();
        if input.code() == Some(KeyCode::Esc) && !self.asker.takes_escape() {
            return request.answers.pop().map_or(Reply::Close, |_| Reply::Run(request));
        }
        if self.is_attack_roll() && input.code() == Some(KeyCode::Char(':')) {
            return Reply::Retype(format!("{} ", self.so_far.command));
        }
        let moves_on = self.space_moves_on()
            && input.code() == Some(KeyCode::Char(' '))
            && self.asker.picker.is_typed_in();
        let enter = Input::Key(KeyCode::Enter.into());
        let Some(answer) = self.asker.handle(if moves_on { &enter } else { input }, view) else {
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
        // The shop shows its own refusals.
        self.refusal = self.asker.shop.is_none().then(|| reason.to_owned());
        self.asker.refused(reason);
        !self.has_passed
    }

    fn unsent(&self) -> Option<Unsent> {
        let mut given = self.asker.entered()?;
        // Offered again, a face or one word would stand in the way of Enter's usual answer.
        let has_usual_answer =
            !matches!(&self.asker.question.asked, Asked::Choice { choices, .. } if choices.is_empty());
        if let Given::Typed(text) = &mut given
            && (self.asker.is_roll() || (has_usual_answer && !text.contains(' ')))
        {
            text.clear();
        }
        Some(Unsent::Answer(Box::new(self.so_far.action.clone()), self.asker.answer(given)))
    }
}
