//! Makes a user's text safe to show in a terminal.

/// The start of what was typed, so that a pasted page does not become the error message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    harmless(&start).replace('\n', " ") + if start.len() < text.len() { "…" } else { "" }
}

/// Removes or replaces the characters that could steer a terminal or reverse a stretch of a line. Line breaks
/// stay, and so do the single direction marks that right-to-left names need.
pub fn harmless(text: &str) -> String {
    let safe = |letter: char| match letter {
        '\n' => Some('\n'),
        '\t' => Some(' '),
        '\r' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if letter.is_control() => Some('\u{fffd}'),
        _ => Some(letter),
    };
    text.chars().filter_map(safe).collect()
}

/// Turns Windows and old Mac line endings into line feeds.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_are_disarmed() {
        assert_eq!(harmless("a\x1b[2J\u{9b}b\r\nc\u{202e}"), "a\u{fffd}[2J\u{fffd}b\nc");
    }
}
