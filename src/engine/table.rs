//! The table as an arena: real creatures, dice that may be asked for, and every step in words.

use std::rc::Rc;

use super::{
    About, Beat, Casting, Cause, Gist, Landing, Origin, Stop, Strike, Terms, Threat, Traits, Wound,
    prelude::*, rolling::Roller,
};
use crate::{
    content::{Counts, Deed, Means, Monster, WorkedSpell, duration},
    dice::Rolled,
    model::{Effect, Exit, Rank, Vitals},
};

impl<R: Rules> Play<R> {
    fn roller(&mut self, by: Id, about: About<Id>) -> Roller<'_, R> {
        let roller = format!("{}'s", self.name_of(by));
        let (hand, before, after) = match about {
            About::Target(target) => (Hand::Of(by), roller, format!("on {}", self.name_of(target))),
            About::Spell(name) => (Hand::Of(by), format!("{}:", words::capitalised(name)), String::new()),
            About::Referees(name) => (Hand::Referee, format!("{}:", words::capitalised(name)), String::new()),
            About::Other(text) => (Hand::Of(by), roller, text.to_owned()),
        };
        Roller { play: self, hand, before, after, on_test: 0, on_amount: 0 }
    }
}

/// How a sentence about it begins.
fn subject(casting: &Casting<Id>) -> String {
    match casting.origin {
        Origin::Spell => casting.spell.name.clone(),
        Origin::Trap { .. } => "It".into(),
        Origin::Item | Origin::Monster(_) => format!("The {}", casting.spell.name),
    }
}

impl<R: Rules> Arena for Play<R> {
    type Rules = R;
    type Who = Id;
    type Terms = Terms;
    type Stop = Stop;

    fn traits(&self, id: Id) -> Traits {
        self.traits_of(id).unwrap_or_default()
    }

    fn health(&self, id: Id) -> Vitals {
        self.vitals(id).unwrap_or(Vitals { hp: 0, max_hp: 0, spell_cost: 0, status: Status::Lost })
    }

    fn monster_of(&self, id: Id) -> Option<&Monster> {
        self.monster(id).map(|foe| &foe.monster)
    }

    fn menace_of(&self, id: Id, means: Means) -> Played<Option<Rc<WorkedSpell>>> {
        Ok(self.monster_of(id).map(|monster| self.menace(monster, means)).transpose()?.flatten().map(Rc::new))
    }

    fn round_seconds(&self) -> i64 {
        self.settings.round_seconds.get()
    }

    fn dice(&mut self, by: Id, about: About<Id>) -> impl Dice<Stop = Stop> {
        self.roller(by, about)
    }

    fn dice_for(&mut self, strike: &Strike<Self>, target: Id) -> impl Dice<Stop = Stop> {
        let (on_test, on_amount) = (strike.terms.bonus.unseen(), strike.terms.damage.unseen());
        Roller { on_test, on_amount, ..self.roller(strike.by, About::Target(target)) }
    }

    fn overcomes(&mut self, caster: Id, target: Id) -> Played<bool> {
        R::overcomes(self, caster, target)
    }

    fn saves(&mut self, id: Id, threat: Threat) -> Played<bool> {
        R::saves(self, id, threat)
    }

    fn friend_in_the_way(&mut self, shooter: Id) -> Played<Option<Id>> {
        let mut friends = self.on_side(self.side(shooter));
        friends
            .retain(|id| *id != shooter && self.rank(*id) == Rank::Front && self.status(*id) == Status::Ok);
        let choices = [
            Choice::pass("yes", "it hits a friend in the front rank"),
            Choice::labelled(true, "no", "it only misses"),
        ];
        if friends.is_empty()
            || self.offer("clear-shot", Ask::new("A natural 1. Was the shot into melee?", choices))?.is_some()
        {
            return Ok(None);
        }
        Ok(self.pick("friend", &friends))
    }

