//! Reads the marker that starts a place or a row: `4.`, `**#1**`, `Room 2b`, `F1G2`, `01.02` or `A:`.

use super::roll::Roll;
use crate::adventure::reader::{prelude::*, stat_lines::FieldRun};

/// The id `1.2.3.4` has this many numbers.
const MOST_NUMBERS_IN_ID: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// A number or a range, which could also be the roll of a row.
    Roll(Roll),
    /// An id such as `4a`, `B2` or `01.02`.
    Code,
    Letter(u8),
}

/// How plainly a marker starts a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// As in `4 Rats`, where the number may as well be a count.
    Bare,
    /// As in `4. Rats`.
    Listed,
    /// As in `**4**`, `4. CRYPT` or `Room 4`.
    Strong,
}

#[derive(Clone, Debug)]
pub struct Marker {
    pub id: Span,
    pub numbering: Numbering,
    /// Where the title or the text starts.
    pub text_start: usize,
    /// The stop, bracket, colon or dash after the id.
    pub closer: Option<char>,
    pub strength: Strength,
    /// Whether it says "Room", or is followed by a title in capitals or in emphasis.
    pub is_titled: bool,
}

impl Marker {
    /// The marker of an id that can only be a place's.
    fn of_place(id: Span, text_start: usize) -> Self {
        Self {
            id,
            numbering: Numbering::Code,
            text_start,
            closer: None,
            strength: Strength::Strong,
            is_titled: true,
        }
    }

    pub fn roll(&self) -> Option<Roll> {
        if let Numbering::Roll(roll) = self.numbering { Some(roll) } else { None }
    }
}

/// A page's blocks, with the marker of each and where the stat lines are.
pub struct Blocks<'a> {
    pub page: &'a Page,
    pub all: &'a [Block],
    runs: &'a [FieldRun],
    markers: Vec<Option<Marker>>,
}

impl<'a> Blocks<'a> {
    pub fn new(page: &'a Page, runs: &'a [FieldRun]) -> Self {
        let mut blocks = Self { page, all: &page.blocks, runs, markers: Vec::new() };
        // The first row of a grid decides whether it lists places, for all its rows. This is `None` outside a grid.
        let mut is_key_grid = None;
        let mut previous_id = "";
        for (index, block) in page.blocks.iter().enumerate() {
            let above = &page.blocks[index.saturating_sub(2)..index];
            is_key_grid = block
                .cells()
                .map(|cells| is_key_grid.unwrap_or_else(|| is_header_of_key(page, cells, above)));
            let marker = match block.cells() {
                Some(cells) => row_marker(page, cells).filter(|_| is_key_grid == Some(true)),
                None if blocks.opens_with_figures(index) => None,
                None => marker(page, &block.span, previous_id).or_else(|| trailing_marker(page, block)),
            };
            previous_id = marker.as_ref().map_or(previous_id, |marker| page.lower(&marker.id));
            blocks.markers.push(marker);
        }
        blocks
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.all.get(index).map_or("", |block| self.page.text(&block.span))
    }

    pub fn marker(&self, index: usize) -> Option<&Marker> {
        self.markers.get(index)?.as_ref()
    }

    /// The id of a block's marker in lower case, or else an empty text.
    pub fn id(&self, index: usize) -> &'a str {
        self.marker(index).map_or("", |marker| self.page.lower(&marker.id))
    }

    /// A block's text without its marker.
    pub fn body(&self, index: usize) -> Span {
        let span = &self.all[index].span;
        self.marker(index).map_or(span.start, |marker| marker.text_start)..span.end
    }

    /// The stat lines that lie in a block, in whole or in part.
    pub fn stat_lines_in(&self, index: usize) -> &'a [FieldRun] {
        let Some(Block { span, .. }) = self.all.get(index) else { return &[] };
        let first = self.runs.partition_point(|run| run.span.end <= span.start);
        &self.runs[first..self.runs.partition_point(|run| run.span.start < span.end).max(first)]
    }

    pub fn has_figures(&self, index: usize) -> bool {
        !self.stat_lines_in(index).is_empty()
    }

    /// Whether a stat line starts a block, with at most a bracket or other single character before it.
    pub fn opens_with_figures(&self, index: usize) -> bool {
        self.stat_lines_in(index).first().is_some_and(|run| run.span.start <= self.all[index].span.start + 1)
    }

    /// The index after an item and all the blocks that are nested in it.
    pub fn end_of_item(&self, index: usize) -> usize {
        let depth = self.all[index].depth;
        index + 1 + self.all[index + 1..].iter().take_while(|block| block.depth > depth).count()
    }
}

