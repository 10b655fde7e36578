//! Deals damage to characters and monsters, records deaths, and settles what follows from an action.

use super::{EventSummary, HealthAfter, prelude::*};
use crate::core::{
    content::Element,
    model::{Character, Death, Ends, Vitals},
};

#[derive(Clone, Debug, Default)]
pub struct Harm {
    pub amount: i64,
    pub arithmetic: String,
    /// What a record of death would name, such as "Ogre" or "a fall".
    pub cause: String,
    /// Whether the damage is from a weapon's blow, as opposed to a spell or a hazard.
    pub hit: bool,
    /// The creature that dealt the damage, if the program rolled its attack or spell.
    pub by: Option<Id>,
    /// The creature that the referee named as dealing typed damage.
    pub said_to_be_by: Option<Id>,
    pub element: Option<Element>,
    /// Whether the damage comes with the hit just before it, as poison does.
    pub follows_hit: bool,
}

impl Harm {
    /// Halves the damage if `halved`, rounding down, and says so in the arithmetic.
    #[must_use]
    pub fn halved_if(self, halved: bool) -> Self {
        if !halved {
            return self;
        }
        let whole = if self.arithmetic.is_empty() { self.amount.to_string() } else { self.arithmetic };
        Self { amount: self.amount / 2, arithmetic: format!("half of {whole}"), ..self }
    }
}

impl Play {
    /// Describes a creature's health, as in "17 of 21 HP, STR -4".
    pub fn describe_health(&self, id: Id) -> Played<String> {
        let vitals = self.vitals(id)?;
        let status = (vitals.status != Status::Ok).then(|| vitals.status.to_string());
        let marks =
            self.characters.get(&id).map(|character| self.rules.marks(self, character)).unwrap_or_default();
        let ailments = marks.into_iter().filter(|mark| mark != crate::core::model::SECOND_RANK);
        let parts =
            [format!("{} of {} HP", vitals.hp, vitals.max_hp)].into_iter().chain(status).chain(ailments);
        Ok(parts.collect_vec().join(", "))
    }

    pub(super) fn health_after(&self, id: Id) -> Played<HealthAfter> {
        let Vitals { hp, max_hp, status, .. } = self.vitals(id)?;
        let marks = match self.characters.get(&id) {
            Some(character) if hp == 0 && status.is_alive() => self.rules.marks(self, character),
            _ => Vec::new(),
        };
        Ok(HealthAfter { hp: Amount::clamped(hp), max_hp: Amount::clamped(max_hp), status, marks })
    }

    /// Reports `what` happened to a creature, and its health afterwards. Only the referee gets a foe's HP.
    pub fn report_health(&mut self, id: Id, what: &str, arithmetic: &str) -> Played {
        let health = self.describe_health(id)?;
        let (is_friend, status) = (self.is_friend(id), self.status(id));
        // The death of a member of the party is reported by `record_deaths`.
        let tells_death = status == Status::Dead && !(is_friend && self.is_of_party(id));
        let event = if tells_death {
            tell!(self, "{} {what} and dies.", id).detail(arithmetic)
        } else if is_friend {
            tell!(self, "{} {what}: {health}.", id).detail(arithmetic)
        } else {
            tell!(self, "{} {what}.", id).detail(arithmetic).detail(health)
        };
        if is_friend && tells_death {
            event.topic(Topic::Death);
        } else if is_friend && matches!(status, Status::Unconscious | Status::Dying) {
            event.topic(Topic::Warning);
        }
        Ok(())
    }

    /// Returns `cause`, or vague words if `by` is hidden, since the players learn any cause of death.
    pub fn public_cause(&self, by: Id, cause: String) -> String {
        if self.is_seen(by) { cause } else { "something unseen".into() }
    }

