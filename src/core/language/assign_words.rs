//! Assigns the plain words of a line to a command's parameters.
//!
//! A name can be several words, so `WordAssigner` tries each length for each parameter, likeliest first, and
//! keeps the first assignment that leaves nothing over and nothing missing. A filler word such as `the` is
//! skipped only where the line cannot be read with it. If no assignment is complete, the search keeps the first
//! that only lacks something, which can be asked for, or else the failure that got furthest.

use super::{CommandInfo, ParamSpec, Shape, Word, joined};
use crate::{
    core::language::prelude::*,
    values::{Coin, Coins, TimeSpan, quantity},
};

// These limits, in words, keep the search quick. No real name or phrase is longer.
pub(super) const LONGEST_RUN: usize = 60;
const LONGEST_AMOUNT: usize = 12;
const MOST_FILLER_WORDS: usize = 4;

#[derive(Clone)]
pub(super) struct ParamWords {
    pub spec: ParamSpec,
    pub words: Vec<Word>,
}

/// One way to share a line's words among the parameters.
#[derive(Clone)]
pub(super) struct Assignment {
    /// The parameters that got words, last first.
    pub parts: Vec<ParamWords>,
    /// The parameters that were left when the words ran out.
    pub unfilled: Vec<ParamSpec>,
}

impl Assignment {
    pub fn is_complete(&self) -> bool {
        self.unfilled.iter().all(|param| !param.required)
    }
}

pub(super) struct Failure {
    /// How many words were still unassigned. The failure with the fewest is the one that is reported.
    words_left: usize,
    pub refusal: Refusal,
}

/// The search for an `Assignment`. It needs the campaign, because names decide where a parameter ends.
pub(super) struct WordAssigner<'a> {
    pub campaign: &'a Campaign,
    pub verb: &'a CommandInfo,
    /// The most words that a name may take.
    pub longest_name: usize,
}

pub(super) fn is_signed(text: &str) -> bool {
    text.strip_prefix('+')
        .or(text.strip_prefix(text::DASHES))
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The words that may come before a parameter of this shape and add nothing.
fn filler_words(shape: Shape) -> &'static [&'static str] {
    match shape {
        Shape::Who { among: Among::Opponents, .. } => &["at", "on", "against", "vs", "vs.", "versus", "->"],
        Shape::Amount | Shape::Money => &["for", "by", "with"],
        Shape::Span => &["for", "in", "after", "lasting"],
        Shape::OneOf(_) => {
            &["a", "an", "the", "his", "her", "their", "vs", "vs.", "versus", "against", "for", "to", "in"]
        }
        _ => &[],
    }
}