    fn overrules_ward(&mut self, id: Id) -> Played<bool> {
        let defence = self.monster_of(id).and_then(Monster::defence).unwrap_or_default();
        let advice = if self.anyway { "" } else { " To overrule this, end the attack with 'anyway'." };
        tell!(self, "{}: {defence}{advice}", id).secret().topic(Topic::Warning);
        let choices =
            [Choice::pass("No", "the blow does nothing"), Choice::labelled(true, "Yes", "roll the attack")];
        Ok(self.anyway
            || self
                .offer("hurts", Ask::new(format!("Can this weapon hurt {}?", self.name_of(id)), choices))?
                .is_some())
    }

    fn wound(&mut self, id: Id, Wound { amount, halved, element, cause }: Wound<Self>) -> Played {
        let follows_hit =
            matches!(cause, Cause::Spell(Casting { origin: Origin::Monster(Means::Touch), .. }, _));
        let (by, cause, working, hit) = match cause {
            Cause::Blow(Strike { by, terms, .. }, [rolled, extra]) => {
                let kind = Some(self.known_kind(*by)).filter(|kind| !kind.is_empty());
                let sum = Sum::default().plus(extra, "extra dice").and(terms.damage.clone());
                (
                    *by,
                    kind.unwrap_or_else(|| self.name_of(*by)),
                    format!("{}: {}", terms.dice, sum.after(rolled)),
                    true,
                )
            }

            Cause::Breath(by) => (by, "dragon breath".into(), "its maximum HP".into(), false),
            Cause::Spell(casting, rolled) => {
                (casting.caster, casting.cause().to_owned(), rolled.to_string(), false)
            }
        };
        let working = "half of ".repeat(halved.into()) + &working;
        self.hurt(
            id,
            &Harm { amount, working, cause: self.blame(by, cause), hit, by: Some(by), element, follows_hit },
        )
    }

    fn mend(&mut self, id: Id, amount: i64, rolled: &Rolled) -> Played {
        match self.monster_mut(id) {
            Some(foe) => {
                foe.wounds.shift(-amount);
                foe.burns = foe.burns.min(foe.wounds);
            }
            None => self.build_mut(id)?.heal(amount),
        }
        self.report(id, &format!("heals {amount}"), &rolled.to_string())?;
        let gist =
            Gist::Healing { to: self.name_of(id), amount: Amount::clamped(amount), left: self.left(id)? };
        self.sum_up_last(gist);
        Ok(())
    }

    fn drain(&mut self, id: Id, levels: i64, hit_dice: i64) -> Played {
        R::drain(self, id, levels, Some(hit_dice))
    }

    fn kill(&mut self, id: Id, by: Id, cause: &str) -> Played {
        self.slay(id, &self.blame(by, cause.to_owned()))
    }

    fn destroy_body(&mut self, id: Id) {
        self.record_deaths();
        if let Some(death) = self.characters.get_mut(&id).and_then(|one| one.death.as_mut()) {
            death.body_recovered = false;
        }
    }

    fn rout(&mut self, id: Id) -> Played {
        self.combatant_mut(id).into_iter().for_each(|combatant| combatant.exit = Some(Exit::Fled));
        Ok(())
    }

    fn bewitch(&mut self, ids: &[Id], casting: &Casting<Id>, seconds: Option<i64>) -> Played {
        let Some(effect) = self.effect_of(casting, seconds)? else { return Ok(()) };
        let WorkedSpell { name, working, .. } = casting.spell;
        let name = working.condition.clone().unwrap_or_else(|| name.clone());
        if casting.origin == Origin::Monster(Means::Touch) {
            ids.iter().try_for_each(|id| R::hit_inflicts(self, *id, &name))?;
        }
        let told = self.events.len();
        self.afflict(ids, &Effect { name, modifiers: working.modifiers, ..effect })?;
        if !casting.origin.is_magic() {
            self.events[told..].iter_mut().for_each(|event| event.topic = Some(Topic::Warning));
        }
        Ok(())
    }

    fn is_overruled(&self) -> bool {
        self.anyway
    }

    fn summon(&mut self, casting: &Casting<Id>, count: i64, seconds: Option<i64>) -> Played {
        self.conjure(casting, count, seconds)
    }

