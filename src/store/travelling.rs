//! The homebrew that goes with a character: their class and spells, and the price list.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use toml::Table;

use super::homebrew::Homebrew;
use crate::{
    game::{Game, Leaving},
    words::fold,
};

/// The tables that travel, each before those that it refers to.
const KINDS: [&str; 5] = ["class", "item", "find", "spell", "condition"];

fn texts_in(value: &Value, texts: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => _ = texts.insert(fold(text)),
        Value::Array(values) => values.iter().for_each(|value| texts_in(value, texts)),
        Value::Object(fields) => fields.values().for_each(|value| texts_in(value, texts)),
        _ => {}
    }
}

/// The entries of one kind by their folded name and spell list. The last of each has the last word.
fn entries<'a>(files: &'a [Table], kind: &str) -> BTreeMap<(String, &'a str), &'a toml::Value> {
    let all = files.iter().filter_map(|file| file.get(kind)?.as_array()).flatten();
    let keyed = all.filter_map(|entry| {
        let list = entry.get("list").and_then(toml::Value::as_str).unwrap_or_default();
        Some(((fold(entry.get("name")?.as_str()?), list), entry))
    });
    keyed.collect()
}

/// A homebrew file of the entries that are `wanted`, if there are any.
fn extract<'a>(
    files: impl Iterator<Item = &'a str>,
    mut wanted: impl FnMut(&str, &str, &toml::Value) -> bool,
) -> Option<String> {
    let files: Vec<Table> = files.filter_map(|text| text.parse().ok()).collect();
    let mut file = Table::new();
    for kind in KINDS {
        let chosen = entries(&files, kind).into_iter().filter(|((name, _), entry)| wanted(kind, name, entry));
        let mut chosen: Vec<_> = chosen.map(|(_, entry)| entry.clone()).collect();
        // The note on an item is for its owner, whose own item carries it.
        if ["item", "find"].contains(&kind) {
            for entry in chosen.iter_mut().filter_map(toml::Value::as_table_mut) {
                entry.remove("note");
            }
        }
        if !chosen.is_empty() {
            file.insert(kind.into(), chosen.into());
        }
    }
    (!file.is_empty()).then(|| file.to_string())
}

/// The entries of these kinds that are `named`, or that those name in turn. Every item that it `admits` goes.
fn named_in<'a>(
    files: impl Iterator<Item = &'a str>,
    mut named: BTreeSet<String>,
    admits: impl Fn(&str, &str) -> bool,
) -> Option<String> {
    let mut wares = BTreeSet::new();
    extract(files, |kind, name, entry| {
        let reverse = entry.get("reverse").and_then(|reverse| reverse.get("name")?.as_str());
        let is_wanted = admits(kind, name)
            && match kind {
                "item" => wares.insert(name.to_owned()),
                // Whatever is carried has its own figures, and a find that only shares its name may be a secret.
                "find" => wares.contains(name),
                _ => named.contains(name) || reverse.is_some_and(|name| named.contains(&fold(name))),
            };
        if is_wanted {
            texts_in(&serde_json::json!(entry), &mut named);
        }
        is_wanted
    })
}

/// What a character needs at home, and no more: the rest is the referee's.
pub(super) fn pack(leaving: &Leaving, homebrew: &[Homebrew]) -> Option<String> {
    let mut named = leaving.within_reach.clone();
    texts_in(&leaving.traveller, &mut named);
    named_in(homebrew.iter().filter_map(|(_, text)| text.as_deref().ok()), named, |kind, name| {
        kind != "item" || leaving.for_sale.contains(name)
    })
}

/// The character's own spells that the new campaign lacks. Its own entries are never replaced.
pub(super) fn unpack(
    traveller: &Value,
    brought: &BTreeMap<String, String>,
    game: &dyn Game,
) -> Option<String> {
    let (listed, mut named) = (game.spells_and_conditions(), BTreeSet::new());
    texts_in(traveller, &mut named);
    named_in(brought.values().map(String::as_str), named, |kind, name| {
        ["spell", "condition"].contains(&kind) && !listed.contains(name)
    })
}
