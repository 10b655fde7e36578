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
    engine::Asking,
    game::Game,
    language::{Request, quote},
    model::{Id, Viewer},
    tui::{
        Input,
        widgets::text::{self, flow},
    },
    words::harmless,
};

pub struct NotesEditor {
    /// The character, or nothing for the campaign.
    subject: Option<(Id, String)>,
    /// The public notes, then the secret ones, each with the text that it began with.
    pages: [(TextArea<'static>, String); 2],
    focus: usize,
    refusal: Option<String>,
}

impl NotesEditor {
    pub fn new(game: &dyn Game, subject: Option<(Id, &str)>) -> Self {
        let notes = game.view(Viewer::Referee).notes(subject.map(|(id, _)| id));
        let page = |text: String| {
            let mut area = TextArea::from(harmless(&text).lines());
            area.set_wrap_mode(WrapMode::WordOrGlyph);
            area.set_cursor_line_style(Style::new());
            area.move_cursor(CursorMove::Bottom);
            area.move_cursor(CursorMove::End);
            (area, text)
        };
        Self {
            subject: subject.map(|(id, name)| (id, name.to_owned())),
            pages: [notes.public, notes.secret].map(page),
            focus: 0,
            refusal: None,
        }
    }

    /// Where this terminal and another have both changed a page, adds the other's new lines to it.
    fn take_in(&mut self, game: &dyn Game) -> bool {
        let notes = game.view(Viewer::Referee).notes(self.subject.as_ref().map(|(id, _)| *id));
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

    fn request(&self) -> Option<Request> {
        let changed = self.pages.iter().zip(["public", "secret"]).filter_map(|((area, was), key)| {
            let text = area.lines().join("\n");
            (text.trim() != was).then(|| format!(" {key}={}", quote(&text)))
        });
        let fields = Some(changed.collect::<String>()).filter(|fields| !fields.is_empty())?;
        let name = self.subject.as_ref().map(|(_, name)| quote(name)).unwrap_or_default();
        Some(Request::new(format!("notes {name}{fields}"), Asking::Never))
    }

    fn save(&mut self, game: &dyn Game) -> Reply {
        if self.take_in(game) {
            self.refusal = Some("Another terminal wrote here too. Its lines are added. Save again.".into());
            return Reply::Stay;
        }
        self.request().map_or(Reply::Close, Reply::Run)
    }
}

impl Overlay for NotesEditor {
    fn handle(&mut self, input: &Input, game: &dyn Game) -> Reply {
        let page = &mut self.pages[self.focus].0;
        match (input, input.code()) {
            _ if input.is_ctrl('s') => return self.save(game),
            _ if input.is_ctrl('q') => return Reply::Close,
            (_, Some(KeyCode::Esc)) => return self.save(game),
            (_, Some(KeyCode::Tab | KeyCode::BackTab)) => self.focus = 1 - self.focus,
            (Input::Key(key), _) => _ = page.input(*key),
            (Input::Paste(text), _) => {
                page.insert_str(harmless(&text.replace("\r\n", "\n").replace('\r', "\n")));
            }
            (Input::Click(_) | Input::Wheel(..), _) => {}
        }
        Reply::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let refusal = flow(self.refusal.clone().map(Stylize::red), area.width);
        let [public, secret, error] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Fill(1),
            Constraint::Max(refusal.len() as u16),
        ])
        .areas(area);
        text::draw(frame, error, refusal);
        let subject = self.subject.as_ref().map_or("the campaign", |(_, name)| name);
        let titles = [format!("Public notes on {subject} "), "The referee's own ".into()];
        for (index, (((page, _), title), area)) in
            self.pages.iter_mut().zip(titles).zip([public, secret]).enumerate()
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
        vec![("Tab", "public or secret"), ("Ctrl-Q", "discard"), ("Esc", "save")]
    }

    fn unsaved(&mut self, game: &dyn Game) -> Option<Request> {
        self.take_in(game);
        self.request()
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }
}
