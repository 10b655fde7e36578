//! Turns each operating system's terminal events into the same `Input`.
//!
//! Unix events need almost no work. Windows also reports key releases, reports AltGr as Ctrl with Alt, and
//! delivers a paste as a burst of keys. A burst of one repeated character is taken for a held key.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::Input;
use crate::text::CollectVec;

/// The characters that a dead key reports on release, having reported nothing when it was pressed.
const ACCENTS: &str = "´¨¸˛ˇ˘˙˝˚¯΄";

/// The way in which a terminal reports its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Console {
    /// The terminal marks a paste as one, and reports no key releases.
    Unix,
    /// The terminal reports key releases, and a paste arrives as keys.
    Windows,
}

impl Console {
    pub const HERE: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };

    /// Keys that follow each other within this time are one burst, which no hand could type.
    pub(super) fn burst_gap(self) -> Option<Duration> {
        (self == Self::Windows).then_some(Duration::from_millis(5))
    }
}

/// Translates events, and remembers enough to pair each key's release with its press.
pub struct Keyboard {
    console: Console,
    /// The letters that are down.
    held: Vec<char>,
}

impl Keyboard {
    pub fn new(console: Console) -> Self {
        Self { console, held: Vec::new() }
    }

    /// Translates events that arrived together. On Windows, a run of text keys among them becomes one paste.
    pub fn read(&mut self, burst: impl IntoIterator<Item = Event>) -> Vec<Input> {
        let inputs = burst.into_iter().filter_map(|event| self.input(event)).collect_vec();
        if self.console == Console::Unix {
            return inputs;
        }
        let mut joined = Vec::new();
        for run in inputs.chunk_by(|input, next| pasted_char(input).is_some() && pasted_char(next).is_some())
        {
            // A key that is held down repeats, and is not a paste.
            if run.iter().all(|key| *key == run[0]) {
                joined.extend_from_slice(run);
            } else {
                joined.push(Input::Paste(run.iter().filter_map(pasted_char).collect()));
            }
        }
        joined
    }

    fn input(&mut self, event: Event) -> Option<Input> {
        match event {
            Event::Key(key) => self.key(key).map(Input::Key),
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::Mouse(mouse) => {
                let position = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(position)),
                    MouseEventKind::ScrollUp => Some(Input::Wheel(-1, position)),
                    MouseEventKind::ScrollDown => Some(Input::Wheel(1, position)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The key press that an event amounts to. Most releases amount to none.
    fn key(&mut self, KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Option<KeyEvent> {
        let KeyCode::Char(letter) = code else {
            return (kind != KeyEventKind::Release).then(|| KeyEvent::new(code, modifiers));
        };
        let (ctrl, alt) = (modifiers.contains(KeyModifiers::CONTROL), modifiers.contains(KeyModifiers::ALT));
        if kind == KeyEventKind::Release {
            // Shift or AltGr may be let go first, so a key need not come up as the letter that went down.
            let held_index =
                self.held.iter().position(|held| *held == letter).or(self.held.len().checked_sub(1));
            let was_pressed = held_index.map(|index| self.held.remove(index)).is_some();
            // Alt with a number on the keypad gives only a release.
            let is_typed = !was_pressed && !ctrl && !letter.is_ascii() && !ACCENTS.contains(letter);
            return is_typed.then(|| KeyEvent::new(code, KeyModifiers::NONE));
        }
        if self.console == Console::Windows && !self.held.contains(&letter) {
            self.held.push(letter);
        }
        Some(match (ctrl, alt) {
            // AltGr comes as Ctrl with Alt. A plain letter or digit means that AltGr changed nothing.
            (true, true) if !letter.is_ascii_alphanumeric() => KeyEvent::new(code, KeyModifiers::NONE),
            // Caps Lock changes the letter, and not the meaning.
            (true, false) => KeyEvent::new(KeyCode::Char(letter.to_ascii_lowercase()), KeyModifiers::CONTROL),
            _ => KeyEvent::new(code, modifiers),
        })
    }
}

/// The text that a key stands for in a paste, where a bare line feed comes as Ctrl-Enter or Ctrl-J.
fn pasted_char(input: &Input) -> Option<char> {
    match (input, input.code()) {
        (Input::Key(KeyEvent { code: KeyCode::Enter, .. }), _) => Some('\n'),
        (_, Some(KeyCode::Tab)) => Some('\t'),
        (_, Some(KeyCode::Char(letter))) => Some(letter),
        _ => input.is_ctrl('j').then_some('\n'),
    }
}
