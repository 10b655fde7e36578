//! A state cut into parts, so that each action of a script is diffed and hashed by what it changed.
//!
//! Building, comparing and hashing the whole state as a `Value` for every action costs several times what
//! the action does. A snapshot compares compact JSON text instead, and parses only the parts that differ.

use std::hash::Hasher;

use json_patch::{Patch, jsonptr::PointerBuf};
use serde_json::{Map, Value, value::RawValue};

use super::{
    patch,
    save::{self, END_OF_KEY, END_OF_VALUE},
};
use crate::text::{CollectVec, SortedMap};

/// An object with more bytes of JSON than this is cut into its fields.
const MOST_BYTES_UNCUT: usize = 4_096;
const CHARACTERS: &str = "characters";

/// The JSON text of a state, or of one part of it. A large object is kept field by field.
pub(crate) enum Snapshot {
    /// A value's JSON, and the bytes that it adds to the fingerprint.
    Whole {
        json: String,
        hashed: Vec<u8>,
    },
    Fields(SortedMap<String, Snapshot>),
}

#[derive(Default)]
pub(crate) struct Change {
    pub forward: Patch,
    pub back: Patch,
}

impl Change {
    fn add(&mut self, path: &PointerBuf, old: Option<&Value>, new: Option<&Value>) {
        patch::compare(path, old, new, &mut self.forward.0);
        patch::compare(path, new, old, &mut self.back.0);
    }
}

/// Cuts `json` into its fields, unless it is small or is not an object.
fn fields_of(json: &str) -> Option<SortedMap<String, &RawValue>> {
    if json.len() > MOST_BYTES_UNCUT { serde_json::from_str(json).ok() } else { None }
}

/// An object of the state that the snapshot holds field by field.
struct CutObject<'a> {
    path: &'a PointerBuf,
    parts: &'a mut SortedMap<String, Snapshot>,
    object: &'a mut Map<String, Value>,
}

impl CutObject<'_> {
    /// Brings every field up to `fields`, and removes those that `fields` lacks. The field `skipped` is left
    /// as it is.
    fn advance_fields(
        &mut self,
        fields: &SortedMap<String, &RawValue>,
        skipped: Option<&str>,
        change: &mut Change,
    ) -> serde_json::Result<()> {
        let gone = self.parts.keys().filter(|key| !fields.contains_key(*key)).cloned().collect_vec();
        for (key, json) in fields.iter().filter(|(key, _)| Some(key.as_str()) != skipped) {
            self.advance_field(key, Some(json.get()), change)?;
        }
        for key in &gone {
            self.advance_field(key, None, change)?;
        }
        Ok(())
    }

    /// Brings one field up to `json`, or removes it for `None`.
    fn advance_field(
        &mut self,
        key: &str,
        json: Option<&str>,
        change: &mut Change,
    ) -> serde_json::Result<()> {
        let path = || self.path.with_trailing_token(key);
        match (self.parts.get_mut(key), json) {
            (Some(part), Some(json)) if part.has_json(json) => {}
            (Some(part), Some(json)) => {
                part.advance_part(&path(), self.object.entry(key).or_insert(Value::Null), json, change)?;
            }
            (None, Some(json)) => {
                let new = serde_json::from_str(json)?;
                change.add(&path(), None, Some(&new));
                self.parts.insert(key.to_owned(), Snapshot::new(json, &new));
                self.object.insert(key.to_owned(), new);
            }
            (_, None) => {
                self.parts.remove(key);
                change.add(&path(), self.object.swap_remove(key).as_ref(), None);
            }
        }
        Ok(())
    }
}

impl Snapshot {
    /// Takes a snapshot of one state, which is given both as compact `json` and as a `value`.
    pub fn new(json: &str, value: &Value) -> Self {
        let Some(fields) = fields_of(json) else {
            let mut hashed = Vec::new();
            save::feed(value, &mut |bytes| hashed.extend_from_slice(bytes));
            return Self::Whole { json: json.to_owned(), hashed };
        };
        let mut parts = SortedMap::new();
        for (key, json) in fields {
            let part = Self::new(json.get(), &value[&key]);
            parts.insert(key, part);
        }
        Self::Fields(parts)
    }

    /// Brings both the snapshot and `state` up to `json`, and returns the patches both ways.
    pub fn advance(&mut self, state: &mut Value, json: &str) -> serde_json::Result<Change> {
        let mut change = Change::default();
        self.advance_part(&PointerBuf::new(), state, json, &mut change)?;
        Ok(change)
    }

    /// Whether the characters are cut into parts, so that `advance_characters` can be used.
    pub fn has_characters_apart(&self) -> bool {
        matches!(self, Self::Fields(parts) if matches!(parts.get(CHARACTERS), Some(Self::Fields(_))))
    }

    /// Does the work of `advance`, but skips unchanged characters. `rest` is the JSON of the state without
    /// its characters. `changed` has the key and JSON of each changed character, or `None` if it is gone.
    pub fn advance_characters(
        &mut self,
        state: &mut Value,
        rest: &str,
        changed: &[(String, Option<String>)],
    ) -> serde_json::Result<Change> {
        let mut change = Change::default();
        let (Self::Fields(parts), Value::Object(object)) = (self, state) else { return Ok(change) };
        if let (Some(Self::Fields(parts)), Some(Value::Object(object))) =
            (parts.get_mut(CHARACTERS), object.get_mut(CHARACTERS))
        {
            let mut characters = CutObject { path: &PointerBuf::from_tokens([CHARACTERS]), parts, object };
            for (key, json) in changed {
                characters.advance_field(key, json.as_deref(), &mut change)?;
            }
        }
        let mut root = CutObject { path: &PointerBuf::new(), parts, object };
        root.advance_fields(&serde_json::from_str(rest)?, Some(CHARACTERS), &mut change)?;
        Ok(change)
    }

    fn has_json(&self, new: &str) -> bool {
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
            return CutObject { path, parts, object }.advance_fields(&fields, None, change);
        }
        let new = serde_json::from_str(json)?;
        change.add(path, Some(value), Some(&new));
        *self = Self::new(json, &new);
        *value = new;
        Ok(())
    }

    /// Returns the same hash as `save::fingerprint` gives for the state.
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

    #[test]
    fn passing_over_unchanged_characters_gives_the_same_state_and_patches() {
        let crowd = |ids: std::ops::Range<usize>| -> Value {
            ids.map(|id| (id.to_string(), json!({ "hp": 5, "gear": [id] }))).collect()
        };
        let old = json!({ CHARACTERS: crowd(0..400), "day": 1, "note": "gone" });
        let mut new = json!({ CHARACTERS: crowd(1..401), "day": 2 });
        new[CHARACTERS]["7"]["hp"] = json!(1);
        let changed =
            ["0", "7", "400"].map(|id| (id.to_owned(), new[CHARACTERS].get(id).map(Value::to_string)));
        let rest = json!({ CHARACTERS: {}, "day": 2 }).to_string();

        let mut state = old.clone();
        let mut snapshot = Snapshot::new(&old.to_string(), &old);
        assert!(snapshot.has_characters_apart());
        let change = snapshot.advance_characters(&mut state, &rest, &changed).unwrap();
        assert_eq!((&state, snapshot.fingerprint()), (&new, save::fingerprint(&new)));
        json_patch::patch(&mut state, &change.back).unwrap();
        assert_eq!(state, old);
        json_patch::patch(&mut state, &change.forward).unwrap();
        assert_eq!(state, new);
    }
}
