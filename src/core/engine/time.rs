//! Moves the clock on. All time passes through `Play::pass_time`, whether by rounds, waiting or rest.
//!
//! The clock jumps from one due time to the next, so that lights, effects, wages and the rule set's own
//! affairs fall due in order. Repeating reminders, daily uses and regeneration are settled once, at the end.

use super::{Play, Played, Topic, heal, tallies::Tally, wording::tell};
use crate::{
    core::{
        content::HouseRule,
        model::{Campaign, Employment, Id, Standing, Status, Time},
    },
    text::CollectVec,
    values::{
        DAY, HOUR, Money, TURN, TimeSpan, WEEK,
        bounded::{Amount, Small},
        dice::Rolled,
        duration,
        refusal::refuse,
    },
};

/// The latest time on the clock. It is far short of the largest `Time`, so that whatever is scheduled fits.
const END_OF_TIME: i64 = 1_000 * TimeSpan::LONGEST;

impl Campaign {
    /// The living characters who draw wages, with their terms.
    fn employed(&self) -> impl Iterator<Item = (Id, &Employment)> {
        let serving = self
            .characters
            .iter()
            .filter(|(_, character)| character.is_alive() && character.standing != Standing::Retired);
        serving.filter_map(|(id, character)| Some((*id, character.employment.as_ref()?)))
    }

    /// The earliest time at which anything falls due.
    fn next_due(&self) -> Option<Time> {
        let effects = self
            .all_effects()
            .flat_map(|effect| [self.latest_end(effect), effect.new_save.map(|repeat| repeat.next)])
            .flatten();
        let lights = self.lights.iter().map(|light| light.out_at);
        let reminders =
            self.reminders.iter().filter(|reminder| reminder.every.is_none()).map(|reminder| reminder.at);
        let paydays = self.employed().map(|(_, employment)| employment.payday);
        effects.chain(lights).chain(reminders).chain(paydays).chain(self.rules.next_due(self)).min()
    }
}

impl Play {
    /// Moves the clock on, stopping at each thing that falls due on the way.
    pub fn pass_time(&mut self, seconds: i64) -> Played {
        let (start, end) = (self.clock, self.clock.after(seconds));
        if end.get() > END_OF_TIME {
            refuse!("The clock stops after {} years.", END_OF_TIME / (365 * DAY));
        }
        self.wanderers = None;
        if end.get() - self.now().get() >= HOUR {
            self.let_offers_lapse();
        }
        let was_due = self.is_check_due();
        self.settle()?;
        while let Some(due) = self.next_due().filter(|due| *due <= end) {
            self.clock.elapsed = due.max(self.now());
            self.fall_due()?;
            self.settle()?;
        }
        self.clock.elapsed = end;
        self.tell_repeating_reminders();
        if self.is_check_due() && !was_due {
            tell!(self, "A check for wandering monsters is due: wander").secret().topic(Topic::Warning);
        }
        // After a whole night, a torch that burnt out no longer shows that the party is in the dark.
        if seconds >= 8 * HOUR {
            self.exploration.unlit = None;
        }
        for light in self.lights.clone() {
            let left = self.clock.until(light.out_at);
            if left <= TURN && start.until(light.out_at) > TURN {
                tell!(self, "{}'s {} is burning low: {} left.", light.bearer, light.lamp, duration(left))
                    .topic(Topic::Warning);
            }
        }
        self.pay_upkeep(end.get() / WEEK - start.elapsed.get() / WEEK)?;
        if self.clock.day() != start.day() {
            self.restore_daily_uses()?;
        }
        let rounds = seconds / self.settings.round_seconds.get();
        let turns = end.get() / TURN - start.elapsed.get() / TURN;
        self.regenerate(rounds, turns)
    }

    /// Takes the table's `upkeep` for so many weeks from each player's character, or as much of it as they have.
    fn pay_upkeep(&mut self, weeks: i64) -> Played {
        let payers = self.roster(&[Standing::Present, Standing::Absent]).into_iter();
        let payers = payers
            .filter(|(id, character)| weeks > 0 && character.is_alive() && self.is_player_character(*id));
        let due =
            |character| self.rule(HouseRule::Upkeep).at_level(self.rules.summary(self, character).level);
        let dues = payers.map(|(id, character)| (id, weeks * due(character))).collect_vec();
        for (id, gp) in dues.into_iter().filter(|(_, gp)| *gp > 0) {
            let due = Money::gp(Amount::clamped(gp).get());
            let paid = self.pack_mut(id)?.purse.take(due).total();
            if paid > Money::default() {
                self.tell_tally(id, "upkeep", paid.copper(), |play, Tally { total, .. }| {
                    tell!(play, "{} pays {} for upkeep.", id, Money::cp(total));
                });
            }
            if paid < due {
                self.tell_tally(
                    id,
                    "unpaid upkeep",
                    due.copper() - paid.copper(),
                    |play, Tally { total, .. }| {
                        tell!(play, "{} is {} short of their upkeep.", id, Money::cp(total))
                            .topic(Topic::Warning);
                    },
                );
            }
        }
        Ok(())
    }

