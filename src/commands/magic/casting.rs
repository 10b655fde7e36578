//! Casting and learning spells. What a spell then does is in `spellwork`.

use super::spellwork::work;
use crate::{
    content::{Spell, SpellList, SpellName, Version},
    engine::Caster,
    language::{Arcane, find_spell, prelude::*},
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
            &[&Param::CREATURE, &Param::SPELL, &ON, &REVERSED],
            "Cast a spell and pay for it.",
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
    if let Some(foe) = play.monster(id).filter(|foe| !foe.monster.spells.contains(&version.spell.name)) {
        refuse!(
            "{} does not know {}. A monster gets its spells from spells= when it joins.",
            foe.name,
            version.spell.name
        );
    }
    let price = R::pay_for(play, id, version.spell, version.reversed)?;
    work(play, caster, version, args.ids(ON), &price)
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
