//! The Party and Fight tabs: a list of HP bars beside the selected sheet.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::roster_row::{Columns, Listed};
use crate::{
    engine::Sheet,
    model::Id,
    report::overview::{Entry, Overview, Shelf},
    tui::{
        Input,
        widgets::{
            cursor::{draw_overflow, scrolled_to},
            sheet,
            text::{self},
        },
    },
};

/// The rows to show, and what has been folded away.
pub struct List<'a> {
    pub rows: Vec<Listed<'a>>,
    folded: Vec<&'a Entry>,
}

impl<'a> List<'a> {
    fn new(all: impl Iterator<Item = Listed<'a>>, folds: impl Fn(&Listed) -> bool) -> Self {
        let (folded, rows): (Vec<_>, Vec<_>) = all.partition(folds);
        Self { rows, folded: folded.into_iter().map(|row| row.entry).collect() }
    }

    pub fn party(overview: &'a Overview, unfolded: bool) -> Self {
        let all = overview.roster.iter().map(|entry| Listed { entry, place: None });
        Self::new(all, |row| !unfolded && matches!(row.entry.shelf, Shelf::Retired | Shelf::Graveyard))
    }

    pub fn fight(overview: &'a Overview, unfolded: bool) -> Self {
        let all = overview.fight.iter().flat_map(|fight| {
            fight.order.iter().map(|(initiative, entry)| Listed {
                entry,
                place: Some((*initiative, fight.up == Some(entry.id))),
            })
        });
        Self::new(all, |row| !unfolded && row.entry.is_gone() && row.place.is_some_and(|(_, up)| !up))
    }

    fn position(&self, id: Option<Id>) -> Option<usize> {
        self.rows.iter().position(|row| Some(row.entry.id) == id)
    }

    /// Whether each character can have a second line, and then whether the shelves can have headings too.
    fn room_for_titles(&self, height: u16) -> (bool, bool) {
        let headings = self.rows.chunk_by(|a, b| a.entry.shelf == b.entry.shelf).count().saturating_sub(1);
        let rows = self.rows.len() + self.folded.len().min(1);
        let roomy = !self.is_fight() && rows + self.characters() <= height.into();
        (roomy, !self.is_fight() && (!roomy || rows + self.characters() + headings <= height.into()))
    }

    fn characters(&self) -> usize {
        self.rows.iter().filter(|row| row.entry.vitals.is_some()).count()
    }

    fn is_fight(&self) -> bool {
        self.rows.iter().any(|row| row.place.is_some())
    }

    /// The rows that it would like, with one line for each creature or two.
    pub fn height(&self, roomy: bool) -> u16 {
        let headings = if self.is_fight() {
            0
        } else {
            self.rows.chunk_by(|a, b| a.entry.shelf == b.entry.shelf).count().saturating_sub(1)
        };
        (self.rows.len() + self.folded.len().min(1) + headings + if roomy { self.characters() } else { 0 })
            .min(1000) as u16
    }

    /// "3 dead, 1 fled".
    fn summary(&self) -> Option<String> {
        let mut tally = std::collections::BTreeMap::<&str, usize>::new();
        for entry in &self.folded {
            let word = match entry.shelf {
                Shelf::Retired => "retired",
                Shelf::Graveyard => "in the graveyard",
                _ => entry.vitals.map_or("gone", |vitals| vitals.status.word()),
            };
            *tally.entry(word).or_default() += 1;
        }
        let parts: Vec<_> = tally.iter().map(|(word, count)| format!("{count} {word}")).collect();
        (!parts.is_empty()).then(|| format!("  {} (z)", parts.join(", ")))
    }
}

#[derive(Default)]
pub struct Roster {
    pub selected: Option<Id>,
    /// Where the selection was, for when it folds away.
    index: usize,
    scroll: usize,
    /// Whether the view follows whoever is up, as it does after `next`, or the selection.
    pub follows_up: bool,
    sheet_scroll: usize,
    sheet_area: Rect,
    /// Who is on each line of the list as last drawn.
    drawn: (Rect, Vec<Option<Id>>),
}

impl Roster {
    /// Keeps the selection on a row that is shown: the same one, or else the next that is `wanted`.
    pub fn settle(&mut self, list: &List, wanted: impl Fn(&Entry) -> bool) {
        let rows = || {
            list.rows.iter().enumerate().cycle().skip(self.index.min(list.rows.len())).take(list.rows.len())
        };
        let next = || rows().find(|(_, row)| wanted(row.entry)).or(rows().next()).map(|(index, _)| index);
        let index = list.position(self.selected).or_else(next);
        self.select(list, index);
    }