/// Whether a grid's first column numbers places, and not rolls, going by its header and the blocks just above it.
fn is_header_of_key(page: &Page, header: &[Span], above: &[Block]) -> bool {
    let names_places = |span: &Span| has_only_words_of(page.text(span), &[PlaceWords, KeyHeadings]);
    let [first, second, ..] = header else { return false };
    let is_number = matches!(page.lower(first), "#" | "no" | "no.");
    names_places(first)
        || (is_number && (names_places(second) || above.iter().any(|block| names_places(&block.span))))
}

/// Reads the marker of a row of a key, whose first cell has the id and perhaps the title too.
fn row_marker(page: &Page, cells: &[Span]) -> Option<Marker> {
    let [first, second, ..] = cells else { return None };
    let id = page.trim(first.clone(), ".#");
    let is_id = id.len() == 1 || (id.len() < 8 && page.text(&id).contains(|c: char| c.is_ascii_digit()));
    let titled = marker(page, first, "").filter(|marker| marker.text_start < first.end);
    titled.or(is_id.then(|| Marker::of_place(id, second.start)))
}

/// Consumes an id that is more than a number, such as `4a`, `B2`, `-1A`, `1-2a`, `F1G2`, `01.02` or `0304`.
fn code(page: &Page, lexer: &mut Lexer) -> Option<()> {
    lexer.attempt(|lexer| {
        let start = lexer.position();
        let has_minus = lexer.eat_one_of(DASHES);
        let prefix = lexer.take(TokenKind::Word);
        if prefix.is_some_and(|prefix| prefix.len() > 3)
            || page.text(start..lexer.position()).contains(char::is_lowercase)
        {
            return None;
        }
        text::digits(lexer.skip(if prefix.is_some() { "-." } else { "" }))?;
        for _ in 1..MOST_NUMBERS_IN_ID {
            lexer.attempt(|lexer| lexer.eat_one_of(".-").then(|| text::digits(lexer))?);
        }
        // The `x` of "4x goblins" makes a count.
        let suffix =
            lexer.attempt(|lexer| lexer.take(TokenKind::Word).filter(|word| word.len() == 1 && *word != "x"));
        if let Some(prefix) = prefix {
            text::digits(lexer);
            // A range such as `B12-B14` is one place.
            lexer.attempt(|lexer| {
                (lexer.eat_one_of(DASHES) && lexer.eat(prefix)).then(|| text::digits(lexer))?
            });
        }
        let id = lexer.since(start);
        // Four digits are the column and the row of a hex on a map, but 1000 ends the largest tables.
        let is_map_hex = id.len() == 4 && id.bytes().all(|byte| byte.is_ascii_digit()) && id != "1000";
        let is_code = has_minus || prefix.or(suffix).is_some() || id.contains('.') || is_map_hex;
        (is_code && !figures::is_in_word(*lexer)).then_some(())
    })
}

/// Whether a word in lower case is a Roman numeral from 2 to 39. One letter alone is more often a letter.
fn is_roman(word: &str, previous_id: &str) -> bool {
    let units = word.trim_start_matches('x');
    let is_numeral = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"].contains(&units);
    is_numeral && (2..8).contains(&word.len()) || matches!((previous_id, word), ("iv", "v") | ("ix", "x"))
}

