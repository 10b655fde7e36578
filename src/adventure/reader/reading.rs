//! The steps of reading a file, in their order.

use super::{
    document::{Document, Place},
    key::{Key, is_key, key},
    known::Known,
    layout::{Grid, List, Page, Use, csv, grids, lists},
    limits::{Form, MOST_MARKED, Unreadable, check},
    marks::{Bestiary, Marking},
    scanning::{Plain, Span, lines},
    stats::{Block, blocks, in_columns, stats},
    tables::{Draft, Setting, from_grid, from_list, in_sentences, tables, unnumbered},
    warning::{Cause, Warning},
};

/// The file's name, less any folders and ending, serves where the text has no title.
pub fn read(text: &str, file: &str, form: Form, known: &dyn Known) -> Result<Document, Unreadable> {
    check(text, form)?;
    let plain = if form == Form::Csv { Plain::of_csv(text) } else { Plain::new(text) };
    let (plain, lines, mut warnings) = (&plain, lines(&plain), Vec::new());
    let grids = if form == Form::Csv { vec![csv(plain, lines.len())] } else { grids(plain, &lines) };

    // Stat lines come first, since their wrapped figures look like the numbers of rows and places.
    let blocks = all_blocks(plain, &grids);
    let figures: Vec<_> = blocks.iter().map(|block| block.span.clone()).collect();
    let page =
        Page::new(plain, &lines, &figures, &grids.iter().map(|grid| grid.lines.clone()).collect::<Vec<_>>());
    let lists = lists(&page);
    let file = stem(file);
    let title = title(&page, &file);
    let key = key(&page, &lists, &grids, &title, &mut warnings);
    let doubtful: usize =
        lists.iter().filter(|list| list.serves == Use::Both).map(|list| list.items.len()).sum();
    let is_bare = key.spots.len() <= doubtful && blocks.is_empty();
    let drafts = drafts(&page, &lists, &grids, &key, is_bare, (&file, form));

    // Their names come last, since the number of a row is not a count.
    let cells = drafts.iter().flat_map(|draft| &draft.rows).flat_map(|row| row.cells.first());
    let mut floors: Vec<_> =
        key.spots.iter().map(|spot| spot.text).chain(cells.map(|cell| cell.start)).collect();
    floors.sort_unstable();
    let stats = stats(plain, &blocks, &floors, known, &mut warnings);
    let bestiary = Bestiary::new(plain, &stats, known);
    let tables = tables(plain, drafts, &key, &stats, &bestiary, [&title, &file], &mut warnings);
    let marking = Marking::new(plain, &key, &bestiary, known, &tables.names, &tables.spans);
    let places = key.spots.iter().enumerate().map(|(index, spot)| Place {
        id: spot.id.clone(),
        title: spot.title.clone(),
        is_titled: spot.is_titled,
        section: spot.section,
        line: plain.line_number(spot.span.start),
        range: plain.written_lines(spot.span.clone()),
        marks: marking.marks(index),
    });
    let places = places.collect();
    for spot in key.spots.iter().filter(|spot| spot.span.len() > MOST_MARKED) {
        warnings.push(Warning::at(plain, spot.span.start, Cause::LongPlace));
    }
    warnings.sort_by_key(|warning| warning.line);
    Ok(Document {
        title,
        sections: key.sections,
        places,
        creatures: stats.lines,
        tables: tables.tables,
        warnings,
    })
}

fn stem(file: &str) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let name = name
        .rsplit_once('.')
        .filter(|(_, ending)| ending.len() < 9 && !ending.contains(' '))
        .map_or(name, |parts| parts.0);
    crate::text::harmless(name.replace(['-', '_', '\n'], " ").trim())
}

/// The heading that the file opens with, unless that is only the first of its kind.
fn title(page: &Page, file: &str) -> String {
    let first = page.lines.iter().position(|line| !line.is_empty());
    let is_title = |&line: &usize| {
        let is_top = |depth: u8| {
            page.is_doubtful_heading(line)
                || (line + 1..page.lines.len())
                    .all(|other| page.depth(other).is_none_or(|other| other > depth))
        };
        page.marker(line)
            .is_none_or(|marker| marker.closer == 0 && marker.roll.is_some_and(|roll| roll.from > 1))
            && page.depth(line).is_some_and(is_top)
    };
    let heading = first.filter(is_title).map(|line| page.plain.shown(page.lines[line].body.clone()));
    let title = heading
        .or_else(|| page.plain.stated_title())
        .unwrap_or_else(|| if file.is_empty() { "Untitled" } else { file }.into());
    title.chars().take(200).collect()
}

/// In a table of monsters, the header is no stat line and each row is one.
fn all_blocks(plain: &Plain, grids: &[Grid]) -> Vec<Block> {
    let (mut rows, mut taken) = (Vec::new(), Vec::<Span>::new());
    for grid in grids {
        let found =
            grid.rows.split_first().map(|(header, body)| in_columns(plain, header, body)).unwrap_or_default();
        taken.extend((!found.is_empty()).then(|| grid.span.clone()));
        rows.extend(found);
    }
    let mut blocks = blocks(plain);
    blocks.retain(|block| {
        taken
            .get(taken.partition_point(|span| span.end <= block.span.start))
            .is_none_or(|span| span.start >= block.span.end)
    });
    blocks.append(&mut rows);
    blocks.sort_by_key(|block| block.span.start);
    blocks
}

fn drafts(
    page: &Page,
    lists: &[List],
    grids: &[Grid],
    key: &Key,
    is_bare: bool,
    (file, form): (&str, Form),
) -> Vec<Draft> {
    let mut drafts: Vec<_> =
        lists.iter().filter(|list| list.serves != Use::Key).map(|list| from_list(page, list)).collect();
    let mut is_free: Vec<_> = (0..page.lines.len()).map(|line| !page.in_grid(line)).collect();
    let take = |is_free: &mut Vec<bool>, draft: &Draft| {
        let line = |at: usize| page.lines.partition_point(|line| line.end < at);
        is_free[line(draft.span.start)..page.lines.len().min(line(draft.span.end) + 1)].fill(false);
    };
    drafts.iter().filter(|draft| !draft.is_key).for_each(|draft| take(&mut is_free, draft));
    let inline = in_sentences(page, |line| is_free[line]);
    inline.iter().for_each(|draft| take(&mut is_free, draft));
    let starts_place = |line: usize| {
        key.spot_at(page.lines[line].start).is_some_and(|spot| spot.span.start == page.lines[line].start)
    };
    let setting = |line: usize| match key.spot_at(page.lines[line].start) {
        Some(_) => Setting::InPlace,
        None if is_bare => Setting::Bare,
        None => Setting::Apart,
    };
    drafts.extend(unnumbered(page, |line| is_free[line] && !starts_place(line), setting, file));
    drafts.extend(inline);
    let grids = grids.iter().filter(|grid| !is_key(page.plain, grid));
    drafts.extend(grids.flat_map(|grid| from_grid(page, grid, (form == Form::Csv).then_some(file))));
    drafts.sort_by_key(|draft| draft.span.start);
    drafts
}
