//! Markdown.

/// Users' text as plain text on one line, whatever markup it holds. A web address stays whole.
pub fn escape(text: &str) -> String {
    let word = |(at, word): (usize, &str)| match around_address(word) {
        Some((before, address, after)) => {
            format!("{}<{address}>{}", plain(before, at == 0), plain(after, false))
        }
        None => plain(word, at == 0),
    };
    text.split_whitespace().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// Renderers make a link of an address and keep its backslashes, but show one in angle brackets as it is.
fn around_address(word: &str) -> Option<(&str, &str, &str)> {
    let start = ["https://", "http://"].iter().filter_map(|scheme| word.find(scheme)).min()?;
    let (before, rest) = word.split_at(start);
    let mut address = rest.split(|letter: char| "<>|\\`\"".contains(letter) || letter.is_control()).next()?;
    address = address.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '”', '’']);
    if !address.contains('(') {
        address = address.trim_end_matches(')');
    }
    Some((before, address, &rest[address.len()..])).filter(|_| address.contains("://"))
}

fn plain(text: &str, begins_line: bool) -> String {
    // At the start of a line, "1." and "-" would begin a list.
    let lead = text.find(|c: char| !c.is_ascii_digit()).filter(|_| begins_line);
    let marks = |at: usize, letter: char| {
        "\\`*_[]<>|~#&!@".contains(letter) || (Some(at) == lead && "-+=.)".contains(letter))
    };
    text.char_indices()
        .flat_map(|(at, letter)| marks(at, letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}
