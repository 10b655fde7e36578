//! Putting an old action right: it and those after it are played again from the state before it.

use std::collections::BTreeSet;

use super::Game;
use crate::{
    content::PlaceName,
    engine::{Action, Asking, Event, Thing, Thrown},
    language::{Outcome, Request},
    refusal::{Refusal, refuse},
    report::journal::Record,
    words::{self, counted},
};

/// Beyond this the reply only counts them. Deaths and warnings are always told.
const MOST_DIFFERENCES: usize = 20;

/// An action of the journal, as it now stands.
#[derive(Clone, PartialEq)]
pub struct Past {
    pub number: i64,
    pub record: Record,
    pub action: Action,
    pub retracted: bool,
}

pub enum Replayed {
    Whole {
        game: Box<dyn Game>,
        changed: Vec<Past>,
        reply: Vec<Event>,
    },
    /// The amendment has stopped to ask.
    Asking(Box<Outcome>),
}

/// `past` is oldest first, and began with `game`. Without an `amendment`, `target` is retracted.
pub fn replay(
    mut game: Box<dyn Game>,
    past: &[Past],
    target: i64,
    amendment: Option<&Request>,
) -> Result<Replayed, Refusal> {
    let (mut changed, mut reply, mut differences) = (Vec::new(), Vec::new(), 0);
    let mut ledger = game.ledger();
    let mut first_place = ledger.place.clone();
    for old in past.iter().filter(|old| old.number == target || !old.retracted) {
        // Where the party was when this action was first played, if it is now somewhere else.
        let left_behind = std::mem::replace(&mut first_place, old.record.at.clone())
            .filter(|place| ledger.place.as_ref() != Some(place));
        let (next, outcome) = match (old.number == target, amendment) {
            (false, _) => again(game.as_ref(), old, left_behind.as_ref())?,
            (true, Some(request)) => amended(game.as_ref(), old, request)?,
            (true, None) if old.retracted => refuse!("Action {target} is already retracted."),
            (true, None) => {
                reply.push(Event::for_referee(format!(
                    "Action {target} is retracted: {}",
                    old.record.headline()
                )));
                changed.push(Past { retracted: true, ..old.clone() });
                continue;
            }
        };
        if outcome.question.is_some() {
            return Ok(Replayed::Asking(Box::new(outcome)));
        }
        let before = std::mem::replace(&mut ledger, next.ledger());
        let command = if old.number == target { &outcome.command } else { &old.record.command };
        let record = Record::new(command, outcome.events, &before, &ledger);
        let new = Past { number: old.number, record, action: outcome.action, retracted: false };
        let told = if old.number == target { amendment_told(old, &new) } else { difference(old, &new) };
        let told: Vec<_> = told.into_iter().chain(new_dice(old.number, &outcome.throws)).collect();
        differences += usize::from(!told.is_empty());
        reply.extend(told.into_iter().filter(|event| differences <= MOST_DIFFERENCES || event.is_urgent()));
        changed.extend(Some(new).filter(|new| new != old || new.number == target));
        game = next;
    }
    let later = past.iter().filter(|old| old.number > target && !old.retracted).count();
    let summary = match differences.saturating_sub(usize::from(amendment.is_some())) {
        _ if later == 0 => None,
        0 => Some("with no difference".to_owned()),
        count if differences > MOST_DIFFERENCES => {
            Some(format!("{count} with a difference. The journal has them all"))
        }
        count => Some(format!("{count} with a difference")),
    };
    reply.extend(summary.map(|summary| {
        Event::for_referee(format!("{} played again, {summary}.", counted(later as i64, "later action")))
    }));
    Ok(Replayed::Whole { game, changed, reply })
}

