//! Lays out the events of one action as rows, one result to a row, and merges rows when the screen is short.
//!
//! A row is built from each event's `EventSummary`, and never from its sentence. The wound, the saves and the
//! conditions that follow a hit join that hit's row if they are about the same creature, which is known by
//! the ids in `Event::about`. An event with no summary stays a sentence.

use std::collections::{HashMap, HashSet};

use crate::{
    core::{
        engine::{Event, EventSummary, HealthAfter, Landing},
        model::{Id, Status},
    },
    text::CollectVec,
};

/// How many lines from the end a hit's row may be, for a later event still to join it.
const JOIN_WITHIN: usize = 3;

#[derive(Clone)]
pub enum ResultLine<'a> {
    Sentence(&'a Event),
    Row(Box<ResultRow>),
}

/// One result in columns, such as "Goblin 2  hits  Anselm  6 damage  12/23  paralysed".
#[derive(Clone, Default)]
pub struct ResultRow {
    pub subjects: Vec<String>,
    pub verb: String,
    /// The target of an attack. In other rows the result happens to the subject.
    pub object: Option<String>,
    pub is_miss: bool,
    /// The change in HP, which is below zero for harm.
    pub change: Option<i64>,
    pub victim_health: Option<HealthAfter>,
    /// Whether each of the victim's saves was made.
    pub saves: Vec<bool>,
    /// The conditions as they are shown, such as "paralysed (30 min)".
    pub conditions: Vec<String>,
    /// The rolls and sums behind the row. A merged row has none.
    pub arithmetic: Vec<String>,
    victim: Option<Victim>,
    /// The conditions that hits brought, from which `conditions` is written.
    inflicted: Vec<InflictedCondition>,
    /// How many attacks that landed are in this row.
    hits: usize,
}

/// The creature that is hit, harmed or healed, or that saves or gains a condition.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Victim {
    Id(Id),
    /// The name in a summary whose event does not single out one id. It may list several creatures.
    Name(String),
}

impl Victim {
    fn of_result(event: &Event, name: &str) -> Self {
        match event.about[..] {
            [id] => Self::Id(id),
            _ => Self::Name(name.to_owned()),
        }
    }
}

#[derive(Clone)]
struct InflictedCondition {
    name: String,
    /// The name with any duration after it.
    shown: String,
}

impl ResultRow {
    pub fn status(&self) -> Status {
        self.victim_health.as_ref().map_or(Status::Ok, |left| left.status)
    }

    /// The subjects as one list, in which a run of numbered names is shortened to "Goblin 1, 3, 4".
    pub fn subject(&self) -> String {
        let mut parts = Vec::new();
        let mut last_kind = None;
        for name in &self.subjects {
            let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
            parts.push(match numbered {
                Some((kind, number)) if last_kind == Some(kind) => number,
                _ => name,
            });
            last_kind = numbered.map(|(kind, _)| kind);
        }
        parts.join(", ")
    }

    fn add_subjects(&mut self, more: Vec<String>) {
        for name in more {
            if !self.subjects.contains(&name) {
                self.subjects.push(name);
            }
        }
        self.arithmetic.clear();
    }

    /// Adds a wound, a healing, a save or a condition to the row.
    fn add(&mut self, event: &Event) {
        match &event.summary {
            Some(EventSummary::Harm { amount, left, .. }) => {
                self.change_hp(-amount.get(), Some(left.clone()))
            }
            Some(EventSummary::Healing { amount, left, .. }) => {
                self.change_hp(amount.get(), Some(left.clone()))
            }
            Some(EventSummary::Save { passed, .. }) => self.saves.push(*passed),
            Some(EventSummary::Condition { what, suffix, .. }) => {
                // The detail of a condition describes it, and is no arithmetic.
                let shown = format!("{what}{suffix}");
                self.conditions.push(shown.clone());
                self.inflicted.push(InflictedCondition { name: what.clone(), shown });
                return;
            }
            Some(EventSummary::Swing { .. } | EventSummary::Total) | None => return,
        }
        // A foe's HP are in the detail, for the referee alone. The row has them in a column of their own.
        let health = self.victim_health.as_ref().map(|left| format!("{} of {} HP", left.hp, left.max_hp));
        let parts = event.detail.split("; ").filter(|part| Some(*part) != health.as_deref());
        self.arithmetic.push(parts.collect_vec().join("; "));
    }

