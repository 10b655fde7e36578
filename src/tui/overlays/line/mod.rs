//! The line, which takes all typing: a command, its key, or table talk.
//!
//! After each key, `reading` works out what the text stands for and which choices to list beneath it. This file
//! handles the keys, the history and the drawing. Nothing is changed until Enter, which does what the preview says.

mod key_reading;
mod keys;
mod reading;

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

pub use self::keys::{KeyAction, LineKey};
use self::reading::{OnEnter, Reader, Reading};
use super::{
    Hints, Overlay, Placement, Response,
    menu::MenuItem,
    unsent::{Unsent, UnsentInput},
};
use crate::{
    core::{
        engine::{Asked, Asking, Event},
        game::View,
        language::{CommandInfo, Request},
        model::Id,
    },
    text::CollectVec,
    tui::{
        Input,
        widgets::{
            cursor::Cursor,
            events,
            fitting::{ACCENT, clip, fit, wrap},
            render,
            text_input::TextInput,
        },
    },
};

const PREVIEW_ROWS: u16 = 3;
/// More events than this could not fit the preview, so they are not laid out.
const MOST_PREVIEWED_EVENTS: usize = 20;
/// The rows for choices, once there are several. The menu of every command has twice as many.
const CHOICE_ROWS: u16 = 5;
const GROUP_WIDTH: usize = 10;

/// What a screen tells the line as it opens.
#[derive(Default)]
pub struct LineContext {
    /// The commands that can be given here.
    pub verbs: Vec<CommandInfo>,
    /// The keys that do something other than begin their command.
    pub keys: Vec<LineKey>,
    /// Everything that can be done here. A word that is no command searches it.
    pub menu: Vec<MenuItem>,
    /// The selected row, which a key applies to.
    pub selected: Option<Id>,
    /// The lines that were run, oldest first.
    pub history: Vec<String>,
    /// The digits that changed tab just before the line opened, which may have been the count of some dice.
    pub digits_before: String,
}

pub struct TypedLine {
    text: TextInput,
    context: LineContext,
    /// The text that the line opened with.
    opening: String,
    /// The last line that was cancelled, which the down arrow brings back.
    cancelled: Option<String>,
    /// How many lines back in the history the line is, with the text that was being typed before that.
    recalled: Option<(usize, String)>,
    reading: Reading,
    cursor: Cursor,
    /// The rows that are kept for choices. They only grow, so that the line does not jump about.
    choice_rows: u16,
    preview: Vec<Event>,
    refusal: Option<Span<'static>>,
}

impl TypedLine {
    pub fn new(text: &str, context: LineContext, unsent: &UnsentInput, view: &dyn View) -> Self {
        let mut line = Self {
            text: TextInput::new(text),
            context,
            opening: text.to_owned(),
            cancelled: unsent.cancelled_line().map(str::to_owned),
            recalled: None,
            reading: Reading::default(),
            cursor: Cursor::default(),
            choice_rows: 1,
            preview: Vec::new(),
            refusal: None,
        };
        line.read(view);
        line
    }

    fn read(&mut self, view: &dyn View) {
        self.reading = Reader { context: &self.context, view }.read(self.text.text());
        self.cursor = Cursor::default();
        self.cursor.is_hidden = !self.reading.picks_first;
        let wanted = match self.reading.choices.len() {
            _ if self.reading.shows_groups => 2 * CHOICE_ROWS,
            0 | 1 => 1,
            _ => CHOICE_ROWS,
        };
        self.choice_rows = self.choice_rows.max(wanted);
        self.update_preview(view);
    }

    fn set_text(&mut self, text: &str, view: &dyn View) {
        self.text = TextInput::new(text);
        self.read(view);
    }

    fn picked(&self) -> Option<&reading::LineChoice> {
        self.reading.choices.get(self.cursor.index).filter(|_| !self.cursor.is_hidden)
    }

    fn on_enter(&self) -> &OnEnter {
        self.picked().map_or(&self.reading.on_enter, |choice| &choice.on_enter)
    }

