//! Stat lines among the foes of a typed or pasted line.

use std::ops::Range;

use super::figures::{adjust, take_figures, with_fields};
use crate::{
    content::{Band, Monster, tidy_name},
    dice::Expr,
    engine::prelude::*,
    language::line::{Word, joined, split_list, split_words},
    reader::{self, Cause, Pasted, spelled},
    words,
};

pub(super) const HIDDEN: &str = "hidden";

/// Fields look like labels, so they are blanked out first.
fn stat_lines(text: &str) -> Pasted {
    let mut masked = text.to_owned();
    for field in split_words(text).iter().filter(|word| word.key.is_some()) {
        masked.replace_range(field.start..field.end, &" ".repeat(field.end - field.start));
    }
    reader::stat_lines(&masked)
}

fn is_afterword(word: &Word) -> bool {
    word.key.is_some() || word.is(HIDDEN)
}

/// As `split_list`, except that a stat line or a list of hit points stays whole, with the fields after it.
pub(super) fn split_foes(text: &str) -> Vec<&str> {
    let lines = stat_lines(text).lines.into_iter().map(|line| line.range);
    let (mut entries, mut from) = (Vec::<Range<usize>>::new(), 0);
    let mut is_in_hp = false;
    for line in lines.map(Some).chain([None]) {
        let between = text.get(from..line.as_ref().map_or(text.len(), |line| line.start)).unwrap_or_default();
        let mut follows_line = from > 0;
        for piece in split_list(between) {
            let start = piece.as_ptr().addr() - text.as_ptr().addr();
            let mut words = split_words(piece);
            words.pop_if(|last| line.is_some() && last.is_any(&["and", "with", "plus", "&"]));
            words.retain(|word| {
                word.text.contains(char::is_alphanumeric)
                    || word.key.is_some()
                    || from + line.iter().count() == 0
            });
            let (Some(first), Some(last)) = (words.first(), words.last()) else { continue };
            let is_more_hp = is_in_hp
                && spelled::hit_points(&first.text).is_some()
                && words.get(1).is_none_or(is_afterword);
            match entries.last_mut() {
                Some(entry) if is_more_hp || (follows_line && is_afterword(first)) => {
                    entry.end = start + last.end
                }
                _ => entries.push(start + first.start..start + last.end),
            }
            (is_in_hp, follows_line) =
                (last.key.as_deref() == Some("hp") || (is_more_hp && words.len() == 1), false);
        }
        if let Some(line) = line.filter(|line| line.start >= from) {
            (from, is_in_hp) = (line.end, false);
            entries.push(line);
        }
    }
    entries.into_iter().filter_map(|entry| text.get(entry)).collect()
}

/// Nothing, unless the text is one stat line and its fields.
pub(super) fn printed_band<R: Rules>(
    campaign: &Campaign<R>,
    text: &str,
    remarks: &mut Vec<String>,
) -> Result<Option<Band>, Refusal> {
    let Pasted { lines, warnings } = stat_lines(text);
    let [line] = &lines[..] else { return Ok(None) };
    let mut words = split_words(text);
    words.retain(|word| word.key.is_some() || word.end <= line.range.start || word.start >= line.range.end);
    let hidden = words.extract_if(.., |word| word.is(HIDDEN)).count() > 0;
    let (mut rest, args) = take_figures(campaign, text, &words, false, remarks)?;
    rest.retain(|word| word.text.contains(char::is_alphanumeric) && !word.is_any(&["a", "an", "the"]));
    if !rest.is_empty() {
        refuse!(
            "'{}' is not part of the stat line. A comma starts the next foe.",
            words::excerpt(&joined(&rest))
        );
    }
    if warnings.iter().any(|warning| matches!(warning.cause, Cause::Nameless(_))) {
        refuse!("That stat line has no name. Put one before it, as in: 3 guards (AC 6, HD 1)");
    }
    let (mut monster, is_listed) = Monster::printed(line, campaign.monster_list());
    for (key, is_printed) in [("hd", line.hd.is_some()), ("ac", line.ac.is_some())] {
        if !is_printed && !is_listed && args.get(key).is_none() {
            refuse!(
                "No {} was understood for {}. Add {key}= after the stat line.",
                key.to_uppercase(),
                monster.name
            );
        }
    }
    adjust(campaign, &mut monster, &args)?;
    let doubts = warnings.iter().filter_map(|warning| match &warning.cause {
        Cause::Missing { .. } => None,
        Cause::Choice { .. } if args.get("hd").is_some() => None,
        Cause::Choice { low, high, .. } => {
            Some(format!("of {low} to {high} hit dice the least is taken, and hd= picks another"))
        }
        cause => Some(cause.to_string().trim_end_matches('.').to_owned()),
    });
    remarks.extend([monster.as_read()].into_iter().chain(doubts));
    let count = line.how_many().map(|count| count.dice());
    let name = args.text("name").map(tidy_name).transpose()?;
    if name.is_some() && count.as_ref().is_some_and(|count| count.constant() != Some(1)) {
        refuse!("A name is for one creature. List each on its own.");
    }
    let band = Band {
        written: text.trim().to_owned(),
        hidden,
        name,
        ..Band::of(count.clone().unwrap_or(Expr::number(1)), monster)
    };
    with_fields(band.with_hp(&line.hp), count.is_some(), &args).map(Some)
}
