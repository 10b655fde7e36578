//! A character comes back from home: what was done there is played onto them as they now stand.
//!
//! Only actions come back, never figures, and each is played as its player's. All of them make one
//! action of the campaign. The character's passport lists those that are dealt with, so none counts twice.

use serde::{Deserialize, Serialize};

use crate::{
    dice::Stream,
    engine::{Asking, Event, Summary, Thrown},
    language::{self, Outcome, Request, prelude::*, reader},
    model::{Stamp, Viewer},
};

const COME_HOME: &str = "come-home";
const TRIP: Param<FromHome> = Param::field("trip");

reader! { FromHome => Trip, |_| refuse!("A character's file comes in through tenfoot import."), |_, _| "…".into() }

/// One action in a character's file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Homework {
    pub stamp: Stamp,
    pub command: String,
    /// What the player was told.
    pub told: Vec<String>,
    /// Whether they typed in the faces of real dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_dice: bool,
    pub action: Action,
    /// The class and level that it began from, if it changed them. It is worked out for an import, and is not
    /// in a character's file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub advances_from: Option<Career>,
}

/// A character's class and level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    class: String,
    level: i64,
}

impl Career {
    pub fn of<R: Rules>(campaign: &Campaign<R>, id: Id) -> Option<Self> {
        let Summary { class, level, .. } = R::summary(campaign, campaign.characters.get(&id)?);
        Some(Self { class, level })
    }
}

/// The referee's word on a file that is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// Play what still works, and leave out the rest.
    Skip,
    /// Also play what was edited by hand, and overrule a lack of gold or gear.
    Anyway,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trip {
    pub export: Stamp,
    pub done: Vec<Homework>,
    /// What is amiss with the file itself.
    pub doubts: Vec<String>,
    /// The actions that no longer fit their stamps.
    pub edited: Vec<Stamp>,
    pub decision: Option<Decision>,
}

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Table, COME_HOME, &[&Param::CHARACTER, &TRIP], "", come_home)
            .users(Users::Program),
    ]
}

pub fn action(id: Id, trip: &Trip) -> Action {
    Action::new(COME_HOME).naming(Param::CHARACTER, id).with(TRIP, trip)
}

fn come_home<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let (id, Trip { export, done, mut doubts, edited, decision }) =
        (args.id(Param::CHARACTER)?, args.get(TRIP)?);
    let character = play.character(id)?;
    let (name, settled) =
        (character.name.clone(), character.passport.trips.get(&export).cloned().unwrap_or_default());
    let new: Vec<_> = done.iter().filter(|one| !settled.contains(&one.stamp)).collect();
    if new.is_empty() {
        return match (settled.is_empty(), doubts.is_empty()) {
            (true, true) => Err(Refusal::NameTaken(format!(
                "{name} is here already, and nothing was done at home. A copy needs another name."
            ))
            .into()),
            (true, false) if decision.is_none() => Err(Refusal::Doubts(doubts).into()),
            _ => play.send(FollowUp::Text(
                [
                    doubts,
                    vec![format!("{name}'s file has no action that is not in already. Nothing is changed.")],
                ]
                .concat()
                .join("\n"),
            )),
        };
    }
    if settled.last().is_some_and(|last| done.iter().all(|one| one.stamp != *last)) {
        doubts.push(
            "Something that was imported has since been undone in this file, or was done in another copy of it. It still stands here."
                .into(),
        );
    }
    let is_dead = !character.is_alive();
    if is_dead {
        let how = character
            .death
            .as_ref()
            .map(|death| format!(", on day {}, killed by {}", death.day, death.cause));
        doubts.push(format!("{name} has died{}.", how.unwrap_or_default()));
    }
    tell!(play, "{} is back from home, with {}.", id, counted(new.len() as i64, "action"));
    doubts.iter().for_each(|doubt| _ = play.add_event(Event::warning(doubt.clone())));
    for homework in &new {
        let command = words::excerpt(&homework.command);
        if decision == Some(Decision::Skip) && (is_dead || edited.contains(&homework.stamp)) {
            play.add_event(Event::warning(format!("Left out: {command}.")));
        } else if let Err(why) = play_again(play, id, homework, decision) {
            doubts.push(format!("'{command}' no longer works: {why}"));
            play.add_event(Event::warning(format!("Left out: {command}. {why}")));
        }
    }
    if decision.is_none() && !doubts.is_empty() {
        let dice = |one: &Homework| {
            one.action
                .trace
                .iter()
                .flat_map(|trace| &trace.rolls)
                .map(|(_, (dice, call))| format!(" [{dice}: {call}]"))
                .collect::<String>()
        };
        let listed =
            new.iter().map(|one| format!("Done at home: {}{}", words::excerpt(&one.command), dice(one)));
        return Err(Refusal::Doubts(listed.chain(doubts).collect()).into());
    }
    play.character_mut(id)?.passport.trips.entry(export).or_default().extend(new.iter().map(|one| one.stamp));
    Ok(())
}

