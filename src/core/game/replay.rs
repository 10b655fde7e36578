//! Amends or retracts an old action, by playing it and every later action again from the state before it.
//!
//! Each action carries a trace of its dice, answers and ids, so it comes out the same unless the change
//! affects it. The reply tells the referee what came out differently. If any later action would now be
//! refused, the whole replay is refused. The store finds the earlier state and saves the result.

use std::collections::HashSet;

use super::Game;
use crate::{
    adventure::PlaceName,
    core::{
        engine::{Action, Answer, ArgValue, Asking, DOUBTFUL_MARKS, Event, Given, Thrown},
        language::{Outcome, Request},
        report::journal::Record,
    },
    text::{self, CollectVec, counted},
    values::refusal::{Refusal, refuse},
};

/// The most actions whose differences are listed. After that, only urgent events are told.
const MOST_DIFFERENCES: usize = 20;

/// An action of the journal, as it stands after any earlier amendments.
#[derive(Clone, PartialEq)]
pub struct PastAction {
    pub number: i64,
    pub record: Record,
    pub action: Action,
    pub retracted: bool,
}

pub enum Replayed {
    /// Every action went through. `changed` has those whose journal entries must be replaced.
    Finished { game: Box<dyn Game>, changed: Vec<PastAction>, reply: Vec<Event> },
    /// The amendment has stopped to ask a question.
    Asking(Box<Outcome>),
}

/// Replaces the action numbered `target` with `amendment`, or retracts it if there is none. `past` is oldest
/// first, and `game` is the state before the first of those actions.
pub fn replay(
    mut game: Box<dyn Game>,
    past: &[PastAction],
    target: i64,
    amendment: Option<&Request>,
) -> Result<Replayed, Refusal> {
    let mut changed = Vec::new();
    let mut reply = Vec::new();
    let mut differences = 0;
    let mut context = game.record_context();
    // Where the party was when the next action was first played. `context.place` is where it is now.
    let mut original_place = context.place.clone();
    for old in past.iter().filter(|old| old.number == target || !old.retracted) {
        let is_target = old.number == target;
        let former_place = names_if_left(game.as_ref(), original_place.as_ref(), context.place.as_ref());
        // A retracted action did not move the party, whatever its record says.
        if !old.retracted {
            original_place.clone_from(&old.record.at);
        }
        let (next, outcome) = match amendment {
            _ if !is_target => play_again(game.as_ref(), old, &former_place)?,
            Some(request) => play_amendment(game.as_ref(), old, request)?,
            None if old.retracted => refuse!("Action {target} is already retracted."),
            None => {
                let headline = old.record.headline();
                reply.push(Event::for_referee(format!("Action {target} is retracted: {headline}")));
                changed.push(PastAction { retracted: true, ..old.clone() });
                continue;
            }
        };
        if outcome.question.is_some() {
            return Ok(Replayed::Asking(Box::new(outcome)));
        }
        let context_before = std::mem::replace(&mut context, next.record_context());
        let command = if is_target { &outcome.command } else { &old.record.command };
        let record = Record::new(command, outcome.events, &context_before, &context);
        let new = PastAction { number: old.number, record, action: outcome.action, retracted: false };

        let mut events =
            if is_target { describe_amendment(old, &new) } else { describe_differences(old, &new) };
        events.extend(describe_new_dice(old.number, &outcome.throws));
        differences += usize::from(!events.is_empty());
        reply.extend(events.into_iter().filter(|event| differences <= MOST_DIFFERENCES || event.is_urgent()));
        if is_target || new != *old {
            changed.push(new);
        }
        game = next;
    }
    let later = past.iter().filter(|old| old.number > target && !old.retracted).count();
    if later > 0 {
        reply.push(summarise(later, differences, amendment.is_some()));
    }
    Ok(Replayed::Finished { game, changed, reply })
}

/// The names of a place that the party was in, if it is now elsewhere: the name that was saved, and the one that the
/// place has in today's text. An action's arguments may hold either.
fn names_if_left(game: &dyn Game, was: Option<&PlaceName>, is: Option<&PlaceName>) -> Vec<PlaceName> {
    let Some(saved) = was else { return Vec::new() };
    let current = game.adventures().current_name(saved);
    let has_left = is.is_none_or(|place| game.adventures().current_name(place) != current);
    if has_left { vec![current, saved.clone()] } else { Vec::new() }
}

/// The last line of the reply. `differences` counts the amended action too, if there is one.
fn summarise(later_actions: usize, differences: usize, is_amendment: bool) -> Event {
    let summary = match differences.saturating_sub(usize::from(is_amendment)) {
        0 => "with no difference".to_owned(),
        count if differences > MOST_DIFFERENCES => {
            format!("{count} with a difference. The journal has them all")
        }
        count => format!("{count} with a difference"),
    };
    Event::for_referee(format!("{} played again, {summary}.", counted(later_actions as i64, "later action")))
}

