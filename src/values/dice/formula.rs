//! A rule that is written as data: arithmetic on names such as `level`, or a table such as `3-8:-1, 9-12:0`.
//!
//! A formula is refused when it is read if it could divide by zero. Working one out therefore cannot fail, and its
//! value is kept within `LIMIT` so that no later sum can overflow.

use std::{fmt, str::FromStr, sync::Arc};

use super::{
    DiceError, Expr, MOST_NOTATION_CHARS, Variable,
    expr::{Node, Operator},
    notation,
};
use crate::{
    text::{self, CollectVec, DASHES, Lexer, SharedSort, excerpt, listed, saved_as_text},
    values::refusal::{Refusal, refuse},
};

const LIMIT: i64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula(Arc<Written>);

saved_as_text!(Formula);

#[derive(Debug, PartialEq, Eq)]
struct Written {
    text: String,
    body: Body,
}

#[derive(Debug, PartialEq, Eq)]
enum Body {
    Arithmetic(Node),
    /// Each row's lowest key with its value, in rising order. There is at least one row.
    Table(Vec<(i64, i64)>),
}

impl Node {
    /// Calls `visit` on this node and on every node inside it.
    fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Number(_) | Self::Dice(_) | Self::Variable(_) => {}
            Self::Negative(inner) | Self::Brackets(inner) => inner.walk(visit),
            Self::Chain(first, rest) => {
                first.walk(visit);
                rest.iter().for_each(|(_, node)| node.walk(visit));
            }
        }
    }

    fn variables(&self) -> Vec<Variable> {
        let mut found = Vec::new();
        self.walk(&mut |node| match node {
            Self::Variable(name) if !found.contains(name) => found.push(*name),
            _ => {}
        });
        found
    }

    /// The value for these names. Dice and any other name count as 0, which only a hand edit can bring about.
    fn value(&self, values: &[(Variable, i64)]) -> i64 {
        let value = match self {
            Self::Number(value) => *value,
            Self::Dice(_) => 0,
            Self::Variable(name) => {
                values.iter().find(|(known, _)| known == name).map_or(0, |(_, value)| *value)
            }
            Self::Negative(inner) => -inner.value(values),
            Self::Brackets(inner) => inner.value(values),
            Self::Chain(first, rest) => rest.iter().fold(first.value(values), |left, (operator, right)| {
                operator.apply(left, right.value(values)).unwrap_or(0).clamp(-LIMIT, LIMIT)
            }),
        };
        value.clamp(-LIMIT, LIMIT)
    }
}

/// Refuses a divisor that is zero for any value of its name. It may have only one, so that this is quick.
fn check_divisor(divisor: &Node) -> Result<(), Refusal> {
    match divisor.variables()[..] {
        _ if divisor.dice_count() > 0 => refuse!("A formula cannot divide by dice."),
        [] if divisor.value(&[]) == 0 => refuse!("That divides by zero."),
        [] => Ok(()),
        [name] => match name.range().find(|value| divisor.value(&[(name, *value)]) == 0) {
            Some(value) => refuse!("That divides by zero when {name} is {value}."),
            None => Ok(()),
        },
        _ => refuse!("A divisor can hold only one name, or it might be zero."),
    }
}

fn read_arithmetic(text: &str) -> Result<Node, Refusal> {
    // Between two arguments, a comma is never the mark of thousands.
    let has_arguments = ["min", "max"].iter().any(|function| text.to_lowercase().contains(function));
    let root = match notation::formula(&if has_arguments { text.replace(',', ", ") } else { text.to_owned() })
    {
        Ok(root) => root,
        Err(DiceError::Syntax { expected, .. }) => {
            let is_known = |word: &&str| {
                word.len() < 2
                    || text::has_word(word, Variable::WORDS)
                    || text::has_word(word, &["min", "max", "kh", "kl", "dh", "dl"])
            };
            match text.split(|letter: char| !letter.is_alphabetic()).find(|word| !is_known(word)) {
                Some(word) => refuse!("A formula cannot use the name '{}'.", excerpt(word)),
                None => refuse!("Cannot read '{}' as a formula: expected {expected}.", excerpt(text)),
            }
        }
        Err(error) => return Err(error.into()),
    };
    let mut divisors = Vec::new();
    root.walk(&mut |node| {
        if let Node::Chain(_, rest) = node {
            divisors.extend(rest.iter().filter(|(operator, _)| *operator == Operator::Divide));
        }
    });
    divisors.into_iter().try_for_each(|(_, divisor)| check_divisor(divisor))?;
    Ok(root)
}

/// Reads `4:1`, `4-5:1` or `18+:3`, and returns its lowest key, its highest and its value.
fn read_row(lexer: &mut Lexer) -> Option<(i64, i64, i64)> {
    let key = |lexer: &mut Lexer| text::digits(lexer.skip_space()).filter(|key| *key <= LIMIT);
    let low = key(lexer)?;
    let dash = |lexer: &mut Lexer| lexer.skip_space().next_token()?.starts_with(DASHES).then_some(());
    let high = match lexer.attempt(dash) {
        Some(()) => key(lexer).filter(|high| *high >= low)?,
        None if lexer.eat("+") => LIMIT,
        None => low,
    };
    lexer.skip_space().eat(":").then_some(())?;
    Some((low, high, text::integer(lexer.skip_space())?.clamp(-LIMIT, LIMIT)))
}

