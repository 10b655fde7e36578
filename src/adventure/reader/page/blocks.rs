//! Makes blocks of the lines that a front end has found.
//!
//! Authors wrap their text, and also start new things on a new line with no blank line before it. So a line
//! break alone proves nothing, in Markdown or in plain text. This module joins the lines that only wrap, and
//! finds the headings and the rows of tables that have no markup.

use super::{
    builder::{Line, LineBreak, MOST_CELLS},
    text::{Block, BlockKind, HeadingLevel, Page, Span},
};
use crate::{
    adventure::reader::vocabulary::{WordList, is_word_of, names_level},
    text::{self, CollectVec, Lexer, SharedSort, TokenKind},
};

/// A shorter line did not reach the margin, even of a narrow column.
const SHORTEST_WRAPPED_LINE: usize = 25;
const LONGEST_HEADING: usize = 100;
const LONGEST_LABEL: usize = 30;

pub fn make_blocks(mut page: Page, mut lines: Vec<Line>) -> Page {
    find_rows(&page, &mut lines);
    find_headings(&page, &mut lines);
    let margin = margin(&page, &lines);
    // Each replacement is one byte for another, so every span stays true.
    let mut text = page.text.replace('\t', " ");
    let mut blocks: Vec<Block> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        match blocks.last_mut() {
            Some(block) if continues(&page, &lines[index - 1].block, line, block, margin) => {
                text.replace_range(block.span.end..=block.span.end, " ");
                block.span.end = line.block.span.end;
                block.lines.end = line.block.lines.end;
            }
            _ => blocks.push(line.block.clone()),
        }
    }
    page.lower = text.to_ascii_lowercase();
    Page { text, blocks, ..page }
}

/// The cells of a line that is divided by pipes, by tabs or by wide gaps.
fn cells_of(page: &Page, line: &Block) -> Option<Vec<Span>> {
    let text = page.text(&line.span);
    let separator = ["|", "\t", "  "].into_iter().find(|mark| text.contains(mark))?;
    // Typists put two spaces after a stop.
    let is_prose = separator == "  " && text.contains(".  ") && !text.contains("   ");
    let inner = page.trim(line.span.clone(), "|");
    let mut cells = Vec::new();
    let mut start = inner.start;
    for cell in page.text(inner).splitn(MOST_CELLS, separator) {
        let span = page.trim(start..start + cell.len(), "");
        if separator == "|" || !span.is_empty() {
            cells.push(span);
        }
        start += cell.len() + separator.len();
    }
    let fewest = if separator == "  " { 3 } else { 2 };
    (line.kind == BlockKind::Paragraph && cells.len() >= fewest && !is_prose).then_some(cells)
}

/// Makes rows of each run of two or more lines that have cells.
fn find_rows(page: &Page, lines: &mut [Line]) {
    let cells: Vec<Option<Vec<Span>>> = lines.iter().map(|line| cells_of(page, &line.block)).collect_vec();
    for below in 1..lines.len() {
        if let (Some(first), Some(second)) = (&cells[below - 1], &cells[below])
            && lines[below].follows != LineBreak::Blank
        {
            lines[below - 1].block.kind = BlockKind::Row { cells: first.clone(), is_header: false };
            lines[below].block.kind = BlockKind::Row { cells: second.clone(), is_header: false };
        }
    }
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches([')', '"', '”', '’']).ends_with(['.', '!', '?', ':', '☐', '…'])
}

/// Whether a text has three letters or more, all in capitals.
pub fn is_capitals(text: &str) -> bool {
    text.matches(char::is_uppercase).count() > 2 && !text.contains(char::is_lowercase)
}

fn is_title_case(text: &str) -> bool {
    let fits = |word: &str| word.starts_with(char::is_uppercase) || is_word_of(word, WordList::SmallWords);
    text.starts_with(char::is_uppercase)
        && text.split_whitespace().count() <= 5
        && text.split_whitespace().all(fits)
}

/// Whether a line is all emphasis, apart from a colon or a remark in brackets at its end.
fn is_all_emphasis(page: &Page, line: &Span) -> bool {
    let next = page.emphasis.get(page.emphasis.partition_point(|span| span.start < line.start));
    next.is_some_and(|span| {
        let rest = page.text(span.end..line.end).trim_matches([' ', ':']);
        span.start == line.start && span.end <= line.end && (rest.is_empty() || rest.starts_with('('))
    })
}

/// The level of a line that looks like a heading. `below` is the next line. A line that starts with a number
/// is left for the outline to judge, because it may be a row of a table.
fn heading_level(page: &Page, line: &Span, below: &str) -> Option<HeadingLevel> {
    let text = page.text(line);
    let hashes = text.len() - text.trim_start_matches('#').len();
    let title = text.split('(').next().unwrap_or(text).trim_end_matches([' ', ':']);
    let is_set_apart = is_all_emphasis(page, line) || is_capitals(title);
    let is_above_text = !is_title_case(below) && below.starts_with(|c: char| !c.is_lowercase());
    let is_title = is_title_case(title) && is_above_text && !text.contains([':', ',', '!', '?']);
    if hashes > 1 {
        Some(HeadingLevel::Marked(hashes))
    } else if text.len() > LONGEST_HEADING
        || text.ends_with(['.', ',', ';'])
        || !page.is_capital_at(line.start)
    {
        None
    } else if names_level(title)
        && (is_set_apart || is_title_case(&title.replace(|c: char| !c.is_alphabetic(), " ")))
    {
        Some(HeadingLevel::DungeonLevel)
    } else if !(is_set_apart || is_title) || title.contains(|c: char| c.is_ascii_digit()) {
        None
    } else if is_set_apart && matches!(text.get(1..3), Some(". " | ") " | ": ")) {
        Some(HeadingLevel::Lettered)
    } else {
        Some(HeadingLevel::Guessed)
    }
}