impl WordAssigner<'_> {
    /// Refuses unless these words, taken together, have the parameter's shape.
    pub fn check(&self, spec: ParamSpec, words: &[Word]) -> Result<(), Refusal> {
        let text = joined(words);
        let is_bare = |keyword: &str| matches!(words, [word] if word.is(keyword));
        match spec.shape {
            Shape::Who { among, many } => {
                let selections = self.campaign.read_selections(&text, among, Word::any_quoted(words))?;
                self.campaign.ids_of(&selections, among, many)?;
            }
            // A word that begins like a number is accepted, so that the reader can say what is wrong with it.
            Shape::Amount
                if words.len() == 1
                    && text.starts_with(|c: char| c.is_ascii_digit() || "-−(".contains(c)) => {}
            Shape::Amount
                if quantity(&text).is_err()
                    && !text.parse::<Expr>().is_ok_and(|dice| dice.comment.is_empty()) =>
            {
                refuse!("'{}' is not a number or dice.", text::excerpt(&text))
            }
            Shape::Money => drop(text.parse::<Coins>()?),
            Shape::Span => drop(text.parse::<TimeSpan>()?),
            Shape::OneOf(options) => {
                let option = text::find("choice", &text, options.iter().copied())?;
                // A prefix is refused where the word may be a later parameter's, or a filler word.
                if (!spec.required || text::has_word(&text, filler_words(spec.shape)))
                    && text::fold(&text) != option
                {
                    refuse!("Write {option} in full.");
                }
            }
            Shape::Flag if !is_bare(spec.key) => refuse!("Expected {}.", spec.key),
            Shape::Adjust if !is_signed(&text) || !is_bare(&text) => refuse!("Expected +N or -N."),
            Shape::Phrase { .. } if !spec.fields_may_interrupt => refuse_words_after_field(words)?,
            _ => {}
        }
        Ok(())
    }

    fn unexpected(&self, words: &[Word]) -> Failure {
        let refusal = Refusal::Rule(format!(
            "'{}' does not fit here. Use: {}",
            text::excerpt(&joined(words)),
            self.verb.usage()
        ));
        Failure { words_left: words.len(), refusal }
    }

    /// Assigns all of `words` to `params`, skipping filler words at the front if that helps.
    pub fn assign(&self, params: &[ParamSpec], words: &[Word]) -> Result<Assignment, Failure> {
        let fillers = match params.first() {
            Some(param) if param.lead.is_none() => filler_words(param.shape),
            _ => &[],
        };
        let is_filler = |index: usize| {
            words.get(index).is_some_and(|word| {
                word.is_any(self.verb.filler_words) || (word.is_any(fillers) && index + 1 < words.len())
            })
        };
        let mut best = self.assign_first(params, words);
        for index in (0..MOST_FILLER_WORDS).take_while(|index| is_filler(*index)) {
            if best.as_ref().is_ok_and(Assignment::is_complete) {
                break;
            }
            // An incomplete assignment gives way only to a complete one, and a failure to anything.
            best = match (best, self.assign_first(params, &words[index + 1..])) {
                (Ok(partial), Ok(other)) if !other.is_complete() => Ok(partial),
                (Ok(partial), Err(_)) => Ok(partial),
                (_, other) => other,
            };
        }
        best
    }

    /// Tries each number of words for the first parameter, and assigns the rest to the later parameters.
    fn assign_first(&self, params: &[ParamSpec], words: &[Word]) -> Result<Assignment, Failure> {
        let Some(first) = words.first() else {
            return Ok(Assignment { parts: Vec::new(), unfilled: params.to_vec() });
        };
        let Some((&param, later)) = params.split_first() else { return Err(self.unexpected(words)) };
        if param.lead.is_some() {
            return match (param.has_keyword(first), param.required) {
                (true, _) => self.assign(&[&[param.without_keyword()], later].concat(), &words[1..]),
                (false, false) => self.assign(later, words),
                (false, true) => Err(self.unexpected(words)),
            };
        }
        let attempt = |length: usize| {
            if length == 0 {
                return self.assign(later, words);
            }
            let (run, rest) = words.split_at(length);
            self.check(param, run).map_err(|refusal| match param.shape {
                // The word need not have been meant as an optional choice, so the usage is more help.
                Shape::OneOf(_) if !param.required => self.unexpected(words),
                _ => Failure { words_left: words.len(), refusal },
            })?;
            let mut assignment = self.assign(later, rest)?;
            assignment.parts.push(ParamWords { spec: param, words: run.to_vec() });
            Ok(assignment)
        };
        let mut lengths = self.lengths(param, later, words);
        if !param.required {
            lengths.push(0);
        }
        let is_number = first.text.starts_with(|c: char| c.is_ascii_digit()) && param.shape != Shape::Span;
        // A name or an amount keeps the most words that fit, even if a later parameter is then left empty.
        // The exception is a name before an amount: `damage ogre 2` may mean 2 damage, and not Ogre 2.
        let longest_wins = match param.shape {
            Shape::Who { .. } => later.first().is_none_or(|next| !next.shape.is_numeric()),
            shape => shape.is_numeric(),
        };
        let mut partial = None;
        let mut failure = self.unexpected(words);
        for length in lengths {
            // Of failures that got equally far, the last is clearest, since it has the shortest name. Leaving the
            // parameter out gives a clearer one only where the next word is a number.
            let wins_ties = length > 0 || is_number;
            match attempt(length) {
                Ok(assignment) if assignment.is_complete() || longest_wins => return Ok(assignment),
                Ok(assignment) => partial = partial.or(Some(assignment)),
                Err(new) if new.words_left < failure.words_left + usize::from(wins_ties) => failure = new,
                Err(_) => {}
            }
        }
        partial.ok_or(failure)
    }

    /// How many words a parameter might take, likeliest first.
    fn lengths(&self, param: ParamSpec, later: &[ParamSpec], words: &[Word]) -> Vec<usize> {
        let keywords =
            later.iter().filter_map(|param| words.iter().rposition(|word| param.has_keyword(word)));
        let before_keyword = keywords.min().unwrap_or(words.len());
        let longest_first = |most: usize| (1..=most.min(words.len())).rev();
        match param.shape {
            Shape::Who { among, .. } => {
                let name_end = words.windows(2).position(|pair| ends_name(&pair[0], &pair[1]));
                let most = name_end.map_or(words.len(), |index| index + 1);
                // If a name or a phrase may follow, the name must end on a whole word. Otherwise
                // `Rolf holy water` would be read as Rolf Holyoak and "water".
                let words_may_follow = later.iter().any(|next| {
                    next.lead.is_none()
                        && matches!(next.shape, Shape::Who { .. } | Shape::Phrase { .. } | Shape::OneOf(_))
                });
                let could_be_name = |length: &usize| match &words[..*length] {
                    [only] => words.len() == 1 || !only.is("the"),
                    run => {
                        run[length - 1].text.contains(char::is_alphanumeric)
                            && (!words_may_follow || self.campaign.ends_on_whole_word(run, among))
                    }
                };
                longest_first(most.min(before_keyword.max(1)).min(self.longest_name))
                    .filter(could_be_name)
                    .collect_vec()
            }
            Shape::Phrase { free } if later.iter().all(|next| next.lead.is_some()) => {
                // Free text may hold what only looks like the keyword of an optional parameter.
                let all_words = (free
                    && (before_keyword > 0 || param.required)
                    && before_keyword < words.len()
                    && later.iter().all(|next| !next.required))
                .then_some(words.len());
                [before_keyword].into_iter().chain(all_words).filter(|length| *length > 0).collect_vec()
            }
            // Shortest first, because a later parameter has no keyword and needs some of the words.
            Shape::Phrase { .. } => (1..=before_keyword.min(LONGEST_RUN)).collect_vec(),
            // A coin that the game lacks stays with its number, so that the refusal is about the coin.
            Shape::Money if words.get(1).is_some_and(|next| Coin::is_foreign(&next.text)) => vec![2],
            Shape::Amount | Shape::Money | Shape::Span => longest_first(LONGEST_AMOUNT).collect_vec(),
            Shape::Text | Shape::Prose => vec![words.len()],
            Shape::Adjust | Shape::OneOf(_) | Shape::Flag | Shape::Word | Shape::Field => vec![1],
        }
    }
}

/// Whether a name or a list of names cannot run on from `word` to `next`.
fn ends_name(word: &Word, next: &Word) -> bool {
    let is_number = |word: &Word| !word.quoted && word.text.starts_with(|c: char| c.is_ascii_digit());
    let continues_list = |word: &Word| word.text.ends_with(',') || word.is_any(&["and", "&"]);
    is_signed(&next.text)
        || next.after_field
        || (word.quoted && !continues_list(word) && !next.text.starts_with(',') && !continues_list(next))
        // A name holds at most one number in a row, so `goblin 1 2` is never Goblin 12.
        || (is_number(word) && is_number(next) && !word.text.contains(','))
}

/// Refuses words that a field stood between. In `gem value=50 each`, the last word is no part of the gem's name.
pub fn refuse_words_after_field(words: &[Word]) -> Result<(), Refusal> {
    if let Some(index) = words.iter().skip(1).position(|word| word.after_field) {
        refuse!(
            "'{}' does not fit after the field before it. Put the fields last.",
            text::excerpt(&joined(&words[index + 1..]))
        );
    }
    Ok(())
}
