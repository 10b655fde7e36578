//! The entries of the price list, and what a quantity of one costs.

use serde::{Deserialize, Serialize};

use super::{Item, ItemKind, Material, Modifiers};
use crate::{
    text::{CollectVec, counted},
    values::{
        Damage, Money,
        bounded::{Bounded, Small, is_default},
    },
};

/// The price of one bundle, and how many items that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListPrice(Money, Bounded<1, 1000>);

impl ListPrice {
    /// What a stack costs. A broken bundle or part-eaten food is priced in proportion, rounded up.
    pub fn of(self, stack: &Item) -> Money {
        let Self(price, bundle) = self;
        let (units, units_in_bundle) = match stack.days.get() {
            0 => (stack.count.get(), bundle.get()),
            days => (stack.days_of_food(), bundle.get() * days),
        };
        Money::cp(price.copper().saturating_mul(units).saturating_add(units_in_bundle - 1) / units_in_bundle)
    }
}

/// An entry of the price list, written as `[[item]]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedItem {
    pub name: String,
    #[serde(default)]
    pub(super) aliases: Vec<String>,
    /// Names of things that work and cost the same, and keep their own name: a cudgel is a kind of club.
    #[serde(default)]
    pub(super) kinds: Vec<String>,
    /// The names that mean this item only when they stand alone: "chain" is armour, but a gold chain is not.
    #[serde(default)]
    pub(super) vague: Vec<String>,
    /// Whether the item is still there after it is used.
    #[serde(default)]
    pub lasts: bool,
    /// The days of food in one item.
    #[serde(default)]
    pub days: Small,
    /// For an animal, the monster that the `use` command turns it into.
    pub monster: Option<String>,
    /// The item with the magic that its name or a find gives it, if any. `Library::link` fills this in.
    #[serde(skip)]
    pub(super) enchanted: Option<Box<Item>>,
    /// The item's heading in the price list.
    #[serde(default)]
    pub group: String,
    /// The price of the whole bundle. A homebrew item with none is not for sale.
    #[serde(default)]
    pub price: Money,
    #[serde(default)]
    pub bundle: Bounded<1, 1000>,
    #[serde(default)]
    pub kind: ItemKind,
    /// What a weapon deals where damage is `by-weapon`, if that is not a d6.
    pub damage: Option<Damage>,
    pub material: Option<Material>,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub note: String,
}

named_with_aliases!(ListedItem);

impl ListedItem {
    /// One bundle of the item, as a stack that can be put in a pack.
    pub fn item(&self) -> Item {
        let plain = || Item {
            kind: self.kind.clone(),
            material: self.material,
            modifiers: self.modifiers,
            days: self.days,
            note: self.note.clone(),
            ..Item::named(&self.name)
        };
        self.enchanted.as_deref().map_or_else(plain, Item::clone).with_count(self.bundle.get())
    }

    pub fn list_price(&self) -> ListPrice {
        ListPrice(self.price, self.bundle)
    }

    /// What the item is good for, in a few words for the shop.
    pub fn described(&self) -> String {
        let mut traits = match &self.kind {
            ItemKind::Weapon(weapon) => {
                let flags = [
                    (weapon.missile, "missile"),
                    (weapon.light, "light"),
                    (weapon.blunt, "blunt"),
                    (weapon.two_handed, "two-handed"),
                    (weapon.thrown, "can be thrown"),
                    (weapon.reach, "long"),
                ];
                let words =
                    flags.into_iter().filter(|(applies, _)| *applies).map(|(_, word)| word.to_owned());
                words.chain(weapon.ammunition.iter().map(|shot| format!("one {shot} a shot"))).collect_vec()
            }
            ItemKind::Armour(weight) => vec![format!("{weight} armour")],
            ItemKind::Shield => vec!["+1 AC".to_owned()],
            _ if self.bundle.get() > 1 => vec![counted(self.bundle.get(), &self.name)],
            _ => Vec::new(),
        };
        if !self.note.is_empty() {
            traits.push(self.note.clone());
        }
        traits.join(", ")
    }
}

impl Item {
    /// This item under its own name, with the figures of a listed one.
    #[must_use]
    pub fn with_figures_of(self, listed: &ListedItem) -> Self {
        let Self { name, kind, material, modifiers, days, .. } = listed.item();
        let modifiers = if is_default(&modifiers) { self.modifiers } else { modifiers };
        Self { base: Some(name), kind, material: self.material.or(material), modifiers, days, ..self }
    }
}
