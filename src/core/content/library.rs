//! The `Library`, which holds every list that a campaign draws on.
//!
//! One TOML file is read into a `Library` of its own. A campaign's library is the built-in one with each
//! homebrew file merged in. Only `built_in`, `merge` and `for_players` build the indexes of names, so a
//! library that comes straight from `read` cannot look anything up by them.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    sync::{Arc, OnceLock},
};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    Article, BackgroundTable, Class, Condition, Depth, Find, Guidance, Hoard, HouseRules, Item, ItemKind,
    KitSlot, ListPrice, ListedItem, Monster, MonsterPower, Names, Power, Race, ResolvedSpell, Spell,
    SpellList, SpellName, SpellVersion, SummonedKinds, Title, WanderingTable,
    list_file::{ListError, ListFile},
};
use crate::{
    text::{self, CollectVec, NameIndex, Named, fold},
    values::{
        Damage,
        bounded::is_default,
        refusal::{Refusal, refuse},
    },
};

/// A `[[race]]` or a `[[class]]` as it was written.
pub type WrittenEntry = Map<String, Value>;

/// The lists that every rule set uses.
const SHARED: [&str; 10] = [
    include_str!("../../../assets/backgrounds.toml"),
    include_str!("../../../assets/conditions.toml"),
    include_str!("../../../assets/finds.toml"),
    include_str!("../../../assets/guidance.toml"),
    include_str!("../../../assets/items.toml"),
    include_str!("../../../assets/monsters.toml"),
    include_str!("../../../assets/names.toml"),
    include_str!("../../../assets/titles.toml"),
    include_str!("../../../assets/treasure.toml"),
    include_str!("../../../assets/wandering.toml"),
];

/// The lists of spells, monsters, items and tables, with indexes from folded names to their entries.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Library {
    /// The price list, which is what "listed" means for an item.
    #[serde(default, rename = "item")]
    pub listed_items: Vec<ListedItem>,
    #[serde(skip)]
    pub(super) item_names: HashMap<String, ItemNameTarget>,
    /// The index in `finds` for each name, as `monster_names` has the index in `monsters`.
    #[serde(skip)]
    pub(super) find_names: HashMap<String, usize>,
    /// A name has several targets if the spell is on both lists.
    #[serde(skip)]
    spell_names: HashMap<String, Vec<SpellNameTarget>>,
    #[serde(skip)]
    pub(super) monster_names: HashMap<String, usize>,
    /// The names of everything that the listed weapons shoot.
    #[serde(skip)]
    pub(super) ammunition: HashSet<String>,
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
    #[serde(default, rename = "race")]
    pub races: Vec<Race>,
    /// The homebrew classes and races as they were written, in order.
    #[serde(skip)]
    pub written_classes: Vec<WrittenEntry>,
    #[serde(skip)]
    pub written_races: Vec<WrittenEntry>,
    /// The listed weapons to which homebrew has given only other dice.
    #[serde(skip)]
    pub changed_damage: HashMap<String, Damage>,
    /// A file's `[settings]`, each as a text, a number or a flag.
    #[serde(default)]
    pub settings: Map<String, Value>,
    /// What the rule set's text says of each rule that a table can change.
    #[serde(skip)]
    pub text_rules: HouseRules,
    #[serde(default)]
    pub guidance: Vec<Guidance>,
    #[serde(default, rename = "title")]
    pub titles: Vec<Title>,
    #[serde(default, rename = "hoard")]
    pub hoards: Vec<Hoard>,
    /// The magic items and treasure maps.
    #[serde(default, rename = "find")]
    pub finds: Vec<Find>,
    #[serde(default, rename = "depth")]
    pub depths: Vec<Depth>,
    #[serde(default, rename = "table")]
    pub wandering: Vec<WanderingTable>,
    #[serde(default, rename = "article")]
    pub articles: Vec<Article>,
}

#[derive(Clone, Debug)]
pub(super) struct ItemNameTarget {
    pub index: usize,
    /// Whether the name is one of the entry's `kinds`.
    pub is_kind: bool,
}

#[derive(Clone, Debug)]
struct SpellNameTarget {
    index: usize,
    reversed: bool,
}

