//! A sheet at a glance: figures on a grid, and lists beside their labels, cut to the room that there is.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::text::{ACCENT, clip, fit, flow, health_colour, indented};
use crate::engine::{Part, Row, Sheet};

/// For a label, and the space after it.
const GUTTER: u16 = 8;

type Cell = Vec<Span<'static>>;

/// Cells on columns of about `pitch`. A wide cell takes as many as it needs.
fn grid(cells: impl IntoIterator<Item = Cell>, width: u16, pitch: usize) -> Vec<Line<'static>> {
    let width = usize::from(width);
    let pitch = ((width + 2) / ((width + 2) / pitch).max(1)).min(pitch + 4).max(1);
    let mut lines = Vec::<Line>::new();
    for cell in cells {
        let wide: usize = cell.iter().map(Span::width).sum();
        let start = lines.last().map(|line| (line.width() + 2).next_multiple_of(pitch));
        match (lines.last_mut(), start) {
            (Some(line), Some(start)) if start + wide <= width => {
                line.push_span(" ".repeat(start - line.width()));
                line.extend(cell);
            }
            _ => lines.extend(flow(cell, width as u16)),
        }
    }
    lines
}

fn figure(row: &Row) -> Cell {
    vec![format!("{} ", clip(&row.label, 40)).into(), clip(&row.value, 60).bold()]
}

/// The name, and the scores.
pub fn heading(sheet: &Sheet, width: u16) -> Vec<Line<'static>> {
    let name = clip(&sheet.name, width.into());
    let player = if sheet.player.is_empty() { String::new() } else { format!(" · {}", sheet.player) };
    let title = clip(&format!(" · {}{player}", sheet.title), usize::from(width).saturating_sub(name.width()));
    let has_bonus = sheet.rows(Part::Scores).any(|row| !row.why.is_empty());
    let score =
        |row: &Row| [figure(row), Vec::from_iter(has_bonus.then(|| format!(" {}", row.why).into()))].concat();
    let pitch = if has_bonus { 12 } else { 8 };
    [
        vec![Line::from(vec![name.bold().fg(ACCENT), title.into()])],
        grid(sheet.rows(Part::Scores).map(score), width, pitch),
    ]
    .concat()
}

/// The purse comes first, and only what is equipped has a value after it.
pub fn gear(rows: &[Row], width: u16) -> Vec<Line<'static>> {
    let purse =
        rows.first().map(|purse| [purse.value.clone().yellow().bold(), format!(" {}", purse.why).dim()]);
    let items = rows
        .iter()
        .skip(1)
        .map(|row| vec![clip(&row.label, 200).into(), format!(" {}", row.value).trim_end().to_owned().dim()]);
    [flow(purse.into_iter().flatten(), width), grid(items, width, 20)].concat()
}

struct Block {
    lines: Vec<Line<'static>>,
    shown: usize,
    /// Whether it is wanted in play. The others have only the rows that are left over.
    is_vital: bool,
}

fn block(label: &str, is_vital: bool, mut lines: Vec<Line<'static>>) -> Block {
    for (at, line) in lines.iter_mut().enumerate() {
        line.spans
            .insert(0, (fit(if at == 0 { label } else { "" }, usize::from(GUTTER) - 1) + " ").fg(ACCENT));
    }
    Block { lines, shown: 0, is_vital }
}

