//! Declares `morale`, and holds the morale check that a rule set's own commands use too.

use crate::core::{
    engine::{MORALE_DICE, stands_firm},
    language::prelude::*,
    model::Exit,
};

const CHECKED: Param<Who> = Param::many("who", Among::Foes, "Whose morale?");
pub const CORNERED: Param<Flag> = Param::flag("cornered");

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Fight,
            "morale",
            &[&CHECKED, &CORNERED, &Param::ADJUST],
            "Check morale, with one roll for all named.",
            morale,
        )
        .key('R', &[(HintContext::Fight, 10), (HintContext::Crowd, 7)]),
    ]
}

/// What a morale roll is judged against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoraleTarget {
    /// The morale in the monster's stat line if it has one, and otherwise the rule set's target.
    AsPrinted,
    /// The roll must reach this total, whatever a stat line says.
    Needing(i64),
}

fn morale(play: &mut Play, args: &Args) -> Played {
    check_morale(play, args.ids(CHECKED), MoraleTarget::AsPrinted, args.adjust()?, args.has(CORNERED))
}

/// Makes one morale roll for all the creatures. Those who fail flee, or surrender if they are cornered.
pub fn check_morale(
    play: &mut Play,
    ids: &[Id],
    target: MoraleTarget,
    adjust: i64,
    cornered: bool,
) -> Played {
    let able = ids.iter().copied().filter(|id| play.can_act(*id)).collect_vec();
    // Creatures who cannot act are skipped. If none can, the first one's reason is the refusal.
    if able.is_empty()
        && let Some(first) = ids.first()
    {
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
    let roll = play.throw(RolledBy::Referee, RollPurpose("morale", "Morale"), MORALE_DICE)?.total;
    let needed = match target {
        MoraleTarget::AsPrinted => play.rules.morale_target(),
        MoraleTarget::Needing(total) => total,
    };
    // Creatures with the same result and the same arithmetic are told of in one line.
    let mut outcomes = SortedMap::<(bool, String), Vec<Id>>::new();
    for id in checking {
        let bonus = play.morale_of(id).unwrap_or_default().plus(adjust, "referee");
        let printed = match target {
            MoraleTarget::AsPrinted => play.monster(id).and_then(|foe| foe.monster.morale),
            MoraleTarget::Needing(_) => None,
        };
        let arithmetic = match printed {
            Some(morale) => format!("{roll}, and over {} flees", bonus.describe_added_to(morale.get())),
            None => format!("{}, and {needed} is needed", bonus.describe_added_to(roll)),
        };
        outcomes.get_or_default((stands_firm(roll, bonus.total(), printed, needed), arithmetic)).push(id);
    }
    let exit = if cornered { Exit::Surrendered } else { Exit::Fled };
    for ((holds, arithmetic), ids) in outcomes {
        let detail = format!("2d6: {arithmetic}");
        if holds {
            tell!(play, "Morale holds for {}.", ids).detail(detail);
            continue;
        }
        for &id in &ids {
            if let Ok(combatant) = play.combatant_mut(id) {
                combatant.exit = Some(exit);
            }
        }
        tell!(play, "Morale breaks: {} {exit}.", ids).detail(detail);
    }
    Ok(())
}
