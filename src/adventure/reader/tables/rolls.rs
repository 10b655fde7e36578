//! A table's dice, and whether its rows cover them.

use super::draft::Draft;
use crate::{
    adventure::reader::{layout::Roll, warning::Cause},
    values::dice::{DiceError, Expr, Pool},
};

fn bounds(dice: &Expr) -> Option<(i64, i64)> {
    let total = |face: fn(Pool) -> u32| {
        dice.total(|pool| Ok::<_, DiceError>(i64::from(pool.count) * i64::from(face(pool)))).ok()
    };
    total(|_| 1).zip(total(|pool| pool.sides))
}

fn is_sixes(roll: i64) -> bool {
    roll.to_string().bytes().all(|digit| (b'1'..=b'6').contains(&digit))
}

/// d66 and d666 are the only dice that skip numbers.
fn skips(dice: &Expr) -> bool {
    dice.as_pool_and_bonus().is_none() && matches!(bounds(dice), Some((11, 66) | (111, 666)))
}

fn after(dice: &Expr, roll: i64) -> i64 {
    let next = roll + 1;
    if roll < 666 && next % 10 == 7 && skips(dice) {
        (next..=666).find(|&roll| is_sixes(roll)).unwrap_or(next)
    } else {
        next
    }
}

/// As it is written in a book, which `Expr` does not keep for d66.
pub fn die_name(dice: &Expr) -> String {
    match bounds(dice) {
        Some((_, high)) if skips(dice) => format!("d{high}"),
        _ => dice.to_string(),
    }
}

fn inferred(rolls: &[Roll], low: i64, high: i64) -> Expr {
    let all_sixes = || rolls.iter().all(|roll| is_sixes(roll.from) && is_sixes(roll.to));
    let dice = match (low, high) {
        (11, 21..=66) if all_sixes() => Expr::digit_dice("66"),
        (111, 121..=666) if all_sixes() => Expr::digit_dice("666"),
        _ => Expr::between(low, high),
    };
    dice.unwrap_or_else(|| Expr::number(low))
}

/// Gives every row its numbers, and puts them in order. The draft has at least one row.
pub fn settle(draft: &mut Draft) -> Expr {
    let is_numbered = draft.rows.iter().any(|row| row.roll.is_some());
    let count = draft.rows.len() as i64;
    let faces = |dice: &Expr| {
        bounds(dice)
            .map(|(low, high)| if skips(dice) { if high == 66 { 36 } else { 216 } } else { high - low + 1 })
    };
    if !is_numbered {
        let stated =
            draft.die.clone().or(draft.mentioned_die.clone().filter(|dice| faces(dice) == Some(count)));
        let mut next = stated.as_ref().and_then(bounds).map_or(1, |bounds| bounds.0);
        for row in &mut draft.rows {
            row.roll = Some(Roll::of(next, next));
            next = stated.as_ref().map_or(next + 1, |dice| after(dice, next));
        }
    }
    // A hundred rows from 00 to 99 keep 00 as 100, so it goes last.
    draft.rows.sort_by_key(|row| row.roll.map(|roll| roll.from));
    let rolls: Vec<_> = draft.rows.iter().filter_map(|row| row.roll).collect();
    let (low, high) =
        (rolls.first().map_or(1, |roll| roll.from), rolls.iter().map(|roll| roll.to).max().unwrap_or(1));
    let is_open = rolls.iter().any(|roll| roll.or_less || roll.or_more);
    let covers = |dice: &Expr| {
        bounds(dice).is_some_and(|own| own == (low, high) || (is_open && own.0 <= low && own.1 >= high - 1))
    };
    let stated = draft.die.clone().filter(|dice| low > 0 || bounds(dice).is_none_or(|own| own.1 != high + 1));
    // A heading's die may be meant for another table under it.
    let dice = [&stated, &draft.mentioned_die]
        .into_iter()
        .flatten()
        .find(|dice| covers(dice))
        .or(stated.as_ref())
        .cloned();
    let dice = dice.unwrap_or_else(|| {
        let bell = [(2, 12), (3, 18)]
            .into_iter()
            .find(|bell| is_open && (2..=5).contains(&low) && (bell.1 - 3..=bell.1).contains(&high));
        let (low, high) = bell
            .unwrap_or((if rolls.first().is_some_and(|roll| roll.or_less) { low.min(1) } else { low }, high));
        inferred(&rolls, low, high)
    });
    let (least, most) = bounds(&dice).unwrap_or((low, high));
    for roll in draft.rows.iter_mut().filter_map(|row| row.roll.as_mut()) {
        roll.from = if roll.or_less { roll.from.min(least) } else { roll.from };
        roll.to = if roll.or_more { roll.to.max(most) } else { roll.to };
    }
    dice
}

/// The first fault of each kind, with the row that it is at.
pub fn faults(name: &str, dice: &Expr, rolls: &[Roll]) -> Vec<(usize, Cause)> {
    let Some((least, most)) = bounds(dice) else { return Vec::new() };
    let (mut gap, mut overlap, mut beyond, mut next) = (None, None, None, least);
    for (index, roll) in rolls.iter().enumerate() {
        if roll.from > next && next <= most {
            gap = gap.or(Some((index, next)));
        } else if roll.from < next && index > 0 && roll.from <= rolls[index - 1].to {
            overlap = overlap.or(Some((index, roll.from)));
        }
        if (roll.from > most || roll.to < least) && !roll.or_more && !roll.or_less {
            beyond = beyond.or(Some((index, roll.from)));
        }
        next = next.max(after(dice, roll.to));
    }
    let gap = gap.or((next <= most).then(|| (rolls.len() - 1, next)));
    let table = || name.to_owned();
    let faults = [
        gap.map(|(row, roll)| (row, Cause::Gap { table: table(), roll })),
        overlap.map(|(row, roll)| (row, Cause::Overlap { table: table(), roll })),
        beyond.map(|(row, roll)| (row, Cause::Beyond { table: table(), roll, dice: die_name(dice) })),
    ];
    faults.into_iter().flatten().collect()
}
