//! Creatures coming, changing sides and leaving.

use std::collections::BTreeSet;

use super::{Casting, prelude::*};
use crate::{
    content::{Brings, Modifiers, Monster},
    model::{Effect, Foe, MOST_COMBATANTS, Npc, Pack, Role, is_numbered},
};

impl<R: Rules> Campaign<R> {
    /// Every name in use, folded.
    pub fn taken_names(&self) -> BTreeSet<String> {
        let characters = self.characters.values().map(|one| &one.name);
        let (monsters, caches) =
            (self.monsters.values().map(|one| &one.name), self.caches.values().map(|one| &one.name));
        characters.chain(monsters).chain(caches).map(|name| words::fold(name)).collect()
    }

    pub fn must_have_room_for(&self, more: i64) -> Result<(), Refusal> {
        let fighting = self.fight.as_ref().map_or(0, |fight| fight.order.len());
        if fighting.max(self.npcs.len()) as i64 + more > MOST_COMBATANTS as i64 {
            refuse!(
                "A fight holds at most {MOST_COMBATANTS} combatants, and a campaign as many allies and NPCs."
            );
        }
        Ok(())
    }
}

/// Only a first and lone one goes without a number.
pub fn next_name(kind: &str, lone: bool, number: &mut Amount, taken: &BTreeSet<String>) -> Played<String> {
    loop {
        number.try_shift(1)?;
        let name = if lone && number.get() == 1 { kind.to_owned() } else { format!("{kind} {number}") };
        if !taken.contains(&words::fold(&name)) {
            return Ok(name);
        }
    }
}

impl<R: Rules> Play<R> {
    /// Names for so many more of a kind. A fight never uses a number twice.
    pub fn names_for_new(&mut self, kind: &str, count: i64) -> Played<Vec<String>> {
        self.set_captives_apart(kind);
        let (taken, mut unkept) = (self.taken_names(), Amount::default());
        let number = self
            .fight
            .as_mut()
            .map_or(&mut unkept, |fight| fight.numbered.entry(kind.to_owned()).or_default());
        (0..count).map(|_| next_name(kind, count == 1, number, &taken)).collect()
    }

    /// So that `orc 1` means the one who has just come.
    fn set_captives_apart(&mut self, kind: &str) {
        let (taken, captives) = (
            self.taken_names(),
            self.npcs.iter().filter(|(_, npc)| npc.role == Role::Captive && npc.kind == kind),
        );
        for id in captives.map(|(id, _)| *id).collect::<Vec<_>>() {
            let name = format!("Captive {}", self.name_of(id));
            if is_numbered(&self.name_of(id), kind) && !taken.contains(&words::fold(&name)) {
                tell!(self, "{} is now called {name}.", id);
                self.rename_creature(id, name);
            }
        }
    }

    /// Rolls its HP, unless they are given.
    pub fn make_monster(
        &mut self,
        name: String,
        monster: &Monster,
        hp: Option<Bounded<1, 1_000_000_000>>,
    ) -> Played<Id> {
        let (kind, (pool, plus)) = (&monster.name, R::monster_hp(monster));
        let max_hp = match hp.or(monster.hp) {
            Some(hp) => hp,
            None => Bounded::clamped(
                self.throw(Hand::Program, Why(&format!("hp-{kind}"), "HP"), pool)?.total + plus,
            ),
        };
        let id = self.new_id(kind)?;
        self.monsters.insert(id, Foe::new(name, max_hp, monster.clone()));
        for item in &monster.gear {
            let item = self.library.stock(item);
            let stack = self.stow(id, item)?;
            self.ready_if_free(id, stack)?;
        }
        Ok(id)
    }

    /// Makes so many monsters who outlast a fight.
    pub fn enrol(&mut self, monster: &Monster, count: i64, role: Role) -> Played<Vec<Id>> {
        self.must_have_room_for(count)?;
        let names = self.names_for_new(&monster.name, count)?;
        let ids = names
            .into_iter()
            .map(|name| self.make_monster(name, monster, None))
            .collect::<Played<Vec<_>>>()?;
        self.npcs.extend(ids.iter().map(|id| (*id, Npc::new(role, &monster.name))));
        Ok(ids)
    }

