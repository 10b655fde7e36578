//! Reads what the blocks above a list or a grid say of it: its name, its die, and whether it is rolled on.

use super::markers::{Blocks, Strength};
use crate::adventure::reader::prelude::*;

/// How many blocks may stand between a heading and its list.
const REACH: usize = 7;
/// How many of the blocks above a list have words that may be about it.
const REACH_OF_TEXT: usize = 3;
const MOST_WORDS_IN_NAME: usize = 7;
const LONGEST_CAPTION: usize = 70;
const EACH_COLUMN: &[&str] = &["each column", "per column", "for each", "on each", "separately", "twice"];

#[derive(Clone, Default)]
pub struct Caption {
    /// The short line just above, without its dice.
    pub line: Option<String>,
    /// The heading above, without its dice, unless that is a numbered place's.
    pub heading: Option<String>,
    /// The die that the line or the heading states.
    pub die: Option<Expr>,
    /// A die in a sentence above, which may be about something else.
    pub mentioned_die: Option<Expr>,
    /// Whether the list's name stands directly above it. The name is its `line`, or else its heading or the start of
    /// the file, with at most one short line between.
    pub is_direct: bool,
    /// Whether the sentence above says to roll, and ends in a colon.
    pub says_roll: bool,
    pub says_each_column: bool,
    /// Whether `line` is only the title of a finished paragraph, which may not be about the list.
    pub is_of_paragraph: bool,
}

/// Whether a name, such as "Result", could head any table.
pub fn is_generic(name: &str) -> bool {
    title_words(name).next().is_none() || has_only_words_of(name, &[ColumnNames])
}

/// Whether a title is only such words as "Map Key" or "Room Details".
pub fn heads_key(title: &str) -> bool {
    has_word_of(title, KeyHeadings) && has_only_words_of(title, &[KeyHeadings, PartHeadings])
}

/// The first dice in a span. "d4+d6" is one roll. The die of a chance, as in "1 on 1d6", is not a table's.
pub fn stated_die(page: &Page, span: &Span) -> Option<Expr> {
    let words = words(page, page.opening(span, 400));
    let is_chance = |index| matches!(&words[..index], [.., number, word] if number.has_digit && matches!(word.text, "on" | "in"));
    (0..words.len()).filter(|index| !is_chance(*index)).find_map(|index| {
        let mut lexer = page.lexer(words[index].start..span.end);
        let first = figures::dice(&mut lexer)?;
        let second = lexer.skip(" ").eat("+").then(|| figures::dice(lexer.skip(" "))).flatten();
        second.and_then(|second| format!("{first}+{second}").parse().ok()).or(Some(first))
    })
}

/// A title without the dice at either end of it. A remark in brackets goes too if it holds dice or a chance, as in
/// "Encounters (1 in 6)".
pub fn name_without_dice(page: &Page, span: &Span) -> Option<String> {
    let mut span = page.opening(span, 200);
    let is_dice = |word: &Word| figures::starts_pool(page.lexer_from(word.start));
    if let Some(bracket @ 1..) = page.text(&span).find(['(', '['])
        && words(page, span.start + bracket..span.end).iter().any(|word| word.text == "in" || is_dice(word))
    {
        span.end = span.start + bracket;
    }
    let words = words(page, span.clone());
    let is_name =
        |word: &&Word| !is_dice(word) && !matches!(word.text, "roll" | "dice" | "die" | "for" | "on");
    let (first, last) = (words.iter().find(is_name)?, words.iter().rfind(is_name)?);
    let is_closed = matches!(page.text(last.end..span.end).trim(), ")" | "?" | "!");
    Some(page.quote(first.start..if is_closed { span.end } else { last.end }))
}

