//! Collects the drafts of a page's tables, in three passes. A block that one pass has used is closed to later ones.

use super::{
    draft::Draft,
    grids::from_grid,
    lists::{Setting, from_numbered, from_unnumbered, unnumbered_rows},
    sentences::in_sentences,
};
use crate::adventure::reader::{
    outline::{Blocks, Certainty, Outline},
    prelude::*,
};

/// Every table of a page, in order.
pub fn drafts(blocks: &Blocks, outline: &Outline, file_title: &str, is_csv: bool) -> Vec<Draft> {
    let (page, all) = (blocks.page, blocks.all);
    let mut drafts = Vec::new();
    // A line such as `^name` only names the table above it.
    let mut is_open = (0..all.len()).map(|index| !blocks.text(index).starts_with('^')).collect_vec();
    // The first pass takes numbered lists. One that only may be a table stays open, as its items may hold tables.
    for (list, certainty) in outline.lists.iter().filter_map(|list| Some((list, list.table?))) {
        let (draft, range) = from_numbered(blocks, list, certainty);
        if certainty == Certainty::Stated {
            is_open[range].fill(false);
        }
        drafts.push(draft);
    }
    // The second takes tables that are written as a sentence, which may be within a room's item.
    for index in (0..all.len()).filter(|index| is_open[*index] && all[*index].cells().is_none()) {
        drafts.extend(in_sentences(page, all[index].span.clone()));
    }
    // The third takes grids and lists with no numbers, so every numbered item is closed to it.
    for item in outline.lists.iter().flat_map(|list| &list.items) {
        is_open[item.block] = false;
    }
    let is_file_of_tables =
        !outline.has_numbered_places() && !(0..all.len()).any(|index| blocks.has_figures(index));
    let mut index = 0;
    while let Some(start) = all.get(index).map(|block| block.span.start) {
        let is_joined = |row: usize| row == index || !page.before(all[row].span.start).ends_with("\n\n");
        let is_row = |row: &usize| all[*row].cells().is_some() && is_open[*row] && is_joined(*row);
        if let Some(last) = (index..all.len()).take_while(is_row).last() {
            let is_csv = is_csv || page.note_at(start).is_some_and(|path| path.ends_with(".csv"));
            drafts.extend(from_grid(blocks, index..last + 1, is_csv.then_some(file_title)));
            index = last + 1;
            continue;
        }
        let (rows, end) = unnumbered_rows(blocks, index, |row| is_open[row]);
        if rows.len() > 1 {
            let is_in_numbered_place = outline.place_at(start).is_some_and(|place| !place.id.is_empty());
            let setting = Setting { is_in_numbered_place, is_file_of_tables, file_title };
            drafts.extend(from_unnumbered(blocks, &rows, index..end, &setting));
        }
        index = end;
    }
    drafts.retain(|draft| !draft.rows.is_empty());
    drafts.shared_sort_by_key(|draft| draft.span.start);
    drafts
}
