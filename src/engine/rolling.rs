//! Rolls during an action: by the program, from the line's `rolled`, or asked of the table.

use std::collections::VecDeque;

use super::{Answer, Asked, Asking, Play, Played, Question, Rules, Stop};
use crate::{
    bounded::Amount,
    content::{Span, duration},
    dice::{Dice, Expr, Pool, Rolled, Test, Throw, Verdict},
    model::{Id, RealDice, Side},
    refusal::refuse,
    sum::Sum,
    words::excerpt,
};

/// Who would roll, if the table used real dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Of(Id),
    Players,
    Referee,
    /// Rolls too many or too dull to ask for, such as each goblin's HP.
    Program,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrown {
    pub why: String,
    pub pool: Pool,
    pub throw: Throw,
}

/// The table as `Dice`, so that a shared rule can roll on it.
pub(super) struct Roller<'a, R: Rules> {
    pub play: &'a mut Play<R>,
    pub hand: Hand,
    /// The words round a roll's name in its question, as in "Brom's attack on Ogre".
    pub before: String,
    pub after: String,
}

impl<R: Rules> Roller<'_, R> {
    fn prompt(&self, why: &str) -> String {
        format!("{} {why} {}", self.before, self.after).trim_end().to_owned()
    }
}

impl<R: Rules> Dice for Roller<'_, R> {
    type Stop = Stop;

    fn roll(&mut self, pool: Pool, why: &'static str) -> Played<i64> {
        let prompt = self.prompt(why);
        Ok(self.play.throw(self.hand, &prompt, pool)?.total)
    }

    fn amount(&mut self, dice: &Expr, why: &'static str) -> Played<Rolled> {
        let prompt = self.prompt(why);
        self.play.amount(self.hand, &prompt, &dice.to_string())
    }

    fn test(&mut self, test: Test, why: &'static str) -> Played<Verdict> {
        let prompt = self.prompt(why);
        self.play.test(self.hand, &prompt, test)
    }
}

impl<R: Rules> Play<R> {
    fn asks_for(&self, hand: Hand) -> bool {
        let players = hand == Hand::Players || matches!(hand, Hand::Of(id) if self.side(id) == Side::Party);
        match (self.asking, self.settings.real_dice) {
            (Asking::Preview, _) => true,
            _ if hand == Hand::Program || self.rolls_rest => false,
            (Asking::Never, _) | (Asking::AsNeeded, RealDice::Off) => false,
            (Asking::AsNeeded, RealDice::Players) => players,
            (Asking::AsNeeded, RealDice::All) | (Asking::Everything, _) => true,
        }
    }

    /// What the table said of this roll. Empty means that the program rolls.
    fn called(&mut self, hand: Hand, prompt: &str, pool: Pool, test: Option<Test>) -> Played<String> {
        // A preview of a wizard follows it past the rolls that it would not ask for.
        let passed = self.rolls_rest || (hand == Hand::Program && !self.answers.is_empty());
        match self.answer(prompt) {
            Some(answer) if answer == Answer::ROLL_THE_REST => self.rolls_rest = true,
            Some(answer) => return Ok(answer.trim().to_lowercase()),
            None if self.typed.is_empty() && !passed && self.asks_for(hand) => {
                return Err(Stop::Ask(Box::new(Question {
                    prompt: prompt.into(),
                    asked: Asked::Roll { pool, test },
                })));
            }
            None => {}
        }
        Ok(String::new())
    }

    fn land(&mut self, prompt: &str, pool: Pool, called: &str) -> Played<Throw> {
        let throw = if called.is_empty() {
            // A preview must not roll the faces that a line leaves out.
            if self.asking == Asking::Preview && (2..pool.count as usize).contains(&self.typed.len()) {
                self.typed.clear();
                self.called(Hand::Referee, prompt, pool, None)?;
            }
            pool.throw(&mut self.typed, &mut self.rng)?
        } else {
            let numbers = called.split([' ', ',', '+']).filter(|word| !word.is_empty()).map(str::parse);
            let Ok(mut faces) = numbers.collect::<Result<VecDeque<i64>, _>>() else {
                refuse!("'{}' is not a roll. Type the faces or their total.", excerpt(called));
            };
            let throw = pool.throw(&mut faces, &mut self.rng)?;
            if !faces.is_empty() {
                refuse!("That is more faces than {pool} has.");
            }
            throw
        };
        self.throws.push(Thrown { why: prompt.to_owned(), pool, throw: throw.clone() });
        Ok(throw)
    }

    pub fn throw(&mut self, hand: Hand, why: &str, pool: Pool) -> Played<Throw> {
        let called = self.called(hand, why, pool, None)?;
        self.land(why, pool, &called)
    }

    /// The table may also just call the result, or give the total with its bonus as `=17`.
    pub fn test(&mut self, hand: Hand, why: &str, test: Test) -> Played<Verdict> {
        let called = self.called(hand, why, test.pool, Some(test))?;
        let called = match called.strip_prefix('=').map(str::parse::<Amount>) {
            Some(total) => (total?.get() - test.bonus).to_string(),
            None => called,
        };
        Ok(match called.as_str() {
            "hit" | "h" | "pass" | "yes" | "y" => Verdict { natural: None, passed: true },
            "miss" | "m" | "fail" | "no" | "n" => Verdict { natural: None, passed: false },
            faces => test.judge(self.land(why, test.pool, faces)?.total),
        })
    }

    /// Makes a test, and returns whether it passed with its arithmetic.
    pub fn contest(
        &mut self,
        hand: Hand,
        why: &str,
        pool: Pool,
        bonus: &Sum,
        needs: i64,
    ) -> Played<(bool, String)> {
        let verdict = self.test(hand, why, Test { pool, bonus: bonus.total(), needs })?;
        Ok((verdict.passed, bonus.judged(verdict)))
    }

    pub fn roll(&mut self, hand: Hand, why: &str, dice: &Expr) -> Played<Rolled> {
        dice.roll(|pool| self.throw(hand, why, pool))
    }

    /// A number or dice, from 0 to a thousand million. The working is empty for a plain number.
    pub fn amount(&mut self, hand: Hand, why: &str, text: &str) -> Played<Rolled> {
        if text.trim_start_matches(['-', '−']).chars().all(|c| c.is_ascii_digit() || ",.".contains(c)) {
            return Ok(Rolled { total: text.parse::<Amount>()?.get(), working: String::new() });
        }
        let dice: Expr = text.parse()?;
        if dice.repeats > 1 {
            refuse!("An amount is rolled once, so it takes no #.");
        }
        let rolled = self.roll(hand, why, &dice)?;
        Ok(Rolled { total: Amount::try_from(rolled.total.max(0))?.get(), ..rolled })
    }

    /// A span in seconds, with any dice rolled.
    pub fn seconds(&mut self, hand: Hand, why: &str, span: &Span) -> Played<i64> {
        let count = self.roll(hand, why, &span.count)?.total;
        match count.checked_mul(span.unit_seconds(self.settings.round_seconds.get())) {
            Some(seconds @ 0..=Span::LONGEST) => Ok(seconds),
            _ => refuse!("Time goes forward, by at most {} (ten years) at once.", duration(Span::LONGEST)),
        }
    }

    /// One of `items`, by a die with a face for each.
    pub fn roll_on<'a, T>(&mut self, hand: Hand, why: &str, items: &'a [T]) -> Played<Option<&'a T>> {
        if items.len() < 2 {
            return Ok(items.first());
        }
        let face = self.throw(hand, why, Pool::new(1, items.len() as u32))?.total;
        Ok(items.get(face as usize - 1))
    }
}
