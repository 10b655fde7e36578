//! A kind of monster, in figures that every rule set reads in its own way.

use std::{collections::BTreeMap, convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Damage, Element, HitDice, Means, Menace};
use crate::{
    bounded::{Amount, Bounded, Score, Small, is_default},
    dice::Expr,
    refusal::{Refusal, refuse},
    words::{self, Named, keywords, saved_as_text},
};

keywords! {
    #[derive(Default)]
    MonsterKind "kind of monster" {
        #[default]
        Monster = "monster",
        /// A person, for the spells that affect only those.
        Humanoid = "humanoid",
        Animal = "animal",
        Undead = "undead",
        Dragon = "dragon",
        Demon = "demon",
    }
}

keywords! {
    /// What it takes to hurt a monster. Each does all that the one before it does.
    Ward "ward" { Silver = "silver", Magic = "magic" }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    /// Ascending.
    pub ac: Score,
    pub hd: HitDice,
    /// Its maximum HP, if they are not to be rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hp: Option<Bounded<1, 1_000_000_000>>,
    #[serde(default, rename = "move", skip_serializing_if = "is_default")]
    pub movement: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: MonsterKind,
    /// What else it counts as, for a weapon that is made against a kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub families: Vec<String>,
    /// As an ally, it carries and does not fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pack_animal: bool,
    /// The most coins that it can carry, in rules that weigh them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub load: Option<Amount>,
    /// What it comes with, as in "sword +1" or "20 arrows".
    #[serde(default, skip_serializing_if = "is_default")]
    pub gear: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub intelligent: bool,
    /// Never checks morale.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fearless: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: String,
    /// Class levels, which add to its hit dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub levels: Score,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scores: BTreeMap<String, Score>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<Damage>,
    /// For each of its attacks, where they differ.
    #[serde(default, skip_serializing_if = "is_default")]
    pub routine: Vec<Damage>,
    /// A module's dice, for a table that asks for them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub printed_damage: Vec<Damage>,
    /// What 2d6 must not exceed, in place of the rule set's check.
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Option<Bounded<2, 12>>,
    /// The stat line that it was read from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub printed: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks: Bounded<1, 99>,
    /// One head, one attack and 6 HP for each hit die.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heads: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<String>,
    /// Levels drained by each hit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drain: Score,
    /// HP regained each round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regenerates: Small,
    /// Whether fire and acid stop that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub burns: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hurt_by: Option<Ward>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub half_damage: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub breath: Option<Breath>,
    /// What a hit, its gaze or its breath brings on a failed save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub touch: Option<Menace>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gaze: Option<Menace>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub breath_brings: Option<Menace>,
    /// The races on whom those do not work.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spares: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub immune: Vec<Element>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sleepless: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lawful: bool,
    /// Shown to the referee when it hits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_hit: String,
    /// What else it can do in a fight, which is the referee's to run and a forecast leaves out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tricks: String,
    /// How many live in a lair or the wilds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: Option<Expr>,
    /// The chance in 100 that it is met in its lair.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lair: Bounded<0, 100>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub treasure: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gold_each: Option<Expr>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_gold: Amount,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

/// What a monster breathes, such as "fire or gas".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breath {
    name: String,
    pub element: Option<Element>,
}

saved_as_text!(Breath);

impl FromStr for Breath {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let element = Element::ALL.iter().copied().find(|element| words::has_word(text, &[element.word()]));
        let element = element.or(words::has_word(text, &["flame", "flames"]).then_some(Element::Fire));
        Ok(Self { name: text.to_owned(), element })
    }
}

impl fmt::Display for Breath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Named for Monster {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

impl Monster {
    pub const BREATHS_A_DAY: i64 = 3;
    pub const HP_A_HEAD: i64 = 6;

    /// Its listed hit dice with any class levels.
    pub fn hit_dice(&self) -> HitDice {
        self.hd.and(self.levels.get())
    }

    /// Its class levels if it has any, and otherwise its hit dice.
    pub fn caster_level(&self) -> i64 {
        if self.levels.get() > 0 { self.levels.get() } else { self.hd.dice().max(1) }
    }

    pub fn menace(&self, means: Means) -> Option<&Menace> {
        match means {
            Means::Touch => self.touch.as_ref(),
            Means::Gaze => self.gaze.as_ref(),
            Means::Breath => self.breath_brings.as_ref(),
        }
    }

    /// All that a weapon can be made against: its name, its kind and its families.
    pub fn counts_as(&self) -> impl Iterator<Item = &str> + Clone {
        [self.name.as_str(), self.kind.word()].into_iter().chain(self.families.iter().map(String::as_str))
    }

    /// A hydra loses a head for each 6 HP.
    pub fn heads_left(&self, hp: i64, max_hp: i64) -> i64 {
        (self.hit_dice().dice() - (max_hp - hp) / Self::HP_A_HEAD).max(1)
    }

