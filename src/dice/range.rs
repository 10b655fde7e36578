//! The dice that an old book means by a range such as 2-12.

use super::{
    Expr, MOST_DICE, MOST_SIDES, Pool,
    expr::{Node, Operator},
};
use crate::{bounded::Amount, words::DASHES};

const REAL_DICE: [i64; 8] = [100, 20, 12, 10, 8, 6, 4, 3];

impl Expr {
    /// Two rising numbers, joined by a dash with no spaces, or by "to".
    pub fn range(text: &str) -> Option<Self> {
        let (low, high) = text.split_once(" to ").or_else(|| text.split_once(DASHES))?;
        let number =
            |text: &str| text.parse::<Amount>().ok().filter(|_| !text.contains([' ', '+'])).map(Amount::get);
        let (low, high) = (number(low)?, number(high)?);
        Some(Self { root: between(low, high).filter(|_| low < high)?, ..Self::number(0) })
    }
}

fn dice(count: i64, sides: i64, operator: Operator, number: i64) -> Option<Node> {
    let fits = (1..=MOST_DICE.into()).contains(&count) && (1..=MOST_SIDES.into()).contains(&sides);
    let pool = Node::Dice(fits.then(|| Pool::new(count as u32, sides as u32))?);
    let operator = if number < 0 { Operator::Subtract } else { operator };
    let idle = number == i64::from(operator == Operator::Multiply);
    Some(if idle { pool } else { Node::Chain(Box::new(pool), vec![(operator, Node::Number(number.abs()))]) })
}

fn between(low: i64, high: i64) -> Option<Node> {
    let plain = |scale: i64| {
        let sides = REAL_DICE.into_iter().find(|sides| low * sides == high)?;
        dice(low / scale, sides, Operator::Multiply, scale)
    };
    let scales = (0..10).rev().map(|power| 10_i64.pow(power));
    let tens = scales.into_iter().find(|scale| low % scale == 0 && high % scale == 0)?;
    let spread = high - low;
    let fewest = || {
        let sides = REAL_DICE.into_iter().find(|sides| spread % (sides - 1) == 0)?;
        dice(spread / (sides - 1), sides, Operator::Add, low - spread / (sides - 1))
    };
    let one_die = || dice(1, spread + 1, Operator::Add, low - 1);
    if low == 1 { one_die() } else { plain(tens).or_else(fewest).or_else(one_die) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_the_dice_of_the_books() {
        for (range, dice) in [
            ("1-7", "1d7"),
            ("2-12", "2d6"),
            ("3–18", "3d6"),
            ("100-600", "1d6×100"),
            ("1,000-6,000", "1d6×1000"),
            ("30-300", "3d10×10"),
            ("2-7", "1d6+1"),
            ("4-14", "2d6+2"),
            ("0-3", "1d4-1"),
            ("2-3", "1d2+1"),
            ("2 to 8", "2d4"),
            ("2-8 orcs", "2d4"),
            ("7-2", "7-2"),
            ("2 - 7", "2 - 7"),
            ("1-6+1", "1-6+1"),
            ("1-66", "1d066"),
        ] {
            let read: Expr = range.parse().unwrap();
            assert_eq!(read.to_string(), dice);
            assert_eq!(dice.parse::<Expr>().unwrap().root, read.root);
        }
    }
}
