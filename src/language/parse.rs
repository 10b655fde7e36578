//! Divides a line's words among a command's parameters.
//!
//! First come the parts that announce themselves: the verb, `rolled` and `anyway` at the end, each
//! `key=value`, and flags and `+N` anywhere. The rest go to the parameters in order. A name can be
//! several words, so `Search` tries each length for each parameter, likeliest first, and keeps the
//! first division that leaves nothing over and nothing missing. If none does, it keeps the first
//! that only lacks something, which can be asked for, or else the failure that got furthest. Only
//! then is each part read into a thing.

use super::{Fields, Shape, Spec, Word, joined, split_words, take_fields};
use crate::{content::Span, language::prelude::*, model::Viewer};

/// Bounds the search. No real name, list or phrase is longer.
const LONGEST_RUN: usize = 60;

pub(super) struct Parsed<'a, R: Rules> {
    pub command: &'static Command<R>,
    parts: Vec<Stretch<'a>>,
    pub fields: Fields,
    /// The parameters that were left when the words ran out.
    pub unfilled: Vec<Spec>,
    pub rolled: Vec<i64>,
    pub anyway: bool,
}

/// The words of one parameter, and the line from the first of them on.
struct Stretch<'a> {
    spec: Spec,
    words: Vec<Word>,
    raw: &'a str,
}

impl<R: Rules> Parsed<'_, R> {
    /// Names come first and fields next, because other words may depend on them.
    pub fn read(&self, campaign: &Campaign<R>, args: &mut Args) -> Result<(), Refusal> {
        let mut slots: Vec<_> = self.command.slots.iter().collect();
        slots.sort_by_key(|slot| match slot.spec.shape {
            Shape::Who { .. } => 0,
            Shape::Field | Shape::Flag | Shape::Adjust => 1,
            _ => 2,
        });
        for slot in slots {
            match (
                self.parts.iter().find(|part| part.spec.key == slot.spec.key),
                self.fields.text(slot.spec.key),
            ) {
                (Some(part), _) => slot.read(campaign, args, &part.words, part.raw)?,
                (_, Some(text)) => slot.read(campaign, args, &[], text)?,
                _ => {}
            }
        }
        Ok(())
    }
}

pub(super) fn parse<'a, R: Vocabulary>(
    campaign: &Campaign<R>,
    viewer: Viewer,
    line: &'a str,
) -> Result<Parsed<'a, R>, Refusal> {
    let table = || R::commands().iter().filter(|command| command.verb.is_open_to(viewer));
    let mut words = split_words(line);
    // "turn undead" is `turn-undead`.
    let two_words = words.get(..2).map(|pair| joined(pair).to_lowercase().replace(' ', "-"));
    let (command, verb_length) =
        match (table().find(|command| Some(command.verb.name) == two_words.as_deref()), words.first()) {
            (Some(command), _) => (command, 2),
            (None, Some(verb)) => (
                words::find(
                    "command",
                    verb.key.as_ref().unwrap_or(&verb.text),
                    table().map(|command| (command.verb.name, command)),
                )?
                .1,
                1,
            ),
            (None, None) => refuse!("Type a command, such as: damage Brom 3"),
        };
    words.drain(..verb_length);
    let params = &command.verb.params;
    let (mut rolled, mut anyway, mut end) = (Vec::new(), false, line.len());
    while params.iter().all(|param| param.shape != Shape::Prose) {
        let cut = match find_rolled(&words) {
            Some((at, faces)) if rolled.is_empty() => {
                rolled = faces;
                at
            }
            _ if words.last().is_some_and(|word| word.is("anyway")) => {
                anyway = true;
                words.len() - 1
            }
            _ => break,
        };
        end = words[cut].start;
        words.truncate(cut);
    }

    let mut fields = Fields::default();
    if params.iter().all(|param| !matches!(param.shape, Shape::Text | Shape::Prose)) {
        let keywords: Vec<_> = params
            .iter()
            .flat_map(|param| param.lead.or((param.shape == Shape::Flag).then_some(param.key)))
            .collect();
        (words, fields) = take_fields(words, &command.verb.fields, &keywords)?;
    }
    // Flags and `+N` may stand anywhere after the first word.
    let (loose, placed): (Vec<Spec>, Vec<Spec>) =
        params.iter().partition(|param| matches!(param.shape, Shape::Flag | Shape::Adjust));
    let (mut parts, mut absent) = (Vec::new(), Vec::new());
    for spec in loose {
        let first = usize::from(!placed.is_empty());
        match (first..words.len()).rfind(|at| check(campaign, spec, &words[*at..=*at]).is_ok()) {
            Some(at) => parts.push(Stretch { spec, words: vec![words.remove(at)], raw: "" }),
            None => absent.push(spec),
        }
    }
    let search = Search { campaign, line: &line[..end], usage: &command.verb.usage() };
    let division = search.fit(&placed, &words).map_err(|failure| failure.refusal)?;
    parts.extend(division.parts);
    Ok(Parsed { command, parts, fields, unfilled: [division.unfilled, absent].concat(), rolled, anyway })
}

