//! The history of a purse, and of experience.

use super::journal::Record;
use crate::{bounded::Amount, content::Money, engine::Worth, model::Id};

/// One line for each change, oldest first, and the total that they come to.
pub fn history(id: Id, name: &str, records: &[Record], now: Worth) -> Vec<String> {
    let describe = |before: Worth, after: Worth, award: Option<Amount>| {
        let copper = after.gold.copper() - before.gold.copper();
        let gold = (copper != 0).then(|| {
            format!("{}{} = {}", if copper < 0 { "-" } else { "+" }, Money::cp(copper.abs()), after.gold)
        });
        let xp = match (award, after.xp.get() - before.xp.get()) {
            (Some(award), ..=0) => Some(format!("+{award} XP, now {}", after.xp)),
            (_, 0) => None,
            (_, gain) => Some(format!("{gain:+} XP = {}", after.xp)),
        };
        [gold, xp].into_iter().flatten().collect::<Vec<_>>().join(", ")
    };
    let unrecorded = |from: Worth, to: Worth| {
        (from != to).then(|| format!("{}: from outside the journal", describe(from, to, None)))
    };
    let mut lines = Vec::new();
    let mut held = Worth::default();
    for record in records {
        for change in record.changes.iter().filter(|change| change.who == id) {
            // Format 1 did not say whom an event was about.
            let named = record.events.iter().skip(change.event).find(|event| {
                event.about.contains(&id) || (event.about.is_empty() && event.text.contains(name))
            });
            let reason = named.map_or(record.headline(), |event| &event.text);
            let award =
                record.events.iter().filter(|event| event.about.contains(&id)).find_map(|event| event.xp);
            lines.extend(unrecorded(held, change.before));
            lines.push(format!(
                "{} · {} · {reason}",
                record.date,
                describe(change.before, change.after, award)
            ));
            held = change.after;
        }
    }
    lines.extend(unrecorded(held, now));
    lines.push(format!("Now: {}, {} XP", now.gold, now.xp));
    lines
}
