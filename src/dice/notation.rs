//! Reads the dice language.

use std::str::FromStr;

use super::{
    DEEPEST, DiceError, Keep, LONGEST, MOST_DICE, MOST_SIDES, Pool,
    expr::{Expr, Node, Operator},
};
use crate::words::excerpt;

const MINUS: [&str; 3] = ["-", "−", "–"];

struct Reader<'a> {
    whole: &'a str,
    rest: &'a str,
    dice: u64,
}

impl FromStr for Expr {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        if text.chars().nth(LONGEST).is_some() {
            return Err(DiceError::TooLong);
        }
        let mut reader = Reader { whole: text.trim(), rest: text, dice: 0 };
        let repeats = match reader.number()? {
            Some(count) if reader.eat("#") => count,
            _ => {
                reader.rest = text;
                1
            }
        };
        let root = reader.sum(0)?;
        let repeats = within(repeats, MOST_DICE).ok_or(DiceError::Count)?;
        if reader.dice * u64::from(repeats) > u64::from(MOST_DICE) {
            return Err(DiceError::Count);
        }
        Ok(Self { root, repeats, comment: reader.comment()?.to_owned() })
    }
}

fn within(number: i64, most: u32) -> Option<u32> {
    u32::try_from(number).ok().filter(|number| (1..=most).contains(number))
}

fn after<'a>(text: &'a str, token: &str) -> Option<&'a str> {
    let (head, rest) = text.trim_start().split_at_checked(token.len())?;
    head.eq_ignore_ascii_case(token).then_some(rest)
}

fn starts_dice(text: &str) -> bool {
    after(text, "d")
        .is_some_and(|sides| sides.trim_start().starts_with(|c: char| c == '%' || c.is_ascii_digit()))
}

impl<'a> Reader<'a> {
    fn expected(&self, expected: &'static str) -> DiceError {
        DiceError::Syntax { text: excerpt(self.whole), expected }
    }

    fn eat(&mut self, token: &str) -> bool {
        after(self.rest, token).map(|rest| self.rest = rest).is_some()
    }

    /// Letters are notation only when they do not begin a word of the comment.
    fn eat_letters(&mut self, token: &str) -> bool {
        let alone = |rest: &str| {
            let rest = after(rest, "x").unwrap_or(rest);
            !rest.starts_with(char::is_alphabetic) || starts_dice(rest)
        };
        after(self.rest, token).is_some_and(alone) && self.eat(token)
    }

