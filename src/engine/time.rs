//! The one way that time passes, whether by rounds, waiting or rest.

use super::{Play, Played, Rules, Topic, heal, recurring::Tally, telling::tell};
use crate::{
    content::{DAY, Money, Span, TURN, WEEK, duration},
    dice::Rolled,
    model::{Campaign, Employment, Ends, Id, Standing, Time},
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
            .flat_map(|effect| [effect.ends.time(), effect.new_save.map(|repeat| repeat.next)])
            .flatten();
        let lights = self.lights.iter().map(|light| light.out_at);
        let reminders = self.reminders.iter().map(|reminder| reminder.at);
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
        self.settle()?;
        while let Some(due) = self.next_due().filter(|due| *due <= end) {
            self.clock.elapsed = due.max(self.now());
            self.fall_due()?;
            self.settle()?;
        }
        self.clock.elapsed = end;
        for light in self.lights.clone() {
            let left = self.clock.until(light.out_at);
            if left <= TURN && start.until(light.out_at) > TURN {
                tell!(self, "{}'s {} is burning low: {} left.", light.bearer, light.lamp, duration(left))
                    .topic(Topic::Warning);
            }
        }
        self.regenerate(seconds / self.settings.round_seconds.get())
    }

    fn regenerate(&mut self, rounds: i64) -> Played {
        let living =
            self.fight.iter().flat_map(|fight| &fight.monsters).filter(|(_, foe)| foe.vitals().hp > 0);
        let mending =
            living.map(|(id, foe)| (*id, foe.monster.regained(rounds, foe.wounds.get(), foe.burns.get())));
        let mending: Vec<_> = mending.filter(|(_, amount)| *amount > 0).collect();
        mending
            .into_iter()
            .try_for_each(|(id, total)| heal(self, id, &Rolled { total, working: "regeneration".into() }))
    }

    fn fall_due(&mut self) -> Played {
        let now = self.now();
        for light in self.lights.extract_if(.., |light| light.out_at <= now).collect::<Vec<_>>() {
            tell!(self, "{}'s {} goes out.", light.bearer, light.lamp).topic(Topic::Warning);
        }
        for reminder in self.reminders.extract_if(.., |reminder| reminder.at <= now).collect::<Vec<_>>() {
            tell!(self, "Reminder: {}", reminder.text).secret().topic(Topic::Warning);
        }
        self.end_effects(|ends| ends.time().is_some_and(|time| time <= now))?;
        self.remind_of_saves()?;
        let due: Vec<_> =
            self.employed().filter(|(_, job)| job.payday <= now).map(|(id, job)| (id, job.clone())).collect();
        due.into_iter().try_for_each(|(id, employment)| self.pay_wages(id, employment))?;
        R::fall_due(self)
    }

    /// Announces each kind of effect once, however many it was on.
    pub(super) fn end_effects(&mut self, over: impl Fn(Ends) -> bool) -> Played {
        let mut ended = std::collections::BTreeMap::<String, Vec<Id>>::new();
        for id in self.creatures() {
            for effect in self.effects_mut(id)?.take(|effect| over(effect.ends)) {
                if self.status(id).is_alive() {
                    ended.entry(effect.name).or_default().push(id);
                }
            }
        }
        for (effect, ids) in ended {
            tell!(self, "Ended for {}: {effect}.", ids).topic(Topic::Warning);
        }
        Ok(())
    }

    fn remind_of_saves(&mut self) -> Played {
        let clock = self.clock;
        for id in self.creatures() {
            let mut due = Vec::new();
            for effect in &mut self.effects_mut(id)?.0 {
                if let Some(repeat) = effect.new_save.as_mut().filter(|repeat| repeat.next <= clock.elapsed) {
                    repeat.next = clock.after(repeat.every.get());
                    due.push(effect.name.clone());
                }
            }
            for effect in due {
                self.recur(id, &format!("save against {effect}"), 0, |play, Tally { times, .. }| {
                    let saves =
                        if times == 1 { "A new save is".into() } else { format!("{times} new saves are") };
                    tell!(play, "{saves} due against {}'s {effect}.", id).secret().topic(Topic::Warning);
                });
            }
        }
        Ok(())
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
