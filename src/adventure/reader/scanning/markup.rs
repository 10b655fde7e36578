//! Finds what is only markup or page furniture, so that the rest can be read as if it were not there.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Text,
    Hidden,
    Space,
    Opens,
    Closes,
}

const LONGEST_TARGET: usize = 300;

/// A role for each byte.
pub fn roles(text: &str) -> Vec<Role> {
    let mut roles = vec![Role::Text; text.len()];
    inline(text.as_bytes(), &mut roles);
    for range in page_numbers(text).into_iter().chain(front_matter(text)) {
        roles[range].fill(Role::Hidden);
    }
    roles
}

/// CSV has no pages, and writes a quote inside quotes twice.
pub fn csv_roles(text: &str) -> Vec<Role> {
    let (bytes, mut roles) = (text.as_bytes(), vec![Role::Text; text.len()]);
    inline(bytes, &mut roles);
    let (mut is_quoted, mut at) = (false, 0);
    while at < bytes.len() {
        if is_quoted && bytes[at..].starts_with(b"\"\"") {
            roles[at] = Role::Hidden;
            at += 1;
        } else if bytes[at] == b'"' {
            is_quoted = !is_quoted && (at == 0 || b",;\t\n\r \xbf".contains(&bytes[at - 1]));
        }
        at += 1;
    }
    roles
}

pub fn front_matter(text: &str) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n');
    let mut end = lines.next().filter(|line| line.trim_start_matches('\u{feff}').trim_end() == "---")?.len();
    for (index, line) in lines.take(200).enumerate() {
        // A file may also open with a rule.
        let is_setting = || line.split_once(':').is_some_and(|(key, _)| !key.contains([' ', '*']));
        if index == 0 && !is_setting() {
            return None;
        }
        end += line.len();
        if line.trim_end() == "---" {
            return Some(0..end);
        }
    }
    None
}

fn inline(bytes: &[u8], roles: &mut [Role]) {
    let (mut open, mut bracket, mut at) = ([None; 6], None, 0);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        let mut length = 1;
        match byte {
            b'\\' if rest.get(1).is_some_and(u8::is_ascii_punctuation) => {
                roles[at] = Role::Hidden;
                length = 2;
            }
            b'\n' if rest[1..].starts_with(b"\n") || rest[1..].starts_with(b"\r\n") => {
                (open, bracket) = ([None; 6], None);
            }
            b'*' | b'_' => {
                length = rest.iter().take_while(|&&next| next == byte).count();
                if length <= 3 {
                    let slot = &mut open[length - 1 + 3 * usize::from(byte == b'_')];
                    emphasis(bytes, at..at + length, slot, roles);
                }
            }
            b'[' => bracket = Some(at),
            b']' => {
                if let Some((start, target)) = bracket.take().and_then(|start| Some((start, target(rest)?))) {
                    length = target;
                    let is_image = start > 0 && bytes[start - 1] == b'!';
                    roles[start] = Role::Hidden;
                    roles[if is_image { start - 1 } else { at }..at + length].fill(Role::Hidden);
                }
            }
            b'<' | b'&' => {
                if let Some((tag, role)) = html(rest) {
                    length = tag;
                    roles[at..at + length].fill(Role::Hidden);
                    roles[at] = role;
                }
            }
            _ => {}
        }
        at += length;
    }
}

/// Only a pair is emphasis, which leaves the asterisks of `HD 2**` alone.
fn emphasis(bytes: &[u8], run: Range<usize>, open: &mut Option<usize>, roles: &mut [Role]) {
    let before = run.start.checked_sub(1).map_or(b' ', |at| bytes[at]);
    let after = bytes.get(run.end).copied().unwrap_or(b' ');
    let inside_word = before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric() && run.len() == 1;
    let can_open =
        !before.is_ascii_alphanumeric() && !after.is_ascii_whitespace() && !b",;)".contains(&after);
    match *open {
        _ if inside_word => {}
        Some(start) if !before.is_ascii_whitespace() || (run.len() > 1 && before == b' ') => {
            roles[start..start + run.len()].fill(Role::Hidden);
            roles[run.clone()].fill(Role::Hidden);
            (roles[start], roles[run.start], *open) = (Role::Opens, Role::Closes, None);
        }
        _ if can_open => *open = Some(run.start),
        _ => {}
    }
}

/// The length of `](address)`. `[12](14 with shield)` is no link.
fn target(rest: &[u8]) -> Option<usize> {
    let inside = rest.strip_prefix(b"](")?;
    let end = inside.iter().take(LONGEST_TARGET).position(|byte| b")\n]".contains(byte))?;
    let address = inside[..end].split(|&byte| byte == b' ').next()?;
    let is_address = address.iter().any(|byte| b"#/.".contains(byte))
        && address.iter().any(|byte| *byte > b'9')
        || address.starts_with(b"#");
    (inside[end] == b')' && is_address).then_some(end + 3)
}

fn html(rest: &[u8]) -> Option<(usize, Role)> {
    if rest[0] == b'&' {
        return rest.starts_with(b"&nbsp;").then_some((6, Role::Space));
    }
    let closes = rest.get(1) == Some(&b'/');
    let name = &rest[1 + usize::from(closes)..];
    let role = match &name[..name.iter().take(8).take_while(|byte| byte.is_ascii_lowercase()).count()] {
        b"b" | b"i" | b"em" | b"strong" if closes => Role::Closes,
        b"b" | b"i" | b"em" | b"strong" => Role::Opens,
        b"br" | b"p" | b"li" | b"ul" | b"div" => Role::Space,
        b"u" | b"span" | b"sup" | b"small" | b"a" => Role::Hidden,
        _ => return None,
    };
    let end = 1 + rest[1..].iter().take(120).position(|byte| b"<>\n".contains(byte))?;
    (rest[end] == b'>').then_some((end + 1, role))
}

/// Whole lines. A number alone may also be a row of a table, so it has to look out of place.
fn page_numbers(text: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    let ranges = text.split_inclusive('\n').map(|line| {
        end += line.len();
        (end - line.len()..end, line)
    });
    let lines: Vec<_> = ranges.filter(|(_, line)| line.contains('\x0c') || !line.trim().is_empty()).collect();
    let number = |line: &str| line.trim().parse::<u16>().ok().map(i32::from);
    let is_furniture = |index: usize| {
        let line = lines[index].1.trim();
        let dashed = line.strip_prefix("- ").and_then(|line| line.strip_suffix(" -"));
        let paged =
            line.strip_prefix("Page ").map(|rest| rest.split_once(" of ").map_or(rest, |both| both.0));
        if dashed.or(paged).and_then(number).is_some() {
            return true;
        }
        let Some(page) = number(line) else { return false };
        let near = |reach: usize| &lines[index.saturating_sub(reach)..lines.len().min(index + reach + 1)];
        let in_sequence = near(8).iter().any(|(_, line)| number(line).is_some_and(|n| (n - page).abs() == 1));
        let before = index.checked_sub(1).map_or("", |index| lines[index].1.trim());
        let interrupts = before.len() > 25 && !before.ends_with(['.', ':']) && index + 1 < lines.len();
        near(1).iter().any(|(_, line)| line.contains('\x0c')) || (interrupts && !in_sequence && page > 1)
    };
    (0..lines.len()).filter(|&index| is_furniture(index)).map(|index| lines[index].0.clone()).collect()
}