    fn select(&mut self, list: &List, index: Option<usize>) {
        let id = index.and_then(|index| list.rows.get(index)).map(|row| row.entry.id);
        if std::mem::replace(&mut self.selected, id) != id {
            self.sheet_scroll = 0;
        }
        self.index = index.unwrap_or(0);
    }

    /// Says whether the input was for this tab.
    pub fn handle(&mut self, input: &Input, list: &List) -> bool {
        if let Some(step) = text::reading_step(input, self.sheet_area) {
            self.sheet_scroll = self.sheet_scroll.saturating_add_signed(step);
            return true;
        }
        let (area, ids) = &self.drawn;
        let index = match input {
            Input::Click(at) if area.contains(*at) => {
                ids.get(usize::from(at.y - area.y)).and_then(|id| list.position(*id))
            }
            _ => input
                .step_or_jk()
                .map(|step| self.index.saturating_add_signed(step).min(list.rows.len().saturating_sub(1))),
        };
        if index.is_some() {
            self.follows_up = false;
            self.select(list, index);
        }
        index.is_some()
    }

    /// The list beside the selected sheet, for a small window.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, list: &List, sheet: Option<&Sheet>) {
        let width = match (list.is_fight(), list.room_for_titles(area.height).0) {
            (true, _) => (area.width * 9 / 16).clamp(37, 60),
            (false, true) => (area.width * 2 / 5).clamp(29, 44),
            (false, false) => (area.width * 5 / 8).min(62),
        };
        let [left, right] = Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(area);
        self.draw_list(frame, left, list, true);
        let inside = text::side_panel(frame, right);
        self.draw_sheet(frame, inside, sheet);
    }

    pub fn draw_sheet(&mut self, frame: &mut Frame, area: Rect, sheet: Option<&Sheet>) {
        self.sheet_area = area;
        let lines = sheet.map(|sheet| sheet::within(sheet, area.width, area.height)).unwrap_or_default();
        text::draw_scrolled(frame, area, lines, &mut self.sheet_scroll, "Enter shows it all");
    }

    pub fn draw_list(&mut self, frame: &mut Frame, area: Rect, list: &List, has_focus: bool) {
        let fighting = list.is_fight();
        let summary = list.summary();
        let [rows_area, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(summary.is_some().into())]).areas(area);
        text::draw(frame, foot, summary.map(|summary| Line::from(summary.dim())).into_iter().collect());
        let height = usize::from(rows_area.height);
        let (roomy, has_headings) = list.room_for_titles(area.height);
        let columns = Columns::new(&list.rows, area.width, fighting, roomy);

        let mut lines: Vec<(Option<Id>, Line)> = Vec::new();
        let mut shelf = Shelf::Party;
        for row in &list.rows {
            if has_headings && std::mem::replace(&mut shelf, row.entry.shelf) != shelf {
                lines.push((None, format!(" {}", shelf.heading()).fg(text::ACCENT).into()));
            }
            lines.extend(
                columns
                    .lines(row, has_focus && self.selected == Some(row.entry.id))
                    .into_iter()
                    .map(|line| (Some(row.entry.id), line)),
            );
        }
        // Both the selection and whoever is up stay in view. If they are far apart, one is pinned.
        let line_of = |id: Option<Id>| lines.iter().position(|(owner, _)| id.is_some() && *owner == id);
        let up =
            line_of(list.rows.iter().find(|row| row.place.is_some_and(|(_, up)| up)).map(|row| row.entry.id));
        let (followed, other) = if self.follows_up && up.is_some() {
            (up, line_of(self.selected))
        } else {
            (line_of(self.selected), up)
        };
        for line in [other, followed].into_iter().flatten() {
            self.scroll = scrolled_to(line, self.scroll, lines.len(), height);
        }
        let mut shown: Vec<_> = lines.iter().skip(self.scroll).take(height).cloned().collect();
        match (other, shown.len()) {
            (Some(line), 3..) if line < self.scroll => shown[0] = lines[line].clone(),
            (Some(line), count @ 3..) if line >= self.scroll + height => {
                shown[count - 1] = lines[line].clone()
            }
            _ => {}
        }
        let (ids, shown) = shown.into_iter().unzip();
        self.drawn = (rows_area, ids);
        text::draw(frame, rows_area, shown);
        draw_overflow(frame, rows_area, self.scroll, lines.len());
    }
}
