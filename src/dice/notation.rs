//! Reads the dice language.

use std::str::FromStr;

use super::{
    DEEPEST, DiceError, Keep, LONGEST, MOST_DICE, MOST_SIDES, Pool,
    expr::{Expr, Node, Operator},
};
use crate::words::{self, DASHES, excerpt};

/// They would change the roll, so no comment may hold them unless it follows `#`.
const NOT_COMMENTS: &[&str] = &[
    "plus",
    "minus",
    "times",
    "x",
    "twice",
    "thrice",
    "double",
    "doubled",
    "half",
    "halved",
    "divided",
    "lowest",
    "highest",
    "reroll",
    "rerolling",
    "advantage",
    "disadvantage",
    "adv",
    "dis",
    "explode",
    "exploding",
];

/// The words that pick the high dice of a pool, as in "2d6 take the higher".
const HIGH: &[&str] = &[
    "highest", "higher", "high", "best", "better", "top", "greatest", "greater", "largest", "larger",
    "biggest", "bigger", "maximum", "max",
];
/// The words that pick the low dice of a pool.
const LOW: &[&str] = &[
    "lowest", "lower", "low", "worst", "worse", "bottom", "least", "lesser", "smallest", "smaller",
    "minimum", "min",
];
/// Words that pick dice in a way that the notation does not have.
const OTHER_PICKS: &[&str] = &["middle", "median", "average", "mean", "difference", "either"];
const DROP_VERBS: &[&str] = &["drop", "dropping", "discard", "discarding", "ignore", "ignoring"];
const KEEP_VERBS: &[&str] = &["keep", "keeping", "take", "taking", "use", "using", "pick", "choose"];

/// Whether `word` chooses among dice. In "2d6 lesser demons" it only describes the noun that follows.
fn picks_dice(word: &str, following: &str) -> bool {
    let next = following.split_whitespace().next().unwrap_or_default();
    let names_dice = ["die", "dice", "roll", "rolls", "result", "one", "of", "for", "counts", "wins", "only"];
    [HIGH, LOW, OTHER_PICKS].iter().any(|picks| words::has_word(word, picks))
        && (!next.starts_with(char::is_alphabetic) || words::has_word(next, &names_dice))
}

struct Reader<'a> {
    whole: &'a str,
    rest: &'a str,
    dice: u64,
    /// The words that it has passed over.
    comment: Vec<&'a str>,
}

