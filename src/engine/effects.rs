//! Putting conditions and lasting spells on creatures, and ending them.

use std::collections::BTreeMap;

use super::{Casting, Danger, Gist, Origin, Tally, Threat, prelude::*};
use crate::{
    content::{Duration, Item},
    model::{Effect, Ends, Fight, Repeat, Time},
};

impl<R: Rules> Play<R> {
    /// Puts an effect on each. Haste and slow cancel.
    pub fn afflict(&mut self, ids: &[Id], effect: &Effect) -> Played {
        let mut afflicted = Vec::new();
        for &id in ids {
            let opposed = |old: &Effect| old.modifiers.cancels(&effect.modifiers);
            if self.effects_mut(id)?.take(opposed).is_empty() {
                self.put_effect(id, effect.clone())?;
                afflicted.push(id);
            } else {
                tell!(self, "Haste and slow cancel for {}.", id);
            }
        }
        if !afflicted.is_empty() {
            let left = Some(effect.left(self.clock))
                .filter(|left| !left.is_empty())
                .map(|left| format!(" ({left})"));
            let what = format!("{}{}", effect.name, left.unwrap_or_default());
            let gist = Gist::Condition { on: self.names_of(&afflicted), what: what.clone() };
            tell!(self, "{}: {what}.", afflicted).detail(effect.modifiers.described()).gist(gist);
        }
        Ok(())
    }

    /// A charm of nobody's doing turns its victim against their own side.
    pub fn put_effect(&mut self, id: Id, effect: Effect) -> Played {
        let side = effect.side.or(effect.modifiers.charmed.then(|| self.own_side(id).opposite()));
        let go = self.fight.as_ref().and_then(|fight| fight.up).filter(|_| effect.ends.time().is_some());
        let has_acted = |fight: &Fight| Some(fight.position(id)? < fight.position(go?)?);
        let bearer_had_acted = self.fight.as_ref().and_then(has_acted);
        self.effects_mut(id)?.put(Effect { side, go, bearer_had_acted, ..effect });
        Ok(())
    }

    /// What a spell leaves behind, under its own name and with no modifiers, unless it leaves nothing.
    pub fn effect_of(&mut self, casting: &Casting<Id>, seconds: Option<i64>) -> Played<Option<Effect>> {
        let spell = casting.spell;
        let ends = match (&spell.lasts, seconds.map(|seconds| self.clock.after(seconds))) {
            (_, Some(time)) if spell.secret => Ends::SecretlyAt(time),
            (_, Some(time)) => Ends::At(time),
            (Duration::UntilEnded, _) => Ends::WhenCleared,
            (Duration::Concentration, _) => Ends::Concentration(casting.caster),
            (Duration::WhileWorn, _) => self.item_in_use.map_or(Ends::WhenCleared, Ends::Worn),
            _ => return Ok(None),
        };
        let every = spell
            .save_every
            .as_ref()
            .map(|span| self.seconds(Hand::Referee, Why("time-between", "Time between saves"), span));
        let new_save = every
            .transpose()?
            .map(Bounded::clamped)
            .map(|every| Repeat { every, next: self.clock.after(every.get()) });
        let strength =
            (casting.origin.is_magic() || new_save.is_some()).then(|| Small::clamped(casting.strength));
        let side = (!matches!(casting.origin, Origin::Trap { .. })).then(|| self.side(casting.caster));
        Ok(Some(Effect { name: spell.name.clone(), ends, strength, side, new_save, ..Effect::default() }))
    }

    /// Announces each kind of effect once, however many it was on.
    pub fn end_effects(&mut self, over: impl Fn(&Campaign<R>, Id, &Effect) -> bool) -> Played {
        let mut ended = BTreeMap::<String, Vec<Id>>::new();
        for id in self.creatures() {
            let effects = self.effects(id).into_iter().flat_map(|effects| &effects.0);
            let names: Vec<_> =
                effects.filter(|effect| over(self, id, effect)).map(|effect| effect.name.clone()).collect();
            for name in names {
                self.effects_mut(id)?.take(|effect| effect.name == name);
                if self.status(id).is_alive() {
                    ended.entry(name).or_default().push(id);
                }
            }
        }
        for (effect, ids) in ended {
            tell!(self, "Ended for {}: {effect}.", ids).topic(Topic::Warning);
        }
        Ok(())
    }

