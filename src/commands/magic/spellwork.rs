//! What a spell does once it is paid for. The lists say what; the rule set rolls the saves.

use crate::{
    content::{Aim, Counts, DAY, Deed, Duration, SaveResult, Span, Template, Version, Working, duration},
    engine::{Caster, Phrase},
    language::{prelude::*, quote},
    model::{Effect, Ends, Exit, Repeat, Viewer},
};

struct Casting<'a> {
    caster: Caster,
    version: Version<'a>,
    working: &'a Working,
    /// Whether it has a single target.
    alone: bool,
}

pub fn work<R: Rules>(
    play: &mut Play<R>,
    caster: Caster,
    version: Version,
    named: &[Id],
    price: &str,
) -> Played {
    play.break_concentration(caster.id)?;
    play.begin_fight();
    let targets = match version.working {
        Some(working) if named.is_empty() => default_targets(play, caster.id, version.name, working)?,
        _ => named.to_vec(),
    };
    let on = Phrase("on", if targets.len() > 4 || targets == [caster.id] { &[] } else { &targets });
    match play.side(caster.id) {
        Side::Party => tell!(play, "{} casts {}{}: {price}.", caster.id, version.name, on),
        Side::Foes => tell!(play, "{} casts {}{}.", caster.id, version.name, on).detail(price),
    }
    .detail(version.described(caster.level));

    let plain = Working::default();
    let casting =
        Casting { caster, version, working: version.working.unwrap_or(&plain), alone: targets.len() == 1 };
    if let Some(most) = casting.working.most_targets.filter(|most| targets.len() as i64 > most.get()) {
        refuse!("{} affects at most {}. Name fewer.", version.name, counted(most.get(), "target"));
    }
    let caught = casting.catch(play, &targets)?;
    match casting.working.does {
        Deed::Affect if !targets.is_empty() => return casting.affect(play, &caught),
        Deed::Affect => {}
        Deed::Heal | Deed::Harm | Deed::Roll => casting.roll_amount(play, &caught)?,
        Deed::Slay | Deed::Rout => casting.fell(play, &caught)?,
        Deed::Dispel => return caught.iter().try_for_each(|id| casting.dispel(play, *id)),
        Deed::Raise => caught.iter().try_for_each(|id| casting.raise(play, *id))?,
    }
    casting.track(play)
}

/// With nobody named, area spells take their whole side, and the screen offers a picker for the rest.
fn default_targets<R: Rules>(
    play: &mut Play<R>,
    caster: Id,
    spell: &str,
    working: &Working,
) -> Played<Vec<Id>> {
    let (allies, foes) = (play.on_side(play.side(caster)), play.opponents(caster));
    let bewitched = |id: &Id| {
        play.creature(*id).is_ok_and(|one| one.effects().0.iter().any(|effect| effect.strength.is_some()))
    };
    let candidates = match (working.does, working.aim) {
        (Deed::Roll, _) => return Ok(Vec::new()),
        (Deed::Raise, _) => {
            play.characters.keys().copied().filter(|id| play.status(*id) == Status::Dead).collect()
        }
        (Deed::Dispel, _) => foes.into_iter().chain(allies).filter(bewitched).collect(),
        (_, Aim::Caster) => return Ok(vec![caster]),
        (_, Aim::Allies) => return Ok(allies),
        (_, Aim::Foes) if !working.quota.is_empty() => {
            return Ok(foes.into_iter().filter(|id| play.can_act(*id)).collect());
        }
        (_, Aim::Foes) => foes,
        (_, Aim::Ally) => allies,
    };
    let on_self = working.aim == Aim::Ally && working.does == Deed::Affect;
    let mut choices = play.choices_among(
        &candidates,
        working.does == Deed::Harm || working.most_targets.is_some_and(|most| most.get() > 1),
    );
    if choices.is_empty() || (on_self && choices.len() == 1) {
        return Ok(if on_self { vec![caster] } else { Vec::new() });
    }
    choices.push(Choice::pass(if on_self { "The caster" } else { "Nobody here" }, ""));
    match play.offer(&format!("{spell} on whom?"), choices, false)? {
        Some(answer) => Ok(play.who(&answer, Among::Creatures)?),
        None => Ok(if on_self { vec![caster] } else { Vec::new() }),
    }
}