    fn wake(&mut self, id: Id) -> Played {
        if self.status(id).is_alive()
            && !self.effects_mut(id)?.take(|effect| effect.modifiers.sleeping).is_empty()
        {
            tell!(self, "{} wakes.", id);
        }
        Ok(())
    }

    fn tell(&mut self, beat: Beat<Self>) {
        match beat {
            Beat::ShruggedOff(strike, target) => {
                tell!(self, "{}'s attack does nothing to {}.", strike.by, target)
            }
            Beat::TurnedAside(strike, target) => {
                tell!(self, "{}'s missile is turned aside from {}.", strike.by, target)
            }
            Beat::KeptOff(strike, target) => {
                tell!(self, "A ward keeps {} from striking {}.", strike.by, target);
                tell!(self, "To overrule this, end the attack with 'anyway'.").secret()
            }
            Beat::Swung { strike, target, verdict, critical } => {
                let (verb, landing) = match (verdict.passed, critical) {
                    (false, _) => ("misses", Landing::Miss),
                    (true, false) => ("hits", Landing::Hit),
                    (true, true) => ("lands a critical hit on", Landing::Critical),
                };
                let gist = Gist::Swing { by: self.name_of(strike.by), at: self.name_of(target), landing };
                let working = match self.traits(target) {
                    Traits { helpless: true, .. } if !strike.missile => "helpless, so with no roll".into(),
                    Traits { ac, .. } => format!("{} against AC {ac}", strike.terms.bonus.judged(verdict)),
                };
                tell!(self, "{} {verb} {}.", strike.by, target).detail(working).gist(gist)
            }
            Beat::Strayed(strike, friend) => {
                tell!(self, "{}'s shot goes wild, and hits {}.", strike.by, friend)
                    .detail("a natural 1 into melee")
            }
            Beat::Touched(by) => match self.monster_of(by).map(|monster| monster.on_hit.clone()) {
                Some(on_hit) if !on_hit.is_empty() => {
                    tell!(self, "{}: {on_hit}", by).secret().topic(Topic::Warning)
                }
                _ => return,
            },
            Beat::PastHealing(id, _) if self.status(id) == Status::Dying => {
                tell!(self, "{} is dying, and healing must wait until their fate is settled.", id)
                    .topic(Topic::Warning)
            }
            Beat::PastHealing(id, rolled) => {
                tell!(self, "Healing does nothing for {}, who is {}.", id, self.status(id)).detail(rolled)
            }
            Beat::Immune(casting, ids) => tell!(self, "{} has no effect on {}.", subject(casting), ids),
            Beat::Unharmed(element, id) => tell!(self, "The {element} has no effect on {}.", id),
            Beat::Catches(spell, counts, rolled) => {
                let unit = if counts == Counts::Hd { "HD" } else { "creatures" };
                tell!(self, "{} catches up to {} {unit}.", words::capitalised(spell), rolled.total)
                    .detail(rolled)
            }
            Beat::TooStrong(ids) => tell!(self, "Too strong for it: {}.", ids),
            Beat::Figure(WorkedSpell { name, working, .. }, rolled) => {
                let label = match working.does {
                    Deed::Heal => "healing",
                    Deed::Harm => "damage",
                    _ => &working.label,
                };
                tell!(self, "{}: {} {label}.", words::capitalised(name), rolled.total).detail(rolled)
            }
            Beat::Lasts(spell, seconds) => {
                tell!(self, "{} will last {}.", spell.name, duration(seconds)).secret_if(spell.secret)
            }
            Beat::Felled(casting, [id])
                if casting.spell.working.does == Deed::Slay && casting.origin != Origin::Spell =>
            {
                tell!(self, "{} is killed outright.", id)
            }
            Beat::Felled(casting, ids) => {
                let verb = if casting.spell.working.does == Deed::Rout { "routs" } else { "kills" };
                tell!(self, "{} {verb} {}.", subject(casting), ids)
            }
        };
    }
}
