//! Non-player creatures that are kept between fights, such as allies, captives and innkeepers, and the
//! questions of who is on which side.
//!
//! A side is derived: it is that of the latest charm on a creature, or else follows from the creature's role.

use serde::{Deserialize, Serialize};

use super::{Campaign, Character, Combatant, Id, Job, Side, Standing, Viewer};
use crate::{
    text::{CollectVec, keywords},
    values::bounded::is_default,
};

keywords! {
    /// Why a creature is kept between fights.
    Role "role" {
        Ally = "ally",
        PackAnimal = "pack animal",
        /// Kept only while the charm lasts.
        Charmed = "charmed",
        /// Kept only while the summoning lasts.
        Summoned = "summoned",
        Captive = "captive",
        /// Kept on file, and not with the party.
        Other = "npc",
    }
}

/// The record of a monster or a classed foe that is kept. Between fights, `kind`, `hidden` and `known_as`
/// hold what the fields of those names in `Combatant` hold during one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Npc {
    pub role: Role,
    pub kind: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub known_as: Option<String>,
}

impl Npc {
    pub fn new(role: Role, kind: &str) -> Self {
        Self { role, kind: kind.to_owned(), hidden: role == Role::Other, known_as: None }
    }
}

/// Whether a creature's name is only its kind, with or without a number, as "Goblin" and "Goblin 3" are.
pub fn is_numbered(name: &str, kind: &str) -> bool {
    name.strip_prefix(kind).is_some_and(|number| number.trim().chars().all(|c| c.is_ascii_digit()))
}

impl Campaign {
    /// Whether this is one of the party's characters, whatever side a charm has put them on.
    pub fn is_of_party(&self, id: Id) -> bool {
        self.characters.get(&id).is_some_and(|character| character.standing != Standing::Foe)
    }

    pub fn role(&self, id: Id) -> Option<Role> {
        self.npcs.get(&id).map(|npc| npc.role)
    }

    /// The side that a creature would be on with no spell on it.
    pub fn own_side(&self, id: Id) -> Side {
        let is_ours = self.is_of_party(id) || matches!(self.role(id), Some(Role::Ally | Role::PackAnimal));
        if is_ours { Side::Party } else { Side::Foes }
    }

    /// The side that the latest charm or summoning makes a creature serve.
    pub fn charmed_side(&self, id: Id) -> Option<Side> {
        self.effects(id)?.0.iter().rev().find(|effect| effect.modifiers.charmed)?.side
    }

    pub fn side(&self, id: Id) -> Side {
        self.charmed_side(id).unwrap_or_else(|| self.own_side(id))
    }

    /// Whether a creature is with the party openly, so that the players know its figures.
    pub fn is_friend(&self, id: Id) -> bool {
        self.is_of_party(id) || (self.side(id) == Side::Party && self.is_seen(id))
    }

    /// A creature's kind, such as "Goblin" for Goblin 3. It is empty for the party's characters.
    pub fn kind_of(&self, id: Id) -> &str {
        match self.combatant(id) {
            Some(combatant) => &combatant.kind,
            None => self.npcs.get(&id).map_or("", |npc| &npc.kind),
        }
    }

    /// All who travel with the party and are not its characters, including captives and pack animals.
    pub fn allies(&self) -> Vec<Id> {
        let is_with_party = |id: &Id| {
            !self.is_of_party(*id) && (self.side(*id) == Side::Party || self.role(*id) == Some(Role::Captive))
        };
        self.creatures().into_iter().filter(is_with_party).collect_vec()
    }

    /// The NPCs who are kept on file and are not with the party.
    pub fn npcs_on_file(&self) -> Vec<Id> {
        let is_apart = |id: &Id| self.role(*id) == Some(Role::Other) && self.side(*id) == Side::Foes;
        self.npcs.keys().copied().filter(is_apart).collect_vec()
    }

    /// Whether a character works for wages alone, and so earns no XP. A henchman is not a hireling.
    pub fn is_hireling(&self, id: Id) -> bool {
        self.characters.get(&id).and_then(Character::job).is_some_and(|job| job != Job::Henchman)
    }

    pub fn is_carrier(&self, id: Id) -> bool {
        self.characters.get(&id).and_then(Character::job).is_some_and(Job::is_carrying)
    }

    /// The characters and allies who start in a fight. Torchbearers and porters must be told to join.
    pub fn fighting_party(&self) -> Vec<Id> {
        self.party_and_allies().into_iter().filter(|id| !self.is_carrier(*id)).collect_vec()
    }

    /// The living characters who are present, and their living allies apart from pack animals.
    pub(super) fn party_and_allies(&self) -> Vec<Id> {
        let fights = |id: &Id| {
            self.side(*id) == Side::Party
                && self.role(*id) != Some(Role::PackAnimal)
                && self.status(*id).is_alive()
        };
        self.party().into_iter().chain(self.npcs.keys().copied().filter(fights)).collect_vec()
    }

    /// Makes the `Combatant` for a character or an NPC who existed before the fight.
    pub fn new_combatant_for(&self, id: Id) -> Combatant {
        let side = self.side(id);
        let hidden = self.npcs.get(&id).is_some_and(|npc| npc.hidden);
        let mut combatant = Combatant::new(id, side, self.kind_of(id).to_owned(), hidden);
        if let Some(npc) = self.npcs.get(&id) {
            combatant.worth_no_xp = npc.role != Role::Other || side == Side::Party;
            if !npc.hidden {
                combatant.known_as = Some(npc.known_as.clone().unwrap_or_else(|| self.name_of(id)));
            }
        }
        combatant
    }

    /// Keeps someone beyond this fight, or changes why they are kept.
    pub fn keep_as(&mut self, id: Id, role: Role) {
        let players_name = self.name_for(Viewer::Players, id);
        let known_as = (players_name != self.name_of(id)).then_some(players_name);
        let npc = Npc { role, kind: self.kind_of(id).to_owned(), hidden: !self.is_seen(id), known_as };
        self.npcs.insert(id, npc);
    }
}
