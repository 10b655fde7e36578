//! Finds runs of labelled fields, and where each run ends.

use super::labels::{Label, after_figure, follows_separator, label, spelling};
use crate::adventure::reader::scanning::{BOX, BULLET, Plain, Scan, Span, is_letter, is_wordy};

const LONGEST_VALUE: usize = 600;
const DEEPEST: usize = 3;
const MOST_FIELDS: usize = 48;
const SEPARATORS: &[u8] = b",;|.:\x02";

pub struct Labelled {
    pub label: Label,
    /// Where its label starts.
    pub start: usize,
    pub value: Span,
}

pub struct Block {
    pub fields: Vec<Labelled>,
    pub span: Span,
    /// The bracket that it stands in.
    pub bracket: Option<usize>,
    /// In a table of monsters, the cell that names it.
    pub name: Option<Span>,
}

impl Block {
    pub fn value(&self, label: Label) -> Option<Span> {
        self.fields.iter().find(|field| field.label == label).map(|field| field.value.clone())
    }

    pub fn has(&self, wanted: impl Fn(Label) -> bool) -> bool {
        self.fields.iter().any(|field| wanted(field.label))
    }

    pub fn is_complete(&self) -> bool {
        self.has(Label::is_armour) && self.has(Label::is_health)
    }

    /// Prose may speak of an AC or of hit points, but seldom beside other fields.
    fn is_likely(&self) -> bool {
        let fights = |label| matches!(label, Label::Attacks | Label::Damage | Label::Morale | Label::Move);
        let vital = self.has(|label| label.is_armour() || label.is_health());
        self.is_complete()
            || (vital && self.fields.len() > 2)
            || (self.has(|label| label.is_armour() || label == Label::HitDice) && self.has(fights))
            || (self.has(|label| label == Label::HitDice) && self.has(|label| label == Label::HitPoints))
    }

    fn takes(&self, label: Label) -> bool {
        label.can_repeat() || !self.has(|own| own == label)
    }
}

pub fn blocks(plain: &Plain) -> Vec<Block> {
    let (mut blocks, mut scan, mut floor) = (Vec::new(), Scan::new(plain, 0..plain.end()), 0);
    while !scan.is_done() {
        let Some(first) = (may_open(scan) && starts_word(scan)).then(|| field(scan, None)).flatten() else {
            scan.at +=
                plain.bytes(scan.at..scan.end).iter().take_while(|&&byte| is_letter(byte)).count().max(1);
            continue;
        };
        let least = first.1;
        let block = block(scan, first, floor);
        scan.at = block.span.end.max(least);
        if block.is_likely() {
            floor = scan.at;
            blocks.push(block);
        }
    }
    blocks
}

/// In lower case, a stat line opens with `ac`, `hd`, `hp` or the same in full.
fn may_open(scan: Scan) -> bool {
    match (scan.peek(), scan.ahead(1)) {
        (b'a', b'c' | b'r') | (b'h', b'd' | b'p' | b'i') | (b'm', b'v') => true,
        (first, _) => !first.is_ascii_lowercase() && first != b' ',
    }
}

fn starts_word(scan: Scan) -> bool {
    let before = scan.plain.before(scan.at);
    (is_wordy(scan.peek()) || scan.peek() == b'#') && !is_wordy(before) && !b"#'".contains(&before)
}

/// The field that starts here, and where its label ends. Its value is empty unless the figure came first.
fn field(start: Scan, previous: Option<Label>) -> Option<(Labelled, usize)> {
    let mut scan = start;
    if start.peek().is_ascii_digit() {
        let is_own =
            previous.is_none() || !b":-".contains(&start.plain.before(start.plain.back(start.at, b"")));
        return figure_first(start).filter(|_| is_own && follows_separator(start));
    }
    let label = label(&mut scan, previous)?;
    Some((Labelled { label, start: start.at, value: scan.at..scan.at }, scan.at))
}

fn figure_first(mut scan: Scan) -> Option<(Labelled, usize)> {
    let start = scan.at;
    let (label, end) = after_figure(&mut scan)?;
    Some((Labelled { label, start, value: start..end }, scan.at))
}

fn open_bracket(plain: &Plain, at: usize, floor: usize) -> Option<usize> {
    let mark = (floor.max(at.saturating_sub(60))..at).rev().find(|&at| b"()[].".contains(&plain.byte(at)))?;
    b"([".contains(&plain.byte(mark)).then_some(mark)
}

