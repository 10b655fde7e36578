//! Ids for what an action makes, and goods coming into a pack.

use super::{action, prelude::*};
use crate::{
    content::{Coins, Item},
    model::{Gear, ItemId, Purse},
};

/// The label of a character's id.
pub const CHARACTER: &str = "character";

impl<R: Rules> Play<R> {
    /// `label` says what it is for, so that the action gives it the same id when played again.
    pub fn new_id(&mut self, label: &str) -> Played<Id> {
        let reused = action::take(&mut self.earlier.ids, |own, _| own == label);
        let id = self.next_id(reused)?;
        self.trace.ids.push_back((label.to_owned(), id));
        Ok(id)
    }

    /// Adds an item to a like stack, or else as a new one that is not equipped.
    pub fn stow(&mut self, holder: Id, item: Item) -> Played<ItemId> {
        let gear = &mut self.pack_mut(holder)?.gear;
        if let Some((id, stack)) = gear.0.iter_mut().find(|(_, stack)| stack.stacks_with(&item)) {
            stack.count.try_shift(item.count.get())?;
            return Ok(*id);
        }
        self.stow_apart(holder, item)
    }

    pub fn stow_apart(&mut self, holder: Id, item: Item) -> Played<ItemId> {
        if self.pack(holder)?.gear.0.len() >= Gear::MOST_KINDS {
            refuse!("One pack holds at most {} kinds of item.", Gear::MOST_KINDS);
        }
        let reused = action::take(&mut self.earlier.items, |own, _| *own == item.name);
        let id = self.next_item_id(holder, reused)?;
        self.trace.items.push_back((item.name.clone(), id));
        self.pack_mut(holder)?.gear.0.insert(id, Item { equipped: Bounded::default(), ..item });
        Ok(id)
    }

    pub fn count_out(&mut self, coins: &Coins) -> Played<Purse> {
        let mut purse = Purse::default();
        for (count, coin) in &coins.0 {
            purse.find(self.amount(Hand::Referee, Why("coins", "Coins"), count)?.total, *coin)?;
        }
        Ok(purse)
    }

    /// Takes money, and returns it. If the referee overrules a shortfall, takes what there is.
    pub fn charge(&mut self, id: Id, price: Money, what: &str) -> Played<Purse> {
        let funds = self.pack(id)?.purse.total();
        if funds < price {
            self.refuse_unless_overruled(format!(
                "{} has {funds}, and {what} takes {price}.",
                self.name_of(id)
            ))?;
        }
        Ok(self.pack_mut(id)?.purse.take(price))
    }
}
