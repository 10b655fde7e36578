//! A whole campaign.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Character, Clock, Doused, Fight, Id, Light, Notes, Pack, RealDice, Reminder, Settings, Switch, System,
    Time,
};
use crate::{
    bounded::{Amount, Bounded, Level, is_default},
    content::{Library, MINUTE, Monster},
    dice::Stream,
    refusal::{Refusal, refuse},
};

pub const MOST_CHARACTERS: usize = 1_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Campaign<R: System> {
    pub name: String,
    pub dice: Stream,
    pub clock: Clock,
    pub settings: Settings,
    pub rule_settings: R::Settings,
    pub rule_state: R::State,
    pub sessions: Sessions,
    pub(super) last_id: Id,
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub characters: BTreeMap<Id, Character<R>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: Option<Fight>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub caches: BTreeMap<Id, Cache>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lights: Vec<Light>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doused: Vec<Doused>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reminders: Vec<Reminder>,
    /// The referee's own monsters, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub bestiary: BTreeMap<String, Monster>,
    /// Prepared encounters: a name, and what would follow `fight`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub encounters: BTreeMap<String, String>,
    /// Wandering monsters that have been met and not yet fought.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wanderers: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Notes,
    #[serde(skip, default = "R::library")]
    pub library: Arc<Library<R::Class>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sessions {
    pub started: Amount,
    pub running: bool,
}

/// The party fund, a pack animal, a hoard or a hiding place.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cache {
    pub name: String,
    /// A hoard that the party has yet to take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unclaimed: bool,
    /// Kept from the players.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    pub pack: Pack,
}

impl<R: System> Campaign<R> {
    /// The cache that every campaign starts with.
    pub const FUND: Id = Id(Amount::clamped(0));

    pub fn new(name: &str, seed: u64) -> Self {
        Self {
            name: name.to_owned(),
            dice: Stream::new(seed),
            clock: Clock::default(),
            settings: Settings {
                real_dice: RealDice::Off,
                count_ammunition: Switch(false),
                round_seconds: Bounded::clamped(MINUTE),
                dungeon_level: Level::default(),
            },
            rule_settings: R::Settings::default(),
            rule_state: R::State::default(),
            sessions: Sessions::default(),
            last_id: Self::FUND,
            characters: BTreeMap::new(),
            fight: None,
            caches: [(Self::FUND, Cache { name: "Fund".into(), ..Cache::default() })].into(),
            lights: Vec::new(),
            doused: Vec::new(),
            reminders: Vec::new(),
            bestiary: BTreeMap::new(),
            encounters: BTreeMap::new(),
            wanderers: None,
            notes: Notes::default(),
            library: R::library(),
        }
    }

    pub fn now(&self) -> Time {
        self.clock.elapsed
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        let monsters = self.fight.iter().flat_map(|fight| fight.monsters.keys());
        self.characters.keys().chain(self.caches.keys()).chain(monsters).copied()
    }

    /// Deletes a creature or a cache, and its lights with it.
    pub fn remove(&mut self, id: Id) {
        self.characters.remove(&id);
        self.caches.remove(&id);
        self.lights.retain(|light| light.bearer != id);
        self.doused.retain(|light| light.bearer != id);
        if let Some(fight) = &mut self.fight {
            fight.monsters.remove(&id);
        }
    }

    pub fn must_have_room(&self) -> Result<(), Refusal> {
        if self.characters.len() >= MOST_CHARACTERS {
            refuse!("A campaign holds at most {MOST_CHARACTERS} characters. Make room with remove.");
        }
        Ok(())
    }

    pub fn new_id(&mut self) -> Result<Id, Refusal> {
        // A hand edit may have added an id without raising `last_id`.
        let monster = self.fight.as_ref().and_then(|fight| fight.monsters.keys().next_back());
        let highest = [self.characters.keys().next_back(), self.caches.keys().next_back(), monster];
        self.last_id = highest.into_iter().flatten().copied().fold(self.last_id, Id::max);
        self.last_id.0.try_shift(1)?;
        Ok(self.last_id)
    }

    /// Checks what the types of a loaded save cannot.
    pub fn check(&self) -> Result<(), Refusal> {
        let mut seen = std::collections::BTreeSet::new();
        if let Some(id) = self.ids().find(|id| !seen.insert(*id)) {
            refuse!("the id {} is used twice", id.0);
        }
        seen.clear();
        for combatant in self.fight.iter().flat_map(|fight| &fight.order) {
            if self.creature(combatant.id).is_err() {
                refuse!("fight.order names the id {}, which nobody has", combatant.id.0);
            }
            if !seen.insert(combatant.id) {
                refuse!("fight.order names the id {} twice", combatant.id.0);
            }
        }
        let untypable = |name: &str| !name.contains(char::is_alphanumeric) || name.contains(char::is_control);
        if let Some((id, _)) = self.characters.iter().find(|(_, one)| untypable(&one.name)) {
            refuse!("characters.{}.name needs a letter, and cannot hold a control character", id.0);
        }
        self.characters.values().try_for_each(|character| R::check(&character.build))
    }
}
