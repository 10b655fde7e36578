//! Makes monsters and NPCs, moves them between the sides, and removes them when they leave.

use std::collections::HashSet;

use super::{Casting, effects::time_left_suffix, prelude::*};
use crate::core::{
    content::{Modifiers, Monster, SummonedKinds},
    model::{Effect, Foe, MOST_COMBATANTS, Npc, Pack, Role, is_numbered},
};

impl Campaign {
    /// Every name in use, folded for comparison.
    pub fn taken_names(&self) -> HashSet<String> {
        let mut names = HashSet::new();
        names.extend(self.characters.values().map(|character| text::fold(&character.name)));
        names.extend(self.monsters.values().map(|monster| text::fold(&monster.name)));
        names.extend(self.caches.values().map(|cache| text::fold(&cache.name)));
        names
    }

    /// Refuses if so many more creatures would pass the limit on combatants or on NPCs.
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

/// Advances `number` to the next free name of a kind, such as "Orc 3". A `lone` first one gets no number.
pub fn next_name(kind: &str, lone: bool, number: &mut Amount, taken: &HashSet<String>) -> Played<String> {
    loop {
        number.try_shift(1)?;
        let name = if lone && number.get() == 1 { kind.to_owned() } else { format!("{kind} {number}") };
        if !taken.contains(&text::fold(&name)) {
            return Ok(name);
        }
    }
}

impl Play {
    /// Makes names for `count` more creatures of a kind. A fight never uses a number twice.
    pub fn names_for_new(&mut self, kind: &str, count: i64) -> Played<Vec<String>> {
        self.rename_captives(kind);
        let taken = self.taken_names();
        let number = match &mut self.fight {
            Some(fight) => fight.numbered.get_or_default(kind.to_owned()),
            None => &mut Amount::default(),
        };
        (0..count).map(|_| next_name(kind, count == 1, number, &taken)).collect()
    }

    /// Puts "Captive" before the numbered captives of a kind, so that `orc 1` means the newcomer.
    fn rename_captives(&mut self, kind: &str) {
        let taken = self.taken_names();
        let captives = self.npcs.iter().filter(|(_, npc)| npc.role == Role::Captive && npc.kind == kind);
        for id in captives.map(|(id, _)| *id).collect_vec() {
            let name = format!("Captive {}", self.name_of(id));
            if is_numbered(&self.name_of(id), kind) && !taken.contains(&text::fold(&name)) {
                tell!(self, "{} is now called {name}.", id);
                self.rename_creature(id, name);
            }
        }
    }

    /// Adds one monster to the campaign, with its gear. Its HP are rolled unless they are given or listed.
    pub fn make_monster(
        &mut self,
        name: String,
        monster: &Monster,
        hp: Option<Bounded<1, 1_000_000_000>>,
    ) -> Played<Id> {
        let (kind, (pool, plus)) = (&monster.name, self.rules.monster_hp(monster));
        let max_hp = match hp.or(monster.hp) {
            Some(hp) => hp,
            None => Bounded::clamped(
                self.throw(RolledBy::Program, RollPurpose(&format!("hp-{kind}"), "HP"), pool)?.total + plus,
            ),
        };
        let id = self.new_id(kind)?;
        self.monsters.insert(id, Foe::new(name, max_hp, monster.clone()));
        for item in &monster.gear {
            let item = self.library.stack_from_name(item);
            let stack = self.stow(id, item)?;
            self.equip_if_free(id, stack)?;
        }
        Ok(id)
    }

    /// Adds `count` monsters as NPCs, who outlast a fight.
    pub fn add_npcs(&mut self, monster: &Monster, count: i64, role: Role) -> Played<Vec<Id>> {
        self.must_have_room_for(count)?;
        let names = self.names_for_new(&monster.name, count)?;
        let ids = names
            .into_iter()
            .map(|name| self.make_monster(name, monster, None))
            .collect::<Played<Vec<_>>>()?;
        self.npcs.extend(ids.iter().map(|id| (*id, Npc::new(role, &monster.name))));
        Ok(ids)
    }

    /// Makes allies of these NPCs, and reports it. All but pack animals join any fight that is under way.
    pub fn make_allies(&mut self, ids: &[Id]) -> Played {
        let mut fighters = Vec::new();
        for &id in ids {
            let is_pack_animal = self.monster(id).is_some_and(|foe| foe.monster.pack_animal);
            if let Some(npc) = self.npcs.get_mut(&id) {
                npc.role = if is_pack_animal { Role::PackAnimal } else { Role::Ally };
                npc.hidden = false;
            }
            if !is_pack_animal && self.combatant(id).is_none() {
                fighters.push(id);
            }
        }
        tell!(self, "With the party now: {}.", ids).topic(Topic::Note);
        self.join_fight(&fighters)
    }

