//! A whole campaign.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Cache, Character, Clock, Doused, Encounter, Exploration, Fight, Foe, Id, ItemId, Light, Notes, Npc,
    RealDice, Reminder, Settings, Switch, System, Time,
};
use crate::{
    bounded::{Amount, Bounded, Level, is_default},
    content::{Binder, Library, MINUTE, Monster},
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
    #[serde(default)]
    pub last_item: ItemId,
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub characters: BTreeMap<Id, Character<R>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: Option<Fight>,
    /// Those of the fight, and those that are kept.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub monsters: BTreeMap<Id, Foe>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub npcs: BTreeMap<Id, Npc>,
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
    /// Prepared encounters, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub encounters: BTreeMap<String, Encounter>,
    /// Wandering monsters that have been met and not yet fought.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wanderers: Option<Encounter>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Notes,
    #[serde(default, skip_serializing_if = "is_default")]
    pub exploration: Exploration,
    #[serde(skip)]
    pub binder: Binder,
    #[serde(skip, default = "R::library")]
    pub library: Arc<Library<R::Class>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sessions {
    pub started: Amount,
    pub running: bool,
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
                printed_damage: Switch(false),
                round_seconds: Bounded::clamped(MINUTE),
                dungeon_level: Level::default(),
            },
            rule_settings: R::Settings::default(),
            rule_state: R::State::default(),
            sessions: Sessions::default(),
            last_id: Self::FUND,
            last_item: ItemId::default(),
            characters: BTreeMap::new(),
            fight: None,
            monsters: BTreeMap::new(),
            npcs: BTreeMap::new(),
            caches: [(Self::FUND, Cache { name: "Fund".into(), ..Cache::default() })].into(),
            lights: Vec::new(),
            doused: Vec::new(),
            reminders: Vec::new(),
            bestiary: BTreeMap::new(),
            encounters: BTreeMap::new(),
            wanderers: None,
            notes: Notes::default(),
            exploration: Exploration::default(),
            binder: Binder::default(),
            library: R::library(),
        }
    }

    pub fn now(&self) -> Time {
        self.clock.elapsed
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        self.characters.keys().chain(self.caches.keys()).chain(self.monsters.keys()).copied()
    }

    /// The referee's own monsters, then the listed ones that they do not replace.
    pub fn monster_list(&self) -> impl Iterator<Item = &Monster> + Clone {
        let listed =
            self.library.monsters.iter().filter(|monster| !self.bestiary.contains_key(&monster.name));
        self.bestiary.values().chain(listed)
    }

    /// Deletes a creature or a cache, and its lights with it.
    pub fn remove(&mut self, id: Id) {
        self.characters.remove(&id);
        self.caches.remove(&id);
        self.lights.retain(|light| light.bearer != id);
        self.doused.retain(|light| light.bearer != id);
        self.monsters.remove(&id);
        self.npcs.remove(&id);
    }

    pub fn must_have_room(&self) -> Result<(), Refusal> {
        if self.characters.len() >= MOST_CHARACTERS {
            refuse!("A campaign holds at most {MOST_CHARACTERS} characters. Make room with remove.");
        }
        Ok(())
    }

    /// `reused` is the id that the same action made when it was first played.
    pub fn next_item_id(&mut self, holder: Id, reused: Option<ItemId>) -> Result<ItemId, Refusal> {
        let gear = &self.pack(holder)?.gear.0;
        let reused = reused.filter(|id| !gear.contains_key(id));
        // A hand edit or an import may have brought higher ids.
        self.last_item =
            gear.keys().next_back().copied().into_iter().chain(reused).fold(self.last_item, ItemId::max);
        if reused.is_none() {
            self.last_item.0.try_shift(1)?;
        }
        Ok(reused.unwrap_or(self.last_item))
    }

    /// Takes over the dice and the ids of a later state, so that neither is handed out twice.
    pub fn carry_on_from(&mut self, later: &Self) {
        (self.dice, self.last_id, self.last_item) = (later.dice, later.last_id, later.last_item);
    }

    pub fn next_id(&mut self, reused: Option<Id>) -> Result<Id, Refusal> {
        let is_free = |id: &Id| {
            !(self.characters.contains_key(id)
                || self.caches.contains_key(id)
                || self.monsters.contains_key(id))
        };
        if let Some(id) = reused.filter(is_free) {
            self.last_id = self.last_id.max(id);
            return Ok(id);
        }
        // A hand edit may have added an id without raising `last_id`.
        let monster = self.monsters.keys().next_back();
        let highest = [self.characters.keys().next_back(), self.caches.keys().next_back(), monster];
        self.last_id = highest.into_iter().flatten().copied().fold(self.last_id, Id::max);
        self.last_id.0.try_shift(1)?;
        Ok(self.last_id)
    }

    /// Makes a whole campaign of what was read, in any format.
    pub fn checked(mut self) -> Result<Self, Refusal> {
        if let Some(fight) = &mut self.fight {
            self.monsters.append(&mut fight.older_monsters);
        }
        self.check().map(|()| self)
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
        if let Some(id) = self.npcs.keys().find(|id| self.creature(**id).is_err() || self.is_of_party(**id)) {
            refuse!("npcs names the id {}, which no monster or foe has", id.0);
        }
        let untypable = |name: &str| !name.contains(char::is_alphanumeric) || name.contains(char::is_control);
        if let Some((id, _)) = self.characters.iter().find(|(_, one)| untypable(&one.name)) {
            refuse!("characters.{}.name needs a letter, and cannot hold a control character", id.0);
        }
        self.characters.values().try_for_each(|character| R::check(&character.build))
    }
}
