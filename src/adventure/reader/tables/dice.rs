//! Settles a table's dice, and checks that its rows cover them.

use super::draft::Draft;
use crate::adventure::reader::{outline::Roll, prelude::*};

fn has_only_faces_of_d6(roll: i64) -> bool {
    roll.to_string().bytes().all(|digit| (b'1'..=b'6').contains(&digit))
}

/// Whether the dice are d66 or d666, which are the only ones that skip numbers.
fn skips_numbers(dice: &Expr) -> bool {
    dice.as_pool_and_bonus().is_none() && matches!(dice.bounds(), Some((11, 66) | (111, 666)))
}

/// The totals from `least` on that the dice can show, if their highest were no limit.
fn totals_from(dice: &Expr, least: i64) -> impl Iterator<Item = i64> + use<> {
    let skips = skips_numbers(dice);
    (least..).filter(move |total| !skips || *total > 666 || has_only_faces_of_d6(*total))
}

/// Whether the dice can show just so many different totals.
pub fn has_totals(dice: &Expr, count: usize) -> bool {
    dice.bounds().is_some_and(|(low, high)| totals_from(dice, low).take(count).last() == Some(high))
}

/// The dice as a book writes them, which `Expr` does not keep for d66.
pub fn die_name(dice: &Expr) -> String {
    dice.bounds()
        .filter(|_| skips_numbers(dice))
        .map_or_else(|| dice.to_string(), |(_, high)| format!("d{high}"))
}

/// The dice that the rows imply. `rolls` are in order, and there is at least one.
fn inferred(rolls: &[Roll], low: i64, high: i64) -> Expr {
    let is_open = rolls.iter().any(|roll| roll.is_open());
    let are_digits =
        || rolls.iter().all(|roll| has_only_faces_of_d6(roll.from) && has_only_faces_of_d6(roll.to));
    let dice = match (low, high) {
        // Rows such as "5 or less" and "9 or more" are those of 2d6 or 3d6.
        (2..=5, 9..=12) if is_open => Expr::between(2, 12),
        (2..=5, 15..=18) if is_open => Expr::between(3, 18),
        _ if rolls[0].or_less => Expr::between(low.min(1), high),
        (11, 21..=66) if are_digits() => Expr::digit_dice("66"),
        (111, 121..=666) if are_digits() => Expr::digit_dice("666"),
        _ => Expr::between(low, high),
    };
    dice.unwrap_or_else(|| Expr::number(low))
}

fn number_in_order(Draft { caption, rows, .. }: &mut Draft) {
    let fitting = caption.mentioned_die.as_ref().filter(|dice| has_totals(dice, rows.len()));
    let dice = caption.die.as_ref().or(fitting).cloned().unwrap_or(Expr::ONE);
    for (row, total) in rows.iter_mut().zip(totals_from(&dice, dice.bounds().map_or(1, |(low, _)| low))) {
        row.roll = Some(Roll::of(total, total));
    }
}

/// Gives every row its numbers, puts the rows in order, and returns the dice. There is at least one row.
pub fn settle(draft: &mut Draft) -> Expr {
    if draft.rows.iter().all(|row| row.roll.is_none()) {
        number_in_order(draft);
    }
    draft.rows.retain(|row| row.roll.is_some());
    draft.rows.shared_sort_by_key(|row| row.roll.map(|roll| roll.from));
    let rolls = draft.rows.iter().filter_map(|row| row.roll).collect_vec();
    let (low, high) = (rolls[0].from, rolls.iter().map(|roll| roll.to).max().unwrap_or(1));
    let is_open = rolls.iter().any(|roll| roll.is_open());
    let fits = |dice: &&Expr| {
        dice.bounds().is_some_and(|own| own == (low, high) || (is_open && own.0 <= low && own.1 >= high - 1))
    };
    // Rows from 0 to 9 under "d10" are read as they are numbered.
    let stated = draft.caption.die.as_ref().filter(|dice| low > 0 || dice.bounds() != Some((1, high + 1)));
    let fitting = stated.filter(fits).or(draft.caption.mentioned_die.as_ref().filter(fits));
    let dice = fitting.or(stated).cloned().unwrap_or_else(|| inferred(&rolls, low, high));
    let (least, most) = dice.bounds().unwrap_or((low, high));
    for roll in draft.rows.iter_mut().filter_map(|row| row.roll.as_mut()) {
        roll.from = if roll.or_less { roll.from.min(least) } else { roll.from };
        roll.to = if roll.or_more { roll.to.max(most) } else { roll.to };
    }
    dice
}

/// The first gap, the first overlap and the first row beyond the dice, each with the index of its row.
pub fn faults(name: &str, dice: &Expr, rolls: &[Roll]) -> Vec<(usize, Cause)> {
    let Some((least, most)) = dice.bounds() else { return Vec::new() };
    let (mut gap, mut overlap, mut beyond) = (None, None, None);
    let (mut next, table) = (least, || name.to_owned());
    for (index, &roll @ Roll { from, to, .. }) in rolls.iter().enumerate() {
        if from > next && next <= most {
            gap.get_or_insert((index, Cause::Gap { table: table(), roll: next }));
        } else if index > 0 && from <= rolls[index - 1].to {
            overlap.get_or_insert((index, Cause::Overlap { table: table(), roll: from }));
        }
        if (from > most || to < least) && !roll.is_open() {
            beyond.get_or_insert((index, Cause::Beyond { table: table(), roll: from, dice: die_name(dice) }));
        }
        next = next.max(totals_from(dice, to + 1).next().unwrap_or(next));
    }
    let at_end = (next <= most).then(|| (rolls.len() - 1, Cause::Gap { table: table(), roll: next }));
    [gap.or(at_end), overlap, beyond].into_iter().flatten().collect_vec()
}
