//! A shop as it is put to a buyer, and what they take from it.

use serde::{Deserialize, Serialize};

use super::{Play, Rules};
use crate::{
    bounded::Bounded,
    content::{Item, Money, Ware},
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
    /// What the shop offers. Players look at it, so it comes from their copy of the lists.
    pub fn stock(&self, buyer: Option<Id>, factor: i64) -> Stock {
        let on_sale = |ware: &Ware| OnSale {
            name: ware.name.clone(),
            group: ware.group.clone(),
            price: Money::cp(ware.price.copper().saturating_mul(factor)),
            about: ware.described(),
            usable: buyer.is_none_or(|id| self.bars(id, &ware.item()).is_none()),
        };
        let mut wares: Vec<_> = self.players_library().wares.iter().map(on_sale).collect();
        wares.sort_by_key(|ware| !ware.usable);
        let purse = buyer.and_then(|id| self.pack(id).ok()).map(|pack| pack.purse.total());
        Stock { purse: purse.unwrap_or_default(), wares }
    }
}

impl<R: Rules> Play<R> {
    /// What a stack costs by the price list. An action that is played again gets the price that it first got.
    pub fn list_price(&mut self, stack: &Item) -> Option<Money> {
        let earlier = self.earlier.prices.get(&stack.name).copied().filter(|_| stack.bonus.get() == 0);
        let price = earlier.or_else(|| self.library.list_price(stack))?;
        self.trace.prices.insert(stack.name.clone(), price);
        Some(price.of(stack))
    }

    /// What list prices are multiplied by for this buyer. A player pays the factor that they were shown, even
    /// if their action is played again after prices have risen.
    pub fn price_factor(&mut self, buyer: Id) -> i64 {
        let factor = R::price_factor(self, Some(buyer));
        if !self.by_player {
            return factor;
        }
        self.keep_choice("price-factor", Bounded::<1, 1_000>::clamped(factor), |_| true).get()
    }
}