/// Plays an action again. One that drew on the place `left_behind`, as `take all` and `fight here` do, is read
/// afresh from its words, so that it draws on the place where the party now is.
fn again(
    game: &dyn Game,
    old: &Past,
    left_behind: Option<&PlaceName>,
) -> Result<(Box<dyn Game>, Outcome), Refusal> {
    let draws_on = |place: Thing| old.action.args.values().any(|thing| thing.contains(&place));
    let played = if left_behind.map(Thing::of).is_some_and(draws_on) {
        amended(game, old, &Request::new(&old.record.command, Asking::Never))
    } else {
        game.apply(&Request::of(old.action.clone(), Asking::Never))
    };
    played.map_err(|refusal| {
        Refusal::Rule(format!(
            "Nothing is changed, because action {} ({}) would no longer work. Retract or amend that one first. {refusal}",
            old.number,
            words::excerpt(&old.record.command)
        ))
    })
}

fn amended(game: &dyn Game, old: &Past, request: &Request) -> Result<(Box<dyn Game>, Outcome), Refusal> {
    let mut replaced = old.action.clone();
    // An amendment that brings its own dice is a fresh roll, so it inherits no faces, answers or ids.
    if request.dice.is_some() {
        replaced.trace = None;
    }
    let first_try = game.apply(&Request {
        replaces: Some(Box::new(replaced.clone())),
        asking: Asking::Never,
        ..request.clone()
    });
    if let Some((old, new)) =
        replaced.trace.as_mut().zip(first_try.ok().and_then(|(_, outcome)| outcome.action.trace))
    {
        old.hand_over_to(&new);
    }
    let (next, outcome) = game
        .apply(&Request { replaces: Some(Box::new(replaced)), ..request.clone() })
        .map_err(|refusal| match refusal {
            Refusal::Likely { reason, line } => {
                Refusal::Likely { reason, line: format!("amend {} {line}", old.number) }
            }
            refusal => refusal,
        })?;
    if outcome.question.is_none() && !outcome.acts {
        refuse!(
            "'{}' is not an action, so it cannot take the place of one.",
            words::excerpt(&outcome.command)
        );
    }
    Ok((next, outcome))
}

fn amendment_told(old: &Past, new: &Past) -> Vec<Event> {
    let mut heading = Event::for_referee(format!("Action {} is now: {}", new.number, new.record.command));
    heading.detail(format!("it was: {}", old.record.command));
    [heading]
        .into_iter()
        .chain(new.record.events.iter().map(|event| retold(event, event.text.clone(), &event.detail)))
        .collect()
}

/// The players read the actions as they now stand, and nothing of how they came to.
fn retold(event: &Event, text: String, detail: &str) -> Event {
    Event {
        detail: detail.to_owned(),
        topic: event.topic,
        about: event.about.clone(),
        ..Event::for_referee(text)
    }
}

fn difference(old: &Past, new: &Past) -> Vec<Event> {
    fn only_in<'a>(one: &'a Past, other: &Past) -> Vec<&'a Event> {
        let others: BTreeSet<_> = other.record.events.iter().map(Event::to_string).collect();
        one.record.events.iter().filter(|event| !others.contains(&event.to_string())).collect()
    }
    let (mut was, number) = (only_in(old, new), new.number);
    let mut told = Vec::new();
    for event in only_in(new, old) {
        let start = |event: &Event| event.text.split(' ').take(2).map(str::to_owned).collect::<Vec<_>>();
        let twin = was
            .iter()
            .position(|old| old.about == event.about && start(old) == start(event))
            .map(|at| was.remove(at));
        let detail = match twin {
            Some(twin) if twin.text != event.text => format!("was: {}", twin.text.trim_end_matches('.')),
            _ => event.detail.clone(),
        };
        told.push(retold(event, format!("{number} now: {}", event.text), &detail));
    }
    told.extend(
        was.into_iter().map(|event| retold(event, format!("{number} no longer: {}", event.text), "")),
    );
    told
}

fn new_dice(number: i64, throws: &[Thrown]) -> Option<Event> {
    let fresh = throws.iter().filter(|thrown| thrown.is_fresh);
    let fresh: Vec<_> =
        fresh.map(|thrown| format!("{} {} = {}", thrown.why, thrown.pool, thrown.throw.total)).collect();
    let text = format!("New dice were rolled for {number}: {}.", fresh.join(", "));
    (!fresh.is_empty()).then(|| Event::for_referee(text))
}
