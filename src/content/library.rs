//! All the lists that play draws on, and reading them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, de::DeserializeOwned};

use super::{
    Article, BackgroundTable, Brings, Condition, Depth, Find, Hoard, Item, ItemKind, KitSlot, ListPrice,
    Menace, Monster, Names, Power, Spell, SpellList, SpellName, Title, Version, WanderingTable, Ware,
    WorkedSpell,
};
use crate::{
    bounded::is_default,
    refusal::{Refusal, refuse},
    words,
    words::{Index, Named, fold},
};

const SHARED: [&str; 9] = [
    include_str!("../../assets/backgrounds.toml"),
    include_str!("../../assets/conditions.toml"),
    include_str!("../../assets/finds.toml"),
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
    /// Each name's place in `finds`, and in `spells` with whether it is the reverse.
    #[serde(skip)]
    pub(super) find_names: BTreeMap<String, usize>,
    #[serde(skip)]
    spell_names: BTreeMap<String, Vec<(usize, bool)>>,
    #[serde(skip)]
    pub(super) monster_names: BTreeMap<String, usize>,
    /// What the listed weapons shoot.
    #[serde(skip)]
    pub(super) ammunition: BTreeSet<String>,
    /// The result of `for_players`, once it has been needed.
    #[serde(skip)]
    players_copy: OnceLock<Arc<Self>>,
    #[serde(default)]
    pub kit: Vec<KitSlot>,
    #[serde(default, rename = "background")]
    pub backgrounds: Vec<BackgroundTable>,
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

    /// The lists as the players may know them: `built_in`, and the homebrew that they choose from in
    /// making, levelling and equipping a character.
    ///
    /// Homebrew monsters, tables and finds stay out, and so does a new item that has no price. The note on
    /// a homebrew item is also left out. It is seen on the sheet of whoever owns one.
    pub fn for_players(self: &Arc<Self>, built_in: &Arc<Self>) -> Arc<Self>
    where
        Class: Clone,
    {
        if Arc::ptr_eq(self, built_in) {
            return self.clone();
        }
        let build = || {
            let mut wares = Vec::new();
            for ware in &self.wares {
                let original = built_in.ware(&ware.name).ok();
                if original.is_some() || ware.price.copper() > 0 {
                    let note = original.map(|original| original.note.clone()).unwrap_or_default();
                    wares.push(Ware { note, ..ware.clone() });
                }
            }
            let for_sale: BTreeSet<_> = wares.iter().map(|ware| fold(&ware.name)).collect();
            let homebrew_finds = self.finds.iter().skip(built_in.finds.len());
            let finds_for_sale = homebrew_finds
                .filter(|find| for_sale.contains(&fold(&find.name)))
                .map(|find| Find { note: String::new(), ..find.clone() });
            let mut library = Self {
                wares,
                finds: built_in.finds.iter().cloned().chain(finds_for_sale).collect(),
                kit: self.kit.clone(),
                backgrounds: self.backgrounds.clone(),
                spells: self.spells.clone(),
                names: self.names.clone(),
                classes: self.classes.clone(),
                ..Self::clone(built_in)
            };
            library.link();
            Arc::new(library)
        };
        self.players_copy.get_or_init(build).clone()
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
        self.backgrounds.retain(|old| more.backgrounds.iter().all(|new| new.part != old.part));
        self.backgrounds.extend(more.backgrounds);
        whole(&mut self.depths, more.depths);
        whole(&mut self.wandering, more.wandering);
    }

    /// Fills in what an entry leaves to its name or to another list.
    fn link(&mut self) {
        self.players_copy = OnceLock::new();
        self.index_wares();
        self.index_finds();
        self.index_monsters();
        self.index_spells();
        let weapons = self
            .wares
            .iter()
            .filter_map(|ware| if let ItemKind::Weapon(weapon) = &ware.kind { Some(weapon) } else { None });
        self.ammunition = weapons.filter_map(|weapon| weapon.ammunition.clone()).collect();
        let conditions = Index::new(&self.conditions);
        let menaces =
            self.monsters.iter_mut().flat_map(|one| [&mut one.touch, &mut one.gaze, &mut one.breath_brings]);
        let powers = menaces
            .filter_map(
                |menace| if let Some(Menace::Power(power)) = menace { Some(&mut **power) } else { None },
            )
            .chain(self.finds.iter_mut().flat_map(|find| &mut find.magic.powers));
        let workings = self
            .spells
            .iter_mut()
            .flat_map(Spell::workings_mut)
            .chain(powers.flat_map(|power| &mut power.working));
        for working in workings.filter(|working| is_default(&working.modifiers)) {
            if let Some(listed) = working.condition.as_ref().and_then(|name| conditions.find_exact(name)) {
                (working.condition, working.modifiers) = (Some(listed.name.clone()), listed.modifiers);
            }
        }
        for at in 0..self.wares.len() {
            self.wares[at].enchanted = None;
            let item = self.enchanted(self.wares[at].item());
            let ware = &mut self.wares[at];
            (ware.kind, ware.material) = (item.kind.clone(), item.material);
            ware.enchanted = (item != ware.item()).then(|| Box::new(item));
        }
    }

    fn index_spells(&mut self) {
        self.spell_names.clear();
        for (at, spell) in self.spells.iter().enumerate() {
            for version in spell.versions() {
                let names = version.aliases().iter().map(String::as_str).chain([version.name]);
                for name in names.flat_map(|name| [fold(name), fold(&words::plural(name))]) {
                    self.spell_names.entry(name).or_default().push((at, version.reversed));
                }
            }
        }
    }
}

