//! A spell at the table, once it is paid for: its targets, and what only the table can do.

use crate::{
    content::{Aim, DAY, Deed, Limit, Version, WEEK, Working, duration},
    engine::{Caster, Casting, Phrase},
    language::{prelude::*, quote},
    model::{Effect, Ends},
};

pub fn work<R: Rules>(
    play: &mut Play<R>,
    caster: Caster,
    version: Version,
    named: &[Id],
    price: &str,
) -> Played {
    keep_to_limit(play, caster.id, version)?;
    play.break_concentration(caster.id)?;
    play.begin_fight();
    let mut targets = match version.working {
        Some(working) if named.is_empty() => default_targets(play, caster.id, version.name, working)?,
        _ => named.to_vec(),
    };
    let on = Phrase("on", if targets.len() > 4 || targets == [caster.id] { &[] } else { &targets });
    match play.side(caster.id) {
        Side::Party => tell!(play, "{} casts {}{}: {price}.", caster.id, version.name, on),
        Side::Foes => tell!(play, "{} casts {}{}.", caster.id, version.name, on).detail(price),
    }
    .detail(version.described(caster.level));

    let spell = version.worked_out(caster.level)?;
    if let Some(most) = spell.working.most_targets.filter(|most| targets.len() as i64 > most.get()) {
        refuse!("{} affects at most {}. Name fewer.", version.name, counted(most.get(), "target"));
    }
    let (casting, aimed) =
        (Casting { caster: caster.id, strength: caster.strength, spell: &spell }, targets.len());
    casting.work(play, &mut targets)?;
    match spell.working.does {
        Deed::Affect if aimed > 0 => return Ok(()),
        Deed::Dispel => return targets.iter().try_for_each(|id| dispel(play, caster, *id)),
        Deed::Raise => {
            targets.iter().try_for_each(|id| raise(play, *id, spell.amount.constant().unwrap_or(0)))?
        }
        _ => {}
    }
    // A spell on nobody in particular counts down on its caster's sheet.
    let seconds = casting.seconds(play, aimed == 1)?;
    if let Some(mut effect) = play.effect_of(&casting, seconds)? {
        effect.name += if version.working.is_some() { " spell" } else { "" };
        play.effects_mut(caster.id)?.put(effect);
    }
    Ok(())
}

fn keep_to_limit<R: Rules>(play: &mut Play<R>, caster: Id, version: Version) -> Played {
    match version.spell.limit {
        Some(Limit::BeforeCombat) if play.fight.as_ref().is_some_and(|fight| fight.begun) => {
            play.refuse_unless_overruled(format!(
                "{} must be cast before the fighting starts.",
                version.name
            ))?;
        }
        Some(Limit::Weekly) => {
            let bars = Some(version.name.to_owned());
            if play.creature(caster)?.effects().0.iter().any(|effect| effect.bars == bars) {
                play.refuse_unless_overruled(format!(
                    "{} works once a week, and {} has used it.",
                    version.name,
                    play.name_of(caster)
                ))?;
            }
            let ends = Ends::At(play.clock.after(WEEK));
            play.effects_mut(caster)?.put(Effect {
                name: format!("{} used", version.name),
                ends,
                bars,
                ..Effect::default()
            });
        }
        _ => {}
    }
    Ok(())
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
            let is_open = |id: &Id| play.is_seen(*id) && (play.can_act(*id) || working.does == Deed::Slay);
            return Ok(foes.into_iter().filter(is_open).collect());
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
    match play.offer("spell-target", Ask::new(format!("{spell} on whom?"), choices))? {
        Some(whom) => Ok(play.ids_of(&whom, Among::Creatures, true)?),
        None => Ok(if on_self { vec![caster] } else { Vec::new() }),
    }
}

fn dispel<R: Rules>(play: &mut Play<R>, caster: Caster, id: Id) -> Played {
    let effects = play.creature(id)?.effects().0.iter();
    let spells: Vec<_> =
        effects.filter_map(|effect| Some((effect.name.clone(), effect.strength?.get()))).collect();
    if spells.is_empty() {
        tell!(play, "There is no spell on {}.", id);
    }
    for (name, strength) in spells {
        if R::dispels(play, caster, id, &name, strength)? {
            play.effects_mut(id)?.take(|effect| effect.name == name);
        }
    }
    Ok(())
}

fn raise<R: Rules>(play: &mut Play<R>, id: Id, days: i64) -> Played {
    let character = play.character(id)?;
    let Some(death) = &character.death else { refuse!("{} is not dead.", character.name) };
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
