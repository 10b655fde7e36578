//! Bounds the memory that parsing JSON or TOML will take, before it is parsed.
//!
//! That memory follows the number of values and not the number of bytes, so a file that is small enough
//! may still be too dense. Punctuation marks stand in for values, because they can be counted unparsed.

use std::io;

/// No save of 12 MiB that Tenfoot lays out has so many.
pub(super) const MOST_MARKS: usize = 1_200_000;

fn is_mark(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b':' | b'=')
}

fn at_most(most: usize, marks: usize) -> io::Result<()> {
    if marks <= most {
        return Ok(());
    }
    let why = format!("it has too many entries, being over the limit of {most} brackets and separators");
    Err(io::Error::new(io::ErrorKind::FileTooLarge, why))
}

/// Marks inside strings are not counted.
pub(super) fn check_json(json: &[u8], most: usize) -> io::Result<()> {
    if json.len() <= most {
        return Ok(());
    }
    let (mut marks, mut in_string, mut bytes) = (0, false, json.iter());
    while let Some(&byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            _ if !in_string && is_mark(byte) => marks += 1,
            _ => {}
        }
    }
    at_most(most, marks)
}

/// A dot in a key and a `[header]` each open a table, which is costly, so each counts as three marks more.
pub(super) fn check_toml(toml: &str) -> io::Result<()> {
    let marks = toml.bytes().filter(|byte| is_mark(*byte)).count();
    let dots = toml.matches('.').count();
    let headers =
        toml.lines().map(str::trim_start).filter(|line| line.starts_with('[') && !line.starts_with("[["));
    at_most(MOST_MARKS, marks + 3 * (dots + headers.count()))
}