    /// Puts NPCs into the order of the fight, if there is one.
    fn join_fight(&mut self, ids: &[Id]) -> Played {
        let combatants = ids.iter().map(|id| self.new_combatant_for(*id)).collect_vec();
        let Some(fight) = &mut self.fight else { return Ok(()) };
        fight.order.extend(combatants);
        self.roll_initiative_for(ids)
    }

    /// Adds the monsters that a spell summons, each bound to the caster's side by a charm.
    pub(super) fn summon_monsters(
        &mut self,
        casting: &Casting<Id>,
        count: i64,
        seconds: Option<i64>,
    ) -> Played {
        self.must_have_room_for(count)?;
        let kinds = self.library.summoned_by(casting.spell)?;
        let lasting = self.effect_of(casting, seconds)?;
        let bond = Effect {
            modifiers: Modifiers { charmed: true, ..casting.spell.spell_effect.modifiers },
            side: Some(self.side(casting.caster)),
            ..lasting.unwrap_or(Effect { name: casting.spell.name.clone(), ..Effect::default() })
        };
        let mut ids = Vec::new();
        for (nth, monster) in (0..).zip(&kinds) {
            ids.extend(self.add_npcs(
                monster,
                SummonedKinds::share(count, nth, kinds.len()),
                Role::Summoned,
            )?);
        }
        for &id in &ids {
            self.put_effect(id, bond.clone())?;
        }
        tell!(self, "To serve {}{}: {}.", casting.caster, time_left_suffix(&bond, self.clock), ids);
        self.join_fight(&ids)
    }

    /// Takes an NPC out of the campaign. A monster's or corpse's pack goes to the fund, unless its role is
    /// `Role::Other`, since it then carried nothing for the party.
    pub fn send_away(&mut self, id: Id) -> Played {
        let leaves_pack = self.monster(id).is_some() || !self.status(id).is_alive();
        let pack = if leaves_pack { std::mem::take(self.pack_mut(id)?) } else { Pack::default() };
        if pack != Pack::default() && self.role(id) != Some(Role::Other) {
            let fund = self.fund();
            tell!(self, "What {} carried is now in {}.", id, fund);
            self.add_pack(fund, pack)?;
        }
        self.withdraw(id)?;
        self.remove(id);
        Ok(())
    }

    /// Whether an NPC has no more reason to stay: it is dead, or the magic that held it has ended.
    fn should_leave(&self, id: Id, role: Role) -> bool {
        match role {
            Role::Other => false,
            Role::Summoned if self.charmed_side(id).is_none() => true,
            _ if self.combatant(id).is_some() => false,
            _ => !self.status(id).is_alive() || (role == Role::Charmed && self.side(id) == Side::Foes),
        }
    }

    /// Removes the NPCs who should leave, and moves each combatant to the side that they now serve.
    pub(super) fn settle_sides(&mut self) -> Played {
        let leaving = self.npcs.iter().filter(|(id, npc)| self.should_leave(**id, npc.role));
        let leaving = leaving.map(|(id, _)| *id).collect_vec();
        let living = leaving.iter().copied().filter(|id| self.status(*id).is_alive()).collect_vec();
        if !living.is_empty() {
            tell!(self, "No longer bound, and gone: {}.", living).topic(Topic::Warning);
        }
        for id in leaving {
            self.send_away(id)?;
        }
        self.move_combatants_to(Side::Party)?;
        self.move_combatants_to(Side::Foes)
    }

    /// Moves to `side` the combatants who serve it but are listed on the other, and reports them.
    fn move_combatants_to(&mut self, side: Side) -> Played {
        let order = self.fight.iter().flat_map(|fight| &fight.order);
        let switched = order.filter(|combatant| combatant.side != side && self.side(combatant.id) == side);
        let switched = switched.map(|combatant| combatant.id).collect_vec();
        for &id in &switched {
            self.combatant_mut(id)?.side = side;
        }
        let unseen = switched.iter().copied().filter(|id| !self.is_seen(*id)).collect_vec();
        if !unseen.is_empty() {
            tell!(self, "Still hidden from the players, until you use reveal: {}.", unseen).secret();
        }
        let fighting = switched.into_iter().filter(|id| self.can_act(*id)).collect_vec();
        if !fighting.is_empty() {
            let preposition = if side == Side::Party { "for" } else { "against" };
            tell!(self, "Now fighting {preposition} the party: {}.", fighting).topic(Topic::Warning);
        }
        Ok(())
    }
}
