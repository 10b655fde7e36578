//! A form with every field of a sheet or an item, for typing in a paper sheet or correcting anything.
//!
//! Only the fields that were changed are sent, as answers to the form's action. The sheet beside the form is
//! a preview of that request.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Span,
};

use super::{Hints, Overlay, Response, draft::Draft};
use crate::{
    core::{
        commands::party::creation::ADD,
        engine::{Action, Answer, Asking, Given, Part, Sheet},
        game::{Editable, FormField, View},
        language::Request,
        model::Id,
    },
    text::CollectVec,
    tui::{
        Input,
        widgets::{
            cursor::Cursor,
            fitting::{clip, fit, wrap},
            render, sheet,
            text_input::TextInput,
        },
    },
    values::dice::Stream,
};

const LABEL_WIDTH: usize = 14;
/// Typing replaces a value of up to this many bytes, as in a spreadsheet, and adds to a longer one.
const LONGEST_REPLACED: usize = 12;

/// What a form is filled in for.
enum FormSubject {
    /// A creature or an item in the campaign, with its name for the heading.
    Edited(Editable, String),
    /// A new character from a paper sheet, with the seed of the dice for any field that is left blank.
    Paper(u64),
}

/// A list of fields beside a preview of the sheet that they would make.
pub struct Form {
    action: Action,
    subject: FormSubject,
    /// Each field as it stood when the form opened, with what is now typed in it.
    fields: Vec<(FormField, TextInput)>,
    cursor: Cursor,
    /// Whether no key has gone to the selected field since the cursor came to it.
    is_field_fresh: bool,
    preview: Option<Sheet>,
    /// How the fields were understood, where that is not plain.
    remarks: Vec<String>,
    refusal: Option<String>,
}

impl FormSubject {
    fn editable(&self) -> Editable {
        if let Self::Edited(editable, _) = self { *editable } else { Editable::NewCharacter }
    }

    /// The creature whose sheet the form changes, unless the form makes a new one.
    fn edited_creature(&self) -> Option<Id> {
        match self.editable() {
            Editable::Creature(id) | Editable::NewItem(id) | Editable::Item(id, _) => Some(id),
            Editable::NewCharacter => None,
        }
    }

