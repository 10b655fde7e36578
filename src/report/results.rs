//! What one action said, one result to a row, and ways to say it in fewer.

use crate::{
    engine::{Event, Gist, Landing, Left},
    model::Status,
};

#[derive(Clone)]
pub enum Told<'a> {
    Sentence(&'a Event),
    Row(Box<Row>),
}

/// "Goblin 2  hits  Anselm  6 damage  12/23  paralysed".
#[derive(Clone, Default)]
pub struct Row {
    pub subjects: Vec<String>,
    pub verb: String,
    /// Whom it befell, if that is not the subject.
    pub object: Option<String>,
    pub is_miss: bool,
    /// Harm is below zero.
    pub change: Option<i64>,
    pub left: Option<Left>,
    pub saves: Vec<bool>,
    pub conditions: Vec<String>,
    pub working: Vec<String>,
    hits: usize,
}

impl Row {
    fn victim(&self) -> &str {
        self.object.as_ref().or(self.subjects.first()).map_or("", String::as_str)
    }

    pub fn status(&self) -> Status {
        self.left.as_ref().map_or(Status::Ok, |left| left.status)
    }

    /// "Goblin 1, 3, 4".
    pub fn subject(&self) -> String {
        let stem = |name: &'_ String| {
            name.rsplit_once(' ')
                .filter(|(_, number)| number.parse::<u32>().is_ok())
                .map(|(stem, _)| stem.len())
        };
        let short = self.subjects.iter().enumerate().map(|(at, name)| {
            match (at.checked_sub(1).map(|at| &self.subjects[at]), stem(name)) {
                (Some(last), Some(length))
                    if stem(last) == Some(length) && last[..length] == name[..length] =>
                {
                    &name[length + 1..]
                }
                _ => name,
            }
        });
        short.collect::<Vec<_>>().join(", ")
    }

    fn add_subjects(&mut self, more: Vec<String>) {
        for name in more {
            if !self.subjects.contains(&name) {
                self.subjects.push(name);
            }
        }
        self.working.clear();
    }
}

impl Told<'_> {
    /// Whether the referee must not miss it.
    pub fn is_urgent(&self) -> bool {
        match self {
            Self::Sentence(event) => event.is_urgent() || matches!(event.gist, Some(Gist::Save { .. })),
            Self::Row(row) => row.status() != Status::Ok || !row.conditions.is_empty(),
        }
    }
}

/// The last row, if what comes next is more of the same blow.
fn open_row<'a>(told: &'a mut [Told], victim: &str) -> Option<&'a mut Row> {
    let last = told
        .iter_mut()
        .rev()
        .take(3)
        .find_map(|one| if let Told::Row(row) = one { Some(&mut **row) } else { None });
    last.filter(|row| row.victim() == victim && row.hits > 0)
}

