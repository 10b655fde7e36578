//! A roll made outside any campaign.

use serde_json::{Value, json};

use crate::dice::{DiceError, Expr, Rng, Rolled};

pub struct Roll {
    dice: Expr,
    rolls: Vec<Rolled>,
    total: i64,
    /// Real dice that were not needed.
    spare: Vec<i64>,
}

impl Roll {
    pub fn new(dice: Expr, typed: Vec<i64>, rng: &mut Rng) -> Result<Self, DiceError> {
        let mut typed = typed.into();
        let rolls = (0..dice.repeats)
            .map(|_| dice.roll(|pool| pool.throw(&mut typed, rng)))
            .collect::<Result<Vec<_>, _>>()?;
        let total = rolls
            .iter()
            .try_fold(0_i64, |sum, rolled| sum.checked_add(rolled.total))
            .ok_or(DiceError::Overflow)?;
        Ok(Self { dice, rolls, total, spare: typed.into() })
    }

    pub fn text(&self) -> String {
        let comment =
            if self.dice.comment.is_empty() { String::new() } else { format!("  {}", self.dice.comment) };
        let spare: Vec<_> = self.spare.iter().map(i64::to_string).collect();
        let spare = (!spare.is_empty()).then(|| format!("Dice not needed: {}.\n", spare.join(" ")));
        self.rolls
            .iter()
            .map(|rolled| {
                let answer =
                    self.dice.answer(rolled.total).map(|answer| format!(": {answer}")).unwrap_or_default();
                format!("{rolled}{answer}{comment}\n")
            })
            .chain(spare)
            .collect()
    }

    /// With repeats, `total` is the sum of `totals`.
    pub fn json(&self) -> Value {
        json!({
            "dice": self.dice.to_string(),
            "total": self.total,
            "totals": self.rolls.iter().map(|rolled| rolled.total).collect::<Vec<_>>(),
            "working": self.rolls.iter().map(|rolled| &rolled.working).collect::<Vec<_>>(),
            "answers": self.rolls.iter().filter_map(|rolled| self.dice.answer(rolled.total)).collect::<Vec<_>>(),
        "comment": self.dice.comment,
            "not_needed": self.spare,
        })
    }
}
