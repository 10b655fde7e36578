//! A derived number that can name its terms.

use std::{borrow::Cow, fmt};

use super::dice::Verdict;

/// A total with a label for each term, so that it can be shown as "12 + 3 STR".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    terms: Vec<(i64, Cow<'static, str>)>,
    /// The part of the total that the players do not know of.
    unseen: i64,
}

impl Sum {
    /// A sum of one term, which is shown even if it is zero.
    pub fn of(value: i64, label: impl Into<Cow<'static, str>>) -> Self {
        Self { terms: vec![(value, label.into())], unseen: 0 }
    }

    /// Adds a term, unless it is zero.
    #[must_use]
    pub fn plus(mut self, value: i64, label: impl Into<Cow<'static, str>>) -> Self {
        if value != 0 {
            self.terms.push((value, label.into()));
        }
        self
    }

    /// Adds all the terms of another sum, and its unseen part.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        other.terms.into_iter().fold(self.hiding(other.unseen), |sum, (value, label)| sum.plus(value, label))
    }

    /// Marks `unseen` more of the total as unknown to the players. The total does not change.
    #[must_use]
    pub fn hiding(self, unseen: i64) -> Self {
        Self { unseen: self.unseen + unseen, ..self }
    }

    pub fn unseen(&self) -> i64 {
        self.unseen
    }

    pub fn total(&self) -> i64 {
        self.terms.iter().map(|(value, _)| value).sum()
    }

    /// The arithmetic of a roll with this sum added: "12 + 3 STR = 15".
    pub fn describe_added_to(&self, natural: i64) -> String {
        let sum = Self::of(natural, "").and(self.clone());
        if sum.terms.len() == 1 { natural.to_string() } else { format!("{sum} = {}", sum.total()) }
    }

    /// The arithmetic of a test, or "called" if the players rolled real dice and said only whether it passed.
    pub fn describe_test(&self, verdict: Verdict) -> String {
        verdict.natural.map_or_else(|| "called".to_owned(), |natural| self.describe_added_to(natural))
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, (value, label)) in self.terms.iter().enumerate() {
            match (index, *value < 0) {
                (0, _) => write!(f, "{value}")?,
                (_, true) => write!(f, " - {}", value.abs())?,
                (_, false) => write!(f, " + {value}")?,
            }
            if !label.is_empty() {
                write!(f, " {label}")?;
            }
        }
        Ok(())
    }
}
