//! Makes drafts of lists: numbered ones, bullets and plain lines.

use super::{
    dice::has_totals,
    draft::{Draft, DraftRow},
    sentences::row_within,
};
use crate::adventure::reader::{
    outline::{Blocks, Caption, Certainty, List},
    prelude::*,
};

/// A row takes the blocks up to the next row, if there are at most this many.
const LONGEST_ROW: usize = 12;
/// A table may be printed in at most this many columns, side by side.
const MOST_COLUMNS: usize = 8;

/// A range of indices of blocks.
type BlockRange = std::ops::Range<usize>;

/// The draft of a numbered list, with the range of its blocks.
pub fn from_numbered(blocks: &Blocks, list: &List, certainty: Certainty) -> (Draft, BlockRange) {
    let mut rows = Vec::new();
    let mut end = 0;
    for (position, item) in list.items.iter().enumerate() {
        let next = list.items.get(position + 1).filter(|next| next.block - item.block <= LONGEST_ROW);
        end = next.map_or_else(|| blocks.end_of_item(item.block), |next| next.block);
        let text = blocks.body(item.block).start..blocks.all[end - 1].span.end;
        rows.push(DraftRow::new(item.roll, blocks.page.trim(text, "")));
    }
    for _ in 1..MOST_COLUMNS {
        if split_off_column(blocks.page, &mut rows, list.items.len()).is_none() {
            break;
        }
    }
    let range = list.items[0].block..end;
    (Draft { rows, ..Draft::of_blocks(blocks, range.clone(), list.caption.clone(), certainty) }, range)
}

/// Splits a further column off the last `height` rows, as in "1 Ash 4 Elm", if nearly all of them have one.
fn split_off_column(page: &Page, rows: &mut Vec<DraftRow>, height: usize) -> Option<()> {
    let first = rows.len().checked_sub(height).filter(|_| rows.len().is_multiple_of(height))?;
    let mut next = rows.last()?.roll?.to + 1;
    let mut found = Vec::new();
    for row in &rows[first..] {
        let Some((end, further)) = row_within(page, &row.cells[0], next) else { break };
        next = further.roll?.to + 1;
        found.push((end, further));
    }
    (found.len() > 1 && found.len() + 1 >= height).then_some(())?;
    for (offset, (end, further)) in found.into_iter().enumerate() {
        let cell = &mut rows[first + offset].cells[0];
        *cell = page.trim(cell.start..end, "");
        rows.push(further);
    }
    Some(())
}

/// What is known of where an unnumbered list stands.
pub struct Setting<'a> {
    pub is_in_numbered_place: bool,
    /// Whether the file has no numbered place and no stat line, so that tables are all that it can be for.
    pub is_file_of_tables: bool,
    pub file_title: &'a str,
}

/// The rows of the bullets or the plain lines that start at a block, and the index of the block after them.
pub fn unnumbered_rows(blocks: &Blocks, first: usize, is_free: impl Fn(usize) -> bool) -> (Vec<Span>, usize) {
    let (all, mut rows, mut next) = (blocks.all, Vec::new(), first);
    while let Some(block) =
        all.get(next).filter(|block| (&block.kind, block.depth) == (&all[first].kind, all[first].depth))
    {
        let follows_blank = next > first && blocks.page.before(block.span.start).ends_with("\n\n");
        let is_item =
            block.kind == BlockKind::Bullet || (block.kind == BlockKind::Paragraph && !follows_blank);
        if !is_item || !is_free(next) {
            break;
        }
        next = blocks.end_of_item(next);
        rows.push(block.span.start..all[next - 1].span.end);
    }
    (rows, next.max(first + 1))
}

/// The draft of unnumbered rows, which are the blocks in `range`, if they are or could be a table.
pub fn from_unnumbered(
    blocks: &Blocks,
    mut rows: &[Span],
    mut range: BlockRange,
    setting: &Setting,
) -> Option<Draft> {
    let is_bulleted = blocks.all[range.start].kind == BlockKind::Bullet;
    // The first of several plain lines may be their caption.
    let own = Caption::above(blocks, range.start + 1);
    let is_short = blocks.text(range.start).split(' ').count() < 5;
    let is_caption = is_short && own.line.is_some() && (own.names_table() || own.die.is_some());
    if !is_bulleted && (is_caption || blocks.text(range.start).ends_with(':')) {
        (rows, range) = (&rows[1..], range.start + 1..range.end);
    }
    let caption = Caption::above(blocks, range.start);
    let is_whole_file = range == (0..blocks.all.len());
    // A list is surely a table if its caption has a die ("Roll 1d6:"), or a table's name ("Rumours").
    let fits_die =
        is_bulleted && caption.mentioned_die.as_ref().is_some_and(|die| has_totals(die, rows.len()));
    let is_named = (caption.names_table() && (caption.names_chance() || !setting.is_in_numbered_place))
        || (is_whole_file && has_word_of(setting.file_title, TableNames));
    let is_stated = fits_die
        || ((is_bulleted || caption.is_direct) && (caption.die.is_some() || (is_named && rows.len() > 2)));
    // Any other list of three or more that stands directly under a name is only possibly one.
    let has_name = caption.line.is_some()
        || (!setting.is_in_numbered_place && (caption.heading.is_some() || is_whole_file));
    let is_possible =
        rows.len() > 2 && has_name && caption.is_direct && (is_bulleted || setting.is_file_of_tables);
    let certainty = if is_stated { Certainty::Stated } else { Certainty::Possible };
    let rows = rows.iter().map(|text| DraftRow::new(None, text.clone())).collect_vec();
    let draft = Draft { rows, ..Draft::of_blocks(blocks, range, caption, certainty) };
    let is_table = draft.certainty == Certainty::Stated || is_possible;
    (is_table && draft.rows.len() > 1 && !draft.caption.names_contents()).then_some(draft)
}