    /// Ends what has run out. In a fight, that waits for its place in the order of acting.
    pub(super) fn end_spent_effects(&mut self) -> Played {
        self.end_effects(|campaign, id, effect| {
            if let Ends::Worn(stack) = effect.ends {
                return !campaign
                    .pack(id)
                    .is_ok_and(|pack| pack.gear.0.get(&stack).is_some_and(Item::is_equipped));
            }
            let has_come =
                |fight: &Fight| fight.ending_place(id, effect) <= fight.up.and_then(|up| fight.position(up));
            campaign.latest_end(effect).is_some_and(|time| time <= campaign.now())
                || (effect.ends.time().is_some_and(|time| time <= campaign.now())
                    && campaign.fight.as_ref().is_none_or(has_come))
        })
    }

    /// An attack or a hostile spell ends invisibility, for all who share it.
    pub fn give_away(&mut self, attacker: Id) -> Played {
        let own = self.effects(attacker).into_iter().flat_map(|effects| &effects.0);
        let broken: Vec<Effect> = own.filter(|effect| effect.modifiers.until_attack).cloned().collect();
        if broken.is_empty() {
            return Ok(());
        }
        self.end_effects(|_, id, effect| {
            broken.iter().any(|one| {
                one.name == effect.name
                    && (id == attacker || (one.modifiers.shared && one.side == effect.side))
            })
        })
    }

    /// Rolls each new save that has fallen due.
    pub(super) fn save_afresh(&mut self) -> Played {
        let clock = self.clock;
        for id in self.creatures() {
            let mut due = Vec::new();
            for effect in &mut self.effects_mut(id)?.0 {
                if let Some(repeat) = effect.new_save.as_mut().filter(|repeat| repeat.next <= clock.elapsed) {
                    repeat.next = clock.after(repeat.every.get());
                    due.push((effect.name.clone(), effect.strength));
                }
            }
            if self.status(id).is_alive() {
                due.into_iter().try_for_each(|(name, strength)| self.save_again(id, &name, strength))?;
            }
        }
        Ok(())
    }

    /// Rolls a new save against the named effect, and ends the effect on a success. With no `strength` to
    /// save against, the referee is only reminded.
    pub fn save_again(&mut self, id: Id, name: &str, strength: Option<Small>) -> Played {
        let said = self.events.len();
        let threat =
            strength.map(|strength| Threat { danger: Danger::Spell, strength: strength.get(), penalty: 0 });
        let saved = threat.map(|threat| R::saves(self, id, threat)).transpose()?;
        let working: String = self.events.drain(said..).map(|event| event.detail).collect();
        if saved == Some(true) {
            self.effects_mut(id)?.take(|effect| effect.name == name);
            tell!(self, "{} makes a new save, and is no longer {name}.", id)
                .detail(working)
                .topic(Topic::Warning);
            return Ok(());
        }
        self.recur(id, &format!("save against {name}"), 0, |play, Tally { times, .. }| {
            let saves = counted(times, "new save");
            match saved {
                Some(_) => {
                    tell!(play, "{} fails {saves}, and is still {name}.", id).detail(&working).secret()
                }
                None => tell!(play, "Due against {}'s {name}: {saves}.", id).secret().topic(Topic::Warning),
            };
        });
        Ok(())
    }
}

impl<R: Rules> Campaign<R> {
    /// When an effect is over, even if its go never comes.
    pub(super) fn latest_end(&self, effect: &Effect) -> Option<Time> {
        let waits = effect.go.is_some() && self.fight.is_some();
        let mut time = effect.ends.time()?;
        time.shift(if waits { self.settings.round_seconds.get() } else { 0 });
        Some(time)
    }
}