fn read_table(text: &str) -> Result<Vec<(i64, i64)>, Refusal> {
    // A comma with no space after it, as in `3:0,100:1`, ends a row if the figures after it have a colon.
    let mut pieces: Vec<String> = Vec::new();
    for piece in text.split([',', ';']).filter(|piece| !piece.trim().is_empty()) {
        match pieces.last_mut() {
            Some(last) if !piece.contains(':') => *last = format!("{last},{piece}"),
            _ => pieces.push(piece.to_owned()),
        }
    }
    let mut rows = Vec::new();
    for piece in &pieces {
        match Lexer::read_all(piece.trim(), read_row) {
            Some(row) => rows.push(row),
            None => refuse!("'{}' is not a row of a table, such as 4-5:-2.", excerpt(piece.trim())),
        }
    }
    rows.shared_sort();
    for ((_, high, _), (low, ..)) in rows.iter().zip(&rows[1..]) {
        if low <= high {
            refuse!("The table has two rows for {low}.");
        } else if *low > high + 1 {
            refuse!(
                "The table has no row for {}. Write each row's whole range, as in 1-4:0, 5-9:1.",
                high + 1
            );
        }
    }
    Ok(rows.into_iter().map(|(low, _, value)| (low, value)).collect_vec())
}

impl FromStr for Formula {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.split_whitespace().collect_vec().join(" ");
        if text.chars().nth(MOST_NOTATION_CHARS).is_some() {
            refuse!("A formula can be at most {MOST_NOTATION_CHARS} characters long.");
        }
        let body = if text.contains(':') {
            Body::Table(read_table(&text)?)
        } else {
            Body::Arithmetic(read_arithmetic(&text)?)
        };
        Ok(Self(Arc::new(Written { text, body })))
    }
}

impl Formula {
    /// Refuses unless the formula gives a number, with no dice, from only these names.
    pub fn must_be_number_of(&self, allowed: &[Variable]) -> Result<(), Refusal> {
        match &self.0.body {
            Body::Table(_) if allowed.is_empty() => refuse!("This takes one number, and not a table."),
            Body::Table(_) => Ok(()),
            Body::Arithmetic(root) if root.dice_count() > 0 => {
                refuse!("This needs a number, so it cannot hold dice.")
            }
            Body::Arithmetic(root) => match root.variables().into_iter().find(|name| !allowed.contains(name))
            {
                Some(name) if allowed.is_empty() => {
                    refuse!("This takes one number, so it cannot use {name}.")
                }
                Some(name) => refuse!("This can use {}, and not {name}.", listed(allowed, "and")),
                None => Ok(()),
            },
        }
    }

    /// The formula as dice to roll. It is refused if it has a name in it, or is a table.
    pub fn dice(&self) -> Result<Expr, Refusal> {
        match &self.0.body {
            Body::Arithmetic(root) if root.variables().is_empty() => Ok(root.clone().into()),
            _ => refuse!("This takes dice or a number, such as 3d6, with no names or table."),
        }
    }

    /// Whether the value can depend on this name. A table depends on whichever name it is given.
    pub fn uses(&self, name: Variable) -> bool {
        match &self.0.body {
            Body::Arithmetic(root) => root.variables().contains(&name),
            Body::Table(_) => true,
        }
    }

    /// The value for these names. A table looks up the first, and beyond its ends the nearest row holds.
    pub fn value(&self, values: &[(Variable, i64)]) -> i64 {
        match &self.0.body {
            Body::Arithmetic(root) => root.value(values),
            Body::Table(rows) => {
                let key = values.first().map_or(0, |(_, value)| *value);
                rows.iter().rfind(|(low, _)| *low <= key).or(rows.first()).map_or(0, |(_, value)| *value)
            }
        }
    }

    pub fn at_level(&self, level: i64) -> i64 {
        self.value(&[(Variable::Level, level)])
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn works_out_arithmetic_limits_and_tables() {
        for (text, values) in [
            ("(level - 10) / 2", [-5, -1, 4]),
            ("2 x Level + 1", [3, 19, 37]),
            ("max(1, L/4)", [1, 2, 4]),
            ("min(level*20,100)", [20, 100, 100]),
            ("level / 2 min 1 max 5", [1, 4, 5]),
            ("3:-3, 4–8:-1,9-12:0; 13+:+2", [-3, 0, 2]),
            ("10-17: 1,500, 2-9: 20", [20, 20, 1500]),
            ("level * 1000000000 * 1000000000", [LIMIT; 3]),
        ] {
            let formula: Formula = text.parse().unwrap();
            assert_eq!([1, 9, 18].map(|level| formula.at_level(level)), values, "{text}");
        }
    }

    #[test]
    fn says_what_is_wrong() {
        for (text, reason) in [
            ("10 / (score - 10)", "zero when score is 10"),
            ("1 / (level - spell)", "only one name"),
            ("6 / d6", "by dice"),
            ("gold / 2", "name 'gold'"),
            ("max(level)", "two values"),
            ("2 level", "expected +"),
            ("", "expected a number"),
            ("1:0, 5:1", "no row for 2"),
            ("1-5:0, 5:1", "two rows for 5"),
            ("1-5:x", "not a row"),
            (":", "not a row"),
        ] {
            let refusal = text.parse::<Formula>().unwrap_err().to_string();
            assert!(refusal.contains(reason), "{text}: {refusal}");
        }
    }
}
