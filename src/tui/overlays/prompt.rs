//! The command line, with completion, history and a preview of what Enter will do.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    Hints, Overlay, Reply, Room,
    unsent::{Unsent, UnsentInput},
};
use crate::{
    engine::{Asked, Asking, Choice, Event},
    game::View,
    language::{Completion, Request, quote_list},
    tui::{
        Input,
        widgets::{
            events,
            text::{self, flow},
            text_input::TextInput,
        },
    },
};

pub struct Prompt {
    line: TextInput,
    /// The line that the prompt opened with.
    opening: String,
    history: Vec<String>,
    /// The last line that was cancelled, which the down arrow brings back.
    cancelled: Option<String>,
    /// How far back in the history, with the line that was being typed.
    recalled: Option<(usize, String)>,
    completion: Completion,
    /// The choice that Tab last put in.
    completed: Option<usize>,
    /// The rest of the likeliest choice. While it shows, Enter runs it too.
    ghost: String,
    preview: Vec<Event>,
    refusal: Option<Span<'static>>,
}

impl Prompt {
    pub fn new(line: &str, history: &[String], unsent: &UnsentInput, view: &dyn View) -> Self {
        let mut prompt = Self {
            line: TextInput::new(line),
            opening: line.to_owned(),
            history: history.to_vec(),
            cancelled: unsent.cancelled_line().map(str::to_owned),
            recalled: None,
            completion: Completion::default(),
            completed: None,
            ghost: String::new(),
            preview: Vec::new(),
            refusal: None,
        };
        prompt.edited(view);
        prompt
    }

    fn edited(&mut self, view: &dyn View) {
        (self.completion, self.completed) = (view.complete(self.line.text()), None);
        self.foresee(view);
    }

    fn foresee(&mut self, view: &dyn View) {
        self.ghost = self.honest_ghost(view);
        let line = self.meant();
        let line = line.as_str();
        (self.preview, self.refusal) = (Vec::new(), None);
        if line.is_empty() {
            return;
        }
        let verb = line
            .split(' ')
            .next()
            .and_then(|name| view.verbs().into_iter().find(|verb| verb.name.eq_ignore_ascii_case(name)));
        let usage = verb.map(|verb| Event { detail: verb.help.into(), ..Event::new(verb.usage()) });
        match view.preview(&Request::new(line, Asking::Preview)) {
            Ok((_, outcome)) => {
                let rolls =
                    outcome.question.as_ref().filter(|question| matches!(question.asked, Asked::Roll { .. }));
                self.preview = outcome.events;
                self.preview.extend(rolls.map(|question| Event::new(format!("Roll for {question}"))));
            }
            // Half a name is not yet a mistake.
            Err(_) if self.completion.choices.len() > 1 && self.completed.is_none() => {}
            Err(refusal) => self.refusal = Some(refusal.to_string().dim()),
        }
        match self.preview.first_mut() {
            Some(first) => first.text.insert_str(0, "Enter → "),
            None => self.preview.extend(usage),
        }
    }

    fn complete(&mut self, step: isize, view: &dyn View) {
        let count = self.completion.choices.len() as isize;
        let index =
            self.completed.map_or(step.min(0), |index| index as isize + step).checked_rem_euclid(count);
        let Some((index, choice)) =
            index.map(|index| (index as usize, &self.completion.choices[index as usize]))
        else {
            return;
        };
        let value =
            if choice.label.ends_with('=') { choice.label.clone() } else { quote_list(&choice.label) + " " };
        self.line = TextInput::new(format!("{}{value}", &self.line.text()[..self.completion.start]));
        self.completed = Some(index);
        if count == 1 { self.edited(view) } else { self.foresee(view) }
    }

    fn recall(&mut self, step: isize, view: &dyn View) {
        let (back, typed) = self.recalled.take().unwrap_or((0, self.line.text().to_owned()));
        let back = back.saturating_add_signed(-step).min(self.history.len());
        self.line = TextInput::new(self.history.get(self.history.len() - back).unwrap_or(&typed));
        self.recalled = Some((back, typed));
        self.edited(view);
    }

    /// The cancelled line, while bringing it back would overwrite nothing.
    fn line_to_bring_back(&self) -> Option<&String> {
        self.cancelled.as_ref().filter(|_| self.line.text().is_empty())
    }

