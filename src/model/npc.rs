//! Those who are not the party's characters, and outlast a fight: allies, captives, innkeepers.

use serde::{Deserialize, Serialize};

use super::{Campaign, Combatant, Id, Job, Side, Standing, System};
use crate::{bounded::is_default, words::keywords};

keywords! {
    Role "role" {
        Ally = "ally",
        PackAnimal = "pack animal",
        /// These two are here only while a spell holds them.
        Charmed = "charmed",
        Summoned = "summoned",
        Captive = "captive",
        /// Kept on file, and not with the party.
        Other = "npc",
    }
}

/// Why a monster or a classed foe is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Npc {
    pub role: Role,
    /// These three are as for a `Combatant`, between fights.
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

/// Whether a creature's name is only its kind, with or without a number.
pub fn is_numbered(name: &str, kind: &str) -> bool {
    name.strip_prefix(kind).is_some_and(|number| number.trim().chars().all(|c| c.is_ascii_digit()))
}

impl<R: System> Campaign<R> {
    /// Whether it is one of the party's characters, whatever side a charm has put it on.
    pub fn is_of_party(&self, id: Id) -> bool {
        self.characters.get(&id).is_some_and(|one| one.standing != Standing::Foe)
    }

    pub fn role(&self, id: Id) -> Option<Role> {
        self.npcs.get(&id).map(|npc| npc.role)
    }

    /// The side that it would be on with no spell on it.
    pub fn own_side(&self, id: Id) -> Side {
        let is_ours = self.is_of_party(id) || matches!(self.role(id), Some(Role::Ally | Role::PackAnimal));
        if is_ours { Side::Party } else { Side::Foes }
    }

    /// The side that the latest charm or summoning makes it serve.
    pub fn bound_to(&self, id: Id) -> Option<Side> {
        self.effects(id)?.0.iter().rev().find(|effect| effect.modifiers.charmed)?.side
    }

    pub fn side(&self, id: Id) -> Side {
        self.bound_to(id).unwrap_or_else(|| self.own_side(id))
    }

    /// Whether the players know its figures.
    pub fn is_friend(&self, id: Id) -> bool {
        self.is_of_party(id) || (self.side(id) == Side::Party && self.is_seen(id))
    }

    /// "Goblin" for Goblin 3. Empty for the party's characters.
    pub fn kind_of(&self, id: Id) -> &str {
        let kind = self.combatant(id).map(|one| &one.kind).or(self.npcs.get(&id).map(|npc| &npc.kind));
        kind.map_or("", String::as_str)
    }

    /// All who travel with the party and are not its characters: captives and pack animals too.
    pub fn allies(&self) -> Vec<Id> {
        let is_with_party = |id: &Id| {
            !self.is_of_party(*id) && (self.side(*id) == Side::Party || self.role(*id) == Some(Role::Captive))
        };
        self.creatures().into_iter().filter(is_with_party).collect()
    }

    /// The rest of those who are kept.
    pub fn others(&self) -> Vec<Id> {
        let is_apart = |id: &Id| self.role(*id) == Some(Role::Other) && self.side(*id) == Side::Foes;
        self.npcs.keys().copied().filter(is_apart).collect()
    }

    /// Whether a character works for wages alone, and so earns no XP. A henchman is not a hireling.
    pub fn is_hireling(&self, id: Id) -> bool {
        self.characters.get(&id).and_then(|one| one.job()).is_some_and(|job| job != Job::Henchman)
    }

    /// Whether a character is a torchbearer or a porter.
    pub fn is_carrier(&self, id: Id) -> bool {
        self.characters.get(&id).and_then(|one| one.job()).is_some_and(Job::is_carrying)
    }

    /// Who is in a fight from its start. Torchbearers and porters keep out until they join.
    pub fn fighting_party(&self) -> Vec<Id> {
        self.party_and_allies().into_iter().filter(|id| !self.is_carrier(*id)).collect()
    }

    /// The living characters who are present, and their living allies apart from pack animals.
    pub(super) fn party_and_allies(&self) -> Vec<Id> {
        let fights = |id: &Id| {
            self.side(*id) == Side::Party
                && self.role(*id) != Some(Role::PackAnimal)
                && self.status(*id).is_alive()
        };
        self.party().into_iter().chain(self.npcs.keys().copied().filter(fights)).collect()
    }

    /// The place in a fight of someone who was there before it.
    pub fn place_for(&self, id: Id) -> Combatant {
        let (side, npc) = (self.side(id), self.npcs.get(&id));
        Combatant {
            known_as: npc
                .filter(|npc| !npc.hidden)
                .map(|npc| npc.known_as.clone().unwrap_or_else(|| self.name_of(id))),
            counted: npc.is_some_and(|npc| npc.role != Role::Other || side == Side::Party),
            ..Combatant::new(id, side, self.kind_of(id).to_owned(), npc.is_some_and(|npc| npc.hidden))
        }
    }

    /// Keeps someone beyond this fight, or changes why they are kept.
    pub fn keep_as(&mut self, id: Id, role: Role) {
        let known_as = Some(self.name_for(super::Viewer::Table, id)).filter(|name| *name != self.name_of(id));
        let npc = Npc { role, kind: self.kind_of(id).to_owned(), hidden: !self.is_seen(id), known_as };
        self.npcs.insert(id, npc);
    }
}
