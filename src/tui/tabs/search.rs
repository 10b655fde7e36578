//! The search box that `/` opens on the Book and the Journal.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect, style::Stylize, text::Span};

use crate::{
    tui::{
        Input,
        widgets::{text, text_input::TextInput},
    },
    words::fold,
};

#[derive(Default)]
pub struct Search {
    field: TextInput,
    pub typing: bool,
}

/// What a search box made of some input.
#[derive(PartialEq, Eq)]
pub enum Taken {
    No,
    Yes,
    Changed,
}

impl Search {
    /// The words to look for, folded.
    pub fn words(&self) -> Vec<String> {
        self.field.text().split_whitespace().map(fold).filter(|word| !word.is_empty()).collect()
    }

    pub fn is_shown(&self) -> bool {
        self.typing || !self.field.text().is_empty()
    }

    pub fn handle(&mut self, input: &Input) -> Taken {
        match input.code() {
            Some(KeyCode::Esc) if self.is_shown() => {
                *self = Self::default();
                return Taken::Changed;
            }
            Some(KeyCode::Char('/')) if !self.typing => self.typing = true,
            Some(KeyCode::Enter) if self.typing => self.typing = false,
            _ if !self.typing || input.step().is_some() || matches!(input, Input::Click(_)) => {
                return Taken::No;
            }
            _ if self.field.handle(input) => return Taken::Changed,
            _ => {}
        }
        Taken::Yes
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        if self.typing {
            self.field.draw(frame, area, "Search: ".bold(), Span::default());
        } else {
            text::draw(
                frame,
                area,
                vec![
                    vec!["Search: ".bold(), self.field.text().to_owned().into(), "  Esc clears it".dim()]
                        .into(),
                ],
            );
        }
    }
}

pub fn has_all(words: &[String], text: &str) -> bool {
    let text = fold(text);
    words.iter().all(|word| text.contains(word))
}
