//! What names a thing for good.

use serde::{Deserialize, Serialize};

use crate::bounded::Amount;

/// Names one character, monster or cache for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub(super) Amount);

/// Names one stack of items in one pack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ItemId(pub(super) Amount);

impl ItemId {
    /// For stacks that are made away from the table, so that those made at it meanwhile are never taken for them.
    #[must_use]
    pub fn far_ahead(self) -> Self {
        Self(Amount::clamped(self.0.get() + 1_000_000))
    }
}
