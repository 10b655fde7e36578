//! `end`: closing a fight, and its award.

use crate::{commands::party::experience, engine::Kinds, language::prelude::*};

pub const END: &str = "end";
const XP: Param<Amount> = Param::field("xp");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Fight, END, &[&XP], "Close the fight and award XP.", end)
            .key('E', &[(Spot::Fight, 5), (Spot::Crowd, 4)])
            .opens(Opens::Nothing)
            .small(&["the", "fight", "combat"])
            .when(When::InFight),
    ]
}

fn end<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let fight = play.fight()?.clone();
    let on = |side| fight.order.iter().filter(move |one| one.side == side).map(|one| one.id);
    let defeated: Vec<Id> = on(Side::Foes).filter(|id| play.is_defeated(*id)).collect();
    // An award for the hidden would tell the players what they had missed.
    let (seen, unseen): (Vec<Id>, Vec<Id>) = defeated.iter().partition(|id| play.is_seen(**id));
    let worth_of = |ids: &[Id]| {
        Ok::<_, Refusal>(R::encounter_xp(
            &ids.iter().map(|id| play.hit_dice(*id)).collect::<Result<Vec<_>, _>>()?,
        ))
    };
    let (worth, with_unseen) = (worth_of(&seen)?, worth_of(&defeated)?.total());
    let earners: Vec<Id> = on(Side::Party).filter(|id| play.status(*id).is_alive()).collect();
    let changed = match args.opt(XP)? {
        None if with_unseen > 0 || defeated.len() < on(Side::Foes).count() => {
            let why =
                if worth.total() > 0 { worth.to_string() } else { "and some foes are still standing".into() };
            let usual = Choice::pass(&worth.total().to_string(), &format!("XP each, {why}"));
            let with_hidden = (with_unseen > worth.total())
                .then(|| Choice::new(Amount::clamped(with_unseen), "XP each, counting the hidden"));
            let ask = Ask::new(
                "End the fight with this award, or type another",
                [usual].into_iter().chain(with_hidden),
            );
            play.offer("award", ask.or_typed())?
        }
        typed => typed,
    };
    let xp = changed.map_or(worth.total(), Amount::get);
    let unnoticed = !fight.is_noticed() && on(Side::Foes).next().is_some();
    tell!(play, "The fight ends in round {}: {} defeated.", fight.round, Kinds(&defeated))
        .topic(Topic::Fight)
        .secret_if(unnoticed);
    if changed.is_none() && with_unseen > xp {
        tell!(play, "No XP for {}, still hidden. To count them, undo and use: end xp={with_unseen}", unseen)
            .topic(Topic::Warning);
    }
    play.fight = None;
    on(Side::Foes).for_each(|id| play.remove(id));
    if xp > 0 && !earners.is_empty() {
        let working = if xp == worth.total() { worth.to_string() } else { "the referee's award".into() };
        experience::award(play, &earners, xp, &working)?;
    }
    Ok(())
}
