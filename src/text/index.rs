//! Finds many whole names in one list, without a search for each.

use std::{cell::OnceCell, collections::HashMap};

use super::{
    english::plural,
    lookup::{Named, fold, is_plural_of},
};

/// The items of a list by their folded names. Each map is built when it is first needed.
pub struct NameIndex<'a, T> {
    items: &'a [T],
    names: OnceCell<HashMap<String, &'a T>>,
    plurals: OnceCell<HashMap<String, &'a T>>,
}

impl<'a, T: Named> NameIndex<'a, T> {
    pub fn new(items: &'a [T]) -> Self {
        Self { items, names: OnceCell::new(), plurals: OnceCell::new() }
    }

    /// Maps the key of every name and alias to its item. Where two items share a key, the first is kept.
    fn by_key(&self, key: fn(&str) -> String) -> HashMap<String, &'a T> {
        let mut map = HashMap::new();
        for item in self.items {
            for name in item.aliases().iter().map(String::as_str).chain([item.name()]) {
                map.entry(key(name)).or_insert(item);
            }
        }
        map
    }

    /// The item with this whole name, alias or plural, as `text::find_exact` would find it.
    pub fn find_exact(&self, typed: &str) -> Option<&'a T> {
        let typed = fold(typed);
        let names = self.names.get_or_init(|| self.by_key(fold));
        // The name may have a regular ending. Irregular plurals need the second map.
        let stems = ["", "s", "es", "e"].into_iter().filter_map(|ending| typed.strip_suffix(ending));
        let by_name = stems
            .filter(|stem| *stem == typed || is_plural_of(&typed, stem))
            .find_map(|stem| names.get(stem));
        let plurals = || self.plurals.get_or_init(|| self.by_key(|name| fold(&plural(name))));
        by_name.or_else(|| plurals().get(&typed)).copied()
    }
}