    /// Refuses to pass time outside the rounds of a fight, unless the referee overrules it.
    pub fn must_be_out_of_fight(&mut self, activity: &str) -> Played {
        if self.fight.is_some() {
            self.refuse_unless_overruled(format!(
                "Nobody can {activity} in a fight. Use next for its rounds, or close it with end."
            ))?;
        }
        Ok(())
    }

    /// Reports each repeating reminder that is due, once however many times it has come round.
    fn tell_repeating_reminders(&mut self) {
        let now = self.now().get();
        let mut due = Vec::new();
        for reminder in &mut self.reminders {
            if let Some(every) = reminder.every
                && reminder.at.get() <= now
            {
                let times = (now - reminder.at.get()) / every.get() + 1;
                reminder.at.shift(times * every.get());
                due.push((reminder.text.clone(), times));
            }
        }
        for (text, times) in due {
            // A tally needs an id, and a reminder concerns no creature, so the fund's id stands in.
            self.tell_tally(Campaign::FUND, &text, times, |play, Tally { total, .. }| {
                let times = if total > 1 { format!(" ({total} times)") } else { String::new() };
                tell!(play, "Reminder{times}: {text}").secret().topic(Topic::Warning);
            });
        }
    }

    /// Restores the breaths and turnings of monsters, and the charges of items that recharge each day.
    fn restore_daily_uses(&mut self) -> Played {
        for foe in self.monsters.values_mut() {
            foe.breaths_used = Small::default();
            foe.turnings_used = Small::default();
        }
        for id in self.creatures().into_iter().chain(self.caches.keys().copied().collect_vec()) {
            for item in self.pack_mut(id)?.gear.0.values_mut() {
                item.charges = item.magic.daily.or(item.charges);
            }
        }
        Ok(())
    }

    /// Heals monsters that regenerate by the round, and creatures whose items or effects do so by the turn.
    fn regenerate(&mut self, rounds: i64, turns: i64) -> Played {
        for id in self.creatures() {
            let (vitals, creature) = (self.vitals(id)?, self.creature(id)?);
            let natural = self
                .monster(id)
                .map_or(0, |foe| foe.monster.regained(rounds, foe.wounds.get(), foe.burns.get()));
            let worn: i64 =
                creature.modifiers().each().map(|(_, modifiers)| modifiers.regenerates.get()).sum();
            let total = (natural + worn * turns).min(vitals.wounds());
            if total > 0 && vitals.status.is_alive() && vitals.status != Status::Dying {
                heal(self, id, &Rolled { total, arithmetic: "regeneration".into() })?;
            }
        }
        Ok(())
    }

    fn fall_due(&mut self) -> Played {
        let now = self.now();
        self.put_out(|light| light.out_at <= now);
        let due = self.reminders.extract_if(.., |reminder| reminder.at <= now && reminder.every.is_none());
        for reminder in due.collect_vec() {
            tell!(self, "Reminder: {}", reminder.text).secret().topic(Topic::Warning);
        }
        self.end_spent_effects()?;
        self.roll_due_saves()?;
        let unpaid = self.employed().filter(|(_, employment)| employment.payday <= now);
        let unpaid = unpaid.map(|(id, employment)| (id, employment.clone())).collect_vec();
        for (id, employment) in unpaid {
            self.pay_wages(id, employment)?;
        }
        self.rules.fall_due(self)
    }

    /// Pays a follower for one week. What the employer cannot pay is owed, and comes with the next wage.
    fn pay_wages(&mut self, id: Id, mut employment: Employment) -> Played {
        employment.owed.add(employment.wage)?;
        employment.payday = self.clock.after(WEEK);
        let paid = self
            .pack_mut(employment.employer)
            .map(|pack| pack.purse.take(employment.owed).total())
            .unwrap_or_default();
        employment.owed = Money::cp(employment.owed.copper() - paid.copper());
        let Employment { employer, owed, .. } = employment;
        if paid > Money::default() {
            self.pack_mut(id)?.purse.pocket.add(paid)?;
            self.tell_tally(id, "wages", paid.copper(), |play, Tally { total, .. }| {
                tell!(play, "{} pays {} {} in wages.", employer, id, Money::cp(total));
            });
            self.rules.wages_paid(self, employer, paid)?;
        }
        // `total` adds up what was owed on each payday, so it shows whether any wage was late.
        self.tell_tally(id, "arrears", owed.copper(), |play, Tally { total, .. }| {
            if owed > Money::default() {
                tell!(play, "{} owes {} {owed} in wages.", employer, id).topic(Topic::Warning);
            } else if total > 0 {
                tell!(play, "{} was late with {}'s wages, and has caught up.", employer, id);
            }
        });
        self.character_mut(id)?.employment = Some(employment);
        Ok(())
    }
}
