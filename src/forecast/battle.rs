//! One simulated fight in progress: who is left, and what befalls them under any rules.

use super::{
    Profile, Simulated,
    profile::MOST_ITEMS,
    sway::{Bewitchment, Sway},
};
use crate::{
    content::Bane,
    dice::{Dice, Pool, Rng, Stream, Test},
    engine::{Attack, Blow, MORALE_DICE, Strike, barrier, blow, stands_firm},
    model::{Side, Status},
    reader::Morale,
};

pub struct Fighter<'a, R: Simulated> {
    pub profile: &'a Profile<R>,
    pub sway: Sway,
    /// The one that they fight for now.
    pub side: Side,
    pub hp: i64,
    pub max_hp: i64,
    /// The part of the loss that spells took, which healing does not mend.
    pub spell_cost: i64,
    /// The part of the loss that will not regenerate.
    pub burns: i64,
    /// With a splintered shield.
    pub ac_lost: i64,
    pub breaths_left: i64,
    /// The uses that each of their items has had.
    pub spent: [u8; MOST_ITEMS],
    pub status: Status,
    /// Whether they are among `Battle::standing`.
    pub able: bool,
    /// Whether they have been at 0 HP.
    pub fell: bool,
    /// Whether they have had a cure that works on each only once a day.
    pub tended: bool,
    pub reserves: R::Reserves,
}

impl<R: Simulated> Clone for Fighter<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Simulated> Copy for Fighter<'_, R> {}

impl<R: Simulated> Fighter<'_, R> {
    /// Nobody harms one of the party whom a charm has turned.
    #[inline]
    pub fn is_charmed_friend_of(&self, side: Side) -> bool {
        self.profile.of_party && side == Side::Party
    }

    /// Whether their weapon can do anything to `target`.
    #[inline]
    pub fn can_hurt(&self, target: &Self) -> bool {
        barrier(self.profile.edge, self.profile.missile, target.sway.traits).is_none()
            && !target.sway.traits.keeps_off(&self.sway.traits, self.profile.missile)
    }

    pub fn wounds(&self) -> i64 {
        (self.max_hp - self.hp - self.spell_cost).max(0)
    }
}

/// Its lists are reused from one fight to the next, so that a fight allocates nothing.
pub struct Battle<'a, R: Simulated> {
    pub rng: Rng,
    pub round: i64,
    pub round_seconds: i64,
    /// The party's characters come first.
    pub fighters: Vec<Fighter<'a, R>>,
    pub order: Vec<usize>,
    /// Room for one action's list of targets.
    pub targets: Vec<usize>,
    /// Combatants looked at so far. With the dice rolled, this measures the work done.
    pub looks: u64,
    pub(super) effects: Vec<Bewitchment>,
    /// The first round in which any of them ends.
    pub(super) next_end: i64,
    /// Whose go it is.
    pub(super) up: Option<usize>,
    /// Their place in `order`.
    pub(super) place: usize,
    pub(super) has_second_rank: bool,
    /// Whether anyone has been proof against some attacks. Until then, choosing a target skips that test.
    pub(super) has_barriers: bool,
    standing: [Vec<usize>; 2],
}

impl<R: Simulated> Battle<'_, R> {
    pub fn new(dice: Stream, round_seconds: i64) -> Self {
        let (fighters, order, targets, standing, effects) = Default::default();
        Self {
            rng: Rng::new(dice),
            round: 1,
            round_seconds,
            fighters,
            order,
            targets,
            looks: 0,
            effects,
            next_end: i64::MAX,
            up: None,
            place: 0,
            has_second_rank: false,
            has_barriers: false,
            standing,
        }
    }

    /// Clears the field for another fight.
    pub fn clear(&mut self, round: i64) {
        (self.round, self.next_end, self.up) = (round, i64::MAX, None);
        self.fighters.clear();
        self.effects.clear();
        self.standing.iter_mut().for_each(Vec::clear);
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

    pub fn has_front_rank(&self, side: Side) -> bool {
        self.standing(side).iter().any(|at| self.fighters[*at].profile.front)
    }

    /// Whom a weapon goes for, among those that it can hurt. The party gangs up on the first foe,
    /// and foes pick at random. The second rank is safe until the front has fallen.
    #[inline]
    pub fn mark(&mut self, by: usize) -> Option<usize> {
        let screened = self.has_second_rank && self.has_front_rank(self.fighters[by].side.opposite());
        let (attacker, fighters) = (&self.fighters[by], &self.fighters);
        let has_barriers = self.has_barriers;
        let wanted = |target: &Fighter<R>| {
            (target.profile.front || !screened)
                && (!has_barriers || attacker.can_hurt(target))
                && !target.is_charmed_friend_of(attacker.side)
        };
        if attacker.side == Side::Foes {
            let party = &self.standing[Side::Party as usize];
            self.looks += party.len() as u64;
            self.targets.clear();
            self.targets.extend(party.iter().filter(|at| wanted(&fighters[**at])));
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
        let now = (
            fighter.status == Status::Ok && !fighter.sway.stopped,
            fighter.sway.bound.unwrap_or(fighter.profile.side),
        );
        if (fighter.able, fighter.side) != now {
            if fighter.able {
                self.standing[fighter.side as usize].retain(|other| *other != at);
            }
            (fighter.able, fighter.side) = now;
            if fighter.able {
                self.standing[fighter.side as usize].push(at);
            }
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

    /// `banes` are those of the weapon, each with what it adds.
    #[inline]
    pub fn strike(&mut self, by: usize, attack: Attack, banes: &[Bane], at: usize) -> Blow {
        let Fighter { profile: &Profile { edge, missile, .. }, ref sway, .. } = self.fighters[by];
        let mut attack = sway.on(attack, missile);
        if !banes.is_empty() {
            let plus = Bane::best(banes, self.fighters[at].profile.monster.as_ref())
                .map_or(0, |bane| bane.bonus.get());
            (attack.bonus, attack.damage_bonus) = (attack.bonus + plus, attack.damage_bonus + plus);
        }
        let Ok(blow) = blow(self, &Strike { by, name: "", attack, terms: (), edge, missile }, at);
        blow
    }

    /// One roll for a whole side.
    pub fn check_morale(&mut self, side: Side) {
        let roll = self.roll(MORALE_DICE);
        self.gather(side, |_| true);
        while let Some(at) = self.targets.pop() {
            self.flee_unless_firm(
                at,
                roll,
                self.fighters[at].profile.monster.as_ref().and_then(|monster| monster.morale),
                R::MORALE,
            );
        }
    }

    /// One combatant's roll, which must reach `needs` whatever their stat line says.
    pub fn check_morale_of(&mut self, at: usize, needs: i64) {
        if self.fighters[at].profile.morale.is_some() {
            let roll = self.roll(MORALE_DICE);
            self.flee_unless_firm(at, roll, None, needs);
        }
    }

    fn flee_unless_firm(&mut self, at: usize, roll: i64, printed: Option<Morale>, needs: i64) {
        let Fighter { profile, sway, .. } = &self.fighters[at];
        if sway.bound.is_none()
            && profile
                .morale
                .is_some_and(|bonus| !stands_firm(roll, bonus + i64::from(sway.morale), printed, needs))
        {
            self.set_status(at, Status::Fled);
        }
    }
}

/// Whole rounds until this many seconds have passed.
pub fn rounds_in(seconds: i64, round_seconds: i64) -> i64 {
    (seconds + round_seconds - 1) / round_seconds
}
