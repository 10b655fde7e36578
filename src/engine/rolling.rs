//! Rolls during an action.
//!
//! A roll takes its faces from the first of these that has any: an answer to its question, the dice
//! typed after `rolled`, and the same roll when the action was first played. Failing those it is
//! asked for, if this hand rolls real dice or this is a preview, and otherwise the program rolls it.
//! However it came out, it goes into the trace.

use super::{Asked, Asking, Call, Given, Key, Question, Stop, action, prelude::*};
use crate::{
    content::{Span, duration},
    dice::{Rolled, Throw, Verdict},
    model::RealDice,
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

/// The table as `Dice`, so that a shared rule can roll on it.
pub(super) struct Roller<'a, R: Rules> {
    pub play: &'a mut Play<R>,
    pub hand: Hand,
    /// The words round a roll's name in its question, as in "Brom's attack on Ogre".
    pub before: String,
    pub after: String,
    /// What is added that the roller does not know of, and so is left out of the question.
    pub on_test: i64,
    pub on_amount: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrown {
    pub why: String,
    pub pool: Pool,
    pub throw: Throw,
    /// Whether the program has just rolled any of it.
    pub is_fresh: bool,
}

/// A roll's key, and the prompt that asks for it.
pub struct Why<'a>(pub &'a str, pub &'a str);

impl<R: Rules> Roller<'_, R> {
    fn prompt(&self, why: &str) -> String {
        format!("{} {why} {}", self.before, self.after).trim_end().to_owned()
    }
}

impl<R: Rules> Dice for Roller<'_, R> {
    type Stop = Stop;

    fn roll(&mut self, pool: Pool, why: &'static str) -> Played<i64> {
        Ok(self.play.throw(self.hand, Why(why, &self.prompt(why)), pool)?.total)
    }

    fn roll_before(&mut self, pool: Pool, bonus: i64, why: &'static str) -> Played<i64> {
        Ok(self
            .play
            .resolve(self.hand, Why(why, &self.prompt(why)), pool, bonus - self.on_amount, None)?
            .unwrap_or_default()
            .total)
    }

    fn amount(&mut self, dice: &Expr, why: &'static str) -> Played<Rolled> {
        self.play.amount(self.hand, Why(why, &self.prompt(why)), dice)
    }

    fn test(&mut self, test: Test, why: &'static str) -> Played<Verdict> {
        self.play.test(self.hand, Why(why, &self.prompt(why)), test, self.on_test)
    }
}

/// The table may give faces, their total, `=17` for a total with the bonus, or the result of a test.
fn read_call(typed: &str, pool: Pool, bonus: i64, test: Option<Test>) -> Result<Call, Refusal> {
    let typed = typed.trim().to_lowercase();
    match (typed.as_str(), typed.strip_prefix('='), test) {
        ("hit" | "h" | "pass" | "yes" | "y", _, Some(_)) => Ok(Call::Passed(true)),
        ("miss" | "m" | "fail" | "no" | "n", _, Some(_)) => Ok(Call::Passed(false)),
        (_, Some(total), _) => {
            let (least, most) = (i64::from(pool.kept()) + bonus, pool.maximum() + bonus);
            match total.parse::<Bounded<-1_000_000_000, 1_000_000_000>>()?.get() {
                total if total >= least && (total <= most || pool.explode) => {
                    Ok(Call::Faces([total - bonus].into()))
                }
                total => refuse!("{pool}{bonus:+} cannot come to {total}: its total is {least} to {most}."),
            }
        }
        _ => match typed.split([' ', ',', '+']).filter(|word| !word.is_empty()).map(str::parse).collect() {
            Ok(faces) => Ok(Call::Faces(faces)),
            Err(_) => refuse!("'{}' is not a roll. Type the faces or their total.", words::excerpt(&typed)),
        },
    }
}

impl<R: Rules> Play<R> {
    fn asks_for(&self, hand: Hand) -> bool {
        let players = hand == Hand::Players || matches!(hand, Hand::Of(id) if self.is_friend(id));
        match (self.asking, self.settings.real_dice) {
            (Asking::Preview | Asking::NextStep, _) => true,
            _ if hand == Hand::Program || self.rolls_rest => false,
            (Asking::Never, _) | (Asking::AsNeeded, RealDice::Off) => false,
            (Asking::AsNeeded, RealDice::Players) => players,
            (Asking::AsNeeded, RealDice::All) | (Asking::Everything, _) => true,
        }
    }

