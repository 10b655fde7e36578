//! The plain types in which a rule set describes a character, for any screen or page to draw.

use std::{borrow::Cow, fmt};

use super::state::Vitals;
use crate::words::keywords;

/// A derived number that can name its terms.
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

/// One figure, and why it is what it is. A row of prose has only `why`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub label: String,
    pub value: String,
    pub why: String,
}

impl Row {
    pub fn new(label: impl ToString, value: impl ToString, why: impl ToString) -> Self {
        Self { label: label.to_string(), value: value.to_string(), why: why.to_string() }
    }

    pub fn total(label: &str, sum: &Sum) -> Self {
        Self::new(
            label,
            sum.total(),
            if sum.to_string() == sum.total().to_string() { "no modifiers".into() } else { sum.to_string() },
        )
    }

    pub fn bonus(label: &str, sum: &Sum) -> Self {
        Self::new(label, format!("{:+}", sum.total()), sum)
    }

    /// A count kept in pencil, which is left blank at nothing.
    pub fn tally(label: &str, count: i64, why: &str) -> Self {
        Self::new(label, if count == 0 { String::new() } else { count.to_string() }, why)
    }

    pub fn prose(text: impl ToString) -> Self {
        Self::new("", "", text)
    }
}

keywords! {
    /// The parts of a sheet, in the order that they are shown.
    Part "part" {
        Scores = "Scores",
        Combat = "Combat",
        Effects = "Effects",
        Spells = "Spells",
        Saves = "Saves",
        Gear = "Gear",
        Traits = "Traits",
        Notes = "Notes",
        Secrets = "Referee's notes",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub part: Part,
    pub rows: Vec<Row>,
}

impl Part {
    pub fn with(self, rows: impl IntoIterator<Item = Row>) -> Section {
        Section { part: self, rows: rows.into_iter().collect() }
    }
}

/// A character, a monster or a cache.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    pub title: String,
    pub player: String,
    pub vitals: Option<Vitals>,
    pub sections: Vec<Section>,
    /// What a player keeps count of in pencil.
    pub tallies: Vec<Row>,
}

impl Sheet {
    pub fn rows(&self, part: Part) -> impl Iterator<Item = &Row> {
        self.sections.iter().filter(move |section| section.part == part).flat_map(|section| &section.rows)
    }
}

/// An entry of the Book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub name: String,
    pub note: String,
    pub rows: Vec<Row>,
    /// A table command that puts it to use, if there is one.
    pub line: Option<String>,
}
