//! Rolls up a Microlite74 character. A wizard asks for each choice; otherwise the program makes it.
//!
//! The order is scores, hit die, race, class, spells, further levels and signature spells. An `[i64; 3]` here
//! holds the scores in the order of `Stat::ALL`.

use super::{Build, Class, M74, Race, Stat, build::Scores, levels, magic};
use crate::core::{
    commands::{
        magic::casting::spell_choices,
        party::{creation::preferred_spells, levels::Gain},
    },
    engine::{Guidance, NewCharacter},
    language::prelude::*,
    rules::shared,
};

/// The number of spells in a new magic-user's book.
const FIRST_SPELLS: usize = 3;

impl Class {
    /// The stats, from the one that matters most to this class to the one that matters least.
    fn priorities(self) -> [Stat; 3] {
        match self {
            Self::Fighter => [Stat::Str, Stat::Dex, Stat::Mind],
            Self::MagicUser | Self::Cleric => [Stat::Mind, Stat::Str, Stat::Dex],
        }
    }

    /// The class among `allowed` that makes the best use of these scores.
    fn best_for([str, dex, mind]: [i64; 3], allowed: &[Self]) -> Self {
        let caster =
            if str > dex && allowed.contains(&Self::Cleric) { Self::Cleric } else { Self::MagicUser };
        if mind > str.max(dex) && allowed.contains(&caster) { caster } else { Self::Fighter }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Fighter => "any weapon or armour; +1 to hit and damage",
            Self::MagicUser => "arcane spells; dagger or staff, and no armour",
            Self::Cleric => "divine spells and Turn Undead; blunt weapons, up to chainmail",
        }
    }
}

/// Rolls one level's hit die. A typed HP total is final, so then nothing is rolled.
fn roll_hit_die(play: &mut Play, wanted: &NewCharacter) -> Played<i64> {
    if wanted.has_hp {
        Ok(0)
    } else {
        Ok(play.throw(RolledBy::Players, RollPurpose("hit-die", "Hit die"), Pool::D6)?.total)
    }
}

