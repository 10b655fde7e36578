//! Takes a line apart into its command and the words of each parameter.
//!
//! The parts with a mark of their own come off first: the verb, a `#` comment, a final `rolled` or `anyway`,
//! each `key=value`, and flags and `+N` anywhere. `assign_words` shares the rest among the parameters. Only then
//! is each part read into a value. Every word goes somewhere, or the line is refused.

use super::{
    KeyValues, ParamSpec, Shape, Users, Word,
    assign_words::{Assignment, LONGEST_RUN, ParamWords, WordAssigner},
    joined, longest_value, split_words, take_fields,
};
use crate::core::{language::prelude::*, model::Viewer};

/// A line whose words have each been given to a parameter, but not yet read.
#[derive(Clone)]
pub(super) struct ParsedLine<'a> {
    pub command: &'static Command,
    line: &'a str,
    parts: Vec<ParamWords>,
    pub fields: KeyValues,
    /// The parameters that were left when the words ran out.
    pub unfilled: Vec<ParamSpec>,
    /// The faces of real dice, from `rolled 4 6`.
    pub rolled: Vec<i64>,
    pub anyway: bool,
}

impl ParsedLine<'_> {
    /// Reads every part into `args`. Names come first and fields next, because other words may depend on them.
    pub fn read(&self, campaign: &Campaign, args: &mut Args) -> Result<(), Refusal> {
        let mut slots = self.command.slots.iter().collect_vec();
        slots.shared_sort_by_key(|slot| match slot.spec.shape {
            Shape::Who { .. } => 0,
            Shape::Field | Shape::Flag | Shape::Adjust => 1,
            _ => 2,
        });
        for slot in slots {
            if let Some(ParamWords { words, .. }) =
                self.parts.iter().find(|part| part.spec.key == slot.spec.key)
                && let (Some(first), Some(last)) = (words.first(), words.last())
            {
                slot.read(campaign, args, words, &self.line[first.start..last.end])?;
            } else if let Some(field) = self.fields.get(slot.spec.key) {
                slot.read_field(campaign, args, &field.value, field.quoted)?;
            }
        }
        Ok(())
    }

    fn with_assignment(&self, assignment: Assignment) -> Self {
        Self {
            parts: [assignment.parts, self.parts.clone()].concat(),
            unfilled: [assignment.unfilled, self.unfilled.clone()].concat(),
            ..self.clone()
        }
    }

    /// The line's arguments, if they can be read and none is taken for something new.
    fn args_if_all_known(&self, campaign: &Campaign) -> Option<Args> {
        let mut args = Args::default();
        self.read(campaign, &mut args).ok()?;
        (!args.has_new_name).then_some(args)
    }
}

/// The command that the words begin with, and how many words its name took.
pub(super) fn find_command(
    rules: &dyn Rules,
    viewer: Viewer,
    words: &[Word],
) -> Result<(&'static Command, usize), Refusal> {
    let commands = || rules.commands().iter().filter(|command| command.verb.is_open_to(viewer));
    // "turn undead" is `turn-undead`.
    let two_words = words.get(..2).map(|pair| joined(pair).to_lowercase().replace(' ', "-"));
    match (commands().find(|command| Some(command.verb.name) == two_words.as_deref()), words.first()) {
        (Some(command), _) => Ok((command, 2)),
        (None, Some(Word { key: Some(key), .. })) => refuse!("Type a command before {key}=."),
        (None, Some(verb)) => {
            // A whole name is looked for first, because a search of all the names is slow.
            if let Some(command) = commands().find(|command| verb.is(command.verb.name)) {
                return Ok((command, 1));
            }
            let is_referees =
                |command: &Command| command.verb.users == Users::Referee && verb.is(command.verb.name);
            if viewer != Viewer::Referee && rules.commands().iter().any(is_referees) {
                refuse!("Only the referee can do that.");
            }
            // In "we sleep", the first word does not stand for `week`.
            let is_pronoun =
                verb.is("we") && words.get(1).is_some_and(|next| next.text.starts_with(char::is_alphabetic));
            let named = commands().filter(|_| !is_pronoun).map(|command| (command.verb.name, command));
            let (_, command) = text::find("command", &verb.text, named)?;
            Ok((command, 1))
        }
        (None, None) => refuse!("Type a command, such as: damage Brom 3"),
    }
}

