//! Markdown.

/// Users' text as plain text on one line, whatever markup it holds. A web address stays whole.
pub fn escape(text: &str) -> String {
    let word = |(at, word): (usize, &str)| match around_address(word) {
        Some((before, address, after)) => {
            format!("{}{}{}", plain(before, at == 0), link(address), plain(after, false))
        }
        None => plain(word, at == 0),
    };
    text.split_whitespace().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// Renderers make a link of a bare address and keep its backslashes, so the link is written out.
fn link(address: &str) -> String {
    if address.starts_with(['w', 'W']) {
        format!("[{}](<http://{}>)", plain(address, false), address.replace('&', "\\&"))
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
    Some((before, address, &rest[address.len()..])).filter(|_| address.len() > opening.len())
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
