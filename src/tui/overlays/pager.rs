//! Something to read.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect, style::Stylize, text::Line};

use super::{Hints, Overlay, Reply, Sharing};
use crate::{
    engine::Row,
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
    /// The play session, if this is its recap.
    session: Option<i64>,
}

impl Pager {
    pub fn new(lines: impl Fn(u16) -> Vec<Line<'static>> + 'static) -> Self {
        Self { lines: Box::new(lines), scroll: 0, onward: None, session: None }
    }

    /// Plain text whose first line is its title.
    pub fn text(text: String) -> Self {
        let (title, body) = text
            .split_once('\n')
            .map_or((text.clone(), String::new()), |(title, body)| (title.into(), body.into()));
        Self::new(move |width| flow([format!("{title}\n").bold(), body.clone().into()], width))
    }

    pub fn recap(recap: Recap) -> Self {
        let session = Some(recap.session);
        let lines = move |width| {
            let mut lines = flow([format!("{}\n", recap.title).bold(), recap.dates.clone().dim()], width);
            for chapter in &recap.chapters {
                lines.push(Line::default());
                lines.extend(flow([chapter.heading.clone().bold().fg(text::ACCENT)], width));
                lines.extend(
                    chapter
                        .lines
                        .iter()
                        .flat_map(|(_, line)| flow([line.clone().into()], width - 1))
                        .map(text::indented),
                );
            }
            let totals: Vec<_> =
                recap.totals.iter().map(|total| Row::new(&total.name, "", total.described())).collect();
            if !totals.is_empty() {
                lines.extend([Line::default(), "In all".bold().fg(text::ACCENT).into()]);
            }
            lines
                .extend(crate::tui::widgets::sheet::rows(&totals, width - 1).into_iter().map(text::indented));
            lines
        };
        Self { session, ..Self::new(lines) }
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
        if let Some(session) = self.session.filter(|_| input.code() == Some(KeyCode::Char('p'))) {
            return Reply::Share(Sharing::Page(session));
        }
        match (input.code(), self.onward) {
            (Some(KeyCode::Enter), Some((key, _))) => Reply::Press(key),
            (Some(KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?')), _) => Reply::Close,
            // A referee with people waiting need not close it first.
            (Some(KeyCode::Char(key)), _) if step.is_none() => Reply::Press(key),
            _ => Reply::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        text::draw_scrolled(frame, area, (self.lines)(area.width.min(140)), &mut self.scroll, "more");
    }

    fn hints(&self) -> Hints {
        let onward = self.onward.map(|(_, label)| ("Enter", label));
        let sharing = self.session.iter().flat_map(|_| [("p", "page for the chat"), ("H", "take home")]);
        onward.into_iter().chain(sharing).chain([("↑↓", "scroll"), ("Esc", "back")]).collect()
    }
}
