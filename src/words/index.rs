//! Finds many whole names in one list, without a search for each.

use std::{cell::OnceCell, collections::BTreeMap};

use super::{Named, fold, plural};

pub struct Index<'a, T> {
    items: &'a [T],
    names: OnceCell<BTreeMap<String, &'a T>>,
    plurals: OnceCell<BTreeMap<String, &'a T>>,
}

impl<'a, T: Named> Index<'a, T> {
    pub fn new(items: &'a [T]) -> Self {
        Self { items, names: OnceCell::new(), plurals: OnceCell::new() }
    }

    /// Of two with one key, the first is kept.
    fn keyed(&self, key: fn(&str) -> String) -> BTreeMap<String, &'a T> {
        let keys = |item: &'a T| {
            item.aliases().iter().map(String::as_str).chain([item.name()]).map(move |name| (key(name), item))
        };
        self.items.iter().rev().flat_map(keys).collect()
    }

    /// As `words::find_exact`.
    pub fn find_exact(&self, typed: &str) -> Option<&'a T> {
        let (typed, names) = (fold(typed), self.names.get_or_init(|| self.keyed(fold)));
        let named = ["", "s", "es", "e"].iter().find_map(|end| names.get(typed.strip_suffix(end)?));
        named
            .or_else(|| self.plurals.get_or_init(|| self.keyed(|name| fold(&plural(name)))).get(&typed))
            .copied()
    }
}
