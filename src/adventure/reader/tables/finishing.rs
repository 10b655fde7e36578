//! Makes each draft into a table with a name, a section, dice and rows, and warns of any faults in it.

use super::{
    dice::{faults, settle},
    draft::Draft,
    entries::{BETWEEN_COLUMNS, EntryReader, TableIndex},
    loops::endless,
    naming::{names_of, section_around, section_named},
    table::{PrintedRow, PrintedTable},
};
use crate::adventure::reader::{
    marks::MarkFinder,
    outline::{Certainty, Outline, Roll},
    prelude::*,
};

/// The index of the section that is the whole file.
const WHOLE_FILE: usize = 0;

/// Makes a table with everything but its rows. `sole_title` is the file's name, if the table is the file's subject.
fn without_rows(page: &Page, draft: &mut Draft, outline: &Outline, sole_title: Option<&str>) -> PrintedTable {
    let dice = settle(draft);
    let around = section_around(outline, draft.span.start);
    let (name, aliases) = names_of(draft, outline, sole_title);
    let names = || [&name].into_iter().chain(&aliases);
    let is_wandering = draft.certainty == Certainty::Stated
        && (lists_creatures_of_level(draft) || names().any(|name| is_wandering_name(name)));
    // A wandering table serves the section that it stands in. One that stands in none, or that is one column of a
    // grid with a column for each area, serves the section that it names.
    let serves_named_section = is_wandering && (around == WHOLE_FILE || draft.variant.is_some());
    let named = names().filter(|_| serves_named_section).find_map(|name| section_named(outline, name));
    let has_columns = draft.rolls_each_column && draft.headers.len() > 1;
    PrintedTable {
        name,
        aliases,
        dice,
        columns: if has_columns { draft.headers.clone() } else { Vec::new() },
        rows: Vec::new(),
        certainty: draft.certainty,
        is_wandering,
        section: named.unwrap_or(around),
        line: page.line_at(draft.span.start),
        span: draft.span.clone(),
    }
}

/// Whether a table is called "Level 2" or the like, and has a header such as "Monster".
fn lists_creatures_of_level(draft: &Draft) -> bool {
    draft.header().is_some_and(|header| has_only_words_of(header, &[CreatureLabels]))
        && names_level(draft.caption.name())
}

fn is_wandering_name(name: &str) -> bool {
    has_word_of(name, WanderingNames)
        && !text::has_word(name, &["distance", "reaction", "reactions", "surprise", "activity"])
}

fn rows_of(reader: &EntryReader, table: &PrintedTable, draft: &Draft) -> Vec<PrintedRow> {
    let is_count =
        |header: &String| text::has_word(header, &["no.", "no", "number", "na", "qty", "count", "appearing"]);
    let count_column = draft.headers.iter().position(is_count);
    let mut rows = Vec::with_capacity(draft.rows.len());
    for row in &draft.rows {
        let Some(Roll { from, to, .. }) = row.roll else { continue };
        let cells = row.cells.iter().filter(|cell| !cell.is_empty());
        let texts = cells.map(|cell| reader.finder.page.quote(cell)).collect_vec();
        let entries = if table.columns.is_empty() {
            vec![reader.entry(&row.cells, count_column.and_then(|column| row.cells.get(column)))]
        } else {
            row.cells.chunks(1).map(|cell| reader.entry(cell, None)).collect_vec()
        };
        rows.push(PrintedRow { from, to, text: texts.join(BETWEEN_COLUMNS), entries });
    }
    rows
}

pub fn finish(
    mut drafts: Vec<Draft>,
    outline: &Outline,
    finder: &MarkFinder,
    file_title: &str,
    warnings: &mut Vec<Warning>,
) -> Vec<PrintedTable> {
    let page = finder.page;
    // A file's only table is its subject if the file has no numbered places, or opens with the table.
    let sole_title = matches!(&drafts[..], [only] if !outline.has_numbered_places() || only.span.start == 0)
        .then_some(file_title);
    let mut tables =
        drafts.iter_mut().map(|draft| without_rows(page, draft, outline, sole_title)).collect_vec();
    let names = TableIndex::new(&tables);
    for (table, draft) in tables.iter_mut().zip(&drafts) {
        table.rows = rows_of(&EntryReader { finder, names: &names, section: table.section }, table, draft);
        if table.certainty == Certainty::Stated {
            let rolls = draft.rows.iter().filter_map(|row| row.roll).collect_vec();
            for (row, cause) in faults(&table.name, &table.dice, &rolls) {
                let start = draft.rows[row].cells.first().map_or(draft.span.start, |cell| cell.start);
                warnings.push(Warning { line: page.line_at(start), cause });
            }
            for start in &draft.unnumbered_rows {
                warnings.push(Warning { line: page.line_at(*start), cause: Cause::Row(table.name.clone()) });
            }
        }
    }
    for table in endless(&tables).into_iter().map(|index| &tables[index]) {
        warnings.push(Warning { line: table.line, cause: Cause::Endless(table.name.clone()) });
    }
    tables
}
