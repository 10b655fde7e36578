//! The text with one spelling for each dash, quote and space, and the way back to what was written.

use std::ops::Range;

use super::markup::{Role, csv_roles, front_matter, roles};

/// Stands for a box that is ticked off for each hit point.
pub const BOX: u8 = 1;
pub const BULLET: u8 = 2;
/// Longer emphasis is a passage to read aloud, and not a name.
const LONGEST_STRESS: usize = 80;

pub struct Plain<'a> {
    written: &'a str,
    /// Outside ASCII it holds only letters and digits.
    text: String,
    lower: String,
    /// For each byte of `text`, where its character starts in `written`.
    origin: Vec<u32>,
    stresses: Vec<Range<usize>>,
    line_starts: Vec<usize>,
}

fn evened(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\u{feff}'
        | '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' => "",
        '\u{2028}' | '\u{2029}' | '\u{85}' => "\n",
        '‐' | '‑' | '‒' | '–' | '−' => "-",
        '—' | '―' => "--",
        '‘' | '’' | '′' | '´' | 'ʼ' => "'",
        '“' | '”' | '″' | '„' => "\"",
        '×' | '✕' => " x ",
        '½' => " 1/2",
        '¼' => " 1/4",
        '⅓' => " 1/3",
        '⅛' => " 1/8",
        '⁄' => "/",
        '…' => "...",
        '≤' => "<=",
        '≥' => ">=",
        '│' => "|",
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        'ﬅ' | 'ﬆ' => "st",
        '☐' | '☑' | '☒' | '□' | '❏' | '❑' | '❒' | '▢' | '◻' | '○' => "\x01",
        '•' | '◦' | '▪' | '■' | '●' | '‣' | '▶' | '►' | '▸' | '·' | '\u{f0b7}' => "\x02",
        _ if letter.is_whitespace() || letter.is_control() => " ",
        _ if letter.is_alphanumeric() => return None,
        _ => "~",
    })
}

/// The length of the line break, if the word before it goes on after it.
fn broken_word(before: &str, after: &str) -> Option<usize> {
    let next = after.strip_prefix(' ').unwrap_or(after);
    let next = next.strip_prefix('\r').unwrap_or(next).strip_prefix('\n')?;
    let is_lower = |letter: char| letter.is_ascii_lowercase();
    (before.ends_with(is_lower) && next.starts_with(is_lower)).then(|| after.len() - next.len())
}

impl<'a> Plain<'a> {
    /// The text is no longer than `MOST_BYTES`, so its offsets fit in 32 bits.
    pub fn new(written: &'a str) -> Self {
        Self::with_roles(written, &roles(written))
    }

    pub fn of_csv(written: &'a str) -> Self {
        Self::with_roles(written, &csv_roles(written))
    }

    fn with_roles(written: &'a str, roles: &[Role]) -> Self {
        let (mut text, mut origin) =
            (String::with_capacity(written.len()), Vec::with_capacity(written.len()));
        let (mut open, mut stresses, mut resume) = (Vec::new(), Vec::<Range<usize>>::new(), 0);
        for (at, letter) in written.char_indices() {
            if roles[at] == Role::Text && matches!(letter, ' '..=',' | '.'..='~') && at >= resume {
                text.push(letter);
                origin.push(at as u32);
                continue;
            }
            let after = || &written[at + letter.len_utf8()..];
            match (roles[at], letter) {
                _ if at < resume => {}
                (Role::Hidden, _) => {}
                (Role::Space, _) => text.push(' '),
                (Role::Opens, _) => open.push(text.len()),
                (Role::Closes, _) => {
                    let free = stresses.last().map_or(0, |last| last.end);
                    let stress = open.pop().map(|start| start..text.len()).filter(|span| span.start >= free);
                    stresses.extend(stress.filter(|span| (1..=LONGEST_STRESS).contains(&span.len())));
                }
                (_, '-' | '‐' | '\u{ad}') if broken_word(&text, after()).is_some() => {
                    resume = at + letter.len_utf8() + broken_word(&text, after()).unwrap_or(0);
                }
                (_, '-' | '\n' | '\t') => text.push(letter),
                (_, '\r') if after().starts_with('\n') => {}
                (_, '\r') => text.push('\n'),
                (_, '\x0c') if text.ends_with('\n') => {}
                (_, '\x0c') => text.push('\n'),
                _ => match evened(letter) {
                    Some(even) => text.push_str(even),
                    None => text.push(letter),
                },
            }
            origin.resize(text.len(), at as u32);
        }
        let bytes = written.as_bytes();
        let ends_line =
            |at: &usize| bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let line_starts = (0..bytes.len()).filter(ends_line).map(|at| at + 1).collect();
        Self { written, lower: text.to_ascii_lowercase(), text, origin, stresses, line_starts }
    }

    /// The first `most` bytes of a span, less any word that would be cut in two.
    pub fn opening(&self, span: Range<usize>, most: usize) -> Range<usize> {
        if span.len() <= most {
            return span;
        }
        let space = self.bytes(span.start..span.start + most).iter().rposition(u8::is_ascii_whitespace);
        span.start..span.start + space.unwrap_or(0)
    }

