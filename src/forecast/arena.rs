//! A battle as an arena: plain figures, the program's dice, and nothing told.

use std::convert::Infallible;

use super::{Battle, Fighter, Simulated, battle::rounds_in};
use crate::{
    content::{Condition, Modifiers, Monster},
    dice::Rolled,
    engine::{About, Agent, Casting, Threat, Traits, Wound, prelude::*},
    model::Vitals,
};

impl<R: Simulated> Arena for Battle<'_, R> {
    type Rules = R;
    type Who = usize;
    type Terms = ();
    type Stop = Infallible;

    #[inline]
    fn traits(&self, at: usize) -> Traits {
        let Fighter { profile, ac_lost, .. } = &self.fighters[at];
        Traits { ac: profile.traits.ac - ac_lost, helpless: false, ..profile.traits }
    }

    #[inline]
    fn health(&self, at: usize) -> Vitals {
        let Fighter { hp, max_hp, spell_cost, status, .. } = self.fighters[at];
        Vitals { hp, max_hp, spell_cost, status }
    }

    #[inline]
    fn monster_of(&self, at: usize) -> Option<&Monster> {
        self.fighters[at].profile.monster.as_ref()
    }

    fn round_seconds(&self) -> i64 {
        self.round_seconds
    }

    #[inline]
    fn dice(&mut self, _: usize, _: About<usize>) -> impl Dice<Stop = Infallible> {
        &mut self.rng
    }

    fn saves(&mut self, at: usize, threat: Threat) -> Result<bool, Infallible> {
        Ok(self.passes(R::saving_throw(&self.fighters[at], threat)))
    }

    fn friend_in_the_way(&mut self, shooter: usize) -> Result<Option<usize>, Infallible> {
        self.gather(self.fighters[shooter].profile.side, |friend| friend.profile.front);
        self.targets.retain(|at| *at != shooter);
        Ok(self.draw())
    }

    #[inline]
    fn cancels_hit(&mut self, at: usize, damage: i64) -> bool {
        R::cancels_hit(&mut self.fighters[at], damage)
    }

    #[inline]
    fn wound(&mut self, at: usize, wound: Wound<Self>) -> Result<(), Infallible> {
        let fighter = &mut self.fighters[at];
        match &fighter.profile.monster {
            None => R::wound(self, at, wound.amount),
            Some(monster) => {
                fighter.hp -= wound.amount;
                fighter.burns += monster.scarred_by(wound.amount, wound.element);
                if fighter.hp <= 0 {
                    self.set_status(at, Status::Dead);
                }
            }
        }
        Ok(())
    }

    fn mend(&mut self, at: usize, amount: i64, _: &Rolled) -> Result<(), Infallible> {
        let fighter = &mut self.fighters[at];
        fighter.hp += amount;
        fighter.burns = fighter.burns.min(fighter.wounds());
        if fighter.status == Status::Unconscious && fighter.hp > 0 {
            self.set_status(at, Status::Ok);
        }
        Ok(())
    }

    fn drain(&mut self, at: usize, levels: i64, _: i64) -> Result<(), Infallible> {
        R::lose_levels(self, at, levels);
        Ok(())
    }

    fn kill(&mut self, at: usize, _: usize, _: &str) -> Result<(), Infallible> {
        self.set_status(at, Status::Dead);
        Ok(())
    }

    fn rout(&mut self, at: usize) -> Result<(), Infallible> {
        self.set_status(at, Status::Fled);
        Ok(())
    }

    /// The tactics choose only spells that leave their victims unable to act.
    fn bewitch(
        &mut self,
        whom: &[usize],
        casting: &Casting<usize>,
        seconds: Option<i64>,
    ) -> Result<(), Infallible> {
        whom.iter().for_each(|at| self.bind(*at, casting.spell.working.modifiers, seconds));
        Ok(())
    }

    fn inflict(
        &mut self,
        at: usize,
        condition: &Condition,
        seconds: Option<i64>,
        _: Agent<usize>,
    ) -> Result<(), Infallible> {
        self.bind(at, condition.modifiers, seconds);
        Ok(())
    }
}

impl<R: Simulated> Battle<'_, R> {
    /// The petrified count as dead.
    fn bind(&mut self, at: usize, modifiers: Modifiers, seconds: Option<i64>) {
        if modifiers.stone {
            return self.set_status(at, Status::Dead);
        }
        self.fighters[at].bound_until =
            seconds.map_or(i64::MAX, |seconds| self.round + rounds_in(seconds, self.round_seconds));
        self.review(at);
    }
}
