//! Who comes into a fight, who leaves it, and who is seen.

use super::muster;
use crate::{
    language::prelude::*,
    model::{Combatant, Exit, MOST_COMBATANTS},
};

const VEILED: Param<Who> = Param::many("who", Among::Anything, "Who?");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let in_fight = |name, help, run| {
        Command::new(Group::Fight, name, &[&Param::CREATURES], help, run).when(When::InFight)
    };
    vec![
        in_fight("join", "Bring someone into the fight, or back into it.", join),
        in_fight("sit-out", "Leave characters out of this fight and its XP.", sit_out),
        in_fight("flee", "Mark as fled.", |play, args| leave(play, args, Exit::Fled)),
        in_fight("surrender", "Mark as surrendered or captured.", |play, args| {
            leave(play, args, Exit::Surrendered)
        }),
        Command::new(
            Group::Fight,
            "hide",
            &[&VEILED],
            "Keep foes or caches off the players' screen.",
            |play, args| veil(play, args, true),
        ),
        Command::new(
            Group::Fight,
            "reveal",
            &[&VEILED],
            "Show hidden foes or caches to the players.",
            |play, args| veil(play, args, false),
        ),
    ]
}

fn join<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let mut newcomers = Vec::new();
    for &id in args.ids(Param::CREATURES) {
        play.must_be_alive(id, "join")?;
        let fight = play.fight_mut()?;
        let full = fight.order.len() >= MOST_COMBATANTS;
        match fight.combatant_mut(id) {
            Some(combatant) => combatant.exit = None,
            None if full => refuse!("A fight holds at most {MOST_COMBATANTS} combatants."),
            None => {
                fight.order.push(Combatant::new(id, Side::Party, String::new(), false));
                play.character_mut(id)?.standing = Standing::Present;
                newcomers.push(id);
            }
        }
    }
    let unnoticed = play.is_fight_unnoticed();
    tell!(play, "In the fight: {}.", args.ids(Param::CREATURES)).secret_if(unnoticed);
    play.take_places(&newcomers)
}

fn sit_out<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    for &id in args.ids(Param::CREATURES) {
        if play.combatant_mut(id)?.side == Side::Foes {
            refuse!("{} is a foe. Use flee or remove.", play.name_of(id));
        }
        play.withdraw(id)?;
    }
    let unnoticed = play.is_fight_unnoticed();
    tell!(play, "Sitting this fight out: {}.", args.ids(Param::CREATURES)).secret_if(unnoticed);
    Ok(())
}

fn leave<R: Rules>(play: &mut Play<R>, args: &Args, exit: Exit) -> Played {
    let is_left = |id: &Id| {
        exit == Exit::Fled && !play.anyway && play.side(*id) == Side::Party && play.traits(*id).helpless
    };
    let (left, going): (Vec<Id>, Vec<Id>) = args.ids(Param::CREATURES).iter().copied().partition(is_left);
    if going.is_empty() {
        return Err(Refusal::Supplies(format!("{} cannot flee while helpless.", play.names_of(&left))).into());
    }
    for &id in &going {
        play.must_be_alive(id, "leave")?;
        play.combatant_mut(id)?.exit = Some(exit);
    }
    tell!(play, "{} {exit}.", going);
    if !left.is_empty() {
        tell!(play, "Helpless, and left behind: {}.", left).topic(Topic::Warning);
    }
    Ok(())
}

fn veil<R: Rules>(play: &mut Play<R>, args: &Args, hidden: bool) -> Played {
    let ids = args.ids(VEILED);
    for &id in ids {
        if play.side(id) == Side::Party {
            refuse!("{} is one of the party, and only foes and caches can be hidden.", play.name_of(id));
        }
        match play.caches.get_mut(&id) {
            Some(cache) => cache.hidden = hidden,
            None => play.combatant_mut(id)?.hidden = hidden,
        }
    }
    if play.fight.is_some() {
        muster::name_for_players(play, ids)?;
    }
    tell!(play, "{}: {}.", if hidden { "Hidden" } else { "Revealed" }, ids);
    Ok(())
}
