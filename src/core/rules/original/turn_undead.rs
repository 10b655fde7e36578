//! The `turn-undead` command of the 1974 game, and the attempt that it shares with the forecast.

use std::collections::HashSet;

use super::{
    build::class_of,
    combat::{self, Turning},
};
use crate::{
    core::{
        content::{Monster, MonsterKind},
        engine::RollSubject,
        language::prelude::*,
        model::Alignment,
    },
    values::dice::Verdict,
};

/// The rows of the turning table, from the weakest undead.
pub const UNDEAD: [&str; 8] =
    ["Skeleton", "Zombie", "Ghoul", "Wight", "Wraith", "Mummy", "Spectre", "Vampire"];

pub(super) fn commands() -> Vec<Command> {
    let help = "A cleric turns or destroys 2d6 undead of the kinds named.";
    vec![
        Command::new(Group::Fight, "turn-undead", &[&Param::CHARACTER, &Param::TARGETS], help, turn_undead)
            .key('T', &[(HintContext::Fight, 11)])
            .when(When::InFight),
    ]
}

/// A monster's row of the turning table, if it is undead. One that is not listed gets a row by its hit dice.
pub(super) fn table_row(monster: &Monster) -> Option<i64> {
    let listed = UNDEAD.iter().position(|name| *name == monster.name).map(|row| row as i64);
    (monster.kind == MonsterKind::Undead).then(|| listed.unwrap_or(monster.hit_dice().dice().min(7)))
}

pub(super) fn can_turn(campaign: &Campaign, character: &Character) -> bool {
    class_of(campaign, character).turns_undead && character.alignment != Some(Alignment::Chaos)
}

pub(super) struct TurningAttempt {
    /// The 2d6 and the least that any of the undead needed, or `None` if no kind called for a roll.
    roll: Option<(Verdict, i64)>,
    /// The most undead that the attempt could affect.
    count: i64,
}

/// Turns or destroys as many of `undead` as the dice allow, in order. It leaves only those in the list.
pub(super) fn attempt_turning<A: Arena>(
    arena: &mut A,
    cleric: A::Who,
    level: i64,
    undead: &mut Vec<A::Who>,
) -> Result<TurningAttempt, A::Stop> {
    let table_cell = |arena: &A, who| {
        arena
            .monster_of(who)
            .and_then(table_row)
            .map_or(Turning::Impossible, |row| combat::turning(level, row))
    };
    // One roll serves every kind that needs one.
    let needs =
        |who: &A::Who| if let Turning::Needs(needs) = table_cell(arena, *who) { Some(needs) } else { None };
    let mut roll = None;
    let mut total = 0;
    if let Some(needs) = undead.iter().filter_map(needs).min() {
        let test = Test { pool: combat::TURNING_DICE, bonus: 0, needs };
        let verdict = arena.dice(cleric, RollSubject::Nothing).test(test, "turning")?;
        // If a player says only that the roll passed, the lowest passing total is used.
        total = verdict.natural.unwrap_or(if verdict.passed { needs } else { 0 });
        roll = Some((verdict, needs));
    }
    undead.retain(|who| table_cell(arena, *who).works_on(total));
    let count = if undead.is_empty() {
        0
    } else {
        arena.dice(cleric, RollSubject::Nothing).roll(combat::NUMBER_TURNED, "number turned")?
    };
    undead.truncate(count as usize);
    for &who in undead.iter() {
        if table_cell(arena, who) == Turning::Destroys {
            arena.kill(who, cleric, "turning")?
        } else {
            arena.rout(who)?
        }
    }
    Ok(TurningAttempt { roll, count })
}

/// The cleric's undead opponents of the same kinds as those `named`, as pairs of a row of the turning table
/// and an id. The weakest come first, and within a row the ones that were named.
fn undead_of_kinds(campaign: &Campaign, cleric: Id, named: &[Id]) -> Vec<(i64, Id)> {
    let kinds: HashSet<_> =
        named.iter().filter_map(|id| campaign.monster(*id)).map(|foe| &foe.monster.name).collect();
    let mut undead = Vec::new();
    for id in campaign.opponents(cleric) {
        if let Some(foe) = campaign.monster(id)
            && kinds.contains(&foe.monster.name)
            && let Some(row) = table_row(&foe.monster)
        {
            undead.push((row, id));
        }
    }
    undead.shared_sort_by_key(|&(row, id)| (row, !named.contains(&id), id));
    undead
}

fn turn_undead(play: &mut Play, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let (name, level) = (play.name_of(id), play.character(id)?.original().level());
    if !can_turn(play, play.character(id)?) {
        refuse!("Only a cleric who is not chaotic can turn undead, and {name} is not one.");
    }
    play.must_be_able(id, "turn undead")?;
    let undead = undead_of_kinds(play, id, args.ids(Param::TARGETS));
    let Some(&(weakest_row, first)) = undead.first() else {
        refuse!("None of those are undead that are still here.")
    };
    if combat::turning(level, weakest_row) == Turning::Impossible {
        refuse!("A cleric of level {level} cannot turn {}.", play.name_of(first));
    }
    play.begin_fight();
    let mut affected = undead.into_iter().map(|(_, id)| id).collect_vec();
    let TurningAttempt { roll, count } = attempt_turning(play, id, level, &mut affected)?;
    let arithmetic = roll.map_or("no roll needed".into(), |(verdict, needs)| {
        format!("2d6: {}, and {needs} is needed", Sum::default().describe_test(verdict))
    });
    if affected.is_empty() {
        tell!(play, "{} fails to turn them.", id).detail(&arithmetic);
    }
    for (destroys, verb) in [(true, "destroys"), (false, "turns")] {
        let ids = affected
            .iter()
            .copied()
            .filter(|id| (play.status(*id) == Status::Dead) == destroys)
            .collect_vec();
        if !ids.is_empty() {
            tell!(play, "{} {verb} {}.", id, ids).detail(&arithmetic).detail(format!("up to {count} on 2d6"));
        }
    }
    Ok(())
}
