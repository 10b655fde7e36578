//! Morale checks.

use crate::{
    engine::{MORALE_DICE, stands_firm},
    language::prelude::*,
    model::Exit,
};

const WAVERING: Param<Who> = Param::many("who", Among::Foes, "Whose morale?");
pub const CORNERED: Param<Flag> = Param::flag("cornered");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Fight,
            "morale",
            &[&WAVERING, &CORNERED, &Param::ADJUST],
            "Check morale, with one roll for all named.",
            |play, args| {
                check_morale(play, args.ids(WAVERING), Nerve::AsPrinted, args.adjust()?, args.has(CORNERED))
            },
        )
        .key('R', &[(Spot::Fight, 10), (Spot::Crowd, 7)]),
    ]
}

/// What a morale roll is judged against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nerve {
    /// A stat line's morale if it has one, and otherwise the rule set's.
    AsPrinted,
    /// This total, whatever a stat line says.
    Needing(i64),
}

/// Those who fail flee, or surrender if they are cornered.
pub fn check_morale<R: Rules>(
    play: &mut Play<R>,
    ids: &[Id],
    nerve: Nerve,
    adjust: i64,
    cornered: bool,
) -> Played {
    let able: Vec<Id> = ids.iter().copied().filter(|id| play.can_act(*id)).collect();
    if let ([], [first, ..]) = (&able[..], ids) {
        play.must_be_able(*first, "check morale")?;
    }
    let (checking, fearless): (Vec<Id>, Vec<Id>) =
        able.into_iter().partition(|id| play.morale_of(*id).is_some());
    if !fearless.is_empty() {
        tell!(play, "No morale check for {}: they never check.", fearless).secret();
    }
    if checking.is_empty() {
        return Ok(());
    }
    let roll = play.throw(Hand::Referee, Why("morale", "Morale"), MORALE_DICE)?.total;
    let needs = match nerve {
        Nerve::AsPrinted => R::MORALE,
        Nerve::Needing(total) => total,
    };
    let mut outcomes = std::collections::BTreeMap::<(bool, String), Vec<Id>>::new();
    for id in checking {
        let bonus = play.morale_of(id).unwrap_or_default().plus(adjust, "referee");
        let printed =
            play.monster(id).and_then(|foe| foe.monster.morale).filter(|_| nerve == Nerve::AsPrinted);
        let working = match printed {
            Some(morale) => format!("{roll}, and over {} flees", bonus.after(morale.get())),
            None => format!("{}, and {needs} is needed", bonus.after(roll)),
        };
        outcomes.entry((stands_firm(roll, bonus.total(), printed, needs), working)).or_default().push(id);
    }
    for ((holds, working), ids) in outcomes {
        let exit = if cornered { Exit::Surrendered } else { Exit::Fled };
        for id in ids.iter().filter(|_| !holds) {
            if let Ok(combatant) = play.combatant_mut(*id) {
                combatant.exit = Some(exit);
            }
        }
        if holds {
            tell!(play, "Morale holds for {}.", ids)
        } else {
            tell!(play, "Morale breaks: {} {exit}.", ids)
        }
        .detail(format!("2d6: {working}"));
    }
    Ok(())
}
