//! The editor for the public and the secret notes of a character or of the campaign.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    widgets::{Block, Borders},
};
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

use super::{Hints, Overlay, Response};
use crate::{
    core::{
        commands::{general::notes::PUBLIC, party::fields::SECRET},
        engine::{Action, Asking},
        game::View,
        language::Request,
        model::Id,
    },
    text::harmless,
    tui::{
        Input,
        widgets::{fitting::wrap, render},
    },
};

pub struct NotesEditor {
    action: Action,
    /// The id and the name of the character whose notes these are, or `None` for the campaign's.
    subject: Option<(Id, String)>,
    /// The public notes, and then the secret ones.
    pages: [NotesPage; 2],
    /// The index of the page that takes the typing.
    focus: usize,
    /// How many pages are shown. A player has only the first.
    pages_shown: usize,
    refusal: Option<String>,
}

struct NotesPage {
    editor: TextArea<'static>,
    /// The notes as they were last read from the campaign.
    saved: String,
}

impl NotesPage {
    fn text(&self) -> String {
        self.editor.lines().join("\n")
    }

    fn is_changed(&self) -> bool {
        self.text().trim() != self.saved
    }
}

/// A text area that holds `text`, with the cursor at its end.
pub(super) fn text_area_with(text: &str) -> TextArea<'static> {
    let mut area = TextArea::from(harmless(text).lines());
    area.set_wrap_mode(WrapMode::WordOrGlyph);
    area.set_cursor_line_style(Style::new());
    area.move_cursor(CursorMove::Bottom);
    area.move_cursor(CursorMove::End);
    area
}

pub(super) fn edit_text_area(editor: &mut TextArea<'static>, input: &Input) {
    match input {
        _ if input.is_ctrl('z') => editor.undo(),
        _ if input.is_ctrl('y') => editor.redo(),
        Input::Key(key) => editor.input(*key),
        Input::Paste(text) => editor.insert_str(harmless(&crate::text::with_line_feeds(text))),
        Input::Click(_) | Input::Wheel(..) => false,
    };
}

impl NotesEditor {
    pub fn new(view: &dyn View, action: Action, subject: Option<(Id, &str)>) -> Self {
        let notes = view.notes(subject.map(|(id, _)| id));
        let page = |text: String| NotesPage { editor: text_area_with(&text), saved: text };
        Self {
            action,
            subject: subject.map(|(id, name)| (id, name.to_owned())),
            pages: [notes.public, notes.secret].map(page),
            focus: 0,
            pages_shown: 2,
            refusal: None,
        }
    }

    #[must_use]
    pub fn public_only(self) -> Self {
        Self { pages_shown: 1, ..self }
    }

    /// Adds another terminal's new lines to any page that both have changed, and says whether there were any.
    fn merge_outside_changes(&mut self, view: &dyn View) -> bool {
        let notes = view.notes(self.subject.as_ref().map(|(id, _)| *id));
        let mut added = false;
        for (page, current) in self.pages.iter_mut().zip([notes.public, notes.secret]) {
            if current == page.saved || !page.is_changed() {
                continue;
            }
            page.editor.move_cursor(CursorMove::Bottom);
            page.editor.move_cursor(CursorMove::End);
            for line in current.lines().filter(|line| page.saved.lines().all(|old| old != *line)) {
                added |= page.editor.insert_str(format!("\n{}", harmless(line)));
            }
            page.saved = current;
        }
        added
    }

    fn titles(&self) -> [String; 2] {
        let subject = self.subject.as_ref().map_or("the campaign", |(_, name)| name);
        [format!("Public notes on {subject}"), "The referee's own".into()]
    }

    /// The request that saves the changed pages, if there are any.
    fn request(&self) -> Option<Request> {
        let mut action = self.action.clone();
        for (page, field) in self.pages.iter().zip([PUBLIC, SECRET]) {
            if page.is_changed() {
                action = action.with(field, &page.text());
            }
        }
        (action != self.action).then(|| Request::of(action, Asking::Never))
    }

    fn save(&mut self, view: &dyn View) -> Response {
        if self.merge_outside_changes(view) {
            self.refusal = Some("Another terminal wrote here too. Its lines are added. Save again.".into());
            return Response::Stay;
        }
        self.request().map_or(Response::Close, Response::Run)
    }
}

impl Overlay for NotesEditor {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Response {
        let page = &mut self.pages[self.focus].editor;
        match (input, input.code()) {
            _ if input.is_ctrl('s') => return self.save(view),
            _ if input.is_ctrl('q') => return Response::Close,
            (_, Some(KeyCode::Esc)) => return self.save(view),
            (_, Some(KeyCode::Tab | KeyCode::BackTab)) => self.focus = (self.focus + 1) % self.pages_shown,
            _ => edit_text_area(page, input),
        }
        Response::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let refusal = wrap(self.refusal.clone().map(Stylize::red), area.width);
        let [public, secret, error] = Layout::vertical([
            Constraint::Fill(1),
            if self.pages_shown > 1 { Constraint::Fill(1) } else { Constraint::Length(0) },
            Constraint::Max(refusal.len() as u16),
        ])
        .areas(area);
        render::draw(frame, error, refusal);
        let titles = self.titles();
        for (index, NotesPage { editor, .. }) in self.pages.iter_mut().enumerate().take(self.pages_shown) {
            let title = format!("{} ", titles[index]);
            let focused = index == self.focus;
            let title = if focused { format!("› {title}").bold() } else { format!("  {title}").into() };
            editor.set_cursor_style(if focused { Style::new().reversed() } else { Style::new() });
            editor.set_block(
                Block::new().borders(Borders::TOP).border_style(Style::new().dim()).title(title.not_dim()),
            );
            frame.render_widget(&*editor, [public, secret][index]);
        }
    }

    fn hints(&self) -> Hints {
        let mut hints = vec![("Ctrl-Q", "discard"), ("Esc", "save")];
        if self.pages_shown > 1 {
            hints.insert(0, ("Tab", "public or secret"));
        }
        hints
    }

    fn saving_request(&mut self, view: &dyn View) -> Option<Request> {
        self.merge_outside_changes(view);
        self.request()
    }

    fn unsaved_text(&self) -> Option<String> {
        let pages = self.titles().into_iter().zip(&self.pages).take(self.pages_shown);
        let pages = pages.map(|(title, page)| format!("{title}:\n{}\n\n", page.text()));
        self.request().map(|_| pages.collect())
    }

    fn show_refusal(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }
}
