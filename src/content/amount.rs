//! How much, or how many.

use crate::{
    bounded::Amount,
    dice::Expr,
    refusal::{Refusal, refuse},
    words,
};

/// A number from 0 up, in figures or words, or dice, or a range.
pub fn quantity(text: &str) -> Result<Expr, Refusal> {
    let text = text.trim();
    if let Some(number) = words::number(text) {
        return Ok(Expr::number(number));
    }
    if text.trim_start_matches(words::DASHES).chars().all(|c| c.is_ascii_digit() || ",.".contains(c)) {
        return Ok(Expr::number(text.trim_end_matches('.').parse::<Amount>()?.get()));
    }
    let dice: Expr = text.parse()?;
    match dice.constant() {
        _ if dice.repeats > 1 => refuse!("An amount is rolled once, so it takes no #."),
        _ if !dice.comment.is_empty() || dice.at_most.is_some() => {
            refuse!("'{}' is not a number or dice.", words::excerpt(text))
        }
        Some(_) if text.contains(['/', '÷']) && !is_whole(text) => {
            refuse!("'{}' is not a whole number.", words::excerpt(text))
        }
        Some(total @ ..0) => {
            refuse!("'{}' comes to {total}. A range has no spaces, as in 2-7.", words::excerpt(text))
        }
        _ => Ok(dice),
    }
}

/// `1/2` as a numerator and a denominator.
pub fn fraction(text: &str) -> Option<(i64, i64)> {
    let (above, below) = text.split_once(['/', '÷'])?;
    Some((above.parse::<Amount>().ok()?.get(), below.parse::<Amount>().ok()?.get()))
        .filter(|(_, below)| *below > 0)
}

/// Sums such as `25/2` round down, as in the books. A part of one must not come to nothing.
fn is_whole(text: &str) -> bool {
    fraction(text).is_none_or(|(above, below)| above >= below || above == 0)
}

/// As `quantity`, before a noun, where "a" is one and `3x` is three.
pub fn how_many(text: &str) -> Result<Expr, Refusal> {
    match text.trim().to_lowercase().as_str() {
        "a" | "an" => Ok(Expr::number(1)),
        text => quantity(text).or_else(|refusal| quantity(text.strip_suffix(['x', '×']).ok_or(refusal)?)),
    }
}

/// The count that some words begin with, and the rest, of which there must be some.
pub fn leading_count(text: &str) -> Option<(Expr, &str)> {
    const LONGEST: usize = 5;
    let ends: Vec<_> = text.match_indices(' ').take(LONGEST).map(|(at, _)| at).collect();
    // In "5 +1 arrows", the plus is the arrows'.
    let counts =
        ends.into_iter().rev().map(|at| text.split_at(at)).filter(|(count, _)| {
            count.rsplit_once(' ').is_none_or(|(_, last)| !last.starts_with(['+', '-']))
        });
    counts.into_iter().find_map(|(count, rest)| Some((how_many(count).ok()?, rest.trim_start())))
}

/// "torches x6", "torches ×6" or "torches (6)".
pub fn trailing_count(text: &str) -> Option<(&str, Expr)> {
    let (rest, count) = match text.strip_suffix(')') {
        Some(open) => {
            open.rsplit_once('(').map(|(rest, count)| (rest, count.trim_start_matches(['x', 'X', '×'])))?
        }
        None => {
            text.rsplit_once('×').or_else(|| text.rsplit_once(" x")).or_else(|| text.rsplit_once(" X"))?
        }
    };
    // Dice in brackets are a weapon's damage.
    let count = how_many(count).ok().filter(|count| count.is_number() || !text.ends_with(')'))?;
    Some((rest.trim_end(), count)).filter(|(rest, _)| !rest.is_empty())
}
