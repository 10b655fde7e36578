//! The places of an adventure as they are now: their text, less what has happened there.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::prelude::*;
use crate::{
    content::{Adventure, Band, Keyed, Monster, PlaceName, TURN, Treasure, WEEK},
    dice::Expr,
    model::{Opposition, Visit},
    reader::{self, Count, Marked},
    words,
    words::Named,
};

/// Treasure in a place's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceFind {
    pub place: PlaceName,
    /// As printed, and numbered if the place has two alike.
    pub label: String,
    pub treasure: Treasure,
    /// How many creatures come before it in the text, for money that they have each.
    pub owners: Option<i64>,
}

impl<R: Rules> Campaign<R> {
    pub fn here(&self) -> Option<Keyed<'_>> {
        self.binder.place(self.exploration.here.as_ref()?)
    }

    /// By what each place is called now. Where an edit leaves two with a claim, the exact one wins.
    pub fn visits(&self) -> BTreeMap<PlaceName, &Visit> {
        let mut visits = BTreeMap::new();
        for visit in &self.exploration.visits {
            let now = self.binder.place(&visit.place).map_or(visit.place.clone(), Keyed::name);
            if now == visit.place || !visits.contains_key(&now) {
                visits.insert(now, visit);
            }
        }
        visits
    }

    fn visit_at(&self, name: &PlaceName) -> Option<usize> {
        let visits = &self.exploration.visits;
        let is_alike = |one: &PlaceName| one.id == name.id || one.title == name.title;
        let is_renamed = |visit: &Visit| {
            is_alike(&visit.place) && self.binder.place(&visit.place).is_some_and(|now| now.name() == *name)
        };
        visits.iter().position(|visit| visit.place == *name).or_else(|| visits.iter().position(is_renamed))
    }

    pub fn visit(&self, name: &PlaceName) -> Option<&Visit> {
        self.exploration.visits.get(self.visit_at(name)?)
    }

    /// What the players may call a place: the name that the referee has let them have, or else its number.
    pub fn public_name(&self, place: &PlaceName) -> String {
        let place = self.binder.place(place).map_or(place.clone(), Keyed::name);
        match self.visit(&place) {
            Some(visit) if !visit.called.is_empty() => words::harmless(&visit.called),
            _ => words::harmless(&format!("Place {}", place.id)),
        }
    }

    /// The places that the party has entered, and that have a title which the players have not been given.
    /// With a `session`, only those that it was last in during that play session.
    pub fn unpublished_places(&self, session: Option<Amount>) -> Vec<PlaceName> {
        let visits = self.exploration.visits.iter().filter(|visit| visit.entered && visit.called.is_empty());
        let visits = visits.filter(|visit| session.is_none_or(|session| visit.session == session));
        let places = visits.filter_map(|visit| self.binder.place(&visit.place));
        places.filter(|place| place.place().is_titled).map(Keyed::name).collect()
    }

    /// Notes that the party is in its place during the latest play session.
    pub fn note_session_here(&mut self) {
        if let Some(here) = self.here().map(Keyed::name) {
            self.visit_mut(&here).session = self.sessions.started;
        }
    }

    pub fn visit_mut(&mut self, name: &PlaceName) -> &mut Visit {
        let at = self.visit_at(name).unwrap_or_else(|| {
            self.exploration.visits.push(Visit::new(name.clone()));
            self.exploration.visits.len() - 1
        });
        let visit = &mut self.exploration.visits[at];
        visit.place.clone_from(name);
        visit
    }

    /// Creatures that a file names, with its figures or the list's.
    pub fn band_in(&self, adventure: &Adventure, band: &reader::Band) -> Option<Band> {
        let line = band.stat_line.and_then(|at| adventure.document().creatures.get(at));
        let monster = match (line, &band.listed) {
            (Some(line), _) => Monster::printed(line, self.monster_list()).0,
            (None, listed) => words::find_exact(listed.as_ref()?, self.monster_list())?.clone(),
        };
        let count = band.count.as_ref().map_or(Expr::number(band.hp.len().max(1) as i64), Count::dice);
        Some(Band::of(count, monster).with_hp(&band.hp))
    }

    /// A kind that only the referee's own files have.
    pub fn printed_kind(&self, typed: &str) -> Option<Monster> {
        let lines = self.binder.adventures().iter().flat_map(|adventure| &adventure.document().creatures);
        let named = lines.flat_map(|line| [(line.name.clone(), line), (words::singular(&line.name), line)]);
        Some(Monster::printed(words::find_exact(typed, named)?.1, self.monster_list()).0)
    }

    /// Those of its text.
    pub fn keyed_in(&self, place: Keyed) -> Vec<Band> {
        place.place().bands().filter_map(|band| self.band_in(place.adventure, band)).collect()
    }

    /// Those who are in a place now, given those of its text. Their wounds mend in a week.
    pub fn dwellers(&self, name: &PlaceName, keyed: &[Band]) -> Vec<Band> {
        let visit = self.visit(name);
        let mut bands = visit.and_then(|visit| visit.left.as_deref()).unwrap_or(keyed).to_vec();
        // Survivors follow corrections to their stat line.
        for band in bands.iter_mut().filter(|band| band.members.iter().any(|one| one.name.is_some())) {
            let mut alike = keyed.iter().filter(|own| own.kind.name() == band.kind.name());
            if let (Some(only), None) = (alike.next(), alike.next()) {
                band.kind = only.kind.clone();
            }
        }
        if visit.is_some_and(|visit| self.now().get() - visit.fought.get() >= WEEK) {
            bands
                .iter_mut()
                .flat_map(|band| &mut band.members)
                .for_each(|one| one.wounds = Amount::default());
        }
        bands
    }

    /// "3 Gallows Guards", with what would fight them, unless the place is empty.
    pub fn foes_in(&self, place: Keyed) -> Option<(String, Opposition)> {
        let (name, keyed) = (place.name(), self.keyed_in(place));
        let bands = self.dwellers(&name, &keyed);
        (!bands.is_empty()).then(|| {
            (
                listed(bands.iter().map(|band| &band.written), "and"),
                Opposition::Place { name, keyed, hidden: false },
            )
        })
    }

    /// One for each of its marks that is a find, with whether it has been taken.
    pub fn finds_in(&self, place: Keyed) -> Vec<(PlaceFind, bool)> {
        let (name, mut owners, mut seen) = (place.name(), None, BTreeMap::new());
        let taken = self.visit(&name).map_or(&[][..], |visit| &visit.taken);
        let mut finds = Vec::new();
        for mark in &place.place().marks {
            match &mark.what {
                Marked::Creatures(band) => owners = band.count.as_ref().and_then(Count::number),
                Marked::Find(find) => {
                    let printed = words::harmless(&reader::marked(place.adventure.document(), &mark.what));
                    let nth = *seen.entry(printed.clone()).and_modify(|nth| *nth += 1).or_insert(1);
                    let label = if nth > 1 { format!("{printed} ({nth})") } else { printed };
                    let is_taken = taken.contains(&label);
                    finds.push((
                        PlaceFind {
                            place: name.clone(),
                            label,
                            treasure: self.library.treasure(find),
                            owners,
                        },
                        is_taken,
                    ));
                }
                Marked::Table(_) | Marked::Place(_) => {}
            }
        }
        finds
    }

    pub fn is_check_due(&self) -> bool {
        let (every, exploration) = (R::turns_between_checks(self) * TURN, &self.exploration);
        every > 0
            && exploration.here.is_some()
            && self.fight.is_none()
            && self.now().get() - exploration.checked.get() >= every
    }
}