    /// The throw, or else whether the table called it a pass.
    fn resolve(
        &mut self,
        hand: Hand,
        Why(what, prompt): Why,
        pool: Pool,
        bonus: i64,
        test: Option<Test>,
    ) -> Played<Result<Throw, bool>> {
        if pool.count == 0 {
            return Ok(Ok(Throw::default()));
        }
        let (key, dice) = (
            Key(what.to_owned().into(), if let Hand::Of(id) = hand { Some(id) } else { None }),
            pool.to_string(),
        );
        // A preview of a wizard follows it past the rolls that it would not ask for.
        let passed_over = self.rolls_rest || (hand == Hand::Program && !self.answers.is_empty());
        let earlier =
            action::take(&mut self.earlier.rolls, |own, (own_dice, _)| *own == key && *own_dice == dice)
                .or_else(|| {
                    action::take(&mut self.earlier.rolls, |own, (own_dice, _)| {
                        own.serves(&key) && *own_dice == dice
                    })
                });
        let earlier = earlier
            .map(|(_, call)| call)
            .filter(|call| self.typed.is_empty() && (test.is_some() || matches!(call, Call::Faces(_))));
        // A preview must not roll the faces that a line leaves out.
        if self.asking.is_preview() && (2..pool.count as usize).contains(&self.typed.len()) {
            self.typed.clear();
        }
        let dice_before = self.rng.stream();
        // Players throw the damage with the d20, and call both.
        let called = std::mem::take(&mut self.damage_faces);
        let call = match self.answer(&key) {
            Some(Given::Typed(typed)) if !typed.trim().is_empty() => {
                Some(read_call(&typed, pool, bonus, test)?)
            }
            Some(given) => {
                self.rolls_rest |= given == Given::RollTheRest;
                None
            }
            None if what == "damage" && !called.is_empty() => Some(Call::Faces(called)),
            None if earlier.is_some() => earlier,
            None if self.typed.is_empty() && !passed_over && self.asks_for(hand) => {
                return Err(Stop::Ask(Box::new(Question {
                    key,
                    prompt: prompt.into(),
                    asked: Asked::Roll { pool, bonus, test },
                })));
            }
            None => None,
        };
        let throw = match call {
            Some(Call::Passed(passed)) => {
                self.trace.rolls.push_back((key, (dice, Call::Passed(passed))));
                return Ok(Err(passed));
            }
            Some(Call::Faces(mut faces)) => {
                let throw = pool.throw(&mut faces, &mut self.rng)?;
                if test.is_some() && matches!(what, "attack" | "second attack") {
                    self.damage_faces = faces;
                } else if !faces.is_empty() {
                    refuse!("That is more faces than {pool} has.");
                }
                throw
            }
            None if self.typed.is_empty() => pool.throw(&mut self.earlier.spare, &mut self.rng)?,
            None => pool.throw(&mut self.typed, &mut self.rng)?,
        };
        self.trace.rolls.push_back((key, (dice, Call::Faces(throw.faces()))));
        self.throws.push(Thrown {
            why: prompt.to_owned(),
            pool,
            throw: throw.clone(),
            is_fresh: self.rng.stream() != dice_before,
        });
        Ok(Ok(throw))
    }

    pub fn throw(&mut self, hand: Hand, why: Why, pool: Pool) -> Played<Throw> {
        Ok(self.resolve(hand, why, pool, 0, None)?.unwrap_or_default())
    }

    /// The question leaves out the `unseen` part of the bonus, so a total that is called gets it added.
    pub fn test(&mut self, hand: Hand, why: Why, test: Test, unseen: i64) -> Played<Verdict> {
        let shown = Test { bonus: test.bonus - unseen, ..test };
        let thrown = self.resolve(hand, why, test.pool, shown.bonus, Some(shown))?;
        Ok(thrown.map_or_else(|passed| Verdict { natural: None, passed }, |throw| test.judge(throw.total)))
    }

    /// Makes a d20 test, and returns whether it passed with its arithmetic.
    pub fn contest(&mut self, hand: Hand, why: Why, bonus: &Sum, dc: i64) -> Played<(bool, String)> {
        let verdict = self.test(hand, why, Test::over(dc, bonus.total()), bonus.unseen())?;
        Ok((verdict.passed, bonus.judged(verdict)))
    }

    pub fn roll(&mut self, hand: Hand, Why(what, prompt): Why, dice: &Expr) -> Played<Rolled> {
        let bonus = dice.as_pool_and_bonus().map_or(0, |(_, bonus)| bonus);
        dice.roll(|pool| Ok(self.resolve(hand, Why(what, prompt), pool, bonus, None)?.unwrap_or_default()))
    }

    /// From 0 to a thousand million. The working is empty for a plain number.
    pub fn amount(&mut self, hand: Hand, why: Why, dice: &Expr) -> Played<Rolled> {
        let Rolled { total, working } = self.roll(hand, why, dice)?;
        Ok(Rolled {
            total: Amount::try_from(total.max(0))?.get(),
            working: if dice.is_number() { String::new() } else { working },
        })
    }

    /// A span in seconds, with any dice rolled.
    pub fn seconds(&mut self, hand: Hand, why: Why, span: &Span) -> Played<i64> {
        let count = self.roll(hand, why, &span.count)?.total;
        match count.checked_mul(span.unit_seconds(self.settings.round_seconds.get())) {
            Some(seconds @ 0..=Span::LONGEST) => Ok(seconds),
            _ => refuse!("Time goes forward, by at most {} (ten years) at once.", duration(Span::LONGEST)),
        }
    }

    /// One of `items`, by a die with a face for each.
    pub fn roll_on<'a, T>(&mut self, hand: Hand, why: Why, items: &'a [T]) -> Played<Option<&'a T>> {
        if items.len() < 2 {
            return Ok(items.first());
        }
        let face = self.throw(hand, why, Pool::new(1, items.len() as u32))?.total;
        Ok(items.get(face as usize - 1))
    }
}
