//! The spells and conditions on a combatant, whether from before the forecast or from within it.

use std::hash::Hasher;

use super::{Battle, Profile, Simulated};
use crate::{
    content::{Modifiers, Pace},
    engine::prelude::*,
    engine::{Attack, Traits},
    model::Effect,
};

/// An effect in plain figures.
#[derive(Clone, Copy)]
pub struct Bewitchment {
    pub bearer: usize,
    /// Stands for its name, since nothing stacks with itself.
    pub key: u64,
    pub modifiers: Modifiers,
    pub side: Option<Side>,
    /// What dispelling must beat.
    pub strength: Option<i64>,
    /// The round in which it ends, and in whose go, if not as the round begins.
    pub ends: (i64, Option<usize>),
    /// Whether its bearer had already had their go in the round when it began.
    pub bearer_had_acted: Option<bool>,
    /// The caster who must keep their mind on it.
    pub held_by: Option<usize>,
}

impl Bewitchment {
    pub const NEVER: (i64, Option<usize>) = (i64::MAX, None);

    pub fn key_of(name: &str) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(name.as_bytes());
        hasher.finish()
    }

    /// As it is at the table, but for its end.
    pub fn lasting(bearer: usize, effect: &Effect) -> Self {
        Self {
            bearer,
            key: Self::key_of(&effect.name),
            modifiers: effect.modifiers,
            side: effect.side,
            strength: effect.strength.map(Small::get),
            ends: Self::NEVER,
            bearer_had_acted: None,
            held_by: None,
        }
    }

    fn is_like(&self, key: u64, modifiers: &Modifiers) -> bool {
        self.key == key || self.modifiers.is_same_ward(modifiers)
    }
}

/// What all the effects on one combatant come to.
#[derive(Clone, Copy, Default)]
pub struct Sway {
    pub traits: Traits,
    pub attack: i32,
    pub saves: i32,
    pub morale: i32,
    damage: i32,
    /// Added to the attacks of good foes, and of evil ones.
    pub wards: [i32; 2],
    damage_dice: u8,
    /// In place of their own MIND.
    pub mind: Option<u8>,
    pub pace: Option<Pace>,
    /// The side that a charm or a summoning makes them serve.
    pub bound: Option<Side>,
    pub stopped: bool,
    pub silenced: bool,
    feeble: bool,
}

impl Sway {
    pub fn take_on(&mut self, modifiers: &Modifiers, side: Option<Side>) {
        self.traits.take_on(modifiers);
        self.traits.ac += modifiers.ac.get();
        let [good, evil] = &mut self.wards;
        let sums = [
            (&mut self.attack, modifiers.attack),
            (&mut self.saves, modifiers.saves),
            (&mut self.morale, modifiers.morale),
            (&mut self.damage, modifiers.damage),
            (good, modifiers.good_foes),
            (evil, modifiers.evil_foes),
        ];
        sums.into_iter().for_each(|(sum, by)| *sum = sum.saturating_add(by.get() as i32));
        self.damage_dice = self.damage_dice.saturating_add(modifiers.damage_dice.get() as u8);
        self.mind = self.mind.or(modifiers.mind.map(|mind| mind.get() as u8));
        self.pace = self.pace.or(modifiers.pace);
        self.bound = side.filter(|_| modifiers.charmed).or(self.bound);
        self.stopped |= modifiers.stops_action();
        self.silenced |= modifiers.silenced;
        self.feeble |= modifiers.feeble;
    }

    #[inline]
    pub fn on(&self, mut attack: Attack, missile: bool) -> Attack {
        attack.bonus += i64::from(self.attack);
        if !missile {
            attack.damage_bonus += i64::from(self.damage);
            attack.extra_dice = attack.extra_dice.saturating_add(self.damage_dice);
            attack.feeble |= self.feeble;
        }
        attack
    }
}

impl<R: Simulated> Battle<'_, R> {
    /// Haste and slow cancel, and the petrified count as dead.
    pub fn put(&mut self, new: Bewitchment) {
        if new.modifiers.stone {
            return self.set_status(new.bearer, Status::Dead);
        }
        let cancelled =
            self.effects.iter().any(|old| old.bearer == new.bearer && old.modifiers.cancels(&new.modifiers));
        self.effects.retain(|old| {
            old.bearer != new.bearer
                || !(old.is_like(new.key, &new.modifiers) || old.modifiers.cancels(&new.modifiers))
        });
        self.effects.extend((!cancelled).then_some(new));
        self.next_end = self.next_end.min(new.ends.0);
        self.weigh(new.bearer);
    }

    pub fn bears(&self, at: usize, key: u64, modifiers: &Modifiers) -> bool {
        self.effects.iter().any(|old| old.bearer == at && old.is_like(key, modifiers))
    }

    pub fn end_effects(&mut self, is_over: impl Fn(&Bewitchment) -> bool) {
        self.looks += self.effects.len() as u64;
        let freed: Vec<usize> =
            self.effects.extract_if(.., |effect| is_over(effect)).map(|effect| effect.bearer).collect();
        freed.into_iter().for_each(|at| self.weigh(at));
        self.next_end = self.effects.iter().map(|effect| effect.ends.0).min().unwrap_or(i64::MAX);
    }

    /// Ends what lasts until this place in the order, or with none, until the start of this round.
    #[inline]
    pub fn end_spent_effects(&mut self, place: Option<usize>) {
        if self.next_end <= self.round {
            self.end_effects_by(place);
        }
    }

    fn end_effects_by(&mut self, place: Option<usize>) {
        let (round, order) = (self.round, std::mem::take(&mut self.order));
        let place_of = |fighter: usize| order.iter().position(|at| *at == fighter);
        let ending_place = |effect: &Bewitchment| {
            Effect::ending_place(
                effect.ends.1.and_then(place_of),
                place_of(effect.bearer),
                effect.bearer_had_acted,
            )
        };
        let last_round = self.effects.iter().filter(|effect| effect.ends.0 == round).count();
        self.looks += (last_round * order.len() / 8) as u64;
        self.end_effects(|effect| {
            effect.ends.0 < round || (effect.ends.0 == round && ending_place(effect) <= place)
        });
        self.order = order;
    }

    /// Works their sway out afresh. The summoned go when nothing binds them.
    pub(super) fn weigh(&mut self, at: usize) {
        self.looks += self.effects.len() as u64;
        let fighter = &mut self.fighters[at];
        let Profile { sway, summoned, .. } = *fighter.profile;
        fighter.sway = sway;
        for effect in self.effects.iter().filter(|effect| effect.bearer == at) {
            fighter.sway.take_on(&effect.modifiers, effect.side);
        }
        self.has_barriers |= fighter.sway.traits.stops_some_attacks();
        if summoned && fighter.sway.bound.is_none() && fighter.status == Status::Ok {
            fighter.status = Status::Fled;
        }
        self.review(at);
    }
}
