//! The one way that time passes, whether by rounds, waiting or rest.

use super::{Play, Played, Rules, Topic, heal, recurring::Tally, telling::tell};
use crate::{
    bounded::Small,
    content::{DAY, HOUR, Money, Span, TURN, WEEK, duration},
    dice::Rolled,
    model::{Campaign, Employment, Id, Standing, Status, Time},
    refusal::refuse,
};

/// Far short of the largest `Time`, so that everything scheduled still lies ahead.
const END_OF_TIME: i64 = 1_000 * Span::LONGEST;

impl<R: Rules> Campaign<R> {
    fn employed(&self) -> impl Iterator<Item = (Id, &Employment)> {
        let serving =
            self.characters.iter().filter(|(_, one)| one.is_alive() && one.standing != Standing::Retired);
        serving.filter_map(|(id, one)| Some((*id, one.employment.as_ref()?)))
    }

    fn next_due(&self) -> Option<Time> {
        let effects = self
            .creatures()
            .into_iter()
            .filter_map(|id| self.creature(id).ok())
            .flat_map(|one| &one.effects().0);
        let effects = effects
            .flat_map(|effect| [self.latest_end(effect), effect.new_save.map(|repeat| repeat.next)])
            .flatten();
        let lights = self.lights.iter().map(|light| light.out_at);
        let reminders =
            self.reminders.iter().filter(|reminder| reminder.every.is_none()).map(|reminder| reminder.at);
        let paydays = self.employed().map(|(_, employment)| employment.payday);
        effects.chain(lights).chain(reminders).chain(paydays).chain(R::next_due(self)).min()
    }
}

impl<R: Rules> Play<R> {
    /// Moves the clock on, stopping at each thing that falls due on the way.
    pub fn pass(&mut self, seconds: i64) -> Played {
        let (start, end) = (self.clock, self.clock.after(seconds));
        if end.get() > END_OF_TIME {
            refuse!("The clock stops after {} years.", END_OF_TIME / (365 * DAY));
        }
        self.wanderers = None;
        if end.get() - self.now().get() >= crate::content::HOUR {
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
        self.remind_again();
        if self.is_check_due() && !was_due {
            tell!(self, "A check for wandering monsters is due: wander").secret().topic(Topic::Warning);
        }
        // After a night, a torch that burnt out says nothing of the dark.
        self.exploration.unlit = self.exploration.unlit.filter(|_| seconds < 8 * HOUR);
        for light in self.lights.clone() {
            let left = self.clock.until(light.out_at);
            if left <= TURN && start.until(light.out_at) > TURN {
                tell!(self, "{}'s {} is burning low: {} left.", light.bearer, light.lamp, duration(left))
                    .topic(Topic::Warning);
            }
        }
        if self.clock.day() != start.day() {
            self.dawn()?;
        }
        self.regenerate(
            seconds / self.settings.round_seconds.get(),
            end.get() / TURN - start.elapsed.get() / TURN,
        )
    }

    /// Refuses to pass time outside the rounds of a fight, unless the referee overrules it.
    pub fn must_be_out_of_fight(&mut self, deed: &str) -> Played {
        if self.fight.is_some() {
            self.refuse_unless_overruled(format!(
                "Nobody can {deed} in a fight. Use next for its rounds, or close it with end."
            ))?;
        }
        Ok(())
    }

    /// A repeating reminder sounds once, however many times it has come round.
    fn remind_again(&mut self) {
        let (now, mut sounded) = (self.now().get(), Vec::new());
        for reminder in &mut self.reminders {
            if let Some(every) = reminder.every.filter(|_| reminder.at.get() <= now) {
                let times = (now - reminder.at.get()) / every.get() + 1;
                reminder.at.shift(times * every.get());
                sounded.push((reminder.text.clone(), times));
            }
        }
        for (text, times) in sounded {
            self.recur(Campaign::<R>::FUND, &text, times, |play, Tally { total, .. }| {
                let times = if total > 1 { format!(" ({total} times)") } else { String::new() };
                tell!(play, "Reminder{times}: {text}").secret().topic(Topic::Warning);
            });
        }
    }

    /// What can be done so many times a day can be done again.
    fn dawn(&mut self) -> Played {
        for foe in self.monsters.values_mut() {
            foe.breaths_used = Small::default();
            foe.turnings_used = Small::default();
        }
        for id in self.creatures().into_iter().chain(self.caches.keys().copied().collect::<Vec<_>>()) {
            let items = self.pack_mut(id)?.gear.0.values_mut();
            items.for_each(|item| item.charges = item.magic.daily.or(item.charges));
        }
        Ok(())
    }

    fn regenerate(&mut self, rounds: i64, turns: i64) -> Played {
        for id in self.creatures() {
            let (vitals, creature) = (self.vitals(id)?, self.creature(id)?);
            let own = self
                .monster(id)
                .map_or(0, |foe| foe.monster.regained(rounds, foe.wounds.get(), foe.burns.get()));
            let worn: i64 =
                creature.modifiers().each().map(|(_, modifiers)| modifiers.regenerates.get()).sum();
            let total = (own + worn * turns).min(vitals.wounds());
            if total > 0 && vitals.status.is_alive() && vitals.status != Status::Dying {
                heal(self, id, &Rolled { total, working: "regeneration".into() })?;
            }
        }
        Ok(())
    }

    fn fall_due(&mut self) -> Played {
        let now = self.now();
        self.put_out(|light| light.out_at <= now);
        for reminder in self
            .reminders
            .extract_if(.., |reminder| reminder.at <= now && reminder.every.is_none())
            .collect::<Vec<_>>()
        {
            tell!(self, "Reminder: {}", reminder.text).secret().topic(Topic::Warning);
        }
        self.end_spent_effects()?;
        self.save_afresh()?;
        let due: Vec<_> =
            self.employed().filter(|(_, job)| job.payday <= now).map(|(id, job)| (id, job.clone())).collect();
        due.into_iter().try_for_each(|(id, employment)| self.pay_wages(id, employment))?;
        R::fall_due(self)
    }

    /// What the employer cannot pay is owed, and comes with the next week's wage.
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
            self.recur(id, "wages", paid.copper(), |play, Tally { total, .. }| {
                tell!(play, "{} pays {} {} in wages.", employer, id, Money::cp(total));
            });
            R::wages_paid(self, employer, paid)?;
        }
        self.recur(id, "arrears", owed.copper(), |play, Tally { total, .. }| {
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
