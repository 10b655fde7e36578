//! Questions that can be asked of a character and a monster alike.

use super::{
    Campaign, Character, Combatant, Effects, Exit, Fight, Foe, Health, Id, Influences, Notes, Pack, Side,
    Standing, Status, System, Viewer, Vitals,
};
use crate::{
    content::Modifiers,
    refusal::{Refusal, refuse},
};

#[derive(Debug)]
pub enum Creature<'a, R: System> {
    Character(&'a Character<R>),
    Monster(&'a Foe),
}

impl<'a, R: System> Creature<'a, R> {
    pub fn modifiers(&self) -> Influences<'a> {
        match self {
            Self::Character(character) => character.modifiers(),
            Self::Monster(foe) => foe.modifiers(),
        }
    }

    pub fn notes(&self) -> &'a Notes {
        match self {
            Self::Character(character) => &character.notes,
            Self::Monster(foe) => &foe.notes,
        }
    }

    pub fn effects(&self) -> &'a Effects {
        match self {
            Self::Character(character) => &character.effects,
            Self::Monster(foe) => &foe.effects,
        }
    }
}

impl<R: System> Campaign<R> {
    pub fn monster(&self, id: Id) -> Option<&Foe> {
        self.monsters.get(&id)
    }

    pub fn monster_mut(&mut self, id: Id) -> Option<&mut Foe> {
        self.monsters.get_mut(&id)
    }

