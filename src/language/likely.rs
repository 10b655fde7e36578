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
    ("turn-undead", &["turn"]),
];

/// Candidates, likeliest first, each with whether it may name something new. The caller tries them.
pub(super) fn rewordings<R: Vocabulary>(
    viewer: Viewer,
    line: &str,
    refusal: &Refusal,
) -> Vec<(String, bool)> {
    let replaced = |from: &str, to: &str| {
        let lower = line.to_ascii_lowercase();
        let alone = |(at, _): &(usize, &str)| !line[..*at].ends_with(char::is_alphanumeric);
        let (at, _) = lower.match_indices(&from.to_ascii_lowercase()).find(alone)?;
        Some(format!("{}{to}{}", &line[..at], &line[at + from.len()..]))
    };
    let slip = match refusal {
        Refusal::Field(_, inner) => return rewordings::<R>(viewer, line, inner),
        Refusal::Reword { from, to, .. } => {
            return replaced(from, to).into_iter().map(|line| (line, true)).collect();
        }
        Refusal::Likely { .. } => return Vec::new(),
        Refusal::Name(miss) => miss.slip().and_then(|(typed, name)| replaced(typed, &quote_list(name))),
        _ => None,
    };
    let words = split_words(line);
    let others = if words.len() <= LONGEST { rearrangements::<R>(viewer, line, &words) } else { Vec::new() };
    slip.into_iter()
        .chain(keyed::<R>(viewer, line, &words))
        .map(|line| (line, true))
        .chain(others.into_iter().map(|words| (words.join(" "), false)))
        .collect()
}

/// `str 17` and `str:17` are `str=17`.
fn keyed<R: Vocabulary>(viewer: Viewer, line: &str, words: &[Word]) -> Option<String> {
    let (command, at) = find_command::<R>(viewer, words).ok()?;
    let is_key = |word: &str| {
        command.verb.fields.iter().chain(&FIGURES).chain(&["gp"]).any(|key| key.eq_ignore_ascii_case(word))
    };
    let (mut keyed, mut is_open) = (line[..words[at - 1].end].to_owned(), false);
    for (word, next) in words[at..].iter().zip(words[at..].iter().skip(1).map(Some).chain([None])) {
        let typed = &line[word.start..word.end];
        keyed += if is_open { "" } else { " " };
        let (key, value) = typed.split_once(':').unwrap_or((typed, ""));
        let is_field = is_key(key)
            && !is_open
            && (typed.contains(':')
                || next.is_some_and(|next| next.text.starts_with(|c: char| c.is_ascii_digit())));
        keyed += &if is_field { format!("{}={value}", key.to_lowercase()) } else { typed.to_owned() };
        is_open = is_field && value.is_empty();
    }
    (keyed != line).then_some(keyed)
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

    if verb.params.iter().any(|param| param.shape == Shape::Prose) {
        return lines;
    }
    // With two names in a line, a new order would have the wrong one act.
    let has_one_name = verb
        .params
        .iter()
        .filter(|param| matches!(param.shape, Shape::Who { .. }) && param.lead.is_none())
        .count()
        == 1;
    // `give sword to Brom`, and `move sword from Brom to Mira`.
    for at in (0..rest.len())
        .filter(|at| has_one_name && words[head.len() + at].is_any(&["from", "to", "for", "on"]))
    {
        let end = (at + 1..rest.len()).find(|at| words[head.len() + at].is("to")).unwrap_or(rest.len());
        lines.push([head, &rest[at + 1..end], &rest[..at], &rest[end..]].concat());
    }
    lines.extend(verb.usually.map(|who| [head, &one(who), rest].concat()));
    for at in (1..rest.len()).rev() {
        let (before, after) = rest.split_at(at);
        // Free text takes anything, so only a plain word or two is offered, and only as a reason.
        let is_plain = after.len() <= 2
            && after.iter().all(|word| {
                word.chars().all(char::is_alphabetic)
                    && word.len() > 2
                    && !["and", "for", "the", "half", "total", "all", "between", "them"]
                        .contains(&word.as_str())
            });
        let leads = verb
            .params
            .iter()
            .filter(|param| {
                (is_plain && param.lead == Some("for")) || param.shape != Shape::Phrase { free: true }
            })
            .filter_map(|param| param.lead);
        let faces = after.iter().all(|word| word.parse::<u8>().is_ok())
            && verb.params.len() > 1
            && !has_one_name
            && verb.params.iter().all(|param| !param.shape.is_numeric());
        lines.extend(
            leads.chain(faces.then_some("rolled")).map(|lead| [head, before, &one(lead), after].concat()),
        );
        lines.extend(has_one_name.then(|| [head, after, before].concat()));
    }
    if verb.params.first().is_some_and(|param| param.shape == Shape::Word) {
        lines.extend(
            (2..rest.len()).map(|at| [head, &one(&quote(&rest[..at].join(" "))), &rest[at..]].concat()),
        );
    }
    lines.retain(|other| *other != typed);
    lines
}
