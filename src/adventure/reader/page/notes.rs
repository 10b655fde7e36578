//! A folder of notes as one text. Each note follows a comment that gives its path, so the campaign keeps one
//! copy for the folder, and the referee can still read and edit it.

use std::cmp::Ordering;

use crate::text::{Lexer, SharedSort, TokenKind};

const OPENING: &str = "<!-- note: ";
const CLOSING: &str = " -->";

/// One file of a folder. Its path is relative to the folder, with `/` between its parts.
pub struct Note<'a> {
    pub path: &'a str,
    pub text: &'a str,
}

/// The name of a file or a folder as a title, without its ending.
pub fn title_of_file(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    // The "Mary" of "St.Mary" is no ending, because endings are all in one case.
    let has_ending = |(_, ending): &(&str, &str)| {
        let is_one_case = ending.chars().all(char::is_lowercase) || ending.chars().all(char::is_uppercase);
        ending.len() <= "markdown".len() && is_one_case
    };
    let stem = name.rsplit_once('.').filter(has_ending).map_or(name, |(stem, _)| stem);
    crate::text::harmless(stem.replace(['-', '_', '\n'], " ").trim())
}

/// Whether a note speaks for its whole folder.
pub fn is_index(path: &str) -> bool {
    matches!(title_of_file(path).to_lowercase().as_str(), "readme" | "index")
}

/// Orders the names in one folder as a person would, with "Room 2" before "Room 10".
fn compare_names(first: &str, second: &str) -> Ordering {
    let key = |name: &str| {
        let mut key = String::new();
        let mut lexer = Lexer::new(name);
        while !lexer.is_done() {
            match lexer.take(TokenKind::Digits) {
                Some(digits) => key += &format!("{digits:0>12}"),
                None => key += &lexer.next_token().unwrap_or_default().to_lowercase(),
            }
        }
        key
    };
    key(first).cmp(&key(second)).then(first.cmp(second))
}

/// Orders paths so that a folder's index comes first, then its other notes, and then its subfolders.
fn compare_paths(first: &str, second: &str) -> Ordering {
    match (first.split_once('/'), second.split_once('/')) {
        (Some((one, rest)), Some((other, other_rest))) if one == other => compare_paths(rest, other_rest),
        (Some((one, _)), Some((other, _))) => compare_names(one, other),
        (None, None) => is_index(second).cmp(&is_index(first)).then_with(|| compare_names(first, second)),
        (folder, other_folder) => folder.is_some().cmp(&other_folder.is_some()),
    }
}

/// Joins the notes of a folder into one text.
pub fn join(mut notes: Vec<Note>) -> String {
    notes.shared_sort_by(|one, other| compare_paths(one.path, other.path));
    let with_path = |note: &Note| {
        let path = note.path.replace(char::is_control, " ");
        // A comment of the referee's own that looks like the start of a note gets a second space.
        let text = note.text.trim_start_matches('\u{feff}').trim_end().replace(OPENING, "<!--  note: ");
        format!("{OPENING}{path}{CLOSING}\n{text}\n\n")
    };
    notes.iter().map(with_path).collect()
}

/// Reverses `join`. Returns `None` for a text that is not a folder's.
pub fn split(text: &str) -> Option<Vec<Note<'_>>> {
    let mut rest = text.strip_prefix(OPENING)?;
    let separator = format!("\n{OPENING}");
    let mut notes = Vec::new();
    while !rest.is_empty() {
        let (note, after) = rest.split_once(&separator).unwrap_or((rest, ""));
        let (path, text) = note.split_once('\n').unwrap_or((note, ""));
        notes.push(Note { path: path.trim_end().trim_end_matches(CLOSING), text });
        rest = after;
    }
    Some(notes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_in_a_note_starts_no_other_note() {
        let joined =
            join(vec![Note { path: "St.Mary/Crypt.md", text: "Wet.\n<!-- note: fix this -->\nDark." }]);
        let notes = split(&joined).unwrap();
        assert!(matches!(&notes[..], [note] if note.text.contains("Dark.")));
        assert_eq!(
            (title_of_file(notes[0].path), title_of_file("St.Mary")),
            ("Crypt".into(), "St.Mary".into())
        );
    }
}
