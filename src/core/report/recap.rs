//! The recap: one play session told in order, place by place. It holds only what the players were told.

use std::collections::HashSet;

use serde::Serialize;

use super::{
    journal::{Record, RecordContext},
    markdown::escape,
};
use crate::{
    core::{
        engine::{Event, Topic},
        model::{Campaign, Id, Viewer},
    },
    text::{CollectVec, SortedMap},
    values::Money,
};

/// The topics that are worth telling from the time between sessions.
const BETWEEN_GAMES: [Topic; 7] =
    [Topic::Level, Topic::Spending, Topic::Sale, Topic::Down, Topic::Newcomer, Topic::Death, Topic::Maiming];

/// The template of the players' page reads these fields by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Recap {
    pub session: i64,
    pub title: String,
    pub dates: String,
    pub chapters: Vec<RecapChapter>,
    pub totals: Vec<CharacterTotal>,
    /// A sentence about the money that characters passed on, which is neither spent nor kept. It is empty if none did.
    pub handed_on: String,
}

/// What happened in one place, or before or after the session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RecapChapter {
    pub heading: String,
    pub lines: Vec<(Topic, String)>,
}

/// What one character earned and spent, from the start of the session until the start of the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CharacterTotal {
    pub name: String,
    pub xp: i64,
    pub gained: String,
    pub spent: String,
    pub died: bool,
}

impl CharacterTotal {
    pub fn described(&self) -> String {
        let died = if self.died { ", and died" } else { "" };
        format!("{} XP, {} gained, {} spent{died}", self.xp, self.gained, self.spent)
    }
}

/// The sentence that an event adds to the story, if any. An award of XP goes into the totals instead.
fn story_line(event: &Event) -> Option<(Topic, String)> {
    let topic = event
        .topic
        .filter(|topic| !matches!(topic, Topic::Warning | Topic::Handover) && event.xp.is_none())?;
    Some((topic, event.seen_by(Viewer::Players)?.text))
}

/// Gives each record the name that the players now have for its place, so old recaps show a new name too.
pub fn name_places(campaign: &Campaign, records: &mut [Record]) {
    // Up to format 4 a record held only the title of its place, or the name that the referee had given it.
    let visited = || campaign.exploration.visits.iter().map(|visit| &visit.place);
    let titled =
        |title: &str| visited().find(|place| place.title == title || format!("Place {}", place.id) == title);
    for run in records.chunk_by_mut(|record, next| (&record.at, &record.place) == (&next.at, &next.place)) {
        let place = run[0].at.as_ref().or_else(|| titled(run[0].place.as_deref()?));
        if let Some(name) = place.map(|place| campaign.public_name(place)) {
            for record in run {
                record.place = Some(name.clone());
            }
        }
    }
}

/// What a record adds to the story. `fallen` is carried from record to record: it holds those who were told
/// of as down or dead, so that "lives" is said only of them, and once.
fn story_lines(record: &Record, context: &RecordContext, fallen: &mut HashSet<Id>) -> Vec<(Topic, String)> {
    let mut lines = record.events.iter().filter_map(story_line).collect_vec();
    let falls = record.events.iter().filter(|event| matches!(event.topic, Some(Topic::Down | Topic::Death)));
    fallen.extend(falls.flat_map(|event| &event.about));
    let recovered = record.recovered.iter().filter(|id| fallen.remove(id));
    lines.extend(
        recovered
            .filter_map(|id| context.name_and_worth(*id))
            .map(|(name, _)| (Topic::Down, format!("{name} lives."))),
    );
    lines
}