fn numbering(page: &Page, lexer: &mut Lexer, previous_id: &str) -> Option<Numbering> {
    let (start, is_capital) = (*lexer, page.is_capital_at(lexer.position()));
    if code(page, lexer).is_some() {
        return Some(Numbering::Code);
    }
    if let Some(roll) = Roll::read(page, lexer) {
        // After 1-10, the id 1-11 is the next room of level 1, and no range.
        if roll.is_range() && previous_id == format!("{}-{}", roll.from, roll.to - 1) {
            return Some(Numbering::Code);
        }
        // One place may have several numbers, as in "4 / 7 / 9".
        let next = |lexer: &mut Lexer| {
            (lexer.skip(" ").eat_one_of("/&,") && lexer.next_is_any(" "))
                .then(|| text::digits(lexer.skip(" ")))?
        };
        let has_more = page.emphasis_at(start.position()).is_some()
            && std::iter::from_fn(|| lexer.attempt(next)).count() > 0;
        return Some(if has_more { Numbering::Code } else { Numbering::Roll(roll) });
    }
    let second_letter = |lexer: &mut Lexer| {
        lexer.eat("/").then(|| lexer.take(TokenKind::Word))?.filter(|word| word.len() == 1).map(drop)
    };
    match lexer.take(TokenKind::Word)? {
        // One place may have two letters, as in "H/I".
        word if is_capital && word.len() == 1 && lexer.attempt(second_letter).is_some() => {
            Some(Numbering::Code)
        }
        word if is_capital && is_roman(word, previous_id) => Some(Numbering::Code),
        word if word.len() == 1 && (is_capital || page.emphasis_at(start.position()).is_some()) => {
            Some(Numbering::Letter(word.as_bytes()[0]))
        }
        _ => None,
    }
}

/// Consumes the punctuation after an id. Returns `None` if what follows shows that it is no id at all.
fn closer(lexer: &mut Lexer) -> Option<Option<char>> {
    let is_spaced = lexer.skip("*_").next_is_any(" ");
    let mut after = *lexer;
    let closer = match after.skip(" ").next_token() {
        Some(mark @ ("." | ":" | ")" | "]")) if !after.next_is_any("0123456789,") => mark.chars().next(),
        Some("-" | "–" | "=") if after.next_is_any(" -") || after.is_done() => Some('-'),
        Some("—") => Some('-'),
        Some(_) if !is_spaced => return None,
        _ => None,
    };
    lexer.skip(if closer.is_some() { " .:)]-–—=*_" } else { " " });
    Some(closer)
}

/// The title in emphasis or in capitals that a text opens with. Emphasis that only starts a sentence is no title.
pub fn run_in_title(page: &Page, text: &Span) -> Option<Span> {
    if let Some(title) = page.emphasis_at(text.start) {
        let runs_on = page
            .text(title.end..text.end)
            .trim_start()
            .starts_with(|c: char| c.is_lowercase() || ",(".contains(c));
        if !runs_on || page.text(&title).ends_with([':', '.']) {
            return Some(page.trim(text.start..title.end.min(text.end), ".:-–—"));
        }
    }
    let opening = page.text(page.opening(text, 64)).split(['.', ':', '(']).next()?;
    (opening.len() <= 60 && is_capitals(opening))
        .then(|| page.trim(text.start..text.start + opening.len(), ""))
}

fn eat_place_word(lexer: &mut Lexer) -> bool {
    let is_label = |word: &&str| is_word_of(word, PlaceWords) || is_word_of(word, EntryLabels);
    lexer.attempt(|lexer| lexer.take(TokenKind::Word).filter(is_label)).is_some()
}

/// What may be the id at the start of a block, with all that is written round it.
struct WrittenId {
    span: Span,
    numbering: Numbering,
    /// Whether a word such as "Room" stands before it.
    says_place: bool,
    /// Whether `#` stands before it.
    is_hashed: bool,
    is_bracketed: bool,
    closer: Option<char>,
    /// The rest of the block.
    text: Span,
    continues_in_lowercase: bool,
}

impl WrittenId {
    fn read(page: &Page, block: &Span, previous_id: &str) -> Option<Self> {
        let mut lexer = page.lexer(block);
        let says_place = page.is_capital_at(lexer.skip("#*_ ").position()) && eat_place_word(&mut lexer);
        let is_hashed =
            page.before(lexer.skip(if says_place { ". #" } else { " #" }).position()).ends_with('#');
        let is_bracketed = lexer.eat_one_of("([");
        let start = lexer.position();
        let numbering = numbering(page, &mut lexer, previous_id)?;
        let span = start..lexer.position();
        let closer = closer(&mut lexer)?;
        let text = lexer.position()..block.end;
        let continues_in_lowercase = page.text(&text).starts_with(char::is_lowercase);

        Some(Self {
            span,
            numbering,
            says_place,
            is_hashed,
            is_bracketed,
            closer,
            text,
            continues_in_lowercase,
        })
    }

