//! The lists that make a rolled character someone: names, backgrounds and kits.

use serde::Deserialize;

use super::Money;
use crate::words::keywords;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub race: String,
    pub names: Vec<String>,
}

keywords! {
    Facet "part of a background" {
        Look = "look", Past = "past", Quirk = "quirk", Keepsake = "keepsake", Faith = "faith", Language = "language",
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackgroundTable {
    pub part: Facet,
    #[serde(default)]
    pub races: Vec<String>,
    #[serde(default)]
    pub classes: Vec<String>,
    pub entries: Vec<String>,
}

/// One purchase of a starting kit.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KitSlot {
    /// Each choice is one item, or several that go together.
    pub choices: Vec<Vec<String>>,
    /// Whether any choice that is legal and affordable will do, and not only the first.
    #[serde(default)]
    pub varies: bool,
    /// Of the slots that share one, only the first that buys anything counts.
    pub need: Option<String>,
    /// What must be left in the purse for the slots after it.
    #[serde(default)]
    pub spare: Money,
    #[serde(default)]
    pub races: Vec<String>,
    #[serde(default)]
    pub classes: Vec<String>,
    /// It is only for those whose highest score this is.
    pub best: Option<String>,
}

/// An empty list of races or classes means all of them.
fn admits(list: &[String], own: &str) -> bool {
    list.is_empty() || list.iter().any(|one| one == own)
}

impl BackgroundTable {
    pub fn suits(&self, race: &str, class: &str) -> bool {
        admits(&self.races, race) && admits(&self.classes, class)
    }
}

impl KitSlot {
    pub fn suits(&self, race: &str, class: &str, best: &str) -> bool {
        admits(&self.races, race) && admits(&self.classes, class) && admits(self.best.as_slice(), best)
    }
}