/// Sorts the story into chapters, starting a new one whenever the place or the period changes.
fn chapters(session: i64, records: &[Record], context: &RecordContext) -> Vec<RecapChapter> {
    let mut fallen = HashSet::new();
    let has_places =
        records.iter().any(|record| (record.in_session || session == 0) && record.place.is_some());
    let mut chapters = Vec::<RecapChapter>::new();
    for record in records {
        let (heading, topics) = match record.session.get() {
            number if (record.in_session || session == 0) && number == session => (
                record.place.as_deref().unwrap_or(if has_places { "Elsewhere" } else { "What happened" }),
                Topic::ALL,
            ),
            _ if record.in_session => continue,
            number if number == session => ("Afterwards", &BETWEEN_GAMES[..]),
            // Session 0 is the time before the first session.
            0 => ("Beforehand", &[Topic::Level][..]),
            _ => ("Between games", &BETWEEN_GAMES[..]),
        };
        for line in
            story_lines(record, context, &mut fallen).into_iter().filter(|(topic, _)| topics.contains(topic))
        {
            match chapters.last_mut() {
                Some(last) if last.heading == heading => last.lines.push(line),
                _ => chapters.push(RecapChapter { heading: heading.to_owned(), lines: vec![line] }),
            }
        }
    }
    chapters
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Earnings {
    xp: i64,
    copper_gained: i64,
    copper_spent: i64,
}

/// The totals of each character who has any, in marching order. A newcomer's starting money is not counted.
fn totals<'a>(records: impl Iterator<Item = &'a Record>, context: &RecordContext) -> Vec<CharacterTotal> {
    let mut earnings = SortedMap::<Id, Earnings>::new();
    let mut dead = Vec::<Id>::new();
    for record in records {
        dead.retain(|id| !record.recovered.contains(id));
        for event in record.events.iter().filter(|event| !event.secret) {
            if event.topic == Some(Topic::Death) {
                dead.extend(event.about.first());
            }
            let Some(xp) = event.xp else { continue };
            for id in &event.about {
                let earned = earnings.get_or_default(*id);
                earned.xp = earned.xp.saturating_add(xp.get());
            }
        }
        let is_newcomer = |id: Id| {
            record
                .events
                .iter()
                .any(|event| event.topic == Some(Topic::Newcomer) && event.about.contains(&id))
        };
        for change in record.changes.iter().filter(|change| !is_newcomer(change.who) && !change.unspent) {
            let copper = change.after.gold.copper() - change.before.gold.copper();
            let earned = earnings.get_or_default(change.who);
            let sum = if copper < 0 { &mut earned.copper_spent } else { &mut earned.copper_gained };
            *sum = sum.saturating_add(copper.abs());
        }
    }
    let total = |id: &Id| {
        let earned = earnings.get(id).filter(|earned| **earned != Earnings::default())?;
        let (name, _) = context.name_and_worth(*id)?;
        Some(CharacterTotal {
            name: name.clone(),
            xp: earned.xp,
            gained: Money::cp(earned.copper_gained).to_string(),
            spent: Money::cp(earned.copper_spent).to_string(),
            died: dead.contains(id),
        })
    };
    context.party.iter().filter_map(total).collect_vec()
}

/// Says how much each character passed to a companion, an heir or a cache, so that the totals can be reconciled.
fn handed_on<'a>(records: impl Iterator<Item = &'a Record>, context: &RecordContext) -> String {
    let mut coppers = SortedMap::<Id, i64>::new();
    let has_handover =
        |record: &&Record| record.events.iter().any(|event| event.topic == Some(Topic::Handover));
    for change in
        records.filter(has_handover).flat_map(|record| &record.changes).filter(|change| change.unspent)
    {
        let sum = coppers.get_or_default(change.who);
        *sum = sum.saturating_add(change.before.gold.copper() - change.after.gold.copper());
    }
    let described =
        |id: &Id| Some(format!("{} {}", context.name_and_worth(*id)?.0, Money::cp(*coppers.get(id)?)));
    let givers = context.party.iter().filter_map(described).collect_vec();
    if givers.is_empty() {
        String::new()
    } else {
        format!("Handed on, and not spent: {}.", givers.join(", "))
    }
}

impl Recap {
    /// `records` are oldest first, and reach no further than the sessions on either side.
    pub fn new(campaign: &str, session: i64, records: &[Record], context: &RecordContext) -> Self {
        let in_this_session = records.iter().filter(|record| record.session.get() == session);
        let mut dates_played = in_this_session
            .clone()
            .filter(|record| record.in_session || session == 0)
            .map(|record| &record.date);
        let dates = match (dates_played.next(), dates_played.next_back()) {
            (Some(first), Some(last)) if first != last => format!("{first} to {last}"),
            (Some(only), _) => only.clone(),
            _ => "The journal has nothing from it.".into(),
        };
        Self {
            session,
            title: if session == 0 {
                format!("{campaign}: the story so far")
            } else {
                format!("{campaign}: session {session}")
            },
            dates,
            chapters: chapters(session, records, context),
            totals: totals(in_this_session.clone(), context),
            handed_on: handed_on(in_this_session, context),
        }
    }

    pub fn markdown(&self) -> String {
        let mut text = format!("# {}\n\n{}\n", escape(&self.title), self.dates);
        for RecapChapter { heading, lines } in &self.chapters {
            text += &format!("\n## {}\n\n", escape(heading));
            text.extend(lines.iter().map(|(_, line)| format!("- {}\n", escape(line))));
        }
        if !self.totals.is_empty() {
            text += "\n## In all\n\n";
        }
        text.extend(
            self.totals.iter().map(|total| format!("- {}: {}\n", escape(&total.name), total.described())),
        );
        if !self.handed_on.is_empty() {
            text += &format!("\n{}\n", escape(&self.handed_on));
        }
        text
    }
}
