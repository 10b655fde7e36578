//! Tells the adventure reader which words are the names of listed monsters and items.

use super::{Library, NameMatch};
use crate::{
    adventure::reader::Known,
    text::{self, CollectVec, fold},
};

impl Library {
    /// Rebuilds `monster_names` from every name, alias and plural. Where monsters share one, the first listed
    /// wins.
    pub(super) fn index_monsters(&mut self) {
        self.monster_names.clear();
        for (index, monster) in self.monsters.iter().enumerate().rev() {
            for name in monster.aliases.iter().chain([&monster.name]) {
                self.monster_names.extend([fold(&text::plural(name)), fold(name)].map(|name| (name, index)));
            }
        }
    }
}

impl Known for Library {
    fn monster(&self, words: &str) -> Option<String> {
        Some(self.monsters.get(*self.monster_names.get(&fold(words))?)?.name.clone())
    }

    fn monster_names(&self) -> Vec<&str> {
        self.monsters
            .iter()
            .flat_map(|monster| monster.aliases.iter().chain([&monster.name]))
            .map(String::as_str)
            .collect_vec()
    }

    fn item(&self, words: &str) -> Option<String> {
        let for_sale = || self.whole_name(words).and_then(NameMatch::listed_item).map(|listed| &listed.name);
        self.find_named(words).map(|find| &find.name).or_else(for_sale).cloned()
    }
}
