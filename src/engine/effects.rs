//! Putting conditions and lasting spells on creatures.

use super::{Casting, prelude::*};
use crate::{
    content::Duration,
    model::{Effect, Ends, Repeat},
};

impl<R: Rules> Play<R> {
    /// Puts an effect on each. Haste and slow cancel.
    pub fn afflict(&mut self, ids: &[Id], effect: &Effect) -> Played {
        let mut afflicted = Vec::new();
        for &id in ids {
            let opposed = |old: &Effect| matches!((old.modifiers.pace, effect.modifiers.pace), (Some(old), Some(new)) if old != new);
            let effects = self.effects_mut(id)?;
            if effects.take(opposed).is_empty() {
                effects.put(effect.clone());
                afflicted.push(id);
            } else {
                tell!(self, "Haste and slow cancel for {}.", id);
            }
        }
        if !afflicted.is_empty() {
            let left = Some(effect.left(self.clock))
                .filter(|left| !left.is_empty())
                .map(|left| format!(" ({left})"));
            tell!(self, "{}: {}{}.", afflicted, effect.name, left.as_deref().unwrap_or_default())
                .detail(effect.modifiers.described());
        }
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
        let strength = Some(Small::clamped(casting.strength));
        Ok(Some(Effect { name: spell.name.clone(), ends, strength, new_save, ..Effect::default() }))
    }
}
