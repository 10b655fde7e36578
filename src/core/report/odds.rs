//! The exact odds of a dice expression, as a histogram and as JSON.

use serde_json::{Map, Value, json};

use crate::{
    text::{CollectVec, percent},
    values::dice::{DiceError, Expr, Odds, TAIL},
};

/// Up to this many totals get a row each.
const MOST_ROWS: usize = 120;
/// More totals than `MOST_ROWS` are gathered into about this many rows.
const GATHERED_ROWS: usize = 40;
/// When totals are gathered, those at each end share a row while their chances add up to less than this.
const RARE_END_CHANCE: f64 = 0.0005;
const LONGEST_BAR_CELLS: f64 = 30.0;

/// The totals that each row covers, each with its chance.
fn rows(odds: &Odds) -> Vec<&[(i64, f64)]> {
    let all = odds.chances();
    if all.len() <= MOST_ROWS && !odds.cut_off {
        return all.chunks(1).collect_vec();
    }
    let count_rare = |end: &mut dyn Iterator<Item = &(i64, f64)>| {
        let mut sum = 0.0;
        end.take_while(|(_, chance)| {
            sum += chance;
            sum < RARE_END_CHANCE
        })
        .count()
    };
    let (low, rest) = all.split_at(count_rare(&mut all.iter()));
    let (middle, high) = rest.split_at(rest.len() - count_rare(&mut rest.iter().rev()));
    let each = if middle.len() <= MOST_ROWS { 1 } else { middle.len().div_ceil(GATHERED_ROWS) };
    [low].into_iter().chain(middle.chunks(each)).chain([high]).filter(|row| !row.is_empty()).collect_vec()
}

fn bar(share: f64) -> String {
    let halves = (share * LONGEST_BAR_CELLS * 2.0).round() as usize;
    "█".repeat(halves / 2) + ["", "▌"][halves % 2]
}

/// The histogram, whose first line is a title.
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

    let label = |totals: &[(i64, f64)]| {
        let (first, last) = (totals[0].0, totals[totals.len() - 1].0);
        if first == last { first.to_string() } else { format!("{first} to {last}") }
    };
    let chance_of = |totals: &[(i64, f64)]| totals.iter().map(|(_, chance)| chance).sum::<f64>();
    // Rounding must not show a possible row as 0%, or an uncertain one as 100%.
    let shown = |chance: f64, certain: bool| {
        percent(if certain { 1.0 } else { chance.clamp(f64::EPSILON, 1.0 - f64::EPSILON) })
    };
    let rows = rows(&odds);
    let width = rows.iter().map(|totals| label(totals).len()).fold("Total".len(), usize::max);
    let tallest = rows.iter().map(|totals| chance_of(totals)).fold(0.0, f64::max);
    lines.push(format!("{:>width$}  Chance  At least", "Total"));
    for totals in rows {
        let (label, chance, (first, _)) = (label(totals), chance_of(totals), totals[0]);
        let exactly = shown(chance, least == most && !odds.cut_off);
        let at_least = shown(odds.at_least(first), first == least);
        let line = format!("{label:>width$}  {exactly:>6}  {at_least:>8}  {}", bar(chance / tallest));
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
