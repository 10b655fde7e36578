//! An action's arguments, as its handler sees them.

use std::collections::BTreeMap;

use super::{Argument, Param};
use crate::engine::{Thing, prelude::*};

#[derive(Clone, Debug, Default)]
pub struct Args {
    pub(super) things: BTreeMap<String, Thing>,
    /// Whom each name or group came to as the action began, in the order of the parameters.
    pub(super) named: Vec<(&'static str, Vec<Id>)>,
    /// How words were understood, where that is not plain.
    pub remarks: Vec<String>,
    /// Whether any words were taken for something that is not on a list or in a pack.
    pub is_new: bool,
}

impl Args {
    pub fn has<T>(&self, param: Param<T>) -> bool {
        self.things.contains_key(param.spec.key)
    }

    pub fn opt<T: Argument>(&self, param: Param<T>) -> Result<Option<T::Thing>, Refusal> {
        self.thing(param.spec.key).map(Thing::get).transpose()
    }

    /// If it was left out, the screen asks for it and a script is refused.
    pub fn get<T: Argument>(&self, param: Param<T>) -> Result<T::Thing, Refusal> {
        self.opt(param)?.ok_or(Refusal::Lacks(param.spec.key))
    }

    pub fn thing(&self, key: &str) -> Option<&Thing> {
        self.things.get(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.things.keys().map(String::as_str)
    }

    pub fn set<T: Argument>(&mut self, param: Param<T>, thing: &T::Thing) {
        self.things.insert(param.spec.key.to_owned(), Thing::of(thing));
    }

    pub fn unset<T>(&mut self, param: Param<T>) {
        self.things.remove(param.spec.key);
    }

    /// Nobody, if it was left out.
    pub fn ids<T>(&self, param: Param<T>) -> &[Id] {
        self.named.iter().find(|(key, _)| *key == param.spec.key).map_or(&[], |(_, ids)| ids)
    }

    pub fn id<T>(&self, param: Param<T>) -> Result<Id, Refusal> {
        self.ids(param).first().copied().ok_or(Refusal::Lacks(param.spec.key))
    }

    /// Those named first, who are the actors of most commands.
    pub fn actors(&self) -> &[Id] {
        self.named.first().map_or(&[], |(_, ids)| ids)
    }

    pub fn actor(&self) -> Option<Id> {
        self.actors().first().copied()
    }
}
