//! An action: what was meant, and how it went, in enough detail to play it again.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, VecDeque},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::prelude::*;
use crate::{content::ListPrice, model::ItemId};

/// A verb and its arguments. A typed line is read into one; a key, a form or an offer builds one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub verb: String,
    #[serde(skip_serializing_if = "is_default")]
    pub args: BTreeMap<String, Thing>,
    /// Whether the referee has said to do it anyway.
    #[serde(skip_serializing_if = "is_default")]
    pub anyway: bool,
    /// Whether a player gave it. It is then held to a player's limits whenever it is played again.
    #[serde(skip_serializing_if = "is_default")]
    pub by_player: bool,
    /// The real dice that came with it.
    #[serde(skip_serializing_if = "is_default")]
    pub rolled: Vec<i64>,
    /// How its words were understood, where that was not plain.
    #[serde(skip_serializing_if = "is_default")]
    pub remarks: Vec<String>,
    /// There once it has been played.
    #[serde(skip_serializing_if = "is_default")]
    pub trace: Option<Trace>,
}

impl Action {
    pub fn new(verb: &str) -> Self {
        Self { verb: verb.to_owned(), ..Self::default() }
    }
}

/// An argument or an answer, as the journal holds it. Its `Param` or its `Ask` knows its type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Thing(Value);

impl Thing {
    pub fn of(thing: &impl Serialize) -> Self {
        Self(json!(thing))
    }

    /// Whether `part` is this thing, or stands anywhere inside it.
    pub fn contains(&self, part: &Self) -> bool {
        fn holds(whole: &Value, part: &Value) -> bool {
            match whole {
                _ if whole == part => true,
                Value::Array(values) => values.iter().any(|value| holds(value, part)),
                Value::Object(fields) => fields.values().any(|value| holds(value, part)),
                _ => false,
            }
        }
        holds(&self.0, &part.0)
    }

    pub fn get<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        // By the reader that saves use, because each kind of reader is compiled anew for every type.
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&self.0.to_string()))
            .map_err(|error| Refusal::Rule(format!("That action cannot be read back: {error}.")))
    }
}

/// Names a question or a roll, whatever its prompt says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(pub Cow<'static, str>, pub Option<Id>);

impl From<&'static str> for Key {
    fn from(what: &'static str) -> Self {
        Self(what.into(), None)
    }
}

impl Key {
    /// A key that names nobody serves anybody.
    pub fn serves(&self, asked: &Self) -> bool {
        self.0 == asked.0 && (self.1.is_none() || self.1 == asked.1)
    }
}

/// All that chance and the table decided in one action, each in the order that it came up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    #[serde(skip_serializing_if = "is_default")]
    pub answers: VecDeque<(Key, Thing)>,
    /// Each with its dice, since a face of one die is no use for another.
    #[serde(skip_serializing_if = "is_default")]
    pub rolls: VecDeque<(Key, (String, Call))>,
    /// Those of an earlier playing that it did not come to, which a later one may.
    #[serde(skip_serializing_if = "is_default")]
    pub unused: VecDeque<(Key, (String, Call))>,
    /// The ids that it made, by what each was for.
    #[serde(skip_serializing_if = "is_default")]
    pub ids: VecDeque<(String, Id)>,
    #[serde(skip_serializing_if = "is_default")]
    pub items: VecDeque<(String, ItemId)>,
    /// The list prices that it looked up, by item name, so that a later change to a list reprices nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub prices: BTreeMap<String, ListPrice>,
    /// Real dice that were not needed.
    #[serde(skip_serializing_if = "is_default")]
    pub spare: VecDeque<i64>,
}

/// How a roll came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Call {
    /// One number for several dice is their total.
    Faces(VecDeque<i64>),
    /// The table only said hit or miss.
    Passed(bool),
}

/// Takes the first entry that matches.
pub(super) fn take<K, T>(tape: &mut VecDeque<(K, T)>, matches: impl Fn(&K, &T) -> bool) -> Option<T> {
    tape.remove(tape.iter().position(|(key, entry)| matches(key, entry))?).map(|(_, entry)| entry)
}

impl Trace {
    /// For the action that takes this one's place, which may have another verb.
    #[must_use]
    pub fn for_amendment(mut self, same_verb: bool) -> Self {
        self.answers.retain(|_| same_verb);
        self.spare.clear();
        self
    }

    /// Given how the amendment went at a first try, passes on what it left unused: one roller's dice
    /// to another, and the goblins' ids to the orcs that replace them, so that later actions fall on those.
    pub fn hand_over_to(&mut self, amended: &Self) {
        let is_left = |key: &Key| amended.rolls.iter().all(|(used, _)| used != key);
        self.rolls.iter_mut().filter(|(key, _)| is_left(key)).for_each(|(key, _)| key.1 = None);
        let unmatched = |these: &Self, those: &Self| {
            let own = these.ids.iter().filter(|(_, id)| those.ids.iter().all(|(_, other)| other != id));
            own.map(|(label, _)| label.clone()).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()
        };
        if let ([dropped], [added]) = (&unmatched(self, amended)[..], &unmatched(amended, self)[..]) {
            let unused = self
                .ids
                .iter_mut()
                .filter(|(label, id)| label == dropped && amended.ids.iter().all(|(_, other)| other != id));
            unused.for_each(|(label, _)| label.clone_from(added));
        }
    }
}

impl std::fmt::Display for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Faces(faces) => {
                f.write_str(&faces.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
            }
            Self::Passed(passed) => f.write_str(if *passed { "passed" } else { "failed" }),
        }
    }
}
