//! Who a character is, and what they have built. None of it changes a number.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{
    content::{Facet, Money},
    refusal::{Refusal, refuse},
    words::fold,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Background(BTreeMap<Facet, String>);

impl Background {
    /// Languages belong to the rule sets that have them.
    pub const FACETS: [Facet; 5] = [Facet::Look, Facet::Past, Facet::Quirk, Facet::Keepsake, Facet::Faith];

    pub fn get(&self, facet: Facet) -> &str {
        self.0.get(&facet).map_or("", String::as_str)
    }

    pub fn set(&mut self, facet: Facet, text: String) {
        _ = if text.is_empty() { self.0.remove(&facet) } else { self.0.insert(facet, text) };
    }

    pub fn facets(&self) -> impl Iterator<Item = (Facet, &str)> {
        self.0.iter().map(|(facet, text)| (*facet, text.as_str()))
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sentence = |(facet, text): (Facet, &str)| {
            format!("{}: {}.", crate::words::capitalised(facet.word()), text.trim_end_matches('.'))
        };
        f.write_str(&self.facets().map(sentence).collect::<Vec<_>>().join(" "))
    }
}

/// Something that gold was spent on.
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
        Ok(Self { name: crate::content::tidy_line(name)?, spent })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Holdings(pub Vec<Holding>);

impl Holdings {
    const MOST: usize = 1_000;

    /// More gold for "the keep" goes to "a keep".
    pub fn add(&mut self, new: Holding) -> Result<(), Refusal> {
        let bare =
            |name: &str| fold(crate::words::without(name, &["a", "an", "the", "my", "his", "her", "their"]));
        match self.0.iter().position(|old| bare(&old.name) == bare(&new.name)) {
            Some(at) => self.0[at].spent.add(new.spent)?,
            None if self.0.len() >= Self::MOST => refuse!("A character has at most {} holdings.", Self::MOST),
            None => self.0.push(new),
        }
        Ok(())
    }
}
