//! Rolling up a character. Each choice is asked by the wizard, or else made to suit.

use super::{Build, Class, M74, Race, Stat, build::Scores, levels, magic};
use crate::{
    commands::party::creation::favoured,
    commands::{magic::casting::spell_choices, party::levels::Gain},
    content::SpellList,
    engine::{Guidance, NewCharacter},
    language::prelude::*,
};

const FIRST_SPELLS: usize = 3;

impl Class {
    /// The stats that matter most come first.
    fn priorities(self) -> [Stat; 3] {
        match self {
            Self::Fighter => [Stat::Str, Stat::Dex, Stat::Mind],
            Self::MagicUser | Self::Cleric => [Stat::Mind, Stat::Str, Stat::Dex],
        }
    }

    fn suiting([str, dex, mind]: [i64; 3], open: &[Self]) -> Self {
        let caster = if str > dex && open.contains(&Self::Cleric) { Self::Cleric } else { Self::MagicUser };
        if mind > str.max(dex) && open.contains(&caster) { caster } else { Self::Fighter }
    }

    fn described(self) -> &'static str {
        match self {
            Self::Fighter => "any weapon or armour; +1 to hit and damage",
            Self::MagicUser => "arcane spells; dagger or staff, and no armour",
            Self::Cleric => "divine spells and Turn Undead; blunt weapons, up to chainmail",
        }
    }
}

/// Typed HP is final, so then there is nothing to roll.
fn roll_hit_die(play: &mut Play<M74>, wanted: &NewCharacter) -> Played<i64> {
    if wanted.has_hp {
        Ok(0)
    } else {
        Ok(play.throw(Hand::Players, Why("hit-die", "Hit die"), Pool::D6)?.total)
    }
}

