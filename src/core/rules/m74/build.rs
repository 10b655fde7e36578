//! The saved part of a Microlite74 character, with the races and classes and what each allows.

use serde::{Deserialize, Serialize};

use super::{
    M74, Settings,
    bonuses::character_bonus,
    hazards::{Drain, Exposure},
};
use crate::{
    core::{
        content::{ArmourWeight, Item, ItemKind},
        engine::{CharacterSummary, Danger},
        language::prelude::*,
        model::{Rank, Time},
    },
    text::keywords,
};

keywords! {
    /// One of the three ability scores.
    Stat "stat" { Str = "str", Dex = "dex", Mind = "mind" }
}

impl Stat {
    pub fn against(danger: Danger) -> Self {
        match danger {
            Danger::Breath => Self::Dex,
            Danger::Power(_) => Self::Str,
            Danger::Spell | Danger::Death | Danger::Wand => Self::Mind,
        }
    }

    pub const fn label(self) -> &'static str {
        match self {
            Self::Str => "STR",
            Self::Dex => "DEX",
            Self::Mind => "MIND",
        }
    }
}

/// The bonus for a score, which rounds down, so that 9 gives -1.
pub(super) const fn stat_bonus(score: i64) -> i64 {
    (score - 10).div_euclid(2)
}

keywords! {
    Race "race" { Human = "human", Elf = "elf", Dwarf = "dwarf", Halfling = "halfling" }
}

impl Race {
    /// What the race adds to a rolled score.
    pub fn adjustment(self, stat: Stat) -> i64 {
        match (self, stat) {
            (Self::Human, _) => 1,
            (Self::Elf, Stat::Mind) | (Self::Dwarf, Stat::Str) | (Self::Halfling, Stat::Dex) => 2,
            _ => 0,
        }
    }

    pub fn classes(self) -> &'static [Class] {
        match self {
            Self::Human => Class::ALL,
            Self::Elf => &[Class::Fighter, Class::MagicUser],
            Self::Dwarf | Self::Halfling => &[Class::Fighter],
        }
    }

    pub fn level_cap(self, settings: &Settings) -> i64 {
        match self {
            Self::Human => settings.human_max_level.get(),
            Self::Elf | Self::Dwarf => 8,
            Self::Halfling => 6,
        }
    }
}

keywords! {
    Class "class" { Fighter = "fighter", MagicUser = "magic-user", Cleric = "cleric" }
}

impl Class {
    /// What a character of this class and level adds to attacks and damage.
    pub fn fighter_bonus(self, level: i64) -> i64 {
        if self == Self::Fighter { 1 + level / 5 } else { 0 }
    }

    pub(super) fn bars(self, item: &Item) -> Option<&'static str> {
        match (self, &item.kind) {
            (Self::MagicUser, ItemKind::Armour(_) | ItemKind::Shield) => {
                Some("Magic-users use no armour or shield")
            }
            (Self::MagicUser, ItemKind::Weapon(_)) if !["dagger", "staff"].contains(&item.base()) => {
                Some("Magic-users fight only with a dagger or a staff")
            }
            (Self::Cleric, ItemKind::Armour(ArmourWeight::Heavy)) => Some("Clerics wear no heavy armour"),
            (Self::Cleric, ItemKind::Weapon(weapon)) if !weapon.blunt => {
                Some("Clerics use only blunt weapons")
            }
            _ => None,
        }
    }
}

/// A character's scores, before any damage or spell lowers them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub str: Bounded<1, 99>,
    pub dex: Bounded<1, 99>,
    pub mind: Bounded<1, 99>,
}

impl Scores {
    pub fn get_mut(&mut self, stat: Stat) -> &mut Bounded<1, 99> {
        match stat {
            Stat::Str => &mut self.str,
            Stat::Dex => &mut self.dex,
            Stat::Mind => &mut self.mind,
        }
    }

    pub fn get(mut self, stat: Stat) -> i64 {
        self.get_mut(stat).get()
    }
}

