//! A character of the 1974 game.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    Ability, Class, Original, Race,
    abilities::Scores,
    chops::SignatureChop,
    downtime,
    fate::{Fate, Hit, Loss},
    magic::Slots,
    sorcery::{self, Scribing},
};
use crate::{
    content::{Item, ItemKind, Library, SpellList},
    engine::Summary,
    language::prelude::*,
    model::{Alignment, Rank, Time},
};

/// The classes as printed, before any homebrew.
static PRINTED: LazyLock<Arc<Library<Class>>> = LazyLock::new(Original::library);

/// Monsters save as fighting-men.
pub(super) fn printed_fighter() -> &'static Class {
    &PRINTED.classes[0]
}

/// Progress in one class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Career {
    pub class: String,
    pub level: Level,
    pub xp: Amount,
    /// The best total that this class's hit dice have given.
    pub hp: Bounded<1, 1_000_000_000>,
    /// A homebrew class as it last was, so that the character outlives a mistake in its file.
    #[serde(default, skip_serializing_if = "is_default")]
    homebrew: Option<Arc<Class>>,
}

impl Career {
    pub fn new(class: &Class) -> Self {
        let mut career = Self {
            class: String::new(),
            level: Level::default(),
            xp: Amount::default(),
            hp: Bounded::default(),
            homebrew: None,
        };
        career.take_up(class);
        career
    }

    pub fn take_up(&mut self, class: &Class) {
        self.class.clone_from(&class.name);
        self.homebrew =
            PRINTED.classes.iter().all(|printed| printed.name != class.name).then(|| Arc::new(class.clone()));
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        if self.homebrew.is_none() && PRINTED.classes.iter().all(|printed| printed.name != self.class) {
            refuse!(
                "career.class is '{}', which is not fighter, magic-user or cleric",
                words::excerpt(&self.class)
            );
        }
        Ok(())
    }

    pub fn class<'a>(&'a self, library: &'a Library<Class>) -> &'a Class {
        let listed = library.classes.iter().find(|class| class.name == self.class);
        listed.or(self.homebrew.as_deref()).unwrap_or(printed_fighter())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub race: Race,
    pub scores: Scores,
    pub career: Career,
    /// An elf's class that is not in use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_career: Option<Career>,
    pub wounds: Amount,
    pub fate: Fate,
    pub rank: Rank,
    #[serde(default, skip_serializing_if = "is_default")]
    pub levelled_this_week: Switch,
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub slots: Slots,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scribing: Option<Scribing>,
    /// Whether a bargain has cost them any CHA.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tainted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub injuries: Vec<Loss>,
    /// Bulky things that they are hauling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loads: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub chops: Vec<SignatureChop>,
    /// Those chosen for high INT.
    #[serde(default, skip_serializing_if = "is_default")]
    pub languages: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_hit: Option<Hit>,
    /// When their last unbroken rest of a day or more ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rested_until: Option<Time>,
}

impl Build {
    pub fn new(race: Race, scores: Scores, career: Career, other_career: Option<Career>) -> Self {
        Self {
            race,
            scores,
            career,
            other_career,
            wounds: Amount::default(),
            fate: Fate::Living,
            rank: Rank::Front,
            levelled_this_week: Switch(false),
            book: Vec::new(),
            slots: Slots::default(),
            scribing: None,
            tainted: false,
            injuries: Vec::new(),
            loads: Vec::new(),
            chops: Vec::new(),
            languages: String::new(),
            last_hit: None,
            rested_until: None,
        }
    }

    pub fn level(&self) -> i64 {
        self.career.level.get()
    }

