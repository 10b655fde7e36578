//! The entries of the list of conditions, such as asleep or hasted.

use serde::{Deserialize, Serialize};

use super::Modifiers;
use crate::values::bounded::is_default;

/// A named set of modifiers. A creature that is under a condition has a `model::Effect` with its figures.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub name: String,
    #[serde(default, skip_serializing)]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Modifiers,
}

named_with_aliases!(Condition);
