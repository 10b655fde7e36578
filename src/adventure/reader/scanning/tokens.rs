//! Prose as words, each with what parts it from the one before.

use std::{borrow::Cow, ops::Range, sync::OnceLock};

use fnv::FnvHashSet;

use super::{
    plain::{BULLET, Plain},
    scan::{is_group_word, is_letter, is_number_word, is_wordy},
};

/// Lower-case words, written with spaces between them.
pub struct WordSet(&'static str, OnceLock<FnvHashSet<&'static str>>);

impl WordSet {
    pub const fn new(words: &'static str) -> Self {
        Self(words, OnceLock::new())
    }

    pub fn has(&self, word: &str) -> bool {
        self.1.get_or_init(|| self.0.split(' ').collect()).contains(word)
    }

    /// The word, or the word with an `s` after it.
    pub fn has_noun(&self, word: &str) -> bool {
        self.has(word)
            || ["s", "es"].iter().any(|end| word.strip_suffix(end).is_some_and(|one| self.has(one)))
    }

    pub fn is_in(&self, text: &str) -> bool {
        text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|word| self.has_noun(word))
    }
}

/// They end a name, and are no part of one.
pub static SMALL_WORDS: WordSet = WordSet::new(
    "a an the and or but nor of in on at to by for from with without within into onto over under near behind \
     beside beneath below above around among between inside outside through across against along upon up down \
     out off as if than then that which who whose when where while until unless is are was were be been being \
     has have had will would can may might must not no here there this these those it its they them their he \
     his him she her you your each every all any some also plus per contains contain containing holds hold \
     holding lies lie lurk lurks wait waits live lives stand stands sit sits sleep sleeps carries carry \
     carrying wears wear wearing wields wield wielding armed led guarded worth includes including reveals \
     find finds see sees",
);

/// The words with one space between each, whatever parts them in the text.
pub fn phrase<'a>(plain: &'a Plain, words: &[Word]) -> Cow<'a, str> {
    let is_tight = words.windows(2).all(|pair| plain.bytes(pair[0].end..pair[1].start) == b" ");
    match words.first().zip(words.last()) {
        Some((first, last)) if is_tight => plain.lower(first.start..last.end).into(),
        _ => words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ").into(),
    }
}

pub fn is_plural(word: &str) -> bool {
    word.ends_with('s') && !["ss", "us", "'s"].iter().any(|end| word.ends_with(end)) || word.ends_with("men")
}

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Comma,
    Bracket,
    Clause,
    Sentence,
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub start: usize,
    pub end: usize,
    /// In lower case.
    pub text: &'a str,
    pub gap: Gap,
    pub is_stressed: bool,
    class: Class,
}

/// What is asked of every word, more than once.
#[derive(Clone, Copy)]
struct Class {
    digits: bool,
    small: bool,
    counts: bool,
}

impl Class {
    fn of(word: &str) -> Self {
        let digits = word.bytes().any(|byte| byte.is_ascii_digit());
        let small = SMALL_WORDS.has(word);
        let first = &word[..word.bytes().position(|byte| byte == b'-').unwrap_or(word.len())];
        let is_group = || word == "d" || is_group_word(word);
        Self {
            digits,
            small,
            counts: digits || word == "a" || (!small && (is_number_word(first) || is_group())),
        }
    }
}

impl Word<'_> {
    pub fn is_numeric(&self) -> bool {
        self.class.digits
    }

    /// A quick test, which spares most words a closer look.
    pub fn may_count(&self) -> bool {
        self.class.counts
    }

    /// Whether it can be part of a name.
    pub fn is_plain(&self) -> bool {
        !self.class.digits && !self.class.small
    }
}

fn ends_heading(plain: &Plain, end: usize) -> bool {
    let line =
        plain.bytes(end.saturating_sub(100)..end).rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    line.starts_with(b"# ") || line.starts_with(b"##")
}

/// `2d6+1`, `1,000`, `two-handed` and `ogre's` are one word each.
pub fn words<'a>(plain: &'a Plain, span: Range<usize>) -> Vec<Word<'a>> {
    let (mut words, mut gap, mut at) = (Vec::with_capacity(span.len() / 5), Gap::Sentence, span.start);
    let mut stresses = plain.stresses_from(span.start).iter().peekable();
    let byte = |at: usize| if at < span.end { plain.byte(at) } else { 0 };
    let goes_on = |at: usize| match byte(at) {
        b'-' => is_wordy(byte(at + 1)),
        b'\'' => is_letter(byte(at + 1)),
        b'+' | b',' | b'.' => plain.before(at).is_ascii_digit() && byte(at + 1).is_ascii_digit(),
        other => is_wordy(other),
    };
    while at < span.end {
        let start = at;
        at += 1;
        let mark = match byte(start) {
            first if is_wordy(first) => {
                at += plain.bytes(at..span.end).iter().take_while(|byte| byte.is_ascii_lowercase()).count();
                while goes_on(at) {
                    at += 1;
                }
                let text = plain.lower(start..at);
                while stresses.next_if(|stress| stress.end <= start).is_some() {}
                let is_stressed = stresses.peek().is_some_and(|stress| stress.start <= start);
                words.push(Word { start, end: at, text, gap, is_stressed, class: Class::of(text) });
                gap = Gap::Space;
                continue;
            }
            b'.' | b'!' | b'?' | BULLET => Gap::Sentence,
            b'\n' if b"\n-*#|".contains(&byte(at)) && !byte(at + 1).is_ascii_digit() => Gap::Sentence,
            b'\n' if byte(at) == b'\n' || ends_heading(plain, start) => Gap::Sentence,
            b';' | b':' | b'|' | b'\t' => Gap::Clause,
            b'-' if !is_wordy(byte(at)) => Gap::Clause,
            b'(' | b')' | b'[' | b']' => Gap::Bracket,
            b',' | b'/' | b'&' => Gap::Comma,
            _ => Gap::Space,
        };
        gap = gap.max(mark);
    }
    words
}
