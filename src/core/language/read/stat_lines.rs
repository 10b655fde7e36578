//! Finds printed stat lines, such as `3 guards (AC 6, HD 1)`, in a typed or pasted list of foes, and reads them.

use std::ops::Range;

use super::foe_fields::{apply_to_group, apply_to_monster, take_foe_fields};
use crate::{
    adventure::reader::{
        Cause,
        typed::{self, TypedStatLines},
    },
    core::{
        content::{FoeGroup, Monster},
        engine::prelude::*,
        language::{Word, joined, split_list, split_words},
    },
    text,
    values::{dice::Expr, tidy_name},
};

/// The word that marks foes as not yet seen by the players.
pub(super) const HIDDEN: &str = "hidden";

/// Finds the stat lines in `text`. Fields are blanked out first, because `hp=6` looks like part of a stat line.
fn stat_lines(text: &str) -> TypedStatLines {
    let mut masked = text.to_owned();
    for field in split_words(text).iter().filter(|word| word.key.is_some()) {
        masked.replace_range(field.start..field.end, &" ".repeat(field.end - field.start));
    }
    typed::stat_lines(&masked)
}

/// Whether a word is a field or `hidden`, which belong to the foe before them.
fn is_foe_option(word: &Word) -> bool {
    word.key.is_some() || word.is(HIDDEN)
}

/// Splits a list of foes as `split_list` does, except that a stat line or a list of hit points stays whole, with
/// the fields after it.
pub(super) fn split_foes(text: &str) -> Vec<&str> {
    let lines = stat_lines(text).lines.into_iter().map(|line| line.span);
    let mut entries = Vec::<Range<usize>>::new();
    let mut position = 0;
    let mut ends_in_hp_list = false;
    // Each round takes the text before one stat line, and then that line. The last takes the text after them all.
    for line in lines.map(Some).chain([None]) {
        let between =
            text.get(position..line.as_ref().map_or(text.len(), |line| line.start)).unwrap_or_default();
        let mut follows_line = position > 0;
        for piece in split_list(between) {
            // `piece` is a slice of `text`, so the difference of their addresses is its offset.
            let start = piece.as_ptr().addr() - text.as_ptr().addr();
            let mut words = split_words(piece);
            words.pop_if(|last| line.is_some() && last.is_any(&["and", "with", "plus", "&"]));
            // Beside a stat line, stray punctuation is left over from the paste.
            if position > 0 || line.is_some() {
                words.retain(|word| word.text.contains(char::is_alphanumeric) || word.key.is_some());
            }
            let (Some(first), Some(last)) = (words.first(), words.last()) else { continue };
            let is_more_hp = ends_in_hp_list
                && typed::hit_points(&first.text).is_some()
                && words.get(1).is_none_or(is_foe_option);
            match entries.last_mut() {
                Some(entry) if is_more_hp || (follows_line && is_foe_option(first)) => {
                    entry.end = start + last.end
                }
                _ => entries.push(start + first.start..start + last.end),
            }
            ends_in_hp_list = last.key.as_deref() == Some("hp") || (is_more_hp && words.len() == 1);
            follows_line = false;
        }
        if let Some(line) = line.filter(|line| line.start >= position) {
            position = line.end;
            ends_in_hp_list = false;
            entries.push(line);
        }
    }
    entries.into_iter().filter_map(|entry| text.get(entry)).collect_vec()
}

/// Reads one stat line and its fields as a group. Returns `None` unless `text` holds exactly one stat line.
pub(super) fn stat_line_group(
    campaign: &Campaign,
    text: &str,
    remarks: &mut Vec<String>,
) -> Result<Option<FoeGroup>, Refusal> {
    let TypedStatLines { lines, warnings } = stat_lines(text);
    let [line] = &lines[..] else { return Ok(None) };
    let mut words = split_words(text);
    words.retain(|word| word.key.is_some() || word.end <= line.span.start || word.start >= line.span.end);
    let hidden = words.extract_if(.., |word| word.is(HIDDEN)).count() > 0;
    let is_stored = false;
    let (mut rest, fields) = take_foe_fields(campaign, text, &words, is_stored, remarks)?;
    rest.retain(|word| word.text.contains(char::is_alphanumeric) && !word.is_any(&["a", "an", "the"]));
    if !rest.is_empty() {
        refuse!(
            "'{}' is not part of the stat line. A comma starts the next foe.",
            text::excerpt(&joined(&rest))
        );
    }
    if warnings.iter().any(|warning| matches!(warning.cause, Cause::Nameless(_))) {
        refuse!("That stat line has no name. Put one before it, as in: 3 guards (AC 6, HD 1)");
    }
    let (mut monster, is_listed) = Monster::printed(line, campaign.monster_list());
    for (key, is_printed) in [("hd", line.hd.is_some()), ("ac", line.ac.is_some())] {
        if !is_printed && !is_listed && fields.get(key).is_none() {
            refuse!(
                "No {} was understood for {}. Add {key}= after the stat line.",
                key.to_uppercase(),
                monster.name
            );
        }
    }
    apply_to_monster(campaign, &mut monster, &fields)?;
    let doubts = warnings.iter().filter_map(|warning| match &warning.cause {
        Cause::Missing { .. } => None,
        Cause::Choice { .. } if fields.get("hd").is_some() => None,
        Cause::Choice { low, high, .. } => {
            Some(format!("of {low} to {high} hit dice the least is taken, and hd= picks another"))
        }
        cause => Some(cause.to_string().trim_end_matches('.').to_owned()),
    });
    remarks.extend([monster.reading_summary()].into_iter().chain(doubts));
    let count = line.how_many();
    let name = fields.text("name").map(tidy_name).transpose()?;
    if name.is_some() && count.as_ref().is_some_and(|count| count.constant() != Some(1)) {
        refuse!("A name is for one creature. List each on its own.");
    }
    let group = FoeGroup {
        written: text.trim().to_owned(),
        hidden,
        name,
        ..FoeGroup::of(count.clone().unwrap_or(Expr::number(1)), monster)
    };
    apply_to_group(group.with_hp(&line.hp), count.is_some(), &fields).map(Some)
}
