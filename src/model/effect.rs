//! Lasting spells and conditions.

use serde::{Deserialize, Serialize};

use super::{Clock, Gear, Id, Time};
use crate::{
    bounded::{Bonus, Bounded, Score, Small, is_default},
    content::{Modifiers, Pace, duration},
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
}

impl Ends {
    pub fn time(self) -> Option<Time> {
        match self {
            Self::At(time) | Self::SecretlyAt(time) => Some(time),
            Self::WhenCleared | Self::Concentration(_) => None,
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
    /// How long it has left, as far as players may know.
    pub fn left(&self, clock: Clock) -> String {
        match self.ends {
            Ends::At(time) => duration(clock.until(time)),
            Ends::Concentration(_) => "concentration".into(),
            Ends::WhenCleared | Ends::SecretlyAt(_) => String::new(),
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
        if self.0.iter().any(|old| old.name == effect.name && outlasts(old)) {
            return;
        }
        self.0.retain(|old| fold(&old.name) != fold(&effect.name));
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
    pub gear: Option<&'a Gear>,
}

impl<'a> Influences<'a> {
    fn each(self) -> impl Iterator<Item = (&'a str, &'a Modifiers)> {
        let worn = self.gear.into_iter().flat_map(Gear::items).filter(|item| item.is_equipped());
        let effects = self.effects.0.iter().map(|effect| (effect.name.as_str(), &effect.modifiers));
        effects.chain(worn.map(|item| (item.name.as_str(), &item.modifiers)))
    }

    pub fn sum(self, modifier: fn(&Modifiers) -> Bonus) -> Sum {
        let terms =
            self.each().map(|(name, modifiers)| (modifier(modifiers).get(), name)).filter(|(by, _)| *by != 0);
        terms.fold(Sum::default(), |sum, (by, name)| sum.plus(by, name.to_owned()))
    }

    /// The name of the first with the given property.
    pub fn with(self, property: impl Fn(&Modifiers) -> bool) -> Option<&'a str> {
        self.each().find(|(_, modifiers)| property(modifiers)).map(|(name, _)| name)
    }

    pub fn pace(self) -> Option<Pace> {
        self.each().find_map(|(_, modifiers)| modifiers.pace)
    }

    pub fn mind(self) -> Option<Score> {
        self.each().find_map(|(_, modifiers)| modifiers.mind)
    }
}
