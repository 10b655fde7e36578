//! The figures of a kind of monster, which each rule set reads in its own way. An individual is a `Foe`.

use std::{convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Delivery, Element, MonsterPower};
use crate::{
    text::{self, CollectVec, SortedMap, keywords, saved_as_text},
    values::{
        Damage, HitDice,
        bounded::{Amount, Bounded, Score, Small, is_default},
        dice::Expr,
        refusal::{Refusal, refuse},
    },
};

keywords! {
    /// The broad kind of a monster, which decides the spells and weapons that work on it.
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
    /// The grade of weapon that it takes to hurt a monster. A magic weapon also counts as silver.
    WeaponGrade "ward" { Silver = "silver", Magic = "magic" }
}

/// A kind of monster, from the lists, the campaign's bestiary or a printed stat line.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    #[serde_with(skip_apply)]
    pub name: String,
    pub aliases: Vec<String>,
    /// Armour class, in the ascending system.
    #[serde_with(skip_apply)]
    pub ac: Score,
    #[serde_with(skip_apply)]
    pub hd: HitDice,
    /// A fixed maximum HP, in place of rolling the hit dice.
    pub hp: Option<Bounded<1, 1_000_000_000>>,
    #[serde(rename = "move")]
    pub movement: String,
    pub kind: MonsterKind,
    /// Other groups that the monster belongs to, such as "giant", which a weapon's `Bane` can name.
    pub families: Vec<String>,
    /// Whether, as an ally, the monster carries goods and does not fight.
    pub pack_animal: bool,
    /// The most coins that the monster can carry, in rules that weigh coins.
    pub load: Option<Amount>,
    /// The items that each individual comes with, such as "sword +1" or "20 arrows".
    pub gear: Vec<String>,
    /// Whether the monster thinks, which adds 3 to its attacks in Microlite74.
    pub intelligent: bool,
    /// Whether the monster never checks morale.
    pub fearless: bool,
    pub class: String,
    /// Class levels, which add to the hit dice.
    pub levels: Score,
    /// Ability scores by their short names, such as "str".
    pub scores: SortedMap<String, Score>,
    pub damage: Option<Damage>,
    /// The damage of each attack, for a monster whose attacks differ.
    pub routine: Vec<Damage>,
    /// The damage in the monster's stat line, which counts only under the `printed-damage` setting.
    pub printed_damage: Vec<Damage>,
    /// A printed morale score, which 2d6 must not exceed. It replaces the rule set's own check.
    pub morale: Option<Bounded<2, 12>>,
    /// The stat line that the monster was read from, if any.
    pub printed: String,
    pub attacks: Bounded<1, 99>,
    /// Whether the monster has a head, an attack and 6 HP for each hit die, as a hydra does.
    pub heads: bool,
    pub spells: Vec<String>,
    /// Levels drained by each hit.
    pub drain: Score,
    /// HP regained each round.
    pub regenerates: Small,
    /// Whether wounds from fire and acid do not regenerate.
    pub burns: bool,
    pub hurt_by: Option<WeaponGrade>,
    /// Whether a weapon that can hurt the monster deals only half damage.
    pub half_damage: bool,
    pub breath: Option<Breath>,
    /// What a hit inflicts besides damage. `gaze` and `breath_brings` say this for a gaze and a breath.
    pub touch: Option<MonsterPower>,
    pub gaze: Option<MonsterPower>,
    pub breath_brings: Option<MonsterPower>,
    /// The races that the monster's touch, gaze and breath powers do not work on.
    pub spares: Vec<String>,
    pub immune: Vec<Element>,
    pub sleepless: bool,
    /// Whether Protection from Evil does not count the monster as evil.
    pub lawful: bool,
    /// A reminder that the referee is shown when the monster hits.
    pub on_hit: String,
    /// The monster's other abilities in a fight, which the referee must run and a forecast leaves out.
    pub tricks: String,
    /// How many live in a lair or the wilds.
    pub number: Option<Expr>,
    /// The chance in 100 that the monster is met in its lair.
    pub lair: Bounded<0, 100>,
    /// The name of the monster's treasure type, which is a `Hoard`.
    pub treasure: String,
    /// The gold pieces that each individual carries. `extra_gold` is added once to a whole lair's hoard.
    pub gold_each: Option<Expr>,
    pub extra_gold: Amount,
    /// The description that the referee sees on looking the monster up.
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
        let mut element =
            Element::ALL.iter().copied().find(|element| text::has_word(text, &[element.word()]));
        if element.is_none() && text::has_word(text, &["flame", "flames"]) {
            element = Some(Element::Fire);
        }
        Ok(Self { name: text.to_owned(), element })
    }
}

impl fmt::Display for Breath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

named_with_aliases!(Monster);

impl Monster {
    pub const BREATHS_A_DAY: i64 = 3;
    pub const HP_A_HEAD: i64 = 6;

    pub fn hit_dice(&self) -> HitDice {
        self.hd.with_more_dice(self.levels.get())
    }

    pub fn caster_level(&self) -> i64 {
        if self.levels.get() > 0 { self.levels.get() } else { self.hd.dice().max(1) }
    }

    pub fn power_by(&self, delivery: Delivery) -> Option<&MonsterPower> {
        match delivery {
            Delivery::Touch => self.touch.as_ref(),
            Delivery::Gaze => self.gaze.as_ref(),
            Delivery::Breath => self.breath_brings.as_ref(),
        }
    }

    /// The same monster under another name. It still counts as what it was, so an orc leader is an orc.
    #[must_use]
    pub fn renamed(mut self, name: String) -> Self {
        if !self.name.is_empty() && self.name != name {
            self.families.push(self.name);
            self.aliases.clear();
        }
        Self { name, ..self }
    }