    fn change_hp(&mut self, change: i64, left: Option<HealthAfter>) {
        self.change = Some(self.change.unwrap_or(0) + change);
        self.victim_health = left.or(self.victim_health.take());
    }
}

impl ResultLine<'_> {
    /// Whether the referee must not miss this line.
    pub fn is_urgent(&self) -> bool {
        match self {
            Self::Sentence(event) => {
                event.is_urgent() || matches!(event.summary, Some(EventSummary::Save { .. }))
            }
            Self::Row(row) => row.status() != Status::Ok || !row.conditions.is_empty(),
        }
    }
}

/// The name of the victim in a summary of a wound, a healing, a save or a condition.
fn victim_name(event: &Event) -> Option<&str> {
    match event.summary.as_ref()? {
        EventSummary::Harm { to, .. } | EventSummary::Healing { to, .. } => Some(to),
        EventSummary::Save { by, .. } => Some(by),
        EventSummary::Condition { on, .. } => Some(on),
        EventSummary::Swing { .. } | EventSummary::Total => None,
    }
}

/// The latest row, if it is a recent hit on `victim`.
fn recent_hit_on<'a>(lines: &'a mut [ResultLine], victim: &Victim, name: &str) -> Option<&'a mut ResultRow> {
    for line in lines.iter_mut().rev().take(JOIN_WITHIN) {
        if let ResultLine::Row(row) = line {
            let is_victim = match (&row.victim, victim) {
                (Some(Victim::Id(target)), Victim::Id(id)) => target == id,
                _ => row.object.as_deref() == Some(name),
            };
            return (row.hits > 0 && is_victim).then_some(&mut **row);
        }
    }
    None
}

/// The events of one action as lines, with a row for each attack and for each other wound or healing.
pub fn rows(events: &[Event]) -> Vec<ResultLine<'_>> {
    let mut lines = Vec::new();
    for event in events {
        match &event.summary {
            // A total only adds up results that have their own rows.
            Some(EventSummary::Total) => {}
            Some(EventSummary::Swing { by, at: name, target, landing }) => {
                lines.push(ResultLine::Row(Box::new(ResultRow {
                    subjects: vec![by.clone()],
                    verb: landing.to_string(),
                    object: Some(name.clone()),
                    is_miss: *landing == Landing::Miss,
                    arithmetic: vec![event.detail.clone()],
                    victim: Some(target.map_or_else(|| Victim::Name(name.clone()), Victim::Id)),
                    hits: usize::from(*landing != Landing::Miss),
                    ..ResultRow::default()
                })))
            }
            _ => add_result(&mut lines, event),
        }
    }
    lines
}

/// Adds an event to the hit that it follows. Otherwise a wound or healing is a row, and the rest a sentence.
fn add_result<'a>(lines: &mut Vec<ResultLine<'a>>, event: &'a Event) {
    let Some(name) = victim_name(event) else { return lines.push(ResultLine::Sentence(event)) };
    let victim = Victim::of_result(event, name);
    let is_healing = matches!(event.summary, Some(EventSummary::Healing { .. }));
    if !is_healing && let Some(row) = recent_hit_on(lines, &victim, name) {
        return row.add(event);
    }
    let verb = match event.summary {
        Some(EventSummary::Harm { .. }) => "takes",
        Some(EventSummary::Healing { .. }) => "heals",
        _ => return lines.push(ResultLine::Sentence(event)),
    };
    let mut row = ResultRow { subjects: vec![name.to_owned()], verb: verb.into(), ..ResultRow::default() };
    // A save that the victim has just rolled moves into the row.
    if let Some(&ResultLine::Sentence(save)) = lines.last()
        && let Some(EventSummary::Save { by, .. }) = &save.summary
        && Victim::of_result(save, by) == victim
    {
        row.add(save);
        lines.pop();
    }
    row.add(event);
    row.victim = Some(victim);
    lines.push(ResultLine::Row(Box::new(row)));
}

