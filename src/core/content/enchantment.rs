//! What a magic item can do, and the list entries that `magic_items.rs` turns into such items.

use serde::{Deserialize, Serialize};

use super::{Element, Modifiers, Monster, Power};
use crate::{
    text::{self, CollectVec, keywords},
    values::bounded::{Amount, Bonus, Bounded, Small, is_default},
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

/// A weapon's greater bonus against one kind of monster, as in "+3 vs trolls".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bane {
    /// A monster's name, kind or family. See `Monster::counts_as`.
    pub against: String,
    /// The bonus against that kind, which replaces the weapon's usual bonus.
    pub bonus: Bonus,
}

impl Bane {
    pub fn best<'a>(banes: &'a [Self], monster: Option<&Monster>) -> Option<&'a Self> {
        let monster = monster?;
        let applies = |bane: &&Self| monster.counts_as().any(|kind| kind == bane.against);
        banes.iter().filter(applies).max_by_key(|bane| bane.bonus)
    }
}

impl std::fmt::Display for Bane {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:+} vs {}", self.bonus.get(), text::plural(&self.against).to_lowercase())
    }
}

/// The magic of an item, apart from its plain bonus and the modifiers that it gives when worn.
#[serde_with::apply(_ => #[serde(skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Enchantment {
    /// The powers that the `use` command can set off.
    pub powers: Vec<Power>,
    pub users: Wielders,
    /// The number of charges that the item is restored to each day.
    pub daily: Option<Small>,
    /// Whether the item is destroyed when its last charge is spent.
    pub crumbles: bool,
    pub banes: Vec<Bane>,
    /// The extra d6s of damage that the item deals in the hands of one of its `users`.
    pub damage_dice: Bounded<0, 99>,
    /// Whether the item counts as a magic weapon although it has no bonus.
    pub magical: bool,
    pub element: Option<Element>,
    /// The number of coins that the item holds without their weight counting.
    pub holds: Amount,
    /// Whether the item cannot be put away once it is worn or in hand.
    pub cursed: bool,
    /// Whether a fight reveals what the item really is.
    pub shown_by_fight: bool,
}

impl Enchantment {
    /// The level at which an item's powers are cast.
    pub const CASTER_LEVEL: i64 = 6;

    /// A short phrase for each thing that the magic does.
    pub fn described(&self) -> Vec<String> {
        let properties = [
            (self.damage_dice.get() > 0).then(|| format!("+{}d6 damage", self.damage_dice)),
            self.element.map(|element| format!("deals {element}")),
            self.daily.map(|uses| format!("{uses} a day")),
            (self.holds.get() > 0).then(|| format!("holds {} coins", self.holds)),
            (self.users != Wielders::Anyone).then(|| format!("for {}", self.users)),
            self.cursed.then(|| "cursed".into()),
        ];
        let powers = self.powers.iter().map(Power::described);
        powers
            .chain(self.banes.iter().map(Bane::to_string))
            .chain(properties.into_iter().flatten())
            .collect_vec()
    }
}

keywords! {
    /// The treasure table that a find is rolled on.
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

/// An entry of the list of magic items and treasure maps, written as `[[find]]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Find {
    /// The table that the find is rolled on. A find with none is never in a hoard.
    pub kind: Option<FindKind>,
    pub name: String,
    #[serde(default)]
    pub(super) aliases: Vec<String>,
    #[serde(default)]
    pub note: String,
    /// How many of the item a hoard holds.
    #[serde(default)]
    pub count: Bounded<1, 1000>,
    /// What the players see in a hoard. The default is the main noun of the name.
    pub looks: Option<String>,
    /// The harmless item that this one passes for when the referee gives it by name.
    pub seems: Option<String>,
    pub charges: Option<Small>,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub magic: Enchantment,
}

named_with_aliases!(Find);

impl Find {
    /// Whether the entry has figures of its own, beyond a name and a note.
    pub(super) fn has_figures(&self) -> bool {
        self.charges.is_some() || !is_default(&self.modifiers) || !is_default(&self.magic)
    }
}
