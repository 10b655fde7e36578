//! A large window: the party, the fight, the sheet and the place together, each in a box.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{Tab, Table};
use crate::{
    engine::{Part, Sheet},
    model::Viewer,
    report::{adventure::Leaf, overview::Shelf},
    tui::widgets::sheet,
    tui::{
        tabs::{adventure::marked_text, roster::List},
        widgets::text::{self, fit_name, flow, padded_area, pane},
    },
};

/// How much a window has room for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Small,
    /// Two columns of boxes, over the log.
    Large,
    /// A third column, for the place and a long log.
    Huge,
}

impl Size {
    pub fn of(area: Rect) -> Self {
        match (area.width, area.height) {
            (170.., 36..) => Self::Huge,
            (110.., 32..) => Self::Large,
            _ => Self::Small,
        }
    }
}

/// What only a large window shows. It is worked out when first drawn, and dropped at any change.
pub(super) struct Extras {
    place: Option<(String, Leaf)>,
    party: Vec<Sheet>,
}

/// The party's saves and gold in one table.
fn side_by_side(party: &[Sheet], width: u16) -> Vec<Line<'static>> {
    let Some(first) = party.first() else { return Vec::new() };
    let gold = |sheet: &Sheet| {
        sheet
            .rows(Part::Gear)
            .next()
            .map_or(String::new(), |purse| purse.value.split(' ').take(2).collect::<Vec<_>>().join(" "))
    };
    let labels =
        first.rows(Part::Saves).map(|row| row.label.clone()).chain(["Gold".into()]).collect::<Vec<_>>();
    let rows: Vec<Vec<_>> = party
        .iter()
        .map(|sheet| sheet.rows(Part::Saves).map(|row| row.value.clone()).chain([gold(sheet)]).collect())
        .collect();
    let widest = |column: usize| {
        rows.iter()
            .chain([&labels])
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width() + 1 + usize::from(column + 1 == labels.len()))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..labels.len()).map(widest).collect();
    let name_width = usize::from(width).saturating_sub(widths.iter().sum()).min(16);
    let cells = |row: &[String]| {
        Span::from(row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}")).collect::<String>())
    };
    let lines = party
        .iter()
        .zip(&rows)
        .map(|(sheet, row)| Line::from(vec![fit_name(&sheet.name, name_width).bold(), cells(row)]));
    [Line::from(vec![fit_name("", name_width).into(), cells(&labels).dim()])]
        .into_iter()
        .chain(lines)
        .collect()
}

impl Table {
    fn extras(&mut self) -> &Extras {
        self.extras.get_or_insert_with(|| {
            let view = self.saved.game.view(Viewer::Referee);
            let present =
                self.overview.roster.iter().filter(|entry| entry.shelf == Shelf::Party && !entry.is_gone());
            Extras {
                place: view.here(),
                party: present.take(30).filter_map(|entry| view.sheet(entry.id)).collect(),
            }
        })
    }

