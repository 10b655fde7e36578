//! Declares `cast`, `learn` and `resist`. The rule set's `pay_for` takes a spell's cost, and `spell_effects`
//! applies what the spell does.

use super::spell_effects::{self, KIND};
use crate::{
    core::{
        content::{CastingLimit, Spell, SpellList, SpellName, SpellVersion},
        engine::{Asking, Caster, Origin, Phrase},
        language::{Arcane, find_spell, prelude::*},
        model::{Effect, Ends, Role},
    },
    text::Named,
    values::WEEK,
};

/// The targets of a spell or of an item's power.
pub const ON: Param<Who> = Param::many("target", Among::Creatures, "")
    .introduced_by("on")
    .or_introduced_by(&["at", "upon", "against"])
    .optional();

const REVERSED: Param<Flag> = Param::flag("reversed");
const COPIED: Param<Arcane> = Param::listed("spell", "Which spell?");

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Magic,
            "cast",
            &[&Param::CREATURE, &Param::SPELL, &ON, &REVERSED, &KIND, &Param::SPELL_LEVEL],
            "Cast a spell and pay for it. kind= picks what it summons, and level= pays for a spell that is not listed.",
            cast,
        )
        .suggest(Param::SPELL, castable_spell_choices)
        .key('c', &[(HintContext::Character, 4), (HintContext::Fight, 2), (HintContext::Crowd, 8)])
        .in_sight()
        .when(When::Caster),
        Command::new(
            Group::Magic,
            "learn",
            &[&Param::CHARACTER, &COPIED],
            "Copy a spell into a magic-user's book.",
            learn,
        )
        .suggest(COPIED, learnable_spell_choices),
        Command::new(
            Group::Magic,
            "resist",
            &[&Param::CREATURES],
            "Roll a new save against a charm now, as when its victim is given a harmful order.",
            resist,
        ),
    ]
}

fn learnable_spell_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<String>> {
    let spells = campaign.library.spells_of(SpellList::Arcane);
    spells.map(|spell| Choice::new(spell.name.clone(), format!("level {}", spell.level))).collect_vec()
}

/// Offers these spells, each with its description for a caster of this level.
pub fn spell_choices<'a>(spells: impl IntoIterator<Item = &'a Spell>, level: i64) -> Vec<Choice<String>> {
    spells
        .into_iter()
        .map(|spell| Choice::new(spell.name.clone(), spell.normal().described(level)))
        .collect_vec()
}

/// Offers the spells that the actor could cast, each with its cost.
pub fn castable_spell_choices(campaign: &Campaign, args: &Args) -> Vec<Choice<SpellName>> {
    let Some(caster) = args.actor().and_then(|id| campaign.rules.caster(campaign, id).ok()) else {
        return Vec::new();
    };
    let choice = |(version, cost): (SpellVersion, String)| {
        let note = format!("{cost} · {}", version.described(caster.level));
        Choice::labelled(version.into(), version.name, note)
    };
    campaign.castable_spells(caster.id).into_iter().map(choice).collect_vec()
}

/// Finds the typed spell among those that a new level offers.
pub fn find_new_spell(
    campaign: &Campaign,
    offered: &[Choice<String>],
    typed: &str,
) -> Result<String, Refusal> {
    let Ok(spell) = text::find("spell", typed, offered) else {
        let named = &find_spell(campaign, SpellList::Arcane, typed)?.name;
        refuse!(
            "{named} is not a new spell of the level that has opened. Choose {}.",
            listed(offered.iter().map(Named::name), "or")
        );
    };
    Ok(spell.label.clone())
}

/// Returns the caster's figures, or refuses if they are unable to act or are silenced.
pub fn ready_caster(campaign: &Campaign, id: Id) -> Result<Caster, Refusal> {
    let caster = campaign.rules.caster(campaign, id)?;
    campaign.must_be_able(id, "cast")?;
    if let Some(effect) = campaign.creature(id)?.modifiers().with(|modifiers| modifiers.silenced) {
        refuse!("{} is {effect} and cannot cast.", campaign.name_of(id));
    }
    Ok(caster)
}

fn cast(play: &mut Play, args: &Args) -> Played {
    let id = args.id(Param::CREATURE)?;
    let caster = ready_caster(play, id)?;
    // Once a book has been cast from, it may hold a spell that the paper sheet has too.
    if let Some(character) = play.characters.get_mut(&id) {
        character.stand_in_spells.clear();
    }
    let library = play.library.clone();
    let (name, level) = (args.get(Param::SPELL)?, args.opt(Param::SPELL_LEVEL)?);
    if library.version(&name).is_err()
        && let Some(level) = level.or(play.unlisted_spells.get(&name.name).copied())
    {
        play.unlisted_spells.insert(name.name.clone(), level);
        return cast_unlisted(play, id, Spell::unlisted(&name, level), args);
    }
    let mut version = library.version(&name)?;
    if level.is_some_and(|level| level != version.spell.level) {
        refuse!("{} is listed at level {}, so it needs no level=.", version.name, version.spell.level);
    }
    if args.has(REVERSED) {
        let Some(reversed) = version.spell.reversed() else { refuse!("{} has no reverse.", version.name) };
        version = reversed;
    }
    if let Some(foe) = play.monster(id)
        && play.rules.monster_spells(play, &foe.monster).iter().all(|spell| spell.name != version.spell.name)
    {
        refuse!(
            "{} does not know {}. A monster gets its spells from spells= when it joins.",
            foe.name,
            version.spell.name
        );
    }
    let (price, is_in_book) = pay_as_if_in_book(play, id, version.spell, version.reversed)?;
    if !is_in_book {
        let spell = &version.spell.name;
        play.refuse_unless_overruled(format!("{spell} is not in {}'s book.", play.name_of(id)))?;
        // A referee at the screen is copying from a paper sheet, and should be asked only once.
        let is_at_screen = play.asking == Asking::AsNeeded;
        if play.keep_choice("write-in", is_at_screen, |_| true) {
            play.rules.book(play, id)?.push(spell.clone());
            tell!(play, "{spell} is written into the book.").secret();
        }
    }
    cast_paid(play, caster, version, args, &price)
}

