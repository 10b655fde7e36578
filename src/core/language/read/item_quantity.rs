//! Items and coins as an action holds them, and as they would be typed.

use serde::{Deserialize, Serialize};

use super::item_phrase::{ItemPhrase, Price};
use crate::{
    core::{
        content::{Item, leading_measure},
        engine::prelude::*,
        language::{quote, quote_list_entry},
        model::ItemId,
    },
    values::Coins,
};

/// A number of one item. It holds a copy of the item, with that count, because the stack that it names may
/// have gone when an action is played again, and because the referee may grant one that is lacking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemQuantity {
    /// The stack that was meant, or `None` if the name fits no stack or several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stack: Option<ItemId>,
    pub item: Item,
    /// The dice for the count, if that is still to be rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Option<Expr>,
    /// The referee's own price for all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub price: Option<Money>,
    /// Whether the count is days of food, as in "3 rations", and not whole items.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_days: bool,
}

impl From<Item> for ItemQuantity {
    fn from(item: Item) -> Self {
        Self { stack: None, item, dice: None, price: None, in_days: false }
    }
}

impl ItemQuantity {
    pub fn of(stack: ItemId, item: &Item, count: i64) -> Self {
        Self { stack: Some(stack), ..item.clone().with_count(count).into() }
    }

    /// The items that `count` units come to, where a unit is a day of food if `in_days`, and otherwise one item.
    pub fn items(&self, count: i64) -> Item {
        let item = self.item.clone();
        if self.in_days { item.for_days(count) } else { item.with_count(count) }
    }

    /// How many units a stack holds, in the sense of `items`.
    pub fn units_in(&self, stack: &Item) -> i64 {
        if self.in_days { stack.days_of_food() } else { stack.count.get() }
    }

    /// The count, the name and any details, as they would be typed.
    pub fn written(&self) -> String {
        let Item { name, count, .. } = &self.item;
        let name = match leading_measure(name) {
            Some((.., food)) if self.in_days => food,
            _ => name,
        };
        let is_plain = ItemPhrase::read(name, &|_| false).is_ok_and(|phrase| phrase.name == name)
            && !name.contains(" and ");
        let name = if is_plain { quote_list_entry(name) } else { quote(name) };
        let mut parts = Vec::new();
        match &self.dice {
            Some(dice) => parts.push(dice.to_string()),
            None if count.get() != 1 || self.in_days => parts.push(count.to_string()),
            None => {}
        }
        parts.push(name);
        let is_new = self.stack.is_none();
        if is_new && let Some(charges) = self.item.charges {
            parts.push(format!("({charges} charges)"));
        }
        if let Some(price) = self.price {
            parts.push(format!("for {price}"));
        } else if is_new && let Some(value) = self.item.value {
            parts.push(format!("({value} each)"));
        }
        parts.join(" ")
    }

    pub(super) fn priced(self, price: Option<Price>) -> Self {
        let for_all = |Price { sum, each, .. }| {
            if each { Money::cp(sum.copper().saturating_mul(self.item.count.get())) } else { sum }
        };
        Self { price: price.map(for_all), ..self }
    }
}

/// One entry of a list that may hold coins too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goods {
    Money(Coins),
    #[serde(rename = "lot")]
    Items(Box<ItemQuantity>),
    /// The torch that the giver has burning.
    Flame,
}

impl From<ItemQuantity> for Goods {
    fn from(quantity: ItemQuantity) -> Self {
        Self::Items(Box::new(quantity))
    }
}

pub fn write_goods(goods: &[Goods]) -> String {
    let written = goods.iter().map(|entry| match entry {
        Goods::Money(coins) => coins.to_string(),
        Goods::Items(quantity) => quantity.written(),
        Goods::Flame => "lit torch".into(),
    });
    written.collect_vec().join(", ")
}

pub fn write_quantities(quantities: &[ItemQuantity]) -> String {
    quantities.iter().map(ItemQuantity::written).collect_vec().join(", ")
}
