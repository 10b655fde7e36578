//! How much of the limit on size a text uses up.
//!
//! The memory that reading takes follows the number of rows, numbers and stat lines, so a text that is
//! made of little else counts for more than its length. Prose counts as its length.

/// What each of these counts as, in bytes.
const LINE: usize = 14;
const BLANK_LINE: usize = 2;
const CELL: usize = 14;
const NUMBER: usize = 6;
const NUMBERED_LINE: usize = 12;
const STAT_LINE: usize = 24;

/// The greater of the text's length and the sum for its parts.
pub fn weight(text: &str, is_csv: bool) -> usize {
    let separators: &[u8] = if is_csv { b",;\t" } else { b"|\t" };
    let mut parts = 0;
    for line in text.split(['\n', '\r']).map(str::trim) {
        if line.is_empty() {
            parts += BLANK_LINE;
            continue;
        }
        parts += LINE;
        if line.starts_with(|letter: char| letter.is_ascii_digit()) {
            parts += NUMBERED_LINE;
        }
        let mut before = b' ';
        for byte in line.trim_matches('|').bytes() {
            if separators.contains(&byte) {
                parts += CELL;
            } else if byte.is_ascii_digit() && !before.is_ascii_digit() {
                parts += NUMBER;
            } else if before.eq_ignore_ascii_case(&b'h') && byte.eq_ignore_ascii_case(&b'd') {
                parts += STAT_LINE;
            }
            before = byte;
        }
    }
    parts.max(text.len())
}
