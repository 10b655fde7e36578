//! Works out the present state of an adventure's places, from their text and the campaign's visits.
//!
//! The referee may edit the text at any time, so a saved `PlaceName` may be out of date. It is looked up
//! again in the adventure files before it is compared or shown.

use std::collections::HashMap;

use super::prelude::*;
use crate::{
    adventure::{
        NameFit, PlaceName, PlaceRef,
        reader::{Lighting, PrintedGroup},
    },
    core::{
        content::{FoeGroup, Monster},
        model::{FoeEntry, MarkContent, Visit},
    },
    text::{self, Named},
    values::{HitDice, TURN, WEEK, dice::Expr},
};

impl Campaign {
    pub fn here(&self) -> Option<PlaceRef<'_>> {
        self.adventures.place(self.exploration.here.as_ref()?)
    }

    pub fn is_here(&self, name: &PlaceName) -> bool {
        self.here().is_some_and(|here| here.name() == self.adventures.current_name(name))
    }

    /// Makes the adventure files show the places that the referee has split, joined and made.
    pub fn apply_corrections(&mut self) {
        self.adventures = self.adventures.corrected(&self.exploration.corrections);
    }

    /// The index of each place's visit, by what the place is called now. Of two that fit one place, the better wins.
    fn visit_indices(&self, is_wanted: impl Fn(&Visit) -> bool) -> HashMap<PlaceName, (NameFit, usize)> {
        let mut indices = HashMap::new();
        for (index, visit) in self.exploration.visits.iter().enumerate().filter(|(_, visit)| is_wanted(visit))
        {
            if let Some((place, fit)) = self.adventures.place_and_fit(&visit.place) {
                let best = indices.entry(place.name()).or_insert((fit, index));
                if fit > best.0 {
                    *best = (fit, index);
                }
            }
        }
        indices
    }

    /// The visits, by what each place is called now.
    pub fn visits(&self) -> HashMap<PlaceName, &Visit> {
        let indices = self.visit_indices(|_| true).into_iter();
        indices.map(|(name, (_, index))| (name, &self.exploration.visits[index])).collect()
    }

    /// The visits that belong to no place of today's text. They are kept, because the place may come back.
    pub fn lost_visits(&self) -> Vec<&Visit> {
        let mut is_lost = vec![true; self.exploration.visits.len()];
        for (_, index) in self.visit_indices(|_| true).into_values() {
            is_lost[index] = false;
        }
        self.exploration
            .visits
            .iter()
            .zip(is_lost)
            .filter_map(|(visit, is_lost)| is_lost.then_some(visit))
            .collect_vec()
    }

    /// The index of the visit to a place, even if the place has been renamed since.
    fn visit_index(&self, name: &PlaceName) -> Option<usize> {
        let exact = |name: &PlaceName| self.exploration.visits.iter().position(|visit| visit.place == *name);
        let current = self.adventures.current_name(name);
        exact(&current).or_else(|| {
            Some(self.visit_indices(|visit| visit.place.fit(&current).is_some()).get(&current)?.1)
        })
    }

    pub fn visit(&self, name: &PlaceName) -> Option<&Visit> {
        self.exploration.visits.get(self.visit_index(name)?)
    }

    /// The visit to a place, which is added if there is none. Its saved name is brought up to date.
    pub fn visit_mut(&mut self, name: &PlaceName) -> &mut Visit {
        let current = self.adventures.current_name(name);
        let index = self.visit_index(name).unwrap_or_else(|| {
            self.exploration.visits.push(Visit::new(current.clone()));
            self.exploration.visits.len() - 1
        });
        let visit = &mut self.exploration.visits[index];
        visit.place = current;
        visit
    }

    /// Takes the visit to a place out of the campaign.
    pub fn remove_visit(&mut self, name: &PlaceName) -> Option<Visit> {
        Some(self.exploration.visits.remove(self.visit_index(name)?))
    }

    /// Brings every saved name up to date, so that many small edits to a file never add up to a lost place.
    pub fn refresh_visit_names(&mut self) {
        for (name, (_, index)) in self.visit_indices(|_| true) {
            self.exploration.visits[index].place = name;
        }
    }

    /// What the players may call a place: the name that the referee has let them have, or else its number.
    pub fn public_name(&self, place: &PlaceName) -> String {
        let place = self.adventures.current_name(place);
        match self.visit(&place) {
            Some(visit) if !visit.called.is_empty() => text::harmless(&visit.called),
            _ if place.id.is_empty() => "An unnamed place".into(),
            _ => text::harmless(&format!("Place {}", place.id)),
        }
    }

    /// The places that the party has entered, and that have a title which the players have not been given.
    /// With a `session`, only those that it was last in during that play session.
    pub fn unpublished_places(&self, session: Option<Amount>) -> Vec<PlaceName> {
        let visits = self.exploration.visits.iter().filter(|visit| visit.entered && visit.called.is_empty());
        let visits = visits.filter(|visit| session.is_none_or(|session| visit.session == session));
        let places = visits.filter_map(|visit| self.adventures.place(&visit.place));
        places.filter(|place| place.place().is_titled).map(PlaceRef::name).collect_vec()
    }

    /// Opens the next play session, which counts as a visit to the place where the party is.
    pub fn open_session(&mut self) -> Result<(), Refusal> {
        self.sessions.started.try_shift(1)?;
        self.sessions.running = true;
        self.note_session_here();
        Ok(())
    }

    /// Records that the party has been in its place during this play session.
    pub fn note_session_here(&mut self) {
        if let Some(here) = self.here().map(PlaceRef::name) {
            self.visit_mut(&here).session = self.sessions.started;
        }
    }

    /// The monster that a file's name for some creatures stands for. The referee's own "Web Wight" comes before the
    /// listed wight that the reader found in "bored web wight", but their "Rat" does not displace the listed giant rat.
    fn listed_kind_of(&self, group: &PrintedGroup) -> Option<Monster> {
        let listed_name = group.listed.as_deref().unwrap_or_default();
        let endings = group.name.match_indices(' ').map(|(space, _)| &group.name[space + 1..]);
        let longer_endings = endings.filter(|ending| ending.len() > listed_name.len());
        let mut names = [group.name.as_str()].into_iter().chain(longer_endings);
        let own = names.find_map(|name| text::find_exact(name, self.bestiary.values()));
        own.or_else(|| text::find_exact(group.listed.as_ref()?, self.monster_list())).cloned()
    }

    /// Turns creatures that a file names into a group of foes, with a stat line's figures or else the list's.
    /// A kind that has neither gets a normal man's.
    pub fn printed_foe_group(&self, group: &PrintedGroup) -> FoeGroup {
        let mut monster = match &group.stat_line {
            Some(line) => Monster::printed(line, self.monster_list()).0,
            None => self
                .listed_kind_of(group)
                .unwrap_or_else(|| Monster::without_figures(&group.name, group.count.clone())),
        };
        if let Some(level) = group.level.filter(|_| group.stat_line.is_none()) {
            monster.hd = HitDice::whole(level.get());
            // A classed monster's levels are among these dice.
            monster.levels = Score::default();
        }
        let count = group.count.clone().unwrap_or(Expr::number(group.hp.len().max(1) as i64));
        FoeGroup { hidden: group.is_hidden, ..FoeGroup::of(count, monster).with_hp(&group.hp) }
    }

    /// Finds a kind of monster by name among the stat lines of the referee's own files.
    pub fn printed_kind(&self, typed: &str) -> Option<Monster> {
        let lines = self.adventures.adventures().iter().flat_map(|adventure| &adventure.document().creatures);
        let named = lines.flat_map(|line| [(line.name.clone(), line), (text::singular(&line.name), line)]);
        Some(Monster::printed(text::find_exact(typed, named)?.1, self.monster_list()).0)
    }

    /// The foes of a place's sure marks, as they were before any fight.
    pub fn printed_foes_in(&self, place: PlaceRef) -> Vec<FoeGroup> {
        let sure = self.marks_in(place).into_iter().filter(|mark| mark.counts());
        sure.filter_map(|mark| if let MarkContent::Foes(group) = mark.content { Some(*group) } else { None })
            .collect_vec()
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

    /// Whether the open fight has drawn foes from a place.
    pub fn is_fighting_foes_of(&self, name: &PlaceName) -> bool {
        let current = self.adventures.current_name(name);
        let mut places = self.fight.iter().flat_map(|fight| &fight.foes_by_place);
        places.any(|(place, _)| self.adventures.current_name(place) == current)
    }

    /// Whether the party is in a place where monsters wander, which is any but a town's. A numbered place
    /// always counts, since a "City of Ghouls" is lit like a town but keyed like a dungeon.
    pub fn is_exploring(&self) -> bool {
        let is_in_town = self.here().is_some_and(|here| {
            here.place().id.is_empty() && here.document().lighting(here.place()) == Lighting::Lamps
        });
        self.exploration.here.is_some() && !is_in_town
    }

    /// Whether it is time to check for wandering monsters.
    pub fn is_check_due(&self) -> bool {
        let (interval, exploration) = (self.rules.turns_between_checks(self) * TURN, &self.exploration);
        interval > 0
            && self.fight.is_none()
            && self.now().get() - exploration.checked.get() >= interval
            && self.is_exploring()
    }
}