    /// Works out what Enter would do, or why it would be refused.
    fn update_preview(&mut self, view: &dyn View) {
        let description = self.picked().map_or(&self.reading.about, |choice| &choice.about).clone();
        self.refusal = None;
        self.preview.clear();
        let mut prompt = None;
        if let OnEnter::Run(line) = self.on_enter() {
            let request = Request { selected: self.context.selected, ..Request::new(line, Asking::Preview) };
            match view.preview(&request).map(|(_, outcome)| outcome) {
                Ok(outcome) => {
                    self.preview = outcome.events;
                    match outcome.question {
                        Some(question) if matches!(question.asked, Asked::Roll { .. }) => {
                            self.preview.push(Event::new(format!("Roll for {question}")));
                        }
                        question => prompt = question.map(|question| question.prompt),
                    }
                }
                // Half a word is not yet a mistake.
                Err(_) if self.reading.is_unfinished && self.picked().is_none() => {}
                Err(refusal) => self.refusal = Some(refusal.to_string().dim()),
            }
        }
        // The description stands in for missing events. A question replaces it, unless it describes a picked choice.
        let shows_description = !description.is_empty() && (self.picked().is_some() || prompt.is_none());
        if let Some(first) = self.preview.first_mut() {
            first.text.insert_str(0, "Enter → ");
        } else if shows_description {
            self.preview.push(Event::new(description));
        }
        self.preview.extend(prompt.map(Event::new));
    }

    /// Moves through the history. A `step` of -1 goes to an older line.
    fn recall(&mut self, step: isize, view: &dyn View) {
        let history = &self.context.history;
        let (back, typed) = self.recalled.take().unwrap_or((0, self.text.text().to_owned()));
        let back = back.saturating_add_signed(-step).min(history.len());
        if back == 0 {
            return self.set_text(&typed, view);
        }
        let line = history[history.len() - back].clone();
        self.recalled = Some((back, typed));
        self.set_text(&line, view);
    }

    /// The cancelled line, while bringing it back would overwrite nothing.
    fn line_to_bring_back(&self) -> Option<String> {
        self.cancelled.clone().filter(|_| self.text.text().is_empty())
    }

    /// Moves among the choices. While none is picked, the up arrow goes into the history instead.
    fn step(&mut self, input: &Input, step: isize, view: &dyn View) {
        let is_arrow = matches!(input.code(), Some(KeyCode::Up | KeyCode::Down));
        if is_arrow && (self.recalled.is_some() || (step < 0 && self.picked().is_none())) {
            return self.recall(step.signum(), view);
        }
        if let Some(line) = self.line_to_bring_back() {
            return self.set_text(&line, view);
        }
        if self.cursor.is_hidden {
            self.cursor.is_hidden = false;
        } else {
            // Moving up from the first choice picks none, so that Enter runs the text as it was typed.
            self.cursor.is_hidden = step < 0 && self.cursor.index == 0 && !self.reading.picks_first;
            self.cursor.handle_move(input, Some(step), self.reading.choices.len());
        }
        self.update_preview(view);
    }

    fn enter(&mut self, view: &dyn View) -> Response {
        match self.on_enter().clone() {
            OnEnter::Run(line) => Response::Run(Request::new(line, Asking::AsNeeded)),
            OnEnter::Respond(respond) => respond(view),
            OnEnter::Fill(text) => {
                self.set_text(&text, view);
                Response::Stay
            }
            OnEnter::Nothing => {
                self.refusal = Some(self.reading.about.clone().red());
                Response::Stay
            }
        }
    }

    fn preview_lines(&self, area: Rect) -> Vec<Line<'static>> {
        if let Some(refusal) = &self.refusal {
            return wrap([refusal.clone()], area.width);
        }
        let shown = &self.preview[..self.preview.len().min(MOST_PREVIEWED_EVENTS)];
        let all = events::lines(shown, area.width);
        if all.len() <= area.height.into() {
            return all;
        }
        // With a row each the events do not fit, so they run on as one paragraph.
        wrap(shown.iter().map(|event| Span::from(event.text.clone() + "  ")), area.width)
    }

    fn draw_choices(&mut self, frame: &mut Frame, area: Rect) {
        let Reading { choices, shows_groups, .. } = &self.reading;
        let gutter = if *shows_groups { GROUP_WIDTH } else { 0 };
        let [groups, list] = Layout::horizontal([Length(gutter as u16), Fill(1)]).areas(area);
        let widest = choices.iter().map(|choice| choice.label.width()).max().unwrap_or(0);
        let has_notes = choices.iter().any(|choice| !choice.note.is_empty());
        let label_width = widest.min(usize::from(list.width) / if has_notes { 2 } else { 1 });
        let room = usize::from(list.width).saturating_sub(label_width + 5);
        self.cursor.draw(frame, list, choices.len(), |index| {
            let choice = &choices[index];
            vec![fit(&choice.label, label_width).into(), "  ".into(), clip(&choice.note, room).dim()]
        });
        let first = self.cursor.first_shown();
        let group_name = |index: usize| {
            let begins_group = index == first || choices[index - 1].group != choices[index].group;
            Line::from(if begins_group { choices[index].group } else { "" }.bold().fg(ACCENT))
        };
        render::draw(
            frame,
            groups,
            (first..choices.len()).take(area.height.into()).map(group_name).collect_vec(),
        );
    }
}

