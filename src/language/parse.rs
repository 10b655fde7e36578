//! Matches a line's words to a command's parameters. Names may be several words, so this tries each
//! way of dividing them, and keeps the first that leaves nothing over and nothing missing.

use super::{Given, Kind, Word, joined, split_words};
use crate::{content::Span, language::prelude::*};

/// Bounds the search. No real name, list or phrase is longer.
const LONGEST_RUN: usize = 60;

pub(super) struct Parsed<'a, R: Rules> {
    pub command: &'a Command<R>,
    pub args: Args,
    /// The parameters that were left when the words ran out.
    pub unfilled: Vec<Param>,
    pub rolled: Vec<i64>,
    pub anyway: bool,
}

fn find_command<'a, R: Rules>(table: &'a [Command<R>], typed: &str) -> Result<&'a Command<R>, Refusal> {
    Ok(words::find("command", typed, table.iter().map(|command| (command.verb.name, command)))?.1)
}

pub(super) fn parse<'a, R: Rules>(
    campaign: &Campaign<R>,
    table: &'a [Command<R>],
    line: &str,
) -> Result<Parsed<'a, R>, Refusal> {
    let mut words = split_words(line);
    // "turn undead" is `turn-undead`.
    let two_words = words.get(..2).map(|pair| joined(pair).to_lowercase().replace(' ', "-"));
    let (command, verb_length) =
        match (table.iter().find(|command| Some(command.verb.name) == two_words.as_deref()), words.first()) {
            (Some(command), _) => (command, 2),
            (None, Some(verb)) => (find_command(table, verb.key.as_ref().unwrap_or(&verb.text))?, 1),
            (None, None) => refuse!("Type a command, such as: damage Brom 3"),
        };
    words.drain(..verb_length);
    let params = &command.verb.params;
    let (mut rolled, mut anyway, mut end) = (Vec::new(), false, line.len());
    while params.iter().all(|param| param.kind != Kind::Prose) {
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

    let mut args = Args::default();
    if params.iter().all(|param| !matches!(param.kind, Kind::Text | Kind::Prose)) {
        let keywords: Vec<_> = params
            .iter()
            .flat_map(|param| param.lead.or((param.kind == Kind::Flag).then_some(param.label)))
            .collect();
        words = args.take_fields(words, &command.verb.fields, &keywords)?;
    }
    // Flags and `+N` may stand anywhere after the first word.
    let (loose, placed): (Vec<Param>, Vec<Param>) =
        params.iter().partition(|param| matches!(param.kind, Kind::Flag | Kind::Adjust));
    let mut found_loose = Vec::new();
    for param in &loose {
        let first = usize::from(!placed.is_empty());
        let found = (first..words.len())
            .rev()
            .find_map(|at| Some((at, read(campaign, *param, &words[at..=at], "").ok()?)));
        if let Some((at, given)) = found {
            words.remove(at);
            found_loose.push(given);
        }
    }
    let usage = command.verb.usage();
    let fit = Search { campaign, line: &line[..end], usage: &usage }
        .fit(&placed, &words)
        .map_err(|failure| failure.refusal)?;
    args.given = fit.given.into_iter().rev().chain(found_loose).collect();
    let unfilled =
        fit.unfilled.into_iter().chain(loose.into_iter().filter(|param| !args.has(*param))).collect();
    Ok(Parsed { command, args, unfilled, rolled, anyway })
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

/// Reads these words, all of them, as one parameter. `raw` is how they were typed.
pub(super) fn read<R: Rules>(
    campaign: &Campaign<R>,
    param: Param,
    words: &[Word],
    raw: &str,
) -> Result<Given, Refusal> {
    let mut given = Given { label: param.label, text: joined(words), words: words.to_vec(), ids: Vec::new() };
    let bare = |keyword: &str| matches!(words, [word] if word.is(keyword));
    match param.kind {
        Kind::Who { among, many } => {
            given.ids = campaign.who(&given.text, among)?;
            if !many && given.ids.len() > 1 {
                refuse!("'{}' is {} of them. Name just one.", words::excerpt(&given.text), given.ids.len());
            }
        }
        Kind::Amount if given.text.starts_with(|c: char| c.is_ascii_digit() || "-−(".contains(c)) => {}
        Kind::Amount if given.text.parse::<Expr>().is_err() => {
            refuse!("'{}' is not a number or dice.", words::excerpt(&given.text))
        }
        Kind::Span => drop(given.text.parse::<Span>()?),
        Kind::OneOf(options) => {
            let option = words::find("choice", &given.text, options.iter().copied())?;
            if !param.required && !bare(option) {
                refuse!("Write {option} in full.");
            }
            given.text = option.to_owned();
        }
        Kind::Flag if !bare(param.label) => refuse!("Expected {}.", param.label),
        Kind::Adjust if !is_signed(&given.text) || !bare(&given.text) => refuse!("Expected +N or -N."),
        // Quotes round the whole text only group it.
        Kind::Text | Kind::Prose if !matches!(words, [word] if word.quoted && word.key.is_none()) => {
            raw.trim().clone_into(&mut given.text)
        }
        _ => {}
    }
    Ok(given)
}

fn is_signed(text: &str) -> bool {
    text.strip_prefix(['+', '-', '−']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

struct Division {
    /// Last parameter first.
    given: Vec<Given>,
    unfilled: Vec<Param>,
}

struct Failure {
    /// The failure that got furthest is the one worth reporting.
    words_left: usize,
    refusal: Refusal,
}

struct Search<'a, R: Rules> {
    campaign: &'a Campaign<R>,
    line: &'a str,
    usage: &'a str,
}

impl<R: Rules> Search<'_, R> {
    fn unexpected(&self, words: &[Word]) -> Failure {
        let refusal = Refusal::Rule(format!(
            "'{}' does not fit here. Use: {}",
            words::excerpt(&joined(words)),
            self.usage
        ));
        Failure { words_left: words.len(), refusal }
    }

    fn fit(&self, params: &[Param], words: &[Word]) -> Result<Division, Failure> {
        let Some(first) = words.first() else {
            return Ok(Division { given: Vec::new(), unfilled: params.to_vec() });
        };
        let Some((&param, later)) = params.split_first() else { return Err(self.unexpected(words)) };
        if let Some(lead) = param.lead {
            return match (first.is(lead), param.required) {
                (true, _) => {
                    self.fit(&[&[Param { lead: None, required: true, ..param }], later].concat(), &words[1..])
                }
                (false, false) => self.fit(later, words),
                (false, true) => Err(self.unexpected(words)),
            };
        }
        let attempts = lengths(param, later, words).into_iter().map(|length| {
            let (run, rest) = words.split_at(length);
            let given =
                read(self.campaign, param, run, &self.line[first.start..]).map_err(
                    |refusal| match param.kind {
                        Kind::OneOf(_) if !param.required => self.unexpected(words),
                        _ => Failure { words_left: words.len(), refusal },
                    },
                )?;
            let mut fit = self.fit(later, rest)?;
            fit.given.push(given);
            Ok(fit)
        });
        // Of failures that got equally far, the last is clearest: the shortest name, or for a
        // number, what follows a parameter that was left out.
        let numeric = first.text.starts_with(|c: char| c.is_ascii_digit());
        let skipped = (!param.required).then_some(()).into_iter().map(|()| (self.fit(later, words), numeric));
        // Part of a name is never read as an item or a spell. Only `damage ogre 2` needs a second look.
        let longest_wins = matches!(param.kind, Kind::Who { .. })
            && later.first().is_none_or(|next| !matches!(next.kind, Kind::Amount | Kind::Span));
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
fn lengths(param: Param, later: &[Param], words: &[Word]) -> Vec<usize> {
    let leads = later.iter().filter_map(|param| param.lead);
    let before_lead =
        leads.filter_map(|lead| words.iter().rposition(|word| word.is(lead))).min().unwrap_or(words.len());
    match param.kind {
        Kind::Who { .. } => {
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
        Kind::Phrase { .. } if later.is_empty() => vec![words.len()],
        Kind::Phrase { .. } => (1..=before_lead.min(LONGEST_RUN)).collect(),
        Kind::Span => (1..=words.len().min(2)).rev().collect(),
        Kind::Text | Kind::Prose => vec![words.len()],
        Kind::Amount | Kind::Adjust | Kind::OneOf(_) | Kind::Flag | Kind::Word => vec![1],
    }
}
