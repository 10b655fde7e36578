//! A sheet as lines on the screen.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};

use super::text::{clip, flow};
use super::{card, text::ACCENT};
use crate::{
    engine::{Part, Row, Section, Sheet},
    report::text::{columns, padded},
};

/// Rows in columns, with each reason wrapped beside its figure, or under it if there is no room.
pub fn rows(rows: &[Row], width: u16) -> Vec<Line<'static>> {
    let (label_width, value_width) = columns(rows, usize::from(width) / 2);
    let mut lines = Vec::new();
    for row in rows {
        if row.label.is_empty() {
            lines.extend(if row.why.is_empty() {
                vec![Line::default()]
            } else {
                flow([row.why.clone().into()], width)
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
        let beside = used <= usize::from(width)
            && (why.width() <= room
                || room >= (2 * usize::from(width) / 5).max(12) && why.width() <= 3 * room);
        let indent = if beside { used } else { 2 };
        let mut reasons = flow([why], width.saturating_sub(indent as u16)).into_iter();
        if beside {
            lines.push(
                [label, value]
                    .into_iter()
                    .chain(reasons.next().into_iter().flat_map(|line| line.spans))
                    .collect(),
            );
        } else {
            lines.extend(flow([label, value], width));
        }
        lines
            .extend(reasons.map(|line| {
                [Span::from(" ".repeat(indent))].into_iter().chain(line.spans).collect::<Line>()
            }));
    }
    lines
}

fn section(Section { part, rows: own }: &Section, width: u16) -> Vec<Line<'static>> {
    let body = if *part == Part::Gear && own.iter().skip(1).all(|row| row.why.is_empty()) {
        card::gear(own, width)
    } else {
        rows(own, width)
    };
    [vec![part.word().bold().fg(ACCENT).into()], body].concat()
}

/// Everything, with all its arithmetic, in two columns where there is room.
pub fn whole(sheet: &Sheet, width: u16) -> Vec<Line<'static>> {
    let mut lines = card::heading(sheet, width);
    lines.extend(flow(sheet.next_level.clone().map(Stylize::green), width));
    let column = if width >= 100 { (width - 3) / 2 } else { width };
    let sections = sheet.sections.iter().filter(|one| one.part != Part::Scores);
    let blocks: Vec<_> = sections.map(|one| [vec![Line::default()], section(one, column)].concat()).collect();
    if column == width {
        return [lines, blocks.concat()].concat();
    }
    let height = |blocks: &[Vec<Line>]| blocks.iter().map(Vec::len).sum::<usize>();
    let split = (0..=blocks.len())
        .rev()
        .min_by_key(|at| height(&blocks[..*at]).max(height(&blocks[*at..])))
        .unwrap_or(0);
    let (left, right) = (blocks[..split].concat(), blocks[split..].concat());
    lines.extend((0..left.len().max(right.len())).map(|at| {
        let mut line = left.get(at).cloned().unwrap_or_default();
        line.push_span(" ".repeat(usize::from(column + 3).saturating_sub(line.width())));
        line.extend(right.get(at).cloned().unwrap_or_default().spans);
        line
    }));
    lines
}

/// The fullest layout that fits.
pub fn within(sheet: &Sheet, width: u16, height: u16) -> Vec<Line<'static>> {
    let mut brief = sheet.clone();
    brief.sections.retain(|section| section.part != Part::Choices);
    Some(whole(&brief, width)).filter(|lines| lines.len() <= height.into()).unwrap_or_else(|| {
        let combat: Vec<_> = sheet.rows(Part::Combat).cloned().collect();
        card::lines(sheet, width, height.into(), rows(&combat, width))
    })
}

/// The figures of `before` beside those of `after`. Unchanged ones give way if there is no room.
pub fn compared(before: &Sheet, after: Option<&Sheet>, width: u16, height: u16) -> Vec<Line<'static>> {
    let after = after.unwrap_or(before);
    let mut lines = flow([before.name.clone().bold(), format!(" · {}", after.title).into()], width);
    let mut figures = Vec::new();
    for part in [Part::Scores, Part::Combat, Part::Saves] {
        for row in after.rows(part).filter(|row| !row.label.is_empty()) {
            let was = before.rows(part).find(|old| old.label == row.label).map_or("", |old| &old.value);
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
    let new_spells: Vec<_> =
        after.rows(Part::Spells).filter(|row| !known(row)).map(|row| clip(&row.label, 40)).collect();
    let spells = if new_spells.is_empty() {
        Vec::new()
    } else {
        flow(["New ".into(), new_spells.join(", ").bold().green()], width)
    };
    let mut spare = (lines.len() + figures.len() + spells.len()).saturating_sub(height.into());
    figures.reverse();
    figures.retain(|(changed, _)| *changed || spare.checked_sub(1).map(|left| spare = left).is_none());
    lines.extend(figures.into_iter().rev().map(|(_, line)| line).chain(spells));
    lines
}
