//! A Microlite74 character: stats, race, class, and the numbers that follow from them.

use serde::{Deserialize, Serialize};

use super::{
    M74, Settings,
    hazards::{Drain, Exposure},
};
use crate::{
    content::{Item, ItemKind, Weight},
    engine::{Danger, Summary},
    language::prelude::*,
    model::{Rank, Time},
    words::keywords,
};

keywords! {
    Stat "stat" { Str = "str", Dex = "dex", Mind = "mind" }
}

impl Stat {
    /// The stat that saves against it.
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

pub const fn stat_bonus(score: i64) -> i64 {
    (score - 10).div_euclid(2)
}

pub(super) fn turnings_a_day(level: i64, mind_bonus: i64) -> Sum {
    Sum::of(2, "").plus(level, "level").plus(mind_bonus, "MIND")
}

keywords! {
    Race "race" { Human = "human", Elf = "elf", Dwarf = "dwarf", Halfling = "halfling" }
}

impl Race {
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
            (Self::Cleric, ItemKind::Armour(Weight::Heavy)) => Some("Clerics wear no heavy armour"),
            (Self::Cleric, ItemKind::Weapon(weapon)) if !weapon.blunt => {
                Some("Clerics use only blunt weapons")
            }
            _ => None,
        }
    }
}

/// Undamaged.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub str: Bounded<1, 99>,
    pub dex: Bounded<1, 99>,
    pub mind: Bounded<1, 99>,
}

impl Scores {
    pub fn of(&mut self, stat: Stat) -> &mut Bounded<1, 99> {
        match stat {
            Stat::Str => &mut self.str,
            Stat::Dex => &mut self.dex,
            Stat::Mind => &mut self.mind,
        }
    }

    pub fn get(mut self, stat: Stat) -> i64 {
        self.of(stat).get()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub race: Race,
    pub class: Class,
    pub level: Level,
    pub xp: Amount,
    /// Earned, and not yet taken.
    pub levels_earned: Score,
    pub scores: Scores,
    /// The total of the hit dice, which with STR makes maximum HP.
    pub hit_dice: Bounded<-99, 1_000_000_000>,
    pub wounds: Amount,
    pub spell_cost: Amount,
    pub str_damage: Score,
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub signatures: Vec<String>,
    /// By the deity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forbidden: Vec<String>,
    /// Since they last returned.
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

    /// Half the level, rounded up.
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

impl Character<M74> {
    /// The score that rolls use: STR less its damage, and MIND as any spell has left it.
    pub fn score(&self, stat: Stat) -> i64 {
        match (stat, self.modifiers().mind()) {
            (Stat::Str, _) => self.build.strength(),
            (Stat::Mind, Some(mind)) => mind.get(),
            _ => self.build.scores.get(stat),
        }
    }

    pub fn bonus(&self, stat: Stat) -> i64 {
        stat_bonus(self.score(stat))
    }

    /// What any attack or save with this stat begins with.
    pub(super) fn level_and(&self, stat: Stat) -> Sum {
        Sum::default()
            .plus(self.bonus(stat), stat.label())
            .plus(self.build.level.get(), "level")
            .plus(-self.build.drained(), "drained")
    }

    pub fn spell_dc(&self) -> Sum {
        Sum::of(10, "").plus(self.build.level.get(), "level").plus(self.bonus(Stat::Mind), "MIND")
    }

    pub fn turnings_a_day(&self) -> Sum {
        turnings_a_day(self.build.level.get(), self.bonus(Stat::Mind))
    }

    pub fn turnings_left(&self) -> i64 {
        (self.turnings_a_day().total() - self.build.turnings_used.get()).max(0)
    }
}

impl Characters for M74 {
    fn summary(campaign: &Campaign<Self>, character: &Character<Self>) -> Summary {
        let build = &character.build;
        let levels_earned =
            build.levels_earned.get() + i64::from(build.has_earned_another(&campaign.rule_settings));
        Summary {
            race: build.race.word(),
            class: build.class.to_string(),
            title: format!("{} {} {}", build.race, build.class, build.level),
            level: build.level.get(),
            xp: build.xp.get(),
            levels_earned,
            best_score: Stat::ALL
                .iter()
                .rev()
                .max_by_key(|stat| character.build.scores.get(**stat))
                .map_or("", |stat| stat.word()),
            ready: levels_earned > 0 && character.is_alive(),
        }
    }

    fn next_level(campaign: &Campaign<Self>, character: &Character<Self>) -> String {
        let build = &character.build;
        let (next, short) = (build.level.get() + 1, build.xp_needed() - build.xp.get());
        match () {
            () if Self::summary(campaign, character).levels_earned > 0 => {
                format!("Level {next} is earned, and ready to take.")
            }
            () if build.level.get() >= build.race.level_cap(&campaign.rule_settings) => {
                "At the level cap.".into()
            }
            () => {
                format!("Level {next} needs {short} more XP: {} of {} so far.", build.xp, build.xp_needed())
            }
        }
    }

    fn armour_class(character: &Character<Self>) -> Sum {
        Sum::of(10, "").plus(character.bonus(Stat::Dex), "DEX").and(character.pack.gear.protection())
    }

    fn bars(_: &Campaign<Self>, character: &Character<Self>, item: &Item) -> Option<String> {
        character
            .build
            .class
            .bars(item)
            .map(|rule| format!("{rule}, so {} cannot use {}.", character.name, item.name))
    }

    fn may_pair(character: &Character<Self>, first: &Item, second: &Item) -> bool {
        let light = |item: &Item| item.weapon().is_some_and(|weapon| weapon.light);
        character.build.class == Class::Fighter
            && light(first)
            && light(second)
            && [first.base(), second.base()] != ["rapier"; 2]
    }

    fn award(play: &mut Play<Self>, id: Id, xp: i64) -> Played {
        let settings = play.rule_settings.clone();
        let build = play.build_mut(id)?;
        build.xp.try_shift(xp)?;
        while build.has_earned_another(&settings) {
            build.xp.shift(if settings.carry_over_xp.0 { -build.xp_needed() } else { -build.xp.get() });
            build.levels_earned.shift(1);
        }
        Ok(())
    }
}
