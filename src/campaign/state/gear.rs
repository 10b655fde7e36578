//! What someone carries, and what of it is in hand or worn.

use serde::{Deserialize, Serialize};

use super::{Money, Purse};
use crate::{
    bounded::{Amount, Bonus, Bounded, is_default},
    campaign::{Refusal, sheet::Sum},
    words::{Named, counted, fold, keywords},
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pack {
    pub purse: Purse,
    pub gear: Gear,
}

keywords! {
    Weight "weight of armour" { Light = "light", Medium = "medium", Heavy = "heavy" }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    #[serde(skip_serializing_if = "is_default")]
    pub light: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub blunt: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub two_handed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub thrown: bool,
    /// Long enough for the second rank.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub missile: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub ammunition: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    #[default]
    Other,
    Weapon(Weapon),
    Armour(Weight),
    Shield,
}

/// An item carries its own figures, so it stays the same if a list changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub count: Amount,
    /// How many are worn or in hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub equipped: Bounded<0, 2>,
    /// The listed item that it is a kind of, where the name differs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: ItemKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: Bonus,
    /// What one would sell for, if it is treasure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<Money>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl Named for Item {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Item {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), count: Amount::clamped(1), ..Self::default() }
    }

    #[must_use]
    pub fn times(self, count: i64) -> Self {
        Self { count: Amount::clamped(count), ..self }
    }

    pub fn base(&self) -> &str {
        self.base.as_deref().unwrap_or(&self.name)
    }

    pub fn weapon(&self) -> Option<&Weapon> {
        if let ItemKind::Weapon(weapon) = &self.kind { Some(weapon) } else { None }
    }

    pub fn is_equipped(&self) -> bool {
        self.equipped.get() > 0
    }

    /// "sword", or "6 torches".
    pub fn label(&self) -> String {
        match self.count.get() {
            1 => self.name.clone(),
            count
                if self.name.starts_with(|c: char| c.is_ascii_digit())
                    || matches!(self.kind, ItemKind::Armour(_)) =>
            {
                format!("{} ×{count}", self.name)
            }
            count if self.name.contains(" worth ") => format!("{} each", counted(count, &self.name)),
            count => counted(count, &self.name),
        }
    }

    fn stacks_with(&self, other: &Self) -> bool {
        fold(&self.name) == fold(&other.name)
            && (&self.kind, self.bonus, self.value, &self.note)
                == (&other.kind, other.bonus, other.value, &other.note)
    }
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
