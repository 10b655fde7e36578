//! Turning undead.

use super::{
    Original,
    combat::{self, Turning},
};
use crate::{
    content::{Monster, MonsterKind},
    language::prelude::*,
    model::{Alignment, Exit},
};

pub const UNDEAD: [&str; 8] =
    ["Skeleton", "Zombie", "Ghoul", "Wight", "Wraith", "Mummy", "Spectre", "Vampire"];

pub(super) fn commands() -> Vec<Command<Original>> {
    let help = "A cleric turns or destroys 2d6 undead of the kinds named.";
    vec![
        Command::new(Group::Fight, "turn-undead", &[Param::CHARACTER, Param::TARGETS], help, turn_undead)
            .key('T')
            .when(When::InFight),
    ]
}

/// Its row of the table. An undead that is not on it counts as the one with its hit dice.
pub fn row(monster: &Monster) -> Option<i64> {
    let listed = UNDEAD.iter().position(|name| *name == monster.name).map(|row| row as i64);
    (monster.kind == MonsterKind::Undead).then(|| listed.unwrap_or(monster.hit_dice().dice().min(7)))
}

impl Campaign<Original> {
    pub fn can_turn(&self, character: &Character<Original>) -> bool {
        self.class_of(character).turns_undead && character.alignment != Some(Alignment::Chaos)
    }
}

fn turn_undead(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let (name, level) = (play.name_of(id), play.character(id)?.build.level());
    if !play.can_turn(play.character(id)?) {
        refuse!("Only a cleric who is not chaotic can turn undead, and {name} is not one.");
    }
    play.must_be_able(id, "turn undead")?;
    let named = args.ids(Param::TARGETS);
    let kinds: std::collections::BTreeSet<_> =
        named.iter().filter_map(|id| Some(&play.monster(*id)?.monster.name)).collect();
    let of_kind = |id: Id| {
        Some((
            row(&play.monster(id).filter(|foe| kinds.contains(&foe.monster.name))?.monster)?,
            !named.contains(&id),
            id,
        ))
    };
    // The weakest go first, and of those the ones named.
    let mut undead: Vec<_> = play.on_side(Side::Foes).into_iter().filter_map(of_kind).collect();
    undead.sort();
    let Some(&(weakest, _, first)) = undead.first() else {
        refuse!("None of those are undead that are still here.")
    };
    if combat::turning(level, weakest) == Turning::Impossible {
        refuse!("A cleric of level {level} cannot turn {}.", play.name_of(first));
    }
    // One roll serves every kind that needs one.
    let numbers = undead.iter().map(|(row, ..)| combat::turning(level, *row));
    let easiest = numbers
        .filter_map(|turning| if let Turning::Needs(needs) = turning { Some(needs) } else { None })
        .min();
    let (roll, working) = match easiest {
        Some(needs) => {
            let verdict = play.test(
                Hand::Of(id),
                &format!("{name}'s turning"),
                Test { pool: combat::TURNING_DICE, bonus: 0, needs },
            )?;
            let roll = verdict.natural.unwrap_or(if verdict.passed { needs } else { 0 });
            (roll, format!("2d6: {}, and {needs} is needed", Sum::default().judged(verdict)))
        }
        None => (0, "no roll needed".to_owned()),
    };
    play.begin_fight();
    let mut affected = Vec::new();
    for (row, _, target) in undead {
        let turning = combat::turning(level, row);
        affected.extend(turning.works_on(roll).then_some((target, turning == Turning::Destroys)));
    }
    if affected.is_empty() {
        tell!(play, "{} fails to turn them.", id).detail(working);
        return Ok(());
    }
    let count = play.throw(Hand::Of(id), "How many are turned", combat::NUMBER_TURNED)?.total;
    affected.truncate(count as usize);
    for (destroys, verb) in [(true, "destroys"), (false, "turns")] {
        let ids: Vec<Id> =
            affected.iter().filter(|(_, destroyed)| *destroyed == destroys).map(|(id, _)| *id).collect();
        for &target in &ids {
            if destroys {
                play.slay(target, "turning")?
            } else {
                play.combatant_mut(target)?.exit = Some(Exit::Fled)
            }
        }
        if !ids.is_empty() {
            tell!(play, "{} {verb} {}.", id, ids).detail(&working).detail(format!("up to {count} on 2d6"));
        }
    }
    Ok(())
}
