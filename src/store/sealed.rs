//! What a character's file holds. Each part that left has a seal and each action a stamp, so that an
//! edit by hand can be named.

use super::{FORMAT, Limit, Result, failed, outside, save};
use crate::{
    commands::table::homecoming::Homework,
    model::Stamp,
    words::{excerpt, listed},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::{collections::BTreeMap, path::Path};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents<T> {
    pub format: u64,
    pub rules: String,
    pub traveller: T,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub homebrew: BTreeMap<String, String>,
    #[serde(default)]
    pub home: Diary,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Diary {
    pub surroundings: Value,
    pub seal: BTreeMap<String, Stamp>,
    pub done: Vec<Homework>,
    /// The last is the next to be done again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<Homework>,
}

/// It is the same however another program lays the file out, orders its keys or composes its accents.
fn stamp_of(value: &Value) -> Stamp {
    let composed = serde_json::from_str(&value.to_string().nfc().collect::<String>());
    Stamp::default().and(&save::fingerprint(composed.as_ref().unwrap_or(value)))
}

impl Contents<Value> {
    pub fn new(
        rules: &str,
        traveller: Value,
        surroundings: Value,
        homebrew: BTreeMap<String, String>,
    ) -> Self {
        let home = Diary { surroundings, ..Diary::default() };
        let mut contents = Self { format: FORMAT, rules: rules.to_owned(), traveller, homebrew, home };
        contents.home.seal = contents.fresh_seal();
        contents
    }

    /// By what the referee is told, if that part no longer fits.
    fn fresh_seal(&self) -> BTreeMap<String, Stamp> {
        let mut rest = self.traveller.clone();
        let mut part =
            |name: &str| rest.pointer_mut(&format!("/character/{name}")).map(Value::take).unwrap_or_default();
        let parts = [
            ("figures", part("build")),
            ("gold or gear", part("pack")),
            ("sheet", rest),
            ("prices or lists", json!([self.homebrew, self.home.surroundings])),
        ];
        parts.into_iter().map(|(name, part)| (name.to_owned(), stamp_of(&part))).collect()
    }

    pub fn export(&self) -> Stamp {
        stamp_of(&json!(self.home.seal))
    }

    /// What the action in this place would be stamped with. Each depends on those before it.
    pub fn stamp_at(&self, at: usize, homework: &Homework) -> Stamp {
        let before =
            at.checked_sub(1).and_then(|at| self.home.done.get(at)).map_or(self.export(), |one| one.stamp);
        stamp_of(&json!([before, homework.command, homework.told, homework.own_dice, homework.action]))
    }

    pub fn edited_actions(&self) -> impl Iterator<Item = &Homework> {
        self.home
            .done
            .iter()
            .enumerate()
            .filter(|(at, one)| self.stamp_at(*at, one) != one.stamp)
            .map(|(_, one)| one)
    }

    pub fn hand_edits(&self) -> Option<String> {
        let parts =
            self.fresh_seal().into_iter().filter(|(name, stamp)| self.home.seal.get(name) != Some(stamp));
        let actions =
            self.edited_actions().map(|one| format!("the action '{}'", excerpt(&one.command))).take(5);
        let edited: Vec<_> = parts.map(|(name, _)| format!("its {name}")).chain(actions).collect();
        (!edited.is_empty()).then(|| format!("The file was edited by hand: {}.", listed(edited, "and")))
    }

    pub fn write(&self, path: &Path, replace: bool) -> Result<()> {
        let text = format!("{:#}\n", json!(self));
        Limit::SHEET.check_text(&text).map_err(failed("write", path))?;
        outside::write_export(path, replace, |out| out.write_all(text.as_bytes()))
    }
}