    fn has_label(&self) -> bool {
        self.says_place || self.is_hashed
    }

    fn is_letter(&self) -> bool {
        matches!(self.numbering, Numbering::Letter(_))
    }

    fn is_code_with_title(&self) -> bool {
        self.numbering == Numbering::Code && !self.continues_in_lowercase
    }

    /// Whether emphasis sets the id apart, as in `**4. Crypt**`, `**4** Crypt` and `**B2 Crypt**`. That of
    /// `**3 orcs**` does not.
    fn is_set_apart(&self, page: &Page) -> bool {
        page.emphasis_at(self.span.start).is_some_and(|emphasis| {
            self.closer.is_some() || emphasis.end <= self.text.start || self.is_code_with_title()
        })
    }

    /// Whether the words are only the start of a sentence, a count, or a symbol of a map's legend.
    fn is_prose(&self, page: &Page, previous_id: &str) -> bool {
        let is_map_symbol = self.is_letter() && page.text(self.span.end..self.text.start).contains('=');
        // As in "(4) goblins".
        let is_count = self.is_bracketed && self.continues_in_lowercase && !self.is_set_apart(page);
        let needs_closer = if self.has_label() {
            // As in "Room 2 lies north".
            self.continues_in_lowercase
        } else {
            // "d6 bats" starts with a die, though the room D6 may follow D5.
            let die = figures::pool(&mut page.lexer_from(self.span.start));
            let is_die = die.is_some_and(|die| previous_id != format!("d{}", die.sides - 1));
            // "A troll sleeps" starts with a word, and "**a** Crypt" does not.
            let may_be_word = page.is_capital_at(self.span.start) || self.continues_in_lowercase;
            is_die || (self.is_letter() && may_be_word) || self.is_bracketed
        };
        is_map_symbol || is_count || (needs_closer && self.closer.is_none())
    }

    fn strength(&self, page: &Page, title: Option<&Span>) -> Strength {
        let has_capitals = title.is_some_and(|title| is_capitals(page.text(title))) && !self.is_letter();
        let has_leading_zero = self.is_code_with_title() && page.text(&self.span).starts_with('0');
        if self.has_label() || self.is_set_apart(page) || has_capitals || has_leading_zero {
            Strength::Strong
        } else if self.closer.is_some() {
            Strength::Listed
        } else {
            Strength::Bare
        }
    }
}

/// Reads the marker that a block starts with, if any. `previous_id` is the id of the last marker before it.
fn marker(page: &Page, block: &Span, previous_id: &str) -> Option<Marker> {
    let id = WrittenId::read(page, block, previous_id).filter(|id| !id.is_prose(page, previous_id))?;
    let title = run_in_title(page, &id.text);
    Some(Marker {
        numbering: id.numbering,
        text_start: id.text.start,
        closer: id.closer,
        strength: id.strength(page, title.as_ref()),
        is_titled: id.says_place || title.is_some(),
        id: id.span,
    })
}

/// Reads the marker of a heading or a run-in title such as "Crypt (Area 4)", whose title comes first.
fn trailing_marker(page: &Page, block: &Block) -> Option<Marker> {
    let title = if block.is_heading() { block.span.clone() } else { run_in_title(page, &block.span)? };
    let bracket = page.text(&title).rfind(['(', '['])?;
    let mut lexer = page.lexer(title.start + bracket + 1..title.end);
    let says_place = eat_place_word(&mut lexer);
    let is_hashed = lexer.skip(" ").eat("#");
    let start = lexer;
    // Dice and "(X2)" are counts.
    let is_code = code(page, &mut lexer).is_some() && !figures::starts_pool(start) && !start.next_is_any("x");
    let is_id =
        (is_code && block.is_heading()) || ((says_place || is_hashed) && text::digits(&mut lexer).is_some());
    let marker = Marker::of_place(start.position()..lexer.position(), block.span.start);
    (is_id && lexer.eat_one_of(")]") && lexer.is_done()).then_some(marker)
}
