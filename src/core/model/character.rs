//! The parts of a character that are the same under every rule set. Race, class, scores and hit points are in
//! the character's `build`, which the rule set defines.

use serde::{Deserialize, Serialize};

use super::{
    Alignment, AnyBuild, Background, Effects, Holdings, HomeRecord, Id, ModifierSources, Pack, SharedBuild,
    Time,
};
use crate::{
    core::content::Element,
    text::keywords,
    values::{
        Money,
        bounded::{Amount, Bonus, Score, Small, is_default},
    },
};

/// A character. `Build` is a rule set's own type only while the character is being read from JSON.
#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character<Build = AnyBuild> {
    #[serde_with(skip_apply)]
    pub name: String,
    pub player: String,
    #[serde_with(skip_apply)]
    pub standing: Standing,
    /// The place in the marching order. Lower numbers walk in front, and those with none follow.
    pub march: Option<Small>,
    pub alignment: Option<Alignment>,
    #[serde_with(skip_apply)]
    pub build: Build,
    #[serde_with(skip_apply)]
    pub pack: Pack,
    pub effects: Effects,
    /// What `ac=` has added to the armour class that gear and effects give, to agree with a paper sheet.
    pub ac_correction: Bonus,
    /// Whether the HP came from a paper sheet and the scores from the dice, so that new scores leave HP and AC alone.
    pub has_stand_in_scores: bool,
    /// Whether STR is one of those scores, and nobody has yet said what the sheet has.
    pub has_stand_in_strength: bool,
    /// The spells that the dice gave in place of a paper sheet's. The book is only a guess while it is just these.
    /// They are cleared when the referee gives a spell or a signature, or one is cast.
    pub stand_in_spells: String,
    pub notes: Notes,
    /// The terms of hire, for a henchman or a hireling.
    pub employment: Option<Employment>,
    /// What last hurt the character, which becomes the cause if they die.
    pub hurt_by: String,
    /// The element of that last harm, which tells a cure whether the character is down with poison.
    pub hurt_with: Option<Element>,
    pub death: Option<Death>,
    pub background: Background,
    pub holdings: Holdings,
    #[serde(rename = "passport")]
    pub home_record: HomeRecord,
}

impl<Build: SharedBuild> Character<Build> {
    /// Hides the type of the build, once the character has been read.
    pub fn with_any_build(self) -> Character {
        Character {
            name: self.name,
            player: self.player,
            standing: self.standing,
            march: self.march,
            alignment: self.alignment,
            build: AnyBuild::new(self.build),
            pack: self.pack,
            effects: self.effects,
            ac_correction: self.ac_correction,
            has_stand_in_scores: self.has_stand_in_scores,
            has_stand_in_strength: self.has_stand_in_strength,
            stand_in_spells: self.stand_in_spells,
            notes: self.notes,
            employment: self.employment,
            hurt_by: self.hurt_by,
            hurt_with: self.hurt_with,
            death: self.death,
            background: self.background,
            holdings: self.holdings,
            home_record: self.home_record,
        }
    }
}

impl Character {
    pub fn new(name: String, build: AnyBuild, standing: Standing) -> Self {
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
            ac_correction: Bonus::default(),
            has_stand_in_scores: false,
            has_stand_in_strength: false,
            stand_in_spells: String::new(),
            home_record: HomeRecord::default(),
        }
    }

    pub fn modifiers(&self) -> ModifierSources<'_> {
        ModifierSources { effects: &self.effects, gear: &self.pack.gear }
    }

    pub fn is_alive(&self) -> bool {
        self.build.vitals().status.is_alive()
    }

    pub fn job(&self) -> Option<Job> {
        self.employment.as_ref().map(|employment| employment.job)
    }
}

keywords! {
    /// A character's relation to the party.
    #[derive(Default)]
    Standing "standing" {
        #[default]
        Present = "present",
        Absent = "absent",
        Retired = "retired",
        Buried = "buried",
        /// An opponent with a class, who is removed after the fight unless kept as an NPC.
        Foe = "foe",
    }
}

keywords! {
    /// Whether a creature is alive and able to fight.
    Status "status" {
        Ok = "ok",
        Unconscious = "unconscious",
        Dying = "dying",
        Dead = "dead",
        Fled = "fled",
        Surrendered = "surrendered",
        /// Gone with no body, or no longer in the campaign.
        Lost = "lost",
    }
}

impl Status {
    pub fn is_alive(self) -> bool {
        !matches!(self, Self::Dead | Self::Lost)
    }
}

/// A creature's hit points and status, in the form that all rule sets share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vitals {
    pub hp: i64,
    pub max_hp: i64,
    /// The HP that were spent on casting spells. The rest of the loss is wounds.
    pub spell_cost: i64,
    pub status: Status,
}

impl Vitals {
    pub fn wounds(self) -> i64 {
        (self.max_hp - self.hp - self.spell_cost).max(0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Notes {
    pub public: String,
    /// The text that only the referee sees.
    pub secret: String,
}

keywords! {
    /// What a character was hired as.
    Job "job" { Henchman = "henchman", Soldier = "soldier", Torchbearer = "torchbearer", Porter = "porter" }
}

impl Job {
    /// Whether the job is to carry goods or a light, and not to fight.
    pub fn is_carrying(self) -> bool {
        matches!(self, Self::Torchbearer | Self::Porter)
    }
}

/// The terms on which one character works for another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Employment {
    pub job: Job,
    pub employer: Id,
    /// The pay for one week.
    pub wage: Money,
    pub loyalty: Score,
    pub payday: Time,
    /// Wages that have fallen due and are unpaid.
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
    /// The last character to have joined before the death. Later ones are newcomers at the funeral.
    #[serde(default, skip_serializing_if = "is_default")]
    pub newest: Option<Id>,
    /// Whether the funeral has been held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mourned: bool,
}
