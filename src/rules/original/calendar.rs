//! What hangs on the clock.

use super::{Build, Original, downtime, movement::Movement, sorcery};
use crate::{engine::prelude::*, model::Time};

impl Calendar for Original {
    fn next_due(campaign: &Campaign<Self>) -> Option<Time> {
        let scrolls = campaign
            .characters
            .values()
            .filter_map(|character| character.build.scribing.as_ref())
            .map(|scribing| scribing.ready);
        scrolls.chain(campaign.rule_state.prices.map(|prices| prices.until)).min()
    }

    fn fall_due(play: &mut Play<Self>) -> Played {
        if play.rule_state.prices.is_some_and(|prices| prices.until <= play.now()) {
            downtime::settle_prices(play);
        }
        sorcery::finish_scrolls(play)
    }

    fn reset_clock(build: &mut Build, by_seconds: i64) {
        (build.last_hit, build.rested_until) = (None, None);
        build.scribing.iter_mut().for_each(|scribing| scribing.ready.shift(by_seconds));
    }

    fn week_turns(play: &mut Play<Self>, ended: Option<Amount>) {
        if ended.is_none() || play.rule_state.prices.is_some_and(|prices| prices.session != ended) {
            downtime::settle_prices(play);
        }
        // Once a campaign has play sessions, only the end of one allows another level.
        if ended.is_some() || play.sessions.started.get() == 0 {
            for character in play.characters.values_mut() {
                character.build.levelled_this_week = Switch(false);
            }
        }
    }

    fn price_factor(campaign: &Campaign<Self>, buyer: Option<Id>) -> i64 {
        let newcomer = |prices: &downtime::Prices| {
            buyer.is_some_and(|id| id > prices.newest && campaign.characters.contains_key(&id))
        };
        campaign.rule_state.prices.filter(|prices| !newcomer(prices)).map_or(1, |prices| prices.factor.get())
    }

    fn wandering_in_6(campaign: &Campaign<Self>) -> i64 {
        let tiers = campaign
            .party()
            .into_iter()
            .filter_map(|id| campaign.characters.get(&id))
            .map(|character| Movement::of(character).tier);
        (1 + tiers.max().unwrap_or(0) as i64).min(5)
    }

    fn checks_hourly(campaign: &Campaign<Self>) -> bool {
        campaign.rule_settings.hourly_timer.0
    }
}
