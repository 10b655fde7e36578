//! A character, apart from what its rule set defines.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Background, Effects, Health, Holdings, Id, Influences, Pack, Passport, System, Time};
use crate::{
    bounded::{Amount, Score, Small, is_default},
    content::{Element, Money},
    refusal::{Refusal, refuse},
    words::{self, keywords},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Character<R: System> {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: String,
    pub standing: Standing,
    /// Lower numbers walk in front, and those without one follow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub march: Option<Small>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub alignment: Option<Alignment>,
    pub build: R::Build,
    pub pack: Pack,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Effects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Notes,
    #[serde(default, skip_serializing_if = "is_default")]
    pub employment: Option<Employment>,
    /// What last hurt them, for the gravestone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hurt_by: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hurt_with: Option<Element>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub death: Option<Death>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub background: Background,
    #[serde(default, skip_serializing_if = "is_default")]
    pub holdings: Holdings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub passport: Passport,
}

impl<R: System> Character<R> {
    pub fn new(name: String, build: R::Build, standing: Standing) -> Self {
        Self {
            name,
            player: String::new(),
            standing,
            march: None,
            alignment: None,
            build,
            pack: Pack::default(),
            effects: Effects::default(),
            notes: Notes::default(),
            employment: None,
            hurt_by: String::new(),
            hurt_with: None,
            death: None,
            background: Background::default(),
            holdings: Holdings::default(),
            passport: Passport::default(),
        }
    }

    pub fn modifiers(&self) -> Influences<'_> {
        Influences { effects: &self.effects, gear: &self.pack.gear }
    }

    pub fn is_alive(&self) -> bool {
        self.build.vitals().status.is_alive()
    }

    pub fn job(&self) -> Option<Job> {
        self.employment.as_ref().map(|employment| employment.job)
    }
}

keywords! {
    #[derive(Default)]
    Standing "standing" {
        #[default]
        Present = "present",
        Absent = "absent",
        Retired = "retired",
        Buried = "buried",
        /// Classed, and not of the party. They last as long as the fight, unless they are kept.
        Foe = "foe",
    }
}

keywords! {
    Status "status" {
        Ok = "ok",
        Unconscious = "unconscious",
        Dying = "dying",
        Dead = "dead",
        Fled = "fled",
        Surrendered = "surrendered",
        Lost = "lost",
    }
}

impl Status {
    pub fn is_alive(self) -> bool {
        !matches!(self, Self::Dead | Self::Lost)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vitals {
    pub hp: i64,
    pub max_hp: i64,
    /// The part of the loss that spells took. The rest is wounds.
    pub spell_cost: i64,
    pub status: Status,
}

impl Vitals {
    pub fn wounds(self) -> i64 {
        (self.max_hp - self.hp - self.spell_cost).max(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Alignment {
    Law,
    Neutrality,
    Chaos,
}

impl Alignment {
    pub const ALL: [Self; 3] = [Self::Law, Self::Neutrality, Self::Chaos];

    pub fn word(self) -> &'static str {
        match self {
            Self::Law => "Law",
            Self::Neutrality => "Neutrality",
            Self::Chaos => "Chaos",
        }
    }
}

impl fmt::Display for Alignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.word())
    }
}

impl FromStr for Alignment {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = words::fold(text);
        let begins = |word: &str| !typed.is_empty() && word.starts_with(&typed);
        match () {
            () if begins("lawful") => Ok(Self::Law),
            () if begins("neutrality") => Ok(Self::Neutrality),
            () if begins("chaos") || begins("chaotic") => Ok(Self::Chaos),
            () => refuse!("'{}' is not an alignment. Try law, neutrality or chaos.", words::excerpt(text)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Notes {
    pub public: String,
    /// The referee's own.
    pub secret: String,
}

keywords! {
    Job "job" { Henchman = "henchman", Soldier = "soldier", Torchbearer = "torchbearer", Porter = "porter" }
}

impl Job {
    /// Whether the job is to carry goods or a light, and not to fight.
    pub fn is_carrying(self) -> bool {
        matches!(self, Self::Torchbearer | Self::Porter)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Employment {
    pub job: Job,
    pub employer: Id,
    /// For each week.
    pub wage: Money,
    pub loyalty: Score,
    pub payday: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub owed: Money,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Death {
    pub at: Time,
    /// The day that the clock showed.
    pub day: Amount,
    pub cause: String,
    pub body_recovered: bool,
    /// The last character to have joined by then. Later ones are newcomers at the funeral.
    #[serde(default, skip_serializing_if = "is_default")]
    pub newest: Option<Id>,
    /// Whether rites have been held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mourned: bool,
}
