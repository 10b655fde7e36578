//! Makes every system's events into the same `Input`.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::Input;

/// What a dead key gives on release, having given nothing when it was pressed.
const ACCENTS: &str = "´¨¸˛ˇ˘˙˝˚¯΄";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Console {
    /// It marks a paste, and reports no releases.
    Unix,
    /// A paste arrives as keys.
    Windows,
}

impl Console {
    pub const HERE: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };

    /// Keys that follow each other within this time are one burst, which no hand could type.
    pub(super) fn burst_gap(self) -> Option<Duration> {
        (self == Self::Windows).then_some(Duration::from_millis(5))
    }
}

pub struct Keyboard {
    console: Console,
    /// The letters that are down.
    held: Vec<char>,
}

impl Keyboard {
    pub fn new(console: Console) -> Self {
        Self { console, held: Vec::new() }
    }

    /// `burst` is events that came together.
    pub fn read(&mut self, burst: impl IntoIterator<Item = Event>) -> Vec<Input> {
        let inputs: Vec<_> = burst.into_iter().filter_map(|event| self.input(event)).collect();
        if self.console == Console::Unix {
            return inputs;
        }
        let runs = inputs.chunk_by(|one, next| pasted(one).is_some() && pasted(next).is_some());
        // A key that is held down repeats, and is no paste.
        let joined = runs.flat_map(|run| match run {
            [first, rest @ ..] if rest.iter().any(|key| key != first) => {
                vec![Input::Paste(run.iter().filter_map(pasted).collect())]
            }
            _ => run.to_vec(),
        });
        joined.collect()
    }

    fn input(&mut self, event: Event) -> Option<Input> {
        match event {
            Event::Key(key) => self.key(key).map(Input::Key),
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(at)),
                    MouseEventKind::ScrollUp => Some(Input::Wheel(-1, at)),
                    MouseEventKind::ScrollDown => Some(Input::Wheel(1, at)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn key(&mut self, KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Option<KeyEvent> {
        let KeyCode::Char(letter) = code else {
            return (kind != KeyEventKind::Release).then(|| KeyEvent::new(code, modifiers));
        };
        let (ctrl, alt) = (modifiers.contains(KeyModifiers::CONTROL), modifiers.contains(KeyModifiers::ALT));
        if kind == KeyEventKind::Release {
            // Shift or AltGr may be let go first, so a key need not come up as the letter that went down.
            let down = self.held.iter().position(|held| *held == letter).or(self.held.len().checked_sub(1));
            let pressed = down.map(|at| self.held.remove(at)).is_some();
            // Alt with a number on the keypad gives only a release.
            let typed = !pressed && !ctrl && !letter.is_ascii() && !ACCENTS.contains(letter);
            return typed.then(|| KeyEvent::new(code, KeyModifiers::NONE));
        }
        if self.console == Console::Windows && !self.held.contains(&letter) {
            self.held.push(letter);
        }
        Some(match (ctrl, alt) {
            // AltGr is both. Where it has no letter of its own, the key's plain one is reported.
            (true, true) if !letter.is_ascii_alphanumeric() => KeyEvent::new(code, KeyModifiers::NONE),
            // Caps Lock changes the letter, and not the meaning.
            (true, false) => KeyEvent::new(KeyCode::Char(letter.to_ascii_lowercase()), KeyModifiers::CONTROL),
            _ => KeyEvent::new(code, modifiers),
        })
    }
}

/// The text that a key stands for in a paste, where a bare line feed comes as Ctrl-Enter or Ctrl-J.
fn pasted(input: &Input) -> Option<char> {
    match (input, input.code()) {
        (Input::Key(KeyEvent { code: KeyCode::Enter, .. }), _) => Some('\n'),
        (_, Some(KeyCode::Tab)) => Some('\t'),
        (_, Some(KeyCode::Char(letter))) => Some(letter),
        _ => input.is_ctrl('j').then_some('\n'),
    }
}