fn block(scan: Scan, first: (Labelled, usize), floor: usize) -> Block {
    let (plain, start) = (scan.plain, scan.at);
    let mut block = Block {
        fields: Vec::new(),
        span: start..start,
        bracket: open_bracket(plain, start, floor),
        name: None,
    };
    let mut next = Some(first);
    while let Some((field, from)) = next.take().filter(|_| block.fields.len() < MOST_FIELDS) {
        let (label, start, figure) = (field.label, field.start, field.value.clone());
        block.fields.push(field);
        let (end, following) = Walk { block: &block, label, from, depth: 0, pause: None }.run(scan.to(from));
        let value = plain.trim(from..end, SEPARATORS);
        let closed = block.bracket.is_some() && b")]".contains(&plain.byte(end));
        block.span.end = if closed { end + 1 } else { plain.trim(start..end, SEPARATORS).end };
        next = following;
        // "Treasure: a chest, which is guarded by an ogre AC 5" is prose that runs into a stat line.
        let is_prose = value.len() > 24 && is_letter(plain.before(plain.back(end, b"")));
        if is_prose && !block.has(|label| label.is_armour() || label.is_health()) {
            break;
        }
        if let Some(field) = block.fields.last_mut() {
            field.value = if figure.is_empty() { value } else { figure };
        }
    }
    block
}

/// The way through one field's value.
struct Walk<'a> {
    block: &'a Block,
    label: Label,
    from: usize,
    depth: usize,
    /// The last separator, where the value ends if another creature's name turns out to follow.
    pause: Option<usize>,
}

type Ending = (usize, Option<(Labelled, usize)>);

impl Walk<'_> {
    fn run(mut self, mut scan: Scan) -> Ending {
        let plain = scan.plain;
        let (mut first_break, mut repeats) = (None, 0);
        while !scan.is_done() {
            let (at, byte) = (scan.at, scan.peek());
            if at - self.from > LONGEST_VALUE {
                return (first_break.or(self.pause).unwrap_or(self.from), None);
            }
            match byte {
                b'(' | b'[' if holds_stat_line(scan) => return (self.before_name(scan), None),
                b'(' | b'[' if self.depth == DEEPEST => return (self.before_name(scan), None),
                b'(' | b'[' => self.depth += 1,
                b')' | b']' if self.depth > 0 => self.depth -= 1,
                b')' | b']' if self.block.bracket.is_some() => {
                    return (at, self.resumes(scan.to(at + 1)).filter(|_| !self.block.is_complete()));
                }
                b'\n' if !self.wraps(scan) => return (at, self.resumes(scan)),
                b'.' if self.depth == 0 && self.block.bracket.is_none() && ends_sentence(scan) => {
                    return (at, self.resumes(scan));
                }
                b'\n' | b',' | b';' | b'|' if self.depth == 0 => {
                    first_break = first_break.or((byte == b'\n').then_some(at));
                    self.pause = Some(at);
                }
                b'0'..=b'9' if self.is_figure_first(plain, at) && after_figure(&mut { scan }).is_some() => {
                    let next = figure_first(scan).filter(|next| self.block.takes(next.0.label));
                    return (self.from, next);
                }
                _ if self.depth == 0 && starts_word(scan) => {
                    if let Some(next) =
                        field(scan, Some(self.label)).filter(|next| self.yields_to(&next.0, plain))
                    {
                        let mark = plain.back(at, b"");
                        let is_named = mark > self.from + 1
                            && plain.before(mark) == b':'
                            && !plain.before(mark - 1).is_ascii_digit();
                        let is_next = !self.block.takes(next.0.label);
                        // "AC 7, AC 5 with shield" is one creature.
                        repeats += usize::from(is_next);
                        if is_named || (is_next && self.block.is_complete()) || repeats > 2 {
                            return (self.before_name(scan), None);
                        } else if !is_next {
                            return (at, Some(next));
                        }
                    }
                }
                _ => {}
            }
            scan.at += 1;
        }
        (scan.end, None)
    }

    /// Whether this is straight after a field whose figure came first, as in `2 HD 13 AC`.
    fn is_figure_first(&self, plain: &Plain, at: usize) -> bool {
        self.block.fields.last().is_some_and(|field| !field.value.is_empty())
            && plain.back(at, b"") == self.from
    }

    /// `HD: 1 hp` has its own figure, and `Save: F2` its own class.
    fn yields_to(&self, next: &Labelled, plain: &Plain) -> bool {
        let is_first = plain.trim(self.from..next.start, b"").is_empty();
        let is_listed =
            self.label == Label::HitPoints && next.label == Label::HitPoints && !next.value.is_empty();
        !(is_first && (!next.value.is_empty() || next.label == Label::Level)) && !is_listed
    }

    fn before_name(&self, scan: Scan) -> usize {
        let mut figure = scan.to(self.from);
        figure.skip(b"").take(|byte| !byte.is_ascii_whitespace());
        self.pause.unwrap_or(figure.at.min(scan.at))
    }

    /// The field that carries the block on past a full stop or the end of a line.
    fn resumes(&self, mut scan: Scan) -> Option<(Labelled, usize)> {
        for _ in 0..4 {
            scan.skip(b".,;:|>-*+\x02");
            if let Some(next) = field(scan, Some(self.label)) {
                // A row or a place may start with a number, and a room may list its treasure next.
                let is_apart = next.0.label == Label::Level
                    || !next.0.value.is_empty()
                    || (next.0.label == Label::Goods
                        && self.block.is_complete()
                        && !is_listed_goods(scan.to(next.1)));
                return (self.block.takes(next.0.label) && !is_apart && !self.starts_another(scan, &next.0))
                    .then_some(next);
            }
            // A block with a field to each line may have fields that mean nothing here.
            let name = scan.take(|byte| is_letter(byte) || b" /%.".contains(&byte));
            let is_upright = self.block.fields.iter().all(|field| starts_line(scan.to(field.start)));
            if !is_upright || name.is_empty() || name.len() > 24 || !scan.eat(":") || holds_stat_line(scan) {
                return None;
            }
            if field(*{ scan }.skip(b"(["), None).is_some() {
                return None;
            }
            scan.take(|byte| byte != b'\n');
        }
        None
    }

    /// Whether the line that starts with this field has an AC of its own.
    fn starts_another(&self, mut scan: Scan, next: &Labelled) -> bool {
        let line = scan.take(|byte| byte != b'\n');
        self.block.is_complete()
            && next.label != Label::Special
            && line.contains(" ac ")
            && line.contains(" hd ")
    }

    /// Whether the value goes on after this line break.
    fn wraps(&self, scan: Scan) -> bool {
        let plain = scan.plain;
        let mut next = scan.to(scan.at + 1);
        next.take(|byte| b" \t>".contains(&byte));
        let (first, mut figure) = (next.peek(), next);
        let is_number = figure.digits().is_some();
        let is_item = is_number && b".)".contains(&figure.peek()) && figure.ahead(1) == b' ';
        let is_open = self.depth > 0 || self.block.bracket.is_some();
        let is_marked = b"#-*".contains(&first) && b" #".contains(&next.ahead(1));
        let end = plain.back(scan.at, b"");
        let is_empty = end <= self.from;
        let closes = is_item && is_open && figure.peek() == b')';
        if b"\n\0|".contains(&first) || first == BULLET || is_marked || (is_item && !closes && !is_empty) {
            return false;
        }
        let last_word = plain.lower(end.saturating_sub(5)..end);
        let hangs = b",;/+&-".contains(&plain.before(end))
            || [" and", " or", " plus", " x", " by"].iter().any(|word| last_word.ends_with(word));
        let is_tail = first.is_ascii_lowercase()
            || b"([".contains(&first)
            || first == BOX
            || (is_number && (figure.next_mark() == BOX || b",;'\"/".contains(&figure.peek())))
            || (first.is_ascii_uppercase() && next.ahead(1).is_ascii_digit() && self.label == Label::Save)
            || (is_number && self.label == Label::Attacks && figure.next_word() == "x");
        is_open || is_empty || hangs || is_tail
    }
}

