//! Rolls dice during an action.
//!
//! A roll takes its faces from the first of these that has any: an answer to its question, the faces typed
//! after the attack roll (for that blow's damage), the dice typed after `rolled`, and the same roll when the
//! action was first played. Failing those, the roll is asked for if its roller uses real dice or this is a
//! preview, and otherwise the program rolls it. When an action is played again, faces that its old rolls no
//! longer need are used before any new ones. However the roll came out, it goes into the trace.

use super::{Asked, Asking, Given, Key, Question, RollOutcome, Stop, prelude::*, trace::take_first};
use crate::{
    core::model::RealDice,
    values::{
        TimeSpan,
        dice::{Rolled, Throw, Verdict},
        duration,
    },
};

/// Who would make a roll with real dice. With the `real-dice` setting, this decides whether it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RolledBy {
    /// Whoever runs this creature.
    Of(Id),
    Players,
    Referee,
    /// Rolls too many or too dull to ask for, such as each goblin's HP.
    Program,
}

/// What a roll is for: first the key under which it is saved, and then the prompt that asks for it.
#[derive(Clone, Copy)]
pub struct RollPurpose<'a>(pub &'a str, pub &'a str);

/// One finished roll, kept so that a screen can show its dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrown {
    pub prompt: String,
    pub pool: Pool,
    pub throw: Throw,
    /// Whether the program has just rolled any of the dice.
    pub was_rolled_by_program: bool,
}

/// How a roll is used, which decides what may be typed in answer to it.
#[derive(Clone, Copy)]
enum RollKind {
    /// The dice make a number, to which this bonus is added.
    Total(i64),
    /// The answer may be a bare "pass" or "fail".
    Test(Test),
    /// As `Test`, but the faces of the damage may follow, since players throw those along with the d20.
    Attack(Test),
    /// As `Total`, but the roll takes any faces that followed the attack roll just before it.
    AttackDamage(i64),
}

impl RollKind {
    fn test(self) -> Option<Test> {
        match self {
            Self::Test(test) | Self::Attack(test) => Some(test),
            Self::Total(_) | Self::AttackDamage(_) => None,
        }
    }

    fn bonus(self) -> i64 {
        match self {
            Self::Test(test) | Self::Attack(test) => test.bonus,
            Self::Total(bonus) | Self::AttackDamage(bonus) => bonus,
        }
    }
}

/// Where a roll's faces come from.
enum RollSource {
    /// An answer, the faces after an attack roll, or the trace gave this outcome.
    Known(RollOutcome),
    /// The faces are the next of those that were typed after `rolled`.
    Line,
    /// The faces are any that an earlier playing has left spare, and then new ones.
    Program,
}

/// The result of a roll: its dice, or only the word of the people who rolled it.
enum Resolution {
    Thrown(Throw),
    Passed(bool),
}

impl Resolution {
    /// The dice of a roll that is not a test. Only a test can be `Passed`, so the empty throw is never used.
    fn into_throw(self) -> Throw {
        match self {
            Self::Thrown(throw) => throw,
            Self::Passed(_) => Throw::default(),
        }
    }

    fn verdict(self, test: Test) -> Verdict {
        match self {
            Self::Thrown(throw) => test.judge(throw.total),
            Self::Passed(passed) => Verdict { natural: None, passed },
        }
    }
}

/// Adapts a `Play` to the `Dice` trait, so that the shared combat rules can roll through it.
pub(super) struct Roller<'a> {
    pub play: &'a mut Play,
    pub rolled_by: RolledBy,
    /// The words before a roll's name in its prompt: "Brom's" in "Brom's attack on Ogre".
    pub prefix: String,
    /// The words after a roll's name in its prompt: "on Ogre".
    pub suffix: String,
    /// Present if the roller is for a strike. Its test is then the attack, and its `roll_without_bonus` the damage.
    pub strike: Option<UnseenBonuses>,
}

/// The parts of a strike's bonuses that the attacker does not know of, which its questions leave out.
#[derive(Clone, Copy)]
pub(super) struct UnseenBonuses {
    pub attack: i64,
    pub damage: i64,
}

