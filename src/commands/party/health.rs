//! Damage, healing, rest and experience.

use crate::{
    content::{DAY, HOUR, Span, duration},
    engine,
    language::prelude::*,
    model::Rest,
};

const DAMAGE: Param = Param::amount("N", "How much?");
const HALF: Param = Param::flag("half");
const BURNING: Param = Param::one_of(&["fire", "acid"], "").optional();
const CAUSE: Param = Param::phrase("CAUSE", "").after("by").optional();
const XP: Param = Param::amount("N", "How much XP?");
const NIGHT: i64 = 8 * HOUR;

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Party,
            "damage",
            &[Param::CREATURES, DAMAGE, HALF, BURNING, CAUSE],
            "Deal damage.",
            damage,
        )
        .key('d')
        .in_sight(),
        Command::new(Group::Party, "heal", &[Param::CREATURES, DAMAGE], "Mend wounds.", heal)
            .key('h')
            .in_sight(),
        Command::new(
            Group::Party,
            "rest",
            &[Param::CHARACTERS.optional(), Param::SPAN.optional()],
            "Rest for a night, or for full days. Everyone, unless told.",
            rest,
        )
        .key('r'),
        Command::new(Group::Party, "xp", &[Param::CHARACTERS, XP], "Award experience to each one named.", xp)
            .key('x')
            .usually("party"),
    ]
}

fn damage<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let rolled = play.amount(Hand::Referee, "Damage", args.text(DAMAGE))?;
    let (amount, working) = (rolled.total, rolled.to_string());
    for &id in args.ids(Param::CREATURES) {
        let cause = if args.has(CAUSE) { args.text(CAUSE).to_owned() } else { likely_cause(play, id) };
        let harm =
            Harm { amount, working: working.clone(), cause, hit: true, by: None, burns: args.has(BURNING) };
        play.hurt(id, &harm.halved_if(args.has(HALF)))?;
    }
    Ok(())
}

/// Typed damage in a fight is put down to the foes that the players can see.
fn likely_cause<R: Rules>(campaign: &Campaign<R>, id: Id) -> String {
    let places = campaign.opponents(id).into_iter().filter_map(|foe| campaign.combatant(foe));
    let kinds: std::collections::BTreeSet<_> = places
        .filter(|combatant| !combatant.hidden && !combatant.kind.is_empty())
        .map(|combatant| &combatant.kind)
        .collect();
    listed(kinds.into_iter().take(3), "or")
}

fn heal<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let rolled = play.amount(Hand::Players, "Healing", args.text(DAMAGE))?;
    args.ids(Param::CREATURES).iter().try_for_each(|id| engine::heal(play, *id, &rolled))
}

fn rest<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let days = if args.has(Param::SPAN) {
        let seconds = play.seconds(Hand::Referee, "Rest", &args.parse::<Span>(Param::SPAN)?)?;
        if seconds != NIGHT && (seconds == 0 || seconds % DAY != 0) {
            refuse!("A rest is one night, or whole days, as in: rest 2 days. To pass other time, use wait.");
        }
        seconds / DAY
    } else {
        0
    };
    rest_for(play, args.ids(Param::CHARACTERS), days)
}

/// No days is one night, and no names is everyone.
pub fn rest_for<R: Rules>(play: &mut Play<R>, named: &[Id], days: i64) -> Played {
    if play.fight.is_some() {
        play.refuse_unless_overruled("Nobody can rest in a fight. Close it with end.")?;
    }
    named.iter().try_for_each(|id| play.must_be_alive(*id, "rest"))?;
    let ids =
        if named.is_empty() { play.living(&[Standing::Present, Standing::Absent]) } else { named.to_vec() };
    let before = ids.iter().map(|id| play.condition(*id)).collect::<Played<Vec<_>>>()?;
    let (rest, length) = if days == 0 { (Rest::Night, NIGHT) } else { (Rest::Day, DAY) };
    for _ in 0..days.max(1) {
        play.pass(length)?;
        for &id in &ids {
            if play.character(id)?.is_alive() {
                let now = play.now();
                play.build_mut(id)?.rest(rest, now);
            }
        }
    }

    let span = if days == 0 { "A night".to_owned() } else { duration(days * DAY) };
    match named {
        [] => tell!(play, "{span} of rest for everyone. It is {}.", play.clock.date()),
        _ => tell!(play, "{span} of rest for {}. It is {}.", named, play.clock.date()),
    };
    for (id, before) in ids.into_iter().zip(before) {
        let vitals = play.vitals(id)?;
        if play.condition(id)? != before {
            play.report(id, "recovers", &format!("was {before}"))?;
        } else if vitals.hp < vitals.max_hp {
            play.report(id, "is no better yet", "")?;
        }
    }
    Ok(())
}

fn xp<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let rolled = play.amount(Hand::Referee, "XP", args.text(XP))?;
    award(play, args.ids(Param::CHARACTERS), rolled.total, &rolled.to_string())
}

/// Gives each the whole amount, and says who has earned a level.
pub fn award<R: Rules>(play: &mut Play<R>, ids: &[Id], xp: i64, working: &str) -> Played {
    let each = if ids.len() > 1 { " each" } else { "" };
    tell!(play, "{xp} XP{each} for {}.", ids).detail(working).topic(Topic::Xp);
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
