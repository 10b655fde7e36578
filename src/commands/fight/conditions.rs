//! Putting conditions on creatures, and ending them.

use std::collections::BTreeSet;

use crate::{
    content::{Condition, Modifiers, Span, Unit},
    language::{AnyCondition, prelude::*, quote_list, reader},
    model::{Effect, Ends},
};

const CONDITION: Param<AnyCondition> = Param::phrase("condition", "Which condition?").labelled("NAME");
const PRESENT: Param<Borne> = Param::listed("effect", "End which?").labelled("NAME");
const AC: Param<Bonus> = Param::field("ac");
const ATTACK: Param<Bonus> = Param::field("attack");
const SAVES: Param<Bonus> = Param::field("saves");
const HELPLESS: Param<Switch> = Param::field("helpless");

reader! {
    /// The name of an effect on one of those named.
    Borne => String,
    |reading| {
        let bearers = reading.args.actors().iter().filter_map(|id| reading.campaign.creature(*id).ok());
        let names: BTreeSet<_> =
            bearers.flat_map(|one| &one.effects().0).map(|effect| effect.name.clone()).collect();
        let listed = |name: &str| words::find_exact(name, &reading.campaign.library.conditions);
        let by_alias =
            listed(&reading.text).and_then(|meant| names.iter().find(|name| listed(name) == Some(meant)));
        Ok(words::find_exact(&reading.text, &names)
            .or(by_alias)
            .map_or_else(|| words::find("effect on them", &reading.text, &names), Ok)?
            .clone())
    },
    |name, _| quote_list(name)
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Fight,
            "effect",
            &[&Param::CREATURES, &CONDITION, &Param::SPAN.optional(), &AC, &ATTACK, &SAVES, &HELPLESS],
            "Put any named condition on anyone.",
            effect,
        )
        .key('s', &[(Spot::Fight, 9), (Spot::Crowd, 9)])
        .suggest(CONDITION, |campaign, _| {
            campaign
                .library
                .conditions
                .iter()
                .map(|one| Choice::labelled(one.clone(), &one.name, one.modifiers.described()))
                .collect()
        }),
        Command::new(
            Group::Fight,
            "clear",
            &[&Param::CREATURES, &PRESENT],
            "End a condition or a spell.",
            clear,
        )
        .suggest(PRESENT, |campaign, args| {
            let effects = args
                .actor()
                .and_then(|id| campaign.creature(id).ok())
                .into_iter()
                .flat_map(|one| &one.effects().0);
            effects.map(|effect| Choice::new(effect.name.clone(), effect.left(campaign.clock))).collect()
        }),
    ]
}

fn effect<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let Condition { name, modifiers: listed, .. } = args.get(CONDITION)?;
    let modifiers = Modifiers {
        ac: args.opt(AC)?.unwrap_or(listed.ac),
        attack: args.opt(ATTACK)?.unwrap_or(listed.attack),
        saves: args.opt(SAVES)?.unwrap_or(listed.saves),
        helpless: args.opt(HELPLESS)?.map_or(listed.helpless, |switch| switch.0),
        ..listed
    };
    for &id in args.ids(Param::CREATURES) {
        if modifiers.sleeping && !play.traits_of(id)?.sleeps {
            play.refuse_unless_overruled(format!("{} never sleeps.", play.name_of(id)))?;
        }
    }
    let usual = [Unit::Round, Unit::Turn, Unit::Hour].map(|unit| Choice::new(Span::one(unit), ""));
    let span = match args.opt(Param::SPAN)? {
        None => play.offer(
            "lasting",
            Ask::new("For how long?", [Choice::pass("Until cleared", "")].into_iter().chain(usual))
                .or_typed(),
        )?,
        span => span,
    };
    let seconds = span.map(|span| play.seconds(Hand::Referee, Why("time", "Duration"), &span)).transpose()?;
    let ends = seconds.map_or(Ends::WhenCleared, |seconds| Ends::At(play.clock.after(seconds)));
    play.afflict(args.ids(Param::CREATURES), &Effect { name, ends, modifiers, ..Effect::default() })
}

fn clear<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (ids, name, mut freed) = (args.ids(Param::CREATURES), args.get(PRESENT)?, Vec::new());
    for &id in ids {
        if !play.effects_mut(id)?.take(|effect| effect.name == name).is_empty() {
            freed.push(id);
        }
    }
    if freed.is_empty() {
        refuse!("There is no {name} on {}.", play.names_of(ids));
    }
    tell!(play, "Ended for {}: {name}.", freed);
    Ok(())
}
