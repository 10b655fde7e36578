//! The line that was probably meant by one that cannot be read. It is only ever offered.

use super::{Shape, Vocabulary, Word, parse::find_command, quote, quote_list, read::FIGURES, split_words};
use crate::{model::Viewer, refusal::Refusal};

/// A longer line has too many ways to be wrong.
const LONGEST: usize = 24;

const OTHER_VERBS: &[(&str, &[&str])] = &[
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
];

/// Candidates, likeliest first. The caller tries them.
pub(super) fn rewordings<R: Vocabulary>(viewer: Viewer, line: &str, refusal: &Refusal) -> Vec<String> {
    let replaced = |from: &str, to: &str| {
        let lower = line.to_ascii_lowercase();
        let alone = |(at, _): &(usize, &str)| !line[..*at].ends_with(char::is_alphanumeric);
        let (at, _) = lower.match_indices(&from.to_ascii_lowercase()).find(alone)?;
        Some(format!("{}{to}{}", &line[..at], &line[at + from.len()..]))
    };
    let slip = match refusal {
        Refusal::Field(_, inner) => return rewordings::<R>(viewer, line, inner),
        Refusal::Reword { from, to, .. } => return replaced(from, to).into_iter().collect(),
        Refusal::Likely { .. } => return Vec::new(),
        Refusal::Name(miss) => miss.slip().and_then(|(typed, name)| replaced(typed, &quote_list(name))),
        _ => None,
    };
    let words = split_words(line);
    let others = if words.len() <= LONGEST { rearrangements::<R>(viewer, line, &words) } else { Vec::new() };
    slip.into_iter().chain(others.into_iter().map(|words| words.join(" "))).collect()
}

fn rearrangements<R: Vocabulary>(viewer: Viewer, line: &str, words: &[Word]) -> Vec<Vec<String>> {
    let typed: Vec<String> = words.iter().map(|word| line[word.start..word.end].to_owned()).collect();
    let mut swapped = typed.clone();
    swapped[..typed.len().min(2)].reverse();
    let mut lines = Vec::new();
    for order in [&typed, &swapped].into_iter().filter(|order| !order.is_empty()) {
        let meant = OTHER_VERBS.iter().filter(|(_, others)| crate::words::has_word(&order[0], others));
        lines.extend(meant.map(|(verb, _)| [&[(*verb).to_owned()], &order[1..]].concat()));
    }
    lines.push(swapped);
    let Ok((command, at)) = find_command::<R>(viewer, words) else { return lines };
    let (verb, (head, rest)) = (&command.verb, typed.split_at(at));
    let one = |word: &str| vec![word.to_owned()];

    // `str 17` and `str:17`.
    let is_key = |word: &str| verb.fields.iter().chain(&FIGURES).any(|key| key.eq_ignore_ascii_case(word));
    let keyed = rest.iter().map(|word| match word.split_once(':').unwrap_or((word, "")) {
        (key, value) if is_key(key) => format!("{}={value}", key.to_lowercase()),
        _ => word.clone(),
    });
    lines.push([head, &one(&keyed.collect::<Vec<_>>().join(" ").replace("= ", "="))].concat());
    // `give sword to Brom`, and `move sword from Brom to Mira`.
    for at in (0..rest.len()).filter(|at| words[head.len() + at].is_any(&["from", "to", "for", "on"])) {
        let end = (at + 1..rest.len()).find(|at| words[head.len() + at].is("to")).unwrap_or(rest.len());
        lines.push([head, &rest[at + 1..end], &rest[..at], &rest[end..]].concat());
    }
    lines.extend(verb.usually.map(|who| [head, &one(who), rest].concat()));
    for at in (1..rest.len()).rev() {
        let (before, after) = rest.split_at(at);
        lines.extend(
            verb.params
                .iter()
                .filter_map(|param| param.lead)
                .chain(["rolled"])
                .map(|lead| [head, before, &one(lead), after].concat()),
        );
        lines.push([head, after, before].concat());
    }
    if verb.params.first().is_some_and(|param| param.shape == Shape::Word) {
        lines.extend(
            (2..rest.len()).map(|at| [head, &one(&quote(&rest[..at].join(" "))), &rest[at..]].concat()),
        );
    }
    lines.retain(|other| *other != typed);
    lines
}
