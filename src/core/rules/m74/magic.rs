//! Who may cast which spells in Microlite74, and what each costs in hit points.
//!
//! There are no slots. A caster may have one signature spell of each spell level, which costs 1 HP less.

use super::{Build, M74, bonuses, monsters};
use crate::{
    core::{
        commands::magic::casting::{castable_spell_choices, spell_choices},
        content::{HouseRule, Spell, SpellList, SpellName},
        engine::Caster,
        language::{Divine, find_spell, prelude::*},
        model::Creature,
        rules::shared,
    },
    values::dice::Variable,
};

const DIVINE: Param<Divine> = Param::listed("spell", "Which spell?");

pub(super) fn commands() -> Vec<Command> {
    let divine_spells =
        |campaign: &Campaign, _: &Args| spell_choices(campaign.library.spells_of(SpellList::Divine), 1);
    vec![
        Command::new(
            Group::Magic,
            "signature",
            &[&Param::CHARACTER, &Param::SPELL],
            "Choose an open signature spell, which costs 1 HP less.",
            signature,
        )
        .suggest(Param::SPELL, signature_choices)
        .users(Users::Owner),
        Command::new(
            Group::Magic,
            "forbid",
            &[&Param::CHARACTER, &DIVINE],
            "Mark a spell as forbidden by a cleric's deity.",
            |play, args| set_ban(play, args, Ban::Imposed),
        )
        .suggest(DIVINE, divine_spells),
        Command::new(
            Group::Magic,
            "allow",
            &[&Param::CHARACTER, &DIVINE],
            "Lift a deity's ban on a spell.",
            |play, args| set_ban(play, args, Ban::Lifted),
        )
        .suggest(DIVINE, divine_spells),
    ]
}

fn signature_choices(campaign: &Campaign, args: &Args) -> Vec<Choice<SpellName>> {
    let Some(character) = shared::acting_character(campaign, args) else { return Vec::new() };
    let possible = character.m74().possible_signatures(campaign);
    let mut choices = castable_spell_choices(campaign, args);
    choices.retain(|choice| possible.iter().any(|spell| spell.name == choice.label));
    choices
}

/// The HP that a spell costs a caster of this level, when it is not a signature spell.
pub(super) fn full_cost(campaign: &Campaign, spell: &Spell, level: i64) -> i64 {
    let values = [(Variable::Spell, spell.level.get()), (Variable::Level, level)];
    campaign.rule(HouseRule::SpellCost).number(&values).max(1)
}

/// The HP that a spell costs any creature.
pub(super) fn cost_to(campaign: &Campaign, id: Id, spell: &Spell) -> Result<i64, Refusal> {
    Ok(match campaign.creature(id)? {
        Creature::Character(character) => character.m74().cost(campaign, spell),
        Creature::Monster(foe) => full_cost(campaign, spell, foe.monster.caster_level()),
    })
}

impl Build {
    pub fn cost(&self, campaign: &Campaign, spell: &Spell) -> i64 {
        (full_cost(campaign, spell, self.level.get()) - i64::from(self.signatures.contains(&spell.name)))
            .max(1)
    }

    /// A magic-user's whole book, or every spell of a cleric's levels, with the lowest level first.
    pub fn known_spells<'a>(&self, campaign: &'a Campaign) -> Vec<&'a Spell> {
        shared::known_spells(&campaign.library, self.class(campaign).spells, &self.book, self.half_level())
    }

    /// The reason, other than its cost, why the character cannot cast a spell of their class's list.
    pub fn why_not_castable(&self, campaign: &Campaign, spell: &Spell) -> Option<String> {
        match self.class(campaign).spells {
            Some(SpellList::Arcane) if !self.book.contains(&spell.name) => {
                Some("it is not in the book (learn copies it in)".into())
            }
            Some(SpellList::Divine) if self.forbidden.contains(&spell.name) => {
                Some("the deity forbids it (allow lifts the ban)".into())
            }
            _ if spell.level.get() > self.half_level() => {
                Some(format!("it needs class level {}", 2 * spell.level.get() - 1))
            }
            _ => None,
        }
    }

    pub fn castable<'a>(&self, campaign: &'a Campaign) -> impl Iterator<Item = &'a Spell> {
        self.known_spells(campaign)
            .into_iter()
            .filter(|spell| self.why_not_castable(campaign, spell).is_none())
    }

    fn signature_at<'a>(&self, campaign: &'a Campaign, level: i64) -> Option<&'a Spell> {
        let list = self.class(campaign).spells?;
        self.signatures
            .iter()
            .filter_map(|name| campaign.library.spell(list, name))
            .find(|spell| spell.level.get() == level)
    }

    /// The castable spells of the levels that have no signature yet.
    pub fn possible_signatures<'a>(&self, campaign: &'a Campaign) -> Vec<&'a Spell> {
        self.castable(campaign)
            .filter(|spell| self.signature_at(campaign, spell.level.get()).is_none())
            .collect_vec()
    }
}