/// A line of dice, and the real faces that follow `rolled`.
pub fn split_rolled(line: &str) -> (&str, Vec<i64>) {
    let words = split_words(line);
    find_rolled(&words).map_or((line, Vec::new()), |(at, faces)| (&line[..words[at].start], faces))
}

fn find_rolled(words: &[Word]) -> Option<(usize, Vec<i64>)> {
    let at = words.iter().rposition(|word| word.is("rolled"))?;
    Some((at, read_faces(&words[at + 1..])?))
}

fn read_faces(words: &[Word]) -> Option<Vec<i64>> {
    let text = joined(words);
    let faces = text.split([' ', ',']).filter(|face| !face.is_empty()).map(|face| face.parse().ok());
    faces.collect::<Option<Vec<_>>>().filter(|faces| !faces.is_empty())
}

/// Whether these words, all of them, have the parameter's shape.
fn check<R: Rules>(campaign: &Campaign<R>, spec: Spec, words: &[Word]) -> Result<(), Refusal> {
    let text = joined(words);
    let bare = |keyword: &str| matches!(words, [word] if word.is(keyword));
    match spec.shape {
        Shape::Who { among, many } => {
            drop(campaign.ids_of(&campaign.read_whom(&text, among)?, among, many)?)
        }
        Shape::Amount if text.starts_with(|c: char| c.is_ascii_digit() || "-−(".contains(c)) => {}
        Shape::Amount if text.parse::<Expr>().is_err() => {
            refuse!("'{}' is not a number or dice.", words::excerpt(&text))
        }
        Shape::Span => drop(text.parse::<Span>()?),
        Shape::OneOf(options) => {
            let option = words::find("choice", &text, options.iter().copied())?;
            if !spec.required && !bare(option) {
                refuse!("Write {option} in full.");
            }
        }
        Shape::Flag if !bare(spec.key) => refuse!("Expected {}.", spec.key),
        Shape::Adjust if !is_signed(&text) || !bare(&text) => refuse!("Expected +N or -N."),
        _ => {}
    }
    Ok(())
}

