//! What one match of a pattern took from a sentence. Conditions and placeholders are worked out from it.

use super::{
    matching::{Bindings, Value},
    names::NameReader,
};
use crate::core::{
    engine::prelude::*,
    language::{ArgReader, Who},
};

pub struct Filler<'a> {
    pub names: &'a NameReader<'a>,
    pub bound: &'a Bindings,
    /// The first word of the match.
    pub verb: &'a str,
}

impl Filler<'_> {
    pub fn campaign(&self) -> &Campaign {
        self.names.campaign
    }

    /// What a slot took, as it would be typed in a command, or `None` if the pattern left the slot out.
    pub fn text(&self, slot: &str) -> Option<String> {
        Some(match self.bound.get(slot)? {
            Value::Names(selections) => Who::write(selections, self.campaign()),
            Value::Text(text) if matches!(slot, "thing" | "rest") => with_remainder_as_all(text),
            Value::Text(text) => text.clone(),
        })
    }

    /// The creatures that a slot names.
    pub fn ids(&self, slot: &str) -> Vec<Id> {
        match self.bound.get(slot) {
            Some(Value::Names(selections)) => self.names.ids(selections),
            _ => Vec::new(),
        }
    }

    /// The creature that a slot names, if it names exactly one.
    pub fn only(&self, slot: &str) -> Option<Id> {
        if let [id] = self.ids(slot)[..] { Some(id) } else { None }
    }

    /// The whole number in the `face` slot.
    pub fn face(&self) -> Option<i64> {
        self.text("face")?.parse().ok()
    }

    /// Whether any word of the whole sentence passes a test.
    pub fn has_word(&self, test: impl Fn(&str) -> bool) -> bool {
        let sentence = self.names.sentence;
        sentence.words(sentence.all()).any(test)
    }
}

/// Rewrites "the remaining arrows" as a command takes them. "The remaining torch" is only "the torch".
fn with_remainder_as_all(goods: &str) -> String {
    match goods.strip_prefix("the remaining ") {
        Some(name @ ("torch" | "lantern")) => name.to_owned(),
        Some(name) => format!("all the {name}"),
        None => goods.to_owned(),
    }
}
