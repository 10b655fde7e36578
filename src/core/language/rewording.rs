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
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let mut rest = &typed[..];
    while let [first, later @ ..] = rest {
        let next = later.first().copied().unwrap_or_default();
        let is_before_number = !next.ends_with(',') && later.get(1).is_some_and(|word| is_number(word));
        let (key, value, length) = match first.split_once(':') {
            Some((key, "")) if is_key(key) => (key, next, 2),
            Some((key, value)) if is_key(key) => (key, value, 1),
            _ if is_key(first) && is_number(next) => (*first, next, 2),
            _ if is_number(first)
                && !first.ends_with(',')
                && is_key(next.trim_end_matches(','))
                && !is_before_number =>
            {
                (next.trim_end_matches(','), *first, 2)
            }
            _ => ("", *first, 1),
        };
        rewritten +=
            &if key.is_empty() { format!(" {value}") } else { format!(" {}={value}", key.to_lowercase()) };
        rest = rest.get(length..).unwrap_or_default();
    }
    (rewritten != line).then_some(rewritten)
}
