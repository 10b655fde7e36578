//! A table as it was found, before it has its name and dice.

use crate::{
    adventure::reader::{
        layout::{Intro, Roll},
        scanning::Span,
    },
    values::dice::Expr,
};

#[derive(Clone, Default)]
pub struct Draft {
    /// A name that it must have, such as that of its row in a table with ranges across the top.
    pub name: Option<String>,
    /// Which of several tables in one grid it is.
    pub variant: Option<String>,
    pub caption: Option<String>,
    pub heading: Option<String>,
    pub block_id: Option<String>,
    /// One for each cell of a row, or none.
    pub headers: Vec<String>,
    pub die: Option<Expr>,
    pub mentioned_die: Option<Expr>,
    pub rolls_each: bool,
    pub rows: Vec<DraftRow>,
    /// Where rows with no number start.
    pub left_out: Vec<usize>,
    pub span: Span,
    /// Its rows are places too.
    pub is_key: bool,
}

#[derive(Clone)]
pub struct DraftRow {
    /// None for all rows, if they are to be numbered in order.
    pub roll: Option<Roll>,
    pub cells: Vec<Span>,
}

impl Draft {
    pub fn new(intro: &Intro, span: Span) -> Self {
        Self {
            caption: intro.caption.clone(),
            heading: intro.heading.clone(),
            die: intro.die.clone(),
            mentioned_die: intro.mentioned_die.clone(),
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