/// Lets the player of a wizard put three totals in any order. Returns `None` if nobody was asked.
fn ask_placement(play: &mut Play, [a, b, c]: [i64; 3]) -> Played<Option<[i64; 3]>> {
    let mut orders = vec![[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
    orders.shared_sort_by(|first, second| second.cmp(first));
    orders.dedup();
    let label = |[str, dex, mind]: [i64; 3]| format!("STR {str:<2} DEX {dex:<2} MIND {mind:<2}");
    let choices = orders
        .into_iter()
        .map(|order| Choice::labelled(order, label(order), Class::best_for(order, Class::ALL)));
    Ok(play.guide("place-scores", |_| Ask::new("Place the scores", choices))?.flatten())
}

fn choose_race(
    play: &mut Play,
    wanted: &NewCharacter,
    class: Option<Class>,
    is_guided: bool,
) -> Played<Race> {
    let describe = |campaign: &Campaign, race: Race| {
        // Each race but humans adds 2 to one stat.
        let raised = Stat::ALL.iter().find(|stat| race.adjustment(**stat) == 2);
        let gain = raised.map_or("+1 to every stat".into(), |stat| format!("+2 {}", stat.label()));
        let classes = listed(race.classes().iter().map(|class| class.word()), "or");
        let cap = race.level_cap(campaign.m74_settings());
        Choice::new(race, format!("{gain}; {classes}; up to level {cap}"))
    };
    let fits = |campaign: &Campaign, race: Race| {
        class.is_none_or(|class| race.classes().contains(&class))
            && wanted.level.get() <= race.level_cap(campaign.m74_settings())
    };
    shared::choose_race(play, Race::ALL, is_guided, describe, fits)
}

/// Asks for a class in a wizard. Otherwise it suits `scores`, or is random if they are still to be placed.
fn choose_class(play: &mut Play, race: Race, scores: Option<[i64; 3]>) -> Played<Class> {
    let fallback = match scores {
        Some(scores) => Class::best_for(scores, race.classes()),
        None => play.pick("chance-class", race.classes()).unwrap_or(Class::Fighter),
    };
    let mut classes = Class::ALL.to_vec();
    classes.shared_sort_by_key(|class| *class != fallback);
    let choices = classes.into_iter().map(|class| Choice::new(class, class.description()));
    Ok(play.guide("chosen-class", |_| Ask::new("Class", choices))?.flatten().unwrap_or(fallback))
}

fn check_race_allows(campaign: &Campaign, race: Race, class: Class, level: i64) -> Played {
    let races = text::capitalised(&text::plural(race.word()));
    if !race.classes().contains(&class) {
        let allowed = listed(race.classes().iter().map(|class| text::plural(class.word())), "or");
        refuse!("{races} can only be {allowed}.");
    }
    let cap = race.level_cap(campaign.m74_settings());
    if level > cap {
        refuse!("{races} stop at level {cap}. To go past that, add them at {cap} and use edit.");
    }
    Ok(())
}

/// Rearranges the totals of the `rolled` stats, so that the class has the highest where it matters most.
fn place_for_class(totals: &mut [i64; 3], rolled: &[Stat], class: Class) {
    let mut unplaced: Vec<i64> = rolled.iter().map(|stat| totals[*stat as usize]).collect();
    unplaced.shared_sort();
    for stat in class.priorities().into_iter().filter(|stat| rolled.contains(stat)) {
        totals[stat as usize] = unplaced.pop().unwrap_or_default();
    }
}

fn choose_first_spells(play: &mut Play, id: Id) -> Played {
    let (spell_level, level) = (1, 1);
    for nth in 1..=FIRST_SPELLS {
        let book = &play.character(id)?.m74().book;
        let choices = shared::spells_to_learn(&play.library, book, spell_level, level);
        let ask = |_: &Play| Ask::new(format!("Spell {nth} of {FIRST_SPELLS}"), choices.clone());
        let chosen = play.guide("first-spell", ask)?.flatten();
        let candidates =
            if nth == 1 { preferred_spells(play, id, &choices) } else { Choice::values(&choices) };
        let spell = chosen.or_else(|| play.pick("chance-spell", &candidates));
        play.m74_build_mut(id)?.book.extend(spell);
    }
    Ok(())
}

/// Takes the signature spells that were typed, or else chooses one for each spell level.
fn choose_signatures(play: &mut Play, id: Id, typed: Option<&[String]>) -> Played {
    if let Some(typed) = typed {
        return typed.iter().try_for_each(|spell| magic::take_signature(play, id, spell));
    }
    let library = play.library.clone();
    let build = play.character(id)?.m74().clone();
    for level in 1..=build.half_level() {
        let spells = build.castable(&library).filter(|spell| spell.level.get() == level);
        let mut choices = spell_choices(spells, build.level.get());
        let Some(random) = play.pick("chance-signature", &preferred_spells(play, id, &choices)) else {
            continue;
        };
        choices.push(Choice::pass("Choose later", ""));
        let ask = |_: &Play| Ask::new("Signature spell, for 1 HP less", choices);
        if let Some(spell) = play.guide("first-signature", ask)?.unwrap_or(Some(random)) {
            magic::take_signature(play, id, &spell)?;
        }
    }
    Ok(())
}

impl Creation for M74 {
    fn guidance(&self) -> &'static [Guidance] {
        super::guidance::GUIDANCE
    }

    fn classes(&self, _: &Campaign) -> Vec<Vec<String>> {
        let names: [&[&str]; 3] = [
            &["fighter", "fighting-man", "warrior", "ftr", "fm"],
            &["magic-user", "mu", "mage", "wizard", "magician", "sorcerer", "sorceress"],
            &["cleric", "priest", "priestess", "clr"],
        ];
        names.map(|names| names.iter().map(|name| (*name).to_owned()).collect()).into()
    }

    fn create(&self, play: &mut Play, wanted: &NewCharacter) -> Played<Id> {
        let wanted_race: Option<Race> = wanted.race.as_deref().map(str::parse).transpose()?;
        let wanted_class: Option<Class> = wanted.class.as_deref().map(str::parse).transpose()?;
        // Real dice that were typed on the line stay in the order that they were given.
        let keeps_order = play.has_real_dice;
        let mut totals = [0; 3];
        for (index, prompt) in ["First score", "Second score", "Third score"].into_iter().enumerate() {
            totals[index] = shared::typed_or_rolled_score(play, wanted, Stat::WORDS[index], prompt)?;
        }
        let mut rolled = Stat::ALL.to_vec();
        rolled.retain(|stat| !wanted.scores.contains_key(stat.word()));
        let hit_die = roll_hit_die(play, wanted)?;

        let placed = if rolled == Stat::ALL { ask_placement(play, totals)? } else { None };
        let scores_fixed = placed.is_some() || keeps_order || rolled.is_empty();
        totals = placed.unwrap_or(totals);
        let race = match wanted_race {
            Some(race) => race,
            None => choose_race(play, wanted, wanted_class, placed.is_some())?,
        };
        let class = match wanted_class {
            Some(class) => class,
            None => choose_class(play, race, scores_fixed.then_some(totals))?,
        };
        check_race_allows(play, race, class, wanted.level.get())?;

        if !scores_fixed {
            place_for_class(&mut totals, &rolled, class);
        }
        let mut scores = Scores::default();
        for (&stat, total) in Stat::ALL.iter().zip(totals) {
            // A typed score already has the race's adjustment in it.
            let adjustment = if rolled.contains(&stat) { race.adjustment(stat) } else { 0 };
            *scores.get_mut(stat) = Bounded::clamped(total + adjustment);
        }
        let id = play.add_unnamed_character(wanted, Build::new(race, class, scores, hit_die))?;

        let typed_spells = wanted.book.as_ref();
        if class == Class::MagicUser {
            match typed_spells {
                Some(spells) => play.m74_build_mut(id)?.book.clone_from(spells),
                None => choose_first_spells(play, id)?,
            }
        }
        let stat_to_raise = class.priorities().into_iter().find(|stat| rolled.contains(stat));
        for _ in 1..wanted.level.get() {
            let hit_die = roll_hit_die(play, wanted)?;
            levels::advance(play, id, hit_die, &mut |play, gain, choices| match gain {
                Gain::Stat => Ok(stat_to_raise.map(|stat| stat.to_string())),
                Gain::Spell => {
                    let spell = play.pick("chance-spell", &preferred_spells(play, id, &choices));
                    Ok(if typed_spells.is_some() { None } else { spell })
                }
            })?;
        }
        play.quietly(|play| choose_signatures(play, id, wanted.signatures.as_deref()))?;
        Ok(id)
    }
}