impl Roller<'_> {
    fn prompt(&self, key: &str) -> String {
        format!("{} {key} {}", self.prefix, self.suffix).trim_end().to_owned()
    }

    fn resolve(&mut self, key: &str, pool: Pool, kind: RollKind) -> Played<Resolution> {
        self.play.resolve_roll(self.rolled_by, RollPurpose(key, &self.prompt(key)), pool, kind)
    }
}

impl Dice for Roller<'_> {
    type Stop = Stop;

    fn roll(&mut self, pool: Pool, key: &'static str) -> Played<i64> {
        Ok(self.resolve(key, pool, RollKind::Total(0))?.into_throw().total)
    }

    fn roll_without_bonus(&mut self, pool: Pool, bonus: i64, key: &'static str) -> Played<i64> {
        let kind = match self.strike {
            Some(unseen) => RollKind::AttackDamage(bonus - unseen.damage),
            None => RollKind::Total(bonus),
        };
        Ok(self.resolve(key, pool, kind)?.into_throw().total)
    }

    fn amount(&mut self, dice: &Expr, key: &'static str) -> Played<Rolled> {
        self.play.amount(self.rolled_by, RollPurpose(key, &self.prompt(key)), dice)
    }

    fn test(&mut self, test: Test, key: &'static str) -> Played<Verdict> {
        let kind = match self.strike {
            Some(unseen) => RollKind::Attack(Test { bonus: test.bonus - unseen.attack, ..test }),
            None => RollKind::Test(test),
        };
        Ok(self.resolve(key, test.pool, kind)?.verdict(test))
    }
}

/// Reads the answer to a roll: its faces, their total, `=17` for a total with the bonus, or a test's result.
fn read_outcome(typed: &str, pool: Pool, kind: RollKind) -> Result<RollOutcome, Refusal> {
    let typed = typed.trim().to_lowercase();
    if kind.test().is_some() {
        match typed.as_str() {
            "hit" | "h" | "pass" | "yes" | "y" => return Ok(RollOutcome::Passed(true)),
            "miss" | "m" | "fail" | "no" | "n" => return Ok(RollOutcome::Passed(false)),
            _ => {}
        }
    }
    if let Some(total) = typed.strip_prefix('=') {
        let bonus = kind.bonus();
        let (least, most) = (i64::from(pool.kept()) + bonus, pool.maximum() + bonus);
        let total = total.parse::<Bounded<-1_000_000_000, 1_000_000_000>>()?.get();
        if total < least || (total > most && !pool.explode) {
            refuse!("{pool}{bonus:+} cannot come to {total}: its total is {least} to {most}.");
        }
        return Ok(RollOutcome::Faces([total - bonus].into()));
    }
    // Three dice can be typed as `345`, since that cannot be their total.
    let digits: Option<Vec<i64>> = typed.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect();
    if let Some(digits) = digits.filter(|digits| digits.len() == pool.count as usize && pool.count > 1)
        && !pool.explode
        && digits.iter().all(|face| (1..=i64::from(pool.sides)).contains(face))
        && typed.parse::<i64>().is_ok_and(|total| total > pool.maximum())
    {
        return Ok(RollOutcome::Faces(digits.into()));
    }
    match typed
        .split([' ', ',', '+'])
        .filter(|word| !word.is_empty())
        .map(str::parse)
        .collect::<Result<Vec<i64>, _>>()
    {
        // One number may be the total, but a few faces would leave the program to roll the rest unseen.
        Ok(faces) if kind.test().is_none() && faces.len() > 1 && faces.len() < pool.count as usize => {
            refuse!("{pool} needs {} faces, or their total.", pool.count)
        }
        Ok(faces) => Ok(RollOutcome::Faces(faces.into())),
        Err(_) => refuse!("'{}' is not a roll. Type the faces or their total.", text::excerpt(&typed)),
    }
}

