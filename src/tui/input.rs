//! What the user did, without the events that mean nothing here.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Position;

const PAGE: isize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    /// Only ever text: it fires no one-key commands.
    Paste(String),
    Click(Position),
    Wheel(isize, Position),
}

impl Input {
    /// The key, if it was pressed without Ctrl or Alt.
    pub(super) fn code(&self) -> Option<KeyCode> {
        let Self::Key(key) = self else { return None };
        (!key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT)).then_some(key.code)
    }

    pub(super) fn is_ctrl(&self, letter: char) -> bool {
        matches!(self, Self::Key(key) if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter))
    }

    /// The one-letter command that the input stands for. Ctrl-Z is undo, and Ctrl-Y is redo.
    pub(super) fn letter(&self) -> Option<char> {
        match self.code() {
            Some(KeyCode::Char(letter)) => Some(letter),
            _ if self.is_ctrl('z') => Some('u'),
            _ if self.is_ctrl('y') => Some('U'),
            _ => None,
        }
    }

    /// How far it moves in a list where letters are for typing.
    pub(super) fn step(&self) -> Option<isize> {
        match (self, self.code()) {
            (Self::Wheel(step, _), _) => Some(*step),
            (_, Some(KeyCode::Up)) => Some(-1),
            (_, Some(KeyCode::Down)) => Some(1),
            (_, Some(KeyCode::PageUp)) => Some(-PAGE),
            (_, Some(KeyCode::PageDown)) => Some(PAGE),
            _ => None,
        }
    }

    /// How far it moves in a list where they are not.
    pub(super) fn step_or_jk(&self) -> Option<isize> {
        match self.code() {
            Some(KeyCode::Char('k')) => Some(-1),
            Some(KeyCode::Char('j')) => Some(1),
            Some(KeyCode::Home) => Some(isize::MIN),
            Some(KeyCode::End) => Some(isize::MAX),
            _ => self.step(),
        }
    }

    pub(super) fn sideways(&self) -> Option<isize> {
        match self.code()? {
            KeyCode::Left | KeyCode::BackTab => Some(-1),
            KeyCode::Right | KeyCode::Tab => Some(1),
            _ => None,
        }
    }
}