impl Library {
    /// Reads the shared lists together with the TOML texts of one rule set.
    pub fn built_in(rule_set_lists: &[&str]) -> Self {
        let whole = rule_set_lists.iter().chain(&SHARED).copied().collect_vec().join("\n");
        let mut library: Self = text::json::read_built_in_toml(&whole);
        library.text_rules =
            text::json::read_json(&Value::from(std::mem::take(&mut library.settings)).to_string())
                .unwrap_or_else(|error| {
                    unreachable!("every test reads the built-in settings: {}", error.message)
                });

        for class in &mut library.classes {
            class.is_built_in = true;
        }
        for race in &mut library.races {
            race.is_built_in = true;
        }
        library.link();
        library
    }

    /// Parses one file. `check` and `check_links` find the mistakes that parsing lets through.
    pub fn read(text: &str) -> Result<Self, ListError> {
        /// The entries that are kept as they were written, to be merged with the built-in ones field by field.
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Written {
            class: Vec<WrittenEntry>,
            race: Vec<WrittenEntry>,
        }
        let file = ListFile::parse(text)?;
        let library: Self = file.read()?;
        if library.classes.is_empty() && library.races.is_empty() {
            return Ok(library);
        }
        let Written { class, race } = file.read()?;
        Ok(Self { written_classes: class, written_races: race, ..library })
    }

    /// Adds the races and classes of `file`, which was read from `text`, unless one of them has a mistake.
    pub fn merge_races_and_classes(&mut self, file: &Self, text: &str) -> Result<(), ListError> {
        let Self { classes, races, written_classes, written_races, .. } = self;
        let before = (classes.clone(), races.clone(), written_classes.len(), written_races.len());
        self.add_races_and_classes(file).map_err(|error| {
            (self.classes, self.races) = (before.0, before.1);
            self.written_classes.truncate(before.2);
            self.written_races.truncate(before.3);
            error.located_in(text)
        })
    }

    /// Adds the other entries of each file in turn, and rebuilds the indexes.
    pub fn merge(&mut self, files: impl IntoIterator<Item = Self>) {
        for file in files {
            self.add(file);
        }
        self.link();
    }

    /// The lists as the players may know them: `built_in`, and the homebrew that they choose from in
    /// making, levelling and equipping a character.
    ///
    /// Homebrew monsters, tables and finds stay out, and so does a new item that has no price. The note on
    /// a homebrew item is also left out. It is seen on the sheet of whoever owns one.
    pub fn for_players(self: &Arc<Self>, built_in: &Arc<Self>) -> Arc<Self> {
        if Arc::ptr_eq(self, built_in) {
            return self.clone();
        }
        self.players_copy.get_or_init(|| Arc::new(self.without_secrets(built_in))).clone()
    }

    fn without_secrets(&self, built_in: &Self) -> Self {
        let mut library = Self {
            listed_items: Vec::new(),
            changed_damage: self.changed_damage.clone(),
            kit: self.kit.clone(),
            backgrounds: self.backgrounds.clone(),
            spells: self.spells.clone(),
            names: self.names.clone(),
            classes: self.classes.clone(),
            races: self.races.clone(),
            written_classes: self.written_classes.clone(),
            written_races: self.written_races.clone(),
            ..built_in.clone()
        };
        let mut for_sale = HashSet::new();
        for listed in &self.listed_items {
            let original = built_in.listed_item(&listed.name).ok();
            if original.is_some() || listed.price.copper() > 0 {
                let note = original.map(|original| original.note.clone()).unwrap_or_default();
                library.listed_items.push(ListedItem { note, ..listed.clone() });
                for_sale.insert(fold(&listed.name));
            }
        }
        // Merging appends finds, so the homebrew ones come after all the built-in ones.
        for homebrew_find in self.finds.iter().skip(built_in.finds.len()) {
            if for_sale.contains(&fold(&homebrew_find.name)) {
                library.finds.push(Find { note: String::new(), ..homebrew_find.clone() });
            }
        }
        library.link();
        library
    }

