//! Casting and learning spells. What a spell then does is in `spellwork`.

use super::spellwork::{self, KIND};
use crate::{
    content::{Limit, Spell, SpellList, SpellName, Version, WEEK},
    engine::{Caster, Origin, Phrase},
    language::{Arcane, find_spell, prelude::*},
    model::{Effect, Ends, Role},
    words::Named,
};

pub const ON: Param<Who> =
    Param::many("target", Among::Creatures, "").after("on").or_after(&["at", "upon", "against"]).optional();

const REVERSED: Param<Flag> = Param::flag("reversed");
const COPIED: Param<Arcane> = Param::listed("spell", "Which spell?");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Magic,
            "cast",
            &[&Param::CREATURE, &Param::SPELL, &ON, &REVERSED, &KIND],
            "Cast a spell and pay for it. kind= picks what it summons.",
            cast,
        )
        .suggest(Param::SPELL, castable)
        .key('c', &[(Spot::Character, 4), (Spot::Fight, 2), (Spot::Crowd, 8)])
        .in_sight()
        .when(When::Caster),
        Command::new(
            Group::Magic,
            "learn",
            &[&Param::CHARACTER, &COPIED],
            "Copy a spell into a magic-user's book.",
            learn,
        )
        .suggest(COPIED, |campaign, _| {
            campaign
                .library
                .spells_of(SpellList::Arcane)
                .map(|spell| Choice::new(spell.name.clone(), format!("level {}", spell.level)))
                .collect()
        }),
        Command::new(
            Group::Magic,
            "resist",
            &[&Param::CREATURES],
            "Roll a new save against a charm now, as when its victim is given a harmful order.",
            resist,
        ),
    ]
}

/// Spells as choices, each with its text for a caster of this level.
pub fn spell_choices<'a>(spells: impl IntoIterator<Item = &'a Spell>, level: i64) -> Vec<Choice<String>> {
    spells
        .into_iter()
        .map(|spell| Choice::new(spell.name.clone(), spell.upright().described(level)))
        .collect()
}

/// The spells that the actor could cast.
pub fn castable<R: Rules>(campaign: &Campaign<R>, args: &Args) -> Vec<Choice<SpellName>> {
    let Some(caster) = args.actor().and_then(|id| R::caster(campaign, id).ok()) else { return Vec::new() };
    let choice = |(version, cost): (Version, String)| {
        Choice::labelled(
            version.into(),
            version.name,
            format!("{cost} · {}", version.described(caster.level)),
        )
    };
    campaign.repertoire(caster.id).into_iter().map(choice).collect()
}

/// The typed one of the spells that a new level offers.
pub fn find_new_spell<R: Rules>(
    campaign: &Campaign<R>,
    offered: &[Choice<String>],
    typed: &str,
) -> Result<String, Refusal> {
    let Ok(spell) = words::find("spell", typed, offered) else {
        let named = &find_spell(campaign, SpellList::Arcane, typed)?.name;
        refuse!(
            "{named} is not a new spell of the level that has opened. Choose {}.",
            listed(offered.iter().map(Named::name), "or")
        );
    };
    Ok(spell.label.clone())
}

/// The caster's figures, if they can cast at all just now.
pub fn ready_caster<R: Rules>(campaign: &Campaign<R>, id: Id) -> Result<Caster, Refusal> {
    let caster = R::caster(campaign, id)?;
    campaign.must_be_able(id, "cast")?;
    if let Some(effect) = campaign.creature(id)?.modifiers().with(|modifiers| modifiers.silenced) {
        refuse!("{} is {effect} and cannot cast.", campaign.name_of(id));
    }
    Ok(caster)
}

fn cast<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CREATURE)?;
    let caster = ready_caster(play, id)?;
    let library = play.library.clone();
    let mut version = library.version(&args.get(Param::SPELL)?)?;
    if args.has(REVERSED) {
        let Some(reversed) = version.spell.reversed() else { refuse!("{} has no reverse.", version.name) };
        version = reversed;
    }
    if let Some(foe) = play.monster(id).filter(|foe| {
        R::monster_spells(play, &foe.monster).iter().all(|spell| spell.name != version.spell.name)
    }) {
        refuse!(
            "{} does not know {}. A monster gets its spells from spells= when it joins.",
            foe.name,
            version.spell.name
        );
    }
    let price = R::pay_for(play, id, version.spell, version.reversed)?;
    cast_paid(play, caster, version, args, &price)
}

pub fn cast_paid<R: Rules>(
    play: &mut Play<R>,
    caster: Caster,
    version: Version,
    args: &Args,
    price: &str,
) -> Played {
    match version.spell.limit {
        Some(Limit::BeforeCombat) if play.fight.as_ref().is_some_and(|fight| fight.begun) => {
            play.refuse_unless_overruled(format!(
                "{} must be cast before the fighting starts.",
                version.name
            ))?;
        }
        Some(Limit::Weekly) => {
            let objection =
                format!("{} works once a week, and {} has used it.", version.name, play.name_of(caster.id));
            bar_for(play, caster.id, version.name, WEEK, objection)?;
        }
        _ => {}
    }
    play.break_concentration(caster.id)?;
    let spell = version.worked_out(caster.level)?;
    let targets = spellwork::aim(play, caster.id, &spell, args.ids(ON))?;
    let on = Phrase("on", if targets.len() > 4 || targets == [caster.id] { &[] } else { &targets });
    match play.is_friend(caster.id) {
        true => tell!(play, "{} casts {}{}: {price}.", caster.id, version.name, on),
        false => tell!(play, "{} casts {}{}.", caster.id, version.name, on).detail(price),
    }
    .detail(version.described(caster.level));
    spellwork::unleash(play, caster, Origin::Spell, spell, targets, args).map(drop)
}

/// Marks that someone has had a spell, and objects if they had it too lately.
pub fn bar_for<R: Rules>(play: &mut Play<R>, id: Id, spell: &str, seconds: i64, objection: String) -> Played {
    let bars = Some(spell.to_owned());
    if play.creature(id)?.effects().0.iter().any(|effect| effect.bars == bars) {
        play.refuse_unless_overruled(objection)?;
    }
    let ends = Ends::At(play.clock.after(seconds));
    play.effects_mut(id)?.put(Effect { name: format!("{spell} used"), ends, bars, ..Effect::default() });
    Ok(())
}

fn learn<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let (name, spell) = (play.name_of(id), args.get(COPIED)?);
    let book = R::book(play, id)?;
    if book.contains(&spell) {
        refuse!("{spell} is already in {name}'s book.");
    }
    book.push(spell.clone());
    tell!(play, "{} copies {spell} into the book.", id);
    Ok(())
}

fn resist<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "save")?;
        let is_charm = |effect: &&Effect| effect.modifiers.charmed && play.role(id) != Some(Role::Summoned);
        let Some(charm) = play.creature(id)?.effects().0.iter().rfind(is_charm).cloned() else {
            refuse!("{} is not charmed.", play.name_of(id))
        };
        if charm.strength.is_none() {
            refuse!(
                "No spell put that charm on {}, so its save is yours to set. Use save, and then clear.",
                play.name_of(id)
            );
        }
        play.save_again(id, &charm.name, charm.strength)?;
    }
    Ok(())
}
