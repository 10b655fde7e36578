//! One simulated fight in progress: who is left, and what befalls them under any rules.

use std::ops::Range;

use super::{Profile, Simulated};
use crate::{
    dice::{Dice, Pool, Rng, Stream, Test},
    engine::{Attack, Blow, MORALE_DICE, Strike, blow, stands_firm},
    model::{Side, Status},
};

pub struct Fighter<'a, R: Simulated> {
    pub profile: &'a Profile<R>,
    pub hp: i64,
    pub max_hp: i64,
    /// The part of the loss that spells took, which healing does not mend.
    pub spell_cost: i64,
    /// The part of the loss that will not regenerate.
    pub burns: i64,
    /// With a splintered shield.
    pub ac_lost: i64,
    pub breaths_left: i64,
    /// The round at which a spell cast in this fight lets them go.
    pub bound_until: i64,
    pub status: Status,
    /// Whether they are among `Battle::standing`.
    pub able: bool,
    /// Whether they have been at 0 HP.
    pub fell: bool,
    pub reserves: R::Reserves,
}

impl<R: Simulated> Clone for Fighter<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Simulated> Copy for Fighter<'_, R> {}

impl<R: Simulated> Fighter<'_, R> {
    pub fn wounds(&self) -> i64 {
        (self.max_hp - self.hp - self.spell_cost).max(0)
    }
}

/// Its lists are reused from one fight to the next, so that a fight allocates nothing.
pub struct Battle<'a, R: Simulated> {
    pub rng: Rng,
    pub round: i64,
    pub round_seconds: i64,
    /// The party, and then the foes.
    pub fighters: Vec<Fighter<'a, R>>,
    pub order: Vec<usize>,
    /// Room for one action's list of targets.
    pub targets: Vec<usize>,
    /// Combatants looked at so far. With the dice rolled, this measures the work done.
    pub looks: u64,
    party: usize,
    standing: [Vec<usize>; 2],
}

impl<R: Simulated> Battle<'_, R> {
    pub fn new(dice: Stream, round_seconds: i64) -> Self {
        let (fighters, order, targets, standing) = Default::default();
        Self {
            rng: Rng::new(dice),
            round: 1,
            round_seconds,
            fighters,
            order,
            targets,
            looks: 0,
            party: 0,
            standing,
        }
    }

    /// Readies the battle for whoever is now in `fighters`.
    pub fn line_up(&mut self, round: i64) {
        self.round = round;
        self.party = self.fighters.partition_point(|fighter| fighter.profile.side == Side::Party);
        self.standing.iter_mut().for_each(Vec::clear);
        for (at, fighter) in self.fighters.iter_mut().enumerate() {
            fighter.able = fighter.status == Status::Ok && !fighter.profile.helpless;
            if fighter.able {
                self.standing[fighter.profile.side as usize].push(at);
            }
        }
    }

    #[inline]
    pub fn members(&self, side: Side) -> Range<usize> {
        if side == Side::Party { 0..self.party } else { self.party..self.fighters.len() }
    }

    /// Those of one side who can act.
    #[inline]
    pub fn standing(&self, side: Side) -> &[usize] {
        &self.standing[side as usize]
    }

    #[inline]
    pub fn roll(&mut self, pool: Pool) -> i64 {
        let Ok(total) = (&mut self.rng).roll(pool, "");
        total
    }

    pub fn passes(&mut self, test: Test) -> bool {
        test.judge(self.roll(test.pool)).passed
    }

    /// Fills `targets` with those of a side who are standing and wanted.
    #[inline]
    pub fn gather(&mut self, side: Side, wanted: impl Fn(&Fighter<R>) -> bool) {
        let standing = &self.standing[side as usize];
        self.looks += standing.len() as u64;
        self.targets.clear();
        for &at in standing {
            if wanted(&self.fighters[at]) {
                self.targets.push(at);
            }
        }
    }

    /// Takes one of `targets` at random.
    #[inline]
    pub fn draw(&mut self) -> Option<usize> {
        let left = u32::try_from(self.targets.len()).ok().filter(|left| *left > 0)?;
        Some(self.targets.swap_remove(self.rng.face(left) as usize - 1))
    }

    /// Whom a weapon goes for, among those that it can hurt. The party gangs up on the first foe,
    /// and foes pick at random.
    #[inline]
    pub fn mark(&mut self, by: usize, open: impl Fn(&Fighter<R>) -> bool) -> Option<usize> {
        let attacker = self.fighters[by].profile;
        let wanted = |target: &Fighter<R>| open(target) && attacker.can_hurt(target.profile);
        if attacker.side == Side::Foes {
            self.gather(Side::Party, wanted);
            return self.draw();
        }
        let foes = &self.standing[Side::Foes as usize];
        let first = foes.iter().position(|at| wanted(&self.fighters[*at]));
        self.looks += first.unwrap_or(foes.len()) as u64;
        first.map(|first| foes[first])
    }

    /// Brings `standing` up to date with one combatant's state.
    #[inline]
    pub fn review(&mut self, at: usize) {
        let fighter = &mut self.fighters[at];
        let able =
            fighter.status == Status::Ok && !fighter.profile.helpless && fighter.bound_until <= self.round;
        if std::mem::replace(&mut fighter.able, able) != able {
            let standing = &mut self.standing[fighter.profile.side as usize];
            if able { standing.push(at) } else { standing.retain(|other| *other != at) }
        }
    }

    #[inline]
    pub fn set_status(&mut self, at: usize, status: Status) {
        let fighter = &mut self.fighters[at];
        fighter.status = status;
        if matches!(status, Status::Unconscious | Status::Dead) {
            (fighter.hp, fighter.fell) = (0, true);
        }
        self.review(at);
    }

    #[inline]
    pub fn strike(&mut self, by: usize, attack: Attack, at: usize) -> Blow {
        let Profile { edge, missile, .. } = *self.fighters[by].profile;
        let Ok(blow) = blow(self, &Strike { by, name: "", attack, terms: (), edge, missile }, at);
        blow
    }

    /// One roll for a whole side.
    pub fn check_morale(&mut self, side: Side) {
        let roll = self.roll(MORALE_DICE);
        self.gather(side, |_| true);
        while let Some(at) = self.targets.pop() {
            self.flee_unless_firm(at, roll);
        }
    }

    pub fn check_morale_of(&mut self, at: usize) {
        if self.fighters[at].profile.morale.is_some() {
            let roll = self.roll(MORALE_DICE);
            self.flee_unless_firm(at, roll);
        }
    }

    fn flee_unless_firm(&mut self, at: usize, roll: i64) {
        if self.fighters[at].profile.morale.is_some_and(|bonus| !stands_firm::<R>(roll, bonus)) {
            self.set_status(at, Status::Fled);
        }
    }
}

/// Whole rounds until this many seconds have passed.
pub fn rounds_in(seconds: i64, round_seconds: i64) -> i64 {
    (seconds - 1).div_euclid(round_seconds).max(0) + 1
}
