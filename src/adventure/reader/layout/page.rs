//! What each line is, once stat lines and grids are known.

use super::markers::{Marker, Strength, after_caption, lettered, marker, trailing_marker};
use crate::adventure::reader::scanning::{BOX, Kind, Line, Plain, Scan, Span, is_letter};

/// The depths of plain text's headings, which go under any of Markdown's.
const LEVEL: u8 = 7;
const LETTERED: u8 = 8;
const CAPITALS: u8 = 9;

pub struct Page<'a> {
    pub plain: &'a Plain<'a>,
    pub lines: &'a [Line],
    roles: Vec<Role>,
}

#[derive(Default)]
struct Role {
    marker: Option<Marker>,
    depth: Option<u8>,
    in_grid: bool,
    /// It starts inside a stat line.
    is_wrapped: bool,
    has_figures: bool,
}

/// The 2 of "Level 2: The Vaults" or "Dungeon level two".
pub fn level_number(title: &str) -> Option<i64> {
    let title = title.to_lowercase();
    let words: Vec<_> = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(12)
        .collect();
    let at = words.iter().position(|word| matches!(*word, "level" | "floor"))?;
    let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let after = words
        .get(at + 1)
        .and_then(|word| word.parse().ok().or_else(|| crate::text::parse_number_words(word)));
    after.or_else(|| Some(1 + ordinals.iter().position(|word| at > 0 && *word == words[at - 1])? as i64))
}

impl<'a> Page<'a> {
    /// `figures` are the spans of stat lines, and `grids` ranges of lines. Both are in order.
    pub fn new(plain: &'a Plain, lines: &'a [Line], figures: &[Span], grids: &[Span]) -> Self {
        let mut page = Self { plain, lines, roles: Vec::with_capacity(lines.len()) };
        for (index, line) in lines.iter().enumerate() {
            let next = figures.get(figures.partition_point(|span| span.end <= line.body.start));
            let grid = grids.get(grids.partition_point(|grid| grid.end <= index));
            let mut role = Role {
                in_grid: grid.is_some_and(|grid| grid.contains(&index)),
                is_wrapped: next.is_some_and(|span| span.start < line.body.start),
                has_figures: next.is_some_and(|span| span.start < line.end),
                ..Role::default()
            };
            if !role.in_grid && !role.is_wrapped && !line.is_empty() {
                page.classify(index, &mut role);
            }
            page.roles.push(role);
        }
        page
    }

    fn classify(&self, index: usize, role: &mut Role) {
        let (plain, line) = (self.plain, &self.lines[index]);
        let body = plain.bytes(line.body.clone());
        // A table of contents leads the eye to its page numbers with dots.
        let is_contents =
            body.last().is_some_and(u8::is_ascii_digit) && plain.lower(line.body.clone()).contains("....");
        role.marker = marker(plain, line).or_else(|| after_caption(plain, line)).filter(|_| !is_contents);
        if let Some(marker) = role.marker.as_mut().filter(|marker| marker.closer == 0 && role.has_figures) {
            let is_apart = plain.stress(marker.id.start).is_some() || marker.id.start > line.body.start;
            marker.strength = if is_apart { marker.strength } else { Strength::Bare };
        }
        if let Kind::Heading(depth) = line.kind {
            role.depth = Some(depth);
            role.marker =
                role.marker.take().or_else(|| trailing_marker(plain, line)).or_else(|| lettered(plain, line));
            return;
        }
        if role.marker.is_some() || role.has_figures || line.kind == Kind::Bullet || is_contents {
            return;
        }
        let is_capitals = |bytes: &[u8]| {
            bytes.iter().filter(|byte| byte.is_ascii_uppercase()).count() > 3
                && !bytes.iter().any(u8::is_ascii_lowercase)
        };
        let is_stressed = plain.stress(line.body.start).is_some();
        let title = body.split(|&byte| byte == b':').next().unwrap_or_default();
        let is_short = body.len() <= 60 && !b",;".contains(&plain.before(line.end)) && !body.contains(&BOX);
        if let Some(marker) = lettered(plain, line).filter(|_| is_stressed || is_capitals(title)) {
            (role.marker, role.depth) = (Some(marker), Some(LETTERED));
        } else if is_short && self.names_level(index) {
            role.depth = Some(LEVEL);
        } else if is_short
            && is_capitals(body)
            && is_letter(body[0])
            && !body.iter().skip(title.len()).any(u8::is_ascii_digit)
        {
            role.depth = Some(CAPITALS);
        }
    }

    fn names_level(&self, index: usize) -> bool {
        let (plain, line) = (self.plain, &self.lines[index]);
        let mut scan = Scan::new(plain, line.body.clone());
        let is_opening =
            scan.peek().is_ascii_uppercase() && self.is_fresh(index) && plain.before(line.end) != b'.';
        let says_level = (0..3).any(|_| matches!(scan.skip(b"").word(), "level" | "floor"));
        scan.skip(b"").take(|byte| byte.is_ascii_alphanumeric());
        is_opening
            && says_level
            && !scan.next_mark().is_ascii_lowercase()
            && level_number(plain.lower(line.body.clone())).is_some()
    }

    pub fn marker(&self, line: usize) -> Option<&Marker> {
        self.roles[line].marker.as_ref()
    }

    /// Of a heading, or of a line of plain text that looks like one.
    pub fn depth(&self, line: usize) -> Option<u8> {
        self.roles[line].depth
    }

    /// Capitals alone may be the head of a page, or of a part of a room.
    pub fn is_doubtful_heading(&self, line: usize) -> bool {
        self.depth(line) == Some(CAPITALS)
    }

    pub fn is_level(&self, line: usize) -> bool {
        self.depth(line).is_some() && self.marker(line).is_none() && self.names_level(line)
    }

    pub fn in_grid(&self, line: usize) -> bool {
        self.roles[line].in_grid
    }

    pub fn has_figures(&self, line: usize) -> bool {
        self.roles[line].has_figures
    }

    pub fn is_wrapped(&self, line: usize) -> bool {
        self.roles[line].is_wrapped
    }

    /// Whether it starts something, and does not carry on a sentence from the line above.
    pub fn is_fresh(&self, line: usize) -> bool {
        let Some(index) = line.checked_sub(1) else { return true };
        let (above, role) = (&self.lines[index], &self.roles[index]);
        let last = self.plain.before(above.end);
        above.is_empty()
            || self.lines[line].kind != Kind::Text
            || role.depth.is_some()
            || role.in_grid
            || role.has_figures
            || b".!?:)\"".contains(&last)
            || last == BOX
            || (above.body.len() < 28 && last != b',')
    }

    /// The last line of the paragraph or item that starts here, looking no further than `limit`.
    pub fn last_line(&self, first: usize, limit: usize) -> usize {
        let goes_on = |&line: &usize| {
            let (own, is_indented) = (&self.lines[line], self.lines[line].indent > self.lines[first].indent);
            let opening = self.plain.byte(own.body.start);
            let takes_many_words = opening.is_ascii_lowercase()
                || (!self.is_fresh(line) && self.lines[line - 1].body.len() > 40);
            let is_text =
                !own.is_empty() && self.depth(line).is_none() && !self.in_grid(line) && opening != b'^';
            self.is_wrapped(line)
                || (is_text && (is_indented || (own.kind == Kind::Text && takes_many_words)))
        };
        first + (first + 1..limit).take_while(goes_on).count()
    }
}
