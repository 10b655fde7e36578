//! Lists the paragraphs and list items that start places, and how far the text of each may run.
//!
//! A key is a list whose items are places, as in "the key to a map". Its items have numbers or letters. A paragraph
//! with a title and no number can start a place too, but only where `unnumbered_items` finds a reason.

use std::collections::{BTreeMap, HashSet};

use super::{
    captions::heads_key,
    headings::{Heading, Headings, Role},
    lists::List,
    markers::{Blocks, run_in_title},
    titles::{subject_title, unnumbered_title},
};
use crate::adventure::reader::prelude::*;

/// A block, other than a heading, that starts a place.
#[derive(Clone, Default)]
pub struct KeyItem {
    /// The block at which the place ends, unless a heading ends it sooner.
    pub end: usize,
    /// Whether its key has another item after it.
    pub has_next: bool,
    pub is_nested: bool,
    /// The name above its key.
    pub caption: Option<String>,
}

/// Fewer items than this are too few to show a pattern.
const ITEMS_IN_PATTERN: usize = 3;

/// The last item of a key takes the paragraphs after it if the other items do, or if they are too few to tell.
/// Otherwise it keeps only what is nested in it, and any single stat lines straight after it, so that a footer or a
/// bestiary does not fall into it.
fn end_of_last_item(blocks: &Blocks, list: &List, block: usize) -> usize {
    let are_too_few = list.items.len() < ITEMS_IN_PATTERN && !list.is_nested;
    if list.is_spread || are_too_few {
        return blocks.all.len();
    }
    let end = blocks.end_of_item(block);
    end + (end..blocks.all.len()).take_while(|next| blocks.stat_lines_in(*next).len() == 1).count()
}

/// The blocks that start places, by their indices.
pub fn key_items(blocks: &Blocks, headings: &Headings, lists: &[List]) -> BTreeMap<usize, KeyItem> {
    let mut items = BTreeMap::new();
    let mut capital_titles = 0;
    for list in lists.iter().filter(|list| list.is_key) {
        for (position, item) in list.items.iter().enumerate() {
            let next = list.items.get(position + 1).map(|next| next.block);
            let end = next.unwrap_or_else(|| end_of_last_item(blocks, list, item.block));
            let (is_nested, caption) = (list.is_nested, list.caption.line.clone());
            items.insert(item.block, KeyItem { end, has_next: next.is_some(), is_nested, caption });
            let title = run_in_title(blocks.page, &blocks.body(item.block)).unwrap_or_default();
            capital_titles += usize::from(is_capitals(blocks.page.text(title)));
        }
    }
    let has_capitals = 2 * capital_titles > items.len();
    for block in unnumbered_items(blocks, headings, &items, has_capitals).into_iter().rev() {
        let end = items.range(block..).next().map_or(blocks.all.len(), |(next, _)| *next);
        items.insert(block, KeyItem { end, ..KeyItem::default() });
    }
    items
}

/// The blocks that start places with a title and no number. Such a title counts in a file with no key, under a
/// heading such as "Rooms" that has no numbered place, and in capitals where `has_capitals` says that most of the key's are.
fn unnumbered_items(
    blocks: &Blocks,
    headings: &Headings,
    items: &BTreeMap<usize, KeyItem>,
    has_capitals: bool,
) -> Vec<usize> {
    let heading_of = |block: usize| headings.above(block).next();
    let has_numbers: HashSet<usize> =
        items.keys().filter_map(|block| Some(heading_of(*block)?.block)).collect();
    let heads_unnumbered_key = |heading: &Heading| {
        heading.role != Role::Numbered
            && heads_key(heading.title)
            && has_word_of(heading.title, PlaceWords)
            && !has_numbers.contains(&heading.block)
    };
    let has_no_key = items.is_empty() && headings.numbered().next().is_none();
    let starts_place = |index: &usize| {
        let is_free = blocks.marker(*index).is_none() && !headings.is_in_reference(*index);
        let is_in_key = || heading_of(*index).is_some_and(heads_unnumbered_key);
        is_free
            && match unnumbered_title(blocks, *index) {
                Some(title) => has_no_key || (has_capitals && is_capitals(title)) || is_in_key(),
                None => subject_title(blocks, *index).is_some() && is_in_key(),
            }
    };
    let titled = (0..blocks.all.len()).filter(starts_place).collect_vec();
    // In a file with no key, one or two such lines are more likely remarks, such as "Note: ...".
    if has_no_key && titled.len() < ITEMS_IN_PATTERN { Vec::new() } else { titled }
}