fn is_signed(text: &str) -> bool {
    text.strip_prefix(['+', '-', '−']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

struct Division<'a> {
    parts: Vec<Stretch<'a>>,
    unfilled: Vec<Spec>,
}

struct Failure {
    /// The failure that got furthest is the one worth reporting.
    words_left: usize,
    refusal: Refusal,
}

struct Search<'a, 'line, R: Rules> {
    campaign: &'a Campaign<R>,
    line: &'line str,
    usage: &'a str,
}

impl<'line, R: Rules> Search<'_, 'line, R> {
    fn unexpected(&self, words: &[Word]) -> Failure {
        let refusal = Refusal::Rule(format!(
            "'{}' does not fit here. Use: {}",
            words::excerpt(&joined(words)),
            self.usage
        ));
        Failure { words_left: words.len(), refusal }
    }

    fn fit(&self, params: &[Spec], words: &[Word]) -> Result<Division<'line>, Failure> {
        let Some(first) = words.first() else {
            return Ok(Division { parts: Vec::new(), unfilled: params.to_vec() });
        };
        let Some((&param, later)) = params.split_first() else { return Err(self.unexpected(words)) };
        if let Some(lead) = param.lead {
            return match (first.is(lead), param.required) {
                (true, _) => self.fit(&[&[param.once_led()], later].concat(), &words[1..]),
                (false, false) => self.fit(later, words),
                (false, true) => Err(self.unexpected(words)),
            };
        }
        let attempts = lengths(param, later, words).into_iter().map(|length| {
            let (run, rest) = words.split_at(length);
            check(self.campaign, param, run).map_err(|refusal| match param.shape {
                Shape::OneOf(_) if !param.required => self.unexpected(words),
                _ => Failure { words_left: words.len(), refusal },
            })?;
            let mut fit = self.fit(later, rest)?;
            fit.parts.push(Stretch { spec: param, words: run.to_vec(), raw: &self.line[first.start..] });
            Ok(fit)
        });
        // Of failures that got equally far, the last is clearest: the shortest name, or for a
        // number, what follows a parameter that was left out.
        let numeric = first.text.starts_with(|c: char| c.is_ascii_digit());
        let skipped = (!param.required).then_some(()).into_iter().map(|()| (self.fit(later, words), numeric));
        // Stretch of a name is never read as an item or a spell. Only `damage ogre 2` needs a second look.
        let longest_wins = matches!(param.shape, Shape::Who { .. })
            && later.first().is_none_or(|next| !matches!(next.shape, Shape::Amount | Shape::Span));
        let (mut partial, mut failure) = (None, self.unexpected(words));
        for (attempt, wins_ties) in attempts.map(|attempt| (attempt, true)).chain(skipped) {
            match attempt {
                Ok(fit) if fit.unfilled.iter().all(|param| !param.required) => return Ok(fit),
                Ok(fit) if longest_wins => return Ok(fit),
                Ok(fit) => partial = partial.or(Some(fit)),
                Err(new) if new.words_left < failure.words_left + usize::from(wins_ties) => failure = new,
                Err(_) => {}
            }
        }
        partial.ok_or(failure)
    }
}

/// How many words a parameter might take, likeliest first.
fn lengths(param: Spec, later: &[Spec], words: &[Word]) -> Vec<usize> {
    let leads = later.iter().filter_map(|param| param.lead);
    let before_lead =
        leads.filter_map(|lead| words.iter().rposition(|word| word.is(lead))).min().unwrap_or(words.len());
    match param.shape {
        Shape::Who { .. } => {
            // A name holds at most one number in a row, so `goblin 1 2` is never Goblin 12.
            let numeric = |word: &Word| !word.quoted && word.text.starts_with(|c: char| c.is_ascii_digit());
            let breaks = |pair: &[Word]| {
                is_signed(&pair[1].text)
                    || (pair[0].quoted && !pair[0].text.ends_with(',') && !pair[1].text.starts_with(','))
                    || (numeric(&pair[0]) && numeric(&pair[1]) && !pair[0].text.contains(','))
            };
            let most = words.windows(2).position(breaks).map_or(words.len(), |at| at + 1);
            (1..=most.min(before_lead.max(1)).min(LONGEST_RUN)).rev().collect()
        }
        Shape::Phrase { .. } if later.is_empty() => vec![words.len()],
        Shape::Phrase { .. } => (1..=before_lead.min(LONGEST_RUN)).collect(),
        Shape::Span => (1..=words.len().min(2)).rev().collect(),
        Shape::Text | Shape::Prose => vec![words.len()],
        Shape::Amount | Shape::Adjust | Shape::OneOf(_) | Shape::Flag | Shape::Word | Shape::Field => vec![1],
    }
}
