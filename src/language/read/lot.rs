//! So many of one item, as an action holds it.

use serde::{Deserialize, Serialize};

use super::label::{Label, Price};
use crate::{
    content::{Coins, Item, measure},
    engine::prelude::*,
    language::{quote, quote_list},
    model::ItemId,
};

/// So many of one item. It carries the item, with that count, because the stack that it names may
/// have gone when an action is played again, and because the referee may grant one that is lacking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    /// Nothing, if the name fits no stack or several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stack: Option<ItemId>,
    pub item: Item,
    /// How many, if that is still to be rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Option<Expr>,
    /// The referee's own price for all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub price: Option<Money>,
    /// Whether the count is days of food, as in "3 rations", and not whole items.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_days: bool,
}

impl From<Item> for Lot {
    fn from(item: Item) -> Self {
        Self { stack: None, item, dice: None, price: None, in_days: false }
    }
}

impl Lot {
    pub fn of(stack: ItemId, item: &Item, count: i64) -> Self {
        Self { stack: Some(stack), ..item.clone().times(count).into() }
    }

    /// The items that `count` of this lot's units come to.
    pub fn items(&self, count: i64) -> Item {
        let item = self.item.clone();
        if self.in_days { item.lasting(count) } else { item.times(count) }
    }

    /// How many of this lot's units a stack holds.
    pub fn units_in(&self, stack: &Item) -> i64 {
        if self.in_days { stack.days_of_food() } else { stack.count.get() }
    }

    /// As it would be typed.
    pub fn written(&self) -> String {
        let Item { name, count, .. } = &self.item;
        let name = match measure(name) {
            Some((.., food)) if self.in_days => food,
            _ => name,
        };
        let is_plain =
            Label::read(name, &|_| false).is_ok_and(|label| label.name == name) && !name.contains(" and ");
        let name = if is_plain { quote_list(name) } else { quote(name) };
        let count = self
            .dice
            .as_ref()
            .map(Expr::to_string)
            .or((count.get() != 1 || self.in_days).then(|| count.to_string()));
        let new = || self.stack.is_none().then_some(&self.item);
        let details = [
            new().and_then(|item| item.charges).map(|charges| format!("({charges} charges)")),
            self.price
                .map(|price| format!("for {price}"))
                .or(new().and_then(|item| item.value).map(|value| format!("({value} each)"))),
        ];
        count.into_iter().chain([name]).chain(details.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn priced(self, price: Option<Price>) -> Self {
        let all = |Price { sum, each, .. }| {
            if each { Money::cp(sum.copper().saturating_mul(self.item.count.get())) } else { sum }
        };
        Self { price: price.map(all), ..self }
    }
}

/// One entry of a list that may hold coins too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goods {
    Money(Coins),
    Lot(Box<Lot>),
    /// The torch that the giver has burning.
    Flame,
}

impl From<Lot> for Goods {
    fn from(lot: Lot) -> Self {
        Self::Lot(Box::new(lot))
    }
}

pub fn write_goods(goods: &[Goods]) -> String {
    let written = goods.iter().map(|entry| match entry {
        Goods::Money(coins) => coins.to_string(),
        Goods::Lot(lot) => lot.written(),
        Goods::Flame => "lit torch".into(),
    });
    written.collect::<Vec<_>>().join(", ")
}

pub fn write_lots(lots: &[Lot]) -> String {
    lots.iter().map(Lot::written).collect::<Vec<_>>().join(", ")
}
