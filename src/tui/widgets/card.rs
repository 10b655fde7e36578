//! A short form of a sheet, for a panel that is too small for the whole one.
//!
//! The heading and the combat figures are always shown. The rest is a stack of labelled blocks. Those that
//! are needed in play share the rows first, and a block that is cut short ends in an ellipsis.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::fitting::{ACCENT, clip, fit, health_colour, indented, wrap};
use crate::{
    core::engine::{Part, Row, Sheet},
    text::{CollectVec, SharedSort},
};

/// The width of a block's label, with the space after it.
const GUTTER: u16 = 8;

type GridCell = Vec<Span<'static>>;

/// Sets cells in columns that are about `pitch` wide. A wide cell takes as many columns as it needs.
fn grid(cells: impl IntoIterator<Item = GridCell>, width: u16, pitch: usize) -> Vec<Line<'static>> {
    let width = usize::from(width);
    // Columns stretch by up to 4 cells to fill the width. The last needs no 2-cell gap after it.
    let pitch = ((width + 2) / ((width + 2) / pitch).max(1)).min(pitch + 4).max(1);
    let mut lines = Vec::<Line>::new();
    for cell in cells {
        let cell_width: usize = cell.iter().map(Span::width).sum();
        let start = lines.last().map(|line| (line.width() + 2).next_multiple_of(pitch));
        match (lines.last_mut(), start) {
            (Some(line), Some(start)) if start + cell_width <= width => {
                line.push_span(" ".repeat(start - line.width()));
                line.extend(cell);
            }
            _ => lines.extend(wrap(cell, width as u16)),
        }
    }
    lines
}

fn figure(row: &Row) -> GridCell {
    vec![format!("{} ", clip(&row.label, 40)).into(), clip(&row.value, 60).bold()]
}

/// The lines with the name, the title and the ability scores.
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

/// A label, with any value after it dimly.
fn label_and_value(row: &Row) -> GridCell {
    vec![clip(&row.label, 200).into(), format!(" {}", row.value).trim_end().to_owned().dim()]
}

/// Lays out the rows of the Gear section. The first row is the purse, and the rest are items.
pub fn gear(rows: &[Row], width: u16) -> Vec<Line<'static>> {
    let purse =
        rows.first().map(|purse| [purse.value.clone().yellow().bold(), format!(" {}", purse.why).dim()]);
    let items = rows.iter().skip(1).map(label_and_value);
    [wrap(purse.into_iter().flatten(), width), grid(items, width, 20)].concat()
}

/// One section of the card, with its label in the gutter.
struct CardBlock {
    lines: Vec<Line<'static>>,
    /// How many of `lines` there is room for.
    shown: usize,
    /// Whether the block is needed in play. The others get only the rows that are left over.
    is_vital: bool,
}

fn block(label: &str, is_vital: bool, mut lines: Vec<Line<'static>>) -> CardBlock {
    for (index, line) in lines.iter_mut().enumerate() {
        line.spans
            .insert(0, (fit(if index == 0 { label } else { "" }, usize::from(GUTTER) - 1) + " ").fg(ACCENT));
    }
    CardBlock { lines, shown: 0, is_vital }
}

/// A row as running text. If it has a label, that is dim, and the lines after the first are indented.
fn prose_lines(row: &Row, width: u16) -> Vec<Line<'static>> {
    let parts = [row.value.as_str(), &row.why].into_iter().filter(|text| !text.is_empty()).collect_vec();
    let text = Span::from(parts.join(" "));
    if row.label.is_empty() {
        return wrap([text], width);
    }
    let mut lines = wrap([format!("{} ", row.label).dim(), text], width.saturating_sub(1)).into_iter();
    lines.next().into_iter().chain(lines.map(indented)).collect_vec()
}

