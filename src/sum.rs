//! A derived number that can name its terms.

use std::{borrow::Cow, fmt};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum(Vec<(i64, Cow<'static, str>)>);

impl Sum {
    pub fn of(value: i64, label: impl Into<Cow<'static, str>>) -> Self {
        Self(vec![(value, label.into())])
    }

    /// Adds a term, unless it is zero.
    #[must_use]
    pub fn plus(mut self, value: i64, label: impl Into<Cow<'static, str>>) -> Self {
        if value != 0 {
            self.0.push((value, label.into()));
        }
        self
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        other.0.into_iter().fold(self, |sum, (value, label)| sum.plus(value, label))
    }

    pub fn total(&self) -> i64 {
        self.0.iter().map(|(value, _)| value).sum()
    }

    /// The arithmetic of a roll with this added: "12 + 3 STR = 15".
    pub fn after(&self, natural: i64) -> String {
        let sum = Self::of(natural, "").and(self.clone());
        if sum.0.len() == 1 { natural.to_string() } else { format!("{sum} = {}", sum.total()) }
    }

    /// The arithmetic of a test, or that the table only called its result.
    pub fn judged(&self, verdict: crate::dice::Verdict) -> String {
        verdict.natural.map_or_else(|| "called".to_owned(), |natural| self.after(natural))
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, (value, label)) in self.0.iter().enumerate() {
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
