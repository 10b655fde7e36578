//! The selected row of a list: moving it, marking it and keeping it in view.

use ratatui::{
    Frame,
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use super::{fitting, render};
use crate::{text::CollectVec, tui::Input};

/// A list's selected row and scroll position. The list's rows belong to its owner.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub index: usize,
    /// Whether no row is marked as selected.
    pub is_hidden: bool,
    scroll: usize,
    /// Where the list was last drawn, for the mouse.
    area: Rect,
}

/// Makes a list row. The selected one gets an arrow as well as a highlight, which can vanish without colour.
pub fn marked(mut spans: Vec<Span<'static>>, selected: bool) -> Line<'static> {
    if selected && let Some(first) = spans.first_mut() {
        *first = first.clone().reversed();
    }
    spans.insert(0, if selected { "› ".bold().fg(fitting::ACCENT) } else { "  ".into() });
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

/// Draws arrows at the right edge where a list goes on out of sight. Each says how many rows are hidden, if that
/// covers no text.
pub fn draw_overflow(frame: &mut Frame, area: Rect, scroll: usize, length: usize) {
    if area.is_empty() {
        return;
    }
    let below = length.saturating_sub(scroll + usize::from(area.height));
    for (y, hidden, arrow) in [(area.top(), scroll, "↑"), (area.bottom() - 1, below, "↓")] {
        if hidden == 0 {
            continue;
        }
        let count = Span::from(format!(" +{hidden} ")).dim();
        let edge = area.right() - 1;
        let start = edge.saturating_sub(count.width() as u16).max(area.left());
        if (start..edge).all(|x| frame.buffer_mut()[(x, y)].symbol() == " ") {
            render::draw(frame, Rect::new(start, y, edge - start, 1), vec![count.into()]);
        }
        render::draw(frame, Rect::new(edge, y, 1, 1), vec![arrow.bold().into()]);
    }
}

impl Cursor {
    /// Moves by `step` or to a clicked row, among `length` rows, and says whether there was either.
    pub fn handle_move(&mut self, input: &Input, step: Option<isize>, length: usize) -> bool {
        let clicked = match input {
            Input::Click(position) if self.area.contains(*position) => {
                let row = self.scroll + usize::from(position.y - self.area.y);
                (row < length).then_some(row)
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

    /// Draws the part of a list that is in view. `row` gives the spans of the row at an index.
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
            .map(|index| marked(row(index), index == self.index && !self.is_hidden));
        render::draw(frame, area, rows.collect_vec());
        draw_overflow(frame, area, self.scroll, length);
    }
}
