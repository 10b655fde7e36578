//! Bringing the referee's own material in: a file by its path, or a place or a table as typed text.

use std::{collections::BTreeMap, path::PathBuf};

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Span,
};
use ratatui_textarea::TextArea;

use super::{Hints, Overlay, Reply, Room, Sharing, notes};
use crate::{
    game::View,
    store::Filing,
    tui::{
        input::Input,
        widgets::{
            text::{self, flow},
            text_input::TextInput,
        },
    },
    words,
};

/// Asks whether to follow the originals that the campaign's folder names, each under its adventure's name.
pub struct FollowQuestion(pub BTreeMap<String, PathBuf>);

impl Overlay for FollowQuestion {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Reply {
        match input.code() {
            Some(KeyCode::Char('y')) => Reply::File(Filing::Follow(self.0.clone())),
            Some(KeyCode::Char('n')) => Reply::File(Filing::StopFollowing(self.0.keys().cloned().collect())),
            Some(KeyCode::Esc) => Reply::Close,
            _ => Reply::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let question = "Follow these files? Their text will be copied into the campaign's folder.";
        let mut lines = flow([question.bold()], area.width);
        for (name, path) in &self.0 {
            let claim = words::harmless(&format!("{name} is said to come from {}", path.display()));
            lines.extend(flow([claim.into()], area.width));
        }
        text::draw(frame, area, lines);
    }

    fn hints(&self) -> Hints {
        vec![("y", "follow"), ("n", "use the campaign's copies"), ("Esc", "back")]
    }
}

#[derive(Default)]
pub struct PathBox {
    path: TextInput,
    refusal: Option<String>,
}

impl PathBox {
    pub fn holding(typed: &str) -> Self {
        Self { path: TextInput::new(typed), refusal: None }
    }
}

/// A file that is dropped on a terminal comes in quotes, or with its spaces escaped.
pub fn path_meant(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let typed = if cfg!(windows) { typed.to_owned() } else { typed.replace("\\ ", " ") };
    typed
        .strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or(PathBuf::from(&typed), |(rest, home)| home.join(rest))
}

impl Overlay for PathBox {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Reply {
        match input.code() {
            Some(KeyCode::Esc) => return Reply::Close,
            Some(KeyCode::Enter) => {
                return Reply::Share(Sharing::Import(path_meant(self.path.text()), None));
            }
            _ if self.path.handle(input) => self.refusal = None,
            _ => {}
        }
        Reply::Stay
    }

    fn room(&self, _: u16) -> Room {
        Room::Bottom(4)
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [above, line] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let advice = "Type the path of an adventure, a character's file or a folder of those, or drop it on this window. Enter alone lists your exports and earlier texts.".into();
        text::draw(frame, above, flow([self.refusal.clone().map_or(advice, Stylize::red)], area.width));
        self.path.draw(frame, line, "File: ".bold(), Span::default());
    }

    fn hints(&self) -> Hints {
        vec![("Enter", "import"), ("Esc", "back")]
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }
}

pub struct Writer {
    advice: &'static str,
    page: TextArea<'static>,
    began: String,
    /// Whether it holds the whole typed file, and not something to add to it.
    is_whole: bool,
    refusal: Option<String>,
}

impl Writer {
    pub fn new(advice: &'static str, text: String, is_whole: bool) -> Self {
        Self { advice, page: notes::page_of(&text), began: text, is_whole, refusal: None }
    }
}

impl Overlay for Writer {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Reply {
        match input.code() {
            _ if input.is_ctrl('q') => return Reply::Close,
            code if code == Some(KeyCode::Esc) || input.is_ctrl('s') => {
                return self.filing().map_or(Reply::Close, Reply::File);
            }
            _ => notes::type_on(&mut self.page, input),
        }
        Reply::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let advice = flow([self.refusal.clone().map_or(self.advice.dim(), Stylize::red)], area.width);
        let [above, page] =
            Layout::vertical([Constraint::Length(advice.len() as u16 + 1), Constraint::Fill(1)]).areas(area);
        text::draw(frame, above, advice);
        frame.render_widget(&self.page, page);
    }

    fn hints(&self) -> Hints {
        vec![("Ctrl-Q", "discard"), ("Esc", "save")]
    }

    fn filing(&self) -> Option<Filing> {
        let text = self.typed()?;
        // What is pasted may bring its own heading.
        let own = text.strip_prefix(&self.began).filter(|rest| {
            rest.starts_with(|c: char| c == '#' || c == '*' || c == '|' || c.is_ascii_digit())
        });
        Some(match self.is_whole {
            true => Filing::Rewrite { was: self.began.clone(), text },
            false => Filing::Add(own.map_or(text.clone(), str::to_owned)),
        })
    }

    fn typed(&self) -> Option<String> {
        Some(self.page.lines().join("\n")).filter(|text| text.trim() != self.began.trim())
    }

    fn refused(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }
}
