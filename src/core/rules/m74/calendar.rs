//! The Microlite74 rules that depend on time: drained levels, uses of Turn Undead, and heat or cold.

use super::{
    Build, M74, Stat,
    checks::save,
    hazards::{Drain, Exposure, hazard_harm},
};
use crate::{
    core::{
        engine::prelude::*,
        model::{Clock, Time},
    },
    values::{DAY, TURN},
};

/// Spent uses of Turn Undead return a day after the first of them was spent.
fn count_down_turnings(build: &mut Build, clock: Clock) {
    if build.turnings_return.take_if(|time| *time <= clock.elapsed).is_some() {
        build.turnings_used = Small::default();
    } else if build.turnings_used.get() > 0 {
        build.turnings_return.get_or_insert(clock.after(DAY));
    }
}

/// Restores the oldest drained level, if its time has come.
fn restore_drained_level(play: &mut Play, id: Id, clock: Clock) -> Played {
    let is_alive = play.status(id).is_alive();
    let build = play.m74_build_mut(id)?;
    if build.drain.as_ref().is_none_or(|drain| drain.oldest_returns > clock.elapsed) {
        return Ok(());
    }
    Drain::restore_level(&mut build.drain, clock);
    let left = build.drained();
    if is_alive {
        play.tell_tally(id, "drained level", 0, |play, tally| {
            let levels = match tally.times {
                1 => "a drained level".into(),
                times => format!("{times} drained levels"),
            };
            tell!(play, "{} regains {levels}: {left} still drained.", id);
        });
    }
    Ok(())
}

/// Rolls one save against heat or cold, and sets a harder one for the next turn if the character lives.
fn save_against_exposure(play: &mut Play, id: Id, exposure: Exposure, clock: Clock) -> Played {
    if !save(play, id, Stat::Str, exposure.dc.get(), Sum::default())? {
        let prompt = format!("Damage to {} from {}", play.name_of(id), exposure.cause());
        let rolled = play.roll(RolledBy::Referee, RollPurpose("damage", &prompt), &Pool::D6.into())?;
        play.hurt(id, &hazard_harm(rolled.total, &rolled.to_string(), exposure.cause()))?;
    }
    let dc = Small::clamped(exposure.dc.get() + 1);
    let next = Exposure { dc, next_save: clock.after(TURN), ..exposure };
    play.m74_build_mut(id)?.exposure = play.status(id).is_alive().then_some(next);
    Ok(())
}

impl Calendar for M74 {
    fn next_due(&self, campaign: &Campaign) -> Option<Time> {
        let builds = campaign.characters.values().map(|character| character.m74());
        let times = builds.flat_map(|build| {
            [
                build.drain.as_ref().map(|drain| drain.oldest_returns),
                build.exposure.as_ref().map(|exposure| exposure.next_save),
                // Newly spent turnings are due at once, so that `count_down_turnings` starts their day.
                build.turnings_return.or((build.turnings_used.get() > 0).then(|| campaign.now())),
            ]
        });
        times.flatten().min()
    }

    fn fall_due(&self, play: &mut Play) -> Played {
        let clock = play.clock;
        for id in play.characters.keys().copied().collect_vec() {
            let build = play.m74_build_mut(id)?;
            count_down_turnings(build, clock);
            let due_exposure = build.exposure.take_if(|exposure| exposure.next_save <= clock.elapsed);
            restore_drained_level(play, id, clock)?;
            if let Some(exposure) = due_exposure
                && play.status(id).is_alive()
            {
                save_against_exposure(play, id, exposure, clock)?;
            }
        }
        Ok(())
    }

    fn follow_clock_change(&self, character: &mut Character, by_seconds: i64) {
        let build = character.m74_mut();
        build.exposure = None;
        for time in [&mut build.turnings_return, &mut build.healed_at].into_iter().flatten() {
            time.shift(by_seconds);
        }
        if let Some(drain) = &mut build.drain {
            drain.oldest_returns.shift(by_seconds);
        }
    }

    fn turns_between_checks(&self, campaign: &Campaign) -> i64 {
        campaign.m74_settings().wandering_turns.get()
    }

    fn wandering_in_6(&self, campaign: &Campaign) -> i64 {
        campaign.m74_settings().wandering_in_6.get()
    }
}