    /// The sheet to preview, with only the gear for an item. `new` is the id of a character being added.
    fn sheet(&self, view: &dyn View, new: Option<Id>) -> Option<Sheet> {
        let mut sheet = view.sheet(self.edited_creature().or(new)?)?;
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
    fn new(view: &dyn View, action: Action, subject: FormSubject, typed: &[Answer]) -> Self {
        let filled = |field: FormField| {
            let text = match typed.iter().find(|answer| answer.key == field.key.into()) {
                Some(Answer { given: Given::Typed(text), .. }) => text.clone(),
                _ => field.value.clone(),
            };
            (field, TextInput::new(text))
        };
        let fields = view.form(subject.editable()).into_iter().map(filled).collect_vec();
        let mut form = Self {
            action,
            subject,
            fields,
            cursor: Cursor::default(),
            is_field_fresh: true,
            preview: None,
            remarks: Vec::new(),
            refusal: None,
        };
        form.update_preview(view);
        form
    }

    pub fn paper(view: &dyn View, draft: &Draft) -> Self {
        Self::new(view, Action::new(ADD), FormSubject::Paper(draft.seed), &draft.answers)
    }

    pub fn edit(view: &dyn View, action: Action, subject: Editable, name: &str) -> Self {
        Self::new(view, action, FormSubject::Edited(subject, name.to_owned()), &[])
    }

    /// The key and the text of each field that has been changed.
    fn changes(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.fields
            .iter()
            .filter(|(field, typed)| typed.text().trim() != field.value)
            .map(|(field, typed)| (field.key, typed.text().trim()))
    }

    /// Whether closing would lose something. A paper sheet loses nothing, because it is parked.
    fn has_unsaved_edits(&self) -> bool {
        self.subject.edited_creature().is_some() && self.changes().next().is_some()
    }

    fn request(&self) -> Request {
        Request {
            dice: self.subject.seed().map(Stream::new),
            ..Request::of(self.action.clone(), Asking::Never).filled(self.changes())
        }
    }

    /// Warns of the first field that both this form and another terminal changed. Each clash warns once.
    fn take_clash(&mut self, view: &dyn View) -> Option<String> {
        self.subject.edited_creature()?;
        for ((field, typed), current) in self.fields.iter_mut().zip(view.form(self.subject.editable())) {
            if typed.text().trim() != field.value && current.value != field.value {
                *field = current;
                return Some(format!(
                    "Enter again overwrites another terminal's {}: {}",
                    field.key, field.value
                ));
            }
        }
        None
    }

    fn update_preview(&mut self, view: &dyn View) {
        self.refusal = None;
        self.remarks.clear();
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
    fn handle(&mut self, input: &Input, view: &dyn View) -> Response {
        // Enter saves an edit from any field. On a paper sheet it moves down, and saves at the last field.
        let enter = input.code() == Some(KeyCode::Enter);
        if input.is_ctrl('s')
            || (enter
                && (self.subject.edited_creature().is_some() || self.cursor.index + 1 == self.fields.len()))
        {
            return if let Some(clash) = self.take_clash(view) {
                self.refusal = Some(clash);
                Response::Stay
            } else if self.subject.edited_creature().is_some() && self.changes().next().is_none() {
                Response::Close
            } else {
                Response::Run(self.request())
            };
        }
        let step = match input.code() {
            Some(KeyCode::Esc) if self.has_unsaved_edits() => {
                self.refusal = Some("Enter saves these changes, and Ctrl-C discards them.".into());
                return Response::Stay;
            }
            Some(KeyCode::Esc) => return Response::Close,
            Some(KeyCode::Enter | KeyCode::Tab) => Some(1),
            Some(KeyCode::BackTab) => Some(-1),
            _ => input.step(),
        };
        if self.cursor.handle_move(input, step, self.fields.len()) {
            self.is_field_fresh = true;
        } else if let Some((_, typed)) = self.fields.get_mut(self.cursor.index) {
            if std::mem::take(&mut self.is_field_fresh)
                && typed.text().len() <= LONGEST_REPLACED
                && matches!(input.code(), Some(KeyCode::Char(_)))
            {
                *typed = TextInput::default();
            }
            if typed.handle(input) {
                self.update_preview(view);
            }
        }
        Response::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let help = self.fields.get(self.cursor.index).map_or("", |(field, _)| field.help);
        let note = self.refusal.clone().map_or(Span::from(format!("{help}.")).dim(), Stylize::red);
        let mut notes = wrap([note], area.width);
        if !self.remarks.is_empty() {
            notes.extend(wrap([format!("{}.", self.remarks.join("; ")).into()], area.width));
        }
        let footer = Constraint::Length((notes.len() as u16).clamp(2, (area.height / 2).max(2)));
        let [title, body, footer] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), footer]).areas(area);
        let heading = match &self.subject {
            FormSubject::Edited(_, name) => {
                vec![format!("Editing {name}").bold(), "  No rule stands in the way here.".dim()]
            }
            FormSubject::Paper(_) => {
                vec!["From a paper sheet".bold(), "  Blanks are rolled, or start at 0.".dim()]
            }
        };
        render::draw(frame, title, vec![heading.into()]);
        render::draw(frame, footer, notes);

        let [left, right] =
            Layout::horizontal([Constraint::Percentage(46), Constraint::Fill(1)]).spacing(1).areas(body);
        let room = usize::from(left.width).saturating_sub(LABEL_WIDTH + 4);
        let current = self.cursor.index;
        self.cursor.draw(frame, left, self.fields.len(), |index| {
            let (field, typed) = &self.fields[index];
            // The selected field's value is drawn afterwards, with the terminal's cursor in it.
            let value = if index == current { String::new() } else { clip(typed.text(), room) };
            vec![fit(field.key, LABEL_WIDTH).into(), format!(" {value}").into()]
        });
        if let Some((_, typed)) = self.fields.get(current) {
            let row = self.cursor.row_area();
            let value_area = Rect { x: row.x + LABEL_WIDTH as u16 + 3, width: room as u16, ..row };
            typed.draw(frame, value_area, Span::default(), Span::default());
        }
        let inside = render::side_panel(frame, right);
        if let Some(sheet) = &self.preview {
            render::draw(frame, inside, sheet::within(sheet, inside.width, inside.height));
        }
    }

    fn hints(&self) -> Hints {
        match self.subject {
            _ if self.has_unsaved_edits() => {
                vec![("↑↓ Tab", "move"), ("Enter", "save"), ("Ctrl-C", "discard")]
            }
            FormSubject::Edited(..) => vec![("↑↓ Tab", "move"), ("Enter", "save"), ("Esc", "cancel")],
            FormSubject::Paper(_) => {
                vec![("Enter ↑↓", "move"), ("Ctrl-S", "add the character"), ("Esc", "park")]
            }
        }
    }

    fn show_refusal(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }

    fn draft(&self) -> Option<Draft> {
        let seed = self.subject.seed()?;
        let answers = self.request().answers;
        if answers.is_empty() {
            return None;
        }
        let first_values = self.changes().take(4).map(|(_, text)| text).collect_vec();
        let about = format!("a paper sheet: {}", first_values.join(", "));
        Some(Draft { answers, about, seed, on_paper: true, ..Draft::default() })
    }
}
