//! The smaller lists: titles, treasure, wandering monsters and rules topics.

use serde::{Deserialize, Serialize};

use crate::{
    bounded::{Amount, Bounded, Level},
    dice::Expr,
    words::{Named, keywords},
};

/// A level title that stands for a classed foe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    pub name: String,
    pub class: String,
    pub level: Level,
    #[serde(default)]
    pub chaotic: bool,
}

impl Named for Title {
    fn name(&self) -> &str {
        &self.name
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chance {
    pub dice: Expr,
    /// In 100.
    pub chance: Bounded<0, 100>,
}

/// A treasure type.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hoard {
    pub name: String,
    #[serde(default)]
    aliases: Vec<String>,
    pub cp: Option<Chance>,
    pub sp: Option<Chance>,
    pub gp: Option<Chance>,
    pub gems: Option<Chance>,
    pub jewellery: Option<Chance>,
    #[serde(default)]
    pub magic_chance: Bounded<0, 100>,
    #[serde(default)]
    pub magic: Vec<Prize>,
}

impl Named for Hoard {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

keywords! {
    /// What a treasure type says of one of its items.
    Prize "prize" {
        Any = "any",
        Magic = "magic",
        Map = "map",
        WeaponOrArmour = "weapon-or-armour",
        NonWeapon = "non-weapon",
        Potion = "potion",
        Scroll = "scroll",
    }
}

/// From this dungeon level down, the wandering table for each face of a die.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Depth {
    pub from: Level,
    pub tables: Vec<Amount>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WanderingTable {
    /// For each face, the equally likely kinds.
    pub rows: Vec<Vec<String>>,
}

/// A page of the rules reference.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Article {
    pub name: String,
    pub text: String,
}
