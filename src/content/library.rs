//! All the lists that play draws on, and reading them.

use std::collections::BTreeMap;

use serde::{Deserialize, de::DeserializeOwned};

use super::{
    Article, Condition, Depth, Find, Hoard, KitSlot, Monster, Names, Spell, SpellList, SpellName, Title,
    Version, WanderingTable, Ware,
};
use crate::{
    bounded::is_default,
    refusal::{Refusal, refuse},
    words::{Index, Named, fold},
};

const SHARED: [&str; 7] = [
    include_str!("../../assets/conditions.toml"),
    include_str!("../../assets/items.toml"),
    include_str!("../../assets/monsters.toml"),
    include_str!("../../assets/names.toml"),
    include_str!("../../assets/titles.toml"),
    include_str!("../../assets/treasure.toml"),
    include_str!("../../assets/wandering.toml"),
];

#[derive(Clone, Debug, Deserialize)]
#[serde(bound = "Class: DeserializeOwned", deny_unknown_fields)]
pub struct Library<Class> {
    #[serde(default, rename = "item")]
    pub wares: Vec<Ware>,
    /// Each name's place in `wares`, and whether it is one of the `kinds`.
    #[serde(skip)]
    pub(super) ware_names: BTreeMap<String, (usize, bool)>,
    #[serde(default)]
    pub kit: Vec<KitSlot>,
    #[serde(default, rename = "spell")]
    pub spells: Vec<Spell>,
    #[serde(default, rename = "condition")]
    pub conditions: Vec<Condition>,
    #[serde(default, rename = "monster")]
    pub monsters: Vec<Monster>,
    #[serde(default)]
    pub names: Vec<Names>,
    #[serde(default, rename = "class")]
    pub classes: Vec<Class>,
    #[serde(default, rename = "title")]
    pub titles: Vec<Title>,
    #[serde(default, rename = "hoard")]
    pub hoards: Vec<Hoard>,
    #[serde(default, rename = "find")]
    pub finds: Vec<Find>,
    #[serde(default, rename = "depth")]
    pub depths: Vec<Depth>,
    #[serde(default, rename = "table")]
    pub wandering: Vec<WanderingTable>,
    #[serde(default, rename = "article")]
    pub articles: Vec<Article>,
}

/// What is wrong with a list, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{}: {message}", if field.is_empty() { String::new() } else { format!(", {field}") })]
pub struct ListError {
    pub line: usize,
    pub field: String,
    pub message: String,
}

impl<Class: Named + DeserializeOwned> Library<Class> {
    /// The shared lists and a rule set's own.
    pub fn built_in(own: &[&str]) -> Self {
        let whole = SHARED.iter().chain(own).copied().collect::<Vec<_>>().join("\n");
        let mut library = Self::read(&whole)
            .unwrap_or_else(|error| unreachable!("every test reads the built-in lists: {error}"));
        library.link();
        library
    }

    pub fn read(text: &str) -> Result<Self, ListError> {
        let located = |error: &toml::de::Error, field: String| ListError {
            line: line_at(text, error.span().map_or(0, |span| span.start)),
            field: field.trim_matches('.').to_owned(),
            message: error.message().trim().replace('\n', "; "),
        };
        let document = toml::Deserializer::parse(text).map_err(|error| located(&error, String::new()))?;
        serde_path_to_error::deserialize(document)
            .map_err(|error| located(error.inner(), error.path().to_string()))
    }

    /// Adds entries, each replacing any of the same name. Tables without names are replaced whole.
    pub fn merge(&mut self, files: impl IntoIterator<Item = Self>) {
        files.into_iter().for_each(|more| self.add(more));
        self.link();
    }

    fn add(&mut self, more: Self) {
        fn by_key<T, K: Ord>(list: &mut Vec<T>, more: Vec<T>, key: impl Fn(&T) -> K) {
            if more.is_empty() {
                return;
            }
            let mut places: std::collections::BTreeMap<_, _> = list.iter().map(&key).zip(0..).collect();
            for entry in more {
                let place = *places.entry(key(&entry)).or_insert(list.len());
                match list.get_mut(place) {
                    Some(old) => *old = entry,
                    None => list.push(entry),
                }
            }
        }
        fn by_name<T: Named>(list: &mut Vec<T>, more: Vec<T>) {
            by_key(list, more, |entry| fold(entry.name()));
        }
        fn whole<T>(list: &mut Vec<T>, more: Vec<T>) {
            if !more.is_empty() {
                *list = more;
            }
        }
        by_name(&mut self.wares, more.wares);
        by_key(&mut self.spells, more.spells, |spell| (spell.list, fold(&spell.name)));
        by_name(&mut self.conditions, more.conditions);
        by_name(&mut self.monsters, more.monsters);
        by_key(&mut self.names, more.names, |names| fold(&names.race));
        by_name(&mut self.classes, more.classes);
        by_name(&mut self.titles, more.titles);
        by_name(&mut self.hoards, more.hoards);
        self.finds.extend(more.finds);
        by_key(&mut self.articles, more.articles, |article| fold(&article.name));
        whole(&mut self.kit, more.kit);
        whole(&mut self.depths, more.depths);
        whole(&mut self.wandering, more.wandering);
    }

    /// Fills in what an entry leaves to its name or to another list.
    fn link(&mut self) {
        self.index_wares();
        let ammunition = self.ammunition();
        let (spells, conditions) = (Index::new(&self.spells), Index::new(&self.conditions));
        for ware in &mut self.wares {
            let item = Self::recognise_with(ware.item(), &ammunition, |name| spells.find_exact(name));
            (ware.kind, ware.material) = (item.kind, item.material);
        }
        for working in self
            .spells
            .iter_mut()
            .flat_map(Spell::workings_mut)
            .filter(|working| is_default(&working.modifiers))
        {
            if let Some(listed) = working.condition.as_ref().and_then(|name| conditions.find_exact(name)) {
                (working.condition, working.modifiers) = (Some(listed.name.clone()), listed.modifiers);
            }
        }
    }

    pub fn ware(&self, name: &str) -> Result<&Ware, Refusal> {
        match self.wares.iter().find(|ware| ware.name == name) {
            Some(ware) => Ok(ware),
            None => refuse!("{name} is no longer on the price list."),
        }
    }

    pub fn version(&self, name: &SpellName) -> Result<Version<'_>, Refusal> {
        match self.spell(name.list, &name.name) {
            Some(spell) => Ok(spell.version(name.reversed)),
            None => refuse!("{} is no longer on the {} list.", name.name, name.list),
        }
    }

    pub fn spells_of(&self, list: SpellList) -> impl Iterator<Item = &Spell> {
        self.spells.iter().filter(move |spell| spell.list == list)
    }

    /// A spell by the name that a save holds.
    pub fn spell(&self, list: SpellList, name: &str) -> Option<&Spell> {
        self.spells_of(list).find(|spell| spell.name.eq_ignore_ascii_case(name))
    }
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}
