//! Works out the present state of an adventure's places, from their text and the campaign's visits.
//!
//! The referee may edit the text at any time, so a saved `PlaceName` may be out of date. It is looked up
//! again in the adventure files before it is compared or shown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::prelude::*;
use crate::{
    adventure::{
        Adventure, PlaceName, PlaceRef,
        reader::{self, Marked},
    },
    core::{
        content::{FoeGroup, Monster, Treasure},
        model::{FoeEntry, Visit},
    },
    text::{self, Named},
    values::{TURN, WEEK, dice::Expr},
};

/// Treasure in a place's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceFind {
    pub place: PlaceName,
    /// The treasure as printed, with a number added if the place has two alike.
    pub label: String,
    pub treasure: Treasure,
    /// The size of the last group of creatures before it in the text, for money that they have each.
    pub owners: Option<i64>,
}

impl Campaign {
    pub fn here(&self) -> Option<PlaceRef<'_>> {
        self.adventures.place(self.exploration.here.as_ref()?)
    }

    /// The visits, by what each place is called now. If two match one place, the exact match wins.
    pub fn visits(&self) -> BTreeMap<PlaceName, &Visit> {
        let mut visits = BTreeMap::new();
        for visit in &self.exploration.visits {
            let current_name =
                self.adventures.place(&visit.place).map_or(visit.place.clone(), PlaceRef::name);
            if current_name == visit.place || !visits.contains_key(&current_name) {
                visits.insert(current_name, visit);
            }
        }
        visits
    }

    /// The index of the visit to a place, even if the place has been renamed since.
    fn visit_index(&self, name: &PlaceName) -> Option<usize> {
        let visits = &self.exploration.visits;
        let is_alike = |other: &PlaceName| other.id == name.id || other.title == name.title;
        let is_renamed = |visit: &Visit| {
            is_alike(&visit.place)
                && self.adventures.place(&visit.place).is_some_and(|place| place.name() == *name)
        };
        visits.iter().position(|visit| visit.place == *name).or_else(|| visits.iter().position(is_renamed))
    }

    pub fn visit(&self, name: &PlaceName) -> Option<&Visit> {
        self.exploration.visits.get(self.visit_index(name)?)
    }

    /// What the players may call a place: the name that the referee has let them have, or else its number.
    pub fn public_name(&self, place: &PlaceName) -> String {
        let place = self.adventures.place(place).map_or(place.clone(), PlaceRef::name);
        match self.visit(&place) {
            Some(visit) if !visit.called.is_empty() => text::harmless(&visit.called),
            _ => text::harmless(&format!("Place {}", place.id)),
        }
    }

    /// The places that the party has entered, and that have a title which the players have not been given.
    /// With a `session`, only those that it was last in during that play session.
    pub fn unpublished_places(&self, session: Option<Amount>) -> Vec<PlaceName> {
        let visits = self.exploration.visits.iter().filter(|visit| visit.entered && visit.called.is_empty());
        let visits = visits.filter(|visit| session.is_none_or(|session| visit.session == session));
        let places = visits.filter_map(|visit| self.adventures.place(&visit.place));
        places.filter(|place| place.place().is_titled).map(PlaceRef::name).collect()
    }

    /// Notes that the party is in its place during the latest play session.
    pub fn note_session_here(&mut self) {
        if let Some(here) = self.here().map(PlaceRef::name) {
            self.visit_mut(&here).session = self.sessions.started;
        }
    }

    /// The visit to a place, which is added if there is none. Its saved name is brought up to date.
    pub fn visit_mut(&mut self, name: &PlaceName) -> &mut Visit {
        let index = self.visit_index(name).unwrap_or_else(|| {
            self.exploration.visits.push(Visit::new(name.clone()));
            self.exploration.visits.len() - 1
        });
        let visit = &mut self.exploration.visits[index];
        visit.place.clone_from(name);
        visit
    }

    /// Turns creatures that a file names into a group of foes, with the file's stat line or else the list's.
    pub fn foe_group_in(&self, adventure: &Adventure, band: &reader::PrintedGroup) -> Option<FoeGroup> {
        let line = band.stat_line.and_then(|index| adventure.document().creatures.get(index));
        let monster = match (line, &band.listed) {
            (Some(line), _) => Monster::printed(line, self.monster_list()).0,
            (None, listed) => text::find_exact(listed.as_ref()?, self.monster_list())?.clone(),
        };
        let count = band.count.clone().unwrap_or(Expr::number(band.hp.len().max(1) as i64));
        Some(FoeGroup::of(count, monster).with_hp(&band.hp))
    }

    /// Finds a kind of monster by name among the stat lines of the referee's own files.
    pub fn printed_kind(&self, typed: &str) -> Option<Monster> {
        let lines = self.adventures.adventures().iter().flat_map(|adventure| &adventure.document().creatures);
        let named = lines.flat_map(|line| [(line.name.clone(), line), (text::singular(&line.name), line)]);
        Some(Monster::printed(text::find_exact(typed, named)?.1, self.monster_list()).0)
    }

    pub fn printed_foes_in(&self, place: PlaceRef) -> Vec<FoeGroup> {
        place.place().bands().filter_map(|band| self.foe_group_in(place.adventure, band)).collect()
    }

    /// The groups of foes in a place now: any survivors of a fight there, or else the `printed` ones of its
    /// text. The wounds of survivors heal in a week.
    pub fn occupants(&self, name: &PlaceName, printed: &[FoeGroup]) -> Vec<FoeGroup> {
        let visit = self.visit(name);
        let has_healed = visit.is_some_and(|visit| self.now().get() - visit.fought.get() >= WEEK);
        let mut groups = visit.and_then(|visit| visit.left.as_deref()).unwrap_or(printed).to_vec();
        for group in &mut groups {
            // Only survivors have names. They take any edit to their stat line, if just one matches.
            if group.members.iter().any(|member| member.name.is_some()) {
                let mut alike = printed.iter().filter(|other| other.kind.name() == group.kind.name());
                if let (Some(only), None) = (alike.next(), alike.next()) {
                    group.kind = only.kind.clone();
                }
            }
            if has_healed {
                for member in &mut group.members {
                    member.wounds = Amount::default();
                }
            }
        }
        groups
    }

    /// The occupants of a place in words, as in "3 Gallows Guards", and the entry for a fight with them.
    pub fn foes_in(&self, place: PlaceRef) -> Option<(String, FoeEntry)> {
        let (name, printed_foes) = (place.name(), self.printed_foes_in(place));
        let groups = self.occupants(&name, &printed_foes);
        if groups.is_empty() {
            return None;
        }
        let description = listed(groups.iter().map(|group| &group.written), "and");
        Some((description, FoeEntry::Place { name, printed_groups: printed_foes, hidden: false }))
    }

    /// Each treasure in a place's text, with whether it has been taken.
    pub fn finds_in(&self, place: PlaceRef) -> Vec<(PlaceFind, bool)> {
        let name = place.name();
        let mut owners = None;
        let mut times_seen = BTreeMap::new();
        let taken = self.visit(&name).map_or(&[][..], |visit| &visit.taken);
        let mut finds = Vec::new();
        for mark in &place.place().marks {
            match &mark.what {
                Marked::Creatures(band) => owners = band.count.as_ref().and_then(Expr::constant),
                Marked::Find(find) => {
                    let printed = text::harmless(&reader::marked(place.adventure.document(), &mark.what));
                    let nth = *times_seen.entry(printed.clone()).and_modify(|nth| *nth += 1).or_insert(1);
                    let label = if nth > 1 { format!("{printed} ({nth})") } else { printed };
                    let is_taken = taken.contains(&label);
                    let treasure = self.library.treasure(find);
                    finds.push((PlaceFind { place: name.clone(), label, treasure, owners }, is_taken));
                }
                Marked::Table(_) | Marked::Place(_) => {}
            }
        }
        finds
    }

    /// Whether it is time to check for wandering monsters.
    pub fn is_check_due(&self) -> bool {
        let (interval, exploration) = (self.rules.turns_between_checks(self) * TURN, &self.exploration);
        interval > 0
            && exploration.here.is_some()
            && self.fight.is_none()
            && self.now().get() - exploration.checked.get() >= interval
    }
}