impl Overlay for TypedLine {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Response {
        if (input.code() == Some(KeyCode::Delete) || input.is_ctrl('q'))
            && let Some(seed) = self.picked().and_then(|choice| choice.parked_draft_seed)
        {
            return Response::Discard(seed);
        }
        match (input.code(), input.step()) {
            (Some(KeyCode::Esc), _) => return Response::Close,
            (Some(KeyCode::Enter | KeyCode::Backspace), _) if self.text.text().trim().is_empty() => {
                return Response::Close;
            }
            (Some(KeyCode::Enter), _) => return self.enter(view),
            (Some(KeyCode::Tab), _) => {
                if let Some(text) =
                    self.picked().or(self.reading.choices.first()).and_then(|it| it.text.clone())
                {
                    self.set_text(&text, view);
                }
            }
            (_, Some(step)) => self.step(input, step, view),
            _ if matches!(input, Input::Click(_)) => {
                let before = self.picked().map(|_| self.cursor.index);
                if self.cursor.handle_move(input, None, self.reading.choices.len()) {
                    self.cursor.is_hidden = false;
                    // A click on the choice that is already picked runs it.
                    if before == Some(self.cursor.index) {
                        return self.enter(view);
                    }
                    self.update_preview(view);
                }
            }
            _ if self.text.handle(input) => {
                // Rubbing out the last letter closes the line, so that the arrows and digits are free again.
                if self.text.text().is_empty() && input.code() == Some(KeyCode::Backspace) {
                    return Response::Close;
                }
                self.recalled = None;
                self.read(view);
            }
            _ => {}
        }
        Response::Stay
    }

    fn placement(&self, _: u16) -> Placement {
        Placement::Bottom(PREVIEW_ROWS + 1 + self.choice_rows)
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [preview, line, choices] =
            Layout::vertical([Length(PREVIEW_ROWS), Length(1), Fill(1)]).areas(area);
        // A short preview stands directly above the line.
        let lines = self.preview_lines(preview);
        let [_, preview] =
            Layout::vertical([Fill(1), Length(lines.len().min(PREVIEW_ROWS.into()) as u16)]).areas(preview);
        render::draw(frame, preview, lines);
        let spelled_out = match self.on_enter() {
            OnEnter::Run(line) if line != self.text.text().trim() => format!("   {line}"),
            _ => String::new(),
        };
        self.text.draw(frame, line, ":".bold(), spelled_out.dim());
        self.draw_choices(frame, choices);
    }

    fn hints(&self) -> Hints {
        let enter = if matches!(self.on_enter(), OnEnter::Fill(_)) { "put it on the line" } else { "do it" };
        let has_choices = !self.reading.choices.is_empty() && self.recalled.is_none();
        let hints = [
            Some(("Enter", enter)),
            Some(if has_choices { ("↑↓", "pick") } else { ("↑", "history") }),
            self.line_to_bring_back().map(|_| ("↓", "the cancelled line")),
            self.reading.choices.first().and_then(|choice| choice.text.as_ref()).map(|_| ("Tab", "complete")),
            self.picked().and_then(|choice| choice.parked_draft_seed).map(|_| ("Del", "discard")),
            Some(("Esc", "cancel")),
        ];
        hints.into_iter().flatten().collect_vec()
    }

    fn unsent(&self) -> Option<Unsent> {
        let text = self.text.text();
        // The opening text, or a part of it, holds nothing that is worth bringing back.
        (!self.opening.starts_with(text)).then(|| Unsent::Line(text.to_owned()))
    }

    fn show_refusal(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned().red());
        // The line stays open to be corrected, unless it is a key alone, which would only spoil the next line.
        self.text.text().trim().chars().count() > 1
    }
}