    /// Makes allies of those who are kept. All but pack animals join any fight.
    pub fn tell_of_allies(&mut self, ids: &[Id]) -> Played {
        let mut fighters = Vec::new();
        for &id in ids {
            let carries = self.monster(id).is_some_and(|foe| foe.monster.pack_animal);
            self.npcs.entry(id).and_modify(|npc| {
                (npc.role, npc.hidden) = (if carries { Role::PackAnimal } else { Role::Ally }, false)
            });
            fighters.extend((!carries && self.combatant(id).is_none()).then_some(id));
        }
        tell!(self, "With the party now: {}.", ids).topic(Topic::Note);
        self.bring_in(&fighters)
    }

    /// Those who are kept take their places in the fight, if there is one.
    fn bring_in(&mut self, ids: &[Id]) -> Played {
        let places: Vec<_> = ids.iter().map(|id| self.place_for(*id)).collect();
        let Some(fight) = &mut self.fight else { return Ok(()) };
        fight.order.extend(places);
        self.take_places(ids)
    }

    pub(super) fn conjure(&mut self, casting: &Casting<Id>, count: i64, seconds: Option<i64>) -> Played {
        self.must_have_room_for(count)?;
        let kinds = self.library.summoned_by(casting.spell)?;
        let lasting = self.effect_of(casting, seconds)?;
        let bond = Effect {
            modifiers: Modifiers { charmed: true, ..casting.spell.working.modifiers },
            side: Some(self.side(casting.caster)),
            ..lasting.unwrap_or(Effect { name: casting.spell.name.clone(), ..Effect::default() })
        };
        let mut ids = Vec::new();
        for (nth, monster) in (0..).zip(&kinds) {
            ids.extend(self.enrol(monster, Brings::share(count, nth, kinds.len()), Role::Summoned)?);
        }
        ids.iter().try_for_each(|id| self.put_effect(*id, bond.clone()))?;
        let left =
            Some(bond.left(self.clock)).filter(|left| !left.is_empty()).map(|left| format!(" ({left})"));
        tell!(self, "To serve {}{}: {}.", casting.caster, left.as_deref().unwrap_or_default(), ids);
        self.bring_in(&ids)
    }

    /// Takes a kept creature out of the campaign. What a monster carried for the party stays behind.
    pub fn send_away(&mut self, id: Id) -> Played {
        let stays = self.monster(id).is_some() || !self.status(id).is_alive();
        let pack = if stays { std::mem::take(self.pack_mut(id)?) } else { Pack::default() };
        if pack != Pack::default() && self.role(id) != Some(Role::Other) {
            let fund = self.fund();
            tell!(self, "What {} carried is now in {}.", id, fund);
            self.take_in(fund, pack)?;
        }
        self.withdraw(id)?;
        self.remove(id);
        Ok(())
    }

    pub(super) fn settle_sides(&mut self) -> Played {
        let has_left = |(id, npc): &(&Id, &Npc)| {
            let (is_free, is_fighting) = (self.bound_to(**id).is_none(), self.combatant(**id).is_some());
            match npc.role {
                Role::Other => false,
                Role::Summoned if is_free => true,
                _ if is_fighting => false,
                role => {
                    !self.status(**id).is_alive() || (role == Role::Charmed && self.side(**id) == Side::Foes)
                }
            }
        };
        let leaving: Vec<Id> = self.npcs.iter().filter(has_left).map(|(id, _)| *id).collect();
        let living: Vec<Id> = leaving.iter().copied().filter(|id| self.status(*id).is_alive()).collect();
        if !living.is_empty() {
            tell!(self, "No longer bound, and gone: {}.", living).topic(Topic::Warning);
        }
        leaving.into_iter().try_for_each(|id| self.send_away(id))?;
        for side in [Side::Party, Side::Foes] {
            let order = self.fight.iter().flat_map(|fight| &fight.order);
            let turned: Vec<Id> =
                order.filter(|one| one.side != side && self.side(one.id) == side).map(|one| one.id).collect();
            for &id in &turned {
                self.combatant_mut(id)?.side = side;
            }
            let unseen: Vec<Id> = turned.iter().copied().filter(|id| !self.is_seen(*id)).collect();
            if !unseen.is_empty() {
                tell!(self, "Still hidden from the players, until you use reveal: {}.", unseen).secret();
            }
            let fighting: Vec<Id> = turned.into_iter().filter(|id| self.can_act(*id)).collect();
            if !fighting.is_empty() {
                let whom = if side == Side::Party { "for" } else { "against" };
                tell!(self, "Now fighting {whom} the party: {}.", fighting).topic(Topic::Warning);
            }
        }
        Ok(())
    }
}
