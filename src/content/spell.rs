//! A spell: its text, and what the program does when it is cast.

use serde::{Deserialize, Serialize};

use super::{Template, WorkedSpell, Working};
use crate::{
    bounded::{Bounded, is_default},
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
    /// Whether it gets cast, so that a rolled character takes it first.
    #[serde(default)]
    pub favourite: bool,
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
        let worked = WorkedSpell::new(self.name, self.working, Some(self.duration), level)?;
        Ok(WorkedSpell { secret: self.spell.secret, ..worked })
    }
}
