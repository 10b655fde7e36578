//! Checks the weight of coins after an action: animals must not be overloaded, and characters may be slowed.

use super::prelude::*;
use crate::core::{content::Item, model::Pack};

impl Pack {
    /// The found coins that count as weight, which are those that no magic bag takes.
    pub fn coins_weighed(&self) -> i64 {
        // The cap is far above any real load, and keeps the sum from overflowing.
        let held = |item: &Item| item.magic.holds.get().saturating_mul(item.count.get()).min(1 << 40);
        (self.purse.found_coins() - self.gear.items().map(held).sum::<i64>()).max(0)
    }
}

impl Campaign {
    /// Each animal that carries more coins than its load, with those coins and that load.
    pub(super) fn overloaded_animals(&self) -> SortedMap<Id, Overload> {
        let mut overloaded = SortedMap::new();
        for (id, animal) in &self.monsters {
            let coins = animal.pack.coins_weighed();
            if coins > 0
                && let Some(load) = self.rules.load(self, &animal.monster)
                && coins > load
            {
                overloaded.insert(*id, Overload { coins, load });
            }
        }
        overloaded
    }
}

/// The coins on an animal, and the smaller number that it can carry.
pub(super) struct Overload {
    coins: i64,
    load: i64,
}

/// One character's found coins, and their pace under them.
pub struct Load {
    id: Id,
    coins: i64,
    pace: i64,
}

impl Play {
    /// The load of each character who is present, to pass to `tell_of_loads` after the action.
    pub fn loads(&self) -> Vec<Load> {
        let present = self.characters.iter().filter(|(_, character)| character.standing == Standing::Present);
        let load_of = |(id, character): (&Id, &Character)| {
            Some(Load {
                id: *id,
                coins: character.pack.purse.found_coins(),
                pace: self.rules.pace(character)?,
            })
        };
        present.filter_map(load_of).collect_vec()
    }

    /// Refuses an action that has put more on an animal than it can carry, however the coins came to it.
    pub(super) fn refuse_new_overloads(&mut self) -> Played {
        for (id, Overload { coins, load }) in self.overloaded_animals() {
            if self.accepted_overloads.get(&id).is_none_or(|accepted| coins > accepted.coins) {
                let name = self.name_of(id);
                self.refuse_unless_overruled(format!(
                    "{name} can carry {load} coins, and that would make {coins}."
                ))?;
                self.accepted_overloads.insert(id, Overload { coins, load });
            }
        }
        Ok(())
    }

    /// Reports whom new coins have slowed. Only the referee is told, since the pace would reveal an
    /// unidentified magic bag.
    pub fn tell_of_loads(&mut self, before: &[Load]) {
        let slowed = before.iter().filter_map(|old| {
            let character = self.characters.get(&old.id)?;
            if character.pack.purse.found_coins() <= old.coins {
                return None;
            }
            match self.rules.pace(character).filter(|pace| *pace < old.pace)? {
                0 => Some(format!("{} cannot move", character.name)),
                pace => Some(format!("{} moves {pace}", character.name)),
            }
        });
        let slowed = listed(slowed, "and");
        if !slowed.is_empty() {
            tell!(self, "Under the weight of the coins, {slowed}.")
                .detail("stash leaves them in town, and move puts them on a mule")
                .secret()
                .topic(Topic::Warning);
        }
    }
}
