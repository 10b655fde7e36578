//! The Downtime tab: a row for each character, with whatever figures the rule set gives. The reasons for the
//! selected character's figures are shown underneath.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    style::Stylize,
    text::Span,
};
use unicode_width::UnicodeWidthStr;

use crate::{
    core::{engine::Row, model::Id, report::overview::Overview},
    text::CollectVec,
    tui::{
        Input,
        widgets::{cursor::Cursor, fitting::fit, render, sheet},
    },
};

/// The tab's selection. Its figures are read from the `Overview` at each frame.
#[derive(Default)]
pub struct DowntimeTab {
    cursor: Cursor,
}

impl DowntimeTab {
    pub fn selected(&self, overview: &Overview) -> Option<Id> {
        overview.downtime.get(self.cursor.index).map(|(id, _)| *id)
    }

    /// Says whether the input was for this tab.
    pub fn handle(&mut self, input: &Input, overview: &Overview) -> bool {
        self.cursor.handle_move(input, input.step_or_end(), overview.downtime.len())
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, overview: &Overview) {
        let characters = &overview.downtime;
        let Some((_, selected_figures)) = characters.get(self.cursor.index).or(characters.last()) else {
            return;
        };
        let widest = |column: usize| {
            characters
                .iter()
                .filter_map(|(_, rows)| rows.get(column))
                .map(|row| row.value.width().max(row.label.width()))
                .max()
        };
        let widths = (0..selected_figures.len()).filter_map(widest).collect_vec();
        let name_width = usize::from(area.width)
            .saturating_sub(widths.iter().map(|width| width + 2).sum::<usize>() + 2)
            .clamp(6, 24);
        let cells = |rows: &[Row], cell: fn(&Row) -> &str| {
            rows.iter()
                .zip(&widths)
                .map(|(row, width)| format!("  {}", fit(cell(row), *width)))
                .collect::<String>()
        };

        let reasons = selected_figures
            .iter()
            .filter(|row| !row.why.is_empty())
            .map(|row| Row::new(&row.label, "", &row.why))
            .collect_vec();
        let reasons = sheet::rows(&reasons, area.width - 2);
        let rows = (characters.len() as u16).min(area.height / 2);
        let [heading, list, _, below] =
            Layout::vertical([Length(1), Length(rows), Length(1), Fill(1)]).areas(area);
        let labels = format!("  {}{}", fit("", name_width), cells(selected_figures, |row| &row.label));
        render::draw(frame, heading, vec![labels.dim().into()]);
        self.cursor.draw(frame, list, characters.len(), |index| {
            let (id, rows) = &characters[index];
            let name = overview.roster.iter().find(|entry| entry.id == *id).map_or("", |entry| &entry.name);
            vec![fit(name, name_width).bold(), Span::from(cells(rows, |row| &row.value))]
        });
        render::draw(frame, below.inner(Margin::new(1, 0)), reasons);
    }
}
