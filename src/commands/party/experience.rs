//! Awarding experience.

use crate::language::{Whom, prelude::*};

const XP: Param<Quantity> = Param::amount("xp", "How much XP?");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Party,
            "xp",
            &[&Param::CHARACTERS, &XP],
            "Award experience to each one named.",
            xp,
        )
        .small(&["xp", "experience", "points", "each"])
        .key('x', &[(Spot::Character, 8)])
        .usually("party"),
    ]
}

fn xp<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let rolled = play.amount(Hand::Referee, Why("xp", "XP"), &args.get(XP)?)?;
    let named = args.get(Param::CHARACTERS)?;
    let mut earners = args.ids(Param::CHARACTERS).to_vec();
    earners.retain(|id| !play.is_hireling(*id) || named.contains(&Whom::One(*id)));
    if earners.is_empty() {
        refuse!("Only hirelings are here, and they earn no XP.");
    }
    for &id in &earners {
        if play.is_hireling(id) {
            play.refuse_unless_overruled(format!("{} is a hireling, and earns no XP.", play.name_of(id)))?;
        }
    }
    award(play, &earners, rolled.total, &rolled.to_string())
}

/// Gives each the whole amount, and says who has earned a level.
pub fn award<R: Rules>(play: &mut Play<R>, ids: &[Id], xp: i64, working: &str) -> Played {
    let each = if ids.len() > 1 { " each" } else { "" };
    tell!(play, "{xp} XP{each} for {}.", ids).detail(working).topic(Topic::Xp).xp = Some(Amount::clamped(xp));
    let (mut earners, mut restarts) = (Vec::new(), false);
    for &id in ids {
        play.must_be_alive(id, "earn XP")?;
        if play.character(id)?.standing == Standing::Absent {
            play.refuse_unless_overruled(format!(
                "{} is absent, and earns nothing until present again.",
                play.name_of(id)
            ))?;
        }
        let before = R::summary(play, play.character(id)?);
        R::award(play, id, xp)?;
        let after = R::summary(play, play.character(id)?);
        earners.extend((after.levels_earned > before.levels_earned).then_some(id));
        restarts |= after.xp < before.xp + xp;
    }
    if !earners.is_empty() {
        tell!(play, "{} {} earned a level.", earners, if earners.len() > 1 { "have" } else { "has" })
            .topic(Topic::Xp)
            .detail(if restarts { "XP starts again for the next" } else { "" });
    }
    Ok(())
}
