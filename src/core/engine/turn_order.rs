//! Moves a fight through its order of acting: who is up, and what a new round brings.
//!
//! A "go" is one combatant's chance to act, since a "turn" is ten minutes in these rules. A combatant usually
//! has one go in a round, but haste, slowness and surprise change that.

use super::prelude::*;
use crate::core::{content::Pace, model::Effect};

impl Campaign {
    fn goes_this_round(&self, id: Id) -> i64 {
        let round = self.fight.as_ref().map_or(1, |fight| fight.round.get());
        let is_surprised =
            self.fight.as_ref().is_some_and(|fight| round == 1 && fight.surprised == Some(self.side(id)));
        if is_surprised || !self.can_act(id) {
            return 0;
        }
        self.creature(id).map_or(0, |creature| Pace::goes(creature.modifiers().pace(), round))
    }

    /// The first combatant with a go this round who comes after `last`, or the very first without `last`.
    fn next_after(&self, last: Option<Id>) -> Option<Id> {
        let fight = self.fight.as_ref()?;
        let start = last.and_then(|id| fight.position(id)).map_or(0, |position| position + 1);
        fight.order[start..].iter().map(|combatant| combatant.id).find(|id| self.goes_this_round(*id) > 0)
    }

    /// Skips the goes of those in `acted` who directly follow whoever is up, since they acted as a group. It stops
    /// before anyone else who has a go, or who may get one because an effect on them is in its last round.
    pub fn skip_goes_of(&mut self, acted: &[Id]) {
        let Some(fight) = &self.fight else { return };
        let Some(start) = fight.up.filter(|up| acted.contains(up)).and_then(|up| fight.position(up)) else {
            return;
        };
        let may_wake = |id: Id| {
            let mut effects = self.effects(id).into_iter().flat_map(|effects| &effects.0);
            self.status(id).is_alive() && effects.any(|effect| self.is_in_last_round(effect))
        };
        let later = fight.order[start + 1..].iter().map(|combatant| combatant.id);
        let with_goes = later.filter(|id| self.goes_this_round(*id) > 0 || may_wake(*id));
        let last = with_goes.take_while(|id| acted.contains(id)).last();
        if let (Some(last), Some(fight)) = (last, &mut self.fight) {
            fight.up = Some(last);
        }
    }

    /// Whether an effect's time has run out, so that it ends when its place in this round's order is reached.
    fn is_in_last_round(&self, effect: &Effect) -> bool {
        effect.ends.time().is_some_and(|time| time <= self.now())
    }

    /// Whether there is a fight that the players have not noticed. Talk of goes and rounds is then secret.
    pub fn is_fight_unnoticed(&self) -> bool {
        self.fight.as_ref().is_some_and(|fight| !fight.is_noticed())
    }

    /// Marks the fight as begun, after which a change in the order no longer changes who is up.
    pub fn begin_fight(&mut self) {
        if let Some(fight) = &mut self.fight {
            fight.begun = true;
        }
    }
}

impl Play {
    /// `newcomers` have just joined the fight. The order is sorted again even if there are none.
    pub fn roll_initiative_for(&mut self, newcomers: &[Id]) -> Played {
        if !newcomers.is_empty() {
            self.rules.initiative(self, newcomers)?;
        }
        self.reorder()
    }

    /// The surprised side has no goes in the first round. The round starts again from the top, since whoever is up may
    /// be on that side.
    pub fn set_surprised_side(&mut self, side: Option<Side>) -> Played {
        let fight = self.fight_mut()?;
        fight.surprised = side;
        fight.begun = false;
        self.reorder()
    }

    /// Sorts the order by initiative. Until the fight has begun, the first who can act is then up.
    pub fn reorder(&mut self) -> Played {
        self.fight_mut()?.sort();
        if self.fight()?.begun { Ok(()) } else { self.start_go(self.next_after(None)) }
    }

    fn start_go(&mut self, id: Option<Id>) -> Played {
        let fight = self.fight_mut()?;
        // To repeat who is up before the fight has begun would tell the players that a hidden foe had joined.
        let is_repeat = !fight.begun && fight.up == id;
        fight.up = id;
        fight.goes = Small::default();
        let is_secret = is_repeat || self.is_fight_unnoticed();
        match id {
            Some(id) => tell!(self, "{} is up.", id),
            None => tell!(self, "Nobody can act this round."),
        }
        .secret_if(is_secret);
        Ok(())
    }

    /// Ends the present go and starts the next, in a new round if need be.
    pub fn next_up(&mut self) -> Played {
        self.begin_fight();
        let fight = self.fight_mut()?;
        fight.goes.shift(1);
        let (up, taken) = (fight.up, fight.goes.get());
        if let Some(id) = up.filter(|id| self.goes_this_round(*id) > taken) {
            let unnoticed = self.is_fight_unnoticed();
            tell!(self, "{} is hasted, and goes again.", id).secret_if(unnoticed);
            return Ok(());
        }
        let next = if up.is_some() { self.advance_to_next_actor()? } else { None };
        match next {
            Some(id) => self.start_go(Some(id)),
            None => self.next_round(),
        }
    }

    /// Passes over the goes that are left in this round, and starts the next.
    pub fn skip_to_next_round(&mut self) -> Played {
        self.begin_fight();
        while let Some(id) = self.advance_to_next_actor()? {
            self.fight_mut()?.up = Some(id);
        }
        self.next_round()
    }

    /// Goes down the order to the next combatant who can act, and ends the effects that run out on the way.
    fn advance_to_next_actor(&mut self) -> Played<Option<Id>> {
        let fight = self.fight()?;
        let start = fight.up.and_then(|up| fight.position(up)).map_or(0, |position| position + 1);
        let endings = self.endings_this_round()?;
        let order = fight.order.iter().map(|combatant| combatant.id).collect_vec();
        for (position, id) in order.into_iter().enumerate().skip(start) {
            // An effect that is due is ended only before a go that it could change: its bearer's, or that of anyone who
            // can act. So those who wake together, with nobody acting between them, are told of in one line.
            let is_due = |(_, ends_at): &&(Id, Option<usize>)| *ends_at <= Some(position);
            let can_act = self.goes_this_round(id) > 0;
            if endings.iter().filter(is_due).any(|(bearer, _)| can_act || *bearer == id) {
                // `end_spent_effects` takes the position of whoever is up for how far the round has come.
                self.fight_mut()?.up = Some(id);
                self.end_spent_effects()?;
            }
            if self.goes_this_round(id) > 0 {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Lists each effect in its last round, as its bearer and the position in the order at which it ends.
    fn endings_this_round(&self) -> Played<Vec<(Id, Option<usize>)>> {
        let fight = self.fight()?;
        let mut endings = Vec::new();
        for id in self.creatures() {
            for effect in &self.creature(id)?.effects().0 {
                if self.is_in_last_round(effect) {
                    endings.push((id, fight.ending_position(id, effect)));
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
        let round = self.fight()?.round;
        tell!(self, "Round {round}.").secret_if(unnoticed);
        self.pass_time(self.settings.round_seconds.get())?;
        self.rules.new_round(self)?;
        self.fight_mut()?.sort();
        let first = self.advance_to_next_actor()?;
        self.start_go(first)
    }

    /// Takes a creature out of the order, as if it had never been in the fight.
    pub fn withdraw(&mut self, id: Id) -> Played {
        let next = self.next_after(Some(id));
        let Some(fight) = &mut self.fight else { return Ok(()) };
        fight.order.retain(|combatant| combatant.id != id);
        if fight.up == Some(id) {
            fight.up = next;
            fight.goes = Small::default();
        }
        Ok(())
    }
}