    pub fn careers(&self) -> impl Iterator<Item = &Career> {
        [&self.career].into_iter().chain(&self.other_career)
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

impl Campaign<Original> {
    /// The class that they are adventuring as.
    pub fn class_of<'a>(&'a self, character: &'a Character<Original>) -> &'a Class {
        character.build.career.class(&self.library)
    }

    pub fn is_evil_cleric(&self, character: &Character<Original>) -> bool {
        character.alignment == Some(Alignment::Chaos)
            && self.class_of(character).spells == Some(SpellList::Divine)
    }

    /// Whether they are a fighting-man, or a monster with levels as one.
    pub fn is_martial(&self, id: Id) -> bool {
        match (self.characters.get(&id), self.monster(id)) {
            (Some(character), _) => self.class_of(character).martial,
            (_, foe) => foe.is_some_and(|foe| {
                self.library.classes.iter().any(|class| class.martial && class.name == foe.monster.class)
            }),
        }
    }

    pub(super) fn must_keep_book(&self, id: Id) -> Result<(), Refusal> {
        let character = self.character(id)?;
        if character
            .build
            .careers()
            .all(|career| career.class(&self.library).spells != Some(SpellList::Arcane))
        {
            refuse!(
                "Only a Magic-User keeps a spell book, and {} is a {}.",
                character.name,
                self.class_of(character).label()
            );
        }
        Ok(())
    }
}

impl Characters for Original {
    fn summary(campaign: &Campaign<Self>, character: &Character<Self>) -> Summary {
        let (build, levels_earned) = (&character.build, campaign.levels_earned(character));
        Summary {
            race: build.race.word(),
            class: build.career.class.clone(),
            title: format!("{} {} {}", build.race, campaign.class_of(character).label(), build.level()),
            level: build.level(),
            xp: build.career.xp.get(),
            levels_earned,
            best_score: Ability::ALL
                .iter()
                .rev()
                .max_by_key(|ability| build.scores.get(**ability))
                .map_or("", |ability| ability.word()),
            ready: levels_earned > 0 && !build.levelled_this_week.0 && character.is_alive(),
        }
    }

    fn next_level(campaign: &Campaign<Self>, character: &Character<Self>) -> String {
        downtime::next_level(campaign, character)
    }

    fn armour_class(character: &Character<Self>) -> Sum {
        Sum::of(10, "").and(character.pack.gear.protection())
    }

    fn pace(character: &Character<Self>) -> Option<i64> {
        Some(super::movement::Movement::of(character).inches())
    }

    fn bars(campaign: &Campaign<Self>, character: &Character<Self>, item: &Item) -> Option<String> {
        let gear = &character.pack.gear;
        let hands = match &item.kind {
            ItemKind::Weapon(weapon) => 1 + usize::from(weapon.two_handed || gear.shield().is_some()),
            ItemKind::Shield => 1 + gear.weapons().len(),
            _ => 0,
        };
        let maimed = (hands.min(2) > character.build.hands()).then(|| "A hand is lost".to_owned());
        campaign
            .class_of(character)
            .bars(item)
            .or(maimed)
            .map(|rule| format!("{rule}, so {} cannot use {}.", character.name, item.name))
    }

    fn award(play: &mut Play<Self>, id: Id, xp: i64) -> Played {
        Ok(play.build_mut(id)?.career.xp.try_shift(xp)?)
    }

    fn wages_paid(play: &mut Play<Self>, employer: Id, wages: Money) -> Played {
        downtime::earn_for_wages(play, employer, wages)
    }

    fn pays_by_own_rule(play: &mut Play<Self>, payers: &[Id], each: Money, purpose: &str) -> Played<bool> {
        let is_carousing = downtime::is_carousing(purpose) && payers.iter().all(|id| play.is_of_party(*id));
        if is_carousing {
            downtime::spend_on_carousing(play, payers, each)?;
        }
        Ok(is_carousing)
    }

    fn leadership(character: &Character<Self>) -> (Option<i64>, i64) {
        let (most, loyalty) = character.build.scores.leadership();
        (Some(if sorcery::consequences(&character.build).is_empty() { most } else { 0 }), loyalty)
    }
}