/// Plays a later action again. `former_place` has the names of where the party was the first time, if it is now elsewhere.
/// An action that drew on that place, as `take all` and `fight here` do, is read afresh from its words, so
/// that it draws on the place where the party now is.
fn play_again(
    game: &dyn Game,
    old: &PastAction,
    former_place: &[PlaceName],
) -> Result<(Box<dyn Game>, Outcome), Refusal> {
    let draws_on = |place: ArgValue| old.action.args.values().any(|value| value.contains(&place));
    let played = if former_place.iter().map(ArgValue::of).any(draws_on) {
        play_amendment(game, old, &Request::new(&old.record.command, Asking::Never))
    } else {
        game.apply(&Request::of(old.action.clone(), Asking::Never))
    };
    played.map_err(|refusal| {
        Refusal::Rule(format!(
            "Nothing is changed, because action {} ({}) would no longer work. Retract or amend that one first. {refusal}",
            old.number,
            text::excerpt(&old.record.command)
        ))
    })
}

/// Plays `request` in place of an old action, reusing the old rolls, answers and ids that still apply.
fn play_amendment(
    game: &dyn Game,
    old: &PastAction,
    request: &Request,
) -> Result<(Box<dyn Game>, Outcome), Refusal> {
    // The list of doubtful marks would run the line as a new action, so an amendment does not open it.
    let no_list = Answer { key: DOUBTFUL_MARKS.into(), given: Given::Picked(None) };
    let request = &Request { answers: [&request.answers[..], &[no_list]].concat(), ..request.clone() };
    let mut replaced = old.action.clone();
    // An amendment with a seed of its own is a reroll, so it inherits no rolls, answers or ids.
    if request.dice.is_some() {
        replaced.trace = None;
    }
    // A trial run shows which rolls the amendment makes, so that the old ones can be matched to them.
    let trial = game.apply(&Request {
        replaces: Some(Box::new(replaced.clone())),
        asking: Asking::Never,
        ..request.clone()
    });
    if let Some(old_trace) = &mut replaced.trace
        && let Ok((_, outcome)) = trial
        && let Some(new_trace) = outcome.action.trace
    {
        old_trace.hand_over_to(&new_trace);
    }
    let played = game.apply(&Request { replaces: Some(Box::new(replaced)), ..request.clone() });
    let (next, outcome) = played.map_err(|refusal| match refusal {
        // A suggested line must be an amendment too, or accepting it would add a new action.
        Refusal::Likely { reason, line } => {
            Refusal::Likely { reason, line: format!("amend {} {line}", old.number) }
        }
        refusal => refusal,
    })?;
    if outcome.question.is_none() && !outcome.is_journalled {
        refuse!(
            "'{}' is not an action, so it cannot take the place of one.",
            text::excerpt(&outcome.command)
        );
    }
    Ok((next, outcome))
}

fn describe_amendment(old: &PastAction, new: &PastAction) -> Vec<Event> {
    let mut heading = Event::for_referee(format!("Action {} is now: {}", new.number, new.record.command));
    heading.detail(format!("it was: {}", old.record.command));
    [heading]
        .into_iter()
        .chain(new.record.events.iter().map(|event| retell(event, event.text.clone(), &event.detail)))
        .collect_vec()
}

/// A copy of an event with new words, for the referee alone. The players see only the corrected journal.
fn retell(event: &Event, text: String, detail: &str) -> Event {
    Event {
        detail: detail.to_owned(),
        topic: event.topic,
        about: event.about.clone(),
        ..Event::for_referee(text)
    }
}

/// Reports the events that a replayed action has gained or lost. A new event is shown as a change to a lost
/// one if both are about the same creatures and begin with the same two words.
fn describe_differences(old: &PastAction, new: &PastAction) -> Vec<Event> {
    let number = new.number;
    let mut lost = events_only_in(old, new);
    let mut events = Vec::new();
    for event in events_only_in(new, old) {
        let is_earlier_form = |other: &&Event| {
            other.about == event.about && other.text.split(' ').take(2).eq(event.text.split(' ').take(2))
        };
        let detail = match lost.iter().position(is_earlier_form).map(|index| lost.remove(index)) {
            Some(earlier) if earlier.text != event.text => {
                format!("was: {}", earlier.text.trim_end_matches('.'))
            }
            _ => event.detail.clone(),
        };
        events.push(retell(event, format!("{number} now: {}", event.text), &detail));
    }
    for event in lost {
        events.push(retell(event, format!("{number} no longer: {}", event.text), ""));
    }
    events
}

fn events_only_in<'a>(action: &'a PastAction, other: &PastAction) -> Vec<&'a Event> {
    let in_other: HashSet<_> = other.record.events.iter().map(Event::to_string).collect();
    action.record.events.iter().filter(|event| !in_other.contains(&event.to_string())).collect_vec()
}

/// Reports the rolls of a replayed action that had no old roll to reuse, if there were any.
fn describe_new_dice(number: i64, throws: &[Thrown]) -> Option<Event> {
    let fresh = throws.iter().filter(|thrown| thrown.was_rolled_by_program);
    let fresh = fresh
        .map(|thrown| format!("{} {} = {}", thrown.prompt, thrown.pool, thrown.throw.total))
        .collect_vec();
    let text = format!("New dice were rolled for {number}: {}.", fresh.join(", "));
    (!fresh.is_empty()).then(|| Event::for_referee(text))
}
