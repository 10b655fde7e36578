//! Bounds the memory that parsing JSON or TOML will take, before it is parsed.
//!
//! That memory follows the number of values and not the number of bytes, so a file that is small enough
//! may still be too dense. Punctuation marks stand in for values, because they can be counted unparsed.

use std::io;

/// The most punctuation marks that a file may hold. No save that Tenfoot writes within 12 MiB has so many.
pub(in crate::store) const MOST_PUNCTUATION: usize = 1_200_000;

fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b':' | b'=')
}

fn check_count(most: usize, count: usize) -> io::Result<()> {
    if count <= most {
        return Ok(());
    }
    let why = format!("it has too many entries, being over the limit of {most} brackets and separators");
    Err(io::Error::new(io::ErrorKind::FileTooLarge, why))
}

/// Fails if `json` has more than `most` punctuation marks outside its strings.
pub(in crate::store) fn check_json(json: &[u8], most: usize) -> io::Result<()> {
    if json.len() <= most {
        return Ok(());
    }
    let mut count = 0;
    let mut in_string = false;
    let mut bytes = json.iter();
    while let Some(&byte) = bytes.next() {
        if byte == b'\\' {
            bytes.next();
        } else if byte == b'"' {
            in_string = !in_string;
        } else if !in_string && is_punctuation(byte) {
            count += 1;
        }
    }
    check_count(most, count)
}

/// A dot in a key and a `[header]` each open a table, which is costly, so each counts as three marks more.
pub(super) fn check_toml(toml: &str) -> io::Result<()> {
    let count = toml.bytes().filter(|byte| is_punctuation(*byte)).count();
    let dots = toml.matches('.').count();
    let headers =
        toml.lines().map(str::trim_start).filter(|line| line.starts_with('[') && !line.starts_with("[["));
    check_count(MOST_PUNCTUATION, count + 3 * (dots + headers.count()))
}
