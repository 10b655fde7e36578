//! The exact chance of every total, worked out and never sampled.

mod pools;

use super::{
    DiceError, Expr, Test,
    expr::{Node, Operator},
};
use crate::words::percent;

pub const MOST_TOTALS: usize = 1_000_000;
/// A step is about one multiplication and one addition.
pub const MOST_STEPS: u64 = 500_000_000;
/// What is left out of a group of exploding dice has less chance than this.
pub const TAIL: f64 = 1e-15;

/// Pairing two totals means sorting them afterwards, which is this much slower than a step.
const STEPS_A_PAIR: u64 = 200;
/// Likewise for making or copying one total.
const STEPS_A_TOTAL: u64 = 20;

/// Every possible total, lowest first. One too rare for an `f64` is still listed, with chance 0.
type Chances = Vec<(i64, f64)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    chances: Chances,
    /// Whether dice explode, so that the rarest totals are left out.
    pub cut_off: bool,
}

impl Expr {
    /// The odds of one roll, however many repeats there are.
    pub fn odds(&self) -> Result<Odds, DiceError> {
        let mut calculation = Calculation::default();
        Ok(Odds { chances: calculation.node(&self.root)?, cut_off: calculation.cut_off })
    }
}

impl Test {
    /// The chance to pass, as "45%" or "41.7%".
    pub fn chance(self) -> Result<String, DiceError> {
        let chance = Expr::from(self.pool).odds()?.at_least(self.needs - self.bonus);
        Ok(percent(chance).replace(".0%", "%"))
    }
}

impl Odds {
    /// Each possible total with its chance, lowest first.
    pub fn chances(&self) -> &[(i64, f64)] {
        &self.chances
    }

    pub fn range(&self) -> (i64, i64) {
        let total = |entry: Option<&(i64, f64)>| entry.map_or(0, |(total, _)| *total);
        (total(self.chances.first()), total(self.chances.last()))
    }

    pub fn mean(&self) -> f64 {
        let mass = careful_sum(self.chances.iter().map(|(_, chance)| *chance));
        careful_sum(self.chances.iter().map(|(total, chance)| *total as f64 * chance)) / mass
    }

    pub fn at_least(&self, total: i64) -> f64 {
        match self.chances.partition_point(|(lower, _)| *lower < total) {
            0 => 1.0,
            from => careful_sum(self.chances[from..].iter().map(|(_, chance)| *chance)).min(1.0),
        }
    }
}

/// Kahan's summation, since a million plain additions would lose the twelfth place.
fn careful_sum(terms: impl Iterator<Item = f64>) -> f64 {
    let (mut sum, mut lost) = (0.0, 0.0);
    for term in terms {
        let next = sum + (term - lost);
        (sum, lost) = (next, (next - sum) - (term - lost));
    }
    sum
}

/// Counts the work before it is done, so that too much is refused at once.
#[derive(Default)]
struct Calculation {
    steps: u64,
    cut_off: bool,
}

impl Calculation {
    /// Takes the product of `factors` from the allowance.
    fn spend<const N: usize>(&mut self, weight: u64, factors: [usize; N]) -> Result<(), DiceError> {
        let steps = factors.iter().fold(weight, |steps, factor| steps.saturating_mul(*factor as u64));
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS { Err(DiceError::TooMuchWork) } else { Ok(()) }
    }

    fn make_room(&mut self, totals: usize) -> Result<(), DiceError> {
        if totals > MOST_TOTALS { Err(DiceError::TooManyTotals) } else { self.spend(STEPS_A_TOTAL, [totals]) }
    }

    fn node(&mut self, node: &Node) -> Result<Chances, DiceError> {
        match node {
            Node::Number(value) => Ok(vec![(*value, 1.0)]),
            Node::Dice(pool) => self.pool(*pool),
            Node::Brackets(inner) => self.node(inner),
            Node::Negative(inner) => {
                let inner = self.node(inner)?;
                self.combine(&[(0, 1.0)], Operator::Subtract, &inner)
            }
            Node::Chain(first, rest) => rest.iter().try_fold(self.node(first)?, |left, (operator, right)| {
                let right = self.node(right)?;
                self.combine(&left, *operator, &right)
            }),
        }
    }

    fn combine(
        &mut self,
        left: &[(i64, f64)],
        operator: Operator,
        right: &[(i64, f64)],
    ) -> Result<Chances, DiceError> {
        let plain = |side: &[(i64, f64)]| side.iter().map(|(_, chance)| *chance).collect::<Vec<_>>();
        let (lowest, addend) = match (operator, unbroken(left), unbroken(right)) {
            (Operator::Add, Some((low, _)), Some((other, _))) => (operator.apply(low, other)?, plain(right)),
            (Operator::Subtract, Some((low, _)), Some((_, other))) => {
                (operator.apply(low, other)?, plain(right).into_iter().rev().collect())
            }
            _ => return self.pair_up(left, operator, right),
        };
        let sums = self.add(&plain(left), &addend)?.into_iter().zip(0..);
        sums.map(|(chance, above)| Ok((Operator::Add.apply(lowest, above)?, chance))).collect()
    }

    /// Tries every total of one side with every total of the other.
    fn pair_up(
        &mut self,
        left: &[(i64, f64)],
        operator: Operator,
        right: &[(i64, f64)],
    ) -> Result<Chances, DiceError> {
        if operator == Operator::Divide && right.len() > 1 && right.iter().any(|(total, _)| *total == 0) {
            return Err(DiceError::MayDivideByZero);
        }
        self.spend(STEPS_A_PAIR, [left.len(), right.len()])?;
        let mut pairs = Vec::with_capacity(left.len() * right.len());
        for (first, chance) in left {
            for (second, other) in right {
                pairs.push((operator.apply(*first, *second)?, chance * other));
            }
        }
        pairs.sort_unstable_by_key(|(total, _)| *total);
        let merged =
            |alike: &[(i64, f64)]| (alike[0].0, careful_sum(alike.iter().map(|(_, chance)| *chance)));
        let chances: Chances = pairs.chunk_by(|one, other| one.0 == other.0).map(merged).collect();
        if chances.len() > MOST_TOTALS { Err(DiceError::TooManyTotals) } else { Ok(chances) }
    }

    /// The sum of two runs of consecutive totals.
    fn add(&mut self, left: &[f64], right: &[f64]) -> Result<Vec<f64>, DiceError> {
        self.make_room(left.len() + right.len() - 1)?;
        self.spend(1, [left.len(), right.len()])?;
        Ok(convolve(left, right))
    }
}

/// Its lowest and highest totals, if it has every total between them.
fn unbroken(chances: &[(i64, f64)]) -> Option<(i64, i64)> {
    let (low, high) = (chances.first()?.0, chances.last()?.0);
    (high.abs_diff(low) == chances.len() as u64 - 1).then_some((low, high))
}

fn convolve(left: &[f64], right: &[f64]) -> Vec<f64> {
    // The longer goes inside, where the loop is vectorised.
    let (short, long) = if left.len() < right.len() { (left, right) } else { (right, left) };
    let mut sums = vec![0.0; short.len() + long.len() - 1];
    for (at, chance) in short.iter().enumerate() {
        sums[at..].iter_mut().zip(long).for_each(|(sum, other)| *sum += chance * other);
    }
    sums
}
