//! The ids of creatures, caches and stacks of items. An id stays the same when its owner is renamed.

use serde::{Deserialize, Serialize};

use crate::values::bounded::Amount;

/// Identifies one character, monster or cache. All three share one sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub(super) Amount);

/// Identifies one stack of items in one pack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ItemId(pub(super) Amount);

impl ItemId {
    pub(crate) fn numbered(number: i64) -> Self {
        Self(Amount::clamped(number))
    }

    /// An id far past this one. Stacks that are made in a character's file are numbered from here, so that
    /// they are never confused with those made in the campaign meanwhile.
    #[must_use]
    pub fn far_ahead(self) -> Self {
        Self::numbered(self.0.get() + 1_000_000)
    }
}
