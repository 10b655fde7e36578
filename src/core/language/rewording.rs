//! Guesses at the line that was meant by one that cannot be read.
//!
//! The guesses are made from the words alone. `apply` tries each on a copy of the campaign, and offers the first
//! that would go through. A guess is never run unasked.

use super::{
    CommandInfo, Rules, Shape, Word, parse::find_command, quote, quote_list_entry, read::FOE_FIELDS,
    split_words,
};
use crate::{core::model::Viewer, text, values::refusal::Refusal};

/// A line of more words is not rearranged, because it has too many ways to be wrong.
const MOST_WORDS: usize = 24;

/// Each command's name, with the words that people type in its place.
const VERB_SYNONYMS: &[(&str, &[&str])] = &[
    ("damage", &["hurt", "wound", "harm", "hit", "takes", "deal", "dmg"]),
    ("attack", &["hit", "hits", "strike", "strikes", "shoot", "shoots", "stab"]),
    ("heal", &["cure", "mend"]),
    ("equip", &["wield", "wear", "ready", "draw", "don"]),
    ("use", &["drink", "drinks", "quaff", "eat", "read"]),
    ("buy", &["purchase"]),
    ("give", &["gets", "finds", "grant"]),
    ("add", &["new", "create"]),
    ("xp", &["award", "exp", "experience"]),
    ("remove", &["delete"]),
    ("rest", &["sleep", "camp"]),
    ("wait", &["pass"]),
    ("turn-undead", &["turn"]),
];

pub(super) struct Rewording {
    pub line: String,
    /// Whether the guess still counts if some of its words are taken for a new item or name.
    pub may_name_new: bool,
}

/// The guesses for a refused line, likeliest first.
pub(super) fn rewordings(rules: &dyn Rules, viewer: Viewer, line: &str, refusal: &Refusal) -> Vec<Rewording> {
    let correction = |line| Rewording { line, may_name_new: true };
    let respelled = match refusal {
        Refusal::Field(_, inner) => return rewordings(rules, viewer, line, inner),
        Refusal::Reword { from, to, .. } => {
            return replace_word(line, from, to).into_iter().map(correction).collect();
        }
        // This refusal already holds a guess.
        Refusal::Likely { .. } => return Vec::new(),
        Refusal::Name(miss) => {
            miss.misspelling().and_then(|(typed, name)| replace_word(line, typed, &quote_list_entry(name)))
        }
        _ => None,
    };
    let words = split_words(line);
    let mut guesses: Vec<_> =
        respelled.into_iter().chain(with_equals_signs(rules, viewer, line, &words)).map(correction).collect();
    if words.len() <= MOST_WORDS {
        for order in rearrangements(rules, viewer, line, &words) {
            guesses.push(Rewording { line: order.join(" "), may_name_new: false });
        }
    }
    guesses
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

/// The line's words with another verb, in another order, or with a missing word put in.
fn rearrangements(rules: &dyn Rules, viewer: Viewer, line: &str, words: &[Word]) -> Vec<Vec<String>> {
    let typed: Vec<String> = words.iter().map(|word| line[word.start..word.end].to_owned()).collect();
    let mut lines = with_other_verbs(&typed);
    let Ok((command, verb_length)) = find_command(rules, viewer, words) else { return lines };
    let verb = &command.verb;
    if verb.params.iter().any(|param| param.shape == Shape::Prose) {
        return lines;
    }
    let (head, rest) = typed.split_at(verb_length);
    // With two names in a line, a new order would have the wrong one act.
    let names =
        verb.params.iter().filter(|param| matches!(param.shape, Shape::Who { .. }) && param.lead.is_none());
    let has_one_name = names.count() == 1;
    // The name moves to the front in `give sword to Brom` and `move sword from Brom to Mira`.
    let rest_words = &words[verb_length..];
    for (index, word) in rest_words.iter().enumerate() {
        if has_one_name && word.is_any(&["from", "to", "for", "on"]) {
            let end = (index + 1..rest.len()).find(|later| rest_words[*later].is("to")).unwrap_or(rest.len());
            lines.push([head, &rest[index + 1..end], &rest[..index], &rest[end..]].concat());
        }
    }
    // The line may have left out who acts.
    if let Some(actor) = verb.default_actor {
        lines.push([head, &[actor.to_owned()], rest].concat());
    }
    for index in (1..rest.len()).rev() {
        let (before, after) = rest.split_at(index);
        for keyword in keywords_before(verb, after, has_one_name) {
            lines.push([head, before, &[keyword.to_owned()], after].concat());
        }
        if has_one_name {
            lines.push([head, after, before].concat());
        }
    }
    // A first parameter that takes one word may have been given several without quotes.
    if verb.params.first().is_some_and(|param| param.shape == Shape::Word) {
        for length in 2..rest.len() {
            lines.push([head, &[quote(&rest[..length].join(" "))], &rest[length..]].concat());
        }
    }
    lines.retain(|other| *other != typed);
    lines
}

/// The line with a synonym replaced by its command, and with its first two words swapped, as for `Brom hits`.
fn with_other_verbs(typed: &[String]) -> Vec<Vec<String>> {
    let mut swapped = typed.to_vec();
    swapped[..typed.len().min(2)].reverse();
    let mut lines = Vec::new();
    for (first, rest) in [typed, &swapped].into_iter().filter_map(<[String]>::split_first) {
        let meant = VERB_SYNONYMS.iter().filter(|(_, synonyms)| text::has_word(first, synonyms));
        lines.extend(meant.map(|(verb, _)| [&[(*verb).to_owned()], rest].concat()));
    }
    lines.push(swapped);
    lines
}

/// The keywords that may have been left out before `ending`, which is the last words of a line.
fn keywords_before(verb: &CommandInfo, ending: &[String], has_one_name: bool) -> Vec<&'static str> {
    // A free phrase accepts any words, so its keyword is offered only as `for` before a short reason.
    let is_plain = |word: &String| {
        word.chars().all(char::is_alphabetic)
            && word.len() > 2
            && !["and", "for", "the", "half", "total", "all", "between", "them"].contains(&word.as_str())
    };
    let is_reason = ending.len() <= 2 && ending.iter().all(is_plain);
    let params = verb.params.iter().filter(|param| {
        (is_reason && param.lead == Some("for")) || param.shape != Shape::Phrase { free: true }
    });
    let mut keywords: Vec<_> = params.filter_map(|param| param.lead).collect();
    let takes_no_number = verb.params.iter().all(|param| !param.shape.is_numeric());
    let are_faces = ending.iter().all(|word| word.parse::<u8>().is_ok());
    if are_faces && takes_no_number && verb.params.len() > 1 && !has_one_name {
        keywords.push("rolled");
    }
    keywords
}