pub fn rows(events: &[Event]) -> Vec<Told<'_>> {
    let mut told = Vec::new();
    for event in events {
        let (victim, change, left) = match &event.gist {
            Some(Gist::Total) => continue,
            Some(Gist::Swing { by, at, landing }) => {
                let (is_miss, working) = (*landing == Landing::Miss, vec![event.detail.clone()]);
                let (subjects, verb, object) = (vec![by.clone()], landing.to_string(), Some(at.clone()));
                told.push(Told::Row(Box::new(Row {
                    subjects,
                    verb,
                    object,
                    is_miss,
                    working,
                    hits: usize::from(!is_miss),
                    ..Row::default()
                })));
                continue;
            }
            Some(Gist::Harm { to, amount, left }) => (to, Some(-amount.get()), Some(left)),
            Some(Gist::Healing { to, amount, left }) => (to, Some(amount.get()), Some(left)),
            Some(Gist::Save { by: victim, .. } | Gist::Condition { on: victim, .. })
                if open_row(&mut told, victim).is_some() =>
            {
                (victim, None, None)
            }
            _ => {
                told.push(Told::Sentence(event));
                continue;
            }
        };
        if open_row(&mut told, victim).is_none() {
            let is_own_save = |last: &mut Told| matches!(last, Told::Sentence(Event { gist: Some(Gist::Save { by, .. }), .. }) if by == victim);
            let verb = if matches!(event.gist, Some(Gist::Healing { .. })) { "heals" } else { "takes" };
            let mut row = Row {
                subjects: vec![victim.clone()],
                verb: verb.into(),
                change,
                left: left.cloned(),
                ..Row::default()
            };
            if let Some(Told::Sentence(Event { gist: Some(Gist::Save { passed, .. }), detail, .. })) =
                told.pop_if(is_own_save)
            {
                (row.saves, row.working) = (vec![*passed], vec![detail.clone()]);
            }
            row.working.push(event.detail.clone());
            told.push(Told::Row(Box::new(row)));
        } else if let Some(row) = open_row(&mut told, victim) {
            row.change = change.map_or(row.change, |change| Some(row.change.unwrap_or(0) + change));
            row.left = left.cloned().or(row.left.take());
            match &event.gist {
                Some(Gist::Condition { what, .. }) => row.conditions.push(what.clone()),
                Some(Gist::Save { passed, .. }) => row.saves.push(*passed),
                _ => {}
            }
            row.working.extend(
                Some(event.detail.clone()).filter(|_| !matches!(event.gist, Some(Gist::Condition { .. }))),
            );
        }
    }
    told
}

/// Puts each row with the first one before it that `merge` takes it into. A sentence is said only once.
fn merged<'a>(
    told: Vec<Told<'a>>,
    key: impl Fn(&Row) -> Option<String>,
    merge: impl Fn(&mut Row, Row),
) -> Vec<Told<'a>> {
    let (mut kept, mut places, mut said) =
        (Vec::new(), std::collections::BTreeMap::new(), std::collections::BTreeSet::new());
    for one in told {
        match one {
            Told::Sentence(event) if !said.insert(&event.text) => {}
            Told::Row(row) => {
                let place = key(&row).map_or(kept.len(), |key| *places.entry(key).or_insert(kept.len()));
                match kept.get_mut(place) {
                    Some(Told::Row(first)) => merge(first, *row),
                    _ => kept.push(Told::Row(row)),
                }
            }
            sentence => kept.push(sentence),
        }
    }
    kept
}

/// All the misses in one row.
pub fn misses_together(told: Vec<Told>) -> Vec<Told> {
    merged(
        told,
        |row| row.is_miss.then(String::new),
        |first, row| {
            first.object.take_if(|object| Some(&*object) != row.object.as_ref());
            first.add_subjects(row.subjects);
            first.verb = if first.subjects.len() > 1 { "miss" } else { "misses" }.into();
        },
    )
}

/// One row for each who was hit, with what it all came to.
pub fn by_victim(told: Vec<Told>) -> Vec<Told> {
    merged(
        told,
        |row| (row.hits > 0).then(|| row.victim().to_owned()),
        |first, row| {
            first.hits += row.hits;
            first.verb = format!("hit ×{}", first.hits);
            first.change = Some(first.change.unwrap_or(0) + row.change.unwrap_or(0));
            first.left = row.left.or(first.left.take());
            first.saves.extend(row.saves);
            // The same condition again only replaces the first.
            first.conditions.retain(|old| {
                row.conditions.iter().all(|new| new.split(" (").next() != old.split(" (").next())
            });
            first.conditions.extend(row.conditions);
            first.add_subjects(row.subjects);
        },
    )
}

/// One row for all whom the same spell or trap has killed.
pub fn dead_together(told: Vec<Told>) -> Vec<Told> {
    merged(
        told,
        |row| (row.hits == 0 && row.status() == Status::Dead).then(String::new),
        |first, row| {
            (first.verb, first.change, first.left, first.saves, first.conditions) =
                (String::new(), None, None, Vec::new(), vec![Status::Dead.to_string()]);
            first.add_subjects(row.subjects);
        },
    )
}