impl<Class> Library<Class> {
    /// By a whole name, on one list or on either.
    pub fn version_called(&self, name: &str, list: Option<SpellList>) -> Option<Version<'_>> {
        let places = self.spell_names.get(&fold(name))?.iter();
        let mut versions = places.filter_map(|(at, reversed)| Some(self.spells.get(*at)?.version(*reversed)));
        versions.find(|version| list.is_none_or(|list| version.spell.list == list))
    }

    pub fn spells_named(&self, names: &[String]) -> Vec<&Spell> {
        names.iter().filter_map(|name| Some(self.version_called(name, None)?.spell)).collect()
    }

    /// The monsters that a summoning may bring, with the figures that it gives them.
    pub fn summoned_by(&self, spell: &WorkedSpell) -> Result<Vec<Monster>, Refusal> {
        let Brings { kinds, hd, damage, .. } = &spell.working.brings;
        let summoned = |kind: &String| {
            let mut monster = words::find("monster", kind, &self.monsters)?.clone();
            monster.hd = hd.as_ref().map_or(Ok(monster.hd), |hd| hd.at(spell.level).parse())?;
            monster.damage =
                damage.as_ref().map(|dice| dice.at(spell.level).parse()).transpose()?.or(monster.damage);
            Ok(monster)
        };
        kinds.iter().map(summoned).collect()
    }

    pub fn work_out(&self, power: &Power, owner: &str, level: i64) -> Result<WorkedSpell, Refusal> {
        let spell = match power.spell.as_deref().map(|name| (name, self.version_called(name, None))) {
            Some((name, None)) => refuse!("{name} is no longer on a spell list."),
            found => found.and_then(|(_, version)| version),
        };
        let working = power.working.as_ref().or(spell.and_then(|spell| spell.working));
        let duration = power.duration.as_ref().or(spell.map(|spell| spell.duration));
        let worked = WorkedSpell::new(power.name_or(owner), working, duration, level)?;
        Ok(WorkedSpell { secret: spell.is_some_and(|version| version.spell.secret), ..worked })
    }

    /// The list price of an item, if it is a listed item with no bonus.
    pub fn list_price(&self, item: &Item) -> Option<ListPrice> {
        let ware = self.listed(&item.name)?.ware()?;
        (ware.name == item.base() && item.bonus.get() == 0).then(|| ware.list_price())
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
