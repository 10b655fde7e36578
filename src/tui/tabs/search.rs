//! The search box that `/` opens on the Book, Journal and Adventure tabs.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect, style::Stylize, text::Span};

use crate::{
    text::{CollectVec, fold},
    tui::{
        Input,
        widgets::{render, text_input::TextInput},
    },
};

/// The text that narrows a tab's list. It goes on applying after Enter, until Esc clears it.
#[derive(Default)]
pub struct Search {
    field: TextInput,
    /// Whether keys are going to the box.
    pub typing: bool,
}

/// Whether a search box used an input, and whether that changed its text.
#[derive(PartialEq, Eq)]
pub enum SearchResponse {
    Ignored,
    Handled,
    Changed,
}

impl Search {
    /// The words to look for, folded as `contains_all_words` needs them.
    pub fn words(&self) -> Vec<String> {
        self.field.text().split_whitespace().map(fold).filter(|word| !word.is_empty()).collect_vec()
    }

    pub fn is_shown(&self) -> bool {
        self.typing || !self.field.text().is_empty()
    }

    pub fn handle(&mut self, input: &Input) -> SearchResponse {
        match input.code() {
            Some(KeyCode::Esc) if self.is_shown() => {
                *self = Self::default();
                return SearchResponse::Changed;
            }
            Some(KeyCode::Char('/')) if !self.typing => self.typing = true,
            Some(KeyCode::Enter) if self.typing => self.typing = false,
            _ if !self.typing || input.step().is_some() || matches!(input, Input::Click(_)) => {
                return SearchResponse::Ignored;
            }
            _ if self.field.handle(input) => return SearchResponse::Changed,
            _ => {}
        }
        SearchResponse::Handled
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        if self.typing {
            self.field.draw(frame, area, "Search: ".bold(), Span::default());
        } else {
            let spans = vec!["Search: ".bold(), self.field.text().to_owned().into(), "  Esc clears it".dim()];
            render::draw(frame, area, vec![spans.into()]);
        }
    }
}

/// Whether `text` contains each of the folded `words`.
pub fn contains_all_words(words: &[String], text: &str) -> bool {
    let text = fold(text);
    words.iter().all(|word| text.contains(word))
}
