//! What the user did, without the events that mean nothing here.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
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
    pub fn from_event(event: Event) -> Option<Self> {
        match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => Some(Self::Key(key)),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(at)),
                    MouseEventKind::ScrollUp => Some(Self::Wheel(-1, at)),
                    MouseEventKind::ScrollDown => Some(Self::Wheel(1, at)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The key, if it was pressed without Ctrl or Alt. Both together are AltGr, which types.
    pub(super) fn code(&self) -> Option<KeyCode> {
        let Self::Key(key) = self else { return None };
        (key.modifiers.contains(KeyModifiers::CONTROL) == key.modifiers.contains(KeyModifiers::ALT))
            .then_some(key.code)
    }

    pub(super) fn is_ctrl(&self, letter: char) -> bool {
        matches!(self, Self::Key(key) if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter))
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
