//! One creature's row in the Party or Fight list, in columns that suit the whole list.

use crate::{
    model::Status,
    report::overview::{Entry, Shelf},
    tui::widgets::{
        cursor::marked,
        text::{self, bar, clip, fit_name},
    },
};
use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

/// One row of the list.
pub struct Listed<'a> {
    pub entry: &'a Entry,
    /// In a fight, its initiative and whether it is up.
    pub place: Option<(i64, bool)>,
}

pub(super) struct Columns {
    name: usize,
    /// For the class and level, where there is no second line.
    class: usize,
    bar: usize,
    hp: usize,
    marks: usize,
    /// The whole width, when each row has a second line for its title and marks.
    second_line: Option<usize>,
}

/// As many whole marks as fit, and a plus for the rest.
fn marks_within(marks: &[String], room: usize) -> String {
    let first = |count: usize| marks[..count].join(", ") + if count < marks.len() { "+" } else { "" };
    (1..=marks.len().min(20))
        .rev()
        .map(first)
        .map(|text| clip(&text, usize::MAX))
        .find(|text| text.width() <= room)
        .unwrap_or_else(|| clip(&marks.join(", "), room))
}

fn hp_text(entry: &Entry) -> String {
    entry.vitals.map(|vitals| format!("{}/{}", vitals.hp, vitals.max_hp)).unwrap_or_default()
}

impl Columns {
    pub fn new(rows: &[Listed], width: u16, fighting: bool, roomy: bool) -> Self {
        let widest =
            |measure: fn(&Entry) -> usize| rows.iter().map(|row| measure(row.entry)).max().unwrap_or(0);
        let hp = widest(|entry| hp_text(entry).len());
        let free = usize::from(width).saturating_sub(if fighting { 5 } else { 0 } + hp + 11);
        // A creature's state matters more than the end of its name, and both more than a long bar.
        let marks = if roomy {
            0
        } else {
            widest(|entry| entry.vitals.map_or(0, |_| entry.marks.join(", ").width()))
        };
        let name = widest(|entry| entry.name.width()).min(free.saturating_sub(5 + marks.min(10)).max(8));
        let name =
            if roomy || fighting { name } else { name.min(free.saturating_sub(13 + marks.min(10)).max(8)) };
        let class = if roomy || fighting {
            0
        } else {
            widest(|entry| entry.class.width()).min(free.saturating_sub(name + 4 + marks.min(10)))
        };
        let class = if class >= 5 { class + 1 } else { 0 };
        let marks = marks.min(free.saturating_sub(name + class + 3));
        let bar = free.saturating_sub(name + class + marks).clamp(3, 20);
        Self {
            name,
            class,
            bar,
            hp,
            marks: if roomy { 0 } else { free.saturating_sub(name + class + bar) },
            second_line: roomy.then_some(width.into()),
        }
    }

    pub fn lines(&self, row: &Listed, selected: bool) -> Vec<Line<'static>> {
        let entry = row.entry;
        let pressing = entry.vitals.is_some_and(|vitals| vitals.status != Status::Ok);
        let marks = |room| {
            let marks = Span::from(marks_within(&entry.marks, room));
            match (pressing, entry.level_waiting && row.place.is_none()) {
                (true, _) => marks.red().bold(),
                (false, true) => marks.green().bold(),
                (false, false) => marks.magenta(),
            }
        };
        let name = Span::from(fit_name(&entry.name, self.name));
        let name = if pressing { name.red() } else { name };
        let mut spans = vec![if entry.shelf == Shelf::Party { name.bold() } else { name }, " ".into()];
        match entry.vitals {
            Some(vitals) => {
                spans.extend((self.class > 0).then(|| (fit_name(&entry.class, self.class - 1) + " ").dim()));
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
        if let Some((initiative, up)) = row.place {
            first.spans.insert(
                0,
                if up {
                    format!("►{initiative:>3} ").bold().fg(text::ACCENT)
                } else {
                    format!(" {initiative:>3} ").dim()
                },
            );
        }
        let second = self.second_line.filter(|_| entry.vitals.is_some()).map(|width| {
            let marks = marks(width.saturating_sub(5 + entry.class.width().min(12)));
            let room = width.saturating_sub(marks.width() + 5);
            let title = if entry.title.width() <= room {
                entry.title.clone()
            } else {
                fit_name(&entry.class, room).trim_end().to_owned()
            };
            Line::from(vec![format!("   {title} ").dim(), marks])
        });
        [first].into_iter().chain(second).collect()
    }
}