/// Takes a spell's cost from the caster's HP, and returns the price in words. A monster takes it as wounds.
fn take_cost(play: &mut Play, id: Id, spell: &Spell) -> Played<String> {
    let (name, hp) = (play.name_of(id), play.vitals(id)?.hp);
    let cost = cost_to(play, id, spell)?;
    if hp < cost {
        refuse!("{} costs {cost} HP, and {name} has {hp}. A night's rest returns spell cost.", spell.name);
    }
    match play.monster_mut(id) {
        Some(foe) => foe.wounds.shift(cost),
        None => play.m74_build_mut(id)?.spell_cost.shift(cost),
    }
    Ok(if hp == cost { format!("{cost} HP, and drops") } else { format!("{cost} HP, leaves {}", hp - cost) })
}

/// Finds a spell on the list of the character's class. Part of a name is tried first on the spells they know.
pub(super) fn find_class_spell(campaign: &Campaign, id: Id, typed: &str) -> Result<Spell, Refusal> {
    let (build, library) = (campaign.character(id)?.m74(), &campaign.library);
    let Some(list) = build.class(campaign).spells else {
        refuse!(
            "{} has no spells, and so no signature spell.",
            text::capitalised(&text::with_article(&build.class(campaign).name))
        )
    };
    let found = text::find_exact(typed, library.spells_of(list))
        .or_else(|| text::find("spell", typed, build.known_spells(campaign)).ok());
    found.map_or_else(|| find_spell(campaign, list, typed), Ok).cloned()
}

/// Puts a signature spell into a magic-user's book, since they know it whatever the dice filled in. Returns its name.
pub(super) fn write_in_book(play: &mut Play, id: Id, name: &str) -> Played<String> {
    let spell = find_class_spell(play, id, name)?;
    let book = &mut play.m74_build_mut(id)?.book;
    if spell.list == SpellList::Arcane && !book.contains(&spell.name) {
        book.push(spell.name.clone());
    }
    Ok(spell.name)
}

pub(super) fn take_signature(play: &mut Play, id: Id, name: &str) -> Played {
    let (spell, build) = (&find_class_spell(play, id, name)?, play.character(id)?.m74());
    if let Some(reason) = build.why_not_castable(play, spell) {
        refuse!("{} cannot be a signature spell: {reason}.", spell.name);
    }
    if let Some(old) = build.signature_at(play, spell.level.get()) {
        refuse!("{} is already the signature spell of level {}. Only edit changes it.", old.name, old.level);
    }
    play.m74_build_mut(id)?.signatures.push(spell.name.clone());
    let cost = cost_to(play, id, spell)?;
    tell!(play, "{} is a signature spell for {}: it costs {cost} HP.", spell.name, id);
    Ok(())
}

fn signature(play: &mut Play, args: &Args) -> Played {
    take_signature(play, args.id(Param::CHARACTER)?, &args.get(Param::SPELL)?.name)
}

enum Ban {
    Imposed,
    Lifted,
}

fn set_ban(play: &mut Play, args: &Args, ban: Ban) -> Played {
    let forbidden = matches!(ban, Ban::Imposed);
    let spell = args.get(DIVINE)?;
    let id = args.id(Param::CHARACTER)?;
    let class = play.character(id)?.m74().class(play);
    if class.spells != Some(SpellList::Divine) {
        refuse!(
            "Only a cleric answers to a deity, and {} is {}.",
            play.name_of(id),
            text::with_article(&class.name)
        );
    }
    let cleric = play.character_mut(id)?;
    cleric.m74_mut().forbidden.retain(|name| *name != spell);
    if forbidden {
        cleric.m74_mut().forbidden.push(spell.clone());
    }
    tell!(play, "{}'s deity {} {spell}.", id, if forbidden { "forbids" } else { "allows" });
    Ok(())
}

impl Magic for M74 {
    fn item_strength(&self) -> i64 {
        16
    }

