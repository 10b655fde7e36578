//! The front end for CSV, in which each record is a row of a table.

use super::{
    builder::{LineBreak, PageBuilder},
    text::BlockKind,
};
use crate::text::CollectVec;

/// The separator of the first record. Spreadsheets use a semicolon where a comma is the decimal point.
fn separator(records: &str) -> u8 {
    let first = records.lines().next().unwrap_or_default();
    let unquoted: String = first.split('"').step_by(2).collect();
    let times = |mark: u8| unquoted.matches(char::from(mark)).count();
    [b';', b'\t'].into_iter().find(|mark| times(*mark) >= times(b',').max(1)).unwrap_or(b',')
}

/// Reads `text`, which starts on the builder's `source_line`.
pub fn read(builder: &mut PageBuilder, text: &str) {
    // An export may open with comments on where it came from.
    let comments = text.split_inclusive('\n').take_while(|line| line.starts_with("# ")).collect_vec();
    let records = &text[comments.concat().len()..];
    let line_before = builder.source_line + comments.len() - 1;
    let mut options = csv::ReaderBuilder::new();
    options.has_headers(false).flexible(true).delimiter(separator(records));
    let mut follows = LineBreak::Blank;
    // Reading a text from memory, with rows of any length, cannot fail.
    for record in options.from_reader(records.as_bytes()).records().flatten() {
        builder.source_line = line_before + record.position().map_or(1, |position| position.line() as usize);
        builder.start_line(BlockKind::Row { cells: Vec::new(), is_header: false }, 0, follows);
        for cell in &record {
            builder.start_cell();
            builder.push(cell.trim());
        }
        follows = LineBreak::Hard;
    }
}
