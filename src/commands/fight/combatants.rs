//! Who comes into a fight, who leaves it, and who is seen.

use super::muster;
use crate::{
    language::{Whom, prelude::*},
    model::{Exit, Rank},
};

const RANK: Param<Rank> = Param::one_of("rank", Rank::WORDS, "Which rank?");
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
            "rank",
            &[&Param::CREATURES, &RANK],
            "Stand in the front rank or the second. Foes strike the front.",
            rank,
        )
        .small(&["rank"]),
        Command::new(
            Group::Fight,
            "hide",
            &[&VEILED],
            "Keep foes, NPCs or caches off the players' screen.",
            |play, args| veil(play, args, true),
        ),
        Command::new(
            Group::Fight,
            "reveal",
            &[&VEILED],
            "Show hidden foes, NPCs or caches to the players.",
            |play, args| veil(play, args, false),
        ),
    ]
}

fn join<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let mut joining = args.ids(Param::CREATURES).to_vec();
    // Elsewhere `party` is only those on the field, who have no need to join.
    if args.get(Param::CREATURES)?.contains(&Whom::Party) {
        let missing: Vec<Id> = play.fighting_party().into_iter().filter(|id| !joining.contains(id)).collect();
        joining.extend(missing);
    }
    let mut newcomers = Vec::new();
    for &id in &joining {
        play.must_be_alive(id, "join")?;
        match play.fight_mut()?.combatant_mut(id) {
            Some(combatant) => combatant.exit = None,
            None => {
                muster::admit(play, id)?;
                newcomers.push(id);
            }
        }
    }
    let unnoticed = play.is_fight_unnoticed();
    tell!(play, "In the fight: {}.", joining).secret_if(unnoticed);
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
        if play.is_friend(id) {
            refuse!(
                "{} is one of the party, and only foes, NPCs and caches can be hidden.",
                play.name_of(id)
            );
        }
        let Campaign { caches, npcs, fight, .. } = &mut play.campaign;
        let place = fight.as_mut().and_then(|fight| fight.combatant_mut(id)).map(|one| &mut one.hidden);
        let kept = caches
            .get_mut(&id)
            .map(|cache| &mut cache.hidden)
            .or(npcs.get_mut(&id).map(|npc| &mut npc.hidden));
        place.into_iter().chain(kept).for_each(|flag| *flag = hidden);
    }
    if play.fight.is_some() {
        muster::name_for_players(play, ids)?;
    }
    tell!(play, "{}: {}.", if hidden { "Hidden" } else { "Revealed" }, ids);
    Ok(())
}

fn rank<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (ids, rank) = (args.ids(Param::CREATURES), args.get(RANK)?);
    for &id in ids {
        match play.monster_mut(id) {
            Some(foe) => foe.rank = rank,
            None => play.build_mut(id)?.set_rank(rank),
        }
    }
    tell!(play, "In the {rank} rank: {}.", ids);
    Ok(())
}