/// The part of a character that Microlite74 defines. Current HP and all bonuses are derived from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub race: Race,
    pub class: Class,
    pub level: Level,
    /// The XP towards the next level to be earned. `award` deducts XP each time that a level is earned.
    pub xp: Amount,
    /// The levels that have been earned and not yet taken.
    pub levels_earned: Score,
    pub scores: Scores,
    /// The total of the hit dice, which with STR makes maximum HP.
    pub hit_dice: Bounded<-99, 1_000_000_000>,
    pub wounds: Amount,
    /// The HP spent on spells, which rest restores and healing does not.
    pub spell_cost: Amount,
    /// The STR lost to damage past 0 HP.
    pub str_damage: Score,
    /// The names of the spells in a magic-user's book.
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: Vec<String>,
    /// The signature spells, each of which costs 1 HP less.
    #[serde(default, skip_serializing_if = "is_default")]
    pub signatures: Vec<String>,
    /// The spells that a cleric's deity forbids.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forbidden: Vec<String>,
    /// The uses of Turn Undead spent since they were last restored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turnings_used: Small,
    /// When the spent turnings return, if no rest returns them sooner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turnings_return: Option<Time>,
    /// When the last rest that healed any wounds ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub healed_at: Option<Time>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drain: Option<Drain>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub exposure: Option<Exposure>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Rank,
}

impl Build {
    pub fn new(race: Race, class: Class, scores: Scores, hit_die: i64) -> Self {
        Self {
            race,
            class,
            level: Level::default(),
            xp: Amount::default(),
            levels_earned: Score::default(),
            scores,
            hit_dice: Bounded::clamped(hit_die),
            wounds: Amount::default(),
            spell_cost: Amount::default(),
            str_damage: Score::default(),
            book: Vec::new(),
            signatures: Vec::new(),
            forbidden: Vec::new(),
            turnings_used: Small::default(),
            turnings_return: None,
            healed_at: None,
            drain: None,
            exposure: None,
            rank: Rank::Front,
        }
    }

    /// Half the level, rounded up. This is also the highest level of spell that the character can cast.
    pub fn half_level(&self) -> i64 {
        (self.level.get() + 1) / 2
    }

    pub fn fighter_bonus(&self) -> i64 {
        self.class.fighter_bonus(self.level.get())
    }

    pub fn drained(&self) -> i64 {
        self.drain.as_ref().map_or(0, Drain::levels)
    }
}

impl Ranked for Build {
    fn rank(&self) -> Rank {
        self.rank
    }

    fn set_rank(&mut self, rank: Rank) {
        self.rank = rank;
    }
}

impl Characters for M74 {
    fn summary(&self, campaign: &Campaign, character: &Character) -> CharacterSummary {
        let build = character.m74();
        let levels_earned = build.levels_waiting(campaign.m74_settings());
        CharacterSummary {
            race: build.race.word(),
            class: build.class.to_string(),
            title: format!("{} {} {}", build.race, build.class, build.level),
            level: build.level.get(),
            xp: build.xp.get(),
            levels_earned,
            best_score: Stat::ALL
                .iter()
                .rev()
                .max_by_key(|stat| build.scores.get(**stat))
                .map_or("", |stat| stat.word()),
            ready: levels_earned > 0 && character.is_alive(),
        }
    }

    fn next_level(&self, campaign: &Campaign, character: &Character) -> String {
        let (build, settings) = (character.m74(), campaign.m74_settings());
        let next = build.level.get() + 1;
        if build.levels_waiting(settings) > 0 {
            format!("Level {next} is earned, and ready to take.")
        } else if build.level.get() >= build.race.level_cap(settings) {
            "At the level cap.".into()
        } else {
            let short = build.xp_needed() - build.xp.get();
            format!("Level {next} needs {short} more XP: {} of {} so far.", build.xp, build.xp_needed())
        }
    }

    fn armour_class(&self, character: &Character) -> Sum {
        Sum::of(10, "")
            .plus(character_bonus(character, Stat::Dex), "DEX")
            .and(character.pack.gear.protection())
    }

    fn bars(&self, _: &Campaign, character: &Character, item: &Item) -> Option<String> {
        let rule = character.m74().class.bars(item)?;
        Some(format!("{rule}, so {} cannot use {}.", character.name, item.name))
    }

    fn may_pair(&self, character: &Character, first: &Item, second: &Item) -> bool {
        let light = |item: &Item| item.weapon().is_some_and(|weapon| weapon.light);
        character.m74().class == Class::Fighter
            && light(first)
            && light(second)
            && [first.base(), second.base()] != ["rapier"; 2]
    }

    /// XP that is enough for a level is exchanged for it at once. The `level` command takes that level later.
    fn award(&self, play: &mut Play, id: Id, xp: i64) -> Played {
        let settings = play.m74_settings().clone();
        let build = play.m74_build_mut(id)?;
        build.xp.try_shift(xp)?;
        while build.has_earned_another(&settings) {
            let spent = if settings.carry_over_xp.0 { build.xp_needed() } else { build.xp.get() };
            build.xp.shift(-spent);
            build.levels_earned.shift(1);
        }
        Ok(())
    }
}
