//! Where the party is in an adventure, and what has happened in each place. The text is in the binder.

use serde::{Deserialize, Serialize};

use super::{Id, Side, Time};
use crate::{
    bounded::{Amount, Bounded, Small, is_default},
    content::{Band, PlaceName, TableName},
    words::keywords,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exploration {
    #[serde(skip_serializing_if = "is_default")]
    pub here: Option<PlaceName>,
    #[serde(skip_serializing_if = "is_default")]
    pub visits: Vec<Visit>,
    /// When wandering monsters were last checked for, or the party came in.
    #[serde(skip_serializing_if = "is_default")]
    pub checked: Time,
    /// Who was surprised, on meeting the wanderers.
    #[serde(skip_serializing_if = "is_default")]
    pub surprised: Option<Side>,
    /// Who bore the last light to go out, until another is lit.
    #[serde(skip_serializing_if = "is_default")]
    pub unlit: Option<Id>,
    /// The encounter table for travel.
    #[serde(skip_serializing_if = "is_default")]
    pub road: Option<TableName>,
    /// What is left of a journey that an encounter stopped.
    #[serde(skip_serializing_if = "is_default")]
    pub days_to_go: Small,
    /// The chance of an encounter on each of those days, if one was given.
    #[serde(skip_serializing_if = "is_default")]
    pub road_in_6: Option<Bounded<0, 6>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visit {
    pub place: PlaceName,
    #[serde(default, skip_serializing_if = "is_default")]
    pub entered: bool,
    /// Who is there now, if not those of the text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: Option<Vec<Band>>,
    /// When they took their wounds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fought: Time,
    /// The labels of the finds that are gone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// What the players may call it. While this is empty, a recap gives only its number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub called: String,
    /// The number of the last play session that the party was there in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub session: Amount,
}

keywords! { PlaceState "state" { Unseen = "unseen", Visited = "visited", Cleared = "cleared" } }

impl Visit {
    pub fn new(place: PlaceName) -> Self {
        let (entered, left, fought, taken, notes, called, session) = Default::default();
        Self { place, entered, left, fought, taken, notes, called, session }
    }

    pub fn state(&self) -> PlaceState {
        match &self.left {
            Some(left) if left.is_empty() => PlaceState::Cleared,
            _ if self.entered => PlaceState::Visited,
            _ => PlaceState::Unseen,
        }
    }
}
