//! What the journal adds up to: a play session's recap, and the history of a purse.

use super::journal::{Holdings, Record};
use crate::{language::prelude::*, model::Viewer};

/// Only what is public, by topic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recap {
    pub title: String,
    pub dates: String,
    pub parts: Vec<(&'static str, Vec<String>)>,
}

impl Recap {
    /// `records` are the session's, oldest first.
    pub fn new(campaign: &str, session: i64, records: &[Record]) -> Self {
        let headings = [
            (Topic::Fight, "Fights"),
            (Topic::Xp, "Experience"),
            (Topic::Level, "Levels"),
            (Topic::Loot, "Loot"),
            (Topic::Death, "Deaths"),
            (Topic::Note, "Notes"),
        ];
        let public = || {
            records.iter().flat_map(|record| &record.events).filter_map(|event| event.seen_by(Viewer::Table))
        };
        let part = |(topic, heading)| {
            (
                heading,
                public()
                    .filter(|event| event.topic == Some(topic))
                    .map(|event| event.text)
                    .collect::<Vec<_>>(),
            )
        };
        let dates = match (records.first(), records.last()) {
            (Some(first), Some(last)) => format!("{} to {}", first.date, last.date),
            _ => "The journal has nothing from it.".into(),
        };
        let parts = headings.into_iter().map(part).filter(|(_, lines)| !lines.is_empty()).collect();
        Self { title: format!("{campaign}: session {session}"), dates, parts }
    }

    pub fn markdown(&self) -> String {
        use super::markdown::escape;
        let part = |(heading, lines): &(&str, Vec<String>)| {
            lines.iter().fold(format!("\n## {heading}\n\n"), |text, line| text + "- " + &escape(line) + "\n")
        };
        format!("# {}\n\n{}\n", escape(&self.title), self.dates)
            + &self.parts.iter().map(part).collect::<String>()
    }
}

/// One line for each change, oldest first, and the total that they come to.
pub fn history(id: Id, name: &str, records: &[Record], now: Holdings) -> Vec<String> {
    let describe = |before: Holdings, after: Holdings| {
        let copper = after.gold.copper() - before.gold.copper();
        let gold = (copper != 0).then(|| {
            format!("{}{} = {}", if copper < 0 { "-" } else { "+" }, Money::cp(copper.abs()), after.gold)
        });
        let xp = (before.xp != after.xp)
            .then(|| format!("{:+} XP = {}", after.xp.get() - before.xp.get(), after.xp));
        [gold, xp].into_iter().flatten().collect::<Vec<_>>().join(", ")
    };
    let unrecorded = |from: Holdings, to: Holdings| {
        (from != to).then(|| format!("{}: from outside the journal", describe(from, to)))
    };
    let mut lines = Vec::new();
    let mut held = Holdings::default();
    for record in records {
        for change in record.changes.iter().filter(|change| change.who == id) {
            // Format 1 did not say whom an event was about.
            let named = record.events.iter().find(|event| {
                event.about.contains(&id) || (event.about.is_empty() && event.text.contains(name))
            });
            let reason = named.map_or(record.headline(), |event| &event.text);
            lines.extend(unrecorded(held, change.before));
            lines.push(format!("{} · {} · {reason}", record.date, describe(change.before, change.after)));
            held = change.after;
        }
    }
    lines.extend(unrecorded(held, now));
    lines.push(format!("Now: {}, {} XP", now.gold, now.xp));
    lines
}
