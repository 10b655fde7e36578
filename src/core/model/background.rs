//! A character's background and holdings. These are shown on the sheet, and no rule depends on them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    core::content::Facet,
    text::{self, CollectVec, SortedMap, fold},
    values::{
        Money,
        refusal::{Refusal, refuse},
        tidy_line,
    },
};

/// A line of text for each part of a character's background that has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Background(SortedMap<Facet, String>);

impl Background {
    /// The parts that every rule set has. `Facet::Language` is left to the rule sets that have languages.
    pub const FACETS: [Facet; 5] = [Facet::Look, Facet::Past, Facet::Quirk, Facet::Keepsake, Facet::Faith];

    pub fn get(&self, facet: Facet) -> &str {
        self.0.get(&facet).map_or("", String::as_str)
    }

    /// Sets one part. Empty text removes it.
    pub fn set(&mut self, facet: Facet, text: String) {
        if text.is_empty() {
            self.0.remove(&facet);
        } else {
            self.0.insert(facet, text);
        }
    }

    pub fn facets(&self) -> impl Iterator<Item = (Facet, &str)> {
        self.0.iter().map(|(facet, text)| (*facet, text.as_str()))
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sentence = |(facet, text): (Facet, &str)| {
            format!("{}: {}.", text::capitalised(facet.word()), text.trim_end_matches('.'))
        };
        f.write_str(&self.facets().map(sentence).collect_vec().join(" "))
    }
}

/// Something that a character has spent gold on, such as a keep. As text it is "a keep (500 gp)".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Holding {
    pub name: String,
    pub spent: Money,
}

impl fmt::Display for Holding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        if self.spent > Money::default() { write!(f, " ({})", self.spent) } else { Ok(()) }
    }
}

impl std::str::FromStr for Holding {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let priced = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let (name, spent) = priced
            .and_then(|(name, sum)| Some((name, sum.parse().ok()?)))
            .unwrap_or((text, Money::default()));
        Ok(Self { name: tidy_line(name)?, spent })
    }
}

/// A character's holdings, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Holdings(pub Vec<Holding>);

impl Holdings {
    const MOST: usize = 1_000;

    /// Adds a holding, or adds its gold to one of the same name. "The keep" is the same as "a keep".
    pub fn add(&mut self, new: Holding) -> Result<(), Refusal> {
        let bare =
            |name: &str| fold(text::without_leading(name, &["a", "an", "the", "my", "his", "her", "their"]));
        match self.0.iter().position(|old| bare(&old.name) == bare(&new.name)) {
            Some(index) => self.0[index].spent.add(new.spent)?,
            None if self.0.len() >= Self::MOST => refuse!("A character has at most {} holdings.", Self::MOST),
            None => self.0.push(new),
        }
        Ok(())
    }
}
