//! A condition, such as asleep or hasted.

use serde::{Deserialize, Serialize};

use super::Modifiers;
use crate::{bounded::is_default, words::Named};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub name: String,
    #[serde(default, skip_serializing)]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Modifiers,
}

impl Named for Condition {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}
