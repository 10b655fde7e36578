//! The party's light and food, and the surprise that a light forfeits.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::{
    content::{HOUR, Item},
    dice::Pool,
    model::{Gear, Job, Lamp, Light, Pack, Side, Standing},
};

/// The rolls of two sides who meet.
pub struct Surprise {
    pub party: bool,
    pub foes: bool,
    pub working: String,
}

impl Surprise {
    pub fn is_any(&self) -> bool {
        self.party || self.foes
    }

    /// Where both are surprised, neither gains.
    pub fn loser(&self) -> Option<Side> {
        (self.party != self.foes).then_some(if self.party { Side::Party } else { Side::Foes })
    }

    pub fn text(&self) -> &'static str {
        match (self.party, self.foes) {
            (true, true) => "Both sides are surprised",
            (true, false) => "The party is surprised, so the foes get a free round",
            (false, true) => "The foes are surprised, so the party gets a free round",
            (false, false) => "Nobody is surprised",
        }
    }
}

impl Lamp {
    /// The listed item that one lighting uses up.
    pub const fn fuel(self) -> &'static str {
        match self {
            Self::Torch => "torch",
            Self::Lantern => "oil flask",
        }
    }
}

impl<R: Rules> Campaign<R> {
    pub fn shows_light(&self) -> bool {
        let shines = |id| {
            self.creature(id).is_ok_and(|one| one.modifiers().with(|modifiers| modifiers.shines).is_some())
        };
        !self.lights.is_empty() || self.party().into_iter().any(shines)
    }

    /// Whether the party has no light and needs one: in a place, or since its last light went out. A party
    /// that has left an adventure's places is outdoors, where it needs none by day.
    pub fn is_dark(&self) -> bool {
        const DAYLIGHT: std::ops::Range<i64> = 6 * HOUR..18 * HOUR;
        let exploration = &self.exploration;
        let has_daylight = exploration.visits.iter().any(|visit| visit.entered)
            && DAYLIGHT.contains(&self.clock.time_of_day());
        (exploration.here.is_some() || (exploration.unlit.is_some() && !has_daylight)) && !self.shows_light()
    }

    /// A sort key for who should carry the party's light: torchbearers, then porters, then the rest.
    pub fn turn_to_carry_light(&self, id: Id) -> u8 {
        match self.characters.get(&id).and_then(Character::job) {
            Some(Job::Torchbearer) => 0,
            Some(Job::Porter) => 1,
            _ => 2,
        }
    }

    /// Those who eat.
    pub fn mouths(&self) -> Vec<Id> {
        self.living(&[Standing::Present])
    }

    /// Whose packs the party can draw on: its own, its animals' and the fund's.
    pub fn baggage(&self) -> Vec<Id> {
        self.party()
            .into_iter()
            .chain(self.allies())
            .chain([Self::FUND])
            .filter(|id| self.pack(*id).is_ok())
            .collect()
    }

    fn in_baggage(&self, count: impl Fn(&Item) -> i64) -> i64 {
        let gear = self.baggage().into_iter().filter_map(|id| self.pack(id).ok()).map(|pack| &pack.gear);
        gear.flat_map(Gear::items).map(count).fold(0, i64::saturating_add)
    }

    /// The whole days for which everyone can eat.
    pub fn days_of_food(&self) -> i64 {
        self.in_baggage(Item::days_of_food) / self.mouths().len().max(1) as i64
    }

    /// For one flame at a time: the longest that burns now, and all that can still be lit.
    pub fn seconds_of_light(&self) -> i64 {
        let count =
            |base: &str| self.in_baggage(|item| if item.base() == base { item.count.get() } else { 0 });
        let usable = Lamp::ALL.iter().filter(|lamp| **lamp == Lamp::Torch || count("lantern") > 0);
        let unlit = usable.map(|lamp| count(lamp.fuel()).saturating_mul(lamp.burns()));
        let burning = self.lights.iter().map(|light| self.clock.until(light.out_at)).max();
        unlit
            .chain(burning)
            .chain(self.doused.iter().map(|light| light.seconds_left.get()))
            .fold(0, i64::saturating_add)
    }
}