fn find_headings(page: &Page, lines: &mut [Line]) {
    let text_of = |line: Option<&Line>| line.map_or("", |line| page.text(&line.block.span));
    for index in 0..lines.len() {
        let (Line { block, follows }, above) = (&lines[index], lines.get(index.wrapping_sub(1)));
        let is_fresh = *follows == LineBreak::Blank
            || above.is_none_or(|above| above.block.kind != BlockKind::Paragraph)
            || ends_sentence(text_of(above))
            || is_all_emphasis(page, &block.span);
        let may_be_heading = block.kind == BlockKind::Paragraph && block.depth == 0 && is_fresh;
        if may_be_heading && let Some(level) = heading_level(page, &block.span, text_of(lines.get(index + 1)))
        {
            lines[index].block.kind = BlockKind::Heading(level);
        }
    }
}

/// The usual length of the lines that were plainly wrapped, if the file has any.
fn margin(page: &Page, lines: &[Line]) -> Option<usize> {
    let mut lengths = Vec::new();
    for pair in lines.windows(2).filter(|pair| pair[1].follows == LineBreak::Soft) {
        let (length, below) = (pair[0].block.span.len(), page.text(&pair[1].block.span));
        if length >= SHORTEST_WRAPPED_LINE && below.starts_with(char::is_lowercase) && !has_label(below) {
            lengths.push(length);
        }
    }
    lengths.shared_sort();
    lengths.get(lengths.len() / 2).copied()
}

/// Whether a line starts with a few words and a colon.
fn has_label(line: &str) -> bool {
    let colon = line.bytes().take(LONGEST_LABEL).position(|byte| byte == b':');
    colon.is_some_and(|colon| !line[..colon].contains([',', '(']) && line[..colon].split(' ').count() <= 4)
}

/// Whether a line cannot be the end of its sentence, as when it ends in "see room" or inside brackets.
fn is_unfinished(line: &str) -> bool {
    let mut words = line.rsplit(|c: char| !c.is_alphanumeric());
    let (last, before) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    // "See area" awaits its number, and "the area" does not.
    let awaits_number =
        is_word_of(last, WordList::PlaceWords) && !matches!(before, "the" | "this" | "a" | "an");
    let is_hanging = awaits_number || is_word_of(last, WordList::HangingWords);
    line.ends_with([',', '#'])
        || line.rfind('(') > line.rfind(')')
        || (is_hanging && line.len() >= SHORTEST_WRAPPED_LINE)
}

/// The text after the number that starts a line, if the line looks like an item: "4.", "Room B2:" or "4 Crypt".
fn after_number(line: &str) -> Option<&str> {
    let mut lexer = Lexer::new(line.trim_start_matches(['#', '(']));
    lexer.attempt(|lexer| lexer.take(TokenKind::Word).filter(|word| is_word_of(word, WordList::PlaceWords)));
    lexer.skip(" #").attempt(|lexer| lexer.take(TokenKind::Word).filter(|code| code.len() < 3));
    text::digits(&mut lexer)?;
    // The number may be a range or "5.20", but in "5. 20 feet wide" the text has begun.
    lexer.attempt(|lexer| {
        let is_joined = lexer.eat(".") || (lexer.skip(" ").eat_one_of("-–") && !lexer.skip(" ").is_done());
        is_joined.then(|| text::digits(lexer))?
    });
    lexer.attempt(|lexer| lexer.take(TokenKind::Word).filter(|letter| letter.len() == 1));
    let is_closed = lexer.eat_one_of(".):\t") || lexer.eat(" - ");
    let rest = lexer.rest().trim_start();
    (is_closed || rest.is_empty() || rest.starts_with(char::is_uppercase)).then_some(rest)
}

/// Whether `line` only carries on `block`, whose last line is `last`.
fn continues(page: &Page, last: &Block, line: &Line, block: &Block, margin: Option<usize>) -> bool {
    let is_text = matches!(block.kind, BlockKind::Paragraph | BlockKind::Bullet);
    if line.follows != LineBreak::Soft || line.block.kind != BlockKind::Paragraph || !is_text {
        return false;
    }
    let (above, own) = (page.text(&last.span), page.text(&line.block.span));
    let item = after_number(own);
    let is_titled_item =
        item.and_then(|text| text.split_once(['.', ':'])).is_some_and(|(title, _)| is_capitals(title));
    let emphasis = page.emphasis_at(line.block.span.start);
    let is_short = above.len() < SHORTEST_WRAPPED_LINE;
    if is_unfinished(above) || emphasis.as_ref().is_some_and(|span| span.start < line.block.span.start) {
        !is_titled_item
    } else if after_number(above) == Some("") && block.span == last.span {
        // Text from a PDF may have each number on a line of its own.
        item != Some("")
    } else if item.is_some() || (has_label(own) && (ends_sentence(above) || is_short || has_label(above))) {
        false
    } else if own.starts_with(char::is_lowercase) {
        !is_short || !page.text(&block.span).starts_with(char::is_lowercase)
    } else {
        let tenths = if ends_sentence(above) { 9 } else { 6 };
        let is_full =
            margin.is_some_and(|margin| (margin * tenths / 10..margin * 3 / 2).contains(&above.len()));
        is_full && !(emphasis.is_some() && ends_sentence(above))
    }
}