    /// Adds one file's entries, each replacing any of the same name. A table whose rows have no names is
    /// replaced whole. Finds are only appended, because several may share a name.
    fn add(&mut self, mut more: Self) {
        fn by_key<T, K: Eq + Hash>(list: &mut Vec<T>, more: Vec<T>, key: impl Fn(&T) -> K) {
            if more.is_empty() {
                return;
            }
            let mut indexes = HashMap::new();
            indexes.extend(list.iter().map(&key).zip(0..));
            for entry in more {
                let index = *indexes.entry(key(&entry)).or_insert(list.len());
                match list.get_mut(index) {
                    Some(old) => *old = entry,
                    None => list.push(entry),
                }
            }
        }
        fn by_name<T: Named>(list: &mut Vec<T>, more: Vec<T>) {
            by_key(list, more, |entry| fold(entry.name()));
        }
        fn replace_whole<T>(list: &mut Vec<T>, more: Vec<T>) {
            if !more.is_empty() {
                *list = more;
            }
        }
        let listed_items = NameIndex::new(&self.listed_items);
        // Dice for what is not itself a weapon can only be meant for the listed weapon of that name.
        for entry in more.listed_items.iter_mut().filter(|entry| !matches!(entry.kind, ItemKind::Weapon(_))) {
            if let Some(damage) = entry.damage
                && let Some(listed) = listed_items.find_exact(&entry.name)
                && fold(&listed.name) == fold(&entry.name)
            {
                let price = if entry.price.copper() > 0 { entry.price } else { listed.price };
                *entry = ListedItem { damage: Some(damage), price, ..listed.clone() };
                self.changed_damage.insert(entry.name.clone(), damage);
            }
        }
        by_name(&mut self.listed_items, more.listed_items);
        by_key(&mut self.spells, more.spells, |spell| (spell.list, fold(&spell.name)));
        by_name(&mut self.conditions, more.conditions);
        by_name(&mut self.monsters, more.monsters);
        by_key(&mut self.names, more.names, |names| fold(&names.race));
        by_name(&mut self.titles, more.titles);
        by_name(&mut self.hoards, more.hoards);
        self.finds.extend(more.finds);
        by_key(&mut self.articles, more.articles, |article| fold(&article.name));
        replace_whole(&mut self.kit, more.kit);
        self.backgrounds.retain(|old| more.backgrounds.iter().all(|new| new.part != old.part));
        self.backgrounds.extend(more.backgrounds);
        replace_whole(&mut self.depths, more.depths);
        replace_whole(&mut self.wandering, more.wandering);
    }

    /// Rebuilds the indexes, and fills in what an entry leaves to its name or to another list.
    fn link(&mut self) {
        self.players_copy = OnceLock::new();
        self.index_listed_items();
        self.index_finds();
        self.index_monsters();
        self.index_spells();
        self.ammunition.clear();
        for listed in &self.listed_items {
            if let ItemKind::Weapon(weapon) = &listed.kind {
                self.ammunition.extend(weapon.ammunition.clone());
            }
        }
        self.link_conditions();
        self.enchant_listed_items();
    }

    /// Gives the modifiers of a listed condition to each spell effect that names it and has none of its own.
    fn link_conditions(&mut self) {
        let mut effects = self.spells.iter_mut().flat_map(Spell::effects_mut).collect_vec();
        for monster in &mut self.monsters {
            for slot in [&mut monster.touch, &mut monster.gaze, &mut monster.breath_brings] {
                if let Some(MonsterPower::Power(power)) = slot {
                    effects.extend(&mut power.spell_effect);
                }
            }
        }
        for find in &mut self.finds {
            effects.extend(find.magic.powers.iter_mut().flat_map(|power| &mut power.spell_effect));
        }
        let conditions = NameIndex::new(&self.conditions);
        for effect in effects.into_iter().filter(|effect| is_default(&effect.modifiers)) {
            if let Some(listed) = effect.condition.as_ref().and_then(|name| conditions.find_exact(name)) {
                effect.condition = Some(listed.name.clone());
                effect.modifiers = listed.modifiers;
            }
        }
    }

    /// Gives each item of the price list whatever its name, or a find of that name, says of it.
    fn enchant_listed_items(&mut self) {
        for index in 0..self.listed_items.len() {
            // Clearing the old result makes `item` return the plain item.
            self.listed_items[index].enchanted = None;
            let item = self.enchanted(self.listed_items[index].item());
            let listed = &mut self.listed_items[index];
            listed.kind = item.kind.clone();
            listed.material = item.material;
            listed.enchanted = (item != listed.item()).then(|| Box::new(item));
        }
    }