/// A treasure type, and not the coins that lie in the room.
fn is_listed_goods(mut scan: Scan) -> bool {
    let value = scan.spaces().take(|byte| byte != b'\n');
    value.len() < 40 && !value.contains(|letter: char| letter.is_ascii_digit())
}

fn starts_line(scan: Scan) -> bool {
    let margin = scan.plain.bytes(scan.at.saturating_sub(12)..scan.at);
    margin.iter().rev().find(|byte| !b" \t*->|\x02".contains(byte)).is_none_or(|&byte| byte == b'\n')
}

fn ends_sentence(scan: Scan) -> bool {
    let after = scan.to(scan.at + 1);
    let is_short = [" vs", " sv", " no"].contains(&scan.plain.lower(scan.at.saturating_sub(3)..scan.at));
    (after.peek().is_ascii_whitespace() || after.is_done())
        && !is_short
        && !after.next_mark().is_ascii_lowercase()
        && after.next_mark() != b'('
}

/// Whether an AC and hit dice both come before the next bracket or line.
fn holds_stat_line(mut scan: Scan) -> bool {
    let (mut armour, mut health) = (false, false);
    for at in scan.at + 1..scan.at + 60 {
        scan.at = at;
        if b"()\n\0".contains(&scan.peek()) || (scan.peek() == b'[' && !scan.ahead(1).is_ascii_digit()) {
            break;
        }
        if let Some((label, false)) = starts_word(scan).then(|| spelling(&mut { scan })).flatten() {
            (armour, health) = (armour || label.is_armour(), health || label.is_health());
        }
    }
    armour && health
}
