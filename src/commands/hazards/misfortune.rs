//! Traps and the like: what follows `or` in a save, and `kill`.

use crate::{
    commands::party::health::CAUSE,
    content::{Misfortune, Span, quantity},
    engine::{Agent, Beat, befall},
    language::{AnyCondition, Reading, prelude::*, quote, reader},
};

pub const OR: Param<Outcome> = Param::phrase("outcome", "").after("or").optional();

reader! {
    /// `dies`, damage with an optional `half`, or a condition with an optional time.
    Outcome => Misfortune,
    |reading| read(reading),
    |misfortune, _| match misfortune {
        Misfortune::Dies | Misfortune::Falls => "dies".into(),
        Misfortune::Damage { dice, half } => format!("{dice}{}", if *half { " half" } else { "" }),
        Misfortune::Condition { condition, lasts } => quote(&condition.name) + &lasts.as_ref().map(|span| format!(" {span}")).unwrap_or_default(),
    }
}

fn read<R: Rules>(reading: &mut Reading<R>) -> Result<Misfortune, Refusal> {
    let raw = reading.raw.clone();
    let text = words::without(&raw, &["be", "is", "take", "takes", "suffer", "suffers", "fall", "falls"]);
    if ["dies", "die", "death", "dead"].contains(&words::fold(text).as_str()) {
        return Ok(Misfortune::Dies);
    }
    reading.remark_on_ranges(text);
    let mut splits = [text.len()]
        .into_iter()
        .chain(text.rmatch_indices(' ').map(|(at, _)| at).take(12))
        .map(|at| text.split_at(at));
    let is_about_damage = |rest: &str| {
        rest.split([' ', ',']).all(|word| {
            word.is_empty() || words::has_word(word, &["half", "damage", "hp", "for", "on", "a", "save"])
        })
    };
    let damage = splits.clone().find_map(|(dice, rest)| {
        Some((quantity(dice.trim_end_matches(',')).ok().filter(|_| is_about_damage(rest))?, rest))
    });
    if let Some((dice, rest)) = damage {
        return Ok(Misfortune::Damage { dice, half: words::has_word(rest, &["half"]) });
    }
    let timed = splits
        .by_ref()
        .filter_map(|(name, span)| Some((name, words::without(span, &["for"]).parse::<Span>().ok()?)))
        .last();
    let (name, lasts) = timed.map_or((text, None), |(name, span)| (name, Some(span)));
    Ok(Misfortune::Condition { condition: reading.part::<AnyCondition>(name)?, lasts })
}

/// Applies the line's outcome, if it has one, to someone who has just rolled their save.
pub fn follow<R: Rules>(play: &mut Play<R>, args: &Args, id: Id, saved: bool) -> Played {
    args.opt(OR)?
        .map_or(Ok(()), |misfortune| befall(play, id, &misfortune, saved, Agent { by: None, peril: None }))
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![Command::new(
        Group::Hazards,
        "kill",
        &[&Param::CREATURES, &CAUSE],
        "Kill outright, with no save.",
        |play, args| {
            let cause = args.opt(CAUSE)?.map_or_else(|| "a sudden doom".into(), |blame| blame.told(play));
            for &id in args.ids(Param::CREATURES) {
                play.must_be_alive(id, "be killed")?;
                play.slay(id, &cause)?;
                play.tell(Beat::Slain(id));
            }
            Ok(())
        },
    )]
}
