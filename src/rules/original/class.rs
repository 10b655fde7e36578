//! A class and its tables, as the lists give it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Ability, Race, Save};
use crate::{
    content::{HitDice, Item, ItemKind, SpellList, Weight},
    language::prelude::*,
    words::Named,
};

/// A table with at least one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Table<T>(Vec<T>);

impl<T> TryFrom<Vec<T>> for Table<T> {
    type Error = &'static str;

    fn try_from(rows: Vec<T>) -> Result<Self, Self::Error> {
        if rows.is_empty() { Err("it needs at least one row") } else { Ok(Self(rows)) }
    }
}

impl<T> Table<T> {
    pub fn rows(&self) -> &[T] {
        &self.0
    }

    /// The last row that applies, or else the first.
    fn last(&self, applies: impl Fn(&T) -> bool) -> &T {
        self.0.iter().rfind(|row| applies(row)).unwrap_or(&self.0[0])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// Its id.
    #[serde(deserialize_with = "lower_case")]
    pub name: String,
    #[serde(default)]
    label: String,
    #[serde(default)]
    aliases: Vec<String>,
    #[serde(default)]
    pub about: String,
    pub prime: Ability,
    /// The races that may take it, each with its level cap.
    pub races: BTreeMap<Race, Level>,
    #[serde(default)]
    armour: Vec<Weight>,
    #[serde(default)]
    shield: bool,
    /// Listed names, or "blunt" or "light". Any, if there are none.
    #[serde(default)]
    weapons: Vec<String>,
    #[serde(default)]
    pub spells: Option<SpellList>,
    /// Makes Gruesome Chops and splinters shields.
    #[serde(default)]
    pub martial: bool,
    #[serde(default)]
    pub turns_undead: bool,
    /// What each level costs after the last that has a figure.
    further_xp: Bounded<1, 10_000_000>,
    to_hit: Table<ToHit>,
    saves: Table<Saves>,
    pub levels: Table<Rung>,
    /// What it can spend gold on for double XP.
    #[serde(default)]
    pub activities: Vec<String>,
}

fn lower_case<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(String::deserialize(deserializer)?.trim().to_lowercase())
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ToHit {
    from: Level,
    bonus: Bonus,
    /// The bonus under `strength-to-hit`, where it differs.
    #[serde(default, skip_serializing_if = "is_default")]
    with_strength: Option<Bonus>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saves {
    from: Level,
    numbers: [Score; 5],
}

/// One level of a class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rung {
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

impl Named for Class {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

impl Class {
    pub fn label(&self) -> String {
        if self.label.is_empty() { words::capitalised(&self.name) } else { self.label.clone() }
    }

    /// Its id, then the other names that it goes by.
    pub fn names(&self) -> Vec<String> {
        [self.name.clone(), self.label()].into_iter().chain(self.aliases.clone()).collect()
    }

    fn rung(&self, level: i64) -> &Rung {
        let rungs = self.levels.rows();
        &rungs[(level.max(1) as usize).min(rungs.len()) - 1]
    }

    pub fn title(&self, level: i64, chaotic: bool) -> &str {
        let rung = self.rung(level);
        rung.chaotic_title.as_ref().filter(|_| chaotic).unwrap_or(&rung.title)
    }

    pub fn abilities(&self, level: i64) -> &str {
        &self.rung(level).abilities
    }

    pub fn xp_for(&self, level: i64) -> i64 {
        let figures = (1..=level).zip(self.levels.rows()).filter_map(|(at, rung)| Some((at, rung.xp?.get())));
        let (at, xp) = figures.last().unwrap_or((1, 0));
        xp + (level - at) * self.further_xp.get()
    }

    pub fn listed_hit_dice(&self, level: i64) -> HitDice {
        self.rung(level).hd
    }

    /// The dice and the plus. Each level past the table adds 1 to the plus.
    pub fn hit_dice(&self, level: i64) -> (Pool, i64) {
        let hd = self.rung(level).hd;
        let pool = if hd.dice() == 0 { Pool::new(1, 3) } else { Pool::d6(hd.dice()) };
        (pool, hd.plus() + (level - self.levels.rows().len() as i64).max(0))
    }

    /// For each spell level from the first.
    pub fn slots(&self, level: i64) -> Vec<i64> {
        self.rung(level).slots.iter().map(|slots| slots.get()).collect()
    }

    pub fn to_hit(&self, level: i64, with_strength: bool) -> i64 {
        let row = self.to_hit.last(|row| row.from.get() <= level);
        row.with_strength.filter(|_| with_strength).unwrap_or(row.bonus).get()
    }

    pub fn save(&self, level: i64, save: Save) -> i64 {
        self.saves.last(|row| row.from.get() <= level).numbers[save as usize].get()
    }

    pub fn cap(&self, race: Race) -> Option<i64> {
        self.races.get(&race).map(|cap| cap.get())
    }

    pub(super) fn bars(&self, item: &Item) -> Option<String> {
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
