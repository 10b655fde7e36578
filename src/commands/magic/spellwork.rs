//! A spell or an item's power at the table, once it is paid for: its targets, and the deeds that follow.

use super::undoing::{cure, dispel, raise, suffers};

use crate::{
    content::{Aim, Brings, Deed, WorkedSpell},
    engine::{Caster, Casting, Origin},
    language::prelude::*,
};

pub const KIND: Param<String> = Param::field("kind");

/// Says whether it worked on anyone.
pub fn unleash<R: Rules>(
    play: &mut Play<R>,
    caster: Caster,
    origin: Origin,
    mut spell: WorkedSpell,
    mut targets: Vec<Id>,
    args: &Args,
) -> Played<bool> {
    play.begin_fight();
    if spell.is_hostile() && targets != [caster.id] {
        play.give_away(caster.id)?;
    }
    choose_kind(play, &mut spell.working.brings, args)?;
    let (casting, aimed) =
        (Casting { caster: caster.id, strength: caster.strength, spell: &spell, origin }, targets.len());
    let cured = spell.working.cures.map_or(Ok(false), |ailment| cure(play, ailment, &mut targets))?;
    if cured && targets.is_empty() {
        return Ok(true);
    }
    casting.work(play, &mut targets)?;
    if aimed == 0 && spell.needs_target() {
        tell!(play, "It had no target, so nothing was applied. To name one, add: on WHO")
            .secret()
            .topic(Topic::Warning);
    }
    let amount = spell.amount.constant().unwrap_or(0);
    match spell.working.does {
        Deed::Affect | Deed::Roll if aimed > 0 => {}
        Deed::Affect if origin == Origin::Item && spell.is_hostile() => {}
        Deed::Summon => {}
        Deed::Cure if !targets.is_empty() => {
            _ = tell!(play, "There is nothing for it to cure in {}.", targets)
        }
        Deed::Dispel => {
            targets.iter().try_for_each(|id| dispel(play, caster, *id, spell.working.spares_own))?
        }
        Deed::Raise => targets.iter().try_for_each(|id| raise(play, *id, Some(amount)))?,
        Deed::Reincarnate => targets.iter().try_for_each(|id| raise(play, *id, None))?,
        Deed::Create => create(play, caster.id, &spell)?,
        _ => count_down(play, &casting)?,
    }
    Ok(cured || !targets.is_empty())
}

/// A spell on nobody in particular counts down on its caster's sheet.
fn count_down<R: Rules>(play: &mut Play<R>, casting: &Casting<Id>) -> Played {
    let seconds = casting.seconds(play, false)?;
    let Some(mut effect) = play.effect_of(casting, seconds)? else { return Ok(()) };
    effect.name += if casting.spell.has_working { " spell" } else { "" };
    // A new save is for whoever it fell on, and not for the caster.
    effect.strength = effect.strength.filter(|_| effect.new_save.is_none());
    play.put_effect(casting.caster, effect)
}

/// A script that names none gets the first.
fn choose_kind<R: Rules>(play: &mut Play<R>, brings: &mut Brings, args: &Args) -> Played {
    let chosen = match args.opt(KIND)? {
        Some(_) if brings.kinds.is_empty() => refuse!("That summons nothing. Leave out kind=."),
        Some(typed) => Some(words::find("kind that it brings", &typed, &brings.kinds)?.clone()),
        None if brings.mixed || brings.kinds.len() < 2 => return Ok(()),
        None => play.offer(
            "summoned",
            Ask::new("Which kind?", brings.kinds.iter().map(|kind| Choice::new(kind.clone(), ""))),
        )?,
    };
    brings.kinds = chosen.into_iter().chain(brings.kinds.drain(..)).take(1).collect();
    Ok(())
}

fn create<R: Rules>(play: &mut Play<R>, caster: Id, spell: &WorkedSpell) -> Played {
    let count = play.amount(Hand::Of(caster), Why("number", &spell.name), &spell.amount)?.total;
    for kind in spell.working.brings.kinds.iter().filter(|_| count > 0) {
        let item = play.library.item_called(kind).times(count);
        tell!(play, "{} gets {}.", caster, item);
        play.stow(caster, item)?;
    }
    Ok(())
}

