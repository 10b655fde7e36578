//! A character class of the 1974 rules, with its tables by level. These classes are data so that homebrew can
//! add more. Microlite74's classes are in its code.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ArmourWeight, Item, ItemKind, SpellList};
use crate::{
    text::{self, keywords},
    values::{
        HitDice,
        bounded::{Amount, Bonus, Bounded, Level, Score, is_default},
        dice::Pool,
    },
};

keywords! {
    /// The six abilities that a class can have as its prime requisite.
    Ability "ability" { Str = "str", Int = "int", Wis = "wis", Con = "con", Dex = "dex", Cha = "cha" }
}

keywords! {
    /// The races that a class can be open to.
    Race "race" { Human = "human", Elf = "elf", Dwarf = "dwarf", Halfling = "halfling" }
}

keywords! {
    /// The five saving throws, in the order of a class's table.
    Save "save" { Death = "death", Wands = "wands", Stone = "stone", Breath = "breath", Spells = "spells" }
}

/// The rows of a class's table, of which there is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct NonEmpty<T>(Vec<T>);

impl<T> TryFrom<Vec<T>> for NonEmpty<T> {
    type Error = &'static str;

    fn try_from(rows: Vec<T>) -> Result<Self, Self::Error> {
        if rows.is_empty() { Err("it needs at least one row") } else { Ok(Self(rows)) }
    }
}

impl<T> NonEmpty<T> {
    pub fn rows(&self) -> &[T] {
        &self.0
    }

    /// The last row that applies, or else the first.
    fn last_or_first(&self, applies: impl Fn(&T) -> bool) -> &T {
        self.0.iter().rfind(|row| applies(row)).unwrap_or(&self.0[0])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// The id that characters refer to the class by, in lower case.
    #[serde(deserialize_with = "lower_case")]
    pub name: String,
    /// The name on a sheet, if that is not the id with a capital.
    #[serde(default)]
    label: String,
    #[serde(default)]
    aliases: Vec<String>,
    #[serde(default)]
    pub about: String,
    /// The prime requisite, which is the ability that matters most to the class.
    pub prime: Ability,
    /// The races that may take it, each with its level cap.
    pub races: BTreeMap<Race, Level>,
    #[serde(default)]
    armour: Vec<ArmourWeight>,
    #[serde(default)]
    shield: bool,
    /// The weapons allowed: names of listed items, "blunt" or "light". An empty list allows all.
    #[serde(default)]
    weapons: Vec<String>,
    #[serde(default)]
    pub spells: Option<SpellList>,
    /// Whether the class makes Gruesome Chops and splinters shields.
    #[serde(default)]
    pub martial: bool,
    #[serde(default)]
    pub turns_undead: bool,
    /// The XP that each level costs after the last one that has an `xp` figure.
    further_xp: Bounded<1, 10_000_000>,
    to_hit: NonEmpty<ToHitRow>,
    saves: NonEmpty<SavesRow>,
    pub levels: NonEmpty<ClassLevel>,
    /// What the class can spend gold on for double XP.
    #[serde(default)]
    pub activities: Vec<String>,
}

fn lower_case<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(String::deserialize(deserializer)?.trim().to_lowercase())
}

/// The attack bonus from one level upwards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ToHitRow {
    from: Level,
    bonus: Bonus,
    /// The bonus under `strength-to-hit`, where it differs.
    #[serde(default, skip_serializing_if = "is_default")]
    with_strength: Option<Bonus>,
}

/// The saving throws from one level upwards, in the order of `Save`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavesRow {
    from: Level,
    numbers: [Score; 5],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassLevel {
    title: String,
    #[serde(default, skip_serializing_if = "is_default")]
    chaotic_title: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    xp: Option<Amount>,
    hd: HitDice,
    #[serde(default, skip_serializing_if = "is_default")]
    slots: Vec<Score>,
    /// Whatever else the class can do at this level, for the sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    abilities: String,
}

named_with_aliases!(Class);

impl Class {
    pub fn label(&self) -> String {
        if self.label.is_empty() { text::capitalised(&self.name) } else { self.label.clone() }
    }

    /// The class's id, and then the other names that it goes by.
    pub fn names(&self) -> Vec<String> {
        [self.name.clone(), self.label()].into_iter().chain(self.aliases.clone()).collect()
    }

    /// The row for a level. Levels past the end of the table use its last row.
    fn level_row(&self, level: i64) -> &ClassLevel {
        let rows = self.levels.rows();
        &rows[(level.max(1) as usize).min(rows.len()) - 1]
    }

    pub fn title(&self, level: i64, chaotic: bool) -> &str {
        let row = self.level_row(level);
        match &row.chaotic_title {
            Some(title) if chaotic => title,
            _ => &row.title,
        }
    }

    pub fn abilities(&self, level: i64) -> &str {
        &self.level_row(level).abilities
    }

    /// The total XP that it takes to reach a level.
    pub fn xp_for(&self, level: i64) -> i64 {
        let rows = (1..=level).zip(self.levels.rows());
        let figures = rows.filter_map(|(row_level, row)| Some((row_level, row.xp?.get())));
        let (last_listed, xp) = figures.last().unwrap_or((1, 0));
        xp + (level - last_listed) * self.further_xp.get()
    }

    pub fn listed_hit_dice(&self, level: i64) -> HitDice {
        self.level_row(level).hd
    }

    /// The dice to roll for HP, with 1d3 for less than one hit die, and the number to add to them.
    /// Each level past the table adds 1 more.
    pub fn hit_dice(&self, level: i64) -> (Pool, i64) {
        let hd = self.level_row(level).hd;
        let pool = if hd.dice() == 0 { Pool::new(1, 3) } else { Pool::d6(hd.dice()) };
        (pool, hd.plus() + (level - self.levels.rows().len() as i64).max(0))
    }

    /// The number of spell slots at each spell level, from the first.
    pub fn slots(&self, level: i64) -> Vec<i64> {
        self.level_row(level).slots.iter().map(|slots| slots.get()).collect()
    }

    pub fn to_hit(&self, level: i64, with_strength: bool) -> i64 {
        let row = self.to_hit.last_or_first(|row| row.from.get() <= level);
        match row.with_strength {
            Some(bonus) if with_strength => bonus.get(),
            _ => row.bonus.get(),
        }
    }

    pub fn save(&self, level: i64, save: Save) -> i64 {
        self.saves.last_or_first(|row| row.from.get() <= level).numbers[save as usize].get()
    }

    /// The highest level that a race can reach, or `None` if it cannot take the class.
    pub fn cap(&self, race: Race) -> Option<i64> {
        self.races.get(&race).map(|cap| cap.get())
    }

    /// The reason why the class cannot use an item, if it cannot.
    pub fn bars(&self, item: &Item) -> Option<String> {
        let fits = |word: &String| match (word.as_str(), item.weapon()) {
            ("blunt", Some(weapon)) => weapon.blunt,
            ("light", Some(weapon)) => weapon.light,
            (name, _) => name.eq_ignore_ascii_case(item.base()),
        };
        let rule = match item.kind {
            ItemKind::Armour(_) if self.armour.is_empty() => "wears no armour".to_owned(),
            ItemKind::Armour(weight) if !self.armour.contains(&weight) => format!("wears no {weight} armour"),
            ItemKind::Shield if !self.shield => "uses no shield".to_owned(),
            ItemKind::Weapon(_) if !self.weapons.is_empty() && !self.weapons.iter().any(fits) => {
                format!("fights only with these weapons: {}", self.weapons.join(", "))
            }
            _ => return None,
        };
        Some(format!("A {} {rule}", self.label()))
    }
}
