//! Records what chance and people decided in an action, so that it comes out the same when played again.
//!
//! Each record is filed under a key, and a replay takes the first record whose key matches. So a replay that
//! asks its questions in another order, or fewer of them, still finds the right answers.

use std::{borrow::Cow, collections::VecDeque};

use serde::{Deserialize, Serialize};

use super::{ArgValue, prelude::*};
use crate::core::{content::ListPrice, model::ItemId};

/// Identifies a question or a roll, whatever its prompt says: a saved name, and the creature that rolls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(pub Cow<'static, str>, pub Option<Id>);

impl From<&'static str> for Key {
    fn from(name: &'static str) -> Self {
        Self(name.into(), None)
    }
}

impl Key {
    /// Whether a record under this key answers `asked`. A key that names no creature serves any creature.
    pub fn serves(&self, asked: &Self) -> bool {
        self.0 == asked.0 && (self.1.is_none() || self.1 == asked.1)
    }
}

/// All that chance and people decided in one action. Each list is in the order in which things came up.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    pub answers: VecDeque<(Key, ArgValue)>,
    /// Each roll with the notation of its dice, since a face of one die is no use for another.
    pub rolls: VecDeque<(Key, (String, RollOutcome))>,
    /// Rolls from an earlier playing that this one did not reach. A later playing may use them.
    pub unused: VecDeque<(Key, (String, RollOutcome))>,
    /// The ids that the action made, each under the label that was given to `Play::new_id`.
    pub ids: VecDeque<(String, Id)>,
    /// The ids of the stacks that the action made, by item name.
    pub items: VecDeque<(String, ItemId)>,
    /// The list prices that were looked up, by item name, so that a later change to a list reprices nothing.
    pub prices: SortedMap<String, ListPrice>,
    /// The faces of real dice that were typed but not needed.
    pub spare: VecDeque<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum RollOutcome {
    /// The faces of the dice. A single number for several dice is their total.
    Faces(VecDeque<i64>),
    /// Whether a test passed, where the roller gave no number.
    Passed(bool),
}

pub(super) fn take_first<K, T>(
    records: &mut VecDeque<(K, T)>,
    matches: impl Fn(&K, &T) -> bool,
) -> Option<T> {
    let index = records.iter().position(|(key, record)| matches(key, record))?;
    records.remove(index).map(|(_, record)| record)
}

impl Trace {
    /// Returns the trace that an amendment of this action starts from. Answers suit only the same verb.
    #[must_use]
    pub fn for_amendment(mut self, same_verb: bool) -> Self {
        if !same_verb {
            self.answers.clear();
        }
        self.spare.clear();
        self
    }

    /// Frees what a first try of the amendment left unused, so that a second try can take it. One creature's
    /// dice may then go to another, and the goblins' ids to the orcs that replace them, so that later actions
    /// fall on the orcs.
    pub fn hand_over_to(&mut self, amended: &Self) {
        for (key, _) in &mut self.rolls {
            if amended.rolls.iter().all(|(used, _)| used != key) {
                key.1 = None;
            }
        }
        if let Some(dropped) = self.sole_label_missing_from(amended)
            && let Some(added) = amended.sole_label_missing_from(self)
        {
            for (label, id) in &mut self.ids {
                if *label == dropped && !amended.has_id(*id) {
                    label.clone_from(&added);
                }
            }
        }
    }

    fn has_id(&self, id: Id) -> bool {
        self.ids.iter().any(|(_, made)| *made == id)
    }

    /// The label of the ids that this trace has and `other` lacks, if they all have the same one.
    fn sole_label_missing_from(&self, other: &Self) -> Option<String> {
        let mut labels = self.ids.iter().filter(|(_, id)| !other.has_id(*id)).map(|(label, _)| label);
        let first = labels.next()?;
        labels.all(|label| label == first).then(|| first.clone())
    }
}

impl std::fmt::Display for RollOutcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Faces(faces) => f.write_str(&faces.iter().map(i64::to_string).collect_vec().join(" ")),
            Self::Passed(passed) => f.write_str(if *passed { "passed" } else { "failed" }),
        }
    }
}