impl Play {
    /// Whether a roll that has no faces yet stops the action with a question.
    fn asks_for_roll(&self, rolled_by: RolledBy) -> bool {
        // A preview stops at the program's own rolls too, but not while answers remain. Those are for later questions,
        // which the preview has to reach.
        let precedes_answers = rolled_by == RolledBy::Program && !self.answers.is_empty();
        if self.rolls_rest || precedes_answers {
            return false;
        }
        let by_players =
            rolled_by == RolledBy::Players || matches!(rolled_by, RolledBy::Of(id) if self.is_friend(id));
        match (self.asking, self.settings.real_dice) {
            (Asking::Preview | Asking::NextStep, _) => true,
            _ if rolled_by == RolledBy::Program => false,
            (Asking::Never, _) | (Asking::AsNeeded, RealDice::Off) => false,
            (Asking::AsNeeded, RealDice::Players) => by_players,
            (Asking::AsNeeded, RealDice::All) | (Asking::Everything, _) => true,
        }
    }

    /// Takes this roll out of the earlier trace. An exact key wins over one that serves any creature.
    fn take_earlier_roll(&mut self, key: &Key, dice: &str) -> Option<RollOutcome> {
        let rolls = &mut self.earlier.rolls;
        let roll = take_first(rolls, |saved, (saved_dice, _)| saved == key && saved_dice == dice)
            .or_else(|| take_first(rolls, |saved, (saved_dice, _)| saved.serves(key) && saved_dice == dice));
        roll.map(|(_, outcome)| outcome)
    }

    /// Chooses where a roll's faces come from, in the order that the head of this file gives, or stops to ask for them.
    fn source_of_roll(
        &mut self,
        rolled_by: RolledBy,
        key: &Key,
        prompt: &str,
        pool: Pool,
        kind: RollKind,
    ) -> Played<RollSource> {
        // These two serve this roll or none, so they are taken even if another source wins.
        let earlier = self.take_earlier_roll(key, &pool.to_string());
        let damage_faces = std::mem::take(&mut self.damage_faces);
        match self.take_answer(key) {
            Some(Given::Typed(typed)) if !typed.trim().is_empty() => {
                return Ok(RollSource::Known(read_outcome(&typed, pool, kind)?));
            }
            // Any other answer leaves the roll to the line's dice or the program's.
            Some(given) => {
                self.rolls_rest |= given == Given::RollTheRest;
                return Ok(if self.typed_faces.is_empty() { RollSource::Program } else { RollSource::Line });
            }
            None => {}
        }
        if matches!(kind, RollKind::AttackDamage(_)) && !damage_faces.is_empty() {
            return Ok(RollSource::Known(RollOutcome::Faces(damage_faces)));
        }
        // One number is a total, and more are faces. A preview with too few faces stops here, as it would with none.
        let has_too_few =
            self.asking.is_preview() && (2..pool.count as usize).contains(&self.typed_faces.len());
        if !self.typed_faces.is_empty() && !has_too_few {
            return Ok(RollSource::Line);
        }
        // A bare pass or fail can answer only a test.
        let fits = |outcome: &RollOutcome| kind.test().is_some() || matches!(outcome, RollOutcome::Faces(_));
        if let Some(outcome) = earlier.filter(fits) {
            return Ok(RollSource::Known(outcome));
        }
        if self.asks_for_roll(rolled_by) {
            let asked = Asked::Roll { pool, bonus: kind.bonus(), test: kind.test() };
            return Err(Stop::Ask(Box::new(Question { key: key.clone(), prompt: prompt.into(), asked })));
        }
        Ok(if has_too_few { RollSource::Line } else { RollSource::Program })
    }

    /// Makes one roll and records it in the trace. Every other way to roll comes through here.
    fn resolve_roll(
        &mut self,
        rolled_by: RolledBy,
        RollPurpose(key, prompt): RollPurpose,
        pool: Pool,
        kind: RollKind,
    ) -> Played<Resolution> {
        if pool.count == 0 {
            return Ok(Resolution::Thrown(Throw::default()));
        }
        let creature = if let RolledBy::Of(id) = rolled_by { Some(id) } else { None };
        let key = Key(key.to_owned().into(), creature);
        let stream_before = self.rng.stream();
        let throw = match self.source_of_roll(rolled_by, &key, prompt, pool, kind)? {
            RollSource::Known(RollOutcome::Passed(passed)) => {
                self.trace.rolls.push_back((key, (pool.to_string(), RollOutcome::Passed(passed))));
                return Ok(Resolution::Passed(passed));
            }
            RollSource::Known(RollOutcome::Faces(mut faces)) => {
                let throw = pool.throw(&mut faces, &mut self.rng)?;
                if let RollKind::Attack(_) = kind {
                    self.damage_faces = faces;
                } else if !faces.is_empty() {
                    refuse!("That is more faces than {pool} has.");
                }
                throw
            }
            RollSource::Program => pool.throw(&mut self.earlier.spare, &mut self.rng)?,
            RollSource::Line => pool.throw(&mut self.typed_faces, &mut self.rng)?,
        };
        self.trace.rolls.push_back((key, (pool.to_string(), RollOutcome::Faces(throw.faces()))));
        let was_rolled_by_program = self.rng.stream() != stream_before;
        self.throws.push(Thrown {
            prompt: prompt.to_owned(),
            pool,
            throw: throw.clone(),
            was_rolled_by_program,
        });
        Ok(Resolution::Thrown(throw))
    }