    /// Every word by which a `Bane` can apply to this monster: its name first, then its kind and families.
    pub fn counts_as(&self) -> impl Iterator<Item = &str> + Clone {
        [self.name.as_str(), self.kind.word()].into_iter().chain(self.families.iter().map(String::as_str))
    }

    /// A monster with `heads` loses one for each 6 HP of wounds, but never the last.
    pub fn heads_left(&self, hp: i64, max_hp: i64) -> i64 {
        (self.hit_dice().dice() - (max_hp - hp) / Self::HP_A_HEAD).max(1)
    }

    /// The undead are always fearless, except that a printed morale score overrides any fearlessness.
    pub fn is_fearless(&self) -> bool {
        (self.fearless || self.kind == MonsterKind::Undead) && self.morale.is_none()
    }

    /// The damage of each attack, or an empty list if the rule set's default applies.
    pub fn blows(&self, as_printed: bool) -> &[Damage] {
        if as_printed && !self.printed_damage.is_empty() {
            &self.printed_damage
        } else if !self.routine.is_empty() {
            &self.routine
        } else {
            self.damage.as_slice()
        }
    }

    /// Whether the monster belongs to another plane, even if no spell in play brought it.
    pub fn is_conjured(&self) -> bool {
        self.families.iter().any(|family| ["elemental", "conjured"].contains(&family.as_str()))
    }

    pub fn sleeps(&self) -> bool {
        !self.sleepless && self.kind != MonsterKind::Undead
    }

    /// The HP regenerated in `rounds`. `burns` is the part of `wounds` that cannot regenerate.
    pub fn regained(&self, rounds: i64, wounds: i64, burns: i64) -> i64 {
        (rounds * self.regenerates.get()).min(wounds - burns).max(0)
    }

    /// The part of a wound that will not regenerate.
    pub fn burn_damage(&self, amount: i64, element: Option<Element>) -> i64 {
        if Element::is_fire_or_acid(element) && self.burns { amount } else { 0 }
    }

    /// The damage that the monster takes from a weapon's blow of `damage`.
    pub fn weapon_damage_taken(&self, damage: i64) -> i64 {
        if self.half_damage { (damage / 2).max(1) } else { damage }
    }

    /// Whether a weapon of this grade can hurt the monster. `None` is an ordinary weapon.
    pub fn is_hurt_by(&self, grade: Option<WeaponGrade>) -> bool {
        // This relies on the derived order: `None`, then silver, then magic.
        grade >= self.hurt_by
    }

    /// A sentence that tells the referee how weapons hurt the monster, unless all do their full damage.
    pub fn defence(&self) -> Option<String> {
        let weapons = match self.hurt_by {
            Some(WeaponGrade::Silver) => "silver or magic",
            Some(WeaponGrade::Magic) => "magic",
            None => return self.half_damage.then(|| "Weapons do it half damage.".into()),
        };
        let half = if self.half_damage { ", and for half damage" } else { "" };
        Some(format!("Only {weapons} hurts it{half}."))
    }

    pub fn abilities(&self) -> Vec<String> {
        let burns = if self.burns { ", except from fire or acid" } else { "" };
        let drain = text::counted(self.drain.get(), "level");
        let spared = text::listed(self.spares.iter().map(|race| text::plural(race)), "or");
        let immunities = text::listed(self.immune.iter().map(|element| element.word()), "or");
        let abilities = [
            (self.drain.get() > 0).then(|| format!("Each hit drains {drain}.")),
            (self.regenerates.get() > 0).then(|| format!("Regains {} HP a round{burns}.", self.regenerates)),
            self.defence(),
            self.breath.as_ref().map(|breath| match &self.breath_brings {
                Some(power) => format!("Breathes {breath} three times a day, which {power}."),
                None => format!("Breathes {breath} three times a day for its maximum HP, half on a save."),
            }),
            self.touch.as_ref().map(|power| format!("Each hit {power}.")),
            self.gaze.as_ref().map(|power| format!("Its {} {power}.", power.name(Delivery::Gaze))),
            (!self.spares.is_empty()).then(|| format!("That does not work on {spared}.")),
            (!self.immune.is_empty()).then(|| format!("Takes nothing from {immunities}.")),
            self.sleepless.then(|| "Never sleeps.".to_owned()),
            (!self.on_hit.is_empty()).then(|| self.on_hit.clone()),
            (!self.spells.is_empty()).then(|| format!("Casts {}.", text::listed(&self.spells, "and"))),
            self.is_fearless().then(|| "Never checks morale.".to_owned()),
        ];
        abilities.into_iter().flatten().collect_vec()
    }
}

/// Reads an armour class as the books print it: 9 or less is descending, and `7[12]` gives both systems.
/// Returns the ascending AC, with a remark for the referee if the text had to be interpreted.
pub fn armour_class(text: &str) -> Result<(Score, Option<String>), Refusal> {
    let number = |text: &str| text.parse::<Bounded<-20, 99>>().map(Bounded::get);
    let pair = text.trim().strip_suffix([']', ')']).and_then(|pair| pair.split_once(['[', '(']));
    let (ascending, reading) = if let Some((first, second)) = pair {
        let first = number(first)?;
        let second = number(second)?;
        // The two systems add up to 19, or to 20 in books whose unarmoured AC is 10 in both.
        if !(19..=20).contains(&(first + second)) {
            refuse!("{first} and {second} are not the same armour class. Give one of them.");
        }
        (first.max(second), "is read as")
    } else {
        match number(text)? {
            descending @ ..=9 => (19 - descending, "is read as descending, which is"),
            ascending => return Ok((Score::clamped(ascending), None)),
        }
    };
    Ok((Score::clamped(ascending), Some(format!("AC {} {reading} {ascending} ascending", text.trim()))))
}
