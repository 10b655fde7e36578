//! Magic items: what one can do, and how the treasure list describes it.

use serde::{Deserialize, Serialize};

use super::{Element, Modifiers, Monster, Power};
use crate::{
    bounded::{Amount, Bonus, Bounded, Small, is_default},
    words::{self, Named, keywords},
};

keywords! {
    /// Who can use an item's powers.
    #[derive(Default)]
    Wielders "choice" {
        #[default]
        Anyone = "anyone",
        Casters = "casters",
        MagicUsers = "magic-users",
        Clerics = "clerics",
    }
}

/// A weapon's greater bonus against one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bane {
    /// One of the things that a monster counts as.
    pub against: String,
    /// In place of the weapon's own.
    pub bonus: Bonus,
}

impl Bane {
    /// The best of these against a monster.
    pub fn best<'a>(banes: &'a [Self], monster: Option<&Monster>) -> Option<&'a Self> {
        let applies =
            |bane: &&Self| monster.is_some_and(|one| one.counts_as().any(|kind| kind == bane.against));
        banes.iter().filter(applies).max_by_key(|bane| bane.bonus)
    }
}

impl std::fmt::Display for Bane {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:+} vs {}", self.bonus.get(), words::plural(&self.against).to_lowercase())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Enchantment {
    /// What `use` can do with it.
    #[serde(skip_serializing_if = "is_default")]
    pub powers: Vec<Power>,
    #[serde(skip_serializing_if = "is_default")]
    pub users: Wielders,
    /// The charges that it has again each day.
    #[serde(skip_serializing_if = "is_default")]
    pub daily: Option<Small>,
    /// Whether it goes with its last charge.
    #[serde(skip_serializing_if = "is_default")]
    pub crumbles: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub banes: Vec<Bane>,
    /// So many d6 more on its own blows, for those who can use it.
    #[serde(skip_serializing_if = "is_default")]
    pub damage_dice: Bounded<0, 99>,
    /// Whether it hurts what only magic can, though it has no plus.
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    /// What its wounds count as.
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<Element>,
    /// The coins that it holds without their weight.
    #[serde(skip_serializing_if = "is_default")]
    pub holds: Amount,
    /// Once it is worn or in hand, it stays there.
    #[serde(skip_serializing_if = "is_default")]
    pub cursed: bool,
    /// Whether a fight shows what it really is.
    #[serde(skip_serializing_if = "is_default")]
    pub shown_by_fight: bool,
}

impl Enchantment {
    pub const CASTER_LEVEL: i64 = 6;

    pub fn described(&self) -> Vec<String> {
        let rest = [
            (self.damage_dice.get() > 0).then(|| format!("+{}d6 damage", self.damage_dice)),
            self.element.map(|element| format!("deals {element}")),
            self.daily.map(|uses| format!("{uses} a day")),
            (self.holds.get() > 0).then(|| format!("holds {} coins", self.holds)),
            (self.users != Wielders::Anyone).then(|| format!("for {}", self.users)),
            self.cursed.then(|| "cursed".into()),
        ];
        let powers = self.powers.iter().map(Power::described);
        powers.chain(self.banes.iter().map(Bane::to_string)).chain(rest.into_iter().flatten()).collect()
    }
}

keywords! {
    FindKind "kind of find" {
        Sword = "sword",
        Armour = "armour",
        Weapon = "weapon",
        Potion = "potion",
        Scroll = "scroll",
        Ring = "ring",
        Wand = "wand",
        Miscellaneous = "miscellaneous",
        Map = "map",
    }
}

/// A magic item or a map.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Find {
    /// Without one, it is never in a hoard.
    pub kind: Option<FindKind>,
    pub name: String,
    #[serde(default)]
    pub(super) aliases: Vec<String>,
    #[serde(default)]
    pub note: String,
    /// How many a hoard holds.
    #[serde(default)]
    pub count: Bounded<1, 1000>,
    /// What the players see in a hoard, if that is not the noun of its name.
    pub looks: Option<String>,
    /// The harmless twin that it passes for, when it is given by name.
    pub seems: Option<String>,
    pub charges: Option<Small>,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub magic: Enchantment,
}

impl Named for Find {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

impl Find {
    /// Whether it does more than its name says.
    pub fn acts(&self) -> bool {
        self.charges.is_some() || !is_default(&self.modifiers) || !is_default(&self.magic)
    }
}
