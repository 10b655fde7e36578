//! Lines, and what Markdown makes of each.

use std::ops::Range;

use super::{
    plain::{BULLET, Plain},
    scan::{Scan, is_wordy},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    /// A rule, a fence, an underline or the line under a table's header.
    Rule,
    Heading(u8),
    Bullet,
    Text,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub start: usize,
    /// Without its indent, quote marks, hashes or bullet.
    pub body: Range<usize>,
    pub end: usize,
    pub indent: usize,
    pub kind: Kind,
}

impl Line {
    pub fn is_empty(&self) -> bool {
        matches!(self.kind, Kind::Blank | Kind::Rule)
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Heading(_))
    }
}

pub fn lines(plain: &Plain) -> Vec<Line> {
    let (mut lines, mut start, mut is_fenced) = (Vec::<Line>::new(), 0, false);
    for bytes in plain.bytes(0..plain.end()).split(|&byte| byte == b'\n') {
        let mut line = line(plain, start..start + bytes.len());
        if bytes.starts_with(b"```") {
            is_fenced = !is_fenced && !bytes[3..].starts_with(b"m");
        }
        // A map that is drawn in a fence has walls of hashes. A fence of `markdown` or `md` has real headings.
        if is_fenced && line.is_heading() {
            line.kind = Kind::Rule;
        }
        start += bytes.len() + 1;
        let underline = [b'=', b'-'].iter().position(|mark| {
            line.body.len() > 2 && plain.bytes(line.body.clone()).iter().all(|byte| byte == mark)
        });
        let stands_alone = lines.len() < 2 || lines[lines.len() - 2].is_empty();
        if let (Some(depth), Some(above)) = (underline, lines.last_mut())
            && stands_alone
            && above.kind == Kind::Text
            && above.body.len() < 70
            && !plain.bytes(above.body.clone()).iter().any(|byte| b"|\t".contains(byte))
            && plain.before(above.body.end) != b'.'
        {
            above.kind = Kind::Heading(depth as u8 + 1);
        }
        // One blank line says as much as many.
        if line.kind != Kind::Blank || lines.last().is_some_and(|last| last.kind != Kind::Blank) {
            lines.push(line);
        }
    }
    lines
}

fn line(plain: &Plain, span: Range<usize>) -> Line {
    let end = plain.trim(span.clone(), b"").end;
    let mut scan = Scan::new(plain, span.start..end);
    let margin = scan.take(|byte| b" \t>".contains(&byte));
    let indent = margin.len() + 3 * margin.matches('\t').count();
    let rest = plain.bytes(scan.at..end);
    let is_fence = rest.starts_with(b"```") || rest.starts_with(b"~~~");
    let mut marked = scan;
    let hashes = marked.take(|byte| byte == b'#').len();
    let kind = if rest.trim_ascii().is_empty() {
        Kind::Blank
    } else if is_fence || !rest.iter().copied().any(is_wordy) {
        Kind::Rule
    } else if (1..=6).contains(&hashes) && (marked.peek() == b' ' || hashes > 1) && !is_label(marked, hashes)
    {
        scan = marked;
        Kind::Heading(hashes as u8)
    } else if scan.peek() == BULLET || (b"-*+".contains(&scan.peek()) && b" \t".contains(&scan.ahead(1))) {
        scan.at += 1;
        Kind::Bullet
    } else {
        Kind::Text
    };
    let closing: &[u8] = if matches!(kind, Kind::Heading(_)) { b"#" } else { b"" };
    let start = plain.trim(scan.at..end, b"").start;
    let body = start..plain.trim(start..end, closing).end.max(start);
    Line { start: span.start, body, end, indent, kind }
}

/// `# Attacks: 3` is a number of attacks.
fn is_label(mut scan: Scan, hashes: usize) -> bool {
    scan.eat_word(&["of"]);
    hashes == 1
        && scan.eat_word(&["attacks", "appearing", "at", "att"])
        && scan.skip(b":").peek().is_ascii_digit()
}