fn blocks(sheet: &Sheet, width: u16) -> Vec<Block> {
    let width = width.saturating_sub(GUTTER);
    let cells = |part, cell: fn(&Row) -> Cell, pitch| {
        grid(sheet.rows(part).filter(|row| !row.label.is_empty()).map(cell), width, pitch)
    };
    let prose = |part| {
        let text = |row: &Row| {
            [&row.label, &row.value, &row.why]
                .into_iter()
                .filter(|text| !text.is_empty())
                .cloned()
                .collect::<Vec<_>>()
        };
        let line = |row: &Row| match &text(row)[..] {
            [first, rest @ ..] if !row.label.is_empty() => {
                let lines = flow([format!("{first} ").dim(), rest.join(" ").into()], width.saturating_sub(1));
                lines
                    .into_iter()
                    .enumerate()
                    .map(|(at, line)| if at == 0 { line } else { indented(line) })
                    .collect()
            }
            all => flow([all.join(" ").into()], width),
        };
        sheet.rows(part).take(60).flat_map(line).collect::<Vec<_>>()
    };
    let name = |row: &Row| vec![Span::from(clip(&row.label, 200))];
    let noted =
        |row: &Row| vec![clip(&row.label, 200).into(), format!(" {}", row.value).trim_end().to_owned().dim()];
    let effect = |row: &Row| {
        vec![clip(&row.label, 200).magenta().bold(), format!(" {}", row.value).trim_end().to_owned().into()]
    };
    let purse = sheet.rows(Part::Gear).next().map(|purse| vec![purse.value.clone().yellow().bold()]);
    let (mut ready, packed): (Vec<_>, Vec<_>) =
        sheet.rows(Part::Gear).skip(1).partition(|row| !row.value.is_empty());
    // What is in hand comes before what is worn.
    ready.sort_by_key(|row| &row.value);
    // What a monster can do is in its traits.
    let is_monster = sheet.rows(Part::Scores).next().is_none();
    let packed_is_long = packed.len() > 8;
    let save_pitch =
        sheet.rows(Part::Saves).map(|row| row.label.width() + row.value.width() + 3).max().unwrap_or(1);
    vec![
        block("Saves", true, cells(Part::Saves, figure, save_pitch.min(11))),
        block("Effects", true, cells(Part::Effects, effect, 18)),
        block(
            "Ready",
            true,
            grid(ready.into_iter().map(|row| vec![clip(&row.label, 200).bold()]), width, 12),
        ),
        block("Spells", true, cells(Part::Spells, noted, 19)),
        block(
            "Pack",
            true,
            grid(
                purse.into_iter().chain(packed.into_iter().map(name)),
                width,
                if packed_is_long { 13 } else { 18 },
            ),
        ),
        block("Secret", true, prose(Part::Secrets)),
        block("Notes", is_monster, prose(Part::Notes)),
        block("Holds", false, cells(Part::Holdings, noted, 19)),
        block("Traits", is_monster, prose(Part::Traits)),
        block("Person", false, prose(Part::Background)),
    ]
}

/// `worked` is the combat figures with their arithmetic, which is shown if nothing vital is lost for it.
pub fn lines(sheet: &Sheet, width: u16, height: usize, worked: Vec<Line<'static>>) -> Vec<Line<'static>> {
    let (mut lines, mut blocks) = (heading(sheet, width), blocks(sheet, width));
    let vital: usize = blocks.iter().filter(|block| block.is_vital).map(|block| block.lines.len()).sum();
    if lines.len() + worked.len() + vital + 2 <= height {
        lines.extend([vec![Line::default()], worked, vec![Line::default()]].concat());
    } else {
        let mut figures: Vec<_> =
            sheet.rows(Part::Combat).filter(|row| !row.value.is_empty()).map(figure).collect();
        // Hit points come first.
        if let Some((hp, vitals)) = figures.first_mut().and_then(|first| first.last_mut()).zip(sheet.vitals) {
            hp.style = hp.style.fg(health_colour(vitals.hp, vitals.max_hp));
        }
        lines.extend(grid(figures, width, (usize::from(width) / 2 + 1).min(14)));
    }
    let mut room = height.saturating_sub(lines.len());
    // The vital take a row each in turn, so that a long list of spells cannot push the gold out of sight.
    while let Some(next) = blocks
        .iter_mut()
        .filter(|block| block.is_vital && block.shown < block.lines.len() && (room > 0 || block.shown == 0))
        .min_by_key(|block| block.shown)
    {
        (next.shown, room) = (next.shown + 1, room.saturating_sub(1));
    }
    for block in blocks.iter_mut().filter(|block| !block.is_vital) {
        block.shown = block.lines.len().min(room);
        room -= block.shown;
    }
    for Block { lines: mut own, shown, .. } in blocks {
        let is_cut = shown < own.len();
        own.truncate(shown);
        if let Some(last) = own.last_mut().filter(|_| is_cut) {
            while last.width() + 2 > width.into() && last.spans.pop().is_some() {}
            last.push_span(" …".dim());
        }
        lines.extend(own);
    }
    lines
}
