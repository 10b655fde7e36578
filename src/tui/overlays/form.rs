//! Every field of a sheet or an item, for typing in a veteran or correcting anything.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Span,
};

use super::{Hints, Overlay, Reply, draft::Draft};
use crate::{
    commands::party::creation::ADD,
    dice::Stream,
    engine::{Action, Answer, Asking, Given, Part, Sheet},
    game::{Editable, FormField, View},
    language::Request,
    model::Id,
    tui::{
        Input,
        widgets::{
            cursor::Cursor,
            sheet,
            text::{self, clip, fit, flow},
            text_input::TextInput,
        },
    },
};

const LABEL_WIDTH: usize = 14;
/// Typing replaces a value this short, as in a spreadsheet, and adds to a longer one.
const SHORT: usize = 12;

enum Subject {
    Edited(Editable, String),
    /// With the seed for what it leaves blank.
    Paper(u64),
}

pub struct Form {
    action: Action,
    subject: Subject,
    fields: Vec<(FormField, TextInput)>,
    cursor: Cursor,
    untouched: bool,
    preview: Option<Sheet>,
    /// How the fields were understood, where that is not plain.
    remarks: Vec<String>,
    refusal: Option<String>,
}

impl Subject {
    fn editable(&self) -> Editable {
        if let Self::Edited(editable, _) = self { *editable } else { Editable::NewCharacter }
    }

    /// Whose sheet it changes.
    fn edited(&self) -> Option<Id> {
        match self.editable() {
            Editable::Creature(id) | Editable::NewItem(id) | Editable::Item(id, _) => Some(id),
            Editable::NewCharacter => None,
        }
    }

    /// For an item, only the gear.
    fn sheet(&self, view: &dyn View, new: Option<Id>) -> Option<Sheet> {
        let mut sheet = view.sheet(self.edited().or(new)?)?;
        sheet.sections.retain(|section| {
            section.part == Part::Gear
                || matches!(self.editable(), Editable::Creature(_) | Editable::NewCharacter)
        });
        Some(sheet)
    }

    fn seed(&self) -> Option<u64> {
        if let Self::Paper(seed) = self { Some(*seed) } else { None }
    }
}

impl Form {
    fn new(view: &dyn View, action: Action, subject: Subject, typed: &[Answer]) -> Self {
        let filled = |field: FormField| {
            let text = match typed.iter().find(|answer| answer.key == field.key.into()) {
                Some(Answer { given: Given::Typed(text), .. }) => text.clone(),
                _ => field.value.clone(),
            };
            (field, TextInput::new(text))
        };
        let fields = view.form(subject.editable()).into_iter().map(filled).collect();
        let mut form = Self {
            action,
            subject,
            fields,
            cursor: Cursor::default(),
            untouched: true,
            preview: None,
            remarks: Vec::new(),
            refusal: None,
        };
        form.look(view);
        form
    }

    pub fn paper(view: &dyn View, draft: &Draft) -> Self {
        Self::new(view, Action::new(ADD), Subject::Paper(draft.seed), &draft.answers)
    }

    pub fn edit(view: &dyn View, action: Action, subject: Editable, name: &str) -> Self {
        Self::new(view, action, Subject::Edited(subject, name.to_owned()), &[])
    }

    fn changes(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.fields
            .iter()
            .filter(|(field, typed)| typed.text().trim() != field.value)
            .map(|(field, typed)| (field.key, typed.text().trim()))
    }

    /// Whether closing would lose something. A paper sheet loses nothing, because it is parked.
    fn has_unsaved_edits(&self) -> bool {
        self.subject.edited().is_some() && self.changes().next().is_some()
    }

    fn request(&self) -> Request {
        Request {
            dice: self.subject.seed().map(Stream::new),
            ..Request::of(self.action.clone(), Asking::Never).filled(self.changes())
        }
    }

    /// Says, once, if a field that was changed here has also been changed by another terminal.
    fn clash(&mut self, view: &dyn View) -> Option<String> {
        let current = self.subject.edited().map(|_| view.form(self.subject.editable()))?;
        let ((field, _), now) =
            self.fields.iter_mut().zip(current).find(|((field, typed), now)| {
                typed.text().trim() != field.value && now.value != field.value
            })?;
        *field = now;
        Some(format!("Enter again overwrites another terminal's {}: {}", field.key, field.value))
    }

    fn look(&mut self, view: &dyn View) {
        (self.refusal, self.remarks) = (None, Vec::new());
        if self.changes().next().is_none() {
            self.preview = self.subject.sheet(view, None);
            return;
        }
        match view.preview(&self.request()) {
            Ok((view, outcome)) => {
                self.preview = self.subject.sheet(view.as_ref(), outcome.subject);
                self.remarks = outcome.action.remarks;
            }
            Err(refusal) => self.refusal = Some(refusal.to_string()),
        }
    }
}

