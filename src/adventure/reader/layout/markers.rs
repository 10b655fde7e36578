//! The number that starts a place or a row.

use crate::adventure::reader::scanning::{Line, Plain, Scan, Span, WordSet, is_letter, is_wordy};

/// Stand for "or less" and "or more", until the dice are known.
const LOWEST: i64 = i64::MIN;
const HIGHEST: i64 = i64::MAX;

pub static PLACE_WORDS: WordSet = WordSet::new("room area hex location chamber cave");

/// The rolls that give one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub from: i64,
    pub to: i64,
    pub or_less: bool,
    pub or_more: bool,
}

impl Roll {
    pub const fn of(from: i64, to: i64) -> Self {
        Self { from, to, or_less: false, or_more: false }
    }

    /// `3`, `1-3`, `96-00`, `1, 2`, `2 or less` or `12+`.
    pub fn read(scan: &mut Scan) -> Option<Self> {
        let face = |scan: &mut Scan| {
            let start = scan.at;
            let face = scan.digits().filter(|face| *face <= 100_000)?;
            Some(match (face, scan.at - start) {
                (0, 2) => 100,
                (0, 3) => 1000,
                _ => face,
            })
        };
        scan.attempt(|scan| {
            let bound = if scan.eat("<=") {
                LOWEST
            } else if scan.eat(">=") {
                HIGHEST
            } else {
                0
            };
            let from = face(scan.spaces())?;
            let is_zeros = scan.plain.lower(scan.at.saturating_sub(3)..scan.at) != "100" && from == 100;
            let to = scan.attempt(|scan| {
                let spaced = scan.peek() == b' ';
                (scan.spaces().dash() || scan.eat("to ")).then_some(())?;
                let to = face(scan.spaces()).filter(|_| !is_wordy(scan.peek()))?;
                // In "1 - 3 orcs" the dash may only part the number from its row.
                let is_row = spaced && { *scan }.spaces().peek().is_ascii_lowercase();
                Some(if to == 0 { 10 } else { to }).filter(|to| (*to >= from || is_zeros) && !is_row)
            });
            let mut roll = Self::of(if is_zeros && to.is_some() { 0 } else { from }, to.unwrap_or(from));
            while let Some(next) = scan.attempt(|scan| {
                (scan.eat(",") || scan.eat(" or ")).then_some(())?;
                face(scan.spaces()).filter(|next| *next == roll.to + 1)
            }) {
                roll.to = next;
            }
            let mut says = |tails: &[&str]| tails.iter().any(|tail| scan.eat(tail));
            roll.or_less = bound == LOWEST || says(&[" or less", " or lower", " or under", " or below"]);
            roll.or_more = bound == HIGHEST || says(&["+", " or more", " or higher", " or above"]);
            Some(roll)
        })
    }

