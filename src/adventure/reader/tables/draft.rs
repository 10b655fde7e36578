//! A table as it was found, before it has its name and its dice.

use crate::adventure::reader::{
    outline::{Blocks, Caption, Certainty, Roll, is_generic},
    prelude::*,
};

#[derive(Clone, Default)]
pub struct Draft {
    pub caption: Caption,
    pub certainty: Certainty,
    /// A name that the table must have, such as that of its row in a grid with ranges across the top.
    pub own_name: Option<String>,
    /// The word that tells it from the other tables of one grid, such as "Night".
    pub variant: Option<String>,
    /// The `^name` that Obsidian puts under a table.
    pub block_id: Option<String>,
    /// One header for each cell of a row, or none.
    pub headers: Vec<String>,
    pub rolls_each_column: bool,
    pub rows: Vec<DraftRow>,
    /// Where the rows start that were left out for having no number.
    pub unnumbered_rows: Vec<usize>,
    pub span: Span,
}

#[derive(Clone)]
pub struct DraftRow {
    /// This is `None` in every row of a table that is to be numbered in order.
    pub roll: Option<Roll>,
    pub cells: Vec<Span>,
}

impl Draft {
    /// The header of the first column of results, unless it could head any table.
    pub fn header(&self) -> Option<&str> {
        self.headers.first().map(String::as_str).filter(|header| !is_generic(header))
    }

    /// Starts the draft of a table that is made of these blocks, with any block id that follows them.
    pub fn of_blocks(blocks: &Blocks, range: Span, caption: Caption, certainty: Certainty) -> Self {
        let span = blocks.all[range.start].span.start..blocks.all[range.end - 1].span.end;
        let block_id = blocks.text(range.end).strip_prefix('^').filter(|id| id.len() < 80);
        let block_id = block_id.map(|id| id.trim_end_matches([' ', '|']).to_owned());
        let certainty = if block_id.is_some() { Certainty::Stated } else { certainty };
        Self {
            block_id,
            rolls_each_column: caption.says_each_column,
            caption,
            certainty,
            span,
            ..Self::default()
        }
    }
}

impl DraftRow {
    pub fn new(roll: Option<Roll>, text: Span) -> Self {
        Self { roll, cells: vec![text] }
    }
}
