//! Wounds, healing and death, for characters and monsters alike.

use super::{Gist, Left, Play, Played, Rules, Topic, telling::tell};
use crate::{
    bounded::Amount,
    content::Element,
    model::{Death, Ends, Health, Id, Side, Standing, Status, Vitals},
};

#[derive(Clone, Debug, Default)]
pub struct Harm {
    pub amount: i64,
    /// The arithmetic behind the amount.
    pub working: String,
    /// "Ogre", "a fall".
    pub cause: String,
    /// Whether it was a weapon's blow, as opposed to a spell or a hazard.
    pub hit: bool,
    /// Who dealt it, if that was rolled.
    pub by: Option<Id>,
    pub element: Option<Element>,
    /// Whether it comes with the hit just before it, as poison does.
    pub follows_hit: bool,
}

impl Harm {
    /// Rounded down, with a working that says so.
    #[must_use]
    pub fn halved_if(self, halved: bool) -> Self {
        if !halved {
            return self;
        }
        let whole = if self.working.is_empty() { self.amount.to_string() } else { self.working };
        Self { amount: self.amount / 2, working: format!("half of {whole}"), ..self }
    }
}

impl<R: Rules> Play<R> {
    /// "17 of 21 HP, STR -4".
    pub fn condition(&self, id: Id) -> Played<String> {
        let vitals = self.vitals(id)?;
        let status = (vitals.status != Status::Ok).then(|| vitals.status.to_string());
        let marks = self.characters.get(&id).map(|character| R::marks(self, character)).unwrap_or_default();
        let parts = [format!("{} of {} HP", vitals.hp, vitals.max_hp)].into_iter().chain(status).chain(marks);
        Ok(parts.collect::<Vec<_>>().join(", "))
    }

    pub(super) fn left(&self, id: Id) -> Played<Left> {
        let Vitals { hp, max_hp, status, .. } = self.vitals(id)?;
        let marks =
            self.characters.get(&id).filter(|_| hp == 0 && status.is_alive()).map(|one| R::marks(self, one));
        Ok(Left {
            hp: Amount::clamped(hp),
            max_hp: Amount::clamped(max_hp),
            status,
            marks: marks.unwrap_or_default(),
        })
    }

    /// Says what happened and how it leaves them. A foe's HP is for the referee alone.
    pub fn report(&mut self, id: Id, what: &str, working: &str) -> Played {
        let condition = self.condition(id)?;
        match (if self.is_friend(id) { Side::Party } else { Side::Foes }, self.status(id)) {
            (Side::Party, Status::Dead) if !self.is_of_party(id) => {
                tell!(self, "{} {what} and dies.", id).detail(working).topic(Topic::Warning)
            }
            (Side::Party, Status::Unconscious | Status::Dying) => {
                tell!(self, "{} {what}: {condition}.", id).detail(working).topic(Topic::Warning)
            }
            (Side::Party, _) => tell!(self, "{} {what}: {condition}.", id).detail(working),
            (Side::Foes, Status::Dead) => tell!(self, "{} {what} and dies.", id).detail(working),
            (Side::Foes, _) => tell!(self, "{} {what}.", id).detail(working).detail(condition),
        };
        Ok(())
    }

    /// A cause of death is public, so it cannot point to a hidden foe.
    pub fn blame(&self, by: Id, cause: String) -> String {
        if self.is_seen(by) { cause } else { "something unseen".into() }
    }

    pub fn hurt(&mut self, id: Id, harm: &Harm) -> Played {
        if !self.status(id).is_alive() {
            tell!(self, "{} is already {}.", id, self.status(id));
            return Ok(());
        }
        self.begin_fight();
        let was_up = self.is_of_party(id) && self.status(id) == Status::Ok;
        if !harm.follows_hit {
            R::struck(self, id, harm)?;
        }
        if let Some(foe) = self.monster_mut(id) {
            let amount = harm.amount.min(foe.vitals().hp);
            foe.wounds.shift(amount);
            foe.burns.shift(foe.monster.scarred_by(amount, harm.element));
        } else {
            let character = self.character_mut(id)?;
            character.hurt_by.clone_from(&harm.cause);
            character.hurt_with = harm.element;
            character.build.hurt(harm.amount);
            // Nobody is kept waiting on the fate of a foe.
            if character.standing == Standing::Foe && character.build.vitals().status == Status::Dying {
                character.build.slay();
            }
        }
        self.report(id, &format!("takes {} damage", harm.amount), &harm.working)?;
        if was_up && matches!(self.status(id), Status::Unconscious | Status::Dying) {
            self.file_last_under(Topic::Down);
        }
        let gist =
            Gist::Harm { to: self.name_of(id), amount: Amount::clamped(harm.amount), left: self.left(id)? };
        self.sum_up_last(gist);
        Ok(())
    }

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

    /// Gives each of the party's newly dead a record of their death, and takes it from any who live again.
    pub(super) fn record_deaths(&mut self) {
        let clock = self.clock;
        let mut fallen = Vec::new();
        let newest = self.characters.keys().next_back().copied();
        for (id, character) in
            self.campaign.characters.iter_mut().filter(|(_, one)| one.standing != Standing::Foe)
        {
            let dead = character.build.vitals().status == Status::Dead;
            if dead && character.death.is_none() {
                let cause =
                    if character.hurt_by.is_empty() { "wounds" } else { &character.hurt_by }.to_owned();
                let how = if character.hurt_by.is_empty() { " of" } else { ", killed by" };
                fallen.push((*id, format!("dies{how} {cause}")));
                character.death = Some(Death {
                    at: clock.elapsed,
                    day: Amount::clamped(clock.day()),
                    cause,
                    body_recovered: true,
                    newest,
                    mourned: false,
                });
            } else if !dead && character.death.take().is_some() && character.standing == Standing::Buried {
                character.standing = Standing::Present;
            }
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
        let effects = self
            .creatures()
            .into_iter()
            .filter_map(|id| self.creature(id).ok())
            .flat_map(|one| &one.effects().0);
        let casters = effects
            .filter_map(|effect| if let Ends::Concentration(id) = effect.ends { Some(id) } else { None });
        let dropped: Vec<Id> = casters.filter(|id| !self.can_act(*id)).collect();
        dropped.into_iter().try_for_each(|id| self.break_concentration(id))?;
        self.end_spent_effects()?;
        self.settle_lights();
        self.settle_sides()
    }
}
