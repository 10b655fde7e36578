//! Every field of a sheet, for typing in a veteran or correcting anyone.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Span,
};

use super::{Hints, Overlay, Reply, wizard::Draft};
use crate::{
    dice::Stream,
    engine::{Answer, Asking, Sheet},
    game::{FormField, Game},
    language::{Request, quote},
    model::{Id, Viewer},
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

pub struct Form {
    /// Whom it edits, with their name, or else the seed for what a paper sheet leaves blank.
    subject: Result<(Id, String), u64>,
    fields: Vec<(FormField, TextInput)>,
    cursor: Cursor,
    untouched: bool,
    preview: Option<Sheet>,
    refusal: Option<String>,
}

impl Form {
    fn new(game: &dyn Game, subject: Result<(Id, String), u64>, typed: &[Answer]) -> Self {
        let filled = |field: FormField| {
            let text = typed
                .iter()
                .find(|answer| answer.prompt == field.key)
                .map_or(&field.value, |answer| &answer.text)
                .clone();
            (field, TextInput::new(text))
        };
        let fields = game
            .view(Viewer::Referee)
            .form(subject.as_ref().ok().map(|(id, _)| *id))
            .into_iter()
            .map(filled)
            .collect();
        let mut form = Self {
            subject,
            fields,
            cursor: Cursor::default(),
            untouched: true,
            preview: None,
            refusal: None,
        };
        form.look(game);
        form
    }

    pub fn paper(game: &dyn Game, draft: &Draft) -> Self {
        Self::new(game, Err(draft.seed), &draft.answers)
    }

    pub fn edit(game: &dyn Game, id: Id, name: &str) -> Self {
        Self::new(game, Ok((id, name.to_owned())), &[])
    }

    fn changes(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.fields
            .iter()
            .filter(|(field, typed)| typed.text().trim() != field.value)
            .map(|(field, typed)| (field.key, typed.text().trim()))
    }

    fn request(&self) -> Request {
        let verb = self.subject.as_ref().map_or("add".into(), |(_, name)| format!("edit {}", quote(name)));
        let line = self.changes().fold(verb, |line, (key, text)| format!("{line} {key}={}", quote(text)));
        Request {
            dice: self.subject.as_ref().err().map(|seed| Stream::new(*seed)),
            ..Request::new(line, Asking::Never)
        }
    }

    /// Says, once, if a field that was changed here has also been changed by another terminal.
    fn clash(&mut self, game: &dyn Game) -> Option<String> {
        let current = game.view(Viewer::Referee).form(Some(self.subject.as_ref().ok()?.0));
        let ((field, _), now) =
            self.fields.iter_mut().zip(current).find(|((field, typed), now)| {
                typed.text().trim() != field.value && now.value != field.value
            })?;
        *field = now;
        Some(format!("Enter again overwrites another terminal's {}: {}", field.key, field.value))
    }

    fn look(&mut self, game: &dyn Game) {
        let edited = self.subject.as_ref().ok().map(|(id, _)| *id);
        self.refusal = None;
        if self.changes().next().is_none() {
            self.preview = edited.and_then(|id| game.view(Viewer::Referee).sheet(id));
            return;
        }
        match game.apply(&self.request()) {
            Ok((game, outcome)) => {
                self.preview = edited.or(outcome.subject).and_then(|id| game.view(Viewer::Referee).sheet(id))
            }
            Err(refusal) => self.refusal = Some(refusal.to_string()),
        }
    }
}

impl Overlay for Form {
    fn handle(&mut self, input: &Input, game: &dyn Game) -> Reply {
        let enter = input.code() == Some(KeyCode::Enter);
        if input.is_ctrl('s')
            || (enter && (self.subject.is_ok() || self.cursor.index + 1 == self.fields.len()))
        {
            return if let Some(clash) = self.clash(game) {
                self.refusal = Some(clash);
                Reply::Stay
            } else if self.subject.is_ok() && self.changes().next().is_none() {
                Reply::Close
            } else {
                Reply::Run(self.request())
            };
        }
        let step = match input.code() {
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
                self.look(game);
            }
        }
        Reply::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let help = self.fields.get(self.cursor.index).map_or("", |(field, _)| field.help);
        let note = self.refusal.clone().map_or(Span::from(format!("{help}.")).dim(), Stylize::red);
        let [title, body, footer] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)]).areas(area);
        let heading = match &self.subject {
            Ok((_, name)) => {
                vec![format!("Editing {name}").bold(), "  No rule stands in the way here.".dim()]
            }
            Err(_) => vec![
                "From a paper sheet".bold(),
                "  What is left blank is rolled, or starts at nothing.".dim(),
            ],
        };
        text::draw(frame, title, vec![heading.into()]);
        text::draw(frame, footer, flow([note], footer.width));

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
            Ok(_) => vec![("↑↓ Tab", "move"), ("Enter", "save"), ("Esc", "cancel")],
            Err(_) => vec![("Enter ↑↓", "move"), ("Ctrl-S", "add the character"), ("Esc", "park")],
        }
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }

    fn draft(&self) -> Option<Draft> {
        let answers: Vec<_> =
            self.changes().map(|(key, text)| Answer { prompt: key.into(), text: text.into() }).collect();
        let about = format!(
            "a paper sheet: {}",
            answers.iter().take(4).map(|answer| answer.text.as_str()).collect::<Vec<_>>().join(", ")
        );
        Some(Draft { seed: *self.subject.as_ref().err()?, on_paper: true, answers, about })
            .filter(|draft| !draft.answers.is_empty())
    }
}