    pub fn creature(&self, id: Id) -> Result<Creature<'_, R>, Refusal> {
        match self.monster(id) {
            Some(foe) => Ok(Creature::Monster(foe)),
            None => self.character(id).map(Creature::Character),
        }
    }

    fn no_character(&self, id: Id) -> Refusal {
        Refusal::Rule(format!("{} is not a character.", self.name_of(id)))
    }

    pub fn character(&self, id: Id) -> Result<&Character<R>, Refusal> {
        self.characters.get(&id).ok_or_else(|| self.no_character(id))
    }

    pub fn character_mut(&mut self, id: Id) -> Result<&mut Character<R>, Refusal> {
        let missing = self.no_character(id);
        self.characters.get_mut(&id).ok_or(missing)
    }

    pub fn build_mut(&mut self, id: Id) -> Result<&mut R::Build, Refusal> {
        Ok(&mut self.character_mut(id)?.build)
    }

    pub fn effects(&self, id: Id) -> Option<&Effects> {
        self.monster(id).map(|foe| &foe.effects).or_else(|| Some(&self.characters.get(&id)?.effects))
    }

    pub fn effects_mut(&mut self, id: Id) -> Result<&mut Effects, Refusal> {
        let missing = self.no_character(id);
        let foe = self.monsters.get_mut(&id).map(|foe| &mut foe.effects);
        let character = self.characters.get_mut(&id).map(|character| &mut character.effects);
        foe.or(character).ok_or(missing)
    }

    pub fn notes_mut(&mut self, id: Id) -> Result<&mut Notes, Refusal> {
        let missing = self.no_character(id);
        let foe = self.monsters.get_mut(&id).map(|foe| &mut foe.notes);
        foe.or(self.characters.get_mut(&id).map(|character| &mut character.notes)).ok_or(missing)
    }

    /// Changes what the referee and the players call a creature.
    pub fn rename_creature(&mut self, id: Id, name: String) {
        let place =
            self.fight.as_mut().and_then(|fight| fight.combatant_mut(id)).map(|one| &mut one.known_as);
        let known = place.into_iter().chain(self.npcs.get_mut(&id).map(|npc| &mut npc.known_as)).flatten();
        let own = self
            .monsters
            .get_mut(&id)
            .map(|foe| &mut foe.name)
            .or(self.characters.get_mut(&id).map(|one| &mut one.name));
        known.chain(own).for_each(|old| old.clone_from(&name));
    }

    pub fn pack(&self, id: Id) -> Result<&Pack, Refusal> {
        let pack = self.caches.get(&id).map(|cache| &cache.pack).or(self.monster(id).map(|foe| &foe.pack));
        pack.map_or_else(|| Ok(&self.character(id)?.pack), Ok)
    }

    pub fn pack_mut(&mut self, id: Id) -> Result<&mut Pack, Refusal> {
        let missing = self.no_character(id);
        let cache = self
            .caches
            .get_mut(&id)
            .map(|cache| &mut cache.pack)
            .or(self.monsters.get_mut(&id).map(|foe| &mut foe.pack));
        cache.or(self.characters.get_mut(&id).map(|character| &mut character.pack)).ok_or(missing)
    }

    pub fn name_of(&self, id: Id) -> String {
        let character = self.characters.get(&id).map(|character| &character.name);
        let name = character
            .or(self.monster(id).map(|foe| &foe.name))
            .or(self.caches.get(&id).map(|cache| &cache.name));
        name.map_or("someone gone", String::as_str).to_owned()
    }

    pub fn names_of(&self, ids: &[Id]) -> String {
        self.names_for(Viewer::Referee, ids)
    }

    pub fn fight(&self) -> Result<&Fight, Refusal> {
        self.fight.as_ref().ok_or_else(no_fight)
    }

    pub fn fight_mut(&mut self) -> Result<&mut Fight, Refusal> {
        self.fight.as_mut().ok_or_else(no_fight)
    }

    pub fn combatant(&self, id: Id) -> Option<&Combatant> {
        self.fight.as_ref()?.combatant(id)
    }

    pub fn combatant_mut(&mut self, id: Id) -> Result<&mut Combatant, Refusal> {
        let name = self.name_of(id);
        let absent = || Refusal::Rule(format!("{name} is not in the fight. Bring them in with join."));
        self.fight_mut()?.combatant_mut(id).ok_or_else(absent)
    }

    pub fn vitals(&self, id: Id) -> Result<Vitals, Refusal> {
        let vitals = match self.creature(id)? {
            Creature::Character(character) => character.build.vitals(),
            Creature::Monster(foe) => foe.vitals(),
        };
        let status = match (vitals.status, self.combatant(id).and_then(|combatant| combatant.exit)) {
            (Status::Ok, Some(Exit::Fled)) => Status::Fled,
            (Status::Ok, Some(Exit::Surrendered)) => Status::Surrendered,
            (status, _) => status,
        };
        Ok(Vitals { status, ..vitals })
    }

    pub fn status(&self, id: Id) -> Status {
        self.vitals(id).map_or(Status::Lost, |vitals| vitals.status)
    }

    /// Whether a player decides if they run, and not the dice.
    pub fn is_players(&self, id: Id) -> bool {
        self.characters.get(&id).is_some_and(|one| one.standing != Standing::Foe && one.employment.is_none())
    }

    /// What keeps a creature from acting: "dead", "asleep".
    pub fn hindrance(&self, id: Id) -> Option<&str> {
        match self.status(id) {
            Status::Ok => self.creature(id).ok()?.modifiers().with(Modifiers::stops_action),
            status => Some(status.word()),
        }
    }

    pub fn can_act(&self, id: Id) -> bool {
        self.hindrance(id).is_none()
    }

    /// Killed, routed, captured or helpless.
    pub fn is_defeated(&self, id: Id) -> bool {
        let helpless =
            |creature: Creature<R>| creature.modifiers().with(|modifiers| modifiers.helpless).is_some();
        self.status(id) != Status::Ok || self.creature(id).is_ok_and(helpless)
    }

    pub fn must_be_able(&self, id: Id, deed: &str) -> Result<(), Refusal> {
        let name = self.name_of(id);
        if let Some(hindrance) = self.hindrance(id) {
            let verb =
                if matches!(self.status(id), Status::Fled | Status::Surrendered) { "has" } else { "is" };
            refuse!("{name} {verb} {hindrance} and cannot {deed}.");
        }
        match self.characters.get(&id).map(|character| character.standing) {
            Some(away @ (Standing::Absent | Standing::Retired)) => {
                refuse!("{name} is {away} and cannot {deed}. Bring them back with present.")
            }
            _ => Ok(()),
        }
    }

    pub fn must_be_alive(&self, id: Id, deed: &str) -> Result<(), Refusal> {
        match self.status(id) {
            status if status.is_alive() => Ok(()),
            status => refuse!("{} is {status} and cannot {deed}.", self.name_of(id)),
        }
    }

    /// The characters with any of these standings, in marching order.
    pub fn roster(&self, standings: &[Standing]) -> Vec<(Id, &Character<R>)> {
        let listed = self.characters.iter().filter(|(_, character)| standings.contains(&character.standing));
        let mut roster: Vec<_> = listed.map(|(id, character)| (*id, character)).collect();
        roster.sort_by_key(|(_, character)| (character.march.is_none(), character.march));
        roster
    }

    /// The living with any of these standings, in marching order.
    pub fn living(&self, standings: &[Standing]) -> Vec<Id> {
        self.roster(standings)
            .into_iter()
            .filter(|(_, character)| character.is_alive())
            .map(|(id, _)| id)
            .collect()
    }

    /// The living who are present.
    pub fn party(&self) -> Vec<Id> {
        self.living(&[Standing::Present])
    }

    /// Those of one side who are alive and still on the field, or else the party.
    pub fn on_side(&self, side: Side) -> Vec<Id> {
        let Some(fight) = &self.fight else {
            return if side == Side::Party { self.party_and_allies() } else { Vec::new() };
        };
        let here = |combatant: &&Combatant| {
            combatant.side == side && combatant.exit.is_none() && self.status(combatant.id).is_alive()
        };
        fight.order.iter().filter(here).map(|combatant| combatant.id).collect()
    }

    /// Whom `party` means in a fight: the characters and allies who are on the field for it. Once all of
    /// them have fled or surrendered, it means those who did.
    pub fn party_in_fight(&self) -> Vec<Id> {
        let order = self.fight.iter().flat_map(|fight| &fight.order);
        let mut ours: Vec<&Combatant> =
            order.filter(|one| one.side == Side::Party && self.status(one.id).is_alive()).collect();
        if ours.iter().any(|one| one.exit.is_none()) {
            ours.retain(|one| one.exit.is_none());
        }
        let ids: Vec<Id> = ours.iter().map(|one| one.id).collect();
        let characters = self.party().into_iter().filter(|id| ids.contains(id));
        characters.chain(ids.iter().copied().filter(|id| !self.is_of_party(*id))).collect()
    }

    pub fn opponents(&self, id: Id) -> Vec<Id> {
        self.on_side(self.side(id).opposite())
    }

    /// Every character and monster.
    pub fn creatures(&self) -> Vec<Id> {
        self.characters.keys().chain(self.monsters.keys()).copied().collect()
    }
}

fn no_fight() -> Refusal {
    Refusal::Rule("There is no fight. Start one, as in: fight 6 goblins".into())
}
