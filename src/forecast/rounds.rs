//! One fight, round by round, and what each combatant does with a go.

use super::{MOST_ROUNDS, casting};
use crate::campaign::{
    lists::Monster,
    prelude::*,
    rehearsal::{Field, Rehearsal},
    state::Pace,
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
}

pub fn steps<R: Rehearsal>(field: &Field<R>) -> u64 {
    field.looks + field.rng.stream().position()
}

/// Fights to the end, and counts the rounds. Gives up once the steps pass `deadline`.
pub fn fight<R: Rehearsal>(field: &mut Field<R>, mut start: Start, deadline: u64) -> Option<(Ending, i64)> {
    // A side checks morale when no more than this many are standing, unless it already has.
    let mut halves = SIDES.map(|side| {
        let half = (field.members(side).len() + start.gone[side as usize]) / 2;
        if field.standing(side).len() > half { half } else { 0 }
    });
    for rounds in 1..=MOST_ROUNDS {
        if rounds > 1 || field.order.is_empty() {
            R::order(field);
        }
        for place in std::mem::take(&mut start.up)..field.order.len() {
            let at = field.order[place];
            let (fighter, taken) = (&field.fighters[at], std::mem::take(&mut start.goes));
            if fighter.able {
                (taken..Pace::goes(fighter.profile.pace, field.round)).for_each(|_| go(field, at));
            } else if R::strikes_falling(fighter) {
                R::fight(field, at);
            } else {
                continue;
            }
            for side in SIDES {
                if (1..=halves[side as usize]).contains(&field.standing(side).len()) {
                    halves[side as usize] = 0;
                    field.check_morale(side);
                }
            }
            if steps(field) > deadline {
                return None;
            }
        }
        field.looks += field.fighters.len() as u64;
        match SIDES.map(|side| field.standing(side).is_empty()) {
            [true, _] => return Some((Ending::Lost, rounds)),
            [_, true] => return Some((Ending::Won, rounds)),
            _ => next_round(field),
        }
    }
    Some((Ending::Undecided, MOST_ROUNDS))
}

#[inline]
fn go<R: Rehearsal>(field: &mut Field<R>, at: usize) {
    let fighter = &field.fighters[at];
    if field.standing(fighter.profile.side.opposite()).is_empty() {
        return;
    }
    if fighter.breaths_left > 0 {
        return breathe(field, at);
    }
    let casts = !fighter.profile.spells.is_empty() && !fighter.profile.silenced;
    if !(R::turn_undead(field, at) || (casts && casting::cast(field, at))) {
        R::fight(field, at);
    }
}

fn breathe<R: Rehearsal>(field: &mut Field<R>, at: usize) {
    field.fighters[at].breaths_left -= 1;
    field.gather(field.fighters[at].profile.side.opposite(), |_| true);
    for _ in 0..AREA {
        let Some(target) = field.draw() else { return };
        let halved = R::saves_against_breath(field, target, at);
        field.hurt(target, Monster::breath_damage(field.fighters[at].max_hp, halved), false);
    }
}

/// Effects run out, and wounds regenerate.
fn next_round<R: Rehearsal>(field: &mut Field<R>) {
    field.round += 1;
    for at in 0..field.fighters.len() {
        let fighter = &mut field.fighters[at];
        if fighter.status != Status::Dead {
            if let Some((_, later)) = fighter.profile.later.as_ref().filter(|(from, _)| *from <= field.round)
            {
                fighter.profile = later;
            }
            if let Some(monster) = &fighter.profile.monster {
                fighter.hp += monster.regained(1, fighter.wounds(), fighter.burns);
            }
            field.review(at);
        }
    }
}
