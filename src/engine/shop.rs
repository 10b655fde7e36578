//! A shop as it is put to a buyer, and what they take from it.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::{
    bounded::Bounded,
    content::{Money, Ware},
    model::{Campaign, Id},
};

/// The key of the question.
pub const BASKET: &str = "basket";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stock {
    pub purse: Money,
    /// In the list's order, except that what the buyer cannot use comes last.
    pub wares: Vec<OnSale>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnSale {
    pub name: String,
    pub group: String,
    /// For one bundle.
    pub price: Money,
    pub about: String,
    pub usable: bool,
}

/// Names on the price list, each with how many bundles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Basket(pub Vec<(String, Bounded<0, 999>)>);

impl Basket {
    pub fn count(&self, name: &str) -> i64 {
        self.0.iter().find(|(own, _)| own == name).map_or(0, |(_, count)| count.get())
    }

    pub fn shift(&mut self, name: &str, by: i64) {
        match self.0.iter_mut().find(|(own, _)| own == name) {
            Some((_, count)) => count.shift(by),
            None => self.0.push((name.to_owned(), Bounded::clamped(by))),
        }
        self.0.retain(|(_, count)| count.get() > 0);
    }
}

impl Stock {
    pub fn price(&self, name: &str, bundles: i64) -> Money {
        let each = self.wares.iter().find(|ware| ware.name == name).map_or(0, |ware| ware.price.copper());
        Money::cp(each.saturating_mul(bundles))
    }

    pub fn total(&self, basket: &Basket) -> Money {
        Money::cp(
            basket
                .0
                .iter()
                .map(|(name, count)| self.price(name, count.get()).copper())
                .fold(0, i64::saturating_add),
        )
    }
}

impl<R: Rules> Campaign<R> {
    pub fn stock(&self, buyer: Option<Id>, factor: i64) -> Stock {
        let on_sale = |ware: &Ware| OnSale {
            name: ware.name.clone(),
            group: ware.group.clone(),
            price: Money::cp(ware.price.copper().saturating_mul(factor)),
            about: ware.described(),
            usable: buyer.is_none_or(|id| self.bars(id, &ware.item()).is_none()),
        };
        let mut wares: Vec<_> = self.library.wares.iter().map(on_sale).collect();
        wares.sort_by_key(|ware| !ware.usable);
        let purse = buyer.and_then(|id| self.pack(id).ok()).map(|pack| pack.purse.total());
        Stock { purse: purse.unwrap_or_default(), wares }
    }
}