    /// A cell that holds nothing else.
    pub fn alone(plain: &Plain, cell: &Span) -> Option<Self> {
        let mut scan = Scan::new(plain, cell.clone());
        let mut roll = Self::read(&mut scan)?;
        roll.or_less |= scan.dash();
        scan.skip(b".):%").is_done().then_some(roll)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// `4 Rats`, which may as well be a count.
    Bare,
    /// `4. Rats`.
    Listed,
    /// `**4**`, `4. CRYPT` or `Room 4`.
    Strong,
}

#[derive(Clone, Debug)]
pub struct Marker {
    pub id: Span,
    /// None for `4a`, `B2` or `01.02`.
    pub roll: Option<Roll>,
    /// Where its text starts.
    pub text: usize,
    pub strength: Strength,
    /// The stop, bracket or colon after it.
    pub closer: u8,
    /// It says "Room", or has its title in capitals.
    pub is_titled: bool,
}

/// `4a`, `B2`, `A-1` or `01.02`.
fn code(scan: &mut Scan) -> Option<()> {
    scan.attempt(|scan| {
        let start = scan.at;
        let letters = scan.take(|byte| byte.is_ascii_uppercase());
        if !letters.is_empty() && scan.ahead(1).is_ascii_digit() {
            let _ = scan.eat("-") || scan.eat(".");
        }
        scan.digits().filter(|_| letters.len() <= 2)?;
        let mut parts = 0;
        while b".-".contains(&scan.peek()) && scan.ahead(1).is_ascii_digit() && parts < 3 {
            scan.at += 1;
            parts += scan.digits().map(|_| 1)?;
        }
        let has_letter = scan.peek().is_ascii_alphabetic() && !is_wordy(scan.ahead(1)) && scan.peek() != b'x';
        scan.at += usize::from(has_letter);
        let id = scan.plain.lower(start..scan.at);
        let is_hex = id.len() == 4 && parts == 0 && id != "1000";
        (!letters.is_empty() || has_letter || id.contains('.') || is_hex).then_some(())
    })
}

pub fn marker(plain: &Plain, line: &Line) -> Option<Marker> {
    let mut scan = Scan::new(plain, line.body.clone());
    let says_place = scan.attempt(|scan| {
        let is_word = scan.peek().is_ascii_uppercase() && PLACE_WORDS.has(scan.word());
        is_word.then(|| scan.spaces().at)
    });
    let is_hashed = scan.eat("#");
    let is_bracketed = scan.eat("(") || scan.eat("[");
    let start = scan.at;
    let roll = if code(&mut scan).is_some() { None } else { Some(Roll::read(&mut scan)?) };
    let id = start..scan.at;
    let closer = match scan.peek() {
        mark @ (b'.' | b':' | b')' | b']') if !scan.ahead(1).is_ascii_digit() && scan.ahead(1) != b',' => {
            mark
        }
        b'-' if !scan.ahead(1).is_ascii_lowercase() => b'-',
        b' ' | b'\t'
            if b"-=".contains(&{ scan }.spaces().peek()) && !is_wordy({ scan }.spaces().ahead(1)) =>
        {
            b'-'
        }
        b' ' | b'\t' | 0 if !is_bracketed => 0,
        _ => return None,
    };
    if closer != 0 {
        scan.spaces().take(|byte| b".:)]-=".contains(&byte));
    }
    let is_stressed = plain.stress(start).is_some_and(|stress| closer != 0 || stress.end <= scan.at + 1);
    scan.spaces().attempt(|scan| (scan.dash() && scan.peek() == b' ').then(|| scan.spaces().at));
    let opening = plain.bytes(scan.at..scan.end.min(scan.at + 60));
    let title = opening.split(|byte| b".:(".contains(byte)).next().unwrap_or_default();
    let is_capitals = title.iter().filter(|byte| byte.is_ascii_uppercase()).count() > 2
        && !title.iter().any(u8::is_ascii_lowercase)
        && is_letter(scan.peek());
    let is_sentence = scan.peek().is_ascii_lowercase();
    let strength = match (roll, closer) {
        // "Room 4 is empty" and "D6 Rumours" start nothing.
        (_, 0) if says_place.is_some() && is_sentence => return None,
        (None, 0) if { scan }.to(start).pool().is_some() && says_place.is_none() && !is_stressed => {
            return None;
        }
        (_, 0) if is_hashed && says_place.is_none() && !line.is_heading() && !is_stressed => return None,
        _ if is_stressed || is_capitals || says_place.is_some() => Strength::Strong,
        (None, 0) if plain.byte(start) == b'0' && !is_sentence => Strength::Strong,
        (_, 0) => Strength::Bare,
        _ => Strength::Listed,
    };
    Some(Marker { id, roll, text: scan.at, strength, closer, is_titled: is_capitals || says_place.is_some() })
}

/// A first row on the same line as "Wandering monsters".
pub fn after_caption(plain: &Plain, line: &Line) -> Option<Marker> {
    let mut scan = Scan::new(plain, line.body.clone());
    (!line.is_heading() && scan.eat("wandering monsters")).then_some(())?;
    scan.aside();
    let marker = marker(plain, &Line { body: scan.skip(b":").at..line.body.end, ..line.clone() })?;
    (marker.roll?.from == 1 && scan.to(marker.text).next_word() != "in").then_some(marker)
}

/// The `Crypt (Area 4)` of a heading, whose title comes first.
pub fn trailing_marker(plain: &Plain, line: &Line) -> Option<Marker> {
    let open = line.body.start + plain.bytes(line.body.clone()).iter().rposition(|&byte| byte == b'(')?;
    let mut scan = Scan::new(plain, open + 1..line.body.end);
    (PLACE_WORDS.has(scan.word()) | scan.spaces().eat("#")).then_some(())?;
    let start = scan.at;
    code(&mut scan).or_else(|| scan.digits().map(drop))?;
    let marker = Marker {
        id: start..scan.at,
        roll: None,
        text: line.body.start,
        strength: Strength::Strong,
        closer: 0,
        is_titled: true,
    };
    (scan.eat(")") && scan.is_done()).then_some(marker)
}

/// `A. Rat Holes`, which is a place or a part of the dungeon.
pub fn lettered(plain: &Plain, line: &Line) -> Option<Marker> {
    let mut scan = Scan::new(plain, line.body.clone());
    let says_place = scan.attempt(|scan| PLACE_WORDS.has(scan.word()).then(|| scan.spaces().at)).is_some();
    let id = scan.at..scan.at + 1;
    let is_closed = b".:)".contains(&scan.ahead(1)) && scan.ahead(2) == b' ';
    (scan.peek().is_ascii_uppercase() && (is_closed || (says_place && !is_wordy(scan.ahead(1)))))
        .then_some(())?;
    let text = scan.to(id.end).skip(b".:)-").at;
    Some(Marker { id, roll: None, text, strength: Strength::Strong, closer: b'.', is_titled: true })
}