pub(super) fn parse<'a>(
    campaign: &Campaign,
    viewer: Viewer,
    line: &'a str,
) -> Result<ParsedLine<'a>, Refusal> {
    let mut words = split_words(line);
    let (command, verb_length) = find_command(campaign.rules, viewer, &words)?;
    words.drain(..verb_length);
    let (verb, params) = (&command.verb, &command.verb.params);
    let mut parsed = ParsedLine {
        command,
        line,
        parts: Vec::new(),
        fields: KeyValues::default(),
        unfilled: Vec::new(),
        rolled: Vec::new(),
        anyway: false,
    };
    // In prose, such as a note, a final `anyway` or `rolled 5` is part of the text.
    if params.iter().all(|param| param.shape != Shape::Prose) {
        take_endings(&mut words, &mut parsed);
    }
    let assigner = WordAssigner { campaign, verb, longest_name: LONGEST_RUN };
    // Free text may hold an equals sign, so a command that takes it has no `key=value` fields.
    if params.iter().all(|param| !matches!(param.shape, Shape::Text | Shape::Prose)) {
        let (rest, fields) = take_fields(line, &words, &verb.fields, |key, run, before| {
            field_length(&assigner, command, line, key, run, before)
        })?;
        parsed.fields = fields;
        words = rest.into_iter().flat_map(|word| split_unit(word, verb.filler_words)).collect_vec();
    }

    let (flags_and_adjusts, mut positional): (Vec<ParamSpec>, Vec<ParamSpec>) =
        params.iter().partition(|param| matches!(param.shape, Shape::Flag | Shape::Adjust));
    for spec in flags_and_adjusts {
        match find_flag_or_adjust(&assigner, spec, &positional, &words) {
            Some(index) => parsed.parts.push(ParamWords { spec, words: vec![words.remove(index)] }),
            None => parsed.unfilled.push(spec),
        }
    }
    // Parts that begin with a keyword may come in any order.
    let first_with_keyword =
        positional.iter().rposition(|param| param.lead.is_none()).map_or(0, |index| index + 1);
    positional[first_with_keyword..].shared_sort_by_key(|param| {
        words.iter().rposition(|word| param.has_keyword(word)).unwrap_or(usize::MAX)
    });

    let assignment = assigner.assign(&positional, &words).map_err(|failure| failure.refusal)?;
    refuse_mistyped_name(&assigner, &positional, &assignment)?;
    settle_name_length(&assigner, &positional, &words, &parsed, assignment)
}

/// The index of the last word that can be the flag or the `+N` of `spec`, which may stand almost anywhere.
fn find_flag_or_adjust(
    assigner: &WordAssigner,
    spec: ParamSpec,
    positional: &[ParamSpec],
    words: &[Word],
) -> Option<usize> {
    // In `by half ogre`, "half" is part of the free text, and is not the flag.
    let free_text_start = words.iter().position(|word| {
        positional.iter().any(|param| param.shape == Shape::Phrase { free: true } && param.has_keyword(word))
    });
    // In `with sword +1, +3 vs trolls`, both numbers are the sword's.
    let is_in_item_name = |index: usize| {
        let is_begun = |param: &ParamSpec| {
            matches!(param.shape, Shape::Phrase { .. })
                && words[..index].iter().any(|word| param.has_keyword(word))
        };
        let name_goes_on = words.get(index + 1).is_some_and(|next| {
            next.is_any(text::VERSUS) || next.is("of") || words[index].text.ends_with(',')
        });
        spec.shape == Shape::Adjust && name_goes_on && positional.iter().any(is_begun)
    };
    // The first word is left for the first positional parameter, if there is one.
    (usize::from(!positional.is_empty())..words.len()).rfind(|&index| {
        let is_final_flag = index + 1 == words.len() && spec.shape == Shape::Flag;
        !is_in_item_name(index)
            && (free_text_start.is_none_or(|start| index < start) || is_final_flag)
            && assigner.check(spec, &words[index..=index]).is_ok()
    })
}