    pub fn is_fearless(&self) -> bool {
        (self.fearless || self.kind == MonsterKind::Undead) && self.morale.is_none()
    }

    /// The dice of each of its attacks, where they are not the rule set's own.
    pub fn blows(&self, as_printed: bool) -> &[Damage] {
        let printed = if as_printed { &self.printed_damage[..] } else { &[] };
        [printed, &self.routine].into_iter().find(|blows| !blows.is_empty()).unwrap_or(self.damage.as_slice())
    }

    /// Whether it belongs to another plane, even if no spell in play brought it.
    pub fn is_conjured(&self) -> bool {
        self.families.iter().any(|family| ["elemental", "conjured"].contains(&family.as_str()))
    }

    pub fn sleeps(&self) -> bool {
        !self.sleepless && self.kind != MonsterKind::Undead
    }

    /// The HP that so many rounds give back.
    pub fn regained(&self, rounds: i64, wounds: i64, burns: i64) -> i64 {
        (rounds * self.regenerates.get()).min(wounds - burns).max(0)
    }

    /// The part of a wound that will not regenerate.
    pub fn scarred_by(&self, amount: i64, element: Option<Element>) -> i64 {
        if Element::burns(element) && self.burns { amount } else { 0 }
    }

    /// What a weapon's blow really deals to it.
    pub fn suffers(&self, damage: i64) -> i64 {
        if self.half_damage { (damage / 2).max(1) } else { damage }
    }

    /// Whether a weapon that is plain, silver or magic can hurt it.
    pub fn yields_to(&self, edge: Option<Ward>) -> bool {
        edge >= self.hurt_by
    }

    /// What the referee should know on aiming a weapon at it.
    pub fn defence(&self) -> Option<String> {
        let weapons = match self.hurt_by? {
            Ward::Silver => "silver or magic",
            Ward::Magic => "magic",
        };
        Some(format!(
            "Only {weapons} hurts it{}.",
            if self.half_damage { ", and for half damage" } else { "" }
        ))
    }

    /// Its special abilities, a sentence each.
    pub fn abilities(&self) -> Vec<String> {
        let burns = if self.burns { ", except from fire or acid" } else { "" };
        let drain = words::counted(self.drain.get(), "level");
        let abilities = [
            (self.drain.get() > 0).then(|| format!("Each hit drains {drain}.")),
            (self.regenerates.get() > 0).then(|| format!("Regains {} HP a round{burns}.", self.regenerates)),
            self.defence(),
            self.breath.as_ref().map(|breath| match &self.breath_brings {
                Some(menace) => format!("Breathes {breath} three times a day, which {menace}."),
                None => format!("Breathes {breath} three times a day for its maximum HP, half on a save."),
            }),
            self.touch.as_ref().map(|menace| format!("Each hit {menace}.")),
            self.gaze.as_ref().map(|menace| format!("Its {} {menace}.", menace.name(Means::Gaze))),
            (!self.spares.is_empty()).then(|| {
                format!(
                    "That does not work on {}.",
                    words::listed(self.spares.iter().map(|race| words::plural(race)), "or")
                )
            }),
            (!self.immune.is_empty()).then(|| {
                format!(
                    "Takes nothing from {}.",
                    words::listed(self.immune.iter().map(|element| element.word()), "or")
                )
            }),
            self.sleepless.then(|| "Never sleeps.".to_owned()),
            (!self.on_hit.is_empty()).then(|| self.on_hit.clone()),
            (!self.spells.is_empty()).then(|| format!("Casts {}.", words::listed(&self.spells, "and"))),
            self.is_fearless().then(|| "Never checks morale.".to_owned()),
        ];
        abilities.into_iter().flatten().collect()
    }
}

/// An armour class as the books print it: 9 or less is descending, and `7[12]` gives both.
pub fn armour_class(text: &str) -> Result<(Score, Option<String>), Refusal> {
    type Printed = Bounded<-20, 99>;
    let (first, second) =
        match text.trim().strip_suffix([']', ')']).and_then(|pair| pair.split_once(['[', '('])) {
            Some((first, second)) => {
                (first.parse::<Printed>()?.get(), Some(second.parse::<Printed>()?.get()))
            }
            None => (text.parse::<Printed>()?.get(), None),
        };
    let ascending = match second {
        Some(second) if (19..=20).contains(&(first + second)) => first.max(second),
        Some(second) => refuse!("{first} and {second} are not the same armour class. Give one of them."),
        None if first <= 9 => 19 - first,
        None => return Ok((Score::clamped(first), None)),
    };
    let how = if second.is_some() { "is read as" } else { "is read as descending, which is" };
    Ok((Score::clamped(ascending), Some(format!("AC {} {how} {ascending} ascending", text.trim()))))
}
