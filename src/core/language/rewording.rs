//! Guesses at the line that was meant by one with a misspelt name, or with a field that lacks its `=`.
//!
//! The guesses are made from the words alone. `apply` tries each on a copy of the campaign, and offers the first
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

/// Rewrites `str 17` and `str:17` as `str=17`. Returns `None` if that changes nothing.
fn with_equals_signs(rules: &dyn Rules, viewer: Viewer, line: &str, words: &[Word]) -> Option<String> {
    let (command, verb_length) = find_command(rules, viewer, words).ok()?;
    let is_key = |word: &str| {
        command.verb.fields.iter().chain(&FOE_FIELDS).chain(&["gp"]).any(|key| key.eq_ignore_ascii_case(word))
    };
    let mut rewritten = line[..words[verb_length - 1].end].to_owned();
    let mut awaits_value = false;
    for (index, word) in words.iter().enumerate().skip(verb_length) {
        let typed = &line[word.start..word.end];
        let (key, value) = typed.split_once(':').unwrap_or((typed, ""));
        let number_follows =
            words.get(index + 1).is_some_and(|next| next.text.starts_with(|c: char| c.is_ascii_digit()));
        let is_field = is_key(key) && !awaits_value && (typed.contains(':') || number_follows);
        if !awaits_value {
            rewritten.push(' ');
        }
        rewritten += &if is_field { format!("{}={value}", key.to_lowercase()) } else { typed.to_owned() };
        awaits_value = is_field && value.is_empty();
    }
    (rewritten != line).then_some(rewritten)
}
