//! The order of acting: who is up, and what a new round brings.

use super::prelude::*;
use crate::content::Pace;

impl<R: Rules> Campaign<R> {
    /// How many goes a combatant has this round.
    fn goes(&self, id: Id) -> i64 {
        let round = self.fight.as_ref().map_or(1, |fight| fight.round.get());
        let is_surprised =
            self.fight.as_ref().is_some_and(|fight| round == 1 && fight.surprised == Some(self.side(id)));
        let able = self.creature(id).ok().filter(|_| self.can_act(id) && !is_surprised);
        able.map_or(0, |creature| Pace::goes(creature.modifiers().pace(), round))
    }

    /// The first who can act, after `last` if there is one.
    fn next_after(&self, last: Option<Id>) -> Option<Id> {
        let fight = self.fight.as_ref()?;
        let start = last.and_then(|id| fight.position(id)).map_or(0, |at| at + 1);
        fight.order[start..].iter().map(|combatant| combatant.id).find(|id| self.goes(*id) > 0)
    }

    /// Those who have just acted along with whoever is up need no go of their own.
    pub fn pass_over(&mut self, acted: &[Id]) {
        let mut up = self.fight.as_ref().and_then(|fight| fight.up).filter(|up| acted.contains(up));
        while let Some(next) = up.and_then(|up| self.next_after(Some(up))).filter(|next| acted.contains(next))
        {
            up = Some(next);
        }
        if let Some(fight) = self.fight.as_mut().filter(|_| up.is_some()) {
            fight.up = up;
        }
    }

    /// Talk of turns would give away a fight that the players have not noticed.
    pub fn is_fight_unnoticed(&self) -> bool {
        self.fight.as_ref().is_some_and(|fight| !fight.is_noticed())
    }

    /// From here on, a change in the order no longer changes who is up.
    pub fn begin_fight(&mut self) {
        if let Some(fight) = &mut self.fight {
            fight.begun = true;
        }
    }
}

impl<R: Rules> Play<R> {
    pub fn take_places(&mut self, newcomers: &[Id]) -> Played {
        if !newcomers.is_empty() {
            R::initiative(self, newcomers)?;
        }
        self.reorder()
    }

    /// The other side has the first round to itself.
    pub fn surprise(&mut self, side: Option<Side>) -> Played {
        let fight = self.fight_mut()?;
        (fight.surprised, fight.begun) = (side, false);
        self.reorder()
    }

    pub fn reorder(&mut self) -> Played {
        self.fight_mut()?.sort();
        if self.fight()?.begun { Ok(()) } else { self.call_up(self.next_after(None)) }
    }

    fn call_up(&mut self, id: Option<Id>) -> Played {
        let fight = self.fight_mut()?;
        (fight.up, fight.goes) = (id, Small::default());
        let unnoticed = self.is_fight_unnoticed();
        match id {
            Some(id) => tell!(self, "{} is up.", id),
            None => tell!(self, "Nobody can act this round."),
        }
        .secret_if(unnoticed);
        Ok(())
    }

    pub fn next_up(&mut self) -> Played {
        self.begin_fight();
        let fight = self.fight_mut()?;
        fight.goes.shift(1);
        let (up, taken) = (fight.up, fight.goes.get());
        if let Some(id) = up.filter(|id| self.goes(*id) > taken) {
            let unnoticed = self.is_fight_unnoticed();
            tell!(self, "{} is hasted, and goes again.", id).secret_if(unnoticed);
            return Ok(());
        }
        match if up.is_some() { self.move_on()? } else { None } {
            Some(id) => self.call_up(Some(id)),
            None => self.next_round(),
        }
    }

    /// Goes down the order, ending what runs out on the way, to the next who can act.
    fn move_on(&mut self) -> Played<Option<Id>> {
        let fight = self.fight()?;
        let start = fight.up.and_then(|up| fight.position(up)).map_or(0, |at| at + 1);
        let endings = self.endings_this_round()?;
        let order: Vec<Id> = fight.order.iter().map(|one| one.id).collect();
        for (place, id) in order.into_iter().enumerate().skip(start) {
            // Endings wait until they matter, so that those of a whole group are told in one line.
            let can_act = self.goes(id) > 0;
            if endings.iter().any(|(bearer, ends)| *ends <= Some(place) && (can_act || *bearer == id)) {
                self.fight_mut()?.up = Some(id);
                self.end_spent_effects()?;
            }
            if self.goes(id) > 0 {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// For each effect in its last round, its bearer and the place in the order at which it ends.
    fn endings_this_round(&self) -> Played<Vec<(Id, Option<usize>)>> {
        let (fight, mut endings) = (self.fight()?, Vec::new());
        for id in self.creatures() {
            for effect in &self.creature(id)?.effects().0 {
                if effect.ends.time().is_some_and(|time| time <= self.now()) {
                    endings.push((id, fight.ending_place(id, effect)));
                }
            }
        }
        Ok(endings)
    }

    fn next_round(&mut self) -> Played {
        let fight = self.fight_mut()?;
        fight.round.shift(1);
        fight.up = None;
        let unnoticed = self.is_fight_unnoticed();
        tell!(self, "Round {}.", self.fight()?.round).secret_if(unnoticed);
        self.pass(self.settings.round_seconds.get())?;
        R::new_round(self)?;
        self.fight_mut()?.sort();
        let first = self.move_on()?;
        self.call_up(first)
    }

    /// Takes someone out of the order, as if they had never been in it.
    pub fn withdraw(&mut self, id: Id) -> Played {
        let next = self.next_after(Some(id));
        let Some(fight) = &mut self.fight else { return Ok(()) };
        fight.order.retain(|combatant| combatant.id != id);
        if fight.up == Some(id) {
            (fight.up, fight.goes) = (next, Small::default());
        }
        Ok(())
    }
}
