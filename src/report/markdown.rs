//! Markdown.

/// Users' text as plain text on one line, whatever markup it holds.
pub fn escape(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    // At the start of a line, "1." and "-" would begin a list.
    let lead = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    let marks = |at: usize, letter: char| {
        "\\`*_[]<>|~#&!@".contains(letter) || (at == lead && "-+=.)".contains(letter))
    };
    text.char_indices()
        .flat_map(|(at, letter)| marks(at, letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}
