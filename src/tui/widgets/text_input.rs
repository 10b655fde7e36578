//! One line of typed text.

use crossterm::event::Event;
use ratatui::{
    Frame,
    layout::{Position, Rect},
    text::Span,
    widgets::Paragraph,
};
use tui_input::backend::crossterm::EventHandler;

use crate::{language::LONGEST_LINE, tui::Input, words::harmless};

#[derive(Clone, Debug, Default)]
pub struct TextInput(tui_input::Input);

impl TextInput {
    pub fn new(text: impl Into<String>) -> Self {
        Self(tui_input::Input::new(text.into()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn is_at_end(&self) -> bool {
        self.0.cursor() == self.text().chars().count()
    }

    /// Says whether the text changed.
    pub fn handle(&mut self, input: &Input) -> bool {
        match input {
            Input::Key(key) => self.0.handle_event(&Event::Key(*key)).is_some_and(|changed| changed.value),
            Input::Paste(pasted) => {
                // One more than the limit is enough to be refused for it.
                let pasted: String =
                    pasted.trim_matches(['\r', '\n']).chars().take(LONGEST_LINE + 1).collect();
                let pasted = harmless(&pasted.replace("\r\n", " ").replace(['\r', '\n'], " "));
                let cursor = self.0.cursor();
                let text = self
                    .text()
                    .chars()
                    .take(cursor)
                    .chain(pasted.chars())
                    .chain(self.text().chars().skip(cursor))
                    .collect();
                self.0 = tui_input::Input::new(text).with_cursor(cursor + pasted.chars().count());
                true
            }
            Input::Click(_) | Input::Wheel(..) => false,
        }
    }

    /// Draws it between `before` and `after`, with the terminal's cursor in it.
    pub fn draw(&self, frame: &mut Frame, area: Rect, before: Span<'static>, after: Span<'static>) {
        let lead = (before.width() as u16).min(area.width);
        let room = Rect { x: area.x + lead, width: area.width - lead, ..area };
        if room.is_empty() {
            return;
        }
        let scroll = self.0.visual_scroll(usize::from(room.width) - 1);
        let line = ratatui::text::Line::from(vec![self.text().replace('\n', "¶").into(), after]);
        frame.render_widget(before, area);
        frame.render_widget(Paragraph::new(line).scroll((0, scroll.try_into().unwrap_or(u16::MAX))), room);
        frame.set_cursor_position(Position::new(
            room.x + self.0.visual_cursor().saturating_sub(scroll) as u16,
            room.y,
        ));
    }
}
