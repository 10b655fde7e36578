//! Lists of foes that are not yet in a fight: saved encounters, and the foes that a command names.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Id;
use crate::{adventure::PlaceName, core::content::FoeGroup, text::CollectVec};

/// Foes that were prepared under a name, or met and not yet fought. `Deserialize` is implemented in
/// `game/older_formats.rs`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Encounter {
    Groups(Vec<FoeGroup>),
    /// The text that format 1 saved. Loading converts it, unless it names a monster that no list has.
    Text(String),
}

impl fmt::Display for Encounter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Groups(groups) => {
                f.write_str(&groups.iter().map(|group| group.written.as_str()).collect_vec().join(", "))
            }
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// One entry of the list of foes that a command such as `fight` is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FoeEntry {
    #[serde(rename = "band")]
    Group(Box<FoeGroup>),
    /// A prepared encounter, by name.
    Encounter {
        name: String,
        hidden: bool,
    },
    Npc(Id),
    /// Whoever is in a place when the action is played.
    Place {
        name: PlaceName,
        /// The foes that the place's text gave, kept so that the action replays the same after an edit.
        #[serde(rename = "keyed")]
        printed_groups: Vec<FoeGroup>,
        hidden: bool,
    },
}

impl From<FoeGroup> for FoeEntry {
    fn from(group: FoeGroup) -> Self {
        Self::Group(Box::new(group))
    }
}

impl FoeEntry {
    pub fn npc(&self) -> Option<Id> {
        if let Self::Npc(id) = self { Some(*id) } else { None }
    }
}
