//! Something to read.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect, style::Stylize, text::Line};

use super::{Hints, Overlay, Reply};
use crate::{
    game::View,
    report::recap::Recap,
    tui::{
        Input,
        widgets::text::{self, flow},
    },
};

pub struct Pager {
    /// Lays the text out for a width.
    lines: Box<dyn Fn(u16) -> Vec<Line<'static>>>,
    scroll: usize,
    /// The key that Enter presses on the way out, and what to call it.
    onward: Option<(char, &'static str)>,
}

impl Pager {
    pub fn new(lines: impl Fn(u16) -> Vec<Line<'static>> + 'static) -> Self {
        Self { lines: Box::new(lines), scroll: 0, onward: None }
    }

    /// Plain text whose first line is its title.
    pub fn text(text: String) -> Self {
        let (title, body) = text
            .split_once('\n')
            .map_or((text.clone(), String::new()), |(title, body)| (title.into(), body.into()));
        Self::new(move |width| flow([format!("{title}\n").bold(), body.clone().into()], width))
    }

    pub fn recap(recap: Recap) -> Self {
        Self::new(move |width| {
            let mut lines = flow([format!("{}\n", recap.title).bold(), recap.dates.clone().dim()], width);
            for (heading, entries) in &recap.parts {
                lines.extend([Line::default(), heading.bold().into()]);
                lines.extend(
                    entries
                        .iter()
                        .flat_map(|entry| flow([entry.clone().into()], width - 1))
                        .map(text::indented),
                );
            }
            lines.extend(flow(["\nFor the group's chat, as Markdown: tenfoot do recap".dim()], width));
            lines
        })
    }

    #[must_use]
    pub fn leading_to(self, onward: Option<(char, &'static str)>) -> Self {
        Self { onward, ..self }
    }
}

impl Overlay for Pager {
    fn handle(&mut self, input: &Input, _: &dyn View) -> Reply {
        let step = input.step_or_jk().or((input.code() == Some(KeyCode::Char(' '))).then_some(10));
        self.scroll = self.scroll.saturating_add_signed(step.unwrap_or(0));
        match (input.code(), self.onward) {
            (Some(KeyCode::Enter), Some((key, _))) => Reply::Press(key),
            (Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?')), _) => Reply::Close,
            // A referee with people waiting need not close it first.
            (Some(KeyCode::Char(key)), _) if step.is_none() => Reply::Press(key),
            _ => Reply::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        text::draw_scrolled(frame, area, (self.lines)(area.width.min(120)), &mut self.scroll, "more");
    }

    fn hints(&self) -> Hints {
        let onward = self.onward.map(|(_, label)| ("Enter", label));
        onward.into_iter().chain([("↑↓", "scroll"), ("Space", "page"), ("Esc", "back")]).collect()
    }
}
