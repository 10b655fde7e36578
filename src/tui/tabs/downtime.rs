//! The Downtime tab: one row for each character, of whatever figures the rule set gives.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    engine::Row,
    model::Id,
    report::overview::Overview,
    tui::{
        Input,
        widgets::{
            cursor::Cursor,
            sheet,
            text::{self, fit},
        },
    },
};

#[derive(Default)]
pub struct Downtime {
    cursor: Cursor,
}

impl Downtime {
    pub fn selected(&self, overview: &Overview) -> Option<Id> {
        overview.downtime.get(self.cursor.index).map(|(id, _)| *id)
    }

    /// Says whether the input was for this tab.
    pub fn handle(&mut self, input: &Input, overview: &Overview) -> bool {
        self.cursor.steer(input, input.step_or_jk(), overview.downtime.len())
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, overview: &Overview) {
        let board = &overview.downtime;
        let Some((_, chosen)) = board.get(self.cursor.index).or(board.last()) else { return };
        let widest = |column: usize| {
            board
                .iter()
                .filter_map(|(_, rows)| rows.get(column))
                .map(|row| row.value.width().max(row.label.width()))
                .max()
        };
        let widths: Vec<usize> = (0..chosen.len()).filter_map(widest).collect();
        let name_width = usize::from(area.width)
            .saturating_sub(widths.iter().map(|width| width + 2).sum::<usize>() + 2)
            .clamp(6, 24);
        let cells = |rows: &[Row], cell: fn(&Row) -> &str| {
            rows.iter()
                .zip(&widths)
                .map(|(row, width)| format!("  {}", fit(cell(row), *width)))
                .collect::<String>()
        };

        let reasons: Vec<_> = chosen
            .iter()
            .filter(|row| !row.why.is_empty())
            .map(|row| Row::new(&row.label, "", &row.why))
            .collect();
        let reasons = sheet::rows(&reasons, area.width - 2);
        let rows = (board.len() as u16).min(area.height / 2);
        let [heading, list, _, below] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(rows),
            Constraint::Length(1),
            Constraint::Fill(1),
        ])
        .areas(area);
        text::draw(
            frame,
            heading,
            vec![Line::from(format!("  {}{}", fit("", name_width), cells(chosen, |row| &row.label)).dim())],
        );
        self.cursor.draw(frame, list, board.len(), |index| {
            let (id, rows) = &board[index];
            let name = overview.roster.iter().find(|entry| entry.id == *id).map_or("", |entry| &entry.name);
            vec![fit(name, name_width).bold(), Span::from(cells(rows, |row| &row.value))]
        });
        text::draw(frame, below.inner(Margin::new(1, 0)), reasons);
    }
}
