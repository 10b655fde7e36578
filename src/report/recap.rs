//! A play session told in order, by place. It holds only what the players were told.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    journal::{Ledger, Record},
    markdown::escape,
};
use crate::{
    content::Money,
    engine::{Event, Rules, Topic},
    model::{Campaign, Id, Viewer},
};

/// What is worth telling from between games.
const BETWEEN_GAMES: [Topic; 7] =
    [Topic::Level, Topic::Spending, Topic::Sale, Topic::Down, Topic::Newcomer, Topic::Death, Topic::Maiming];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Recap {
    pub session: i64,
    pub title: String,
    pub dates: String,
    pub chapters: Vec<Chapter>,
    pub totals: Vec<Total>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Chapter {
    pub heading: String,
    pub lines: Vec<(Topic, String)>,
}

/// One character's, from the start of the session until that of the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Total {
    pub name: String,
    pub xp: i64,
    pub gained: String,
    pub spent: String,
    pub died: bool,
}

impl Total {
    pub fn described(&self) -> String {
        let died = if self.died { ", and died" } else { "" };
        format!("{} XP, {} gained, {} spent{died}", self.xp, self.gained, self.spent)
    }
}

/// An award goes into the totals, and so is no part of the story.
fn line(event: &Event) -> Option<(Topic, String)> {
    let topic = event
        .topic
        .filter(|topic| !matches!(topic, Topic::Warning | Topic::Handover) && event.xp.is_none())?;
    Some((topic, event.seen_by(Viewer::Table)?.text))
}

/// Gives each record the name that the players now have for its place, so that a new name works backwards.
pub fn name_places<R: Rules>(campaign: &Campaign<R>, records: &mut [Record]) {
    // Up to format 4 a record held only the title of its place, or the name that the referee had given it.
    let visited = || campaign.exploration.visits.iter().map(|visit| &visit.place);
    let titled =
        |title: &str| visited().find(|place| place.title == title || format!("Place {}", place.id) == title);
    for run in records.chunk_by_mut(|one, next| (&one.at, &one.place) == (&next.at, &next.place)) {
        let place = run[0].at.as_ref().or_else(|| titled(run[0].place.as_deref()?));
        if let Some(name) = place.map(|place| campaign.public_name(place)) {
            for record in run {
                record.place = Some(name.clone());
            }
        }
    }
}

/// What a record adds to the story. `fallen` holds those whose fall has been told, and not yet its outcome.
fn lines(record: &Record, ledger: &Ledger, fallen: &mut BTreeSet<Id>) -> Vec<(Topic, String)> {
    let mut lines: Vec<_> = record.events.iter().filter_map(line).collect();
    let falls = record.events.iter().filter(|event| matches!(event.topic, Some(Topic::Down | Topic::Death)));
    fallen.extend(falls.flat_map(|event| &event.about));
    let recovered = record.recovered.iter().filter(|id| fallen.remove(id));
    lines.extend(
        recovered.filter_map(|id| ledger.worth(*id)).map(|(name, _)| (Topic::Down, format!("{name} lives."))),
    );
    lines
}

fn chapters(session: i64, records: &[Record], ledger: &Ledger) -> Vec<Chapter> {
    let mut fallen = BTreeSet::new();
    let has_places = records.iter().any(|record| record.in_session && record.place.is_some());
    let mut chapters = Vec::<Chapter>::new();
    for record in records {
        let (heading, topics) = match record.session.get() {
            own if record.in_session && own == session => (
                record.place.as_deref().unwrap_or(if has_places { "Elsewhere" } else { "What happened" }),
                Topic::ALL,
            ),
            _ if record.in_session => continue,
            own if own == session => ("Afterwards", &BETWEEN_GAMES[..]),
            0 => ("Beforehand", &[Topic::Level][..]),
            _ => ("Between games", &BETWEEN_GAMES[..]),
        };
        for line in lines(record, ledger, &mut fallen).into_iter().filter(|(topic, _)| topics.contains(topic))
        {
            match chapters.last_mut().filter(|last| last.heading == heading) {
                Some(last) => last.lines.push(line),
                None => chapters.push(Chapter { heading: heading.to_owned(), lines: vec![line] }),
            }
        }
    }
    chapters
}

fn totals<'a>(records: impl Iterator<Item = &'a Record>, ledger: &Ledger) -> Vec<Total> {
    // XP, copper gained and copper spent.
    let mut sums = BTreeMap::<Id, [i64; 3]>::new();
    let mut add = |id: Id, column: usize, amount: i64| {
        let sum = &mut sums.entry(id).or_default()[column];
        *sum = sum.saturating_add(amount);
    };
    let mut dead = Vec::<Id>::new();
    for record in records {
        dead.retain(|id| !record.recovered.contains(id));
        for event in record.events.iter().filter(|event| !event.secret) {
            dead.extend(event.about.first().filter(|_| event.topic == Some(Topic::Death)));
            event
                .xp
                .iter()
                .flat_map(|xp| event.about.iter().map(|id| (*id, xp.get())))
                .for_each(|(id, xp)| add(id, 0, xp));
        }
        let is_new = |id: Id| {
            record
                .events
                .iter()
                .any(|event| event.topic == Some(Topic::Newcomer) && event.about.contains(&id))
        };
        for change in record.changes.iter().filter(|change| !is_new(change.who) && !change.unspent) {
            let copper = change.after.gold.copper() - change.before.gold.copper();
            add(change.who, if copper < 0 { 2 } else { 1 }, copper.abs());
        }
    }
    let total = |id: &Id| {
        let [xp, gained, spent] = *sums.get(id).filter(|sums| **sums != [0; 3])?;
        Some(Total {
            name: ledger.worth(*id)?.0.clone(),
            xp,
            gained: Money::cp(gained).to_string(),
            spent: Money::cp(spent).to_string(),
            died: dead.contains(id),
        })
    };
    ledger.party.iter().filter_map(total).collect()
}

impl Recap {
    /// `records` are oldest first, and reach no further than the sessions on either side.
    pub fn new(campaign: &str, session: i64, records: &[Record], ledger: &Ledger) -> Self {
        let own = records.iter().filter(|record| record.session.get() == session);
        let mut played = own.clone().filter(|record| record.in_session).map(|record| &record.date);
        let dates = match (played.next(), played.next_back()) {
            (Some(first), Some(last)) if first != last => format!("{first} to {last}"),
            (Some(only), _) => only.clone(),
            _ => "The journal has nothing from it.".into(),
        };
        Self {
            session,
            title: format!("{campaign}: session {session}"),
            dates,
            chapters: chapters(session, records, ledger),
            totals: totals(own, ledger),
        }
    }

    pub fn markdown(&self) -> String {
        let mut text = format!("# {}\n\n{}\n", escape(&self.title), self.dates);
        for Chapter { heading, lines } in &self.chapters {
            text += &format!("\n## {}\n\n", escape(heading));
            text.extend(lines.iter().map(|(_, line)| format!("- {}\n", escape(line))));
        }
        text += if self.totals.is_empty() { "" } else { "\n## In all\n\n" };
        text.extend(
            self.totals.iter().map(|total| format!("- {}: {}\n", escape(&total.name), total.described())),
        );
        text
    }
}
