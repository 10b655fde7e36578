//! The danger of each place, which another thread works out so that the screen never waits.

use std::{
    collections::BTreeMap,
    sync::mpsc::{self, Receiver, TryRecvError},
};

use crate::{content::PlaceName, forecast::Query, game::Game};

#[derive(Clone, Copy)]
pub struct Danger {
    pub win: f64,
    pub any_death: f64,
}

#[derive(Default)]
pub struct Dangers {
    /// Nothing, where there can be no forecast.
    known: BTreeMap<PlaceName, Option<Danger>>,
    /// Dropping it stops the thread.
    coming: Option<Receiver<(PlaceName, Option<Danger>)>>,
}

impl Dangers {
    /// Starts on these places in order. Each keeps its old figure until the new one comes, so that none flickers.
    pub fn start(&mut self, game: Box<dyn Game>, places: Vec<PlaceName>) {
        self.known = places.iter().filter_map(|place| self.known.remove_entry(place)).collect();
        let (sender, coming) = mpsc::channel();
        let work = move || {
            places.into_iter().try_for_each(|place| {
                let found = game.danger(&place, &Query::default()).ok().flatten();
                sender.send((place, found.map(|found| Danger { win: found.win, any_death: found.any_death })))
            })
        };
        self.coming = std::thread::Builder::new().spawn(work).ok().map(|_| coming);
    }

    pub fn stop(&mut self) {
        self.coming = None;
    }

    pub fn is_working(&self) -> bool {
        self.coming.is_some()
    }

    pub fn listen(&mut self) {
        while let Some(heard) = self.coming.as_ref().map(Receiver::try_recv) {
            match heard {
                Ok((place, danger)) => _ = self.known.insert(place, danger),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.coming = None,
            }
        }
    }

    pub fn of(&self, place: &PlaceName) -> Option<Danger> {
        self.known.get(place).copied().flatten()
    }
}