fn place(play: &mut Play<M74>, [a, b, c]: [i64; 3]) -> Played<Option<[i64; 3]>> {
    let mut orders = vec![[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
    orders.sort_unstable_by(|first, second| second.cmp(first));
    orders.dedup();
    let label = |[str, dex, mind]: [i64; 3]| format!("STR {str:<2} DEX {dex:<2} MIND {mind:<2}");
    let choices = orders
        .into_iter()
        .map(|order| Choice::labelled(order, label(order), Class::suiting(order, Class::ALL)));
    Ok(play.guide("place-scores", |_| Ask::new("Place the scores", choices))?.flatten())
}

fn choose_race(
    play: &mut Play<M74>,
    wanted: &NewCharacter,
    class: Option<Class>,
    guided: bool,
) -> Played<Race> {
    let choice = |play: &Play<M74>, race: Race| {
        let raised = Stat::ALL.iter().find(|stat| race.adjustment(**stat) == 2);
        let gain = raised.map_or("+1 to every stat".into(), |stat| format!("+2 {}", stat.label()));
        let classes = listed(race.classes().iter().map(|class| class.word()), "or");
        Choice::new(race, format!("{gain}; {classes}; up to level {}", race.level_cap(&play.rule_settings)))
    };
    if let Some(race) = play
        .guide("chosen-race", |play| Ask::new("Race", Race::ALL.iter().map(|race| choice(play, *race))))?
        .flatten()
    {
        return Ok(race);
    }
    // Half of all adventurers are human, and a wizard previews a human until the race is chosen.
    let likely = [Race::Human, Race::Human, Race::Human, Race::Elf, Race::Dwarf, Race::Halfling];
    let fits = |race: &Race| {
        class.is_none_or(|class| race.classes().contains(&class))
            && wanted.level.get() <= race.level_cap(&play.rule_settings)
    };
    let open: Vec<Race> = likely.into_iter().filter(|race| !guided && fits(race)).collect();
    Ok(play.pick("chance-race", &open).unwrap_or(Race::Human))
}

/// With fixed scores the class suits them. Otherwise they will be placed to suit the class.
fn choose_class(play: &mut Play<M74>, race: Race, scores: Option<[i64; 3]>) -> Played<Class> {
    let fallback = match scores {
        Some(scores) => Class::suiting(scores, race.classes()),
        None => play.pick("chance-class", race.classes()).unwrap_or(Class::Fighter),
    };
    let mut classes = Class::ALL.to_vec();
    classes.sort_by_key(|class| *class != fallback);
    let choices = classes.into_iter().map(|class| Choice::new(class, class.described()));
    Ok(play.guide("chosen-class", |_| Ask::new("Class", choices))?.flatten().unwrap_or(fallback))
}

fn choose_first_spells(play: &mut Play<M74>, id: Id) -> Played {
    let library = play.library.clone();
    for nth in 1..=FIRST_SPELLS {
        let book = &play.character(id)?.build.book;
        let open = spell_choices(
            library
                .spells_of(SpellList::Arcane)
                .filter(|spell| spell.level.get() == 1 && !book.contains(&spell.name)),
            1,
        );
        let chosen = play
            .guide("first-spell", |_| Ask::new(format!("Spell {nth} of {FIRST_SPELLS}"), open.clone()))?
            .flatten();
        let likely = if nth == 1 { favoured(play, id, &open) } else { Choice::things(&open) };
        let spell = chosen.or_else(|| play.pick("chance-spell", &likely));
        play.build_mut(id)?.book.extend(spell);
    }
    Ok(())
}

fn choose_signatures(play: &mut Play<M74>, id: Id, typed: Option<&[String]>) -> Played {
    if let Some(typed) = typed {
        return typed.iter().try_for_each(|spell| magic::take_signature(play, id, spell));
    }
    let library = play.library.clone();
    let build = play.character(id)?.build.clone();
    for level in 1..=build.half_level() {
        let open = spell_choices(
            build.castable(&library).filter(|spell| spell.level.get() == level),
            build.level.get(),
        );
        let Some(random) = play.pick("chance-signature", &favoured(play, id, &open)) else { continue };
        let ask = |_: &Play<M74>| {
            Ask::new(
                "Signature spell, for 1 HP less",
                open.into_iter().chain([Choice::pass("Choose later", "")]),
            )
        };
        if let Some(spell) = play.guide("first-signature", ask)?.unwrap_or(Some(random)) {
            magic::take_signature(play, id, &spell)?;
        }
    }
    Ok(())
}

impl Creation for M74 {
    const GUIDANCE: &[Guidance] = super::guidance::GUIDANCE;

    fn classes(_: &Campaign<Self>) -> Vec<Vec<String>> {
        let names: [&[&str]; 3] = [
            &["fighter", "fighting-man", "warrior", "ftr", "fm"],
            &["magic-user", "mu", "mage", "wizard", "magician", "sorcerer", "sorceress"],
            &["cleric", "priest", "priestess", "clr"],
        ];
        names.map(|names| names.iter().map(|name| (*name).to_owned()).collect()).into()
    }

    fn create(play: &mut Play<Self>, wanted: &NewCharacter) -> Played<Id> {
        let wanted_race: Option<Race> = wanted.race.as_deref().map(str::parse).transpose()?;
        let wanted_class: Option<Class> = wanted.class.as_deref().map(str::parse).transpose()?;
        // Real dice on the line go in the order that they were given.
        let in_order = play.has_real_dice;
        let mut typed = [None; 3];
        let mut totals = [0; 3];
        for (index, stat) in Stat::WORDS.iter().enumerate() {
            typed[index] = wanted.scores.get(stat).copied();
            totals[index] = match typed[index] {
                Some(score) => score.get(),
                None => {
                    play.throw(
                        Hand::Players,
                        Why(&format!("score-{stat}"), ["First score", "Second score", "Third score"][index]),
                        Pool::d6(3),
                    )?
                    .total
                }
            };
        }
        let hit_die = roll_hit_die(play, wanted)?;

        let placed = if typed == [None; 3] { place(play, totals)? } else { None };
        let scores_fixed = placed.is_some() || in_order || !typed.contains(&None);
        totals = placed.unwrap_or(totals);
        let race = match wanted_race {
            Some(race) => race,
            None => choose_race(play, wanted, wanted_class, placed.is_some())?,
        };
        let class = match wanted_class {
            Some(class) => class,
            None => choose_class(play, race, scores_fixed.then_some(totals))?,
        };
        if !race.classes().contains(&class) {
            let open = listed(race.classes().iter().map(|class| words::plural(class.word())), "or");
            refuse!("{} can only be {open}.", words::capitalised(&words::plural(race.word())));
        }
        let cap = race.level_cap(&play.rule_settings);
        if wanted.level.get() > cap {
            refuse!(
                "{} stop at level {cap}. To go past that, add them at {cap} and use edit.",
                words::capitalised(&words::plural(race.word()))
            );
        }

        let rolled = |stat: &Stat| typed[*stat as usize].is_none();
        if !scores_fixed {
            let mut loose: Vec<i64> =
                Stat::ALL.iter().filter(|stat| rolled(stat)).map(|stat| totals[*stat as usize]).collect();
            loose.sort_unstable();
            for stat in class.priorities().iter().filter(|stat| rolled(stat)) {
                totals[*stat as usize] = loose.pop().unwrap_or_default();
            }
        }
        let mut scores = Scores::default();
        for stat in Stat::ALL {
            *scores.of(*stat) = Bounded::clamped(
                totals[*stat as usize] + if rolled(stat) { race.adjustment(*stat) } else { 0 },
            );
        }
        let id = play.enlist(wanted, Build::new(race, class, scores, hit_die))?;

        let typed_spells = wanted.book.as_ref();
        if class == Class::MagicUser {
            match typed_spells {
                Some(spells) => play.build_mut(id)?.book.clone_from(spells),
                None => choose_first_spells(play, id)?,
            }
        }
        for _ in 1..wanted.level.get() {
            let hit_die = roll_hit_die(play, wanted)?;
            levels::advance(play, id, hit_die, &mut |play, gain, choices| {
                Ok(match gain {
                    Gain::Stat => class.priorities().into_iter().find(rolled).map(|stat| stat.to_string()),
                    Gain::Spell => play
                        .pick("chance-spell", &favoured(play, id, &choices))
                        .filter(|_| typed_spells.is_none()),
                })
            })?;
        }
        play.quietly(|play| choose_signatures(play, id, wanted.signatures.as_deref()))?;
        Ok(id)
    }
}
