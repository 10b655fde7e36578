//! Escapes users' text for Markdown, so that a name or a note cannot become markup.

use crate::text::CollectVec;

/// Escapes text so that it renders as written, on one line. A web address stays whole, as a link.
pub fn escape(text: &str) -> String {
    let word = |(index, word): (usize, &str)| match around_address(word) {
        Some((before, address, after)) => {
            format!("{}{}{}", escape_markup(before, index == 0), link(address), escape_markup(after, false))
        }
        None => escape_markup(word, index == 0),
    };
    text.split_whitespace().enumerate().map(word).collect_vec().join(" ")
}

/// Renderers make a link of a bare address and keep its backslashes, so the link is written out.
fn link(address: &str) -> String {
    // An address that starts with "www." has no scheme, which a link in angle brackets needs.
    if address.starts_with(['w', 'W']) {
        format!("[{}](<http://{}>)", escape_markup(address, false), address.replace('&', "\\&"))
    } else {
        format!("<{address}>")
    }
}

/// Splits a word into what comes before its first web address, the address, and what follows.
fn around_address(word: &str) -> Option<(&str, &str, &str)> {
    let lower = word.to_ascii_lowercase();
    let starts = ["https://", "http://", "ftp://", "www."];
    let (start, opening) = starts.iter().filter_map(|opening| Some((lower.find(opening)?, opening))).min()?;
    if *opening == "www." && word[..start].ends_with(char::is_alphanumeric) {
        return None;
    }
    let (before, rest) = word.split_at(start);
    let mut address = rest.split(|letter: char| "<>|\\`\"".contains(letter) || letter.is_control()).next()?;
    address = address.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '”', '’']);
    if !address.contains('(') {
        address = address.trim_end_matches(')');
    }
    (address.len() > opening.len()).then(|| (before, address, &rest[address.len()..]))
}

fn escape_markup(text: &str, begins_line: bool) -> String {
    // At the start of a line, "1." and "-" would begin a list.
    let after_digits = text.find(|c: char| !c.is_ascii_digit());
    let mut escaped = String::new();
    for (index, letter) in text.char_indices() {
        if "\\`*_[]<>|~#&!@".contains(letter)
            || (begins_line && Some(index) == after_digits && "-+=.)".contains(letter))
        {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}
