//! The English words that dice notation gives a meaning to, and so will not pass over as a comment.

use crate::text;

/// These words would change the roll, so no comment may hold them unless it follows `#`.
const NOT_COMMENTS: &[&str] = &[
    "plus",
    "minus",
    "times",
    "x",
    "twice",
    "thrice",
    "double",
    "doubled",
    "half",
    "halved",
    "divided",
    "lowest",
    "highest",
    "reroll",
    "rerolling",
    "advantage",
    "disadvantage",
    "adv",
    "dis",
    "explode",
    "exploding",
];

/// The words that pick the high dice of a pool, as in "2d6 take the higher".
pub const HIGH: &[&str] = &[
    "highest", "higher", "high", "best", "better", "top", "greatest", "greater", "largest", "larger",
    "biggest", "bigger", "maximum", "max",
];
/// The words that pick the low dice of a pool.
pub const LOW: &[&str] = &[
    "lowest", "lower", "low", "worst", "worse", "bottom", "least", "lesser", "smallest", "smaller",
    "minimum", "min",
];
/// Words that pick dice in a way that the notation does not have.
const OTHER_PICKS: &[&str] = &["middle", "median", "average", "mean", "difference", "either"];
pub const DROP_VERBS: &[&str] = &["drop", "dropping", "discard", "discarding", "ignore", "ignoring"];
pub const KEEP_VERBS: &[&str] = &["keep", "keeping", "take", "taking", "use", "using", "pick", "choose"];

/// Whether a word, with its punctuation trimmed, can be left out of a roll without changing what was meant.
pub fn is_comment(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.ends_with(char::is_alphabetic)
        && !word.contains(|c: char| c.is_ascii_digit() || "+*×<>=%".contains(c))
        && !text::has_word(word, NOT_COMMENTS)
        && text::parse_number_words(word).is_none()
}

/// Whether `word` chooses among dice. In "2d6 lesser demons" it only describes the noun that follows.
pub fn picks_dice(word: &str, following: &str) -> bool {
    let next = following.split_whitespace().next().unwrap_or_default();
    let names_dice = ["die", "dice", "roll", "rolls", "result", "one", "of", "for", "counts", "wins", "only"];
    [HIGH, LOW, OTHER_PICKS].iter().any(|picks| text::has_word(word, picks))
        && (!next.starts_with(char::is_alphabetic) || text::has_word(next, &names_dice))
}
