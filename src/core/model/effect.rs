//! The spells and conditions that last on a creature, and how their modifiers combine with those of its gear.

use serde::{Deserialize, Serialize};

use super::{Clock, Gear, Id, ItemId, Side, Time};
use crate::{
    core::content::{Element, Item, Modifiers, Pace},
    text::{CollectVec, fold},
    values::{
        bounded::{Bonus, Bounded, Score, Small, is_default},
        duration,
        sum::Sum,
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ends {
    /// Only when something removes it.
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

/// The timing of a save that recurs, as against a charm. `every` is in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecurringSave {
    pub every: Bounded<1, 1_000_000_000>,
    pub next: Time,
}

/// A spell or a condition on one creature. It carries its own figures, so it outlives a change to the lists.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    #[serde_with(skip_apply)]
    pub name: String,
    pub ends: Ends,
    /// The combatant in whose go the effect began. See `ending_position`.
    pub go: Option<Id>,
    /// Whether the bearer had already acted in the round when the effect began. This counts only with `go`.
    pub bearer_had_acted: Option<bool>,
    /// The side that caused the effect.
    pub side: Option<Side>,
    pub modifiers: Modifiers,
    /// The figure that a dispelling must beat. Only spells have one.
    pub strength: Option<Small>,
    pub new_save: Option<RecurringSave>,
    /// The name of a spell that the bearer cannot cast again while the effect lasts.
    pub bars: Option<String>,
}

impl Effect {
    /// The position in the order of acting at which an effect ends in its last round, or `None` for the start
    /// of that round. That is the position of the go that it began in, unless a change in the order would then
    /// give its bearer a go too many or too few under it.
    pub fn ending_position(
        go: Option<usize>,
        bearer: Option<usize>,
        bearer_had_acted: Option<bool>,
    ) -> Option<usize> {
        // `None` is less than any `Some`, as the start of a round is before any go.
        match (bearer, bearer_had_acted) {
            (Some(bearer), Some(true)) => go.max(Some(bearer + 1)),
            (Some(bearer), Some(false)) => go.min(Some(bearer)),
            _ => go,
        }
    }

    /// Whether the effect keeps its bearer helpless until the referee ends it. Stone and bonds are meant to last.
    pub fn is_helpless_until_cleared(&self) -> bool {
        let Modifiers { helpless, stone, captive, .. } = self.modifiers;
        self.ends == Ends::WhenCleared && helpless && !stone && !captive
    }

    /// The time that the effect has left, in words, or "concentration". It is empty for any other end.
    pub fn left(&self, clock: Clock) -> String {
        match self.ends {
            Ends::At(time) => duration(clock.until(time)),
            Ends::Concentration(_) => "concentration".into(),
            Ends::WhenCleared | Ends::SecretlyAt(_) | Ends::Worn(_) => String::new(),
        }
    }
}

/// The effects on one creature, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Effects(pub Vec<Effect>);

impl Effects {
    /// Adds an effect, which replaces any of the same name or ward, because nothing stacks with itself. A
    /// spell is dropped instead if the old effect would outlast it, unless that is a charm by the other side.
    /// Returns whether the effect was added.
    pub fn put(&mut self, new: Effect) -> bool {
        let is_same =
            |old: &Effect| fold(&old.name) == fold(&new.name) || old.modifiers.is_same_ward(&new.modifiers);
        let prevails = |old: &Effect| {
            let ends_later = new.ends.time().is_some_and(|new_end| {
                old.ends == Ends::WhenCleared || old.ends.time().is_some_and(|old_end| old_end > new_end)
            });
            let is_rival_charm = old.modifiers.charmed && old.side != new.side;
            let is_spell = new.strength.is_some();
            is_spell && ends_later && !is_rival_charm
        };
        if self.0.iter().any(|old| is_same(old) && prevails(old)) {
            return false;
        }
        self.0.retain(|old| !is_same(old));
        self.0.push(new);
        true
    }

    pub fn take(&mut self, mut ended: impl FnMut(&Effect) -> bool) -> Vec<Effect> {
        self.0.extract_if(.., |effect| ended(effect)).collect_vec()
    }
}

/// All that modifies one creature: its effects, and what it wears or holds.
#[derive(Clone, Copy)]
pub struct ModifierSources<'a> {
    pub effects: &'a Effects,
    pub gear: &'a Gear,
}

impl<'a> ModifierSources<'a> {
    fn worn(self) -> impl Iterator<Item = &'a Item> {
        self.gear.items().filter(|item| item.is_equipped())
    }

    /// The name and the modifiers of each effect, and then of each equipped item.
    pub fn each(self) -> impl Iterator<Item = (&'a str, &'a Modifiers)> {
        let effects = self.effects.0.iter().map(|effect| (effect.name.as_str(), &effect.modifiers));
        effects.chain(self.worn().map(|item| (item.name.as_str(), &item.modifiers)))
    }

    /// Adds up one modifier over all sources. What an unidentified item adds is marked as hidden.
    pub fn sum(self, modifier: fn(&Modifiers) -> Bonus) -> Sum {
        let mut sum = Sum::default();
        for (name, modifiers) in self.each() {
            let bonus = modifier(modifiers).get();
            if bonus != 0 {
                sum = sum.plus(bonus, name.to_owned());
            }
        }
        let hidden =
            |item: &Item| modifier(&item.modifiers).get() - modifier(&item.appearance().modifiers).get();
        sum.hiding(self.worn().map(hidden).sum())
    }

    /// The name of the first effect or item whose modifiers have the given property.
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
