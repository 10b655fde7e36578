//! The editor for standing notes, public and secret.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    widgets::{Block, Borders},
};
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

use super::{Hints, Overlay, Reply};
use crate::{
    commands::{party::fields::SECRET, table::notes::PUBLIC},
    engine::{Action, Asking},
    game::View,
    language::Request,
    model::Id,
    tui::{
        Input,
        widgets::text::{self, flow},
    },
    words::harmless,
};

pub struct NotesEditor {
    action: Action,
    /// The character, or nothing for the campaign.
    subject: Option<(Id, String)>,
    /// The public notes, then the secret ones, each with the text that it began with.
    pages: [(TextArea<'static>, String); 2],
    focus: usize,
    /// A player has only the first page.
    shown: usize,
    refusal: Option<String>,
}

/// With the cursor at its end.
pub(super) fn page_of(text: &str) -> TextArea<'static> {
    let mut area = TextArea::from(harmless(text).lines());
    area.set_wrap_mode(WrapMode::WordOrGlyph);
    area.set_cursor_line_style(Style::new());
    area.move_cursor(CursorMove::Bottom);
    area.move_cursor(CursorMove::End);
    area
}

pub(super) fn type_on(page: &mut TextArea<'static>, input: &Input) {
    match input {
        _ if input.is_ctrl('z') => _ = page.undo(),
        _ if input.is_ctrl('y') => _ = page.redo(),
        Input::Key(key) => _ = page.input(*key),
        Input::Paste(text) => _ = page.insert_str(harmless(&crate::words::with_line_feeds(text))),
        Input::Click(_) | Input::Wheel(..) => {}
    }
}

impl NotesEditor {
    pub fn new(view: &dyn View, action: Action, subject: Option<(Id, &str)>) -> Self {
        let notes = view.notes(subject.map(|(id, _)| id));
        let page = |text: String| (page_of(&text), text);
        Self {
            action,
            subject: subject.map(|(id, name)| (id, name.to_owned())),
            pages: [notes.public, notes.secret].map(page),
            focus: 0,
            shown: 2,
            refusal: None,
        }
    }

    #[must_use]
    pub fn public_only(self) -> Self {
        Self { shown: 1, ..self }
    }

    /// Where this terminal and another have both changed a page, adds the other's new lines to it.
    fn take_in(&mut self, view: &dyn View) -> bool {
        let notes = view.notes(self.subject.as_ref().map(|(id, _)| *id));
        let mut added = false;
        for ((area, was), now) in self.pages.iter_mut().zip([notes.public, notes.secret]) {
            if now == *was || area.lines().join("\n").trim() == was {
                continue;
            }
            area.move_cursor(CursorMove::Bottom);
            area.move_cursor(CursorMove::End);
            for line in now.lines().filter(|line| was.lines().all(|old| old != *line)) {
                added |= area.insert_str(format!("\n{}", harmless(line)));
            }
            *was = now;
        }
        added
    }

    fn titles(&self) -> [String; 2] {
        let subject = self.subject.as_ref().map_or("the campaign", |(_, name)| name);
        [format!("Public notes on {subject}"), "The referee's own".into()]
    }

    fn request(&self) -> Option<Request> {
        let changed = self.pages.iter().zip([PUBLIC, SECRET]).filter_map(|((area, was), field)| {
            Some((field, area.lines().join("\n"))).filter(|(_, text)| text.trim() != was)
        });
        let action = changed.fold(self.action.clone(), |action, (field, text)| action.with(field, &text));
        (action != self.action).then(|| Request::of(action, Asking::Never))
    }

    fn save(&mut self, view: &dyn View) -> Reply {
        if self.take_in(view) {
            self.refusal = Some("Another terminal wrote here too. Its lines are added. Save again.".into());
            return Reply::Stay;
        }
        self.request().map_or(Reply::Close, Reply::Run)
    }
}

impl Overlay for NotesEditor {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Reply {
        let page = &mut self.pages[self.focus].0;
        match (input, input.code()) {
            _ if input.is_ctrl('s') => return self.save(view),
            _ if input.is_ctrl('q') => return Reply::Close,
            (_, Some(KeyCode::Esc)) => return self.save(view),
            (_, Some(KeyCode::Tab | KeyCode::BackTab)) => self.focus = (self.focus + 1) % self.shown,
            _ => type_on(page, input),
        }
        Reply::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let refusal = flow(self.refusal.clone().map(Stylize::red), area.width);
        let [public, secret, error] = Layout::vertical([
            Constraint::Fill(1),
            if self.shown > 1 { Constraint::Fill(1) } else { Constraint::Length(0) },
            Constraint::Max(refusal.len() as u16),
        ])
        .areas(area);
        text::draw(frame, error, refusal);
        let titles = self.titles().map(|title| title + " ");
        for (index, (((page, _), title), area)) in
            self.pages.iter_mut().zip(titles).zip([public, secret]).enumerate().take(self.shown)
        {
            let focused = index == self.focus;
            let title = if focused { format!("› {title}").bold() } else { format!("  {title}").into() };
            page.set_cursor_style(if focused { Style::new().reversed() } else { Style::new() });
            page.set_block(
                Block::new().borders(Borders::TOP).border_style(Style::new().dim()).title(title.not_dim()),
            );
            frame.render_widget(&*page, area);
        }
    }

    fn hints(&self) -> Hints {
        [("Tab", "public or secret"), ("Ctrl-Q", "discard"), ("Esc", "save")][2 - self.shown..].to_vec()
    }

    fn unsaved(&mut self, view: &dyn View) -> Option<Request> {
        self.take_in(view);
        self.request()
    }

    fn typed(&self) -> Option<String> {
        let pages = self.titles().into_iter().zip(&self.pages).take(self.shown);
        let pages = pages.map(|(title, (area, _))| format!("{title}:\n{}\n\n", area.lines().join("\n")));
        self.request().map(|_| pages.collect())
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }
}
