//! A sheet as lines on the screen.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};

use super::text::{clip, flow, unbroken};
use crate::{
    engine::{Part, Row, Section, Sheet},
    report::text::{columns, padded, score},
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

fn heading(sheet: &Sheet, width: u16) -> Vec<Line<'static>> {
    let player = if sheet.player.is_empty() { String::new() } else { format!(" · {}", sheet.player) };
    let mut lines =
        flow([sheet.name.clone().bold(), format!(" · {}", sheet.title).into(), player.dim()], width);
    lines.extend(flow(sheet.rows(Part::Scores).map(|row| Span::from(unbroken(&score(row)) + "  ")), width));
    lines
}

/// A section as one paragraph, without its reasons.
fn run_on(section: &Section, width: u16) -> Vec<Line<'static>> {
    let entry = |row: &Row| match (section.part, row.label.as_str()) {
        (_, "") => row.why.clone(),
        (Part::Gear, "Gold") => unbroken(&row.value),
        (Part::Gear, label) => unbroken(&format!("{label}{}", if row.value.is_empty() { "" } else { "*" })),
        (_, label) if row.value.is_empty() && section.part != Part::Spells => {
            if row.why.is_empty() {
                label.to_owned()
            } else {
                format!("{label}: {}", row.why)
            }
        }
        (_, label) => unbroken(format!("{label} {}", row.value).trim_end()),
    };
    let gap = match section.part {
        _ if section.rows.iter().all(|row| row.label.is_empty()) => " ",
        Part::Traits => "; ",
        _ => ", ",
    };
    flow(
        [
            format!("{} ", section.part).bold(),
            section.rows.iter().map(entry).collect::<Vec<_>>().join(gap).into(),
        ],
        width,
    )
}

/// The heading, then each section, in full or as a paragraph.
fn laid_out(sheet: &Sheet, width: u16, in_full: fn(Part) -> bool) -> Vec<(Part, Vec<Line<'static>>)> {
    let block = |section: &Section| match section.part {
        Part::Combat => rows(&section.rows, width),
        part if in_full(part) => {
            [vec![Line::default(), part.word().bold().into()], rows(&section.rows, width)].concat()
        }
        _ => run_on(section, width),
    };
    let sections = sheet.sections.iter().filter(|section| {
        section.part != Part::Scores && (section.part != Part::Choices || in_full(Part::Gear))
    });
    [(Part::Scores, heading(sheet, width))]
        .into_iter()
        .chain(sections.map(|section| (section.part, block(section))))
        .collect()
}

fn joined(blocks: Vec<(Part, Vec<Line<'static>>)>) -> Vec<Line<'static>> {
    blocks.into_iter().flat_map(|(_, lines)| lines).collect()
}

pub fn whole(sheet: &Sheet, width: u16) -> Vec<Line<'static>> {
    let mut blocks = laid_out(sheet, width, |_| true);
    blocks[0].1.extend(flow(sheet.next_level.clone().map(Stylize::green), width));
    joined(blocks)
}

/// The fullest layout that fits. Failing that, the longest paragraphs are cut short, so that a long
/// list of spells cannot push the gold out of sight.
pub fn within(sheet: &Sheet, width: u16, height: u16) -> Vec<Line<'static>> {
    let layouts: [fn(Part) -> bool; 2] = [|_| true, |part| !matches!(part, Part::Spells | Part::Gear)];
    let mut roomy = layouts.into_iter().map(|in_full| joined(laid_out(sheet, width, in_full)));
    if let Some(lines) = roomy.find(|lines| lines.len() <= height.into()) {
        return lines;
    }
    let mut blocks = laid_out(sheet, width, |_| false);
    let over = blocks.iter().map(|(_, lines)| lines.len()).sum::<usize>().saturating_sub(height.into());
    for _ in 0..over {
        let paragraphs = blocks.iter_mut().filter(|(part, lines)| *part > Part::Combat && lines.len() > 1);
        // Effects, spells and saves are wanted most, so they count as a line shorter.
        let Some((_, lines)) =
            paragraphs.max_by_key(|(part, lines)| lines.len() - usize::from(*part <= Part::Saves))
        else {
            break;
        };
        lines.pop();
        if let Some(last) = lines.last_mut() {
            while last.width() >= width.into() && last.spans.pop().is_some() {}
            last.push_span("…".dim());
        }
    }
    joined(blocks)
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
