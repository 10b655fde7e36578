//! What hangs on the clock.

use super::{
    Build, M74, Stat,
    checks::save,
    hazards::{Drain, Exposure, suffer},
};
use crate::{
    content::{DAY, TURN},
    engine::prelude::*,
    model::{Clock, Time},
};

/// Spent uses of Turn Undead return a day after the first of them was spent.
fn count_down_turnings(build: &mut Build, clock: Clock) {
    if build.turnings_return.take_if(|time| *time <= clock.elapsed).is_some() {
        build.turnings_used = Small::default();
    } else if build.turnings_used.get() > 0 {
        build.turnings_return.get_or_insert(clock.after(DAY));
    }
}

impl Calendar for M74 {
    fn next_due(campaign: &Campaign<Self>) -> Option<Time> {
        let builds = campaign.characters.values().map(|character| &character.build);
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

    fn fall_due(play: &mut Play<Self>) -> Played {
        let clock = play.clock;
        for id in play.characters.keys().copied().collect::<Vec<_>>() {
            let (name, alive) = (play.name_of(id), play.status(id).is_alive());
            let build = play.build_mut(id)?;
            count_down_turnings(build, clock);
            let exposure = build.exposure.take_if(|exposure| exposure.next_save <= clock.elapsed);
            if build.drain.as_ref().is_some_and(|drain| drain.oldest_returns <= clock.elapsed) {
                Drain::ease(&mut build.drain, clock);
                let left = build.drained();
                if alive {
                    play.recur(id, "drained level", 0, |play, tally| {
                        let levels = if tally.times == 1 {
                            "a drained level".into()
                        } else {
                            format!("{} drained levels", tally.times)
                        };
                        tell!(play, "{} regains {levels}: {left} still drained.", id);
                    });
                }
            }
            if let Some(exposure) = exposure.filter(|_| alive) {
                if !save(play, id, Stat::Str, exposure.dc.get(), Sum::default())? {
                    let rolled = play.roll(
                        Hand::Referee,
                        Why("damage", &format!("Damage to {name} from {}", exposure.cause())),
                        &Pool::D6.into(),
                    )?;
                    suffer(play, id, rolled.total, rolled.to_string(), false, exposure.cause())?;
                }
                let next = Exposure {
                    dc: Small::clamped(exposure.dc.get() + 1),
                    next_save: clock.after(TURN),
                    ..exposure
                };
                play.build_mut(id)?.exposure = play.status(id).is_alive().then_some(next);
            }
        }
        Ok(())
    }

    fn reset_clock(build: &mut Build, by_seconds: i64) {
        build.exposure = None;
        for time in [&mut build.turnings_return, &mut build.healed_at].into_iter().flatten() {
            time.shift(by_seconds);
        }
        build.drain.iter_mut().for_each(|drain| drain.oldest_returns.shift(by_seconds));
    }

    fn turns_between_checks(campaign: &Campaign<Self>) -> i64 {
        campaign.rule_settings.wandering_turns.get()
    }

    fn wandering_in_6(campaign: &Campaign<Self>) -> i64 {
        campaign.rule_settings.wandering_in_6.get()
    }
}