    /// Deals damage to a creature, and reports it.
    pub fn hurt(&mut self, id: Id, harm: &Harm) -> Played {
        if !self.status(id).is_alive() {
            tell!(self, "{} is already {}.", id, self.status(id));
            return Ok(());
        }
        self.begin_fight();
        let was_fit_party_member = self.is_of_party(id) && self.status(id) == Status::Ok;
        if !harm.follows_hit {
            self.rules.struck(self, id, harm)?;
        }
        if let Some(foe) = self.monster_mut(id) {
            let amount = harm.amount.min(foe.vitals().hp);
            foe.wounds.shift(amount);
            foe.burns.shift(foe.monster.burn_damage(amount, harm.element));
        } else {
            let character = self.character_mut(id)?;
            character.hurt_by.clone_from(&harm.cause);
            character.hurt_with = harm.element;
            character.build.hurt(harm.amount);
            // A foe who would be dying is dead at once, so that the referee has no fate to settle.
            if character.standing == Standing::Foe && character.build.vitals().status == Status::Dying {
                character.build.slay();
            }
        }
        self.report_health(id, &format!("takes {} damage", harm.amount), &harm.arithmetic)?;
        if was_fit_party_member && matches!(self.status(id), Status::Unconscious | Status::Dying) {
            self.set_last_topic(Topic::Down);
        }
        let summary = EventSummary::Harm {
            to: self.name_of(id),
            amount: Amount::clamped(harm.amount),
            left: self.health_after(id)?,
        };
        self.set_last_summary(summary);
        Ok(())
    }

    /// Kills a creature outright, without reporting it.
    pub fn slay(&mut self, id: Id, cause: &str) -> Played {
        match self.monster_mut(id) {
            Some(foe) => foe.wounds = Amount::clamped(foe.max_hp.get()),
            None => {
                let character = self.character_mut(id)?;
                character.hurt_by = cause.to_owned();
                character.build.slay();
            }
        }
        Ok(())
    }

    /// Ends the spells that `caster` was concentrating on.
    pub fn break_concentration(&mut self, caster: Id) -> Played {
        self.end_effects(|_, _, effect| effect.ends == Ends::Concentration(caster))
    }

    /// Records and reports the death of each character who has newly died, and clears the record of any who
    /// live again. Foes get no record.
    pub(super) fn record_deaths(&mut self) {
        let clock = self.clock;
        let mut fallen = Vec::new();
        let newest = self.characters.keys().next_back().copied();
        let is_dead = |character: &Character| character.build.vitals().status == Status::Dead;
        let is_out_of_date = |character: &Character| {
            character.standing != Standing::Foe && is_dead(character) != character.death.is_some()
        };
        let changed = self.characters.iter().filter(|(_, character)| is_out_of_date(character));
        for id in changed.map(|(id, _)| *id).collect_vec() {
            let Some(character) = self.characters.get_mut(&id) else { continue };
            if character.death.take().is_some() {
                if character.standing == Standing::Buried {
                    character.standing = Standing::Present;
                }
                continue;
            }
            let (connective, cause) = match character.hurt_by.as_str() {
                "" => (" of", "wounds".to_owned()),
                cause => (", killed by", cause.to_owned()),
            };
            fallen.push((id, format!("dies{connective} {cause}")));
            character.death = Some(Death {
                at: clock.elapsed,
                day: Amount::clamped(clock.day()),
                cause,
                body_recovered: true,
                newest,
                mourned: false,
            });
        }
        for (id, dies) in fallen {
            tell!(self, "{} {dies}.", id).topic(Topic::Death);
        }
    }

    /// Draws the consequences of whatever has happened, however it came about: records deaths, ends
    /// what has run out or lost its caster, and puts everyone on the side that they now serve. It refuses
    /// an action that has overloaded an animal.
    pub fn settle(&mut self) -> Played {
        self.refuse_new_overloads()?;
        self.record_deaths();
        let mut disabled_casters = Vec::new();
        for effect in self.all_effects() {
            if let Ends::Concentration(caster) = effect.ends
                && !self.can_act(caster)
            {
                disabled_casters.push(caster);
            }
        }
        for caster in disabled_casters {
            self.break_concentration(caster)?;
        }
        self.end_spent_effects()?;
        self.settle_lights();
        for cache in self.caches.values_mut() {
            cache.paid_in = cache.paid_in.min(cache.pack.purse.total());
        }
        self.settle_sides()
    }
}
