//! Guesses at the line that was meant by one with a misspelt name, or with a field that lacks its `=`.
//!
//! The guesses are made from the words alone. `explaining.rs` tries each on a copy of the campaign, and offers the first
//! that would go through. A guess is never run unasked.

use super::{Rules, Word, parse::find_command, quote_list_entry, read::FOE_FIELDS, split_words};
use crate::{core::model::Viewer, text::CollectVec, values::refusal::Refusal};

/// The guesses for a refused line, likeliest first.
pub(super) fn rewordings(rules: &dyn Rules, viewer: Viewer, line: &str, refusal: &Refusal) -> Vec<String> {
    let respelled = match refusal {
        Refusal::Field(_, inner) => return rewordings(rules, viewer, line, inner),
        Refusal::Reword { from, to, .. } => {
            return replace_word(line, from, to).into_iter().collect_vec();
        }
        // This refusal already holds a guess.
        Refusal::Likely { .. } => return Vec::new(),
        Refusal::Name(miss) => {
            miss.misspelling().and_then(|(typed, name)| replace_word(line, typed, &quote_list_entry(name)))
        }
        _ => None,
    };
    respelled.into_iter().chain(with_equals_signs(rules, viewer, line, &split_words(line))).collect_vec()
}

/// Replaces the first `from` that begins a word, whatever its case.
fn replace_word(line: &str, from: &str, to: &str) -> Option<String> {
    let lower = line.to_ascii_lowercase();
    let begins_word = |(start, _): &(usize, &str)| !line[..*start].ends_with(char::is_alphanumeric);
    let (start, _) = lower.match_indices(&from.to_ascii_lowercase()).find(begins_word)?;
    Some(format!("{}{to}{}", &line[..start], &line[start + from.len()..]))
}

/// Rewrites `str 17`, `str:17` and `17 str` as `str=17`. Returns `None` if that changes nothing.
fn with_equals_signs(rules: &dyn Rules, viewer: Viewer, line: &str, words: &[Word]) -> Option<String> {
    let (command, verb_length) = find_command(rules, viewer, words).ok()?;
    let is_key = |word: &str| {
        command.verb.fields.iter().chain(&FOE_FIELDS).chain(&["gp"]).any(|key| key.eq_ignore_ascii_case(word))
    };
    let mut rewritten = line[..words[verb_length - 1].end].to_owned();
    let typed = words[verb_length..].iter().map(|word| &line[word.start..word.end]).collect_vec();
    let mut rest = &typed[..];
    while let [first, ..] = rest {
        let (word, length) = opening_field(rest, &is_key).unwrap_or(((*first).to_owned(), 1));
        rewritten += &format!(" {word}");
        rest = rest.get(length..).unwrap_or_default();
    }
    (rewritten != line).then_some(rewritten)
}

/// The field that some words open with, written as `key=value`, and how many of the words it takes.
fn opening_field(words: &[&str], is_key: &dyn Fn(&str) -> bool) -> Option<(String, usize)> {
    let word = |index: usize| words.get(index).copied().unwrap_or_default();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let field = |key: &str, value: &str, length| Some((format!("{}={value}", key.to_lowercase()), length));
    match word(0).split_once(':') {
        Some((key, "")) if is_key(key) => return field(key, word(1), 2),
        Some((key, value)) if is_key(key) => return field(key, value, 1),
        _ if is_key(word(0)) && is_number(word(1)) => return field(word(0), word(1), 2),
        _ if !is_number(word(0)) || word(0).ends_with(',') => return None,
        _ => {}
    }
    // The key follows its number, unless it has a number of its own after it, as in "2 hp 5".
    match word(1).strip_suffix(',') {
        Some(key) if is_key(key) => field(key, &format!("{},", word(0)), 2),
        None if is_key(word(1)) && !is_number(word(2)) => field(word(1), word(0), 2),
        _ => None,
    }
}
