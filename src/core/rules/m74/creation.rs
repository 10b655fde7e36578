//! Rolls up a Microlite74 character. A wizard asks for each choice; otherwise the program makes it.
//!
//! The order is scores, hit die, race, class, spells, further levels and signature spells. The hit die waits for
//! the class if the classes have different dice.

use super::{Build, M74, Stat, levels, magic};
use crate::{
    core::{
        commands::{
            magic::casting::spell_choices,
            party::{creation::preferred_spells, levels::Gain},
        },
        content::{Ability, ArmourWeight, Class, HouseRule, Scores, SpellList},
        engine::NewCharacter,
        language::prelude::*,
        rules::{
            new_character::{self, ClassChooser},
            shared,
        },
    },
    values::Damage,
};

/// The number of spells in a new magic-user's book.
const FIRST_SPELLS: usize = 3;

/// The stats, from the one that matters most to a class to the one that matters least.
fn priorities(class: &Class) -> impl Iterator<Item = Ability> {
    [class.prime].into_iter().chain(M74.scores().iter().copied().filter(|ability| *ability != class.prime))
}

/// How good a use a class makes of these scores. Its prime stat decides, for which a fighter may take DEX. On a
/// tie a class with no spells wins, and then one in metal armour if STR is higher than DEX.
fn suitability(class: &Class, scores: Scores) -> i64 {
    let (strength, dexterity) = (scores.get(Stat::Str), scores.get(Stat::Dex));
    let prime = scores.get(class.prime).max(if class.martial { dexterity } else { 0 });
    let suits_armour = class.armour.contains(&ArmourWeight::Medium) == (strength > dexterity);
    4 * prime + 2 * i64::from(class.spells.is_none()) + i64::from(suits_armour)
}

/// Rolls one level's hit die. A typed HP total is final, so then nothing is rolled.
fn roll_hit_die(play: &mut Play, wanted: &NewCharacter, die: Damage) -> Played<i64> {
    if wanted.has_typed_hp { Ok(0) } else { levels::roll_hit_die(play, RolledBy::Players, "Hit die", die) }
}

fn first_hit_die(play: &mut Play, wanted: &NewCharacter, die: Damage) -> Played<i64> {
    if play.rule(HouseRule::MaxFirstHp).is_on() {
        return Ok((die.pool.maximum() + die.bonus).max(1));
    }
    roll_hit_die(play, wanted, die)
}

/// The hit die that the character will have whichever class they take, if that is already sure.
fn sure_hit_die(campaign: &Campaign, wanted: &NewCharacter) -> Option<Damage> {
    let is_possible = |class: &&Class| wanted.class.as_ref().is_none_or(|name| *name == class.name);
    let mut dice = campaign.classes().filter(is_possible).map(Class::hit_die);
    dice.next().filter(|first| dice.all(|die| die == *first))
}

fn scores_in_order(totals: [i64; 3]) -> Scores {
    let mut scores = Scores::default();
    for (stat, total) in Stat::ALL.iter().zip(totals) {
        *scores.get_mut(*stat) = Score::clamped(total);
    }
    scores
}