    fn meant(&self) -> String {
        format!("{}{}", self.line.text(), self.ghost).trim().to_owned()
    }

    /// None shows where the line already means something else: a bell is not belladonna.
    fn honest_ghost(&self, view: &dyn View) -> String {
        let (line, rest) = (self.line.text(), self.rest_of_choice());
        let meaning = |line: &str| {
            view.preview(&Request::new(line, Asking::Preview))
                .map(|(_, outcome)| (outcome.action.verb, outcome.action.args))
        };
        let differs = !rest.is_empty()
            && meaning(line).is_ok_and(|typed| meaning(&format!("{line}{rest}")) != Ok(typed));
        if differs || rest.ends_with('=') { String::new() } else { rest.to_owned() }
    }

    fn rest_of_choice(&self) -> &str {
        let typed = self.line.text().get(self.completion.start..).unwrap_or_default();
        let choice = self
            .completion
            .choices
            .first()
            .filter(|_| self.completed.is_none() && !typed.is_empty() && self.line.is_at_end());
        let split = choice.and_then(|choice| choice.label.split_at_checked(typed.len()));
        split.filter(|(head, _)| head.eq_ignore_ascii_case(typed)).map_or("", |(_, rest)| rest)
    }

    fn choices(&self, width: u16) -> Line<'static> {
        let widths = self.completion.choices.iter().map(|choice| choice.label.width() + 2);
        // Starts far enough along that the one put in by Tab shows.
        let mut room = usize::from(width);
        let upto = self.completed.map_or(0, |index| index + 1);
        let fitting = widths
            .take(upto)
            .rev()
            .take_while(|wide| room.checked_sub(*wide).map(|left| room = left).is_some())
            .count();
        let shown = self.completion.choices.iter().enumerate().skip(upto - fitting).take(width.into());
        let span = |(index, choice): (usize, &Choice)| {
            let value = Span::from(choice.label.clone());
            [if self.completed == Some(index) { value.reversed() } else { value.dim() }, "  ".into()]
        };
        shown.flat_map(span).collect()
    }
}

impl Overlay for Prompt {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Reply {
        match input.code() {
            Some(KeyCode::Esc) => return Reply::Close,
            Some(KeyCode::Enter | KeyCode::Backspace) if self.line.text().is_empty() => return Reply::Close,
            Some(KeyCode::Enter) => {
                return Reply::Run(Request::new(self.meant(), Asking::AsNeeded));
            }
            Some(KeyCode::Tab) => self.complete(1, view),
            Some(KeyCode::BackTab) => self.complete(-1, view),
            Some(KeyCode::Up) => self.recall(-1, view),
            Some(KeyCode::Down) => match self.line_to_bring_back() {
                Some(line) => {
                    self.line = TextInput::new(line);
                    self.edited(view);
                }
                None => self.recall(1, view),
            },
            _ if self.line.handle(input) => self.edited(view),
            _ => self.foresee(view),
        }
        Reply::Stay
    }

    fn room(&self, _: u16) -> Room {
        Room::Bottom(5)
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [preview, line, choices] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)]).areas(area);
        let lines = match &self.refusal {
            Some(refusal) => flow([refusal.clone()], area.width),
            None => {
                let shown = &self.preview[..self.preview.len().min(20)];
                let all = events::lines(shown, area.width);
                if all.len() <= preview.height.into() {
                    all
                } else {
                    flow(shown.iter().map(|event| Span::from(event.text.clone() + "  ")), area.width)
                }
            }
        };
        text::draw(frame, preview, lines);
        self.line.draw(frame, line, ":".bold(), self.ghost.clone().dim());
        text::draw(frame, choices, vec![self.choices(area.width)]);
    }

    fn hints(&self) -> Hints {
        let mut hints = vec![("Enter", "do it"), ("Tab", "complete")];
        match self.line_to_bring_back() {
            Some(_) => hints.extend([("↑", "history"), ("↓", "the cancelled line")]),
            None => hints.push(("↑↓", "history")),
        }
        hints.push(("Esc", "cancel"));
        hints
    }

    fn unsent(&self) -> Option<Unsent> {
        let line = self.line.text();
        (!self.opening.starts_with(line)).then(|| Unsent::Line(line.to_owned()))
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned().red());
        true
    }
}