    fn place_lines(&mut self, width: u16) -> Vec<Line<'static>> {
        let Some((title, leaf)) = &self.extras().place else { return Vec::new() };
        let facts = leaf.facts.iter().take(20).flat_map(|fact| flow([fact.clone().italic()], width));
        let mut text = marked_text(leaf, "", width);
        // The box has the title already.
        text.drain(..usize::from(text.first().is_some_and(|first| first.to_string().trim() == title)));
        text.into_iter().chain(facts).collect()
    }

    /// Draws the place in at most `most` rows at the top of `area`, and returns the rest.
    pub(super) fn draw_place(&mut self, frame: &mut Frame, area: Rect, most: u16) -> Rect {
        let Some(title) = self.extras().place.as_ref().map(|(title, _)| title.clone()) else { return area };
        let lines = self.place_lines(area.width.saturating_sub(4));
        let height = if most >= area.height { most } else { most.min(lines.len().min(999) as u16 + 2) };
        let [own, rest] = Layout::vertical([Length(height), Fill(1)]).areas(area);
        let inside = padded_area(pane(frame, own, &title, false));
        let more = format!("more on the Adventure tab, {}", self.tabs().len());
        text::draw_scrolled(frame, inside, lines, &mut 0, &more);
        rest
    }

    /// Draws the party in at most `most` rows at the top of `area`, and returns the rest.
    pub(super) fn draw_party(&mut self, frame: &mut Frame, area: Rect, most: u16) -> Rect {
        let (list, has_focus) = (List::party(&self.overview, self.unfolded), self.tab == Tab::Party);
        let height = [list.height(true), list.height(false)]
            .map(|rows| rows + 2)
            .into_iter()
            .find(|rows| *rows <= most);
        let [own, rest] =
            Layout::vertical([Length(height.filter(|_| most < area.height).unwrap_or(most)), Fill(1)])
                .areas(area);
        let inside = pane(frame, own, "Party", has_focus);
        self.party.draw_list(frame, inside, &list, has_focus);
        rest
    }

    fn draw_saves(&mut self, frame: &mut Frame, area: Rect) {
        let inside = padded_area(pane(frame, area, "Saves and gold", false));
        text::draw(frame, inside, side_by_side(&self.extras().party, inside.width));
    }

    /// For the Party and Fight tabs. `has_place` is whether the place is among these boxes.
    pub(super) fn draw_panes(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        has_place: bool,
        sheet: Option<&Sheet>,
    ) {
        let [left, right] =
            Layout::horizontal([Length((area.width * 9 / 20).clamp(50, 60)), Fill(1)]).areas(area);
        let has_place = has_place && self.extras().place.is_some();
        let mut sheet_area = right;
        if let Some(round) = self.overview.fight.as_ref().map(|fight| fight.round) {
            let wanted = List::fight(&self.overview, self.unfolded).height(false) + 2;
            let rest = self.draw_party(
                frame,
                left,
                left.height.saturating_sub(wanted).clamp(left.height / 3, left.height / 2),
            );
            let (list, has_focus) = (List::fight(&self.overview, self.unfolded), self.tab == Tab::Fight);
            let spare = Some(rest.height.saturating_sub(wanted)).filter(|spare| *spare >= 12).unwrap_or(0);
            let [own, below] = Layout::vertical([Fill(1), Length(spare)]).areas(rest);
            let inside = pane(frame, own, &format!("Fight, round {round}"), has_focus);
            self.fight.draw_list(frame, inside, &list, has_focus);
            self.draw_saves(frame, below);
            if has_place {
                let [above, below] = Layout::vertical([Fill(3), Fill(2)]).areas(right);
                self.draw_place(frame, below, below.height);
                sheet_area = above;
            } else if let Some(up) = self
                .up()
                .filter(|up| right.height >= 26 && sheet.is_none_or(|sheet| sheet.name != up.name))
                .and_then(|up| self.view().sheet(up.id))
            {
                let width = right.width - 4;
                let own = sheet.map_or(0, |sheet| sheet::within(sheet, width, right.height / 2).len() as u16);
                let [above, below] =
                    Layout::vertical([Length((own + 2).min(right.height / 2 + 2)), Fill(1)]).areas(right);
                let inside = padded_area(pane(frame, below, "Up now", false));
                text::draw(frame, inside, sheet::within(&up, width, inside.height));
                sheet_area = above;
            }
        } else {
            let rest = self.draw_party(frame, left, left.height.saturating_sub(8));
            if has_place {
                self.draw_place(frame, rest, rest.height);
            } else {
                self.draw_saves(frame, rest);
            }
        }
        let inside = padded_area(pane(frame, sheet_area, "Sheet", false));
        if self.tab == Tab::Fight { &mut self.fight } else { &mut self.party }
            .draw_sheet(frame, inside, sheet);
    }
}
