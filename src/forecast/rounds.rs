//! One fight, round by round, and what each combatant does with a go.

use super::{Battle, MOST_ROUNDS, Simulated, casting};
use crate::{
    content::{Means, Pace},
    engine::{breathe_on, imperil},
    language::prelude::*,
};

/// With no map, this is how many a breath or a blast is taken to catch.
pub const AREA: usize = 8;

const SIDES: [Side; 2] = [Side::Party, Side::Foes];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
    Undecided,
}

/// How far the first round has got.
#[derive(Clone, Copy, Default)]
pub struct Start {
    /// The place in the order of whoever is up.
    pub up: usize,
    /// The goes that they have had.
    pub goes: i64,
    /// How many of each side were out of the fight for good before the forecast, and so are not in it.
    pub gone: [usize; 2],
    pub surprised: Option<Side>,
}

pub fn steps<R: Simulated>(battle: &Battle<R>) -> u64 {
    battle.looks + battle.rng.stream().position()
}

/// Fights to the end, and counts the rounds. Gives up once the steps pass `deadline`.
pub fn fight<R: Simulated>(battle: &mut Battle<R>, mut start: Start, deadline: u64) -> Option<(Ending, i64)> {
    // A side checks morale when no more than this many are standing, unless it already has.
    let mut halves = SIDES.map(|side| {
        let half =
            (battle.fighters.iter().filter(|one| one.side == side).count() + start.gone[side as usize]) / 2;
        if battle.standing(side).len() > half { half } else { 0 }
    });
    for rounds in 1..=MOST_ROUNDS {
        if rounds > 1 || battle.order.is_empty() {
            R::order(battle);
        }
        for place in std::mem::take(&mut start.up)..battle.order.len() {
            let at = battle.order[place];
            battle.up = Some(at);
            battle.place = place;
            battle.end_spent_effects(Some(place));
            let (fighter, taken) = (&battle.fighters[at], std::mem::take(&mut start.goes));
            if rounds == 1 && start.surprised == Some(fighter.side) {
                continue;
            } else if fighter.able {
                (taken..Pace::goes(fighter.sway.pace, battle.round)).for_each(|_| go(battle, at));
            } else if R::strikes_falling(fighter) {
                R::fight(battle, at);
            } else {
                continue;
            }
            for side in SIDES {
                if (1..=halves[side as usize]).contains(&battle.standing(side).len()) {
                    halves[side as usize] = 0;
                    battle.check_morale(side);
                }
            }
            if steps(battle) > deadline {
                return None;
            }
        }
        battle.looks += battle.fighters.len() as u64;
        let is_beaten = |side: Side| {
            battle.standing(side).iter().all(|at| battle.fighters[*at].is_charmed_friend_of(side.opposite()))
        };
        match SIDES.map(is_beaten) {
            [true, _] => return Some((Ending::Lost, rounds)),
            [_, true] => return Some((Ending::Won, rounds)),
            _ => next_round(battle),
        }
    }
    Some((Ending::Undecided, MOST_ROUNDS))
}

#[inline]
fn go<R: Simulated>(battle: &mut Battle<R>, at: usize) {
    let fighter = &battle.fighters[at];
    if !fighter.able || battle.standing(fighter.side.opposite()).is_empty() {
        return;
    }
    if fighter.profile.monster.as_ref().is_some_and(|monster| monster.gaze.is_some()) {
        battle.gather(fighter.side.opposite(), |_| true);
        let Ok(()) = battle.draw().map_or(Ok(()), |target| imperil(battle, at, Means::Gaze, target));
    }
    let fighter = &battle.fighters[at];
    if fighter.breaths_left > 0 {
        return breathe(battle, at);
    }
    let casts = !fighter.profile.spells.is_empty();
    if !(R::turn_undead(battle, at) || (casts && casting::cast(battle, at))) {
        R::fight(battle, at);
    }
}

fn breathe<R: Simulated>(battle: &mut Battle<R>, at: usize) {
    battle.fighters[at].breaths_left -= 1;
    battle.gather(battle.fighters[at].side.opposite(), |_| true);
    for _ in 0..AREA {
        let Some(target) = battle.draw() else { return };
        let Ok(()) = breathe_on(battle, at, target);
    }
}

/// Effects run out, and wounds regenerate.
fn next_round<R: Simulated>(battle: &mut Battle<R>) {
    battle.round += 1;
    battle.end_spent_effects(None);
    while let Some(caster) =
        battle.effects.iter().filter_map(|effect| effect.held_by).find(|at| !battle.fighters[*at].able)
    {
        battle.end_effects(|effect| effect.held_by == Some(caster));
    }
    for fighter in battle.fighters.iter_mut().filter(|fighter| fighter.status != Status::Dead) {
        if let Some(monster) = &fighter.profile.monster {
            fighter.hp += monster.regained(1, fighter.wounds(), fighter.burns);
        }
    }
}
