//! What befalls a creature apart from weapons: conditions, morale, breath and energy drain.

use crate::{
    content::{Breath, Modifiers, Monster, Pace, Span, tidy_name},
    engine::{MORALE_DICE, breathe_on, stands_firm},
    language::prelude::*,
    model::{Effect, Ends, Exit},
};

const NAME: Param = Param::phrase("NAME", "Which condition?");
const PRESENT: Param = Param::listed("NAME", "End which?");
const WAVERING: Param = Param::many("WHO", Among::Foes, "Whose morale?");
const CORNERED: Param = Param::flag("cornered");
const LEVELS: Param = Param::amount("N", "How many levels?");

/// Conditions that stop a creature from acting, and count as its defeat.
const HELPLESS: [&str; 7] = ["asleep", "held", "paralysed", "paralyzed", "petrified", "charmed", "captured"];
/// Conditions that only stop it from acting.
const DAZED: [&str; 2] = ["stunned", "confused"];

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Fight,
            "effect",
            &[Param::CREATURES, NAME, Param::SPAN.optional()],
            "Put any named condition on anyone.",
            effect,
        )
        .fields(["ac", "attack", "saves", "helpless"])
        .key('s')
        .suggest(|_, _| {
            let helpless = HELPLESS
                .iter()
                .chain(&DAZED)
                .filter(|name| **name != "paralyzed")
                .map(|name| Choice::new(name, "cannot act"));
            helpless
                .chain(["poisoned", "prone", "hasted", "slowed"].map(|name| Choice::new(name, "")))
                .collect()
        }),
        Command::new(
            Group::Fight,
            "clear",
            &[Param::CREATURES, PRESENT],
            "End a condition or a spell.",
            clear,
        )
        .suggest(|campaign, args| {
            let effects = args
                .actor()
                .and_then(|id| campaign.creature(id).ok())
                .into_iter()
                .flat_map(|one| &one.effects().0);
            effects.map(|effect| Choice::new(&effect.name, effect.left(campaign.clock))).collect()
        }),
        Command::new(
            Group::Fight,
            "morale",
            &[WAVERING, CORNERED, Param::ADJUST],
            "Check morale, with one roll for all named.",
            |play, args| check_morale(play, args.ids(WAVERING), args.adjust()?, args.has(CORNERED)),
        )
        .key('R'),
        Command::new(
            Group::Fight,
            "breathe",
            &[Param::CREATURE, Param::TARGETS],
            "Use a dragon's breath.",
            breathe,
        )
        .when(When::InFight),
        Command::new(
            Group::Hazards,
            "drain",
            &[Param::CHARACTERS, LEVELS],
            "Drain levels. hd= is the monster's hit dice.",
            drain,
        )
        .fields(["hd"]),
    ]
}

fn effect<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let name = tidy_name(args.text(NAME))?;
    if args.words(NAME).iter().any(|word| !word.quoted && word.text.parse::<Expr>().is_ok()) {
        refuse!("A duration is a number and a unit, after the name, as in: poisoned 3 rounds");
    }
    let folded = words::fold(&name);
    let modifiers = Modifiers {
        ac: args.field("ac")?.unwrap_or_default(),
        attack: args.field("attack")?.unwrap_or_default(),
        saves: args.field("saves")?.unwrap_or_default(),
        helpless: args
            .field::<Switch>("helpless")?
            .map_or(HELPLESS.contains(&folded.as_str()), |switch| switch.0),
        dazed: DAZED.contains(&folded.as_str()),
        pace: Pace::ALL
            .iter()
            .copied()
            .find(|pace| folded.strip_prefix(pace.word()).is_some_and(|end| ["", "d", "ed"].contains(&end))),
        ..Modifiers::default()
    };
    let usual = ["1 round", "1 turn", "1 hour"].map(|span| Choice::new(span, ""));
    let span = match args.text(Param::SPAN) {
        "" => {
            play.offer("For how long?", [&[Choice::pass("Until cleared", "")], &usual[..]].concat(), true)?
        }
        span => Some(span.to_owned()),
    };
    let seconds =
        span.map(|span| play.seconds(Hand::Referee, "Duration", &span.parse::<Span>()?)).transpose()?;
    let ends = seconds.map_or(Ends::WhenCleared, |seconds| Ends::At(play.clock.after(seconds)));
    play.afflict(args.ids(Param::CREATURES), &Effect { name, ends, modifiers, ..Effect::default() })
}

fn clear<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let ids = args.ids(Param::CREATURES);
    let present = ids.iter().filter_map(|id| play.creature(*id).ok()).flat_map(|one| &one.effects().0);
    let names: std::collections::BTreeSet<_> = present.map(|effect| effect.name.clone()).collect();
    let name = words::find("effect on them", args.text(PRESENT), names)?;
    let mut freed = Vec::new();
    for &id in ids {
        if !play.effects_mut(id)?.take(|effect| effect.name == name).is_empty() {
            freed.push(id);
        }
    }
    tell!(play, "Ended for {}: {name}.", freed);
    Ok(())
}

/// Those who fail flee, or surrender if they are cornered.
pub fn check_morale<R: Rules>(play: &mut Play<R>, ids: &[Id], adjust: i64, cornered: bool) -> Played {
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
    let roll = play.throw(Hand::Referee, "Morale", MORALE_DICE)?.total;
    let mut outcomes = std::collections::BTreeMap::<(bool, String), Vec<Id>>::new();
    for id in checking {
        let bonus = play.morale_of(id).unwrap_or_default().plus(adjust, "referee");
        outcomes.entry((stands_firm::<R>(roll, bonus.total()), bonus.after(roll))).or_default().push(id);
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
        .detail(format!("2d6: {working}, and {} is needed", R::MORALE));
    }
    Ok(())
}

fn breathe<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CREATURE)?;
    play.must_be_able(id, "breathe")?;
    let name = play.name_of(id);
    let Some(foe) = play.monster_mut(id).filter(|foe| foe.monster.breath.is_some()) else {
        refuse!("{name} has no breath weapon.")
    };
    foe.breaths_used.shift(1);
    let foe = foe.clone();
    let left = Monster::BREATHS_A_DAY - foe.breaths_used.get();
    if left < 0 {
        play.refuse_unless_overruled(format!("{name} has used its three breaths for the day."))?;
    }
    if !R::draws_breath(play, id)? {
        return Ok(());
    }
    let breath = foe.monster.breath.iter().map(Breath::to_string).collect::<String>();
    tell!(play, "{} breathes {breath}.", id).detail(format!("{} left today", left.max(0)));
    args.ids(Param::TARGETS).iter().try_for_each(|target| breathe_on(play, id, *target))
}

fn drain<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let levels = Level::try_from(play.amount(Hand::Referee, "Levels drained", args.text(LEVELS))?.total)?;
    let hit_dice = args.field::<Level>("hd")?.map(Level::get);
    for &id in args.ids(Param::CHARACTERS) {
        play.must_be_alive(id, "be drained")?;
        "energy drain".clone_into(&mut play.character_mut(id)?.hurt_by);
        R::drain(play, id, levels.get(), hit_dice)?;
    }
    Ok(())
}
