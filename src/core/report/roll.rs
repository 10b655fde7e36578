//! A roll of dice outside any campaign, as text and as JSON.

use serde_json::{Value, json};

use crate::{
    text::CollectVec,
    values::dice::{DiceError, Expr, Rng, Rolled},
};

/// The results of rolling an expression as many times as it repeats.
pub struct StandaloneRoll {
    dice: Expr,
    rolls: Vec<Rolled>,
    total: i64,
    unused_faces: Vec<i64>,
}

impl StandaloneRoll {
    /// Rolls the dice, using the `typed` faces before any from `rng`.
    pub fn new(dice: Expr, typed: Vec<i64>, rng: &mut Rng) -> Result<Self, DiceError> {
        let mut typed = typed.into();
        let rolls = (0..dice.repeats)
            .map(|_| dice.roll(|pool| pool.throw(&mut typed, rng)))
            .collect::<Result<Vec<_>, _>>()?;
        let total = rolls
            .iter()
            .try_fold(0_i64, |sum, rolled| sum.checked_add(rolled.total))
            .ok_or(DiceError::Overflow)?;
        Ok(Self { dice, rolls, total, unused_faces: typed.into() })
    }

    pub fn text(&self) -> String {
        let comment =
            if self.dice.comment.is_empty() { String::new() } else { format!("  {}", self.dice.comment) };
        let mut text = String::new();
        for rolled in &self.rolls {
            let answer =
                self.dice.answer(rolled.total).map(|answer| format!(": {answer}")).unwrap_or_default();
            text += &format!("{rolled}{answer}{comment}\n");
        }
        if !self.unused_faces.is_empty() {
            let spare = self.unused_faces.iter().map(i64::to_string).collect_vec();
            text += &format!("Dice not needed: {}.\n", spare.join(" "));
        }
        text
    }

    /// With repeats, `total` is the sum of `totals`.
    pub fn json(&self) -> Value {
        json!({
            "dice": self.dice.to_string(),
            "total": self.total,
            "totals": self.rolls.iter().map(|rolled| rolled.total).collect_vec(),
            "working": self.rolls.iter().map(|rolled| &rolled.arithmetic).collect_vec(),
            "answers": self.rolls.iter().filter_map(|rolled| self.dice.answer(rolled.total)).collect_vec(),
            "comment": self.dice.comment,
            "not_needed": self.unused_faces,
        })
    }
}
