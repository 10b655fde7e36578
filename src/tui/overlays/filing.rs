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

use super::{Hints, Overlay, Reply, Room, Sharing, menu::{Lead, Menu}, notes};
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

/// As the last part of a path to import, this stands for every file in the folder.
pub const WHOLE_FOLDER: &str = "*";

impl Menu {
    /// Asks whether to follow the `unconfirmed` originals, if there are any, and offers each of `paths`.
    pub fn importing(unconfirmed: &BTreeMap<String, PathBuf>, paths: Vec<PathBuf>) -> Self {
        let mut title = String::new();
        let mut items = Vec::new();
        for (name, path) in unconfirmed {
            title += &format!("{name} is said to come from {}\n", path.display());
        }
        if !unconfirmed.is_empty() {
            let yes = Filing::Follow(unconfirmed.clone());
            let no = Filing::StopFollowing(unconfirmed.keys().cloned().collect());
            let answers = [
                ("Follow", "and copy its text into the campaign's folder", yes),
                ("Do not follow", "and use the campaign's own copy", no),
            ];
            for (label, note, filing) in answers {
                let lead: Lead = Box::new(move |_| Reply::File(filing.clone()));
                items.push((label.to_owned(), note.to_owned(), lead));
            }
        }
        for path in paths {
            let label = if path.ends_with(WHOLE_FOLDER) {
                "All of them".to_owned()
            } else {
                words::harmless(&path.file_name().unwrap_or_default().to_string_lossy())
            };
            let lead: Lead = Box::new(move |_| Reply::Share(Sharing::Import(path.clone(), None)));
            items.push((label, String::new(), lead));
        }
        Self::new(&words::harmless(&(title + "Import which?")), !unconfirmed.is_empty(), items)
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
