//! Spells cost hit points. Who may cast what, and at what price.

use super::{Build, Class, M74, NoClass};
use crate::{
    commands::magic::casting::{castable, spell_choices},
    content::{Library, Spell, SpellList},
    engine::Caster,
    language::{Divine, find_spell, prelude::*},
    model::Creature,
};

const DIVINE: Param<Divine> = Param::listed("spell", "Which spell?");

pub(super) fn commands() -> Vec<Command<M74>> {
    let divine =
        |campaign: &Campaign<M74>, _: &Args| spell_choices(campaign.library.spells_of(SpellList::Divine), 1);
    vec![
        Command::new(
            Group::Magic,
            "signature",
            &[&Param::CHARACTER, &Param::SPELL],
            "Choose an open signature spell, which costs 1 HP less.",
            signature,
        )
        .suggest(Param::SPELL, |campaign, args| {
            let open = args
                .actor()
                .and_then(|id| campaign.characters.get(&id))
                .map(|one| one.build.possible_signatures(&campaign.library))
                .unwrap_or_default();
            castable(campaign, args)
                .into_iter()
                .filter(|choice| open.iter().any(|spell| spell.name == choice.label))
                .collect()
        })
        .users(Users::Owner),
        Command::new(
            Group::Magic,
            "forbid",
            &[&Param::CHARACTER, &DIVINE],
            "Mark a spell as forbidden by a cleric's deity.",
            |play, args| decree(play, args, true),
        )
        .suggest(DIVINE, divine),
        Command::new(
            Group::Magic,
            "allow",
            &[&Param::CHARACTER, &DIVINE],
            "Lift a deity's ban on a spell.",
            |play, args| decree(play, args, false),
        )
        .suggest(DIVINE, divine),
    ]
}

impl Class {
    pub fn spell_list(self) -> Option<SpellList> {
        match self {
            Self::Fighter => None,
            Self::MagicUser => Some(SpellList::Arcane),
            Self::Cleric => Some(SpellList::Divine),
        }
    }
}

pub fn full_cost(spell: &Spell) -> i64 {
    1 + 2 * spell.level.get()
}

impl Build {
    pub fn cost(&self, spell: &Spell) -> i64 {
        full_cost(spell) - i64::from(self.signatures.contains(&spell.name))
    }

    /// A magic-user's whole book, or every spell of a cleric's levels, lowest first.
    pub fn known<'a>(&self, library: &'a Library<NoClass>) -> Vec<&'a Spell> {
        let known = |spell: &&Spell| match self.class {
            Class::Cleric => spell.level.get() <= self.half_level(),
            _ => self.book.contains(&spell.name),
        };
        let mut spells: Vec<_> = self
            .class
            .spell_list()
            .into_iter()
            .flat_map(|list| library.spells_of(list))
            .filter(known)
            .collect();
        spells.sort_by_key(|spell| spell.level);
        spells
    }

    /// Why a spell of their own list is closed to them, apart from its cost.
    pub fn closed(&self, spell: &Spell) -> Option<String> {
        match self.class {
            Class::MagicUser if !self.book.contains(&spell.name) => {
                Some("it is not in the book (learn copies it in)".into())
            }
            Class::Cleric if self.forbidden.contains(&spell.name) => {
                Some("the deity forbids it (allow lifts the ban)".into())
            }
            _ if spell.level.get() > self.half_level() => {
                Some(format!("it needs class level {}", 2 * spell.level.get() - 1))
            }
            _ => None,
        }
    }

    pub fn castable<'a>(&self, library: &'a Library<NoClass>) -> impl Iterator<Item = &'a Spell> {
        self.known(library).into_iter().filter(|spell| self.closed(spell).is_none())
    }

    fn signature_at<'a>(&self, library: &'a Library<NoClass>, level: i64) -> Option<&'a Spell> {
        let list = self.class.spell_list()?;
        self.signatures
            .iter()
            .filter_map(|name| library.spell(list, name))
            .find(|spell| spell.level.get() == level)
    }

    /// The castable spells of the levels that have no signature yet.
    pub fn possible_signatures<'a>(&self, library: &'a Library<NoClass>) -> Vec<&'a Spell> {
        self.castable(library)
            .filter(|spell| self.signature_at(library, spell.level.get()).is_none())
            .collect()
    }
}

fn take_cost(play: &mut Play<M74>, id: Id, spell: &Spell) -> Played<String> {
    let (name, hp) = (play.name_of(id), play.vitals(id)?.hp);
    let build = play.characters.get(&id).map(|character| &character.build);
    let cost = build.map_or(full_cost(spell), |build| build.cost(spell));
    if hp < cost {
        refuse!("{} costs {cost} HP, and {name} has {hp}. A night's rest returns spell cost.", spell.name);
    }
    match play.monster_mut(id) {
        Some(foe) => foe.wounds.shift(cost),
        None => play.build_mut(id)?.spell_cost.shift(cost),
    }
    Ok(if hp == cost { format!("{cost} HP, and drops") } else { format!("{cost} HP, leaves {}", hp - cost) })
}

/// A spell of their own list. The start of a name looks first among those that they know.
pub(super) fn own_spell(campaign: &Campaign<M74>, id: Id, typed: &str) -> Result<Spell, Refusal> {
    let (build, library) = (&campaign.character(id)?.build, &campaign.library);
    let Some(list) = build.class.spell_list() else {
        refuse!("A fighter has no spells, and so no signature spell.")
    };
    let known = words::find_exact(typed, library.spells_of(list))
        .or_else(|| words::find("spell", typed, build.known(library)).ok());
    known.map_or_else(|| find_spell(campaign, list, typed), Ok).cloned()
}