    pub fn throw(&mut self, rolled_by: RolledBy, purpose: RollPurpose, pool: Pool) -> Played<Throw> {
        Ok(self.resolve_roll(rolled_by, purpose, pool, RollKind::Total(0))?.into_throw())
    }

    /// Rolls a test. The question leaves out the `unseen` part of the bonus, which is added to the answer.
    pub fn test(
        &mut self,
        rolled_by: RolledBy,
        purpose: RollPurpose,
        test: Test,
        unseen: i64,
    ) -> Played<Verdict> {
        let shown = Test { bonus: test.bonus - unseen, ..test };
        Ok(self.resolve_roll(rolled_by, purpose, test.pool, RollKind::Test(shown))?.verdict(test))
    }

    /// Rolls a d20 test that must exceed `dc`. Returns whether it passed, and its arithmetic in words.
    pub fn contest(
        &mut self,
        rolled_by: RolledBy,
        purpose: RollPurpose,
        bonus: &Sum,
        dc: i64,
    ) -> Played<(bool, String)> {
        let verdict = self.test(rolled_by, purpose, Test::over(dc, bonus.total()), bonus.unseen())?;
        Ok((verdict.passed, bonus.describe_test(verdict)))
    }

    /// Rolls an expression. Each of its pools is a roll of its own, under the same key.
    pub fn roll(&mut self, rolled_by: RolledBy, purpose: RollPurpose, dice: &Expr) -> Played<Rolled> {
        let kind = RollKind::Total(dice.as_pool_and_bonus().map_or(0, |(_, bonus)| bonus));
        dice.roll(|pool| Ok(self.resolve_roll(rolled_by, purpose, pool, kind)?.into_throw()))
    }

    /// Rolls a quantity from 0 to a thousand million. The arithmetic is empty for a plain number.
    pub fn amount(&mut self, rolled_by: RolledBy, purpose: RollPurpose, dice: &Expr) -> Played<Rolled> {
        let mut rolled = self.roll(rolled_by, purpose, dice)?;
        rolled.total = Amount::try_from(rolled.total.max(0))?.get();
        if dice.is_number() {
            rolled.arithmetic.clear();
        }
        Ok(rolled)
    }

    /// Rolls any dice in a span of time, and returns its length in seconds.
    pub fn seconds(&mut self, rolled_by: RolledBy, purpose: RollPurpose, span: &TimeSpan) -> Played<i64> {
        let count = self.roll(rolled_by, purpose, &span.count)?.total;
        match count.checked_mul(span.unit_seconds(self.settings.round_seconds.get())) {
            Some(seconds @ 0..=TimeSpan::LONGEST) => Ok(seconds),
            _ => {
                refuse!("Time goes forward, by at most {} (ten years) at once.", duration(TimeSpan::LONGEST))
            }
        }
    }

    /// Picks one of `items`, by a die that has a face for each.
    pub fn roll_on<'a, T>(
        &mut self,
        rolled_by: RolledBy,
        purpose: RollPurpose,
        items: &'a [T],
    ) -> Played<Option<&'a T>> {
        if items.len() < 2 {
            return Ok(items.first());
        }
        let face = self.throw(rolled_by, purpose, Pool::new(1, items.len() as u32))?.total;
        Ok(items.get(face as usize - 1))
    }
}
