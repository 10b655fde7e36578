//! What someone carries, and what of it is in hand or worn.

use serde::{Deserialize, Serialize};

use super::Purse;
use crate::{
    bounded::Bounded,
    content::{Item, ItemKind, Weight},
    refusal::Refusal,
    sum::Sum,
    words::fold,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pack {
    pub purse: Purse,
    pub gear: Gear,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Gear(pub Vec<Item>);

impl Gear {
    const MOST_KINDS: usize = 1_000;

    /// Returns where it went.
    pub fn add(&mut self, item: Item) -> Result<usize, Refusal> {
        if let Some((index, stack)) =
            self.0.iter_mut().enumerate().find(|(_, stack)| stack.stacks_with(&item))
        {
            stack.count.try_shift(item.count.get())?;
            return Ok(index);
        }
        if self.0.len() >= Self::MOST_KINDS {
            return Err(Refusal::Rule(format!("One pack holds at most {} kinds of item.", Self::MOST_KINDS)));
        }
        self.0.push(Item { equipped: Bounded::default(), ..item });
        Ok(self.0.len() - 1)
    }

    /// Takes up to `count` from a stack, spare ones first.
    pub fn take(&mut self, index: usize, count: i64) -> Option<Item> {
        let stack = self.0.get_mut(index)?;
        let taken = stack.clone().times(count.min(stack.count.get()));
        stack.count.shift(-count);
        stack.equipped = Bounded::clamped(stack.equipped.get().min(stack.count.get()));
        self.0.retain(|item| item.count.get() > 0);
        Some(taken)
    }

    /// The first stack of a listed item.
    pub fn position(&self, base: &str) -> Option<usize> {
        self.0.iter().position(|item| fold(item.base()) == fold(base))
    }

    pub fn equipped(&self) -> impl Iterator<Item = &Item> {
        self.0.iter().flat_map(|item| std::iter::repeat_n(item, item.equipped.get() as usize))
    }

    pub fn weapons(&self) -> Vec<&Item> {
        self.equipped().filter(|item| item.weapon().is_some()).collect()
    }

    pub fn armour(&self) -> Option<(&Item, Weight)> {
        self.equipped().find_map(|item| {
            if let ItemKind::Armour(weight) = item.kind { Some((item, weight)) } else { None }
        })
    }

    pub fn shield(&self) -> Option<&Item> {
        self.equipped().find(|item| item.kind == ItemKind::Shield)
    }

    /// What armour and shield add to AC, which is the same in both rule sets.
    pub fn protection(&self) -> Sum {
        let armour = self.armour().map(|(item, weight)| match weight {
            Weight::Light => (item, 2),
            Weight::Medium => (item, 4),
            Weight::Heavy => (item, 6),
        });
        let worn = armour.into_iter().chain(self.shield().map(|item| (item, 1)));
        worn.fold(Sum::default(), |sum, (item, value)| {
            sum.plus(value, item.base().to_owned()).plus(item.bonus.get(), "magic")
        })
    }

    /// Puts away whatever matches, and returns the names.
    pub fn unequip(&mut self, matches: impl Fn(&Item) -> bool) -> Vec<String> {
        let put_away = |item: &mut Item| {
            item.equipped = Bounded::default();
            item.name.clone()
        };
        self.0.iter_mut().filter(|item| item.is_equipped() && matches(item)).map(put_away).collect()
    }
}
