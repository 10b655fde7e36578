//! Decides what the words beyond a line's first command may be: another command, or only a reason, as "dart trap"
//! is in "damage Pip 2 dart trap". They are no reason if any of them is a number, dice, a name in play, or a word
//! that could change what the command does. A lead is a word that opens a reason, such as "for" or "because".

use std::ops::Range;

use super::{
    names::NameReader,
    phrasings::{TALK, is_among, is_on_list},
    sentence::Sentence,
};
use crate::{
    core::{
        engine::prelude::*,
        language::{CommandInfo, Shape, Word},
        model::Viewer,
    },
    text::Lexer,
    values::{CoinName, Unit},
};

const MOST_WORDS: usize = 12;
const MOST_WORDS_IN_SUBJECT: usize = 3;
/// A shorter word is too easily one letter away from some other.
const SHORTEST_MISSPELLING: usize = 5;

/// Whether a word, such as "almost" or "not", may mean that the sentence did not happen.
pub fn is_doubt(word: &str) -> bool {
    is_among(word, &TALK.reasons.doubts)
}

/// Whether a command may be given for several creatures in one line, each with their own amount.
pub fn is_repeatable(verb: &str) -> bool {
    is_among(verb, &TALK.reasons.repeated)
}

/// Whether the command `verb` works out by itself what the command `result` would be given as a figure, as
/// `attack` does for `damage`.
pub fn gives_own_result(verb: &str, result: &str) -> bool {
    TALK.reasons.worked_out_by.get(result).is_some_and(|verbs| is_among(verb, verbs))
}

/// Whether a word is a coin or a unit of time. Their shortest forms, such as "g" and "hr", are left out as too doubtful.
fn is_unit(word: &str) -> bool {
    let is_coin = word.len() > 1 && Lexer::read_all(word, CoinName::read).is_some();
    is_coin
        || (word.len() > 2 && text::find_exact(word, Unit::WORDS).is_some())
        || matches!(word, "year" | "years" | "month" | "months")
}

/// Whether some words could be the reason for any command.
pub fn may_be_reason(campaign: &Campaign, viewer: Viewer, sentence: &Sentence, words: Range<usize>) -> bool {
    let names = NameReader { campaign, viewer, sentence };
    let is_element =
        |word: &str| ["fire", "cold", "poison", "element"].iter().any(|list| is_on_list(word, list));
    let is_harmless = |word: &str| {
        word.chars().all(|c| c.is_alphabetic() || "'-()".contains(c))
            && word.contains(char::is_alphabetic)
            && (matches!(word, "a" | "an") || text::parse_number_words(word).is_none())
            && !(is_doubt(word)
                || is_among(word, &TALK.reasons.modifiers)
                || is_unit(word)
                || is_element(word))
            && !names.is_name(word)
    };
    let has_noun = sentence
        .words(words.clone())
        .any(|word| !matches!(word, "a" | "an" | "the" | "for" | "from" | "in" | "at" | "on" | "by" | "to"));
    // In "to the for ale", a word is missing or "the" is the start of a name.
    let lacks_noun = |index: usize| {
        matches!(sentence.word(index), "a" | "an" | "the")
            && (index + 1 == words.end || is_among(sentence.word(index + 1), &TALK.reasons.leads))
    };
    let is_whole = !words.clone().any(lacks_noun);
    words.len() <= MOST_WORDS && is_whole && has_noun && sentence.words(words).all(is_harmless)
}

/// Where the name that a sentence starts with ends, if the words from there to `end` name nobody else.
pub fn end_of_sole_subject(
    campaign: &Campaign,
    viewer: Viewer,
    sentence: &Sentence,
    end: usize,
) -> Option<usize> {
    let names = NameReader { campaign, viewer, sentence };
    let subject_end =
        (1..end.min(MOST_WORDS_IN_SUBJECT + 1)).rev().find(|length| names.read(0..*length).is_some())?;
    (!sentence.words(subject_end..end).any(|word| names.is_name(word))).then_some(subject_end)
}

/// Whether a command that ends before the word `start` may take the words from there on as its reason.
pub fn may_end_with_reason(
    campaign: &Campaign,
    sentence: &Sentence,
    start: usize,
    verb: &CommandInfo,
) -> bool {
    let lists = &TALK.reasons;
    let (last, first) = (sentence.word(start - 1), sentence.word(start));
    let has_lead = is_among(first, &lists.leads);
    let ends_with_hp_or_xp = is_on_list(last, "hp") || is_on_list(last, "xp");
    let is_after_amount = last.trim_start_matches(['+', '-', 'd']).starts_with(|c: char| c.is_ascii_digit())
        || is_unit(last)
        || ends_with_hp_or_xp
        || last == "each";
    // Without its command's own name, a bare number may count something else, as in "Brom takes 5 torches". A
    // signed one may be a modifier, as in "Brom +2 for flanking", unless it has a source, as in "Brom -2 from darts".
    let lacks_command_name = !verb.name.starts_with(sentence.word(0));
    let is_signed = last.starts_with(['+', '-', '−', '–']) && matches!(verb.name, "damage" | "heal");
    if lacks_command_name && ((!has_lead && !ends_with_hp_or_xp) || (is_signed && first != "from")) {
        return false;
    }
    // "Brom gets a mace for his sword" may be a swap, of which a gift would be only half.
    if verb.name == "give" && first == "for" && matches!(sentence.word(start + 1), "his" | "her") {
        return false;
    }
    let is_state = |word: &str| text::find_exact(word, &campaign.library.conditions).is_some();
    let is_known_to_command = |word: &str| {
        let typed = Word { text: word.to_owned(), ..Word::default() };
        let is_like =
            |known: &str| known == word || (word.len() >= SHORTEST_MISSPELLING && text::is_near(word, known));
        verb.fields.contains(&word)
            || verb.params.iter().any(|param| match param.shape {
                Shape::OneOf(options) => options.iter().any(|option| is_like(option)),
                Shape::Flag => is_like(param.key),
                _ => param.has_keyword(&typed) && !is_among(word, &lists.leads),
            })
    };
    let mut words = sentence.words(start..sentence.all().end);
    let may_stand_here = (is_after_amount && is_among(verb.name, &lists.after_amount))
        || (has_lead && is_among(verb.name, &lists.after_lead));
    // With no lead, a condition may be a second thing to do, as in "damage Pip 3 prone".
    may_stand_here && (has_lead || !words.clone().any(is_state)) && !words.any(is_known_to_command)
}