pub(super) fn take_signature(play: &mut Play<M74>, id: Id, name: &str) -> Played {
    let (spell, library) = (&own_spell(play, id, name)?, play.library.clone());
    let build = play.build_mut(id)?;
    if let Some(reason) = build.closed(spell) {
        refuse!("{} cannot be a signature spell: {reason}.", spell.name);
    }
    if let Some(old) = build.signature_at(&library, spell.level.get()) {
        refuse!("{} is already the signature spell of level {}. Only edit changes it.", old.name, old.level);
    }
    build.signatures.push(spell.name.clone());
    let cost = build.cost(spell);
    tell!(play, "{} is a signature spell for {}: it costs {cost} HP.", spell.name, id);
    Ok(())
}

fn signature(play: &mut Play<M74>, args: &Args) -> Played {
    take_signature(play, args.id(Param::CHARACTER)?, &args.get(Param::SPELL)?.name)
}

fn decree(play: &mut Play<M74>, args: &Args, forbidden: bool) -> Played {
    let spell = args.get(DIVINE)?;
    let id = args.id(Param::CHARACTER)?;
    let cleric = play.character_mut(id)?;
    if cleric.build.class != Class::Cleric {
        refuse!("Only a cleric answers to a deity, and {} is a {}.", cleric.name, cleric.build.class);
    }
    cleric.build.forbidden.retain(|name| *name != spell);
    cleric.build.forbidden.extend(forbidden.then(|| spell.clone()));
    tell!(play, "{}'s deity {} {spell}.", id, if forbidden { "forbids" } else { "allows" });
    Ok(())
}

impl Magic for M74 {
    const ITEM_STRENGTH: i64 = 16;

    fn castable<'a>(campaign: &'a Campaign<Self>, character: &Character<Self>) -> Vec<(&'a Spell, String)> {
        let build = &character.build;
        build.castable(&campaign.library).map(|spell| (spell, format!("{} HP", build.cost(spell)))).collect()
    }

    fn is_within_reach(campaign: &Campaign<Self>, character: &Character<Self>, spell: &Spell) -> bool {
        let build = &character.build;
        let reached = build.level_reached() + i64::from(build.has_earned_another(&campaign.rule_settings));
        let lowest = if spell.list == SpellList::Divine { 1 } else { build.half_level() + 1 };
        build.class.spell_list() == Some(spell.list)
            && (lowest..=(reached + 1) / 2).contains(&spell.level.get())
    }

    fn pay_for(play: &mut Play<Self>, id: Id, spell: &Spell, _reversed: bool) -> Played<String> {
        if let Some(reason) = play.characters.get(&id).and_then(|character| character.build.closed(spell)) {
            refuse!("{} cannot cast {}: {reason}.", play.name_of(id), spell.name);
        }
        take_cost(play, id, spell)
    }

    /// A spell of any kind costs hit points.
    fn pay_for_scroll(play: &mut Play<Self>, caster: Id, spell: &Spell) -> Played<String> {
        Ok(format!("from a scroll, {}", take_cost(play, caster, spell)?))
    }

    fn caster(campaign: &Campaign<Self>, id: Id) -> Result<Caster, Refusal> {
        match campaign.creature(id)? {
            Creature::Character(one) if one.build.class != Class::Fighter => Ok(Caster {
                id,
                level: one.build.level.get(),
                list: one.build.class.spell_list(),
                strength: one.spell_dc().total(),
            }),
            Creature::Monster(foe) if !M74::monster_spells(campaign, &foe.monster).is_empty() => Ok(Caster {
                id,
                level: foe.monster.caster_level(),
                list: super::monsters::class(&foe.monster)
                    .and_then(Class::spell_list)
                    .filter(|_| foe.monster.spells.is_empty()),
                strength: M74::difficulty(&foe.monster),
            }),
            _ => refuse!("{} has no spells. Only magic-users and clerics cast.", campaign.name_of(id)),
        }
    }

    fn book(play: &mut Play<Self>, id: Id) -> Played<&mut Vec<String>> {
        let character = play.character_mut(id)?;
        if character.build.class != Class::MagicUser {
            refuse!(
                "Only a magic-user keeps a spell book, and {} is a {}.",
                character.name,
                character.build.class
            );
        }
        Ok(&mut character.build.book)
    }

    fn dispels(play: &mut Play<Self>, caster: Caster, bearer: Id, effect: &str, dc: i64) -> Played<bool> {
        let bonus = play.magic_attack(caster.id)?;
        let (passed, working) = play.contest(
            Hand::Of(caster.id),
            Why("dispel", &format!("Magic attack against {effect} on {}", play.name_of(bearer))),
            &bonus,
            dc,
        )?;
        tell!(play, "{}: {effect} on {}.", if passed { "Dispelled" } else { "Not dispelled" }, bearer)
            .detail(format!("{working} against DC {dc}"));
        Ok(passed)
    }

    fn overcomes(play: &mut Play<Self>, caster: Id, target: Id) -> Played<bool> {
        let (bonus, dc) = (play.magic_attack(caster)?, play.magic_defence(target)?);
        let why = format!("{}'s magic attack on {}", play.name_of(caster), play.name_of(target));
        let (passed, working) = play.contest(Hand::Of(caster), Why("magic-attack", &why), &bonus, dc)?;
        tell!(
            play,
            "{}'s magic attack {} {}.",
            caster,
            if passed { "overcomes" } else { "fails against" },
            target
        )
        .detail(format!("{working} against DC {dc}"));
        Ok(passed)
    }

    fn raise(play: &mut Play<Self>, id: Id, new_body: bool) -> Played {
        let build = play.build_mut(id)?;
        build.raise();
        if new_body {
            (build.str_damage, build.wounds, build.drain) = Default::default();
        }
        play.report(id, "returns to life", "")?;
        play.file_last_under(Topic::Deed);
        Ok(())
    }
}
