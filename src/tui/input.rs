//! The user's input, reduced to the keys, pastes and mouse events that the screens act on.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Position;

/// How many rows Page Up and Page Down move.
const PAGE_ROWS: isize = 10;

/// One thing that the user did. `Keyboard` makes these from the terminal's events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    /// Pasted text. Its letters never run one-key commands.
    Paste(String),
    Click(Position),
    /// A turn of the wheel, -1 for up and 1 for down, with the pointer's position.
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

    /// How many rows the input moves in a list where letters are typed as text. Up is negative.
    pub(super) fn step(&self) -> Option<isize> {
        match (self, self.code()) {
            (Self::Wheel(step, _), _) => Some(*step),
            (_, Some(KeyCode::Up)) => Some(-1),
            (_, Some(KeyCode::Down)) => Some(1),
            (_, Some(KeyCode::PageUp)) => Some(-PAGE_ROWS),
            (_, Some(KeyCode::PageDown)) => Some(PAGE_ROWS),
            _ => None,
        }
    }

    /// How many rows the input moves in a list that takes no text, where j, k, Home and End move too.
    /// Home and End give the largest steps possible, so the caller must clamp the row that it reaches.
    pub(super) fn step_or_jk(&self) -> Option<isize> {
        match self.code() {
            Some(KeyCode::Char('k')) => Some(-1),
            Some(KeyCode::Char('j')) => Some(1),
            Some(KeyCode::Home) => Some(isize::MIN),
            Some(KeyCode::End) => Some(isize::MAX),
            _ => self.step(),
        }
    }

    /// The direction, -1 or 1, of a sideways arrow, Tab or Shift-Tab.
    pub(super) fn sideways(&self) -> Option<isize> {
        match self.code()? {
            KeyCode::Left | KeyCode::BackTab => Some(-1),
            KeyCode::Right | KeyCode::Tab => Some(1),
            _ => None,
        }
    }
}
