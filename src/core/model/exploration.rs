//! Where the party is in an adventure, and what has happened in each place. The text of the places is not
//! saved here: it is read from `AdventureFiles`.

use serde::{Deserialize, Serialize};

use super::{Id, Side, Time};
use crate::{
    adventure::{PlaceName, TableName},
    core::content::FoeGroup,
    text::keywords,
    values::bounded::{Amount, Bounded, Small, is_default},
};

/// The party's progress through places and journeys. None of it is in the players' copy of a campaign.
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
    /// The side that was surprised when the party met `Campaign::wanderers`.
    #[serde(skip_serializing_if = "is_default")]
    pub surprised: Option<Side>,
    /// The bearer of the last light to go out. Lighting another clears this.
    #[serde(skip_serializing_if = "is_default")]
    pub unlit: Option<Id>,
    /// The encounter table for travel.
    #[serde(skip_serializing_if = "is_default")]
    pub road: Option<TableName>,
    /// The days that remain of a journey that an encounter interrupted.
    #[serde(skip_serializing_if = "is_default")]
    pub days_to_go: Small,
    /// The chance in 6 of an encounter on each remaining day, if the referee gave one.
    #[serde(skip_serializing_if = "is_default")]
    pub road_in_6: Option<Bounded<0, 6>>,
}

/// What has happened in one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visit {
    pub place: PlaceName,
    #[serde(default, skip_serializing_if = "is_default")]
    pub entered: bool,
    /// The foes that are there now. `None` means that they are still as the place's text gives them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: Option<Vec<FoeGroup>>,
    /// When the foes in `left` were last fought. Their wounds heal a week later.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fought: Time,
    /// The labels of the treasure that has been taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// The players' name for the place. While this is empty, a recap gives only its number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub called: String,
    /// The number of the last play session in which the party was there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub session: Amount,
}

keywords! {
    /// How far the party has dealt with a place.
    PlaceState "state" { Unseen = "unseen", Visited = "visited", Cleared = "cleared" }
}

impl Visit {
    pub fn new(place: PlaceName) -> Self {
        Self {
            place,
            entered: false,
            left: None,
            fought: Time::default(),
            taken: Vec::new(),
            notes: String::new(),
            called: String::new(),
            session: Amount::default(),
        }
    }

    pub fn state(&self) -> PlaceState {
        match &self.left {
            Some(left) if left.is_empty() => PlaceState::Cleared,
            _ if self.entered => PlaceState::Visited,
            _ => PlaceState::Unseen,
        }
    }
}
