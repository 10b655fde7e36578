//! An item, and the figures that it carries.

use serde::{Deserialize, Serialize};

use super::{Enchantment, Modifiers, Money, Power, Ward};
use crate::{
    bounded::{Amount, Bonus, Bounded, Small, is_default},
    words::{Named, counted, fold, keywords},
};

keywords! {
    Weight "weight of armour" { Light = "light", Medium = "medium", Heavy = "heavy" }
}

impl Weight {
    /// What it adds to AC, which is the same in both rule sets.
    pub const fn protection(self) -> i64 {
        match self {
            Self::Light => 2,
            Self::Medium => 4,
            Self::Heavy => 6,
        }
    }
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
    /// For the weapons whose `ammunition` has this name.
    Ammunition(String),
    Potion,
    /// With the names of its spells.
    Scroll(#[serde(with = "serde_with::As::<serde_with::OneOrMany<serde_with::Same>>")] Vec<String>),
    Wand,
}

keywords! {
    Material "material" { Silver = "silver" }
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Option<Material>,
    /// What it does for whoever wears or holds it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Modifiers,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charges: Option<Small>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Enchantment,
    /// The days of food in each, and how many of the first one's are gone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub days: Small,
    #[serde(default, skip_serializing_if = "is_default")]
    pub eaten: Small,
    /// What one would sell for, if it is treasure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<Money>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// For the referee alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: String,
    /// What the players take it for, until it is identified.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seems: Option<Box<Item>>,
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

    /// Enough of this food for so many days. The first one is part eaten if the days do not divide evenly.
    #[must_use]
    pub fn lasting(self, days: i64) -> Self {
        let each = self.days.get().max(1);
        let count = days.saturating_add(each - 1) / each;
        Self { eaten: Small::clamped((each - days % each) % each), ..self.times(count) }
    }

    pub fn base(&self) -> &str {
        self.base.as_deref().unwrap_or(&self.name)
    }

    pub fn weapon(&self) -> Option<&Weapon> {
        if let ItemKind::Weapon(weapon) = &self.kind { Some(weapon) } else { None }
    }

    /// Whether wearing or holding it does anything.
    pub fn is_equipment(&self) -> bool {
        matches!(self.kind, ItemKind::Weapon(_) | ItemKind::Armour(_) | ItemKind::Shield)
            || !is_default(&self.modifiers)
            || self.magic.cursed
            || self.magic.powers.iter().any(Power::is_worn)
    }

    /// Whether `use` spends it or sets it off.
    pub fn has_powers(&self) -> bool {
        matches!(self.kind, ItemKind::Potion | ItemKind::Scroll(_) | ItemKind::Wand)
            || self.charges.is_some()
            || !self.magic.powers.is_empty()
    }

    /// Whether it is worth taking from a fallen foe.
    pub fn is_treasure(&self) -> bool {
        self.has_powers()
            || self.bonus.get() != 0
            || self.value.is_some()
            || !is_default(&self.modifiers)
            || !is_default(&self.magic)
    }

    /// Whether a curse keeps it where it is.
    pub fn is_stuck(&self) -> bool {
        self.magic.cursed && self.is_equipped()
    }

    pub fn days_of_food(&self) -> i64 {
        (self.count.get() * self.days.get() - self.eaten.get()).max(0)
    }

    /// What the players think it to be, apart from how many there are.
    pub fn guise(&self) -> &Self {
        self.seems.as_deref().unwrap_or(self)
    }

    /// As the players know it.
    #[must_use]
    pub fn as_seen(&self) -> Self {
        let Self { count, equipped, eaten, .. } = *self;
        Self { count, equipped, eaten, secret: String::new(), seems: None, ..self.guise().clone() }
    }

    /// What it does, where its name or its note does not say.
    pub fn described(&self) -> Vec<String> {
        let plus = (self.bonus.get() != 0 && !self.name.contains(['+', '-']))
            .then(|| format!("{:+}", self.bonus.get()));
        let spells = match &self.kind {
            ItemKind::Scroll(spells)
                if spells.iter().any(|spell| !fold(&self.name).contains(&fold(spell))) =>
            {
                Some(spells.join(", "))
            }
            _ => None,
        };
        let worn = Some(self.modifiers.described()).filter(|does| !does.is_empty());
        [plus, spells, worn].into_iter().flatten().chain(self.magic.described()).collect()
    }

    /// Higher for what one would rather have ready. Weapons come before armour, and a sword before a dagger or a bow.
    pub fn worth_readying(&self) -> (u8, i64) {
        match &self.kind {
            ItemKind::Weapon(weapon) => (
                if weapon.missile {
                    1
                } else if weapon.light {
                    2
                } else {
                    3
                },
                self.bonus.get(),
            ),
            ItemKind::Armour(weight) => (0, weight.protection() + self.bonus.get()),
            _ => (0, self.bonus.get()),
        }
    }

    pub fn is_two_handed(&self) -> bool {
        self.weapon().is_some_and(|weapon| weapon.two_handed)
    }

    pub fn is_ammunition(&self, name: &str) -> bool {
        matches!(&self.kind, ItemKind::Ammunition(own) if own == name)
    }

    pub fn is_equipped(&self) -> bool {
        self.equipped.get() > 0
    }

    /// "sword", or "6 torches".
    pub fn label(&self) -> String {
        let food = (self.eaten.get() > 0).then(|| format!(" ({} left)", counted(self.days_of_food(), "day")));
        let charges = self
            .charges
            .map(|left| format!(" ({})", counted(left.get(), "charge")))
            .or(food)
            .unwrap_or_default();
        let counted = match self.count.get() {
            1 => self.name.clone(),
            count
                if self.name.starts_with(|c: char| c.is_ascii_digit())
                    || matches!(self.kind, ItemKind::Armour(_)) =>
            {
                format!("{} ×{count}", self.name)
            }
            count if self.name.contains(" worth ") => format!("{} each", counted(count, &self.name)),
            count => counted(count, &self.name),
        };
        counted + &charges
    }

    pub fn stacks_with(&self, other: &Self) -> bool {
        fold(&self.name) == fold(&other.name)
            && (&self.kind, self.bonus, self.material, self.modifiers, self.charges, self.value, &self.note)
                == (
                    &other.kind,
                    other.bonus,
                    other.material,
                    other.modifiers,
                    other.charges,
                    other.value,
                    &other.note,
                )
            && (&self.magic, self.days, &self.secret, &self.seems)
                == (&other.magic, other.days, &other.secret, &other.seems)
    }

    /// Whether the players take this for `seen`. An item that was bought at home has no note yet.
    pub fn looks_like(&self, seen: &Self) -> bool {
        let own = self.as_seen();
        let note = if seen.note.is_empty() { String::new() } else { own.note.clone() };
        Self { note, ..own }.stacks_with(&seen.as_seen())
    }

    /// Takes in a stack that is like it.
    pub fn absorb(&mut self, other: &Self) -> Result<(), crate::bounded::OutOfRange> {
        let (eaten, days) = (self.eaten.get() + other.eaten.get(), self.days.get().max(1));
        self.count.try_shift(other.count.get() - eaten / days)?;
        self.eaten = Small::clamped(eaten % days);
        Ok(())
    }
}

impl Ward {
    /// The strongest ward that a weapon or an arrow gets through.
    pub fn of(item: &Item) -> Option<Self> {
        let silver = (item.material == Some(Material::Silver)).then_some(Self::Silver);
        (item.bonus.get() > 0 || !is_default(&item.magic)).then_some(Self::Magic).or(silver)
    }
}