impl Casting<'_> {
    fn hand(&self) -> Hand {
        Hand::Of(self.caster.id)
    }

    /// Those whom the spell can touch, weakest first if it has a quota.
    fn catch<R: Rules>(&self, play: &mut Play<R>, targets: &[Id]) -> Played<Vec<Id>> {
        let (open, immune): (Vec<Id>, Vec<Id>) = targets.iter().partition(|id| {
            self.working.touches(play.is_person(**id), play.is_arcane(**id))
                && (play.status(**id).is_alive() || self.working.does == Deed::Raise)
        });
        if !immune.is_empty() {
            tell!(play, "{} has no effect on {}.", self.version.name, immune);
        }
        let mut ranked = open
            .iter()
            .map(|id| Ok((play.hit_dice(*id)?, play.vitals(*id)?.hp, *id)))
            .collect::<Played<Vec<_>>>()?;
        ranked.sort();
        let strengths = || ranked.iter().map(|(hit_dice, ..)| *hit_dice);
        let Some(quota) = self.working.quota_for(strengths()) else { return Ok(open) };
        let unit = if quota.counts == Counts::Hd { "HD" } else { "creatures" };
        let rolled =
            play.roll(self.hand(), &format!("{unit} caught by {}", self.version.name), &quota.dice)?;
        let count = quota.catches(rolled.total, strengths());
        if quota.dice.constant().is_none() {
            tell!(play, "{} catches up to {} {unit}.", self.version.name, rolled.total).detail(&rolled);
        }
        if count == 0 && !ranked.is_empty() {
            let unseen = open.iter().all(|id| play.combatant(*id).is_some_and(|combatant| combatant.hidden));
            tell!(play, "They are all too strong for it.").secret_if(unseen);
        }
        let caught: std::collections::BTreeSet<Id> = ranked.iter().take(count).map(|(.., id)| *id).collect();
        Ok(caught.into_iter().collect())
    }

    fn saves<R: Rules>(&self, play: &mut Play<R>, target: Id) -> Played<Option<SaveResult>> {
        let Some(save) = self.working.save else { return Ok(None) };
        let saved = save.is_open_to(play.hit_dice(target)?)
            && R::resists(play, target, self.caster, self.working.does, save.penalty_when(self.alone))?;
        Ok(saved.then_some(save.result))
    }

    fn figure(&self, template: Option<&Template>) -> String {
        template.map_or("0".into(), |template| template.at(self.caster.level))
    }

    /// When the effect ends, unless it leaves none.
    fn ending<R: Rules>(&self, play: &mut Play<R>) -> Played<Option<Ends>> {
        Ok(match self.version.lasts(self.caster.level) {
            Duration::Instant => None,
            Duration::Unstated => (self.version.working.is_some() && self.working.does == Deed::Affect)
                .then_some(Ends::WhenCleared),
            Duration::UntilEnded => Some(Ends::WhenCleared),
            Duration::Concentration => Some(Ends::Concentration(self.caster.id)),
            Duration::For(span) => {
                let secret = self.version.spell.secret;
                let seconds = play.seconds(
                    if secret { Hand::Referee } else { self.hand() },
                    &format!("{}'s duration", self.version.name),
                    &span,
                )?;
                let seconds = self.working.lasting(seconds, self.alone);
                if span.count.constant().is_none() {
                    tell!(play, "{} will last {}.", self.version.name, duration(seconds)).secret_if(secret);
                }
                Some(if secret { Ends::SecretlyAt } else { Ends::At }(play.clock.after(seconds)))
            }
        })
    }

    fn effect(&self, name: String, ends: Ends) -> Effect {
        Effect { name, ends, strength: Some(Small::clamped(self.caster.strength)), ..Effect::default() }
    }

    fn new_save<R: Rules>(&self, play: &mut Play<R>) -> Played<Option<Repeat>> {
        let Some(every) = &self.working.save_every else { return Ok(None) };
        let every = Bounded::clamped(play.seconds(
            Hand::Referee,
            "Time between saves",
            &every.at(self.caster.level).parse::<Span>()?,
        )?);
        Ok(Some(Repeat { every, next: play.clock.after(every.get()) }))
    }

    /// A spell on nobody in particular counts down on its caster's sheet.
    fn track<R: Rules>(&self, play: &mut Play<R>) -> Played {
        if let Some(ends) = self.ending(play)? {
            let name = if self.version.working.is_some() {
                format!("{} spell", self.version.name)
            } else {
                self.version.name.into()
            };
            let new_save = self.new_save(play)?;
            play.effects_mut(self.caster.id)?.put(Effect { new_save, ..self.effect(name, ends) });
        }
        Ok(())
    }

    fn affect<R: Rules>(&self, play: &mut Play<R>, caught: &[Id]) -> Played {
        let mut affected = Vec::new();
        for &id in caught {
            if self.saves(play, id)?.is_none() {
                affected.push(id);
            }
        }
        let Some(ends) = self.ending(play)? else { return Ok(()) };
        let name = self.working.condition.as_deref().unwrap_or(self.version.name);
        let effect = Effect {
            modifiers: self.working.modifiers,
            new_save: self.new_save(play)?,
            ..self.effect(name.into(), ends)
        };
        play.afflict(&affected, &effect)?;
        // A monster is gone when the fight ends, so its charm's reminder stays with the caster.
        let thralls: Vec<Id> = affected.into_iter().filter(|id| play.side(*id) == Side::Foes).collect();
        if effect.new_save.is_some() && !thralls.is_empty() {
            let seen: Vec<Id> = thralls.into_iter().filter(|id| play.is_seen(*id)).collect();
            let whom =
                if seen.is_empty() { "someone".to_owned() } else { play.names_for(Viewer::Table, &seen) };
            let name = format!("{} on {whom} (day {})", self.version.name, play.clock.day());
            play.effects_mut(self.caster.id)?.put(Effect { name, modifiers: Default::default(), ..effect });
        }
        Ok(())
    }

    fn roll_amount<R: Rules>(&self, play: &mut Play<R>, caught: &[Id]) -> Played {
        let label = match self.working.does {
            Deed::Heal => "healing",
            Deed::Harm => "damage",
            _ => &self.working.label,
        };
        let rolled = play.amount(
            self.hand(),
            &format!("{} {label}", self.version.name),
            &self.figure(self.working.amount.as_ref()),
        )?;
        if caught.is_empty() || self.working.does == Deed::Roll {
            tell!(play, "{}: {} {label}.", self.version.name, rolled.total).detail(&rolled);
            return Ok(());
        }
        for &id in caught {
            if self.working.does == Deed::Heal {
                play.heal(id, rolled.total, &rolled.to_string())?;
                continue;
            }
            let (amount, working) = match self.saves(play, id)? {
                Some(SaveResult::Negates) => continue,
                Some(SaveResult::Half) => (rolled.total / 2, format!("half of {rolled}")),
                None => (rolled.total, rolled.to_string()),
            };
            let cause = self.version.name.to_owned();
            play.hurt(id, &Harm { amount, working, cause, burns: self.working.fire, ..Harm::default() })?;
        }
        Ok(())
    }

    fn fell<R: Rules>(&self, play: &mut Play<R>, caught: &[Id]) -> Played {
        let mut felled = Vec::new();
        for &id in caught {
            match (self.saves(play, id)?, self.working.does) {
                (Some(_), _) => continue,
                (None, Deed::Rout) => play.combatant_mut(id)?.exit = Some(Exit::Fled),
                (None, _) => play.slay(id, self.version.name)?,
            }
            felled.push(id);
        }
        if !felled.is_empty() {
            let verb = if self.working.does == Deed::Rout { "routs" } else { "kills" };
            tell!(play, "{} {verb} {}.", self.version.name, felled);
        }
        Ok(())
    }

    fn dispel<R: Rules>(&self, play: &mut Play<R>, id: Id) -> Played {
        let effects = play.creature(id)?.effects().0.iter();
        let spells: Vec<_> =
            effects.filter_map(|effect| Some((effect.name.clone(), effect.strength?.get()))).collect();
        if spells.is_empty() {
            tell!(play, "There is no spell on {}.", id);
        }
        for (name, strength) in spells {
            if R::dispels(play, self.caster, id, &name, strength)? {
                play.effects_mut(id)?.take(|effect| effect.name == name);
            }
        }
        Ok(())
    }

    fn raise<R: Rules>(&self, play: &mut Play<R>, id: Id) -> Played {
        let character = play.character(id)?;
        let Some(death) = &character.death else { refuse!("{} is not dead.", character.name) };
        let days = self.figure(self.working.amount.as_ref()).parse::<Amount>()?.get();
        let since = play.now().get() - death.at.get();
        if since > days * DAY {
            refuse!(
                "{} died {} ago, and this caster reaches back {}.",
                character.name,
                duration(since),
                counted(days, "day")
            );
        }
        if !death.body_recovered {
            refuse!(
                "{0}'s body was never recovered. If it is found: bury {1} body=yes",
                character.name,
                quote(&character.name)
            );
        }
        R::raise(play, id)
    }
}
