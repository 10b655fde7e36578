//! Foes that were read earlier, as the bands that they now stand for.

use super::foes::stored_band;
use crate::{
    content::{Band, FoeKind, Monster, Source},
    engine::prelude::*,
    language::split_list,
    model::{Encounter, Opposition},
    words::Named,
};

impl<R: Rules> Campaign<R> {
    pub(super) fn written(&self, entry: &Opposition) -> String {
        match entry {
            Opposition::Band(band) => band.written.clone(),
            Opposition::Encounter { name, hidden } => {
                format!("{name}{}", if *hidden { " hidden" } else { "" })
            }
            Opposition::Npc(id) => self.name_of(*id),
            Opposition::Place { name, hidden, .. } => {
                let place = if self.exploration.here.as_ref() == Some(name) {
                    "here".to_owned()
                } else {
                    format!("area {}", name.id)
                };
                place + if *hidden { " hidden" } else { "" }
            }
        }
    }

    /// The bands of these foes, with their figures as they now stand. NPCs are in none.
    pub fn bands(&self, foes: &[Opposition]) -> Result<Vec<Band>, Refusal> {
        let mut bands = Vec::new();
        for entry in foes {
            match entry {
                Opposition::Band(band) => bands.push(Band::clone(band)),
                Opposition::Npc(_) => {}
                Opposition::Place { name, keyed, hidden } => {
                    let dwellers = self.dwellers(name, keyed);
                    match (dwellers.is_empty(), keyed.is_empty()) {
                        (true, true) => refuse!(
                            "No creatures were found in the text of {name}. Name the foes, or use restock."
                        ),
                        (true, false) => {
                            refuse!("Nobody is left in {name}. To bring them back, use restock.")
                        }
                        _ => bands.extend(dwellers.into_iter().map(|band| Band {
                            hidden: band.hidden || *hidden,
                            home: Some(name.clone()),
                            ..band
                        })),
                    }
                }
                Opposition::Encounter { name, hidden } => {
                    let Some(encounter) = self.encounters.get(name) else {
                        refuse!("No encounter is called {name} now.")
                    };
                    bands.extend(
                        self.bands_of(encounter)?
                            .into_iter()
                            .map(|band| Band { hidden: band.hidden || *hidden, ..band }),
                    );
                }
            }
        }
        for band in &mut bands {
            let name = band.kind.name();
            let now = band.follows.and_then(|source| match source {
                Source::Bestiary => self.bestiary.get(name),
                Source::Lists => self.monster_list().find(|monster| monster.name == name),
            });
            if let Some(monster) = now {
                band.kind = FoeKind::Monster(Box::new(monster.clone()));
            }
        }
        Ok(bands)
    }

    /// One of a listed or kept monster.
    pub fn band_of(&self, monster: &Monster) -> Band {
        let source = if self.bestiary.contains_key(&monster.name) { Source::Bestiary } else { Source::Lists };
        Band::one(FoeKind::Monster(Box::new(monster.clone())), Some(source))
    }

    pub fn opposition(&self, encounter: &Encounter) -> Result<Vec<Opposition>, Refusal> {
        Ok(self.bands_of(encounter)?.into_iter().map(Opposition::from).collect())
    }

    pub fn bands_of(&self, encounter: &Encounter) -> Result<Vec<Band>, Refusal> {
        match encounter {
            Encounter::Bands(bands) => Ok(bands.clone()),
            Encounter::Text(text) => {
                split_list(text).into_iter().map(|entry| stored_band(self, entry)).collect()
            }
        }
    }
}