impl<R: Rules> Play<R> {
    pub fn roll_surprise(&mut self) -> Played<Surprise> {
        let ours = self.throw(Hand::Players, Why("surprise", "The party's surprise"), Pool::D6)?.total;
        let theirs =
            self.throw(Hand::Referee, Why("foes-surprise", "The monsters' surprise"), Pool::D6)?.total;
        let lit = if self.shows_light() { ", but a light gives the party away" } else { "" };
        Ok(Surprise {
            party: ours <= 2,
            foes: theirs <= 2 && lit.is_empty(),
            working: format!("surprise {ours} and {theirs}{lit}"),
        })
    }

    /// All of one bearer's flames of a kind go to another.
    pub fn pass_flames(&mut self, from: Id, to: Id, lamp: Lamp) {
        let mut passed = false;
        for light in self.lights.iter_mut().filter(|light| (light.bearer, light.lamp) == (from, lamp)) {
            (light.bearer, passed) = (to, true);
        }
        self.doused
            .iter_mut()
            .filter(|light| (light.bearer, light.lamp) == (from, lamp))
            .for_each(|light| light.bearer = to);
        if passed {
            tell!(self, "{} takes the lit {lamp} from {}.", to, from);
        }
    }

    /// The flame of one who is no longer with the party is taken up, unless it was lost with the body.
    pub(super) fn settle_lights(&mut self) {
        for light in self.lights.clone() {
            let Some(bearer) = self.characters.get(&light.bearer).filter(|one| {
                matches!(one.standing, Standing::Buried | Standing::Retired | Standing::Absent)
            }) else {
                continue;
            };
            let is_lost = bearer.death.as_ref().is_some_and(|death| !death.body_recovered);
            let able = self.party().into_iter().filter(|id| self.can_act(*id) && !is_lost);
            match able.min_by_key(|id| {
                let lacks_one =
                    self.pack(*id).map_or(true, |pack| pack.gear.find_listed(light.lamp.word()).is_none());
                (self.turn_to_carry_light(*id), lacks_one)
            }) {
                Some(heir) => self.pass_flames(light.bearer, heir, light.lamp),
                None => self.put_out(|other| *other == light),
            }
        }
    }

    pub fn put_out(&mut self, is_over: impl Fn(&Light) -> bool) {
        for light in self.lights.extract_if(.., |light| is_over(light)).collect::<Vec<_>>() {
            tell!(self, "{}'s {} goes out.", light.bearer, light.lamp).topic(Topic::Warning);
            self.exploration.unlit = Some(light.bearer).filter(|_| self.lights.is_empty());
        }
    }
}

impl Pack {
    /// The found coins that count as weight, which are those that no magic bag takes.
    pub fn coins_weighed(&self) -> i64 {
        let held = |item: &Item| item.magic.holds.get().saturating_mul(item.count.get()).min(1 << 40);
        (self.purse.found_coins() - self.gear.items().map(held).sum::<i64>()).max(0)
    }
}

impl<R: Rules> Campaign<R> {
    /// Each animal that carries more coins than its load, with those coins and that load.
    pub(super) fn overloaded_animals(&self) -> BTreeMap<Id, Overload> {
        let mut overloaded = BTreeMap::new();
        for (id, animal) in &self.monsters {
            let coins = animal.pack.coins_weighed();
            if coins > 0
                && let Some(load) = R::load(self, &animal.monster)
                && coins > load
            {
                overloaded.insert(*id, Overload { coins, load });
            }
        }
        overloaded
    }
}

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

impl<R: Rules> Play<R> {
    pub fn loads(&self) -> Vec<Load> {
        let present = self.characters.iter().filter(|(_, one)| one.standing == Standing::Present);
        present
            .filter_map(|(id, one)| {
                Some(Load { id: *id, coins: one.pack.purse.found_coins(), pace: R::pace(one)? })
            })
            .collect()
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

    /// Says whom treasure has slowed, however it came to them. An unknown magic bag would show in it, so it is the referee's.
    pub fn tell_of_loads(&mut self, before: &[Load]) {
        let slowed = before.iter().filter_map(|was| {
            let one = self.characters.get(&was.id).filter(|one| one.pack.purse.found_coins() > was.coins)?;
            let pace = R::pace(one).filter(|pace| *pace < was.pace)?;
            Some(if pace == 0 {
                format!("{} cannot move", one.name)
            } else {
                format!("{} moves {pace}", one.name)
            })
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
