//! One creature's row in the Party or Fight list, in columns that suit the whole list.

use crate::{
    core::{
        model::Status,
        report::overview::{RosterEntry, RosterGroup},
    },
    tui::widgets::{
        cursor::marked,
        fitting::{self, bar, clip, fit_name},
    },
};
use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

pub struct RosterRow<'a> {
    pub entry: &'a RosterEntry,
    /// The creature's place in the order, if this is the Fight list.
    pub turn: Option<TurnOrder>,
}

#[derive(Clone, Copy)]
pub struct TurnOrder {
    pub initiative: i64,
    pub is_up: bool,
}

impl RosterRow<'_> {
    pub fn is_up(&self) -> bool {
        self.turn.is_some_and(|turn| turn.is_up)
    }
}

/// The width of each column, in cells.
pub(super) struct RosterColumns {
    name: usize,
    /// The class and level have a column only where rows have no second line, and only if it fits.
    class: usize,
    bar: usize,
    hp: usize,
    marks: usize,
    /// The whole width, when each row has a second line for its title and marks.
    second_line: Option<usize>,
}

/// As many whole marks as fit, with a plus sign for the rest. A mark is a note such as "asleep".
fn marks_within(marks: &[String], room: usize) -> String {
    let first = |count: usize| marks[..count].join(", ") + if count < marks.len() { "+" } else { "" };
    (1..=marks.len().min(20))
        .rev()
        .map(first)
        .map(|text| clip(&text, usize::MAX))
        .find(|text| text.width() <= room)
        .unwrap_or_else(|| clip(&marks.join(", "), room))
}

fn hp_text(entry: &RosterEntry) -> String {
    entry.vitals.map(|vitals| format!("{}/{}", vitals.hp, vitals.max_hp)).unwrap_or_default()
}

impl RosterColumns {
    /// Shares `width` out among the columns. With `has_titles`, each creature has a second line.
    pub fn new(rows: &[RosterRow], width: u16, is_fight: bool, has_titles: bool) -> Self {
        let widest =
            |cells: fn(&RosterEntry) -> usize| rows.iter().map(|row| cells(row.entry)).max().unwrap_or(0);
        let hp = widest(|entry| hp_text(entry).len());
        // The initiative takes 5 cells. The selection's arrow, the AC and the spaces take 11.
        let free = usize::from(width).saturating_sub(if is_fight { 5 } else { 0 } + hp + 11);
        // A creature's state matters more than the end of its name, and both more than a long bar.
        let marks = if has_titles {
            0
        } else {
            widest(|entry| entry.vitals.map_or(0, |_| entry.marks.join(", ").width()))
        };
        let name = widest(|entry| entry.name.width()).min(free.saturating_sub(5 + marks.min(10)).max(8));
        let name = if has_titles || is_fight {
            name
        } else {
            name.min(free.saturating_sub(13 + marks.min(10)).max(8))
        };
        let class = if has_titles || is_fight {
            0
        } else {
            widest(|entry| entry.class.width()).min(free.saturating_sub(name + 4 + marks.min(10)))
        };
        // A class that is cut below 5 cells is left out. One that is shown has a space after it.
        let class = if class >= 5 { class + 1 } else { 0 };
        let marks = marks.min(free.saturating_sub(name + class + 3));
        let bar = free.saturating_sub(name + class + marks).clamp(3, 20);
        Self {
            name,
            class,
            bar,
            hp,
            marks: if has_titles { 0 } else { free.saturating_sub(name + class + bar) },
            second_line: has_titles.then_some(width.into()),
        }
    }

    pub fn lines(&self, row: &RosterRow, selected: bool) -> Vec<Line<'static>> {
        let entry = row.entry;
        let is_in_trouble = entry.vitals.is_some_and(|vitals| vitals.status != Status::Ok);
        let marks = |room| {
            let marks = Span::from(marks_within(&entry.marks, room));
            match (is_in_trouble, entry.level_waiting && row.turn.is_none()) {
                (true, _) => marks.red().bold(),
                (false, true) => marks.green().bold(),
                (false, false) => marks.magenta(),
            }
        };
        let name = Span::from(fit_name(&entry.name, self.name));
        let name = if is_in_trouble { name.red() } else { name };
        let mut spans = vec![if entry.group == RosterGroup::Party { name.bold() } else { name }, " ".into()];
        match entry.vitals {
            Some(vitals) => {
                if self.class > 0 {
                    spans.push((fit_name(&entry.class, self.class - 1) + " ").dim());
                }
                spans.extend(bar(vitals, self.bar));
                spans.extend([
                    format!(" {:>1$}", hp_text(entry), self.hp).bold(),
                    " AC".dim(),
                    format!("{:>3} ", entry.ac).into(),
                    marks(self.marks),
                ]);
            }
            None => spans.push(entry.marks.join(", ").yellow()),
        }
        let mut first = marked(spans, selected);
        if let Some(TurnOrder { initiative, is_up }) = row.turn {
            let order = if is_up {
                format!("►{initiative:>3} ").bold().fg(fitting::ACCENT)
            } else {
                format!(" {initiative:>3} ").dim()
            };
            first.spans.insert(0, order);
        }
        let (Some(width), Some(_)) = (self.second_line, entry.vitals) else { return vec![first] };
        let marks = marks(width.saturating_sub(5 + entry.class.width().min(12)));
        let room = width.saturating_sub(marks.width() + 5);
        let title = if entry.title.width() <= room {
            entry.title.clone()
        } else {
            fit_name(&entry.class, room).trim_end().to_owned()
        };
        vec![first, Line::from(vec![format!("   {title} ").dim(), marks])]
    }
}
