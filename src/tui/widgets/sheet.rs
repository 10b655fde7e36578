//! Lays a `Sheet` out as lines: whole, cut to fit a panel, or compared with itself after a level.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};

use super::{
    card,
    fitting::{ACCENT, clip, wrap},
};
use crate::{
    core::{
        engine::{Part, Row, Section, Sheet},
        report::plain_text::{column_widths, padded},
    },
    text::CollectVec,
};

/// Rows in columns, with each reason wrapped beside its figure, or under it if there is no room.
pub fn rows(rows: &[Row], width: u16) -> Vec<Line<'static>> {
    let (label_width, value_width) = column_widths(rows, usize::from(width) / 2);
    let mut lines = Vec::new();
    for row in rows {
        if row.label.is_empty() {
            lines.extend(if row.why.is_empty() {
                vec![Line::default()]
            } else {
                wrap([row.why.clone().into()], width)
            });
            continue;
        }
        let label = Span::from(padded(&row.label, label_width) + " ");
        let value = if value_width + row.value.len() == 0 {
            Span::default()
        } else {
            (padded(&row.value, value_width) + " ").bold()
        };
        let why = if row.value.is_empty() { Span::from(row.why.clone()) } else { row.why.clone().dim() };
        let used = label.width() + value.width();
        let room = usize::from(width).saturating_sub(used);
        // A reason goes beside its figure if it fits, or wraps to about three lines of a fair width.
        let beside = used <= usize::from(width)
            && (why.width() <= room
                || room >= (2 * usize::from(width) / 5).max(12) && why.width() <= 3 * room);
        let indent = if beside { used } else { 2 };
        let mut reasons = wrap([why], width.saturating_sub(indent as u16)).into_iter();
        if beside {
            let first_reason = reasons.next().unwrap_or_default();
            lines.push([label, value].into_iter().chain(first_reason.spans).collect());
        } else {
            lines.extend(wrap([label, value], width));
        }
        for mut line in reasons {
            line.spans.insert(0, " ".repeat(indent).into());
            lines.push(line);
        }
    }
    lines
}

fn section_lines(Section { part, rows: section_rows }: &Section, width: u16) -> Vec<Line<'static>> {
    let body = if *part == Part::Gear && section_rows.iter().skip(1).all(|row| row.why.is_empty()) {
        card::gear(section_rows, width)
    } else {
        rows(section_rows, width)
    };
    [vec![part.word().bold().fg(ACCENT).into()], body].concat()
}

/// The whole sheet with all its arithmetic, in two columns of about equal height where there is room.
pub fn whole(sheet: &Sheet, width: u16) -> Vec<Line<'static>> {
    let mut lines = card::heading(sheet, width);
    lines.extend(wrap(sheet.next_level.clone().map(Stylize::green), width));
    let column = if width >= 100 { (width - 3) / 2 } else { width };
    let sections = sheet.sections.iter().filter(|section| section.part != Part::Scores);
    let blocks = sections
        .map(|section| [vec![Line::default()], section_lines(section, column)].concat())
        .collect_vec();
    if column == width {
        return [lines, blocks.concat()].concat();
    }
    let height = |blocks: &[Vec<Line>]| blocks.iter().map(Vec::len).sum::<usize>();
    let split = (0..=blocks.len())
        .rev()
        .min_by_key(|index| height(&blocks[..*index]).max(height(&blocks[*index..])))
        .unwrap_or(0);
    let (left, right) = (blocks[..split].concat(), blocks[split..].concat());
    lines.extend((0..left.len().max(right.len())).map(|index| {
        let mut line = left.get(index).cloned().unwrap_or_default();
        line.push_span(" ".repeat(usize::from(column + 3).saturating_sub(line.width())));
        line.extend(right.get(index).cloned().unwrap_or_default().spans);
        line
    }));
    lines
}

/// The whole sheet, without its Choices section, if that fits in `height` rows, and otherwise the card.
pub fn within(sheet: &Sheet, width: u16, height: u16) -> Vec<Line<'static>> {
    let mut brief = sheet.clone();
    brief.sections.retain(|section| section.part != Part::Choices);
    let lines = whole(&brief, width);
    if lines.len() <= height.into() {
        return lines;
    }
    let combat = sheet.rows(Part::Combat).cloned().collect_vec();
    card::lines(sheet, width, height.into(), rows(&combat, width))
}

/// The figures of `before` beside those of `after`. Unchanged ones give way if there is no room.
pub fn compared(before: &Sheet, after: Option<&Sheet>, width: u16, height: u16) -> Vec<Line<'static>> {
    let after = after.unwrap_or(before);
    let mut lines = wrap([before.name.clone().bold(), format!(" · {}", after.title).into()], width);
    let mut figures = Vec::new();
    for part in [Part::Scores, Part::Combat, Part::Saves] {
        for row in after.rows(part).filter(|row| !row.label.is_empty()) {
            let was = before.rows(part).find(|old| old.label == row.label).map_or("", |old| &old.value);
            // Microlite74 lists its bonus for checks among the saves, though it is not one.
            let label = if part == Part::Saves && row.label != "Check" {
                format!("{} save", row.label)
            } else {
                row.label.clone()
            };
            let change =
                if was == row.value { Span::default() } else { format!("→ {}", row.value).bold().green() };
            figures.push((
                change.width() > 0,
                Line::from(vec![format!("{} {} ", padded(&label, 12), padded(was, 9)).into(), change]),
            ));
        }
    }
    let known =
        |row: &&Row| row.label.is_empty() || before.rows(Part::Spells).any(|old| old.label == row.label);
    let new_spells =
        after.rows(Part::Spells).filter(|row| !known(row)).map(|row| clip(&row.label, 40)).collect_vec();
    let spells = if new_spells.is_empty() {
        Vec::new()
    } else {
        wrap(["New ".into(), new_spells.join(", ").bold().green()], width)
    };
    let mut excess = (lines.len() + figures.len() + spells.len()).saturating_sub(height.into());
    while excess > 0
        && let Some(last_unchanged) = figures.iter().rposition(|(changed, _)| !changed)
    {
        figures.remove(last_unchanged);
        excess -= 1;
    }
    lines.extend(figures.into_iter().map(|(_, line)| line).chain(spells));
    lines
}
