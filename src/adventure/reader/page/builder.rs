//! Collects the lines that a front end finds, with their emphasis, links and cells.

use unicode_normalization::UnicodeNormalization;

use super::text::{Block, BlockKind, Link, LinkKind, Page};
use crate::text::{CollectVec, harmless};

/// A row keeps any further cells as part of its last.
pub const MOST_CELLS: usize = 100;
/// Deeper items are shown with this indent.
const DEEPEST_INDENT: usize = 6;

/// What parts a line from the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineBreak {
    /// A plain line break, which may only wrap a sentence.
    #[default]
    Soft,
    Hard,
    Blank,
}

/// One line of a file, before wrapped lines are joined.
pub struct Line {
    pub block: Block,
    pub follows: LineBreak,
}

#[derive(Default)]
pub struct PageBuilder {
    pub page: Page,
    /// The line of the file that the front end has reached, counted from 1.
    pub source_line: usize,
    lines: Vec<Line>,
    /// The line that is being written.
    open: Option<Line>,
    /// The length of the text before the open line's break and bullet, to which an empty line is cut back.
    open_from: usize,
    /// The strongest break of any empty lines since the last line that had text.
    skipped_break: LineBreak,
    /// How many emphases are open, and where the outermost started.
    emphasis: (usize, usize),
    link: Option<Link>,
}

/// Gives each accent, ligature, circled number, space and invisible character its plain form. Tabs stay until their cells have been found.
fn plain_form(text: &str) -> String {
    let composed;
    let text = if text.is_ascii() {
        text
    } else {
        composed = text.nfc().collect::<String>();
        &composed
    };
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{ad}' | '\u{200b}' | '\u{2060}' => {}
            'ﬀ'..='ﬄ' => plain.extend(character.to_string().nfkd()),
            '①'..='⑳' => plain += &format!("({})", character.to_string().nfkd()),
            // Text from a PDF has stray control characters.
            _ if character != '\t' && (character.is_whitespace() || character.is_control()) => {
                plain.push(' ')
            }
            _ => plain.push(character),
        }
    }
    plain.split('\t').map(harmless).collect_vec().join("\t")
}

impl PageBuilder {
    /// The text of the open line so far.
    pub fn line_text(&self) -> &str {
        self.open.as_ref().map_or("", |open| &self.page.text[open.block.span.start..])
    }

    /// The position at which the last finished line starts.
    pub fn start_of_last_line(&self) -> usize {
        self.lines.last().map_or(0, |line| line.block.span.start)
    }

