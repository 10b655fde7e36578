//! Tells ordinary English words from invented ones. No list can hold every monster and person that an author makes
//! up, but their names are seldom in a dictionary.

use std::sync::LazyLock;

use fnv::FnvHashSet;

use crate::text::has_ending;

/// A word with one of these endings is taken for English, so the list leaves such words out.
const ENDINGS: [&str; 11] = ["ed", "ing", "ly", "ness", "tion", "ment", "ous", "able", "ful", "less", "ity"];
/// The list has no shorter word.
const SHORTEST_WORD: usize = 4;

/// `LICENSE-WORD-LIST` says where these are from.
static WORDS: LazyLock<FnvHashSet<&str>> =
    LazyLock::new(|| include_str!("../../../assets/reader/english.txt").lines().collect());

fn is_listed(word: &str) -> bool {
    // A "gristling" is as likely a creature as a verb.
    word.len() < SHORTEST_WORD
        || WORDS.contains(word)
        || (has_ending(word, &ENDINGS) && !word.ends_with("ling"))
}

/// Whether a word in lower case is all letters, and is neither English nor the plural of an English word.
pub fn is_invented(word: &str) -> bool {
    let singulars = [word.strip_suffix('s'), word.strip_suffix("es")];
    word.chars().all(char::is_alphabetic)
        && !is_listed(word)
        && !singulars.into_iter().flatten().any(is_listed)
        && !word.strip_suffix("ies").is_some_and(|stem| is_listed(&format!("{stem}y")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_words_and_their_plurals_are_not_invented() {
        for word in
            ["barrel", "barrels", "boxes", "pantries", "colour", "color", "dripping", "ceiling", "cat"]
        {
            assert!(!is_invented(word), "{word}");
        }
        for word in ["zorbak", "zorbaks", "gristlings"] {
            assert!(is_invented(word), "{word}");
        }
    }
}
