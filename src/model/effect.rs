//! Lasting spells and conditions.

use serde::{Deserialize, Serialize};

use super::{Clock, Gear, Id, ItemId, Side, Time};
use crate::{
    bounded::{Bonus, Bounded, Score, Small, is_default},
    content::{Element, Item, Modifiers, Pace, duration},
    sum::Sum,
    words::fold,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ends {
    #[default]
    WhenCleared,
    At(Time),
    /// At a time that only the referee is told.
    SecretlyAt(Time),
    /// When this caster casts again or drops.
    Concentration(Id),
    /// When this stack is put away.
    Worn(ItemId),
}

impl Ends {
    pub fn time(self) -> Option<Time> {
        match self {
            Self::At(time) | Self::SecretlyAt(time) => Some(time),
            Self::WhenCleared | Self::Concentration(_) | Self::Worn(_) => None,
        }
    }
}

/// A charm's recurring save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub every: Bounded<1, 1_000_000_000>,
    pub next: Time,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Ends,
    /// Whose go it began in, and so ends in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub go: Option<Id>,
    /// Whether its bearer had already had their go in the round when it began. It counts only with `go`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bearer_had_acted: Option<bool>,
    /// Whose doing it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<Side>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Modifiers,
    /// What dispelling must beat. Only spells have one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strength: Option<Small>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub new_save: Option<Repeat>,
    /// The spell that its bearer cannot cast again while it lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bars: Option<String>,
}

impl Effect {
    /// The place in the order of acting at which an effect ends in its last round, or `None` for the start
    /// of that round. That is the place of the go that it began in, unless a change in the order would then
    /// give its bearer a go too many or too few under it.
    pub fn ending_place(
        go: Option<usize>,
        bearer: Option<usize>,
        bearer_had_acted: Option<bool>,
    ) -> Option<usize> {
        match (bearer, bearer_had_acted) {
            (Some(bearer), Some(true)) => go.max(Some(bearer + 1)),
            (Some(bearer), Some(false)) => go.min(Some(bearer)),
            _ => go,
        }
    }

    /// How long it has left, as far as players may know.
    pub fn left(&self, clock: Clock) -> String {
        match self.ends {
            Ends::At(time) => duration(clock.until(time)),
            Ends::Concentration(_) => "concentration".into(),
            Ends::WhenCleared | Ends::SecretlyAt(_) | Ends::Worn(_) => String::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Effects(pub Vec<Effect>);

impl Effects {
    /// Nothing stacks with itself. A second of the same name replaces the first, unless it is a
    /// spell that would end sooner.
    pub fn put(&mut self, effect: Effect) {
        let outlasts = |old: &Effect| {
            effect.strength.is_some()
                && old.ends.time().zip(effect.ends.time()).is_some_and(|(old, new)| old > new)
        };
        let is_same = |old: &Effect| {
            fold(&old.name) == fold(&effect.name) || old.modifiers.is_same_ward(&effect.modifiers)
        };
        if self
            .0
            .iter()
            .any(|old| is_same(old) && outlasts(old) && (old.side == effect.side || !old.modifiers.charmed))
        {
            return;
        }
        self.0.retain(|old| !is_same(old));
        self.0.push(effect);
    }

    pub fn take(&mut self, mut ended: impl FnMut(&Effect) -> bool) -> Vec<Effect> {
        self.0.extract_if(.., |effect| ended(effect)).collect()
    }
}

/// All that modifies one creature: its effects, and what it wears or holds.
#[derive(Clone, Copy)]
pub struct Influences<'a> {
    pub effects: &'a Effects,
    pub gear: &'a Gear,
}

impl<'a> Influences<'a> {
    fn worn(self) -> impl Iterator<Item = &'a Item> {
        self.gear.items().filter(|item| item.is_equipped())
    }

    pub fn each(self) -> impl Iterator<Item = (&'a str, &'a Modifiers)> {
        let effects = self.effects.0.iter().map(|effect| (effect.name.as_str(), &effect.modifiers));
        effects.chain(self.worn().map(|item| (item.name.as_str(), &item.modifiers)))
    }

    pub fn sum(self, modifier: fn(&Modifiers) -> Bonus) -> Sum {
        let terms =
            self.each().map(|(name, modifiers)| (modifier(modifiers).get(), name)).filter(|(by, _)| *by != 0);
        let unseen =
            self.worn().map(|item| modifier(&item.modifiers).get() - modifier(&item.guise().modifiers).get());
        terms.fold(Sum::default(), |sum, (by, name)| sum.plus(by, name.to_owned())).hiding(unseen.sum())
    }

    /// The name of the first with the given property.
    pub fn with(self, property: impl Fn(&Modifiers) -> bool) -> Option<&'a str> {
        self.each().find(|(_, modifiers)| property(modifiers)).map(|(name, _)| name)
    }

    pub fn resists(self, element: Element) -> bool {
        self.with(|modifiers| modifiers.resists == Some(element)).is_some()
    }

    pub fn pace(self) -> Option<Pace> {
        self.each().find_map(|(_, modifiers)| modifiers.pace)
    }

    pub fn mind(self) -> Option<Score> {
        self.each().find_map(|(_, modifiers)| modifiers.mind)
    }
}
