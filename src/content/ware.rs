//! The entries of the price list, and what a quantity of one costs.

use serde::{Deserialize, Serialize};

use super::{Item, ItemKind, Material, Modifiers, Money};
use crate::{
    bounded::{Bounded, Small, is_default},
    words::{Named, counted},
};

/// The price of one bundle, and how many items that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListPrice(Money, Bounded<1, 1000>);

impl ListPrice {
    /// What a stack costs. A broken bundle or part-eaten food is priced in proportion, rounded up to the copper.
    pub fn of(self, stack: &Item) -> Money {
        let Self(price, bundle) = self;
        let (units, units_in_bundle) = match stack.days.get() {
            0 => (stack.count.get(), bundle.get()),
            days => (stack.days_of_food(), bundle.get() * days),
        };
        Money::cp(price.copper().saturating_mul(units).saturating_add(units_in_bundle - 1) / units_in_bundle)
    }
}

/// An item on the price list.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ware {
    pub name: String,
    #[serde(default)]
    pub(super) aliases: Vec<String>,
    /// Names that are kept as typed, for things that work and cost the same.
    #[serde(default)]
    pub(super) kinds: Vec<String>,
    /// Those of its names that mean it only when they stand alone: a gold chain is no armour.
    #[serde(default)]
    pub(super) vague: Vec<String>,
    /// Whether it is not used up by nature.
    #[serde(default)]
    pub lasts: bool,
    /// The days of food in one.
    #[serde(default)]
    pub days: Small,
    /// The monster that `use` makes of it, for an animal.
    pub monster: Option<String>,
    /// The find of the same name, if there is one.
    #[serde(skip)]
    pub(super) enchanted: Option<Box<Item>>,
    #[serde(default)]
    pub group: String,
    /// The price of the whole bundle. A homebrew item with none is not for sale.
    #[serde(default)]
    pub price: Money,
    #[serde(default)]
    pub bundle: Bounded<1, 1000>,
    #[serde(default)]
    pub kind: ItemKind,
    pub material: Option<Material>,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub note: String,
}

impl Named for Ware {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

impl Ware {
    /// One bundle.
    pub fn item(&self) -> Item {
        let plain = || Item {
            kind: self.kind.clone(),
            material: self.material,
            modifiers: self.modifiers,
            days: self.days,
            note: self.note.clone(),
            ..Item::named(&self.name)
        };
        self.enchanted.as_deref().map_or_else(plain, Item::clone).times(self.bundle.get())
    }

    pub fn list_price(&self) -> ListPrice {
        ListPrice(self.price, self.bundle)
    }

    /// What it is good for, in a few words.
    pub fn described(&self) -> String {
        let traits = match &self.kind {
            ItemKind::Weapon(weapon) => {
                let flags = [
                    (weapon.missile, "missile"),
                    (weapon.light, "light"),
                    (weapon.blunt, "blunt"),
                    (weapon.two_handed, "two-handed"),
                    (weapon.thrown, "can be thrown"),
                    (weapon.reach, "long"),
                ];
                let flags = flags.into_iter().filter(|(on, _)| *on).map(|(_, word)| word.to_owned());
                flags.chain(weapon.ammunition.iter().map(|shot| format!("one {shot} a shot"))).collect()
            }
            ItemKind::Armour(weight) => vec![format!("{weight} armour")],
            ItemKind::Shield => vec!["+1 AC".to_owned()],
            _ if self.bundle.get() > 1 => vec![counted(self.bundle.get(), &self.name)],
            _ => Vec::new(),
        };
        traits
            .into_iter()
            .chain((!self.note.is_empty()).then(|| self.note.clone()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Item {
    /// This item, with the figures of a listed one.
    #[must_use]
    pub fn working_as(self, ware: &Ware) -> Self {
        let Self { name, kind, material, modifiers, days, .. } = ware.item();
        let modifiers = if is_default(&modifiers) { self.modifiers } else { modifiers };
        Self { base: Some(name), kind, material: self.material.or(material), modifiers, days, ..self }
    }
}
