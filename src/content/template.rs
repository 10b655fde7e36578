//! Spell text with figures that depend on the caster: `{10*L} yards`, `{5*L max 95}%`.

use std::{fmt, str::FromStr};

use crate::{
    dice::Expr,
    words::{counted, saved_as_text},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(String);

saved_as_text!(Template);

fn work_out(formula: &str, level: i64) -> Option<i64> {
    if let [base, times] = formula.split(" doubled ").collect::<Vec<_>>()[..] {
        return work_out(base, level)?.checked_mul(1 << work_out(times, level)?.clamp(0, 40));
    }
    let (formula, limit) = match formula.split_once(" m") {
        Some((formula, limit)) => (formula, limit.split_once(' ')),
        None => (formula, None),
    };
    let expr: Expr = formula.replace('L', &format!("({level})")).parse().ok()?;
    let value = expr.constant().filter(|_| expr.comment.is_empty())?;
    match limit {
        Some(("ax", most)) => Some(value.min(most.trim().parse().ok()?)),
        Some(("in", least)) => Some(value.max(least.trim().parse().ok()?)),
        Some(_) => None,
        None => Some(value),
    }
}

impl Template {
    /// Dice or a time, which hold no formula.
    pub fn plain(figures: &impl fmt::Display) -> Self {
        Self(figures.to_string())
    }

    fn fill(&self, mut figure: impl FnMut(&str) -> String) -> String {
        let mut pieces = self.0.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| {
            let (formula, rest) = piece.split_once('}').unwrap_or((piece, ""));
            text + &figure(formula) + rest
        })
    }

    /// The text for a caster of this level.
    pub fn at(&self, level: i64) -> String {
        let text = self
            .fill(|formula| work_out(formula, level).map_or_else(|| "?".into(), |value| value.to_string()));
        let units =
            ["round", "minute", "turn", "hour", "day", "week", "month", "mile", "yard", "question", "pound"];
        let spaced = units.into_iter().fold(format!(" {text}"), |text, unit| {
            text.replace(&format!(" every 1 {unit}s"), &format!(" every {unit}"))
                .replace(&format!(" 1 {unit}s"), &format!(" {}", counted(1, unit)))
        });
        spaced[1..].to_owned()
    }

    /// The text for any caster, with L for the level.
    pub fn general(&self) -> String {
        self.fill(|formula| match formula.split_once('*') {
            _ if formula == "L" => "L".into(),
            _ if formula.contains(" doubled ") => format!("({formula} times)"),
            Some((times, "L")) if times.parse::<u32>().is_ok() => format!("{times}L"),
            _ => format!(
                "({})",
                formula.replace('*', "×").replace(" max", ", at most").replace(" min", ", at least")
            ),
        })
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let template = Self(text.to_owned());
        let mut fault = None;
        template.fill(|formula| {
            if work_out(formula, 1).is_none() {
                fault =
                    Some(format!("{{{formula}}} is not arithmetic on L, such as {{10*L}} or {{5*L max 95}}"));
            }
            String::new()
        });
        fault.map_or(Ok(template), Err)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_worked_out_for_the_caster() {
        let template: Template = "{L} minutes, {10*L} yards, {5*L max 95}%, {L/2 min 1}d6".parse().unwrap();
        assert_eq!(template.at(1), "1 minute, 10 yards, 5%, 1d6");
        assert_eq!(template.at(21), "21 minutes, 210 yards, 95%, 10d6");
        let meals: Template = "{12 doubled L-8}".parse().unwrap();
        assert_eq!([7, 8, 10].map(|level| meals.at(level)), ["12", "12", "48"]);
        assert!("{level}".parse::<Template>().is_err());
    }
}
