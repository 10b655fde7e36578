//! Ids for what an action makes, and goods coming into a pack.

use super::{action, prelude::*};
use crate::{
    content::{Coins, Item, ItemKind},
    model::{Gear, ItemId, Pack, Purse},
};

/// The label of a character's id.
pub const CHARACTER: &str = "character";

impl<R: Rules> Campaign<R> {
    /// The rule that keeps an item from someone, if there is one.
    pub fn bars(&self, id: Id, item: &Item) -> Option<String> {
        R::bars(self, self.characters.get(&id)?, item)
    }
}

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
            stack.absorb(&item)?;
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

    pub fn take_in(&mut self, holder: Id, pack: Pack) -> Played {
        self.pack_mut(holder)?.purse.merge(&pack.purse)?;
        pack.gear.0.into_values().try_for_each(|item| self.stow(holder, item).map(drop))
    }

    /// Lets the players know what a stack really is.
    pub fn identify(&mut self, holder: Id, stack: ItemId) -> Played {
        let Some(item) = self.pack_mut(holder)?.gear.0.get_mut(&stack) else { return Ok(()) };
        let Some(guise) = item.seems.take() else { return Ok(()) };
        let item = item.clone().times(1);
        tell!(self, "{}'s {} is identified: {}.", holder, guise.name, item)
            .detail(item.described().join("; "))
            .topic(Topic::Loot);
        Ok(())
    }

    /// Refuses to part a living bearer from a cursed item that is worn or in hand.
    ///
    /// A player's own action is not refused over a curse that they do not know of, since that would reveal
    /// it. The item comes off, and the referee is told.
    pub fn must_be_free_of(&mut self, holder: Id, leaving: impl Fn(&Item) -> bool) -> Played {
        if !self.status(holder).is_alive() {
            return Ok(());
        }
        let stuck = self.pack(holder)?.gear.items().filter(|item| item.is_stuck() && leaving(item));
        for item in stuck.cloned().collect::<Vec<_>>() {
            let curse = format!(
                "The {} is cursed, and {} is stuck with it until Remove Curse.",
                item.name,
                self.name_of(holder)
            );
            if self.by_player && !item.guise().magic.cursed {
                tell!(self, "{curse} Their player does not know that, and has taken it off.")
                    .secret()
                    .topic(Topic::Warning);
            } else {
                self.refuse_unless_overruled(curse)?;
            }
        }
        Ok(())
    }

    /// Readies a new item if it is legal and displaces nothing.
    pub fn ready_if_free(&mut self, id: Id, stack: ItemId) -> Played<bool> {
        let gear = &self.pack(id)?.gear;
        let (item, weapons) = (&gear.0[&stack], gear.weapons());
        let free = match item.kind {
            ItemKind::Weapon(_) => weapons.is_empty() && !(item.is_two_handed() && gear.shield().is_some()),
            ItemKind::Armour(_) => gear.armour().is_none(),
            ItemKind::Shield => {
                gear.shield().is_none() && weapons.len() < 2 && !weapons.into_iter().any(Item::is_two_handed)
            }
            _ => false,
        };
        let ready = free && self.creature(id).is_ok() && self.bars(id, item).is_none();
        if ready {
            self.pack_mut(id)?.gear.equip(stack, 1);
        }
        Ok(ready)
    }

    pub fn count_out(&mut self, coins: &Coins) -> Played<Purse> {
        let mut purse = Purse::default();
        for (count, coin) in &coins.0 {
            purse.find(self.amount(Hand::Referee, Why("coins", "Coins"), count)?.total, *coin)?;
        }
        Ok(purse)
    }

    /// Where a follower pays along with their employer, the employer makes up what they lack.
    pub fn make_up_for(&mut self, id: Id, price: Money, payers: &[Id]) -> Played {
        let employer = self.characters.get(&id).and_then(|one| Some(one.employment.as_ref()?.employer));
        let short = Money::cp(price.copper() - self.pack(id)?.purse.total().copper());
        if let Some(employer) =
            employer.filter(|employer| payers.contains(employer) && short > Money::default())
        {
            let paid = self.charge(employer, short, &format!("paying for {}", self.name_of(id)))?;
            self.pack_mut(id)?.purse.merge(&paid)?;
            tell!(self, "{} puts up {} for {}.", employer, paid.total(), id);
        }
        Ok(())
    }

    /// Readies the best of a pack, wherever that is legal and displaces nothing. Returns what it readied.
    pub fn ready_the_best(&mut self, id: Id) -> Played<Vec<Item>> {
        let spare = self
            .pack(id)?
            .gear
            .0
            .iter()
            .filter(|(_, item)| !item.is_equipped() && !item.guise().magic.cursed)
            // Passing over an unidentified item would single it out to its owner.
            .filter(|(_, item)| self.by_player || item.seems.is_none());
        let mut spare: Vec<_> = spare.map(|(stack, item)| (*stack, item.clone().times(1))).collect();
        spare.sort_by_key(|(_, item)| std::cmp::Reverse(item.guise().worth_readying()));
        let mut readied = Vec::new();
        for (stack, item) in spare {
            readied.extend(self.ready_if_free(id, stack)?.then_some(item));
        }
        Ok(readied)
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
