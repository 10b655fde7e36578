//! One creature's row in the Party or Fight list, in columns that suit the whole list.

use crate::{
    core::{
        model::Status,
        report::overview::{RosterEntry, RosterGroup},
    },
    text::CollectVec,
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

/// The width of each column, in cells. No width depends on anyone's state, so the columns keep still in play.
pub(super) struct RosterColumns {
    whole: usize,
    name: usize,
    /// The class and level have a column only where rows have no second line, and only if it fits.
    class: usize,
    bar: usize,
    hp: usize,
    /// Whether each creature has a second line, which begins with its title.
    has_titles: bool,
}

/// The cells that are kept at the end of a row for its marks, which are notes such as "asleep".
const MARKS_WIDTH: usize = 11;
/// Marks that do not fit their row go on to at most this many more lines.
const MOST_MARK_LINES: usize = 2;

/// What a creature can still cast and then each of its marks, with the colour that suits it.
fn marks(row: &RosterRow) -> Vec<Span<'static>> {
    let entry = row.entry;
    let is_in_trouble = entry.vitals.is_some_and(|vitals| vitals.status != Status::Ok);
    let coloured = |(mark, index): (&String, usize)| match (index, is_in_trouble) {
        (0, true) => mark.clone().red().bold(),
        (0, false) if entry.level_waiting && row.turn.is_none() => mark.clone().green().bold(),
        _ => mark.clone().magenta(),
    };
    let castings = (!entry.castings_left.is_empty()).then(|| entry.castings_left.clone().fg(fitting::ACCENT));
    castings.into_iter().chain(entry.marks.iter().zip(0..).take(20).map(coloured)).collect_vec()
}

impl RosterColumns {
    /// Shares `width` out among the columns.
    pub fn new(entries: &[&RosterEntry], width: u16, is_fight: bool, has_titles: bool) -> Self {
        let widest =
            |cells: fn(&RosterEntry) -> usize| entries.iter().map(|entry| cells(entry)).max().unwrap_or(0);
        let hp = widest(|entry| entry.vitals.map_or(0, |vitals| 2 * vitals.max_hp.to_string().len() + 1));
        let whole = usize::from(width);
        // The initiative takes 5 cells. The selection's arrow, the AC and the spaces take 11.
        let fixed = if is_fight { 5 } else { 0 } + hp + 11;
        let marks = if has_titles || whole < fixed + 14 + MARKS_WIDTH { 0 } else { MARKS_WIDTH };
        let free = whole.saturating_sub(fixed + marks);
        let class = if has_titles || is_fight { 0 } else { widest(|entry| entry.class.width()) };
        let name = widest(|entry| entry.name.width()).min(free.saturating_sub(5 + class.min(8)).max(8));
        let class = class.min(free.saturating_sub(name + 6));
        // A class that is cut below 5 cells is left out. One that is shown has a space after it.
        let class = if class >= 5 { class + 1 } else { 0 };
        let bar = free.saturating_sub(name + class).clamp(3, if has_titles { 20 } else { 14 });
        Self { whole, name, class, bar, hp, has_titles }
    }

    fn first_line(&self, row: &RosterRow, selected: bool) -> Line<'static> {
        let entry = row.entry;
        let is_foe = entry.group == RosterGroup::Foes;
        let name = Span::from(fit_name(&entry.name, self.name));
        let name = match entry.group {
            _ if entry.vitals.is_some_and(|vitals| vitals.status != Status::Ok) => name.red(),
            RosterGroup::Party => name.bold(),
            RosterGroup::Foes => name.yellow(),
            _ => name,
        };
        let mut spans = vec![name, " ".into()];
        match entry.vitals {
            Some(vitals) => {
                if self.class > 0 {
                    spans.push((fit_name(&entry.class, self.class - 1) + " ").dim());
                }
                spans.extend(bar(vitals, self.bar));
                let hp = format!("{}/{}", vitals.hp, vitals.max_hp);
                spans.extend([
                    format!(" {hp:>0$}", self.hp).bold(),
                    " AC".dim(),
                    format!("{:>3}", entry.ac).into(),
                ]);
            }
            None => spans.push(entry.marks.join(", ").yellow()),
        }
        let mut line = marked(spans, selected);
        if let Some(TurnOrder { initiative, is_up }) = row.turn {
            let order = match is_up {
                true => format!("►{initiative:>3}").bold().fg(fitting::ACCENT),
                false => format!(" {initiative:>3}").dim(),
            };
            line.spans.splice(0..0, [order, fitting::side_stripe(is_foe)]);
        }
        line
    }

    pub fn lines(&self, row: &RosterRow, selected: bool) -> Vec<Line<'static>> {
        let entry = row.entry;
        let mut lines = vec![self.first_line(row, selected)];
        if entry.vitals.is_none() {
            return lines;
        }
        let marks = marks(row);
        let indent = if row.turn.is_some() { 7 } else { 2 };
        if self.has_titles {
            let needed: usize = marks.iter().map(|mark| mark.width() + 2).sum();
            let fits = indent + 1 + entry.title.width() + needed <= self.whole;
            let title = clip(if fits { &entry.title } else { &entry.class }, self.whole.saturating_sub(3));
            lines.push(format!("   {title}").dim().into());
        }
        let most_lines = lines.len() + MOST_MARK_LINES;
        for (index, mark) in marks.into_iter().enumerate() {
            let mark = Span::styled(clip(&mark.content, self.whole.saturating_sub(indent + 1)), mark.style);
            let (count, mut gap) = (lines.len(), if index == 0 { " " } else { ", " });
            let is_full = |line: &Line| line.width() + gap.len() + mark.width() > self.whole;
            if lines.last().is_some_and(is_full) && count < most_lines {
                lines.push(" ".repeat(indent).into());
                gap = " ";
            }
            if let Some(last) = lines.last_mut() {
                last.extend([gap.dim(), mark]);
            }
        }
        lines
    }
}