    fn index_spells(&mut self) {
        self.spell_names.clear();
        for (index, spell) in self.spells.iter().enumerate() {
            for version in spell.versions() {
                let names = version.aliases().iter().map(String::as_str).chain([version.name]);
                for name in names.flat_map(|name| [fold(name), fold(&text::plural(name))]) {
                    self.spell_names
                        .entry(name)
                        .or_default()
                        .push(SpellNameTarget { index, reversed: version.reversed });
                }
            }
        }
    }

    /// Finds a spell or its reverse by a whole name, on the given list or else on either.
    pub fn spell_version_named(&self, name: &str, list: Option<SpellList>) -> Option<SpellVersion<'_>> {
        let targets = self.spell_names.get(&fold(name))?.iter();
        let mut versions =
            targets.filter_map(|target| Some(self.spells.get(target.index)?.version(target.reversed)));
        versions.find(|version| list.is_none_or(|list| version.spell.list == list))
    }

    /// The spells with these names. A name that no list has is skipped.
    pub fn spells_named(&self, names: &[String]) -> Vec<&Spell> {
        names.iter().filter_map(|name| Some(self.spell_version_named(name, None)?.spell)).collect_vec()
    }

    /// The monsters that a summoning may bring, with the figures that it gives them.
    pub fn summoned_by(&self, spell: &ResolvedSpell) -> Result<Vec<Monster>, Refusal> {
        let SummonedKinds { kinds, hd, damage, .. } = &spell.spell_effect.brings;
        let mut monsters = Vec::new();
        for kind in kinds {
            let mut monster = text::find("monster", kind, &self.monsters)?.clone();
            if let Some(hd) = hd {
                monster.hd = hd.for_level(spell.level).parse()?;
            }
            if let Some(damage) = damage {
                monster.damage = Some(damage.for_level(spell.level).parse()?);
            }
            monsters.push(monster);
        }
        Ok(monsters)
    }

    /// Makes a power ready to be cast at `level`. `owner` names a power that has no name and no spell.
    pub fn resolve_power(&self, power: &Power, owner: &str, level: i64) -> Result<ResolvedSpell, Refusal> {
        let spell = power.spell.as_ref().and_then(|name| self.spell_version_named(name, None));
        if let (Some(name), None) = (&power.spell, spell) {
            refuse!("{name} is no longer on a spell list.");
        }
        let effect = power.spell_effect.as_ref().or(spell.and_then(|spell| spell.spell_effect));
        let duration = power.duration.as_ref().or(spell.map(|spell| spell.duration));
        let resolved = ResolvedSpell::new(power.name_or(owner), effect, duration, level)?;
        Ok(ResolvedSpell { secret: spell.is_some_and(|version| version.spell.secret), ..resolved })
    }

    /// The list price of an item, if it is a listed item with no bonus.
    pub fn list_price(&self, item: &Item) -> Option<ListPrice> {
        let listed = self.listed(&item.name)?.listed_item()?;
        (listed.name == item.base() && item.bonus.get() == 0).then(|| listed.list_price())
    }

    /// The entry of the price list with exactly this name.
    pub fn listed_item(&self, name: &str) -> Result<&ListedItem, Refusal> {
        match self.listed_items.iter().find(|listed| listed.name == name) {
            Some(listed) => Ok(listed),
            None => refuse!("{name} is no longer on the price list."),
        }
    }

    pub fn version(&self, name: &SpellName) -> Result<SpellVersion<'_>, Refusal> {
        match self.spell(name.list, &name.name) {
            Some(spell) => Ok(spell.version(name.reversed)),
            None => refuse!("{} is no longer on the {} list.", name.name, name.list),
        }
    }

    pub fn spells_of(&self, list: SpellList) -> impl Iterator<Item = &Spell> {
        self.spells.iter().filter(move |spell| spell.list == list)
    }

    /// Finds a spell by the name that a save holds, which is never an alias.
    pub fn spell(&self, list: SpellList, name: &str) -> Option<&Spell> {
        self.spells_of(list).find(|spell| spell.name.eq_ignore_ascii_case(name))
    }
}