impl Caption {
    /// Reads the caption of the list or grid whose first block is `first`.
    pub fn above(blocks: &Blocks, first: usize) -> Self {
        let page = blocks.page;
        let mut caption = Self { is_direct: true, ..Self::default() };
        for (distance, index) in (first.saturating_sub(REACH)..first).rev().enumerate() {
            let (block, marker) = (&blocks.all[index], blocks.marker(index));
            if marker.is_some_and(|marker| marker.is_titled) && page.lower(&block.span).starts_with("rooms ")
            {
                // A line such as "Rooms 1-15" heads a key.
                return Self { heading: Some("Rooms".into()), ..caption };
            }
            // A numbered block starts a place, so it names no list, and nothing above it is about this one.
            let is_numbered =
                marker.is_some_and(|marker| marker.strength > Strength::Bare || block.is_heading());
            if block.is_heading() && !is_numbered {
                caption.heading = name_without_dice(page, &block.span);
                caption.die = caption.die.or_else(|| stated_die(page, &block.span));
            }
            if block.is_heading() || block.cells().is_some() {
                return caption;
            }
            let is_adjacent = distance == 0;
            if distance < REACH_OF_TEXT && !blocks.has_figures(index) {
                caption.read_cues(page, block, is_adjacent);
                if !is_numbered && caption.line.is_none() {
                    caption.read_name(page, block, is_adjacent);
                }
            }
            let is_short_line_above = is_adjacent && !is_numbered && is_caption(block, blocks.text(index));
            if caption.line.is_none() && !is_short_line_above {
                caption.is_direct = false;
            }
            if is_numbered {
                return caption;
            }
        }
        caption
    }

    /// Notes what the end of a block says about rolling. `is_adjacent` says that the list follows it at once.
    fn read_cues(&mut self, page: &Page, block: &Block, is_adjacent: bool) {
        let ending = ending_of(page, block);
        let text = page.lower(&ending);
        self.mentioned_die = self.mentioned_die.take().or_else(|| stated_die(page, &ending));
        self.says_each_column |= EACH_COLUMN.iter().any(|cue| text.contains(cue));
        let last_sentence = text.rsplit(". ").next().unwrap_or_default();
        if is_adjacent && text.ends_with(':') && has_word_starting(last_sentence, &["roll", "reroll"]) {
            self.says_roll = true;
        }
    }

    /// Takes the list's name from a short line just above it, or from a table's name in emphasis that opens a block.
    fn read_name(&mut self, page: &Page, block: &Block, is_adjacent: bool) {
        let text = page.lower(ending_of(page, block));
        if is_adjacent && is_caption(block, text) {
            let is_name = |name: &String| !is_generic(name) && name.split(' ').count() <= MOST_WORDS_IN_NAME;
            self.line = name_without_dice(page, &block.span).filter(is_name);
            self.die = stated_die(page, &block.span);
        } else if let Some(lead) = page.emphasis_at(block.span.start) {
            self.line = name_without_dice(page, &lead).filter(|name| has_word_of(name, TableNames));
            self.is_of_paragraph = self.line.is_some() && (!is_adjacent || text.ends_with('.'));
        }
    }

    pub fn name(&self) -> &str {
        self.line.as_ref().or(self.heading.as_ref()).map_or("", String::as_str)
    }

    /// Whether the name says that chance picks one entry. The "Loot" or the "Encounter" of a room may be all
    /// there at once.
    pub fn names_chance(&self) -> bool {
        let name = self.name().to_lowercase();
        has_word_starting(&name, &["random", "wandering", "rumo", "roll", "table", "subtable"])
            && !self.names_key()
    }

    /// Whether the name is "Rooms", "Level 2", "Legend table" or "Random dungeon", and not "Room smells".
    pub fn names_key(&self) -> bool {
        let last_word = title_words(self.name()).filter(|word| !word.eq_ignore_ascii_case("table")).last();
        let is_for_wandering = self.name().to_lowercase().starts_with("wandering");
        (last_word.is_some_and(|word| is_word_of(word, KeyHeadings)) && !is_for_wandering)
            || heads_key(self.name())
            || names_level(self.name())
    }

    /// Whether the name is a table's. The "Vault of Omens" is a dungeon.
    pub fn names_table(&self) -> bool {
        let name = self.name().to_lowercase();
        has_word_of(name.split(" of ").next().unwrap_or_default(), TableNames) && !self.names_key()
    }

    /// Whether the list is about the book, and not the game.
    pub fn names_contents(&self) -> bool {
        has_only_words_of(self.name().trim_start_matches("Table of"), &[BookHeadings])
    }
}

fn is_caption(block: &Block, text: &str) -> bool {
    block.kind == BlockKind::Paragraph && text.len() < LONGEST_CAPTION && !text.ends_with(['.', ',', ';'])
}

/// The end of a block, which is the part that can be about a list beneath it.
fn ending_of(page: &Page, block: &Block) -> Span {
    page.ending(block.span.clone(), 300)
}

/// Whether a word of the text begins with one of the stems. "Rolled" begins with "roll", and "troll" does not.
fn has_word_starting(text: &str, stems: &[&str]) -> bool {
    title_words(text).any(|word| stems.iter().any(|stem| word.starts_with(stem)))
}
