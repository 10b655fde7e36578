//! A command that has stopped to ask. Each answer runs it again from the start.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{Hints, Overlay, Reply, Room};
use crate::{
    campaign::play::{Event, Question},
    command::Request,
    game::Game,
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
    so_far: Vec<Event>,
    refusal: Option<String>,
}

impl Dialog {
    /// `selected` is the row that the referee was on, which a picker starts on too.
    pub fn new(request: Request, question: Question, so_far: Vec<Event>, selected: Option<&str>) -> Self {
        let mut asker = Asker::new(question);
        selected.into_iter().for_each(|name| asker.picker.prefer(name));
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
        if input.code() == Some(KeyCode::Esc) {
            return Reply::Close;
        }
        let Some(answer) = self.asker.handle(input) else { return Reply::Stay };
        let mut request = self.request.clone();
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
        [self.asker.hints(), vec![("Esc", "cancel")]].concat()
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        self.asker.picker.forget_typing();
        true
    }
}
