//! The selected row of a list, kept in view.

use ratatui::{
    Frame,
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use super::text;
use crate::tui::Input;

#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub index: usize,
    scroll: usize,
    /// Where the list was last drawn, for the mouse.
    area: Rect,
}

/// The selection is marked with a character too, because without colour a highlight can vanish.
pub fn marked(mut spans: Vec<Span<'static>>, selected: bool) -> Line<'static> {
    if let (true, Some(first)) = (selected, spans.first_mut()) {
        *first = first.clone().reversed();
    }
    spans.insert(0, if selected { "› ".bold().fg(text::ACCENT) } else { "  ".into() });
    spans.into()
}

/// The first row to show, so that `index` is in view with a row to spare on each side.
pub fn scrolled_to(index: usize, scroll: usize, length: usize, height: usize) -> usize {
    let margin = usize::from(height > 4);
    scroll
        .min(index.saturating_sub(margin))
        .max((index + margin + 1).saturating_sub(height))
        .min(length.saturating_sub(height))
}

/// Arrows at the right edge, where a list goes on out of sight.
pub fn draw_overflow(frame: &mut Frame, area: Rect, scroll: usize, length: usize) {
    let ends = [
        (scroll > 0, area.top(), "↑"),
        (length > scroll + usize::from(area.height), area.bottom().saturating_sub(1), "↓"),
    ];
    for (_, y, arrow) in ends.into_iter().filter(|(more, ..)| *more && !area.is_empty()) {
        text::draw(frame, Rect::new(area.right() - 1, y, 1, 1), vec![arrow.bold().into()]);
    }
}

impl Cursor {
    /// Follows a step or a click, and says whether there was one.
    pub fn steer(&mut self, input: &Input, step: Option<isize>, length: usize) -> bool {
        let clicked = match input {
            Input::Click(at) if self.area.contains(*at) => {
                Some(self.scroll + usize::from(at.y - self.area.y)).filter(|row| *row < length)
            }
            _ => None,
        };
        let wanted = clicked.or(step.map(|step| self.index.saturating_add_signed(step)));
        self.index = wanted.unwrap_or(self.index).min(length.saturating_sub(1));
        wanted.is_some()
    }

    pub fn first_shown(&self) -> usize {
        self.scroll
    }

    /// Where the selected row was last drawn.
    pub fn row_area(&self) -> Rect {
        Rect { y: self.area.y + self.index.saturating_sub(self.scroll) as u16, height: 1, ..self.area }
            .intersection(self.area)
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        length: usize,
        row: impl Fn(usize) -> Vec<Span<'static>>,
    ) {
        self.area = area;
        self.index = self.index.min(length.saturating_sub(1));
        self.scroll = scrolled_to(self.index, self.scroll, length, area.height.into());
        let rows = (self.scroll..length)
            .take(area.height.into())
            .map(|index| marked(row(index), index == self.index));
        text::draw(frame, area, rows.collect());
        draw_overflow(frame, area, self.scroll, length);
    }
}