/// Lets the player of a wizard put three totals in any order. Returns `None` if nobody was asked.
fn ask_placement(play: &mut Play, scores: Scores) -> Played<Option<Scores>> {
    let [a, b, c] = [Stat::Str, Stat::Dex, Stat::Mind].map(|stat| scores.get(stat));
    let mut orders = vec![[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
    orders.shared_sort_by(|first, second| second.cmp(first));
    orders.dedup();
    let ask = |play: &Play| {
        let choice = |order @ [str, dex, mind]: [i64; 3]| {
            let best = play.classes().min_by_key(|class| -suitability(class, scores_in_order(order)));
            let label = format!("STR {str:<2} DEX {dex:<2} MIND {mind:<2}");
            Choice::labelled(order, label, best.map(Class::label).unwrap_or_default())
        };
        Ask::new("Place the scores", orders.into_iter().map(choice))
    };
    Ok(play.guide("place-scores", ask)?.flatten().map(scores_in_order))
}

/// Rearranges the `rolled` scores, so that the class has the highest where it matters most.
fn place_for_class(scores: &mut Scores, rolled: &[Ability], class: &Class) {
    let mut unplaced = rolled.iter().map(|ability| scores.get(*ability)).collect_vec();
    unplaced.shared_sort();
    for ability in priorities(class).filter(|ability| rolled.contains(ability)) {
        *scores.get_mut(ability) = Score::clamped(unplaced.pop().unwrap_or_default());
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
fn choose_signatures(play: &mut Play, id: Id, wanted: &NewCharacter) -> Played {
    if let Some(typed) = &wanted.signatures {
        for name in typed {
            if wanted.book.is_none() {
                magic::write_in_book(play, id, name)?;
            }
            magic::take_signature(play, id, name)?;
        }
        return Ok(());
    }
    let build = play.character(id)?.m74().clone();
    for level in 1..=build.half_level() {
        let spells = build.castable(play).filter(|spell| spell.level.get() == level);
        let mut choices = spell_choices(spells, build.level.get());
        let Some(random) = play.pick("chance-signature", &preferred_spells(play, id, &choices)) else {
            continue;
        };
        choices.push(Choice::pass("Choose later", ""));
        let ask = |_: &Play| Ask::new("Signature spell, for 1 HP less", choices);
        // Typed HP mean a paper sheet, and a guess at its signature would make that spell's cost wrong.
        let by_chance = (!wanted.has_typed_hp || wanted.standing == Standing::Foe).then_some(random);
        if let Some(spell) = play.guide("first-signature", ask)?.unwrap_or(by_chance) {
            magic::take_signature(play, id, &spell)?;
        }
    }
    Ok(())
}

impl Creation for M74 {
    fn create(&self, play: &mut Play, wanted: &NewCharacter) -> Played<Id> {
        // Real dice that were typed on the line stay in the order that they were given.
        let keeps_order = play.has_real_dice;
        let prompt = |ability| match ability {
            Ability::Str => "First score".into(),
            Ability::Dex => "Second score".into(),
            _ => "Third score".into(),
        };
        let (mut scores, rolled) = new_character::roll_scores(play, wanted, prompt)?;
        let early_hit_die =
            sure_hit_die(play, wanted).map(|die| first_hit_die(play, wanted, die)).transpose()?;

        let placed = if rolled == M74.scores() { ask_placement(play, scores)? } else { None };
        let scores_fixed = placed.is_some() || keeps_order || rolled.is_empty();
        scores = placed.unwrap_or(scores);
        let suits_scores = move |class: &Class| suitability(class, scores);
        let chooser = ClassChooser {
            is_guided: placed.is_some(),
            race_follows_class: false,
            suitability: if scores_fixed { Some(&suits_scores) } else { None },
            note: &Class::described,
        };
        let (race, class) = chooser.choose(play, wanted)?;
        let hit_die = early_hit_die.map_or_else(|| first_hit_die(play, wanted, class.hit_die()), Ok)?;
        if !scores_fixed {
            place_for_class(&mut scores, &rolled, &class);
        }
        new_character::add_race_bonus(&mut scores, &rolled, &race);
        let id = play.add_unnamed_character(wanted, Build::new(play, &race, &class, scores, hit_die))?;

        let typed_spells = wanted.book.as_ref();
        if class.spells == Some(SpellList::Arcane) {
            match typed_spells {
                Some(spells) => play.m74_build_mut(id)?.book.clone_from(spells),
                None => choose_first_spells(play, id)?,
            }
        }
        let stat_to_raise = priorities(&class).find(|stat| rolled.contains(stat));
        for _ in 1..wanted.level.get() {
            let hit_die = roll_hit_die(play, wanted, class.hit_die())?;
            levels::advance(play, id, hit_die, &mut |play, gain, choices| match gain {
                Gain::Stat => Ok(stat_to_raise.map(|stat| stat.to_string())),
                Gain::Spell => {
                    let spell = play.pick("chance-spell", &preferred_spells(play, id, &choices));
                    Ok(if typed_spells.is_some() { None } else { spell })
                }
            })?;
        }
        play.quietly(|play| choose_signatures(play, id, wanted))?;
        Ok(id)
    }
}