/// The targets of a spell or an item's power. It refuses too many, and healing that can do nothing.
pub fn aim<R: Rules>(play: &mut Play<R>, caster: Id, spell: &WorkedSpell, named: &[Id]) -> Played<Vec<Id>> {
    let targets = choose_targets(play, caster, spell, named)?;
    if let Some(most) = spell.working.most_targets.filter(|most| targets.len() as i64 > most.get()) {
        refuse!(
            "{} affects at most {}. Name fewer.",
            words::capitalised(&spell.name),
            counted(most.get(), "target")
        );
    }
    let working = &spell.working;
    let is_cured = |id: Id| working.cures.is_some_and(|ailment| suffers(play, id, ailment));
    let is_wasted = working.does == Deed::Heal
        && targets.iter().all(|id| bar_to_healing(play, *id).is_some() && !is_cured(*id));
    if is_wasted
        && let Some(&id) = targets.first()
        && let Some(bar) = bar_to_healing(play, id)
    {
        let (spell, name) = (words::capitalised(&spell.name), play.name_of(id));
        play.refuse_unless_overruled(format!("{spell} can do nothing for {name}, who {bar}."))?;
    }
    Ok(targets)
}

/// Why healing would do nothing for a creature, in words that follow "who".
fn bar_to_healing<R: Rules>(play: &Play<R>, id: Id) -> Option<String> {
    let vitals = play.health(id);
    match vitals.status {
        Status::Dying => Some("is dying, and must settle their fate first".into()),
        status if !status.is_alive() => Some(format!("is {status}")),
        _ if vitals.wounds() > 0 => None,
        _ if vitals.spell_cost > 0 => Some("has no wounds, only spell cost".into()),
        _ => Some("has no wounds".into()),
    }
}

/// With nobody named, area spells take their whole side, and the screen offers a picker for the rest.
fn choose_targets<R: Rules>(
    play: &mut Play<R>,
    caster: Id,
    spell: &WorkedSpell,
    named: &[Id],
) -> Played<Vec<Id>> {
    if !named.is_empty() || !spell.needs_target() {
        return Ok(named.to_vec());
    }
    let WorkedSpell { name, working, .. } = spell;
    let (allies, foes) = (play.on_side(play.side(caster)), play.opponents(caster));
    let bewitched = |id: &Id| {
        play.creature(*id).is_ok_and(|one| one.effects().0.iter().any(|effect| effect.strength.is_some()))
    };
    let candidates = match (working.does, working.aim) {
        (Deed::Cure, _) => play
            .creatures()
            .into_iter()
            .filter(|id| working.cures.is_some_and(|ailment| suffers(play, *id, ailment)))
            .collect(),
        (Deed::Raise | Deed::Reincarnate, _) => {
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
        (Deed::Heal, Aim::Ally) => patients(play, allies),
        (_, Aim::Ally) => allies,
    };
    let on_self = working.aim == Aim::Ally && working.does == Deed::Affect;
    let mut choices = play
        .choices_among(&candidates, working.most_targets.map_or(spell.is_hostile(), |most| most.get() > 1));
    if choices.is_empty() || (on_self && choices.len() == 1) {
        return Ok(if on_self { vec![caster] } else { Vec::new() });
    }
    choices.push(Choice::pass(if on_self { "The caster" } else { "Nobody here" }, ""));
    match play.offer("spell-target", Ask::new(format!("{} on whom?", words::capitalised(name)), choices))? {
        Some(whom) => Ok(play.ids_of(&whom, Among::Creatures, true)?),
        None => Ok(if on_self { vec![caster] } else { Vec::new() }),
    }
}

/// Orders a healer's companions: first those who can gain, with the fewest HP first among them.
fn patients<R: Rules>(play: &Play<R>, mut companions: Vec<Id>) -> Vec<Id> {
    companions.sort_by_cached_key(|id| match bar_to_healing(play, *id) {
        None => play.health(*id).hp,
        Some(_) => i64::MAX,
    });
    companions
}