/// Whether the first of `words` begins a comment. "room # 4", "key #3" and a stat line's "#AT 2" or "###" do not.
fn begins_comment(words: &[Word]) -> bool {
    let [Word { text: marked, quoted: false, key: None, .. }, later @ ..] = words else { return false };
    let Some(after_mark) = marked.strip_prefix('#') else { return false };
    let mut rest = [after_mark]
        .into_iter()
        .chain(later.iter().map(|word| word.text.as_str()))
        .filter(|text| !text.is_empty());
    let first = rest.next().unwrap_or_default();
    let (label, figure) =
        first.split_at(first.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(first.len()));
    let is_figure =
        |text: &str| text.trim_start_matches([':', '.']).starts_with(|c: char| c.is_ascii_digit());
    let is_stat_label = text::has_word(label, &["at", "att", "atk", "app", "enc"])
        && (is_figure(figure) || rest.next().is_some_and(is_figure));
    !first.starts_with(|c: char| c.is_ascii_digit() || c == '#') && !is_stat_label
}

/// Takes a comment, `rolled` with its faces, and `anyway` off the end of `words`. `parsed` gets the last two.
fn take_endings(words: &mut Vec<Word>, parsed: &mut ParsedLine) {
    if !parsed.command.verb.keeps_comment
        && let Some(index) = (0..words.len()).find(|index| begins_comment(&words[*index..]))
    {
        words.truncate(index);
    }
    loop {
        if parsed.rolled.is_empty()
            && let Some((index, faces)) = find_rolled(words)
        {
            parsed.rolled = faces;
            words.truncate(index);
        } else if words.pop_if(|word| word.is("anyway")).is_some() {
            parsed.anyway = true;
        } else {
            return;
        }
    }
}

/// How many of the words `after_key` are the value of the field `key`. The value stops before the keyword of a
/// parameter that has not been given yet. If such a keyword comes twice, the last one counts, because the
/// value itself may hold that word.
fn field_length(
    assigner: &WordAssigner,
    command: &Command,
    line: &str,
    key: &str,
    after_key: &[Word],
    before_key: &[Word],
) -> usize {
    let begins_parameter = |index: &usize| {
        let is_already_given = |param: &ParamSpec| before_key.iter().any(|word| param.has_keyword(word));
        let params = command.verb.params.iter();
        params.filter(|param| !param.field_may_hold_keyword && !is_already_given(param)).any(|param| {
            param.has_keyword(&after_key[*index])
                && (param.required || assigner.check(*param, &after_key[index + 1..]).is_ok())
        })
    };
    let after_key = &after_key[..(1..after_key.len()).rfind(begins_parameter).unwrap_or(after_key.len())];
    match command.slots.iter().find(|slot| slot.spec.key == key) {
        Some(slot) if !slot.takes_all_words => longest_value(line, after_key, |value| {
            slot.read_field(assigner.campaign, &mut Args::default(), value, false).is_ok()
        }),
        _ => after_key.len(),
    }
}

/// Splits `3hp` into `3` and `hp`, if it ends in one of `units`.
fn split_unit(word: Word, units: &[&str]) -> Vec<Word> {
    let number = word.text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let unit = &word.text[number.len()..];
    if word.quoted || !number.starts_with(|c: char| c.is_ascii_digit()) || !text::has_word(unit, units) {
        return vec![word];
    }
    let index = word.start + number.len();
    vec![
        Word { text: number.into(), end: index, ..word.clone() },
        Word { text: unit.into(), start: index, after_field: false, ..word.clone() },
    ]
}