    fn digits(&mut self) -> Result<Option<i64>, DiceError> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        if digits.is_empty() { Ok(None) } else { digits.parse().map(Some).map_err(|_| DiceError::Overflow) }
    }

    fn number(&mut self) -> Result<Option<i64>, DiceError> {
        self.rest = self.rest.trim_start();
        self.digits()
    }

    fn minus(&mut self) -> bool {
        MINUS.iter().any(|sign| self.eat(sign))
    }

    fn chain(
        &mut self,
        operator: fn(&mut Self) -> Option<Operator>,
        mut operand: impl FnMut(&mut Self) -> Result<Node, DiceError>,
    ) -> Result<Node, DiceError> {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(operator) = operator(self) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { Node::Chain(Box::new(first), rest) })
    }

    fn sum(&mut self, depth: usize) -> Result<Node, DiceError> {
        let plus_or_minus = |reader: &mut Self| {
            if reader.eat("+") { Some(Operator::Add) } else { reader.minus().then_some(Operator::Subtract) }
        };
        let times_or_over = |reader: &mut Self| {
            if reader.eat("*") || reader.eat("×") || reader.eat_letters("x") {
                Some(Operator::Multiply)
            } else {
                reader.eat("/").then_some(Operator::Divide)
            }
        };
        self.chain(plus_or_minus, |reader| reader.chain(times_or_over, |reader| reader.signed(depth)))
    }

    fn signed(&mut self, depth: usize) -> Result<Node, DiceError> {
        if self.minus() { Ok(Node::Negative(Box::new(self.atom(depth)?))) } else { self.atom(depth) }
    }

    fn atom(&mut self, depth: usize) -> Result<Node, DiceError> {
        if self.eat("(") {
            if depth == DEEPEST {
                return Err(DiceError::TooDeep);
            }
            let inner = Node::Brackets(Box::new(self.sum(depth + 1)?));
            return if self.eat(")") { Ok(inner) } else { Err(self.expected("a closing bracket")) };
        }
        let number = self.number()?;
        if starts_dice(self.rest) && self.eat("d") {
            return self.pool(number.unwrap_or(1)).map(Node::Dice);
        }
        number.map(Node::Number).ok_or_else(|| self.expected("a number or a die"))
    }

    fn pool(&mut self, count: i64) -> Result<Pool, DiceError> {
        let count = within(count, MOST_DICE).ok_or(DiceError::Count)?;
        let sides = if self.eat("%") { 100 } else { self.number()?.unwrap_or(0) };
        let sides = within(sides, MOST_SIDES).ok_or(DiceError::Sides)?;
        self.dice += u64::from(count);
        let early = self.eat("!");
        let keep = self.keep(count)?;
        let explode = early || self.eat("!");
        if explode && sides == 1 {
            return Err(DiceError::Endless);
        }
        Ok(Pool { count, sides, explode, keep })
    }

    fn keep(&mut self, count: u32) -> Result<Keep, DiceError> {
        let Some(token) = ["kh", "kl", "dh", "dl", "k"].into_iter().find(|token| self.eat_letters(token))
        else {
            return Ok(Keep::All);
        };
        let spaced = self.rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let asked = if spaced { self.number()? } else { None }.unwrap_or(1);
        let kept = if token.starts_with('d') { i64::from(count) - asked } else { asked };
        let kept = within(kept, count).ok_or(DiceError::Keep(asked.try_into().unwrap_or(u32::MAX), count))?;
        Ok(if matches!(token, "kl" | "dh") { Keep::Lowest(kept) } else { Keep::Highest(kept) })
    }

    /// Whatever might be a slip in the dice themselves is no comment.
    fn comment(&self) -> Result<&'a str, DiceError> {
        let comment = self.rest.trim();
        let wordy =
            comment.starts_with(|c: char| c.is_alphabetic() || c == '#' || c == '[') && !starts_dice(comment);
        if comment.is_empty() || (wordy && self.rest.starts_with(char::is_whitespace)) {
            Ok(comment.trim_start_matches('#').trim())
        } else {
            Err(self.expected("+, -, * or /, or a space and a comment"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Rng, Stream};

    fn rolled(text: &str, faces: &[i64]) -> Result<String, DiceError> {
        let (mut typed, mut rng) = (faces.iter().copied().collect(), Rng::new(Stream::new(0)));
        Ok(text.parse::<Expr>()?.roll(|pool| pool.throw(&mut typed, &mut rng))?.to_string())
    }

    #[test]
    fn shows_how_it_read_the_input_and_every_face() {
        for (text, faces, shown) in [
            ("1D20+4 perception", &[20][..], "1d20 [20] + 4 = 24"),
            ("3d6x10", &[1, 1, 1], "3d6 [1 1 1] × 10 = 30"),
            ("3 d6 × 10 xp", &[18], "3d6 [=18] × 10 = 180"),
            ("d%", &[100], "1d100 [100] = 100"),
            ("4d6k3", &[1, 5, 2, 6], "4d6kh3 [(1) 5 2 6] = 13"),
            ("4d6dl", &[1, 5, 2, 6], "4d6kh3 [(1) 5 2 6] = 13"),
            ("2d20kl damage", &[3, 9], "2d20kl1 [3 (9)] = 3"),
            ("3d6dh2", &[3, 2, 5], "3d6kl1 [(3) 2 (5)] = 2"),
            ("2d6 kobolds", &[3, 2], "2d6 [3 2] = 5"),
            ("d6!", &[6, 6, 2], "1d6! [6!6!2] = 14"),
            ("−d4 / 2", &[3], "-1d4 [3] / 2 = -2"),
            ("(d6+1)*2-10/-4", &[2], "(1d6 [2] + 1) × 2 - 10 / -4 = 9"),
        ] {
            assert_eq!(rolled(text, faces).as_deref(), Ok(shown), "{text}");
        }
    }

    #[test]
    fn repeats_and_comments_are_kept() {
        let expr: Expr = "6#3d6 in order".parse().unwrap();
        assert_eq!((expr.repeats, expr.comment.as_str()), (6, "in order"));
    }

    #[test]
    fn refuses_the_absurd() {
        let deep = format!("{}1{}", "(".repeat(33), ")".repeat(33));
        for (text, error) in [
            ("d1!", DiceError::Endless),
            ("1d0", DiceError::Sides),
            ("d1000001", DiceError::Sides),
            ("99999999999d6", DiceError::Count),
            ("2#5001d6", DiceError::Count),
            ("2d6kh3", DiceError::Keep(3, 2)),
            ("1/0", DiceError::DivideByZero),
            ("9999999999*9999999999", DiceError::Overflow),
            (&deep, DiceError::TooDeep),
            (&"1+".repeat(501), DiceError::TooLong),
        ] {
            assert_eq!(rolled(text, &[]), Err(error), "{text}");
        }
        for text in ["", "d", "2d6+", "2d6 4", "d20 d6", "2d6foo", "(1", "1.5"] {
            assert!(matches!(rolled(text, &[]), Err(DiceError::Syntax { .. })), "{text}");
        }
    }

    #[test]
    fn refuses_impossible_real_dice() {
        for (text, faces) in [("d20", &[21][..]), ("3d6", &[2]), ("3d6", &[7, 1, 1]), ("d6!", &[12])] {
            assert!(matches!(rolled(text, faces), Err(DiceError::Impossible { .. })), "{text}");
        }
    }
}