impl FromStr for Expr {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        if text.chars().nth(LONGEST).is_some() {
            return Err(DiceError::TooLong);
        }
        let mut reader = Reader { whole: text.trim(), rest: text, dice: 0, comment: Vec::new() };
        let repeats = match reader.number()? {
            Some(count) if !reader.rest.starts_with(" # ") && reader.eat("#") => count,
            _ => {
                reader.rest = text;
                1
            }
        };
        let (root, at_most) = match (reader.chance()?, reader.range()) {
            (Some((chance, die)), _) => (Node::Dice(die), Some(chance)),
            (_, Some(range)) => (range, None),
            _ => (reader.sum(0)?, None),
        };
        let repeats = within(repeats, MOST_DICE).ok_or(DiceError::Count)?;
        if reader.dice * u64::from(repeats) > u64::from(MOST_DICE) {
            return Err(DiceError::Count);
        }
        let read = Self { root, repeats, at_most, comment: reader.finish()? };
        // "2 six-sided dice" is not 2.
        if read.is_number() && !read.comment.is_empty() {
            return Err(reader.expected("dice"));
        }
        Ok(read)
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
        let mut rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        while let Some(group) = rest.strip_prefix(',').filter(|group| {
            rest.len() < self.rest.len() && group.bytes().take_while(u8::is_ascii_digit).count() == 3
        }) {
            rest = &group[3..];
        }
        let digits = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        if digits.is_empty() {
            Ok(None)
        } else {
            digits.replace(',', "").parse().map(Some).map_err(|_| DiceError::Overflow)
        }
    }

    fn number(&mut self) -> Result<Option<i64>, DiceError> {
        if self.rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            self.rest = self.rest.trim_start();
        }
        self.digits()
    }

    fn minus(&mut self) -> bool {
        self.rest.trim_start().strip_prefix(DASHES).map(|rest| self.rest = rest).is_some()
            || self.eat_letters("minus")
    }

    /// "2 in 6", "2-in-6" or "30%".
    fn chance(&mut self) -> Result<Option<(i64, Pool)>, DiceError> {
        let start = self.rest;
        let chance = self.number()?;
        let sides = if self.eat("%") {
            Some(100)
        } else if self.eat("-in-") || self.eat("in") {
            self.number()?
        } else {
            None
        };
        let Some((chance, sides)) = chance.zip(sides) else {
            self.rest = start;
            return Ok(None);
        };
        if chance > sides {
            return Err(self.expected("a chance such as 2 in 6"));
        }
        self.dice += 1;
        Ok(Some((chance, Pool::new(1, within(sides, MOST_SIDES).ok_or(DiceError::Sides)?))))
    }

    /// A range, if only a comment follows it.
    fn range(&mut self) -> Option<Node> {
        let text = self.rest.trim_start();
        let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).take(3);
        let (range, rest) =
            ends.into_iter().find_map(|end| Some((Expr::range(&text[..end])?, &text[end..])))?;
        Reader { rest, comment: Vec::new(), ..*self }.finish().ok()?;
        let _ = range.total(|pool| Ok::<_, DiceError>(0).inspect(|_| self.dice += u64::from(pool.count)));
        self.rest = rest;
        Some(range.root)
    }

    /// Passes over plain words and [labels], as in "1d8 slashing + 2".
    fn pass_comment(&mut self) {
        while let Some(text) = self.rest.strip_prefix(char::is_whitespace).map(str::trim_start) {
            let label = text.find(']').filter(|_| text.starts_with('['));
            let (word, rest) = text.split_at(
                label.map_or_else(|| text.find(char::is_whitespace).unwrap_or(text.len()), |end| end + 1),
            );
            let bare = word.trim_matches(|c: char| "().,:;?!'\"".contains(c));
            let wordy = bare.starts_with(char::is_alphabetic)
                && bare.ends_with(char::is_alphabetic)
                && !bare.contains(|c: char| c.is_ascii_digit() || "+*×<>=%".contains(c))
                && !words::has_word(bare, NOT_COMMENTS)
                && !(self.dice > 1 && picks_dice(bare, rest))
                && words::number(bare).is_none()
                && (word.contains('(')
                    || !word.contains(')')
                    || self.comment.iter().any(|word| word.contains('(')));
            if !wordy && label.is_none() {
                return;
            }
            self.comment.push(word);
            self.rest = rest;
        }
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
            if reader.eat("+") || reader.eat_letters("plus") {
                Some(Operator::Add)
            } else {
                reader.minus().then_some(Operator::Subtract)
            }
        };
        let times_or_over = |reader: &mut Self| {
            reader.pass_comment();
            if reader.eat("*") || reader.eat("×") || reader.eat_letters("x") || reader.eat_letters("times") {
                Some(Operator::Multiply)
            } else {
                (reader.eat("/") || reader.eat("÷") || reader.eat_letters("divided by"))
                    .then_some(Operator::Divide)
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
            let count = number.unwrap_or(1);
            return match self.rest.trim_start().split(|c: char| !c.is_ascii_digit()).next() {
                Some(sixes @ ("66" | "666")) if count == 1 => Ok(self.digit_dice(sixes)),
                Some("66" | "666") => Err(self.expected("one d66 at a time, as in 2#d66")),
                _ => self.pool(count).map(Node::Dice),
            };
        }
        number.map(Node::Number).ok_or_else(|| self.expected("a number or a die"))
    }

    /// d66 and d666 are d6s read as digits.
    fn digit_dice(&mut self, sixes: &str) -> Node {
        self.eat(sixes);
        self.dice += sixes.len() as u64;
        let times = |worth| {
            Node::Chain(Box::new(Node::Dice(Pool::D6)), vec![(Operator::Multiply, Node::Number(worth))])
        };
        let (first, tens) = if sixes.len() == 3 { (times(100), Some(times(10))) } else { (times(10), None) };
        let rest = tens.into_iter().chain([Node::Dice(Pool::D6)]).map(|digit| (Operator::Add, digit));
        Node::Brackets(Box::new(Node::Chain(Box::new(first), rest.collect())))
    }

    fn pool(&mut self, count: i64) -> Result<Pool, DiceError> {
        let count = within(count, MOST_DICE).ok_or(DiceError::Count)?;
        let sides = if self.eat("%") { 100 } else { self.number()?.unwrap_or(0) };
        let sides = within(sides, MOST_SIDES).ok_or(DiceError::Sides)?;
        self.dice += u64::from(count);
        let early = self.eat("!");
        let keep = self.keep(count)?;
        let explode = early || self.eat("!") || self.eat_letters("exploding");
        if explode && sides == 1 {
            return Err(DiceError::Endless);
        }
        Ok(Pool { count, sides, explode, keep })
    }

    fn keep(&mut self, count: u32) -> Result<Keep, DiceError> {
        let start = self.rest;
        let short = ["kh", "kl", "dh", "dl", "k"].into_iter().find(|token| self.eat_letters(token));
        let spoken = if short.is_none() { self.spoken_keep()? } else { None };
        let (token, asked) = match (short, spoken) {
            (Some(token), _) if self.rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
                (token, self.number()?)
            }
            (Some(token), _) => (token, None),
            (None, Some(spoken)) => spoken,
            (None, None) => {
                self.rest = start;
                return Ok(Keep::All);
            }
        };
        let asked = asked.unwrap_or(1);
        let kept = if token.starts_with('d') { i64::from(count) - asked } else { asked };
        let kept = within(kept, count).ok_or(DiceError::Keep(asked.try_into().unwrap_or(u32::MAX), count))?;
        Ok(if matches!(token, "kl" | "dh") { Keep::Lowest(kept) } else { Keep::Highest(kept) })
    }

    /// "drop the lowest", "keep best 3", "drop 2 highest".
    fn spoken_keep(&mut self) -> Result<Option<(&'static str, Option<i64>)>, DiceError> {
        self.eat(",");
        self.eat_letters("and");
        let drops = DROP_VERBS.iter().any(|word| self.eat_letters(word));
        let keeps = !drops && KEEP_VERBS.iter().any(|word| self.eat_letters(word));
        self.eat_letters("the");
        let early = if drops || keeps { self.number()? } else { None };
        let high = HIGH.iter().any(|word| self.eat_letters(word));
        let low = !high && LOW.iter().any(|word| self.eat_letters(word));
        let asked = if early.is_none() && (high || low) { self.number()? } else { early };
        let token = match (drops, high, low) {
            (true, true, _) => "dh",
            (true, ..) => "dl",
            (false, _, true) => "kl",
            (false, ..) => "kh",
        };
        Ok((asked.is_some() || ((drops || keeps) && (high || low))).then_some((token, asked)))
    }

    /// The comment. What might have been meant as part of the roll is refused.
    fn finish(&mut self) -> Result<String, DiceError> {
        self.pass_comment();
        let (rest, spaced) = (self.rest.trim(), self.rest.starts_with(char::is_whitespace));
        match rest.strip_prefix('#') {
            Some(comment) if spaced => self.comment.push(comment.trim()),
            _ if rest.is_empty() => {}
            _ if spaced
                && (!self.comment.is_empty()
                    || (rest.starts_with(char::is_alphabetic) && !starts_dice(rest))) =>
            {
                return Err(DiceError::Unread(excerpt(rest)));
            }
            _ => return Err(self.expected("+, -, * or /, or a space and a comment")),
        }
        Ok(self.comment.join(" "))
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
            ("4d6, drop the lowest", &[1, 5, 2, 6], "4d6kh3 [(1) 5 2 6] = 13"),
            ("5d6 keep best 2 for STR", &[1, 5, 2, 6, 3], "5d6kh2 [(1) 5 (2) 6 (3)] = 11"),
            ("2d6 take the higher", &[2, 5], "2d6kh1 [(2) 5] = 5"),
            ("2d6, take the worse", &[2, 5], "2d6kl1 [2 (5)] = 2"),
            ("2d20 and use the better roll", &[2, 5], "2d20kh1 [(2) 5] = 5"),
            ("3d6 ignore the smallest", &[2, 5, 3], "3d6kh2 [(2) 5 3] = 8"),
            ("2d6 lesser demons", &[2, 5], "2d6 [2 5] = 7"),
            ("1d6 keep watch", &[2], "1d6 [2] = 2"),
            ("1d8 slashing + 1d6 [fire] plus 2", &[5, 1], "1d8 [5] + 1d6 [1] + 2 = 8"),
            ("2d6 times 1,000 # room 4", &[3, 4], "2d6 [3 4] × 1000 = 7000"),
            ("d66", &[4, 2], "(1d6 [4] × 10 + 1d6 [2]) = 42"),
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
        for text in
            ["4d6 r<2", "1d20 vs AC 15", "1d6 twice", "d20 with advantage", "1d6 fire 1d4", "3d6 six times"]
        {
            assert!(matches!(rolled(text, &[]), Err(DiceError::Unread(_))), "{text}");
        }
        for text in ["2d6 higher", "2d6 lower die counts", "3d6 take the middle", "2d6+1 take the better"] {
            assert!(matches!(rolled(text, &[]), Err(DiceError::Unread(_))), "{text}");
        }
        for text in ["2 six-sided dice", "7 in 6", "", "d", "2d6+", "2d6 4", "d20 d6", "2d6foo", "(1", "1.5"]
        {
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
