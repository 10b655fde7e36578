//! The party's light and food, and the surprise that a light forfeits.

use super::prelude::*;
use crate::{
    content::Item,
    dice::Pool,
    model::{Gear, Lamp, Light, Side, Standing},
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

    /// With no light, in a place or since the last one went out.
    pub fn is_dark(&self) -> bool {
        (self.exploration.here.is_some() || self.exploration.unlit.is_some()) && !self.shows_light()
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
                self.pack(*id).map_or(true, |pack| pack.gear.find_listed(light.lamp.word()).is_none())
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
