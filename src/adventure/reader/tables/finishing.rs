//! Collects the drafts of a page, and makes each into a table with a name, a section, dice and rows.

use super::{
    dice::{faults, settle},
    draft::Draft,
    entries::{BETWEEN_COLUMNS, EntryReader, TableIndex},
    grids::from_grid,
    lists::{Setting, from_numbered, from_unnumbered, unnumbered_rows},
    loops::endless,
    sentences::in_sentences,
    table::{PrintedRow, PrintedTable},
};
use crate::adventure::reader::{
    marks::MarkFinder,
    outline::{Blocks, Certainty, Outline, PlaceOutline, Roll, is_generic},
    prelude::*,
};

/// The innermost place that starts at or before a position, if its text holds that position.
fn place_at(outline: &Outline, position: usize) -> Option<&PlaceOutline> {
    let started = &outline.places[..outline.places.partition_point(|place| place.spans[0].start <= position)];
    started.iter().rev().take(30).find(|place| place.spans.iter().any(|span| span.contains(&position)))
}

/// Every table of a page, in order.
pub fn drafts(blocks: &Blocks, outline: &Outline, file_title: &str, is_csv: bool) -> Vec<Draft> {
    let (page, all) = (blocks.page, blocks.all);
    let mut drafts = Vec::new();
    // A line such as `^name` only names the table above it.
    let mut is_free = (0..all.len()).map(|index| !blocks.text(index).starts_with('^')).collect_vec();
    for (list, certainty) in outline.lists.iter().filter_map(|list| Some((list, list.table?))) {
        let (draft, range) = from_numbered(blocks, list, certainty);
        if certainty == Certainty::Stated {
            is_free[range].fill(false);
        }
        drafts.push(draft);
    }
    for index in (0..all.len()).filter(|index| is_free[*index] && all[*index].cells().is_none()) {
        drafts.extend(in_sentences(page, all[index].span.clone()));
    }
    for item in outline.lists.iter().flat_map(|list| &list.items) {
        is_free[item.block] = false;
    }
    let has_key = outline.places.iter().any(|place| !place.id.is_empty());
    let is_file_of_tables = !has_key && !(0..all.len()).any(|index| blocks.has_figures(index));
    let mut index = 0;
    while let Some(start) = all.get(index).map(|block| block.span.start) {
        let is_joined = |row: usize| row == index || !page.before(all[row].span.start).ends_with("\n\n");
        let is_row = |row: &usize| all[*row].cells().is_some() && is_free[*row] && is_joined(*row);
        if let Some(last) = (index..all.len()).take_while(is_row).last() {
            let is_csv = is_csv || page.note_at(start).is_some_and(|path| path.ends_with(".csv"));
            drafts.extend(from_grid(blocks, index..last + 1, is_csv.then_some(file_title)));
            index = last + 1;
            continue;
        }
        let (rows, end) = unnumbered_rows(blocks, index, |row| is_free[row]);
        if rows.len() > 1 {
            let is_in_numbered_place = place_at(outline, start).is_some_and(|place| !place.id.is_empty());
            let setting = Setting { is_in_numbered_place, is_file_of_tables, file_title };
            drafts.extend(from_unnumbered(blocks, &rows, index..end, &setting));
        }
        index = end;
    }
    drafts.retain(|draft| !draft.rows.is_empty());
    drafts.shared_sort_by_key(|draft| draft.span.start);
    drafts
}

fn is_wandering_name(name: &str) -> bool {
    has_word_of(name, WanderingNames)
        && !text::has_word(name, &["distance", "reaction", "reactions", "surprise", "activity"])
}

/// The innermost section that holds a table. A table after the last room of a section is that section's.
fn section_around(outline: &Outline, position: usize) -> usize {
    let is_last_room = |span: &Span| {
        let next =
            outline.places.get(outline.places.partition_point(|place| place.spans[0].start < span.end));
        let own = place_at(outline, span.start)
            .filter(|place| !place.id.is_empty() && place.spans[0].start == span.start);
        own.is_some_and(|own| next.is_none_or(|next| next.section != own.section))
    };
    let started =
        &outline.sections[..outline.sections.partition_point(|section| section.span.start <= position)];
    started
        .iter()
        .rposition(|section| section.span.contains(&position) && !is_last_room(&section.span))
        .unwrap_or(0)
}

/// The section that a wandering table's name is for, as in "Level 2 encounters" or "Temple encounters".
fn section_named(outline: &Outline, name: &str) -> Option<usize> {
    let is_common =
        |word: &&str| has_only_words_of(word, &[TableNames, SmallWords, CreatureLabels, KeyHeadings]);
    let own_words = title_words(name).filter(|word| !is_common(word)).collect_vec();
    let level = level_number(name);
    let fits = |title: &str| match level {
        Some(_) => level_number(title) == level,
        None => {
            !own_words.is_empty()
                && own_words.iter().all(|own| title_words(title).any(|word| word.eq_ignore_ascii_case(own)))
        }
    };
    let titles =
        outline.sections.iter().map(|section| section.title.as_str()).enumerate().skip(1).take(2_000);
    titles
        .filter(|(_, title)| !Lexer::new(title).next_is_digit())
        .find_map(|(index, title)| fits(title).then_some(index))
}

/// Makes a table with everything but its rows. `sole_title` is the file's name, if it has no other table.
fn without_rows(page: &Page, draft: &mut Draft, outline: &Outline, sole_title: Option<&str>) -> PrintedTable {
    let dice = settle(draft);
    let Draft { caption, headers, variant, certainty, span, .. } = &*draft;
    let around = section_around(outline, span.start);
    let header = headers.first().map(String::as_str).filter(|header| !is_generic(header));
    let [own_name, line, heading, block_id] =
        [&draft.own_name, &caption.line, &caption.heading, &draft.block_id].map(Option::as_deref);
    // "Wandering monsters" says more than the "Creature" that heads its column.
    let sole_header = header.filter(|_| headers.len() == 1 && !has_word_of(caption.name(), TableNames));
    let place = place_at(outline, span.start).map(|place| place.title.as_str());
    let choices = [own_name, sole_header, line, heading, sole_title, header, block_id, place];
    let stem = choices
        .into_iter()
        .flatten()
        .find(|name| !name.is_empty())
        .unwrap_or(&outline.sections[around].title);
    let name = variant.as_ref().map_or_else(|| stem.to_owned(), |variant| format!("{stem} {variant}"));
    let others = [header, line, heading, block_id, sole_title].into_iter().flatten();
    let aliases = text::distinct(others.filter(|alias| *alias != name).map(str::to_owned).collect_vec());
    let names = || [&name].into_iter().chain(&aliases);
    let is_for_level = header.is_some_and(|header| has_only_words_of(header, &[CreatureLabels]))
        && names_level(caption.name());
    let is_wandering =
        *certainty == Certainty::Stated && (is_for_level || names().any(|name| is_wandering_name(name)));
    let may_move = is_wandering && (around == 0 || variant.is_some());
    let section =
        names().filter(|_| may_move).find_map(|name| section_named(outline, name)).unwrap_or(around);
    let columns = if draft.rolls_each_column && headers.len() > 1 { headers.clone() } else { Vec::new() };
    let (certainty, line, span) = (*certainty, page.line_at(span.start), span.clone());
    PrintedTable {
        name,
        aliases,
        dice,
        columns,
        rows: Vec::new(),
        certainty,
        is_wandering,
        section,
        line,
        span,
    }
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
    let has_key = outline.places.iter().any(|place| !place.id.is_empty());
    let sole_title = matches!(&drafts[..], [only] if !has_key || only.span.start == 0).then_some(file_title);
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
