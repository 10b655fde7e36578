//! A dice expression, and rolling it.

use std::fmt;

use super::{DiceError, Pool, Throw};
use crate::words::saved_as_text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    pub(super) root: Node,
    /// How many times it is rolled, as in `6#3d6`.
    pub repeats: u32,
    /// For a chance such as 2 in 6: the highest total that means yes.
    pub at_most: Option<i64>,
    pub comment: String,
}

saved_as_text!(Expr);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Number(i64),
    Dice(Pool),
    Negative(Box<Node>),
    Brackets(Box<Node>),
    /// Operators of one precedence, from left to right.
    Chain(Box<Node>, Vec<(Operator, Node)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    pub(super) fn apply(self, left: i64, right: i64) -> Result<i64, DiceError> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => return Err(DiceError::DivideByZero),
            // Rounds down, where `/` would round towards zero.
            Self::Divide => left
                .checked_div(right)
                .map(|whole| whole - i64::from(left % right != 0 && (left < 0) != (right < 0))),
        }
        .ok_or(DiceError::Overflow)
    }

    fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "×",
            Self::Divide => "/",
        }
    }
}

/// One roll of an expression, with its working: `2d6 [3 4] + 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolled {
    pub total: i64,
    pub working: String,
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.working.is_empty() { Ok(()) } else { write!(f, "{} = {}", self.working, self.total) }
    }
}

impl Expr {
    pub fn number(value: i64) -> Self {
        Self { root: Node::Number(value), repeats: 1, at_most: None, comment: String::new() }
    }

    /// Works it out once, given each group's total.
    pub fn total<E: From<DiceError>>(&self, mut dice: impl FnMut(Pool) -> Result<i64, E>) -> Result<i64, E> {
        self.root.total(&mut dice)
    }

    /// Rolls it once, and keeps the working.
    pub fn roll<E: From<DiceError>>(
        &self,
        mut throw: impl FnMut(Pool) -> Result<Throw, E>,
    ) -> Result<Rolled, E> {
        let mut throws = Vec::new();
        let total = self.total(|pool| {
            let thrown = throw(pool)?;
            let total = thrown.total;
            throws.push(thrown);
            Ok::<_, E>(total)
        })?;
        Ok(Rolled { total, working: self.root.written(" ", &mut throws.iter()) })
    }

    /// Its parts, if it is one group of dice with at most a number added or taken away.
    pub fn as_pool_and_bonus(&self) -> Option<(Pool, i64)> {
        match &self.root {
            Node::Dice(pool) => Some((*pool, 0)),
            Node::Chain(first, rest) => match (&**first, &rest[..]) {
                (Node::Dice(pool), [(Operator::Add, Node::Number(bonus))]) => Some((*pool, *bonus)),
                (Node::Dice(pool), [(Operator::Subtract, Node::Number(bonus))]) => Some((*pool, -bonus)),
                _ => None,
            },
            _ => None,
        }
    }

    /// "yes" or "no", if it is a chance.
    pub fn answer(&self, total: i64) -> Option<&'static str> {
        self.at_most.map(|most| if total <= most { "yes" } else { "no" })
    }

    pub fn is_number(&self) -> bool {
        matches!(self.root, Node::Number(_))
    }

    /// Its value, if it has no dice in it.
    pub fn constant(&self) -> Option<i64> {
        self.total(|_| Err(DiceError::Count)).ok()
    }
}

impl From<Pool> for Expr {
    fn from(pool: Pool) -> Self {
        Self { root: Node::Dice(pool), ..Self::number(0) }
    }
}

impl Node {
    fn total<E: From<DiceError>>(&self, dice: &mut impl FnMut(Pool) -> Result<i64, E>) -> Result<i64, E> {
        match self {
            Self::Number(value) => Ok(*value),
            Self::Dice(pool) => dice(*pool),
            Self::Negative(inner) => Ok(Operator::Subtract.apply(0, inner.total(dice)?)?),
            Self::Brackets(inner) => inner.total(dice),
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.total(dice)?, |left, (operator, right)| {
                    Ok(operator.apply(left, right.total(dice)?)?)
                })
            }
        }
    }

    fn written(&self, gap: &str, throws: &mut std::slice::Iter<Throw>) -> String {
        match self {
            Self::Number(value) => value.to_string(),
            Self::Dice(pool) => {
                throws.next().map_or_else(|| pool.to_string(), |throw| format!("{pool} {throw}"))
            }
            Self::Negative(inner) => format!("-{}", inner.written(gap, throws)),
            Self::Brackets(inner) => format!("({})", inner.written(gap, throws)),
            Self::Chain(first, rest) => {
                rest.iter().fold(first.written(gap, throws), |left, (operator, right)| {
                    left + gap + operator.sign() + gap + &right.written(gap, throws)
                })
            }
        }
    }
}

impl fmt::Display for Expr {
    /// How the input was read, without its comment.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.repeats > 1 {
            write!(f, "{}#", self.repeats)?;
        }
        let written = |gap| self.root.written(gap, &mut [].iter());
        match (self.at_most, self.as_pool_and_bonus()) {
            (Some(chance), Some((die, _))) => write!(f, "{chance} in {}", die.sides),
            _ if Self::range(&written("")).is_some() => f.write_str(&written(" ")),
            _ => f.write_str(&written("")),
        }
    }
}
