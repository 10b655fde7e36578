//! The overlay for a command that has stopped to ask a question.
//!
//! Each answer is added to the request, which is then run again from the start. Esc drops the last answer,
//! and so steps back one question. Nothing is saved until the command has all its answers.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{
    Hints, Overlay, Placement, Response, lookahead,
    unsent::{Unsent, UnsentInput},
};
use crate::{
    core::{
        commands::fight::attack::ATTACK,
        engine::{Asked, Given, Question},
        game::View,
        language::{Outcome, Request},
    },
    tui::{
        Input,
        widgets::{
            events,
            fitting::{self, wrap},
            question_input::QuestionInput,
            render,
        },
    },
};

/// How many of the latest events are shown above the question.
const EVENTS_SHOWN: usize = 2;

pub struct Dialog {
    request: Request,
    question_input: QuestionInput,
    /// What the command had done when it stopped.
    so_far: Outcome,
    refusal: Option<String>,
    /// Whether the last answer was to decline. A refusal of that answer closes the dialog.
    has_declined: bool,
}

impl Dialog {
    /// `selected` names the row that the referee was on, which a command's first picker starts on.
    pub fn new(
        view: &dyn View,
        request: Request,
        question: Question,
        so_far: Outcome,
        selected: Option<&str>,
        unsent: &UnsentInput,
    ) -> Self {
        let mut question_input = QuestionInput::new(question);
        lookahead::prepare_picker(&mut question_input, view, &request);
        if let Some(name) = selected
            && request.answers.is_empty()
            && so_far.action.args.is_empty()
        {
            question_input.picker.prefer(|choice| choice.label == name);
        }
        if let Some(given) = unsent.answer(&so_far.action, &question_input.question.key) {
            question_input.suggest(given);
        }
        Self { request, question_input, so_far, refusal: None, has_declined: false }
    }

    fn is_attack_roll(&self) -> bool {
        self.so_far.action.verb == ATTACK && self.question_input.is_roll()
    }

    /// Whether Space sends the typed face and passes the turn. It does so only for a single damage die, where
    /// a space cannot be the start of a second face.
    fn space_passes_turn(&self) -> bool {
        let asked = &self.question_input.question.asked;
        self.is_attack_roll() && matches!(asked, Asked::Roll { pool, test: None, .. } if pool.count == 1)
    }

    /// The lines above the question: a refusal, or the latest events, or else the command itself.
    fn context_lines(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(refusal) = &self.refusal {
            return wrap([refusal.clone().red()], width);
        }
        let latest = &self.so_far.events[self.so_far.events.len().saturating_sub(EVENTS_SHOWN)..];
        let lines = events::lines(latest, width);
        match latest.last() {
            Some(last) if lines.len() > EVENTS_SHOWN + 1 => wrap([events::sentence(last)], width),
            _ if lines.is_empty() && self.question_input.shop.is_none() => {
                vec![fitting::clip(&format!(":{}", self.so_far.command), width.into()).dim().into()]
            }
            _ => lines,
        }
    }
}

impl Overlay for Dialog {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Response {
        let mut request = self.request.clone();
        if input.code() == Some(KeyCode::Esc) && !self.question_input.takes_escape() {
            return if request.answers.pop().is_some() { Response::Run(request) } else { Response::Close };
        }
        if self.is_attack_roll() && input.code() == Some(KeyCode::Char(':')) {
            return Response::Retype(format!("{} ", self.so_far.command));
        }
        let passes_turn = self.space_passes_turn()
            && input.code() == Some(KeyCode::Char(' '))
            && self.question_input.picker.has_text();
        let enter = Input::Key(KeyCode::Enter.into());
        let Some(answer) = self.question_input.handle(if passes_turn { &enter } else { input }, view) else {
            return Response::Stay;
        };
        self.has_declined = answer.given == Given::Picked(None);
        request.answers.push(answer);
        if passes_turn { Response::RunAndNext(request) } else { Response::Run(request) }
    }

    fn placement(&self, width: u16) -> Placement {
        if self.question_input.shop.is_some() {
            return Placement::Body;
        }
        // The picker's height allows for only the first line of the question.
        let question_rows = wrap([self.question_input.question.to_string().into()], width).len();
        let extra_rows = self.context_lines(width).len() + question_rows.saturating_sub(1);
        Placement::Bottom(self.question_input.picker.height(width) + extra_rows as u16)
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let context_lines = self.context_lines(area.width);
        let [top, rest] =
            Layout::vertical([Constraint::Length(context_lines.len() as u16), Constraint::Fill(1)])
                .areas(area);
        render::draw(frame, top, context_lines);
        self.question_input.draw(frame, rest);
    }

    fn hints(&self) -> Hints {
        let mut hints = self.question_input.hints();
        if self.space_passes_turn() {
            // The second hint of a roll is the one for typing a face.
            hints.splice(1..2, [("0-9 Space", "your die, then next")]);
        }
        if self.is_attack_roll() {
            hints.push((":", "edit"));
        }
        hints.push(("Esc", if self.request.answers.is_empty() { "cancel" } else { "back" }));
        hints
    }

    fn show_refusal(&mut self, reason: &str) -> bool {
        // The shop shows its own refusals.
        self.refusal = self.question_input.shop.is_none().then(|| reason.to_owned());
        self.question_input.show_refusal(reason);
        !self.has_declined
    }

    fn unsent(&self) -> Option<Unsent> {
        let mut given = self.question_input.entered()?;
        // If a face or a single word were offered again, it would stand in the way of Enter's usual answer.
        let asked = &self.question_input.question.asked;
        let has_usual_answer = !matches!(asked, Asked::Choice { choices, .. } if choices.is_empty());
        if let Given::Typed(text) = &mut given
            && (self.question_input.is_roll() || (has_usual_answer && !text.contains(' ')))
        {
            text.clear();
        }
        Some(Unsent::Answer(Box::new(self.so_far.action.clone()), self.question_input.answer(given)))
    }
}
