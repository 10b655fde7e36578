//! A battle as an arena: plain figures, the program's dice, and nothing told.

use std::rc::Rc;

use std::convert::Infallible;

use super::{Battle, Fighter, Simulated, battle::rounds_in, sway::Bewitchment};
use crate::{
    content::{Brings, Duration, Means, Modifiers, Monster, WorkedSpell},
    dice::Rolled,
    engine::{About, Casting, Threat, Traits, Wound, prelude::*},
    model::{MOST_COMBATANTS, Vitals},
};

impl<R: Simulated> Arena for Battle<'_, R> {
    type Rules = R;
    type Who = usize;
    type Terms = ();
    type Stop = Infallible;

    #[inline]
    fn traits(&self, at: usize) -> Traits {
        let Fighter { sway, ac_lost, .. } = &self.fighters[at];
        Traits { ac: sway.traits.ac - ac_lost, ..sway.traits }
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

    fn menace_of(&self, at: usize, means: Means) -> Result<Option<Rc<WorkedSpell>>, Infallible> {
        Ok(self.fighters[at].profile.menaces[means as usize].clone())
    }

    fn overcomes(&mut self, caster: usize, target: usize) -> Result<bool, Infallible> {
        Ok(R::magic_attack(&self.fighters[caster], &self.fighters[target])
            .is_none_or(|test| self.passes(test)))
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
        self.gather(self.fighters[shooter].side, |friend| friend.profile.front);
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

    fn bewitch(
        &mut self,
        whom: &[usize],
        casting: &Casting<usize>,
        seconds: Option<i64>,
    ) -> Result<(), Infallible> {
        whom.iter().for_each(|at| self.put(self.effect_of(casting, seconds, *at)));
        Ok(())
    }

    fn summon(
        &mut self,
        casting: &Casting<usize>,
        count: i64,
        seconds: Option<i64>,
    ) -> Result<(), Infallible> {
        let spells = &self.fighters[casting.caster].profile.spells;
        let kinds = spells
            .iter()
            .find(|known| std::ptr::eq(&known.spell, casting.spell))
            .map_or(&[][..], |known| &known.summons);
        let count = count.min(MOST_COMBATANTS.saturating_sub(self.fighters.len()) as i64);
        for (nth, recruit) in (0..).zip(kinds) {
            for _ in 0..Brings::share(count, nth, kinds.len()) {
                let at = self.enlist(recruit);
                let bond = self.effect_of(casting, seconds, at);
                self.put(Bewitchment { modifiers: Modifiers { charmed: true, ..bond.modifiers }, ..bond });
                self.order.push(at);
            }
        }
        Ok(())
    }
}

impl<R: Simulated> Battle<'_, R> {
    fn effect_of(&self, casting: &Casting<usize>, seconds: Option<i64>, bearer: usize) -> Bewitchment {
        let WorkedSpell { name, working, lasts, .. } = casting.spell;
        Bewitchment {
            bearer,
            key: Bewitchment::key_of(working.condition.as_deref().unwrap_or(name)),
            modifiers: working.modifiers,
            side: Some(self.fighters[casting.caster].side),
            strength: casting.origin.is_magic().then_some(casting.strength),
            ends: seconds.map_or(Bewitchment::NEVER, |seconds| {
                (self.round + rounds_in(seconds, self.round_seconds), self.up)
            }),
            bearer_had_acted: seconds.map(|_| self.order[..self.place].contains(&bearer)),
            held_by: matches!(lasts, Duration::Concentration).then_some(casting.caster),
        }
    }
}