/// Refuses free text that has swallowed a keyword and a mistyped name. In `pay Brom 5 for ale to Mirra`, the ale
/// is not called "ale to Mirra".
fn refuse_mistyped_name(
    assigner: &WordAssigner,
    params: &[ParamSpec],
    assignment: &Assignment,
) -> Result<(), Refusal> {
    let unused = params.iter().filter(|param| assignment.parts.iter().all(|part| part.spec.key != param.key));
    for (param, part) in unused.flat_map(|param| assignment.parts.iter().map(move |part| (param, part))) {
        let Some(index) = part.words.iter().rposition(|word| param.has_keyword(word)) else { continue };
        if let Err(Refusal::Name(miss)) = assigner.check(*param, &part.words[index + 1..])
            && miss.misspelling().is_some()
        {
            return Err(miss.into());
        }
    }
    Ok(())
}

/// Decides whether the last word of a leading name belongs to the phrase after it. With Will Short in the party,
/// `buy will short sword` reads two ways. A capital letter or quotes keep the word in the name. Otherwise the
/// reading that names only known things wins, and the line is refused if both do.
fn settle_name_length<'a>(
    assigner: &WordAssigner,
    params: &[ParamSpec],
    words: &[Word],
    parsed: &ParsedLine<'a>,
    assignment: Assignment,
) -> Result<ParsedLine<'a>, Refusal> {
    // The parts are stored last first, so this is the first parameter's.
    let name = match (params, assignment.parts.last()) {
        (
            [
                ParamSpec { shape: Shape::Who { .. }, .. },
                ParamSpec { shape: Shape::Phrase { .. }, lead: None, .. },
                ..,
            ],
            Some(name),
        ) if assignment.is_complete() => name.words.clone(),
        _ => Vec::new(),
    };
    let long = parsed.with_assignment(assignment);
    let [.., _, last] = &name[..] else { return Ok(long) };
    if last.quoted || !last.text.starts_with(char::is_lowercase) {
        return Ok(long);
    }
    let short = match (WordAssigner { longest_name: name.len() - 1, ..*assigner }).assign(params, words) {
        Ok(shorter) if shorter.is_complete() => parsed.with_assignment(shorter),
        _ => return Ok(long),
    };
    match (long.args_if_all_known(assigner.campaign), short.args_if_all_known(assigner.campaign)) {
        (None, Some(_)) => Ok(short),
        (Some(long_args), Some(short_args)) if long_args.values != short_args.values => {
            refuse!(
                "'{}' could be part of the name or of what follows it. Put the name in double quotes.",
                last.text
            )
        }
        _ => Ok(long),
    }
}

/// Splits a line into the text before `rolled`, and the faces of real dice after it.
pub fn split_rolled(line: &str) -> (&str, Vec<i64>) {
    let words = split_words(line);
    find_rolled(&words).map_or((line, Vec::new()), |(index, faces)| (&line[..words[index].start], faces))
}

/// The index of the last `rolled` and the faces after it, if nothing but faces follows.
fn find_rolled(words: &[Word]) -> Option<(usize, Vec<i64>)> {
    let index = words.iter().rposition(|word| word.is("rolled"))?;
    let after = words.get(index + 1..).filter(|after| after.iter().all(|word| word.key.is_none()))?;
    let text = joined(after);
    let faces = text
        .split([' ', ','])
        .filter(|face| !face.is_empty() && !text::has_word(face, &["a", "an", "and", "then"]));
    let faces =
        faces.map(|face| face.parse().ok().filter(|_| !face.starts_with('+'))).collect::<Option<Vec<_>>>()?;
    (!faces.is_empty()).then_some((index, faces))
}
