//! A state cut into parts, so that each action of a script is diffed and hashed by what it changed.
//!
//! Building, comparing and hashing the whole state as a `Value` for every action costs several times what
//! the action does. A snapshot compares compact JSON text instead, and parses only the parts that differ.

use std::{collections::BTreeMap, hash::Hasher};

use json_patch::{Patch, jsonptr::PointerBuf};
use serde_json::{Value, value::RawValue};

use super::{
    patch,
    save::{self, END_OF_KEY, END_OF_VALUE},
};

/// An object with more bytes of JSON than this is cut into its fields.
const LARGEST_WHOLE: usize = 4_096;

pub(super) enum Snapshot {
    /// A value's JSON, and the bytes that it adds to the fingerprint.
    Whole {
        json: String,
        hashed: Vec<u8>,
    },
    Fields(BTreeMap<String, Snapshot>),
}

/// The patches between two states.
#[derive(Default)]
pub(super) struct Change {
    pub forward: Patch,
    pub back: Patch,
}

impl Change {
    fn add(&mut self, path: &PointerBuf, old: Option<&Value>, new: Option<&Value>) {
        patch::compare(path, old, new, &mut self.forward.0);
        patch::compare(path, new, old, &mut self.back.0);
    }
}

fn fields_of(json: &str) -> Option<BTreeMap<String, &RawValue>> {
    if json.len() > LARGEST_WHOLE { serde_json::from_str(json).ok() } else { None }
}

impl Snapshot {
    /// `json` and `value` are the same state.
    pub fn new(json: &str, value: &Value) -> Self {
        let Some(fields) = fields_of(json) else {
            let mut hashed = Vec::new();
            save::feed(value, &mut |bytes| hashed.extend_from_slice(bytes));
            return Self::Whole { json: json.to_owned(), hashed };
        };
        let mut parts = BTreeMap::new();
        for (key, json) in fields {
            let part = Self::new(json.get(), &value[&key]);
            parts.insert(key, part);
        }
        Self::Fields(parts)
    }

    /// Brings both the snapshot and `state` up to `json`.
    pub fn advance(&mut self, state: &mut Value, json: &str) -> serde_json::Result<Change> {
        let mut change = Change::default();
        self.advance_part(&PointerBuf::new(), state, json, &mut change)?;
        Ok(change)
    }

    fn holds(&self, new: &str) -> bool {
        matches!(self, Self::Whole { json, .. } if json == new)
    }

    fn advance_part(
        &mut self,
        path: &PointerBuf,
        value: &mut Value,
        json: &str,
        change: &mut Change,
    ) -> serde_json::Result<()> {
        if let Self::Fields(parts) = self
            && let Value::Object(object) = value
            && let Some(fields) = fields_of(json)
        {
            let path_to = |key: &str| path.with_trailing_token(key);
            let mut added = 0;
            let (old_count, new_count) = (parts.len(), fields.len());
            for (key, json) in &fields {
                match parts.get_mut(key) {
                    Some(part) if part.holds(json.get()) => {}
                    Some(part) => {
                        let field = object.entry(key).or_insert(Value::Null);
                        part.advance_part(&path_to(key), field, json.get(), change)?;
                    }
                    None => {
                        let new = serde_json::from_str(json.get())?;
                        change.add(&path_to(key), None, Some(&new));
                        parts.insert(key.clone(), Self::new(json.get(), &new));
                        object.insert(key.clone(), new);
                        added += 1;
                    }
                }
            }
            if old_count + added > new_count {
                parts.retain(|key, _| {
                    let stays = fields.contains_key(key);
                    if !stays {
                        change.add(&path_to(key), object.swap_remove(key).as_ref(), None);
                    }
                    stays
                });
            }
            return Ok(());
        }
        let new = serde_json::from_str(json)?;
        change.add(path, Some(value), Some(&new));
        *self = Self::new(json, &new);
        *value = new;
        Ok(())
    }

    /// Equal to `save::fingerprint` of the state.
    pub fn fingerprint(&self) -> String {
        let mut hasher = fnv::FnvHasher::default();
        self.feed(&mut hasher);
        format!("{:016x}", hasher.finish())
    }

    fn feed(&self, hasher: &mut fnv::FnvHasher) {
        match self {
            Self::Whole { hashed, .. } => hasher.write(hashed),
            Self::Fields(parts) => {
                for (key, part) in parts {
                    hasher.write(key.as_bytes());
                    hasher.write(END_OF_KEY);
                    part.feed(hasher);
                }
                hasher.write(END_OF_VALUE);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_snapshot_agrees_with_the_whole_state_as_parts_come_go_grow_and_shrink() {
        let crowd = |ids: std::ops::Range<usize>, hurt: usize| -> Value {
            ids.map(|id| (format!("{id}/~"), json!({ "hp": usize::from(id == hurt), "gear": [id] })))
                .collect()
        };
        let states = [
            json!({}),
            json!({ "crowd": crowd(0..3, 1), "day": 1 }),
            json!({ "crowd": crowd(0..400, 1), "day": 1 }),
            json!({ "crowd": crowd(1..401, 77), "note": "é\"" }),
            json!({ "crowd": [crowd(0..400, 2)] }),
        ];
        for old in &states {
            for new in &states {
                let mut state = old.clone();
                let mut snapshot = Snapshot::new(&old.to_string(), old);
                assert_eq!(snapshot.fingerprint(), save::fingerprint(old));
                let change = snapshot.advance(&mut state, &new.to_string()).unwrap();
                assert_eq!((&state, snapshot.fingerprint()), (new, save::fingerprint(new)));
                json_patch::patch(&mut state, &change.back).unwrap();
                assert_eq!(&state, old);
                json_patch::patch(&mut state, &change.forward).unwrap();
                assert_eq!(&state, new);
            }
        }
    }
}