    pub fn end(&self) -> usize {
        self.text.len()
    }

    /// Zero past either end.
    pub fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    pub fn before(&self, at: usize) -> u8 {
        self.byte(at.wrapping_sub(1))
    }

    pub fn bytes(&self, span: Range<usize>) -> &[u8] {
        self.text.as_bytes().get(span).unwrap_or_default()
    }

    pub fn lower(&self, span: Range<usize>) -> &str {
        self.lower.get(span).unwrap_or_default()
    }

    /// As `lower`, but a span that ends inside a character is cut short before it.
    pub fn lower_up_to(&self, span: Range<usize>) -> &str {
        let end = (0..=span.end.min(self.end())).rfind(|end| self.lower.is_char_boundary(*end));
        self.lower(span.start..end.unwrap_or(0))
    }

    /// Whether this byte was typed as it stands, and not evened from another.
    pub fn is_typed(&self, at: usize) -> bool {
        self.origin.get(at).is_some_and(|&from| self.written.as_bytes()[from as usize] == self.byte(at))
    }

    /// Whether markup that is hidden comes just before it, such as the backslash of `\|`.
    pub fn is_escaped(&self, at: usize, by: char) -> bool {
        let from = self.offset(at);
        self.written[..from].ends_with(by) && (at == 0 || self.offset(at - 1) + 1 < from)
    }

    /// Without white space, or any of `also`, at either end.
    pub fn trim(&self, span: Range<usize>, also: &[u8]) -> Range<usize> {
        let idle = |byte: &&u8| byte.is_ascii_whitespace() || also.contains(byte);
        let start = span.start + self.bytes(span.clone()).iter().take_while(idle).count();
        let end = span.end.max(start);
        start..end - self.bytes(start..end).iter().rev().take_while(idle).count()
    }

    /// Moves back over white space and any of `also`, but not far.
    pub fn back(&self, at: usize, also: &[u8]) -> usize {
        let idle = |byte: &&u8| byte.is_ascii_whitespace() || also.contains(byte);
        at - self.bytes(at.saturating_sub(80)..at).iter().rev().take_while(idle).count()
    }

    /// The emphasis that holds this byte.
    pub fn stress(&self, at: usize) -> Option<Range<usize>> {
        self.stresses_from(at).first().filter(|span| span.start <= at).cloned()
    }

    /// All the emphasis that ends after this byte, in order.
    pub fn stresses_from(&self, at: usize) -> &[Range<usize>] {
        &self.stresses[self.stresses.partition_point(|span| span.end <= at)..]
    }

    fn offset(&self, at: usize) -> usize {
        self.origin.get(at).map_or(self.written.len(), |&from| from as usize)
    }

    /// The same characters in the referee's text.
    pub fn written(&self, span: Range<usize>) -> Range<usize> {
        let start = self.offset(span.start);
        if span.is_empty() {
            return start..start;
        }
        let last = self.offset(span.end - 1);
        start..last + self.written[last..].chars().next().map_or(0, char::len_utf8)
    }

    /// As `written`, with any hidden markup at the start of its first line and the end of its last.
    pub fn written_lines(&self, span: Range<usize>) -> Range<usize> {
        let Range { start, end } = self.written(span.clone());
        let floor = if span.start == 0 { 0 } else { self.written(span.start - 1..span.start).end };
        let before = self.written.get(floor..start).unwrap_or_default();
        let after = self.written.get(end..self.offset(span.end)).unwrap_or_default();
        let opening = before.rsplit(['\n', '\r', '\u{feff}', '\x0c']).next().unwrap_or_default();
        start - opening.len()..end + after.find(['\n', '\r']).unwrap_or(after.len())
    }

    /// On one line and without markup, in the writer's own dashes and quotes.
    pub fn shown(&self, span: Range<usize>) -> String {
        self.spaced(self.trim(span, b""))
    }

    /// As `shown`, but a space at either end stays.
    pub fn spaced(&self, span: Range<usize>) -> String {
        let (mut shown, mut last) = (String::with_capacity(span.len()), usize::MAX);
        for at in span.start..span.end.min(self.end()) {
            let (from, byte) = (self.offset(at), self.byte(at));
            let letter = self.written[from..].chars().next().unwrap_or(' ');
            if ('ﬀ'..='ﬆ').contains(&letter) {
                shown.push(byte.into());
            } else if from == last {
                continue;
            } else if byte.is_ascii_whitespace() && !"×✕½¼⅓⅛".contains(letter) {
                shown.extend((!shown.ends_with(' ')).then_some(' '));
            } else {
                shown.push(letter);
            }
            last = from;
        }
        shown
    }

    /// Counted from 1, as an editor does.
    pub fn line_number(&self, at: usize) -> usize {
        let offset = self.offset(at);
        1 + self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn stated_title(&self) -> Option<String> {
        let mut settings = self.written[front_matter(self.written)?].lines();
        let title = settings.find_map(|line| line.strip_prefix("title:"))?;
        Some(crate::text::harmless(title.trim().trim_matches(['"', '\'']))).filter(|title| !title.is_empty())
    }
}
