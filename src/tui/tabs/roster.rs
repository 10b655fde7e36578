//! The Party and Fight tabs: a list of HP bars beside the selected sheet.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    engine::Sheet,
    model::{Id, Status},
    report::overview::{Entry, Overview, Shelf},
    tui::{
        Input,
        widgets::{
            cursor::{draw_overflow, marked, scrolled_to},
            sheet,
            text::{self, bar, clip, fit_name},
        },
    },
};

/// One row of the list.
pub struct Listed<'a> {
    pub entry: &'a Entry,
    /// In a fight, its initiative and whether it is up.
    pub place: Option<(i64, bool)>,
}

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

    /// Whether each character can have a second line.
    fn has_room_for_titles(&self, height: u16) -> bool {
        let headings = self.rows.chunk_by(|a, b| a.entry.shelf == b.entry.shelf).count().saturating_sub(1);
        let characters = self.rows.iter().filter(|row| row.entry.vitals.is_some()).count();
        self.rows.len() + characters + headings + self.folded.len().min(1) <= height.into()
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

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, list: &List, sheet: Option<&Sheet>) {
        let fighting = list.rows.iter().any(|row| row.place.is_some());
        let width = match (fighting, list.has_room_for_titles(area.height)) {
            (true, _) => (area.width * 3 / 5).min(80),
            (false, true) => (area.width * 2 / 5).clamp(30, 64),
            (false, false) => (area.width * 11 / 20).min(64),
        };
        let [left, right] = Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas(area);
        self.draw_list(frame, left, list, fighting);
        self.sheet_area = text::side_panel(frame, right);
        let lines = sheet
            .map(|sheet| sheet::within(sheet, self.sheet_area.width, self.sheet_area.height))
            .unwrap_or_default();
        text::draw_scrolled(frame, self.sheet_area, lines, &mut self.sheet_scroll, "Enter shows it all");
    }

    fn draw_list(&mut self, frame: &mut Frame, area: Rect, list: &List, fighting: bool) {
        let summary = list.summary();
        let [rows_area, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(summary.is_some().into())]).areas(area);
        text::draw(frame, foot, summary.map(|summary| Line::from(summary.dim())).into_iter().collect());
        let height = usize::from(rows_area.height);
        let roomy = !fighting && list.has_room_for_titles(area.height);
        let columns = Columns::new(list, area.width, fighting, roomy);

        let mut lines: Vec<(Option<Id>, Line)> = Vec::new();
        let mut shelf = Shelf::Party;
        for row in &list.rows {
            if !fighting && std::mem::replace(&mut shelf, row.entry.shelf) != shelf {
                lines.push((None, format!(" {}", shelf.heading()).dim().into()));
            }
            lines.extend(
                columns
                    .lines(row, self.selected == Some(row.entry.id))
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

struct Columns {
    name: usize,
    bar: usize,
    hp: usize,
    marks: usize,
    /// The whole width, when each row has a second line for its title and marks.
    second_line: Option<usize>,
}

fn hp_text(entry: &Entry) -> String {
    entry.vitals.map(|vitals| format!("{}/{}", vitals.hp, vitals.max_hp)).unwrap_or_default()
}

impl Columns {
    fn new(list: &List, width: u16, fighting: bool, roomy: bool) -> Self {
        let widest =
            |measure: fn(&Entry) -> usize| list.rows.iter().map(|row| measure(row.entry)).max().unwrap_or(0);
        let hp = widest(|entry| hp_text(entry).len());
        let free = usize::from(width).saturating_sub(if fighting { 5 } else { 0 } + hp + 10);
        // A creature's state matters more than the end of its name, and both more than a long bar.
        let marks = if roomy { 0 } else { widest(|entry| entry.marks.join(", ").width() + 1) };
        let name = widest(|entry| entry.name.width()).min(free.saturating_sub(5 + marks.min(10)).max(8));
        let marks = marks.min(free.saturating_sub(name + 5));
        let bar = free.saturating_sub(name + marks).clamp(3, 24);
        Self {
            name,
            bar,
            hp,
            marks: if roomy { 0 } else { free.saturating_sub(name + bar) },
            second_line: roomy.then_some(width.into()),
        }
    }

    fn lines(&self, row: &Listed, selected: bool) -> Vec<Line<'static>> {
        let entry = row.entry;
        let pressing = entry.vitals.is_some_and(|vitals| vitals.status != Status::Ok);
        let marks = |room| {
            if pressing {
                clip(&entry.marks.join(", "), room).red().bold()
            } else {
                clip(&entry.marks.join(", "), room).magenta()
            }
        };
        let name = Span::from(fit_name(&entry.name, self.name));
        let name = if pressing { name.red() } else { name };
        let mut spans = vec![if entry.shelf == Shelf::Party { name.bold() } else { name }, " ".into()];
        match entry.vitals {
            Some(vitals) => {
                spans.extend(bar(vitals, self.bar));
                spans.extend([
                    format!(" {:>1$}", hp_text(entry), self.hp).into(),
                    " AC".dim(),
                    format!("{:>3} ", entry.ac).into(),
                    marks(self.marks.saturating_sub(1)),
                ]);
            }
            None => spans.push(entry.marks.join(", ").into()),
        }
        let mut first = marked(spans, selected);
        if let Some((initiative, up)) = row.place {
            first.spans.insert(
                0,
                if up { format!("►{initiative:>3} ").bold() } else { format!(" {initiative:>3} ").dim() },
            );
        }
        let second = self.second_line.filter(|_| entry.vitals.is_some()).map(|width| {
            let marks = marks(width.saturating_sub(5));
            let title = clip(&entry.title, width.saturating_sub(marks.width() + 5));
            Line::from(vec![format!("   {title} ").dim(), marks])
        });
        [first].into_iter().chain(second).collect()
    }
}