impl Overlay for Form {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Reply {
        let enter = input.code() == Some(KeyCode::Enter);
        if input.is_ctrl('s')
            || (enter && (self.subject.edited().is_some() || self.cursor.index + 1 == self.fields.len()))
        {
            return if let Some(clash) = self.clash(view) {
                self.refusal = Some(clash);
                Reply::Stay
            } else if self.subject.edited().is_some() && self.changes().next().is_none() {
                Reply::Close
            } else {
                Reply::Run(self.request())
            };
        }
        let step = match input.code() {
            Some(KeyCode::Esc) if self.has_unsaved_edits() => {
                self.refusal = Some("Enter saves these changes, and Ctrl-C discards them.".into());
                return Reply::Stay;
            }
            Some(KeyCode::Esc) => return Reply::Close,
            Some(KeyCode::Enter | KeyCode::Tab) => Some(1),
            Some(KeyCode::BackTab) => Some(-1),
            _ => input.step(),
        };
        if self.cursor.steer(input, step, self.fields.len()) {
            self.untouched = true;
        } else if let Some((_, typed)) = self.fields.get_mut(self.cursor.index) {
            if std::mem::take(&mut self.untouched)
                && typed.text().len() <= SHORT
                && matches!(input.code(), Some(KeyCode::Char(_)))
            {
                *typed = TextInput::default();
            }
            if typed.handle(input) {
                self.look(view);
            }
        }
        Reply::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let help = self.fields.get(self.cursor.index).map_or("", |(field, _)| field.help);
        let note = self.refusal.clone().map_or(Span::from(format!("{help}.")).dim(), Stylize::red);
        let remarks = (!self.remarks.is_empty())
            .then(|| flow([format!("{}.", self.remarks.join("; ")).into()], area.width));
        let notes = [flow([note], area.width), remarks.unwrap_or_default()].concat();
        let footer = Constraint::Length((notes.len() as u16).clamp(2, (area.height / 2).max(2)));
        let [title, body, footer] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), footer]).areas(area);
        let heading = match &self.subject {
            Subject::Edited(_, name) => {
                vec![format!("Editing {name}").bold(), "  No rule stands in the way here.".dim()]
            }
            Subject::Paper(_) => {
                vec!["From a paper sheet".bold(), "  Blanks are rolled, or start at 0.".dim()]
            }
        };
        text::draw(frame, title, vec![heading.into()]);
        text::draw(frame, footer, notes);

        let [left, right] =
            Layout::horizontal([Constraint::Percentage(46), Constraint::Fill(1)]).spacing(1).areas(body);
        let (room, current) = (usize::from(left.width).saturating_sub(LABEL_WIDTH + 4), self.cursor.index);
        self.cursor.draw(frame, left, self.fields.len(), |index| {
            let (field, typed) = &self.fields[index];
            vec![
                fit(field.key, LABEL_WIDTH).into(),
                format!(" {}", if index == current { String::new() } else { clip(typed.text(), room) })
                    .into(),
            ]
        });
        if let Some((_, typed)) = self.fields.get(current) {
            let row = self.cursor.row_area();
            typed.draw(
                frame,
                Rect { x: row.x + LABEL_WIDTH as u16 + 3, width: room as u16, ..row },
                Span::default(),
                Span::default(),
            );
        }
        let inside = text::side_panel(frame, right);
        text::draw(
            frame,
            inside,
            self.preview
                .as_ref()
                .map(|sheet| sheet::within(sheet, inside.width, inside.height))
                .unwrap_or_default(),
        );
    }

    fn hints(&self) -> Hints {
        match self.subject {
            _ if self.has_unsaved_edits() => {
                vec![("↑↓ Tab", "move"), ("Enter", "save"), ("Ctrl-C", "discard")]
            }
            Subject::Edited(..) => vec![("↑↓ Tab", "move"), ("Enter", "save"), ("Esc", "cancel")],
            Subject::Paper(_) => vec![("Enter ↑↓", "move"), ("Ctrl-S", "add the character"), ("Esc", "park")],
        }
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }

    fn draft(&self) -> Option<Draft> {
        let answers = self.request().answers;
        let about = format!(
            "a paper sheet: {}",
            self.changes().take(4).map(|(_, text)| text).collect::<Vec<_>>().join(", ")
        );
        Some(Draft { answers, about, ..Draft::blank(self.subject.seed()?, true) })
            .filter(|draft| !draft.answers.is_empty())
    }
}
