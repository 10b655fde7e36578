//! A spell: its text, and what the program does when it is cast.

use serde::{Deserialize, Serialize};

use super::{Element, HitDice, Modifiers, Span, Template};
use crate::{
    bounded::{Bonus, Bounded, Small, is_default},
    dice::Expr,
    refusal::Refusal,
    words::{Named, keywords},
};

keywords! {
    SpellList "spell list" { Arcane = "arcane", Divine = "divine" }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub name: String,
    pub list: SpellList,
    pub level: Bounded<1, 9>,
    #[serde(default)]
    aliases: Vec<String>,
    range: Template,
    duration: Template,
    summary: Template,
    /// Whether only the referee learns how long it lasts.
    #[serde(default)]
    pub secret: bool,
    pub limit: Option<Limit>,
    working: Option<Working>,
    reverse: Option<Reverse>,
}

/// When a spell may be cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    BeforeCombat,
    Weekly,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Reverse {
    name: String,
    summary: Template,
    range: Option<Template>,
    duration: Option<Template>,
    working: Option<Working>,
}

impl Named for Spell {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

/// A spell one way round.
#[derive(Clone, Copy, Debug)]
pub struct Version<'a> {
    pub spell: &'a Spell,
    pub reversed: bool,
    pub name: &'a str,
    pub range: &'a Template,
    pub duration: &'a Template,
    pub summary: &'a Template,
    pub working: Option<&'a Working>,
}

/// What names a `Version` outside the lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpellName {
    pub list: SpellList,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reversed: bool,
}

impl From<Version<'_>> for SpellName {
    fn from(version: Version) -> Self {
        Self { list: version.spell.list, name: version.spell.name.clone(), reversed: version.reversed }
    }
}

impl Named for Version<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn aliases(&self) -> &[String] {
        if self.reversed { &[] } else { &self.spell.aliases }
    }
}

impl Spell {
    pub fn upright(&self) -> Version<'_> {
        let Self { name, range, duration, summary, .. } = self;
        Version {
            spell: self,
            reversed: false,
            name,
            range,
            duration,
            summary,
            working: self.working.as_ref(),
        }
    }

    pub fn reversed(&self) -> Option<Version<'_>> {
        self.reverse.as_ref().map(|reverse| Version {
            spell: self,
            reversed: true,
            name: &reverse.name,
            range: reverse.range.as_ref().unwrap_or(&self.range),
            duration: reverse.duration.as_ref().unwrap_or(&self.duration),
            summary: &reverse.summary,
            working: reverse.working.as_ref(),
        })
    }

    /// Upright, unless it is wanted reversed and can be.
    pub fn version(&self, reversed: bool) -> Version<'_> {
        self.reversed().filter(|_| reversed).unwrap_or(self.upright())
    }

    pub(super) fn workings_mut(&mut self) -> impl Iterator<Item = &mut Working> {
        self.working.iter_mut().chain(self.reverse.iter_mut().flat_map(|reverse| &mut reverse.working))
    }

    pub fn versions(&self) -> impl Iterator<Item = Version<'_>> {
        [self.upright()].into_iter().chain(self.reversed())
    }
}

#[derive(Clone, Debug)]
pub enum Duration {
    Instant,
    Concentration,
    For(Span),
    UntilEnded,
    /// The rules give none.
    Unstated,
}

/// A spell with its figures worked out for one caster's level.
#[derive(Clone, Debug)]
pub struct WorkedSpell {
    pub name: String,
    pub working: Working,
    pub amount: Expr,
    pub lasts: Duration,
    pub save_every: Option<Span>,
    pub secret: bool,
}

