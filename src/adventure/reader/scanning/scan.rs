//! A position in the text, which reads numbers and dice. A read that fails does not move it.

use std::ops::Range;

use super::plain::Plain;
use crate::{
    text::{self, Lexer},
    values::dice::{Expr, Pool, WrittenDice, WrittenRange},
};

/// No word, number or gap that means anything is longer, and the limit keeps reading linear.
const REACH: usize = 64;

pub fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

pub fn is_wordy(byte: u8) -> bool {
    is_letter(byte) || byte.is_ascii_digit()
}

#[derive(Clone, Copy)]
pub struct Scan<'a> {
    pub plain: &'a Plain<'a>,
    pub at: usize,
    pub end: usize,
}

impl<'a> Scan<'a> {
    pub fn new(plain: &'a Plain<'a>, span: Range<usize>) -> Self {
        Self { plain, at: span.start, end: span.end }
    }

    pub fn to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.end
    }

    /// Zero past the end.
    pub fn ahead(&self, by: usize) -> u8 {
        if self.at + by < self.end { self.plain.byte(self.at + by) } else { 0 }
    }

    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        read(&mut trial).inspect(|_| *self = trial)
    }

    pub fn take(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        while !self.is_done() && self.at - start < REACH && wanted(self.peek()) {
            self.at += 1;
        }
        self.plain.lower(start..self.at)
    }

    /// Passes white space, line breaks included, and any of `also`.
    pub fn skip(&mut self, also: &[u8]) -> &mut Self {
        self.take(|byte| byte.is_ascii_whitespace() || also.contains(&byte));
        self
    }

    /// Passes white space on this line.
    pub fn spaces(&mut self) -> &mut Self {
        self.take(|byte| byte == b' ' || byte == b'\t');
        self
    }

    /// The next byte that is not white space.
    pub fn next_mark(mut self) -> u8 {
        self.skip(b"").peek()
    }

    /// The word after any white space, in lower case.
    pub fn next_word(mut self) -> &'a str {
        self.skip(b"").word()
    }

    pub fn word(&mut self) -> &'a str {
        self.take(is_letter)
    }

    /// Passes this lower-case text, in any case.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = token.bytes().enumerate().all(|(by, byte)| self.ahead(by).to_ascii_lowercase() == byte);
        self.at += if found { token.len() } else { 0 };
        found
    }

    /// Passes white space and one of these whole words.
    pub fn eat_word(&mut self, wanted: &[&str]) -> bool {
        self.attempt(|scan| wanted.contains(&scan.skip(b"").word()).then_some(())).is_some()
    }

    pub fn dash(&mut self) -> bool {
        !self.take(|byte| byte == b'-').is_empty()
    }

    /// Reads a value here with one of the shared grammars.
    pub fn read<T>(&mut self, grammar: impl FnOnce(&mut Lexer<'a>) -> Option<T>) -> Option<T> {
        let mut lexer = Lexer::new(self.plain.lower_up_to(self.at..self.end.min(self.at + 2 * REACH)));
        let value = grammar(&mut lexer)?;
        self.at += lexer.position();
        Some(value)
    }

    pub fn digits(&mut self) -> Option<i64> {
        if self.peek().is_ascii_digit() { self.read(text::digits) } else { None }
    }

    pub fn number(&mut self) -> Option<i64> {
        self.read(|lexer| text::figures(lexer).filter(|number| *number < 1_000_000_000)).map(|n| n as i64)
    }

    /// `2d6`, `d8` or `d%`, as a count and sides. In prose, a space or a comma ends them.
    pub fn pool(&mut self) -> Option<(i64, i64)> {
        let mut tight = *self;
        let written = tight.take(|byte| matches!(byte, b'0'..=b'9' | b'd' | b'D' | b'%'));
        written.bytes().find(|byte| *byte == b'd')?;
        let mut lexer = Lexer::new(written);
        let dice = WrittenDice::read(&mut lexer)?;
        let (sides, unread) = dice.sides_text.strip_prefix("00").map_or((dice.sides, ""), |rest| (100, rest));
        ((1..=1000).contains(&dice.count) && (2..=10_000).contains(&sides)).then(|| {
            self.at += lexer.position() - unread.len();
            (dice.count as i64, sides as i64)
        })
    }

    /// The `+1` of `1d6+1`. That of `1d6 +1 to hit` or `1d6 + 1d4` belongs to what follows.
    pub fn modifier(&mut self) -> Option<i64> {
        self.attempt(|scan| {
            let spaced = scan.peek() == b' ';
            let is_plus = scan.spaces().peek() == b'+';
            let modifier = scan.read(text::modifier).filter(|modifier| modifier.abs() < 1000)?;
            let starts_dice = matches!(scan.peek(), b'd' | b'D' | b'-') && scan.ahead(1).is_ascii_digit();
            let word = { *scan }.spaces().word();
            let is_own = match word {
                "level" | "levels" | "vs" => false,
                "point" | "points" if spaced => {
                    let mut rest = scan.to(scan.at + word.len() + 1);
                    rest.eat_word(&["of"]);
                    matches!(rest.next_word(), "" | "damage")
                }
                "to" => { *scan }.eat(" to dam"),
                "" | "hp" | "damage" | "dmg" | "plus" | "or" | "and" | "each" | "for" | "due" => true,
                _ => !spaced || is_plus,
            };
            (!starts_dice && is_own && scan.peek() != b'%').then_some(modifier)
        })
    }

    /// `2d6+1`.
    pub fn dice(&mut self) -> Option<Expr> {
        self.attempt(|scan| {
            let (count, sides) = scan.pool()?;
            let dice = match sides {
                66 | 666 => Expr::digit_dice(&sides.to_string()).filter(|_| count == 1)?,
                _ => Pool::new(count as u32, sides as u32).into(),
            };
            let Some(modifier) = scan.modifier() else { return Some(dice) };
            Some(dice.plus(modifier))
        })
    }

    /// `2-12` as the dice that give it, and `1-6+1`.
    pub fn range(&mut self) -> Option<Expr> {
        self.attempt(|scan| {
            let range = scan.read(WrittenRange::read).filter(|_| scan.to(scan.at - 1).pool().is_none())?;
            let dice = range.dice()?;
            let plus = if matches!(scan.peek(), b'+' | b' ') { scan.modifier() } else { None };
            match (plus, dice.as_pool_and_bonus()) {
                (Some(plus), Some((pool, own))) => Some(Expr::from(pool).plus(own + plus)),
                _ => Some(dice),
            }
        })
    }

    /// Dice, with any multiplier, as in `1d6 x 1,000`.
    pub fn scaled_dice(&mut self) -> Option<Expr> {
        let dice = self.dice()?;
        let scale = self.attempt(|scan| {
            (scan.spaces().eat("x") || scan.eat("*")).then_some(())?;
            scan.spaces().number().filter(|_| scan.to(scan.at - 1).pool().is_none())
        });
        let Some(scale) = scale else { return Some(dice) };
        Some(dice.times(scale))
    }

    /// "three", "twenty-five", "a dozen" or "a pair of". Most words are ruled out before any grammar is tried.
    pub fn spelled(&mut self) -> Option<i64> {
        let mut ahead = *self;
        let first = ahead.word();
        let noun = if first == "a" { ahead.next_word() } else { first };
        if !is_number_word(first) && !is_group_word(noun) {
            return None;
        }
        self.read(text::group_size).or_else(|| self.read(text::number_in_words))
    }

    /// Passes a bracketed remark, and gives what is inside it.
    pub fn aside(&mut self) -> Option<Range<usize>> {
        self.attempt(|scan| {
            (scan.skip(b"").eat("(") || scan.eat("[")).then_some(())?;
            let start = scan.at;
            let length = (0..3 * REACH).find(|&by| b"()[]\0".contains(&scan.ahead(by)))?;
            scan.at += length;
            (scan.eat(")") || scan.eat("]")).then_some(start..start + length)
        })
    }
}

pub fn is_group_word(word: &str) -> bool {
    matches!(word, "dozen" | "pair" | "couple" | "brace" | "trio" | "hundred" | "thousand")
}

pub fn is_number_word(word: &str) -> bool {
    matches!(word, "one" | "two" | "three" | "four" | "five" | "six" | "seven" | "eight" | "nine" | "ten")
        || matches!(word, "eleven" | "twelve" | "half")
        || word.ends_with("teen")
        || matches!(word, "twenty" | "thirty" | "forty" | "fifty" | "sixty" | "seventy" | "eighty" | "ninety")
}
