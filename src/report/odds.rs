//! Exact odds as a histogram, and as JSON.

use serde_json::{Map, Value, json};

use crate::{
    dice::{DiceError, Expr, Odds, TAIL},
    words::percent,
};

/// Up to this many totals get a row each.
const MOST_ROWS: usize = 120;
/// More than that are gathered into about this many rows.
const GATHERED_ROWS: usize = 40;
/// When totals are gathered, each end with less chance than this takes one row.
const RARE: f64 = 0.0005;
const BAR_CELLS: f64 = 30.0;

/// The totals that each row covers.
fn rows(odds: &Odds) -> Vec<&[(i64, f64)]> {
    let all = odds.chances();
    if all.len() <= MOST_ROWS && !odds.cut_off {
        return all.chunks(1).collect();
    }
    let rare = |end: &mut dyn Iterator<Item = &(i64, f64)>| {
        let mut sum = 0.0;
        end.take_while(|(_, chance)| {
            sum += chance;
            sum < RARE
        })
        .count()
    };
    let (low, rest) = all.split_at(rare(&mut all.iter()));
    let (middle, high) = rest.split_at(rest.len() - rare(&mut rest.iter().rev()));
    let each = if middle.len() <= MOST_ROWS { 1 } else { middle.len().div_ceil(GATHERED_ROWS) };
    [low].into_iter().chain(middle.chunks(each)).chain([high]).filter(|row| !row.is_empty()).collect()
}

fn bar(share: f64) -> String {
    let halves = (share * BAR_CELLS * 2.0).round() as usize;
    "█".repeat(halves / 2) + ["", "▌"][halves % 2]
}

/// The first line is the title.
pub fn text(dice: &Expr) -> Result<String, DiceError> {
    let odds = dice.odds()?;
    let (least, most) = odds.range();
    let mean = format!("{:.3}", odds.mean());
    let mean = match mean.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0",
        mean => mean,
    };
    let each = if dice.repeats > 1 { "each roll of " } else { "" };
    let mut lines = vec![format!("Odds of {each}{dice}: mean {mean}, from {least} to {most}")];
    if odds.cut_off {
        lines
            .push(format!("Explosions are cut off where less than {TAIL:e} of each group's chance is left."));
    }

    let row = |totals: &[(i64, f64)]| {
        let (first, last) = (totals[0].0, totals[totals.len() - 1].0);
        let label = if first == last { first.to_string() } else { format!("{first} to {last}") };
        (label, totals.iter().map(|(_, chance)| chance).sum::<f64>(), odds.at_least(first), first)
    };
    let rows: Vec<_> = rows(&odds).into_iter().map(row).collect();
    let width = rows.iter().map(|(label, ..)| label.len()).fold("Total".len(), usize::max);
    let tallest = rows.iter().map(|(_, chance, ..)| *chance).fold(0.0, f64::max);
    lines.push(format!("{:>width$}  Chance  At least", "Total"));
    for (label, chance, at_least, first) in rows {
        // Every row is possible, and only the first is certain, whatever rounding has made of them.
        let shown = |chance: f64, certain: bool| {
            percent(if certain { 1.0 } else { chance.clamp(f64::EPSILON, 1.0 - f64::EPSILON) })
        };
        let (own, at_least) =
            (shown(chance, least == most && !odds.cut_off), shown(at_least, first == least));
        let line = format!("{label:>width$}  {own:>6}  {at_least:>8}  {}", bar(chance / tallest));
        lines.push(line.trim_end().to_owned());
    }
    Ok(lines.join("\n") + "\n")
}

pub fn json(dice: &Expr) -> Result<Value, DiceError> {
    let odds = dice.odds()?;
    let chances: Map<_, _> =
        odds.chances().iter().map(|(total, chance)| (total.to_string(), json!(chance))).collect();
    let mut json = json!({
        "dice": dice.to_string(),
        "mean": odds.mean(),
        "min": odds.range().0,
        "max": odds.range().1,
        "cut_off": odds.cut_off.then_some(TAIL),
    });
    json["chances"] = chances.into();
    Ok(json)
}
