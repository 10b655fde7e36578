//! Gives each draft its name, section, dice and rows.

use fnv::FnvHashMap;

use super::{
    draft::Draft,
    entries::{BETWEEN, Context},
    loops::endless,
    rolls::{faults, settle},
};
use crate::{
    adventure::reader::{
        document::{PrintedRow, PrintedTable},
        key::Key,
        layout::{TABLE_WORDS, is_generic, is_wandering, level_number},
        marks::{Bestiary, TableNames},
        scanning::{Plain, Span},
        stats::Stats,
        warning::{Cause, Warning},
    },
    text::distinct,
};

pub struct Tables {
    pub tables: Vec<PrintedTable>,
    pub names: TableNames,
    /// Where each is that is not a key as well, in order.
    pub spans: Vec<(Span, usize)>,
}

/// The drafts are in order. `files` are the document's title and the file's name.
pub fn tables(
    plain: &Plain,
    mut drafts: Vec<Draft>,
    key: &Key,
    stats: &Stats,
    bestiary: &Bestiary,
    files: [&str; 2],
    warnings: &mut Vec<Warning>,
) -> Tables {
    drafts.retain(|draft| draft.rows.len() > 1 || draft.rows.iter().any(|row| row.roll.is_some()));
    let mut levels = FnvHashMap::default();
    for (index, section) in key.sections.iter().enumerate().skip(1) {
        levels.entry(level_number(&section.title)).or_insert(index);
    }
    let is_only = drafts.len() == 1 && (key.spots.is_empty() || drafts[0].is_key);
    let mut tables: Vec<_> =
        drafts.iter_mut().map(|draft| outline(plain, draft, key, files, is_only)).collect();
    // A table may be printed away from the level that it is for.
    for (table, _) in
        tables.iter_mut().zip(&drafts).filter(|(table, draft)| table.section == 0 || draft.variant.is_some())
    {
        let level = [&table.name].into_iter().chain(&table.aliases).find_map(|name| level_number(name));
        table.section = level.and_then(|level| levels.get(&Some(level))).copied().unwrap_or(table.section);
    }
    let names = TableNames::new(&tables);
    let context = Context { plain, stats, bestiary, names: &names };
    for (table, draft) in tables.iter_mut().zip(&drafts) {
        fill(&context, table, draft);
        let rolls: Vec<_> = draft.rows.iter().filter_map(|row| row.roll).collect();
        let at = |row: usize| draft.rows[row].cells.first().map_or(draft.span.start, |cell| cell.start);
        let faults =
            faults(&table.name, &table.dice, &rolls).into_iter().map(|(row, cause)| (at(row), cause));
        let left_out = draft.left_out.iter().map(|&at| (at, Cause::Row(table.name.clone())));
        warnings.extend(faults.chain(left_out).map(|(at, cause)| Warning::at(plain, at, cause)));
    }
    let endless = endless(&tables).into_iter().map(|table| &tables[table]);
    warnings
        .extend(endless.map(|table| Warning { line: table.line, cause: Cause::Endless(table.name.clone()) }));
    let spans = drafts
        .iter()
        .enumerate()
        .filter(|(_, draft)| !draft.is_key)
        .map(|(index, draft)| (draft.span.clone(), index))
        .collect();
    Tables { tables, names, spans }
}

fn outline(
    plain: &Plain,
    draft: &mut Draft,
    key: &Key,
    [title, file]: [&str; 2],
    is_only: bool,
) -> PrintedTable {
    let dice = settle(draft);
    let section = key.section_at(draft.span.start);
    let header = draft.headers.first().filter(|header| !is_generic(header));
    let above = draft.caption.as_ref().or(draft.heading.as_ref());
    // "Wandering monsters" says more than the "Creature" that heads its column.
    let is_sole = draft.headers.len() == 1 && !above.is_some_and(|name| TABLE_WORDS.is_in(name));
    let place = key
        .spot_at(draft.span.start)
        .filter(|_| !draft.is_key)
        .map(|spot| &spot.title)
        .filter(|title| !title.is_empty());
    let fallback = if section > 0 { &key.sections[section].title } else { title };
    let whole = (is_only && above.is_none()).then(|| file.to_owned()).filter(|file| !file.is_empty());
    let choices = [
        draft.name.as_ref(),
        header.filter(|_| is_sole && draft.variant.is_none()),
        above,
        whole.as_ref(),
        header,
        draft.block_id.as_ref(),
        place,
    ];
    let stem = choices.into_iter().flatten().next().map_or(fallback, String::as_str);
    let name = draft.variant.as_ref().map_or_else(|| stem.to_owned(), |variant| format!("{stem} {variant}"));
    let others = [header, draft.caption.as_ref(), draft.heading.as_ref(), draft.block_id.as_ref()];
    let others =
        others.into_iter().flatten().cloned().chain((is_only && !file.is_empty()).then(|| file.to_owned()));
    let aliases = distinct(others.filter(|alias| *alias != name).collect());
    let is_monsters = header.is_some_and(|header| header.to_lowercase().trim_end_matches('s') == "monster")
        && above.is_some_and(|name| level_number(name).is_some());
    PrintedTable {
        wandering: is_monsters || [&name].into_iter().chain(&aliases).any(|name| is_wandering(name)),
        name,
        aliases,
        dice,
        columns: if draft.rolls_each && draft.headers.len() > 1 { draft.headers.clone() } else { Vec::new() },
        rows: Vec::new(),
        section,
        line: plain.line_number(draft.span.start),
        range: plain.written_lines(draft.span.clone()),
    }
}

fn fill(context: &Context, table: &mut PrintedTable, draft: &Draft) {
    let plain = context.plain;
    let counts = |header: &String| {
        let header = crate::text::fold(header);
        matches!(header.as_str(), "no" | "number" | "na" | "qty" | "quantity" | "count" | "noenc" | "noapp")
            || header.ends_with("appearing")
    };
    let count = draft.headers.iter().position(counts);
    table.rows.reserve_exact(draft.rows.len());
    for row in &draft.rows {
        let (Some(roll), Some(first), Some(last)) = (row.roll, row.cells.first(), row.cells.last()) else {
            continue;
        };
        let texts: Vec<_> =
            row.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| plain.shown(cell.clone())).collect();
        let entries = if table.columns.is_empty() {
            vec![context.entry(&row.cells, count.and_then(|column| row.cells.get(column)), table.section)]
        } else {
            row.cells.chunks(1).map(|cell| context.entry(cell, None, table.section)).collect()
        };
        table.rows.push(PrintedRow {
            from: roll.from,
            to: roll.to,
            text: texts.join(BETWEEN),
            entries,
            range: plain.written(first.start..last.end),
        });
    }
}