    fn castable<'a>(&self, campaign: &'a Campaign, character: &Character) -> Vec<(&'a Spell, String)> {
        let build = character.m74();
        build
            .castable(campaign)
            .map(|spell| (spell, format!("{} HP", build.cost(campaign, spell))))
            .collect_vec()
    }

    /// All spells draw on the same HP, so this counts castings of the cheapest.
    fn castings_left(&self, campaign: &Campaign, character: &Character) -> Option<String> {
        let build = character.m74();
        let cheapest = build.castable(campaign).map(|spell| build.cost(campaign, spell)).min()?;
        Some(counted(build.hp() / cheapest.max(1), "cast"))
    }

    fn is_within_reach(&self, campaign: &Campaign, character: &Character, spell: &Spell) -> bool {
        let build = character.m74();
        let reached = build.level.get() + build.levels_waiting(campaign);
        // A cleric knows every spell of their levels. A magic-user chooses only at a new spell level.
        let lowest = if spell.list == SpellList::Divine { 1 } else { build.half_level() + 1 };
        build.class(campaign).spells == Some(spell.list)
            && (lowest..=(reached + 1) / 2).contains(&spell.level.get())
    }

    fn pay_for(&self, play: &mut Play, id: Id, spell: &Spell, _reversed: bool) -> Played<String> {
        if let Some(reason) =
            play.characters.get(&id).and_then(|character| character.m74().why_not_castable(play, spell))
        {
            refuse!("{} cannot cast {}: {reason}.", play.name_of(id), spell.name);
        }
        take_cost(play, id, spell)
    }

    /// A spell that is read from a scroll costs the usual hit points.
    fn pay_for_scroll(&self, play: &mut Play, caster: Id, spell: &Spell) -> Played<String> {
        Ok(format!("from a scroll, {}", take_cost(play, caster, spell)?))
    }

    fn caster(&self, campaign: &Campaign, id: Id) -> Result<Caster, Refusal> {
        match campaign.creature(id)? {
            Creature::Character(character) if character.m74().class(campaign).spells.is_some() => {
                Ok(Caster {
                    id,
                    level: character.m74().level.get(),
                    list: character.m74().class(campaign).spells,
                    strength: bonuses::spell_dc(campaign, character).total(),
                })
            }
            Creature::Monster(foe) if !M74.monster_spells(campaign, &foe.monster).is_empty() => Ok(Caster {
                id,
                level: foe.monster.caster_level(),
                // A monster with its own spells may cast them from either list.
                list: monsters::class(campaign, &foe.monster)
                    .and_then(|class| class.spells)
                    .filter(|_| foe.monster.spells.is_empty()),
                strength: M74.difficulty(campaign, &foe.monster) - bonuses::mind_bonus_lost(campaign, foe),
            }),
            _ => refuse!("{} has no spells. Only magic-users and clerics cast.", campaign.name_of(id)),
        }
    }

    fn book<'a>(&self, play: &'a mut Play, id: Id) -> Played<&'a mut Vec<String>> {
        let class = play.character(id)?.m74().class(play);
        if class.spells != Some(SpellList::Arcane) {
            refuse!(
                "Only a magic-user keeps a spell book, and {} is {}.",
                play.name_of(id),
                text::with_article(&class.name)
            );
        }
        Ok(&mut play.m74_build_mut(id)?.book)
    }

    fn dispels(&self, play: &mut Play, caster: Caster, bearer: Id, effect: &str, dc: i64) -> Played<bool> {
        let bonus = bonuses::magic_attack(play, &play.creature(caster.id)?);
        let prompt = format!("Magic attack against {effect} on {}", play.name_of(bearer));
        let (passed, arithmetic) =
            play.contest(RolledBy::Of(caster.id), RollPurpose("dispel", &prompt), &bonus, dc)?;
        tell!(play, "{}: {effect} on {}.", if passed { "Dispelled" } else { "Not dispelled" }, bearer)
            .detail(format!("{arithmetic} against DC {dc}"));
        Ok(passed)
    }

    fn wins_magic_attack(&self, play: &mut Play, caster: Id, target: Id) -> Played<bool> {
        let bonus = bonuses::magic_attack(play, &play.creature(caster)?);
        let dc = bonuses::magic_defence(play, target)?;
        let prompt = format!("{}'s magic attack on {}", play.name_of(caster), play.name_of(target));
        let (passed, arithmetic) =
            play.contest(RolledBy::Of(caster), RollPurpose("magic-attack", &prompt), &bonus, dc)?;
        let outcome = if passed { "overcomes" } else { "fails against" };
        tell!(play, "{}'s magic attack {} {}.", caster, outcome, target)
            .detail(format!("{arithmetic} against DC {dc}"));
        Ok(passed)
    }

    fn raise(&self, play: &mut Play, id: Id, new_body: bool) -> Played {
        let build = play.m74_build_mut(id)?;
        build.raise();
        if new_body {
            build.str_damage = Score::default();
            build.wounds = Amount::default();
            build.drain = None;
        }
        play.report_health(id, "returns to life", "")?;
        play.set_last_topic(Topic::Deed);
        Ok(())
    }
}