    pub fn is_in_row(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.block.cells().is_some())
    }

    pub fn start_line(&mut self, kind: BlockKind, depth: usize, follows: LineBreak) {
        self.end_line();
        let follows = follows.max(self.skipped_break);
        let text = &mut self.page.text;
        self.open_from = text.len();
        if !text.is_empty() {
            text.push_str(if follows == LineBreak::Blank { "\n\n" } else { "\n" });
        }
        if kind == BlockKind::Bullet {
            text.push_str(&"  ".repeat(depth.min(DEEPEST_INDENT)));
            text.push_str("• ");
        }
        let block = Block { kind, span: text.len()..text.len(), depth, lines: 0..0 };
        if follows != LineBreak::Soft {
            self.close_emphasis();
        }
        self.open = Some(Line { block, follows });
    }

    /// Adds text to the open line. White space at the start of a line is left out.
    pub fn push(&mut self, text: &str) {
        if self.open.is_none() {
            self.start_line(BlockKind::Paragraph, 0, LineBreak::Hard);
        }
        let is_first = self.line_text().is_empty();
        let text = text.trim_start_matches(|c: char| is_first && (c.is_whitespace() || c == '\u{200b}'));
        if let Some(open) = &mut self.open {
            let lines = &mut open.block.lines;
            *lines = if is_first { self.source_line } else { lines.start }..self.source_line + 1;
        }
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            self.page.text.push_str(text);
        } else {
            self.page.text.push_str(&plain_form(text));
        }
    }

    /// Starts the next cell, if the open line is a row.
    pub fn start_cell(&mut self) {
        let text = &mut self.page.text;
        let Some(BlockKind::Row { cells, .. }) = self.open.as_mut().map(|open| &mut open.block.kind) else {
            return;
        };
        let is_full = cells.len() == MOST_CELLS;
        if let Some(last) = cells.last_mut() {
            last.end = text.len();
            text.push_str(" | ");
        }
        if !is_full {
            cells.push(text.len()..text.len());
        }
    }

    pub fn start_emphasis(&mut self) {
        let (open, start) = self.emphasis;
        self.emphasis = (open + 1, if open == 0 { self.page.text.len() } else { start });
    }

    pub fn end_emphasis(&mut self) {
        if self.emphasis.0 == 1 {
            self.close_emphasis();
        }
        self.emphasis.0 = self.emphasis.0.saturating_sub(1);
    }

    fn close_emphasis(&mut self) {
        let (open, start) = std::mem::take(&mut self.emphasis);
        let span = self.page.trim(start.min(self.page.text.len())..self.page.text.len(), "•");
        if open > 0 && !span.is_empty() {
            self.page.emphasis.push(span);
        }
    }

    /// Starts a link. A picture inside a link takes its place.
    pub fn start_link(&mut self, kind: LinkKind, target: &str) {
        let start = self.page.text.len();
        self.link = Some(Link { span: start..start, target: harmless(target), kind });
    }

    pub fn is_at_start_of_wiki_link(&self) -> bool {
        self.link
            .as_ref()
            .is_some_and(|link| link.kind == LinkKind::Wiki && link.span.start == self.page.text.len())
    }

    pub fn end_link(&mut self) {
        let Some(link) = self.link.take() else { return };
        let span = self.page.trim(link.span.start.min(self.page.text.len())..self.page.text.len(), "");
        if !span.is_empty() {
            self.page.links.push(Link { span, ..link });
        }
    }

    /// Adds a picture as its caption, or else as the name of its file.
    pub fn push_picture(&mut self, target: &str, caption: &str) {
        let file = target.rsplit(['/', '\\']).next().unwrap_or(target);
        let name = if caption.trim().is_empty() { file } else { caption.trim() };
        self.start_link(LinkKind::Picture, target);
        self.push(&format!("[Picture: {}]", crate::text::excerpt(name)));
        self.end_link();
    }

    /// Finishes the open line. A line with no letter or digit, such as a rule, is dropped.
    fn end_line(&mut self) {
        let text = self.line_text().trim_end();

        let has_text = text.contains(|c: char| c.is_alphanumeric() || c == '…');
        let length = text.len();
        let Some(mut line) = self.open.take() else { return };
        line.block.span.end = line.block.span.start + length;
        let end = if has_text { line.block.span.end } else { self.open_from };
        self.page.text.truncate(end);
        self.skipped_break = if has_text { LineBreak::Soft } else { line.follows.max(LineBreak::Hard) };
        while self.page.emphasis.pop_if(|emphasis| emphasis.end > end).is_some() {}
        while self.page.links.pop_if(|link| link.span.end > end).is_some() {}
        self.emphasis.1 = self.emphasis.1.min(end);
        if let Some(link) = &mut self.link {
            link.span.start = link.span.start.min(end);
        }
        if !has_text {
            return;
        }
        if let BlockKind::Row { cells, .. } = &mut line.block.kind {
            if let Some(last) = cells.last_mut() {
                last.end = end;
            }
            for cell in cells {
                *cell = self.page.trim(cell.start.min(end)..cell.end.min(end), "");
            }
        }
        self.lines.push(line);
    }

    /// Returns the page, whose blocks have yet to be made from the lines.
    pub fn finish(mut self) -> (Page, Vec<Line>) {
        self.end_line();
        self.page.lower = self.page.text.to_ascii_lowercase();
        (self.page, self.lines)
    }
}