/// Takes a spell's cost even if the caster's book lacks it. Returns the price in words, and whether the spell was
/// in the book or needs none.
fn pay_as_if_in_book(play: &mut Play, id: Id, spell: &Spell, reversed: bool) -> Played<(String, bool)> {
    let is_missing = spell.list == SpellList::Arcane
        && play.rules.book(play, id).is_ok_and(|book| !book.contains(&spell.name));
    if is_missing {
        play.rules.book(play, id)?.push(spell.name.clone());
    }
    let price = play.rules.pay_for(play, id, spell, reversed)?;
    if is_missing {
        play.rules.book(play, id)?.pop();
    }
    Ok((price, !is_missing))
}

/// Pays for a spell that no list has. What it does is left to the referee.
fn cast_unlisted(play: &mut Play, id: Id, spell: Spell, args: &Args) -> Played {
    // The rules look a spell up in the lists, so it is on them while it is paid for.
    let library = play.library.clone();
    std::sync::Arc::make_mut(&mut play.library).spells.push(spell.clone());
    let paid = pay_as_if_in_book(play, id, &spell, false);
    play.library = library;
    let (price, _) = paid?;
    play.break_concentration(id)?;
    // A spell that is cast on a foe is taken for an attack, which ends invisibility.
    if args.ids(ON).iter().any(|target| play.side(*target) != play.side(id)) {
        play.end_effects_on_attack(id)?;
    }
    let event = tell!(play, "{} casts {}{}.", id, spell.name, Phrase("on", args.ids(ON)));
    event.detail(format!("{price}; it is not listed, so what it does is yours to apply"));
    Ok(())
}

/// Casts a spell whose cost has been taken. `price` says in words what was paid.
pub fn cast_paid(play: &mut Play, caster: Caster, version: SpellVersion, args: &Args, price: &str) -> Played {
    match version.spell.limit {
        Some(CastingLimit::BeforeCombat) if play.fight.as_ref().is_some_and(|fight| fight.begun) => {
            let objection = format!("{} must be cast before the fighting starts.", version.name);
            play.refuse_unless_overruled(objection)?;
        }
        Some(CastingLimit::Weekly) => {
            let objection =
                format!("{} works once a week, and {} has used it.", version.name, play.name_of(caster.id));
            start_cooldown(play, caster.id, version.name, WEEK, objection)?;
        }
        _ => {}
    }
    play.break_concentration(caster.id)?;
    let spell = version.resolved(caster.level)?;
    let targets = spell_effects::resolve_targets(play, caster.id, &spell, args.ids(ON))?;
    // The targets are not named if they are only the caster, or too many for one sentence.
    let on = Phrase("on", if targets.len() > 4 || targets == [caster.id] { &[] } else { &targets });
    // What a foe paid goes in the detail, which the players never get.
    let event = if play.is_friend(caster.id) {
        tell!(play, "{} casts {}{}: {price}.", caster.id, version.name, on)
    } else {
        tell!(play, "{} casts {}{}.", caster.id, version.name, on).detail(price)
    };
    event.detail(version.described(caster.level));
    spell_effects::apply_spell(play, caster, Origin::Spell, spell, targets, args)?;
    Ok(())
}

/// Bars a spell to a creature for `seconds`. If it is barred already, this refuses with `objection` unless
/// the referee overrules that.
pub fn start_cooldown(play: &mut Play, id: Id, spell: &str, seconds: i64, objection: String) -> Played {
    let bars = Some(spell.to_owned());
    if play.creature(id)?.effects().0.iter().any(|effect| effect.bars == bars) {
        play.refuse_unless_overruled(objection)?;
    }
    let ends = Ends::At(play.clock.after(seconds));
    play.effects_mut(id)?.put(Effect { name: format!("{spell} used"), ends, bars, ..Effect::default() });
    Ok(())
}

fn learn(play: &mut Play, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let name = play.name_of(id);
    let spell = args.get(COPIED)?;
    let book = play.rules.book(play, id)?;
    if book.contains(&spell) {
        refuse!("{spell} is already in {name}'s book.");
    }
    book.push(spell.clone());
    tell!(play, "{} copies {spell} into the book.", id);
    Ok(())
}

fn resist(play: &mut Play, args: &Args) -> Played {
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "save")?;
        // A summoned creature obeys through a charm too, but gets no save against it.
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