fn blocks(sheet: &Sheet, width: u16) -> Vec<CardBlock> {
    let width = width.saturating_sub(GUTTER);
    let cells = |part, cell: fn(&Row) -> GridCell, pitch| {
        grid(sheet.rows(part).filter(|row| !row.label.is_empty()).map(cell), width, pitch)
    };
    let prose = |part| sheet.rows(part).take(60).flat_map(|row| prose_lines(row, width)).collect_vec();
    let name = |row: &Row| vec![Span::from(clip(&row.label, 200))];
    let effect = |row: &Row| {
        vec![clip(&row.label, 200).magenta().bold(), format!(" {}", row.value).trim_end().to_owned().into()]
    };
    let purse = sheet.rows(Part::Gear).next().map(|purse| vec![purse.value.clone().yellow().bold()]);
    // An item's value says how it is held or worn, and is empty if the item is in the pack.
    let (mut ready, packed): (Vec<_>, Vec<_>) =
        sheet.rows(Part::Gear).skip(1).partition(|row| !row.value.is_empty());
    // What is in hand comes before what is worn.
    ready.shared_sort_by_key(|row| &row.value);
    // A monster, which has no scores, is played from its traits and notes.
    let is_monster = sheet.rows(Part::Scores).next().is_none();
    let pack_pitch = if packed.len() > 8 { 13 } else { 18 };
    let pack_cells = purse.into_iter().chain(packed.into_iter().map(name));
    let ready_cells = ready.into_iter().map(|row| vec![clip(&row.label, 200).bold()]);
    let save_pitch =
        sheet.rows(Part::Saves).map(|row| row.label.width() + row.value.width() + 3).max().unwrap_or(1);
    let (vital, optional) = (true, false);
    vec![
        block("Saves", vital, cells(Part::Saves, figure, save_pitch.min(11))),
        block("Effects", vital, cells(Part::Effects, effect, 18)),
        block("Ready", vital, grid(ready_cells, width, 12)),
        block("Spells", vital, cells(Part::Spells, label_and_value, 19)),
        block("Pack", vital, grid(pack_cells, width, pack_pitch)),
        block("Secret", vital, prose(Part::Secrets)),
        block("Notes", is_monster, prose(Part::Notes)),
        block("Holds", optional, cells(Part::Holdings, label_and_value, 19)),
        block("Traits", is_monster, prose(Part::Traits)),
        block("Person", optional, prose(Part::Background)),
    ]
}

/// Lays the card out for `height` rows. `arithmetic` is the combat figures with their reasons, which replace
/// the bare figures if no vital block is cut for them.
pub fn lines(sheet: &Sheet, width: u16, height: usize, arithmetic: Vec<Line<'static>>) -> Vec<Line<'static>> {
    let mut lines = heading(sheet, width);
    let mut blocks = blocks(sheet, width);
    let vital: usize = blocks.iter().filter(|block| block.is_vital).map(|block| block.lines.len()).sum();
    if lines.len() + arithmetic.len() + vital + 2 <= height {
        lines.extend([vec![Line::default()], arithmetic, vec![Line::default()]].concat());
    } else {
        let mut figures =
            sheet.rows(Part::Combat).filter(|row| !row.value.is_empty()).map(figure).collect_vec();
        // The first figure is the hit points, which take the colour of the creature's health.
        if let Some((hp, vitals)) = figures.first_mut().and_then(|first| first.last_mut()).zip(sheet.vitals) {
            hp.style = hp.style.fg(health_colour(vitals.hp, vitals.max_hp));
        }
        lines.extend(grid(figures, width, (usize::from(width) / 2 + 1).min(14)));
    }
    let mut room = height.saturating_sub(lines.len());
    // The vital blocks take a row each in turn, so that a long list of spells cannot hide the gold.
    while let Some(next) = blocks
        .iter_mut()
        .filter(|block| block.is_vital && block.shown < block.lines.len() && (room > 0 || block.shown == 0))
        .min_by_key(|block| block.shown)
    {
        next.shown += 1;
        room = room.saturating_sub(1);
    }
    for block in blocks.iter_mut().filter(|block| !block.is_vital) {
        block.shown = block.lines.len().min(room);
        room -= block.shown;
    }
    for CardBlock { lines: mut block_lines, shown, .. } in blocks {
        let is_cut = shown < block_lines.len();
        block_lines.truncate(shown);
        if is_cut && let Some(last) = block_lines.last_mut() {
            while last.width() + 2 > width.into() && last.spans.pop().is_some() {}
            last.push_span(" …".dim());
        }
        lines.extend(block_lines);
    }
    lines
}
