//! Switches between the welcome screen and an open campaign.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::Frame;

use super::{
    Input, Screen,
    table::{Leaving, Table},
    terminal::IDLE,
    welcome::{Pick, Welcome},
    widgets::text,
};
use crate::{
    dice::{Rng, Stream},
    refusal::Refusal,
    store::{Demo, Home, Store, StoreError},
    tui::AtHome,
};

pub struct App {
    home: Home,
    place: Place,
    /// A sample that was left for the welcome screen. It is held so that Esc can return to it.
    left_sample: Option<Demo>,
    /// Seeds for new campaigns and wizards.
    seeds: Rng,
    cramped: bool,
    finished: bool,
}

enum Place {
    Welcome(Box<Welcome>),
    Table(Box<Table>),
    Sheet(Box<AtHome>),
}

impl App {
    pub fn new(home: Home, opening: Option<Store>, seed: u64) -> Self {
        let mut seeds = Rng::new(Stream::new(seed));
        let place = match opening.map(|store| Table::open(&home, store, seeds.seed(), None)).transpose() {
            Ok(Some(table)) => Place::Table(Box::new(table)),
            opened => Place::Welcome(Box::new(Welcome::new(&home, opened.err()))),
        };
        Self { home, place, left_sample: None, seeds, cramped: false, finished: false }
    }

    /// Opens a sample. Leaving it leads to the real campaigns in `home`.
    pub fn demo(home: Home, demo: Demo, seed: u64) -> Result<Self, StoreError> {
        let mut seeds = Rng::new(Stream::new(seed));
        let table = Box::new(Table::open(&home, demo.store.clone(), seeds.seed(), Some(demo))?);
        Ok(Self {
            home,
            place: Place::Table(table),
            left_sample: None,
            seeds,
            cramped: false,
            finished: false,
        })
    }

    fn follow(&mut self, pick: Pick) -> Result<(), StoreError> {
        let becomes_current = matches!(pick, Pick::Open(_) | Pick::Start(..));
        let (store, demo) = match pick {
            Pick::Quit => {
                self.finished = true;
                return Ok(());
            }
            Pick::Sheet(file) => {
                self.place = Place::Sheet(Box::new(AtHome::new(*file)));
                return Ok(());
            }
            Pick::Open(store) => (store, None),
            Pick::Back(store) => (store, self.left_sample.take()),
            Pick::Start(name, rules) => (self.home.create(&name, rules, self.seeds.seed())?, None),
            Pick::Sample(rules) => Demo::new(rules).map(|demo| (demo.store.clone(), Some(demo)))?,
        };
        let table = Table::open(&self.home, store.clone(), self.seeds.seed(), demo)?;
        if becomes_current {
            // A folder that cannot be written can still be read, and says so at the first action.
            let _ = self.home.make_current(&store);
        }
        self.place = Place::Table(Box::new(table));
        Ok(())
    }
}

impl Screen for App {
    fn draw(&mut self, frame: &mut Frame) {
        self.cramped = text::draw_if_cramped(frame);
        match &mut self.place {
            _ if self.cramped => {}
            Place::Welcome(welcome) => welcome.draw(frame),
            Place::Table(table) => table.draw(frame),
            Place::Sheet(sheet) => sheet.draw(frame),
        }
    }

    fn handle(&mut self, input: &Input) {
        // Keys do nothing to a campaign that cannot be seen.
        if self.cramped && !input.is_ctrl('c') {
            let typing = matches!(&self.place, Place::Table(table) if table.is_typing());
            self.finished = input.code() == Some(KeyCode::Char('q')) && !typing;
            return;
        }
        match &mut self.place {
            Place::Welcome(welcome) => {
                let followed = welcome.handle(input, &self.home).map(|pick| self.follow(pick));
                if let (Some(Err(error)), Place::Welcome(welcome)) = (followed, &mut self.place) {
                    welcome.fail(&error);
                }
            }
            Place::Sheet(sheet) => {
                sheet.handle(input);
                self.finished = sheet.is_finished();
            }
            Place::Table(table) => match table.handle(input) {
                Some(Leaving::Program) => self.finished = true,
                Some(Leaving::Campaign) => {
                    let unsaved = table.close().err().map(|why| Refusal::Rule(why).into());
                    let (store, sample) = table.take_source();
                    self.left_sample = sample;
                    self.place =
                        Place::Welcome(Box::new(Welcome::new(&self.home, unsaved).leading_back_to(store)));
                }
                None => {}
            },
        }
    }

    fn tick(&mut self, passed: Duration) -> bool {
        match &mut self.place {
            Place::Table(table) => table.tick(passed),
            Place::Sheet(sheet) => sheet.tick(passed),
            Place::Welcome(_) => false,
        }
    }

    fn pace(&self) -> Duration {
        match &self.place {
            Place::Table(table) => table.pace(),
            Place::Sheet(sheet) => sheet.pace(),
            Place::Welcome(_) => IDLE,
        }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }

    fn close(&mut self) -> Result<(), String> {
        match &mut self.place {
            Place::Table(table) => table.close(),
            Place::Sheet(sheet) => sheet.close(),
            Place::Welcome(_) => Ok(()),
        }
    }
}