impl Version<'_> {
    /// Its whole text, worked out for a caster of this level.
    pub fn described(&self, level: i64) -> String {
        format!(
            "{} Range: {}. Lasts: {}.",
            self.summary.at(level),
            self.range.at(level),
            self.duration.at(level)
        )
    }

    pub fn worked_out(&self, level: i64) -> Result<WorkedSpell, Refusal> {
        let working = self.working.cloned().unwrap_or_default();
        let lasts = match self.lasts(level) {
            Duration::Unstated if self.working.is_some() && working.does == Deed::Affect => {
                Duration::UntilEnded
            }
            lasts => lasts,
        };
        Ok(WorkedSpell {
            name: self.name.to_owned(),
            amount: working.amount.as_ref().map_or(Ok(Expr::number(0)), |dice| dice.at(level).parse())?,
            save_every: working.save_every.as_ref().map(|every| every.at(level).parse()).transpose()?,
            secret: self.spell.secret,
            lasts,
            working,
        })
    }

    pub fn lasts(&self, level: i64) -> Duration {
        match self.duration.at(level).to_lowercase().as_str() {
            "instant" => Duration::Instant,
            "concentration" => Duration::Concentration,
            text if text.starts_with("until") => Duration::UntilEnded,
            text => text.parse().map_or(Duration::Unstated, Duration::For),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Working {
    pub does: Deed,
    /// Dice to heal, harm or report; for raising, the days allowed since death.
    pub amount: Option<Template>,
    /// What a reported roll counts.
    pub label: String,
    /// What those affected are called, if not by the spell's name.
    pub condition: Option<String>,
    pub modifiers: Modifiers,
    pub save: Option<SpellSave>,
    pub most_targets: Option<Small>,
    pub quota: Vec<Quota>,
    pub persons_only: bool,
    pub casters_only: bool,
    pub save_every: Option<Template>,
    pub aim: Aim,
    pub fire: bool,
    pub cold: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Deed {
    #[default]
    Affect,
    Heal,
    Harm,
    Slay,
    Rout,
    Dispel,
    Raise,
    Roll,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    #[default]
    Foes,
    /// The caster, unless someone is named.
    Caster,
    Ally,
    Allies,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellSave {
    pub result: SaveResult,
    #[serde(default)]
    pub penalty: Bonus,
    #[serde(default)]
    pub alone_penalty: Bonus,
    #[serde(default)]
    pub alone_doubles: bool,
    /// Weaker creatures get no save.
    #[serde(default)]
    pub from_hd: Small,
}

impl SpellSave {
    pub fn is_open_to(self, hit_dice: HitDice) -> bool {
        hit_dice.dice() >= self.from_hd.get()
    }

    pub fn penalty_when(self, alone: bool) -> i64 {
        self.penalty.get() + if alone { self.alone_penalty.get() } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SaveResult {
    Negates,
    Half,
}

/// How many a spell catches, weakest first.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quota {
    pub dice: Expr,
    pub counts: Counts,
    pub up_to_hd: Option<HitDice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counts {
    Hd,
    Creatures,
}

impl Quota {
    pub fn covers(&self, hit_dice: HitDice) -> bool {
        self.up_to_hd.is_none_or(|most| hit_dice <= most)
    }

    /// How many of `weakest_first` a roll of `budget` catches.
    pub fn catches(&self, mut budget: i64, weakest_first: impl Iterator<Item = HitDice>) -> usize {
        let affordable = |hit_dice: &HitDice| {
            budget -= if self.counts == Counts::Hd { hit_dice.dice().max(1) } else { 1 };
            budget >= 0 && self.covers(*hit_dice)
        };
        weakest_first.take_while(affordable).count()
    }
}

impl Working {
    pub fn element(&self) -> Option<Element> {
        self.fire.then_some(Element::Fire).or(self.cold.then_some(Element::Cold))
    }

    pub fn touches(&self, person: bool, arcane: bool, sleeps: bool) -> bool {
        (sleeps || !self.modifiers.sleeping)
            && (person || !self.persons_only)
            && (arcane || !self.casters_only)
    }

    /// How long it lasts, given its usual span and whether it has a single target.
    pub fn lasting(&self, span: i64, alone: bool) -> i64 {
        if alone && self.save.is_some_and(|save| save.alone_doubles) { 2 * span } else { span }
    }

    /// The first quota that covers the weakest target.
    pub fn quota_index(&self, targets: impl Iterator<Item = HitDice>) -> usize {
        let place = |hit_dice| self.quota.iter().position(|quota| quota.covers(hit_dice));
        targets.filter_map(place).min().unwrap_or(0)
    }
}
