//! What ties a character to the files that they were taken home in.

use std::{collections::BTreeMap, hash::Hasher};

use serde::{Deserialize, Serialize};

use crate::bounded::is_default;

/// Tells one thing from another. It guards against mix-ups, and not against forgery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stamp(#[serde(with = "crate::dice::as_text")] pub u64);

impl Stamp {
    /// The stamp of this and some more text.
    #[must_use]
    pub fn and(self, text: &str) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&self.0.to_le_bytes());
        hasher.write(text.as_bytes());
        Self(hasher.finish())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passport {
    /// It outlasts a new name, and differs from that of any other campaign's character.
    pub holder: Stamp,
    /// For each export that has come back, the actions of it that are dealt with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trips: BTreeMap<Stamp, Vec<Stamp>>,
}
