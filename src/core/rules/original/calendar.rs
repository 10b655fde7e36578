//! The 1974 rules that depend on time: finished scrolls, prices, the limit on levels and wandering monsters.

use super::{Original, downtime, exploration::Movement, scribing};
use crate::core::{engine::prelude::*, model::Time};

impl Calendar for Original {
    fn next_due(&self, campaign: &Campaign) -> Option<Time> {
        let scrolls = campaign
            .characters
            .values()
            .filter_map(|character| character.original().scribing.as_ref())
            .map(|scroll| scroll.ready);
        scrolls.chain(campaign.original_state().prices.map(|prices| prices.until)).min()
    }

    fn fall_due(&self, play: &mut Play) -> Played {
        if play.original_state().prices.is_some_and(|prices| prices.until <= play.now()) {
            downtime::end_price_rise(play);
        }
        scribing::finish_scrolls(play)
    }

    fn follow_clock_change(&self, character: &mut Character, by_seconds: i64) {
        let build = character.original_mut();
        build.last_hit = None;
        build.rested_until = None;
        build.healed_at = None;
        if let Some(scroll) = &mut build.scribing {
            scroll.ready.shift(by_seconds);
        }
    }

    fn end_week_or_session(&self, play: &mut Play, ended_session: Option<Amount>) {
        // A rise in prices outlasts the end of the play session in which it was rolled.
        if ended_session.is_none()
            || play.original_state().prices.is_some_and(|prices| prices.session != ended_session)
        {
            downtime::end_price_rise(play);
        }
        // Once a campaign has play sessions, only the end of one allows another level.
        if ended_session.is_some() || play.sessions.started.get() == 0 {
            for character in play.characters.values_mut() {
                character.original_mut().has_levelled = Switch(false);
            }
        }
    }

    /// A character who joined after the rise pays list price. Ids rise, so such a character has a higher id.
    fn price_factor(&self, campaign: &Campaign, buyer: Option<Id>) -> i64 {
        let Some(prices) = campaign.original_state().prices else { return 1 };
        let is_newcomer = buyer.is_some_and(|id| id > prices.newest && campaign.characters.contains_key(&id));
        if is_newcomer { 1 } else { prices.factor.get() }
    }

    /// The odds are 1 in 6, plus 1 for each tier that the party's slowest member has lost, up to 5.
    fn wandering_in_6(&self, campaign: &Campaign) -> i64 {
        let tiers = campaign
            .party()
            .into_iter()
            .filter_map(|id| campaign.characters.get(&id))
            .map(|character| Movement::of(character).tier);
        (1 + tiers.max().unwrap_or(0) as i64).min(5)
    }

    fn checks_hourly(&self, campaign: &Campaign) -> bool {
        campaign.original_settings().hourly_timer.0
    }
}