/// Merges each row into the first that has the same key. A row with no key stays as it is, and a repeated
/// sentence is dropped.
fn merge_rows<'a, K: Eq + std::hash::Hash>(
    lines: Vec<ResultLine<'a>>,
    key: impl Fn(&ResultRow) -> Option<K>,
    merge: impl Fn(&mut ResultRow, ResultRow),
) -> Vec<ResultLine<'a>> {
    let mut kept = Vec::new();
    let mut index_of_key = HashMap::new();
    let mut sentences = HashSet::new();
    for line in lines {
        match line {
            ResultLine::Sentence(event) if !sentences.insert(&event.text) => {}
            ResultLine::Row(row) => {
                // A row with no key or a new key gets the index past the end, and so is pushed.
                let index =
                    key(&row).map_or(kept.len(), |key| *index_of_key.entry(key).or_insert(kept.len()));
                match kept.get_mut(index) {
                    Some(ResultLine::Row(first)) => merge(first, *row),
                    _ => kept.push(ResultLine::Row(row)),
                }
            }
            sentence => kept.push(sentence),
        }
    }
    kept
}

/// Merges all the misses into one row, which keeps its target only if they all had the same one.
pub fn merge_misses(lines: Vec<ResultLine>) -> Vec<ResultLine> {
    let merge = |first: &mut ResultRow, row: ResultRow| {
        if first.victim != row.victim {
            first.object = None;
        }
        first.add_subjects(row.subjects);
        first.verb = if first.subjects.len() > 1 { "miss" } else { "misses" }.into();
    };
    merge_rows(lines, |row| row.is_miss.then_some(()), merge)
}

/// Merges the hits on each victim into one row, with the total damage.
pub fn merge_hits_by_victim(lines: Vec<ResultLine>) -> Vec<ResultLine> {
    let merge = |first: &mut ResultRow, row: ResultRow| {
        first.hits += row.hits;
        first.verb = format!("hit ×{}", first.hits);
        first.change_hp(row.change.unwrap_or(0), row.victim_health);
        first.saves.extend(row.saves);
        // A condition that is inflicted again replaces the earlier one.
        first.inflicted.retain(|old| row.inflicted.iter().all(|new| new.name != old.name));
        first.inflicted.extend(row.inflicted);
        first.conditions = first.inflicted.iter().map(|condition| condition.shown.clone()).collect_vec();
        first.add_subjects(row.subjects);
    };
    merge_rows(lines, |row| if row.hits > 0 { row.victim.clone() } else { None }, merge)
}

/// Merges into one row all who died of something other than a hit, such as a spell or a trap.
pub fn merge_deaths(lines: Vec<ResultLine>) -> Vec<ResultLine> {
    let merge = |first: &mut ResultRow, row: ResultRow| {
        first.verb.clear();
        first.change = None;
        first.victim_health = None;
        first.saves.clear();
        first.conditions = vec![Status::Dead.to_string()];
        first.add_subjects(row.subjects);
    };
    merge_rows(lines, |row| (row.hits == 0 && row.status() == Status::Dead).then_some(()), merge)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// A ghoul, whose id is 7, hits Brom twice. It saves against something itself in between.
    fn ghoul_attacks() -> Vec<Event> {
        let event = |about: Value, summary: Value| json!({ "text": "", "about": about, "gist": summary });
        let hit = event(
            json!([1, 7]),
            json!({ "swing": { "by": "Ghoul", "at": "Brom", "target": 1, "landing": "hits" } }),
        );
        let left = json!({ "hp": 4, "max_hp": 10, "status": Status::Ok });
        let harm = event(json!([1]), json!({ "harm": { "to": "Brom", "amount": 3, "left": left } }));
        let save = event(json!([7]), json!({ "save": { "by": "Ghoul", "passed": true } }));
        let condition = |suffix| {
            event(json!([1]), json!({ "condition": { "on": "Brom", "what": "held", "suffix": suffix } }))
        };
        let events = [&hit, &harm, &save, &condition(" (1 h)"), &hit, &harm, &condition(" (2 h)")];
        serde_json::from_value(json!(events)).unwrap()
    }

    fn assert_joined(events: &[Event]) {
        let [ResultLine::Row(row), ResultLine::Sentence(_)] = &merge_hits_by_victim(rows(events))[..] else {
            panic!("the hits should make one row, and the attacker's save a sentence");
        };
        assert_eq!((row.verb.as_str(), row.change), ("hit ×2", Some(-6)));
        assert_eq!(row.conditions, ["held (2 h)"]);
        assert!(row.saves.is_empty());
    }

    #[test]
    fn results_join_the_hit_on_their_victim() {
        assert_joined(&ghoul_attacks());
    }

    #[test]
    fn events_without_ids_join_by_name() {
        let without_ids = ghoul_attacks().into_iter().map(|event| Event { about: Vec::new(), ..event });
        assert_joined(&without_ids.collect::<Vec<_>>());
    }
}
