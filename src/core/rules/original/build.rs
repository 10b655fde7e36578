//! The saved part of a 1974 character, and what follows from their class.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    Ability, Class, Original, Race,
    abilities::Scores,
    bargains,
    chops::SignatureChop,
    downtime,
    dying::{Fate, Injury},
    exploration::Movement,
    levels::levels_earned,
    magic::Slots,
    scribing::Scribing,
    shields::LastHit,
};
use crate::core::{
    content::{Item, ItemKind, Library, SpellList},
    engine::CharacterSummary,
    language::prelude::*,
    model::{Alignment, Rank, Time},
};

static BUILT_IN: LazyLock<Arc<Library>> = LazyLock::new(|| Original.library());

fn is_built_in(class: &str) -> bool {
    BUILT_IN.classes.iter().any(|built_in| built_in.name == class)
}

/// The built-in Fighting-Man, whose saving throws monsters use.
pub(super) fn built_in_fighter() -> &'static Class {
    &BUILT_IN.classes[0]
}

/// A character's progress in one class. An elf has two careers, and everyone else has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Career {
    /// The class's id.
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
        career.set_class(class);
        career
    }

    /// Changes the class, or refreshes the saved copy of a homebrew one. Level, XP and HP stay as they are.
    pub fn set_class(&mut self, class: &Class) {
        self.class.clone_from(&class.name);
        self.homebrew = if is_built_in(&class.name) { None } else { Some(Arc::new(class.clone())) };
    }

    /// Refuses a loaded career whose class is neither built in nor saved with it.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        if self.homebrew.is_none() && !is_built_in(&self.class) {
            refuse!(
                "career.class is '{}', which is not fighter, magic-user or cleric",
                text::excerpt(&self.class)
            );
        }
        Ok(())
    }

    /// The class as the lists now have it, or else as it was saved.
    pub fn class<'a>(&'a self, library: &'a Library) -> &'a Class {
        let listed = library.classes.iter().find(|class| class.name == self.class);
        listed.or(self.homebrew.as_deref()).unwrap_or(built_in_fighter())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub race: Race,
    pub scores: Scores,
    /// The class that the character is adventuring as.
    pub career: Career,
    /// An elf's class that is not in use.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_career: Option<Career>,
    pub wounds: Amount,
    pub fate: Fate,
    pub rank: Rank,
    /// Whether a level has been taken since the last play session ended, so that the next must wait.
    #[serde(default, skip_serializing_if = "is_default")]
    pub levelled_this_week: Switch,
    /// The names of the spells in a magic-user's book.
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub slots: Slots,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scribing: Option<Scribing>,
    /// Whether a diabolical bargain has cost the character any CHA.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tainted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub injuries: Vec<Injury>,
    /// The bulky things that the character is hauling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loads: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub chops: Vec<SignatureChop>,
    /// The languages that were chosen for high INT, with commas between them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub languages: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_hit: Option<LastHit>,
    /// When the character's last unbroken rest of a day or more ended.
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

/// The class that the character is adventuring as.
pub(super) fn class_of<'a>(campaign: &'a Campaign, character: &'a Character) -> &'a Class {
    character.original().career.class(&campaign.library)
}

/// Whether the character is a chaotic cleric, who casts spells reversed and has other titles.
pub(super) fn is_evil_cleric(campaign: &Campaign, character: &Character) -> bool {
    character.alignment == Some(Alignment::Chaos)
        && class_of(campaign, character).spells == Some(SpellList::Divine)
}

/// Whether a creature is a fighting-man, or a monster with that class.
pub(super) fn is_martial(campaign: &Campaign, id: Id) -> bool {
    if let Some(character) = campaign.characters.get(&id) {
        return class_of(campaign, character).martial;
    }
    let Some(foe) = campaign.monster(id) else { return false };
    campaign.library.classes.iter().any(|class| class.martial && class.name == foe.monster.class)
}

/// Refuses unless one of the character's classes, in use or not, casts from a spell book.
pub(super) fn must_keep_book(campaign: &Campaign, id: Id) -> Result<(), Refusal> {
    let character = campaign.character(id)?;
    let is_arcane = |career: &Career| career.class(&campaign.library).spells == Some(SpellList::Arcane);
    if !character.original().careers().any(is_arcane) {
        let class = class_of(campaign, character).label();
        refuse!("Only a Magic-User keeps a spell book, and {} is a {class}.", character.name);
    }
    Ok(())
}

impl Characters for Original {
    fn summary(&self, campaign: &Campaign, character: &Character) -> CharacterSummary {
        let (build, levels_earned) = (character.original(), levels_earned(campaign, character));
        CharacterSummary {
            race: build.race.word(),
            class: build.career.class.clone(),
            title: format!("{} {} {}", build.race, class_of(campaign, character).label(), build.level()),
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

    fn next_level(&self, campaign: &Campaign, character: &Character) -> String {
        downtime::next_level(campaign, character)
    }

    fn armour_class(&self, character: &Character) -> Sum {
        Sum::of(10, "").and(character.pack.gear.protection())
    }

    fn pace(&self, character: &Character) -> Option<i64> {
        Some(Movement::of(character).inches())
    }

    fn bars(&self, campaign: &Campaign, character: &Character, item: &Item) -> Option<String> {
        let gear = &character.pack.gear;
        // The count includes the hands that hold the shield or the weapons that are already readied.
        let hands_needed = match &item.kind {
            ItemKind::Weapon(weapon) => 1 + usize::from(weapon.two_handed || gear.shield().is_some()),
            ItemKind::Shield => 1 + gear.weapons().len(),
            _ => 0,
        };
        let rule = match class_of(campaign, character).bars(item) {
            Some(rule) => rule,
            None if hands_needed.min(2) > character.original().hands() => "A hand is lost".to_owned(),
            None => return None,
        };
        Some(format!("{rule}, so {} cannot use {}.", character.name, item.name))
    }

    fn award(&self, play: &mut Play, id: Id, xp: i64) -> Played {
        Ok(play.original_build_mut(id)?.career.xp.try_shift(xp)?)
    }

    fn wages_paid(&self, play: &mut Play, employer: Id, wages: Money) -> Played {
        downtime::earn_for_wages(play, employer, wages)
    }

    /// An ordinary payment for carousing counts as the `carouse` command.
    fn pays_by_own_rule(&self, play: &mut Play, payers: &[Id], each: Money, purpose: &str) -> Played<bool> {
        let is_carousing = downtime::is_carousing(purpose) && payers.iter().all(|id| play.is_of_party(*id));
        if is_carousing {
            downtime::spend_on_carousing(play, payers, each)?;
        }
        Ok(is_carousing)
    }

    fn leadership(&self, character: &Character) -> (Option<i64>, i64) {
        let leadership = character.original().scores.leadership();
        let is_shunned = !bargains::consequences(character.original()).is_empty();
        (Some(if is_shunned { 0 } else { leadership.most_henchmen }), leadership.loyalty)
    }
}
