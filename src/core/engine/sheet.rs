//! The plain types in which a rule set describes a character, for any screen or page to draw.

use super::Action;
use crate::{
    core::model::Vitals,
    text::{CollectVec, keywords},
    values::sum::Sum,
};

/// One line of a sheet: a figure, and the explanation of it in `why`. A row of prose has only `why`.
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
        let terms = sum.to_string();
        let explanation = if terms == sum.total().to_string() { "no modifiers" } else { &terms };
        Self::new(label, sum.total(), explanation)
    }

    /// As `total`, with a sign before the figure.
    pub fn bonus(label: &str, sum: &Sum) -> Self {
        Self::new(label, format!("{:+}", sum.total()), sum)
    }

    /// Makes a row for a count that is kept in pencil. A count of 0 is left blank.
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
        Holdings = "Holdings",
        Traits = "Traits",
        Background = "Background",
        Choices = "Your choices",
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
        Section { part: self, rows: rows.into_iter().collect_vec() }
    }
}

/// The description of a character, a monster or a cache.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    pub title: String,
    pub player: String,
    pub vitals: Option<Vitals>,
    /// What stands between a living character and their next level.
    pub next_level: Option<String>,
    pub sections: Vec<Section>,
    /// What a player keeps count of in pencil.
    pub tallies: Vec<Row>,
}

impl Sheet {
    pub fn rows(&self, part: Part) -> impl Iterator<Item = &Row> {
        self.sections.iter().filter(move |section| section.part == part).flat_map(|section| &section.rows)
    }
}

/// One entry of the Book tab, such as a spell or a table of the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub name: String,
    pub note: String,
    pub rows: Vec<Row>,
    /// The action that puts the entry to use, if there is one.
    pub action: Option<Action>,
}
