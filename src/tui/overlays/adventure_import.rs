//! The overlays that bring in the referee's material: a file by its path, or a typed place or table.

use std::path::PathBuf;

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Span,
};
use ratatui_textarea::TextArea;

use super::{FileTransfer, Hints, Overlay, Placement, Response, notes};
use crate::{
    core::game::View,
    store::AdventureChange,
    text::{self, CollectVec, SortedMap},
    tui::{
        input::Input,
        widgets::{fitting::wrap, render, text_input::TextInput},
    },
};

/// Asks whether to follow originals, which are the outside files that adventures were imported from. To
/// follow one is to go on copying its text into the campaign. The map is keyed by the adventure's name.
pub struct FollowQuestion(pub SortedMap<String, PathBuf>);

impl Overlay for FollowQuestion {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Response {
        match input.code() {
            Some(KeyCode::Char('y')) => Response::File(AdventureChange::Follow(self.0.clone())),
            Some(KeyCode::Char('n')) => {
                Response::File(AdventureChange::StopFollowing(self.0.keys().cloned().collect_vec()))
            }
            Some(KeyCode::Esc) => Response::Close,
            _ => Response::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let question = "Follow these files? Their text will be copied into the campaign's folder.";
        let mut lines = wrap([question.bold()], area.width);
        for (name, path) in &self.0 {
            let claim = text::harmless(&format!("{name} is said to come from {}", path.display()));
            lines.extend(wrap([claim.into()], area.width));
        }
        render::draw(frame, area, lines);
    }

    fn hints(&self) -> Hints {
        vec![("y", "follow"), ("n", "use the campaign's copies"), ("Esc", "back")]
    }
}

/// Asks for the path of a file or a folder to import.
#[derive(Default)]
pub struct PathInput {
    path: TextInput,
    refusal: Option<String>,
}

/// Reads a typed path. It expands `~/`, and removes the quotes or escapes that a dropped file comes with.
pub fn parse_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let typed = if cfg!(windows) { typed.to_owned() } else { typed.replace("\\ ", " ") };
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(&typed),
    }
}

impl Overlay for PathInput {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Response {
        match input.code() {
            Some(KeyCode::Esc) => return Response::Close,
            Some(KeyCode::Enter) => {
                return Response::Share(FileTransfer::Import(parse_path(self.path.text()), None));
            }
            _ if self.path.handle(input) => self.refusal = None,
            _ => {}
        }
        Response::Stay
    }

    fn placement(&self, _: u16) -> Placement {
        Placement::Bottom(4)
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [above, line] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let advice = "Type the path of an adventure, a character's file or a folder of those, or drop it on this window. Enter alone lists your exports and earlier texts.".into();
        render::draw(frame, above, wrap([self.refusal.clone().map_or(advice, Stylize::red)], area.width));
        self.path.draw(frame, line, "File: ".bold(), Span::default());
    }

    fn hints(&self) -> Hints {
        vec![("Enter", "import"), ("Esc", "back")]
    }

    fn show_refusal(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }
}

/// Whether an editor holds something to add to the file of typed material, or the whole of that file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EditorScope {
    Addition,
    WholeFile,
}

/// The editor for places and tables that are typed or pasted into the campaign.
pub struct AdventureEditor {
    advice: &'static str,
    editor: TextArea<'static>,
    initial_text: String,
    scope: EditorScope,
    refusal: Option<String>,
}

impl AdventureEditor {
    pub fn new(advice: &'static str, text: String, scope: EditorScope) -> Self {
        let editor = notes::text_area_with(&text);
        Self { advice, editor, initial_text: text, scope, refusal: None }
    }
}

impl Overlay for AdventureEditor {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Response {
        match input.code() {
            _ if input.is_ctrl('q') => return Response::Close,
            code if code == Some(KeyCode::Esc) || input.is_ctrl('s') => {
                return self.saving_change().map_or(Response::Close, Response::File);
            }
            _ => notes::edit_text_area(&mut self.editor, input),
        }
        Response::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let advice = wrap([self.refusal.clone().map_or(self.advice.dim(), Stylize::red)], area.width);
        let [above, below] =
            Layout::vertical([Constraint::Length(advice.len() as u16 + 1), Constraint::Fill(1)]).areas(area);
        render::draw(frame, above, advice);
        frame.render_widget(&self.editor, below);
    }

    fn hints(&self) -> Hints {
        vec![("Ctrl-Q", "discard"), ("Esc", "save")]
    }

    fn saving_change(&self) -> Option<AdventureChange> {
        let text = self.unsaved_text()?;
        if self.scope == EditorScope::WholeFile {
            return Some(AdventureChange::Rewrite { was: self.initial_text.clone(), text });
        }
        // Pasted text may bring its own heading, which then replaces the one that the editor began with.
        let begins_with_heading = |text: &str| {
            let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
            text.starts_with(['#', '*', '|'])
                || (after_number != text
                    && [". ", ") ", ": "].iter().any(|stop| after_number.starts_with(stop)))
        };
        match text.strip_prefix(&self.initial_text) {
            Some(pasted) if begins_with_heading(pasted) => Some(AdventureChange::Add(pasted.to_owned())),
            _ => Some(AdventureChange::Add(text)),
        }
    }

    fn unsaved_text(&self) -> Option<String> {
        let text = self.editor.lines().join("\n");
        (text.trim() != self.initial_text.trim()).then_some(text)
    }

    fn show_refusal(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.to_owned());
        true
    }
}