fn play_again<R: Vocabulary>(
    play: &mut Play<R>,
    id: Id,
    homework: &Homework,
    decision: Option<Decision>,
) -> Result<(), Refusal> {
    // A level that was also taken at the table must not be played as the one after it.
    if let (Some(then), Some(now)) = (&homework.advances_from, Career::of(play, id))
        && *then != now
    {
        refuse!(
            "At home {} was a level {} {}, and here is a level {} {}.",
            play.name_of(id),
            then.level,
            words::harmless(&then.class),
            now.level,
            now.class
        );
    }
    // For any dice that it needs now and did not need at home.
    let seed = Stamp(play.rng.stream().fingerprint()).and(&homework.stamp.0.to_string());
    let seed = play.keep_choice("spare-dice", seed, |_| true);
    let request = Request {
        viewer: Viewer::Player(id),
        dice: Some(Stream::new(seed.0)),
        ..Request::of(as_theirs(&homework.action, id), Asking::Never)
    };
    let (campaign, outcome) = match language::play(play.campaign.clone(), &request) {
        Err(Refusal::Supplies(_)) if decision == Some(Decision::Anyway) => language::play(
            play.campaign.clone(),
            &Request { viewer: Viewer::Referee, anyway: true, ..request },
        )?,
        played => played?,
    };
    play.campaign = campaign;
    let mut events = retold(homework, outcome);
    (events[0].about, events[0].leaves) = (vec![id], play.worth(id));
    play.events.extend(events);
    Ok(())
}

/// The ids that it held at home mean nothing here.
fn as_theirs(action: &Action, id: Id) -> Action {
    let mut action = action.clone();
    if let Some(trace) = &mut action.trace {
        trace.items.clear();
        trace.ids.clear();
        trace.rolls.iter_mut().for_each(|(key, _)| key.1 = None);
    }
    if action.args.contains_key(Param::CHARACTER.spec.key) {
        action.naming(Param::CHARACTER, id)
    } else {
        action
    }
}

/// The action and its dice for the referee, and then what it comes to now.
fn retold(homework: &Homework, Outcome { command, throws, mut events, .. }: Outcome) -> Vec<Event> {
    let thrown = |one: &Thrown| {
        let whose = if one.is_fresh {
            ", rolled only now"
        } else if homework.own_dice {
            ", on their own dice"
        } else {
            ""
        };
        format!("{} {} {} = {}{whose}", one.why, one.pool, one.throw, one.throw.total)
    };
    let mut heading = Event::for_referee(format!("Done at home: {command}"));
    heading.detail(throws.iter().map(thrown).collect::<Vec<_>>().join("; "));
    for (event, was) in events.iter_mut().filter(|event| !event.secret).zip(&homework.told) {
        if event.told.as_ref().unwrap_or(&event.text) != was {
            event.detail(format!("at home: {}", words::harmless(was.trim_end_matches('.'))));
        }
    }
    [vec![heading], events].concat()
}
