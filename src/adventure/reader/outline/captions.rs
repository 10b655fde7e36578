//! Reads what the blocks above a list or a grid say of it: its name, its die, and whether it is rolled on.

use super::markers::{Blocks, Strength};
use crate::adventure::reader::prelude::*;

/// How many blocks may stand between a heading and its list.
const REACH: usize = 7;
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
    /// Whether nothing but a caption stands between the list and its heading, or the start of the file.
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

/// A title without the dice at either end of it, or the remark in brackets that holds them.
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
            let (block, text, marker) = (&blocks.all[index], blocks.text(index), blocks.marker(index));
            if marker.is_some_and(|marker| marker.is_titled) && page.lower(&block.span).starts_with("rooms ")
            {
                // A line such as "Rooms 1-15" heads a key.
                return Self { heading: Some("Rooms".into()), ..caption };
            }
            let is_numbered =
                marker.is_some_and(|marker| marker.strength > Strength::Bare || block.is_heading());
            if block.is_heading() && !is_numbered {
                caption.heading = name_without_dice(page, &block.span);
                caption.die = caption.die.or_else(|| stated_die(page, &block.span));
            }
            if block.is_heading() || block.cells().is_some() {
                return caption;
            }
            if distance < 3 && !blocks.has_figures(index) {
                caption.read_text(blocks, index, distance == 0, is_numbered);
            }
            caption.is_direct &=
                caption.line.is_some() || (distance == 0 && is_caption(block, text) && !is_numbered);
            if is_numbered {
                return caption;
            }
        }
        caption.is_direct &= first <= REACH || caption.line.is_some();
        caption
    }

    fn read_text(&mut self, blocks: &Blocks, index: usize, is_next_above: bool, is_numbered: bool) {
        let (page, block) = (blocks.page, &blocks.all[index]);
        let ending = page.ending(block.span.clone(), 300);
        let text = page.lower(&ending);
        self.mentioned_die = self.mentioned_die.take().or_else(|| stated_die(page, &ending));
        self.says_each_column |= EACH_COLUMN.iter().any(|cue| text.contains(cue));
        self.says_roll |= is_next_above
            && text.ends_with(':')
            && text.rsplit(". ").next().is_some_and(|last| last.contains("roll"));
        if is_numbered || self.line.is_some() {
            return;
        }
        if is_next_above && is_caption(block, text) {
            let is_name = |name: &String| !is_generic(name) && name.split(' ').count() <= 7;
            self.line = name_without_dice(page, &block.span).filter(is_name);
            self.die = stated_die(page, &block.span);
        } else if let Some(lead) = page.emphasis_at(block.span.start) {
            self.line = name_without_dice(page, &lead).filter(|name| has_word_of(name, TableNames));
            self.is_of_paragraph = self.line.is_some() && (!is_next_above || text.ends_with('.'));
        }
    }

    pub fn name(&self) -> &str {
        self.line.as_ref().or(self.heading.as_ref()).map_or("", String::as_str)
    }

    /// Whether the name says that chance picks one entry. The "Loot" or the "Encounter" of a room may be all
    /// there at once.
    pub fn names_chance(&self) -> bool {
        let name = self.name().to_lowercase();
        ["random", "wandering", "rumo", "roll", "table"].iter().any(|word| name.contains(word))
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
