//! The text of a file as it is shown, with its blocks, emphasis and links. Every later step reads only this.

use std::{borrow::Borrow, ops::Range};

use crate::text::{CollectVec, Lexer};

/// A range of bytes in the text of a `Page`.
pub type Span = Range<usize>;

/// Longer emphasis is a passage to read aloud, and not a name.
const LONGEST_EMPHASISED_NAME: usize = 80;

/// One file without its markup. A line feed ends each block, and appears nowhere else.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub(super) text: String,
    /// The text with ASCII capitals in lower case, so that it has the same positions.
    pub(super) lower: String,
    pub blocks: Vec<Block>,
    /// The bold and italic stretches, in order. None overlaps another.
    pub emphasis: Vec<Span>,
    /// The links and pictures, in order.
    pub links: Vec<Link>,
    /// The title in the file's front matter.
    pub stated_title: Option<String>,
    /// In a folder, the path of each note and where its text starts.
    pub notes: Vec<(String, usize)>,
    /// For each of those notes, the line of the joined text that gives its path.
    pub(super) note_lines: Vec<usize>,
}

/// A heading, a paragraph, an item of a list or a row of a table.
#[derive(Clone, Debug)]
pub struct Block {
    pub kind: BlockKind,
    /// The block's text, which keeps an item's number but not its bullet.
    pub span: Span,
    /// How many items of lists the block is inside.
    pub depth: usize,
    /// The lines of the file that it came from, counted from 1.
    pub lines: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Heading(HeadingLevel),
    Paragraph,
    Bullet,
    Row { cells: Vec<Span>, is_header: bool },
}

/// The rank of a heading. A heading ends all those before it whose level is the same or greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HeadingLevel {
    /// A folder of notes, by its depth.
    Folder(usize),
    Note,
    /// A heading that is marked as one, from 1 to 6.
    Marked(usize),
    /// A line of text such as "Level 2".
    DungeonLevel,
    /// A line of text such as "B. ORC LAIR".
    Lettered,
    /// A short line in bold, in capitals or in title case, which may as well be a caption.
    Guessed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub span: Span,
    pub target: String,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Address,
    /// A link in double brackets, whose target is the name of a note, a heading or a table.
    Wiki,
    Picture,
}

impl Block {
    pub fn level(&self) -> Option<HeadingLevel> {
        if let BlockKind::Heading(level) = self.kind { Some(level) } else { None }
    }

    pub fn is_heading(&self) -> bool {
        self.level().is_some()
    }

    /// The cells of a row. Any other block has none.
    pub fn cells(&self) -> Option<&[Span]> {
        if let BlockKind::Row { cells, .. } = &self.kind { Some(cells) } else { None }
    }
}

impl Page {
    /// Makes a page of a typed line, in which every position is that of the line. Stars of emphasis and line
    /// breaks become spaces.
    pub fn of_typed(typed: &str) -> Self {
        let text = typed.replace(['*', '\r', '\t'], " ");
        let block = Block { kind: BlockKind::Paragraph, span: 0..text.len(), depth: 0, lines: 1..2 };
        Self { lower: text.to_ascii_lowercase(), text, blocks: vec![block], ..Self::default() }
    }

    pub fn whole(&self) -> Span {
        0..self.text.len()
    }

    /// The text of a span, or an empty text if the span is not a part of the page.
    pub fn text(&self, span: impl Borrow<Span>) -> &str {
        self.text.get(span.borrow().clone()).unwrap_or_default()
    }

    pub fn lower(&self, span: impl Borrow<Span>) -> &str {
        self.lower.get(span.borrow().clone()).unwrap_or_default()
    }

    /// All the text before a position.
    pub fn before(&self, position: usize) -> &str {
        self.text(0..position)
    }

    /// A lexer over the lower-case text of a span, whose positions are those of the page.
    pub fn lexer(&self, span: impl Borrow<Span>) -> Lexer<'_> {
        Lexer::within(&self.lower, span.borrow().clone())
    }

    pub fn lexer_from(&self, position: usize) -> Lexer<'_> {
        self.lexer(position..self.text.len())
    }

    /// The words of a span on one line, with single spaces between them.
    pub fn quote(&self, span: impl Borrow<Span>) -> String {
        self.text(span).split_whitespace().collect_vec().join(" ")
    }

    /// The span without white space, or any of the characters in `also`, at either end.
    pub fn trim(&self, span: Span, also: &str) -> Span {
        let is_trimmed = |character: char| character.is_whitespace() || also.contains(character);
        let from_start = self.text(&span).trim_start_matches(is_trimmed);
        let start = span.end - from_start.len();
        start..start + from_start.trim_end_matches(is_trimmed).len()
    }

    /// The first `most` bytes of a span, less any character that would be cut in two.
    pub fn opening(&self, span: impl Borrow<Span>, most: usize) -> Span {
        let Span { start, end } = *span.borrow();
        start..(start..=end.min(start + most)).rfind(|end| self.text.is_char_boundary(*end)).unwrap_or(start)
    }

    /// The last `most` bytes of a span, less any character that would be cut in two.
    pub fn ending(&self, span: Span, most: usize) -> Span {
        let earliest = span.start.max(span.end.saturating_sub(most));
        (earliest..=span.end).find(|start| self.text.is_char_boundary(*start)).unwrap_or(span.end)..span.end
    }

    pub fn is_capital_at(&self, position: usize) -> bool {
        self.text.get(position..).is_some_and(|rest| rest.starts_with(char::is_uppercase))
    }

    /// The emphasis that holds a position, if it is short enough to be a name or a title.
    pub fn emphasis_at(&self, position: usize) -> Option<Span> {
        let next = self.emphasis.get(self.emphasis.partition_point(|span| span.end <= position))?;
        (next.start <= position && next.len() <= LONGEST_EMPHASISED_NAME).then(|| next.clone())
    }

    pub fn link_at(&self, position: usize) -> Option<&Link> {
        let next = self.links.get(self.links.partition_point(|link| link.span.end <= position))?;
        (next.span.start <= position).then_some(next)
    }

    /// The link or the emphasis that holds a position. Authors set names apart with either.
    pub fn highlight_at(&self, position: usize) -> Option<Span> {
        self.link_at(position).map(|link| link.span.clone()).or_else(|| self.emphasis_at(position))
    }

    pub fn links_in(&self, span: &Span) -> &[Link] {
        let before = |position: usize| self.links.partition_point(|link| link.span.start < position);
        &self.links[before(span.start)..before(span.end.max(span.start))]
    }

    /// The index of the last block that starts at or before a position.
    pub fn block_at(&self, position: usize) -> usize {
        self.blocks.partition_point(|block| block.span.start <= position).saturating_sub(1)
    }

    /// In a folder, the path of the note that holds a position.
    pub fn note_at(&self, position: usize) -> Option<&str> {
        let started = &self.notes[..self.notes.partition_point(|(_, start)| *start <= position)];
        started.last().map(|(path, _)| path.as_str())
    }

    /// A line in words, as "Line 4". In a folder it is counted from the start of its note, which is named.
    pub fn line_name(&self, line: usize) -> String {
        match self.note_lines.partition_point(|start| *start < line).checked_sub(1) {
            Some(note) => format!("{}, line {}", self.notes[note].0, line - self.note_lines[note]),
            None => format!("Line {line}"),
        }
    }

    /// The line of the file on which the block at a position starts.
    pub fn line_at(&self, position: usize) -> usize {
        self.blocks.get(self.block_at(position)).map_or(1, |block| block.lines.start)
    }
}
