//! `tenfoot watch`: the players' view in a terminal of its own. It changes nothing.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::Frame;

use super::{Keeper, Players};
use crate::{
    game::Game,
    language::{Outcome, Request},
    refusal::refuse,
    store::{Saved, Store, StoreError},
    tui::{Input, Screen, terminal::IDLE, widgets::text},
};

pub struct Watch {
    store: Store,
    saved: Saved,
    players: Players,
    /// The reason is not shown, because it may quote the save.
    unreadable: bool,
    finished: bool,
}

impl Keeper for Saved {
    fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    fn run(&mut self, _: &Request) -> Result<Outcome, StoreError> {
        refuse!("This screen only shows the game.")
    }

    fn seed(&self) -> u64 {
        0
    }
}

impl Watch {
    pub fn new(store: Store) -> Result<Self, StoreError> {
        let saved = store.load()?;
        Ok(Self {
            players: Players::new(&store, &saved, false),
            store,
            saved,
            unreadable: false,
            finished: false,
        })
    }
}

impl Screen for Watch {
    fn draw(&mut self, frame: &mut Frame) {
        if !text::draw_if_cramped(frame) {
            let quit = if self.unreadable { "quit (waiting for the campaign's file)" } else { "quit" };
            self.players.draw(frame, self.saved.game.as_ref(), vec![("q".into(), quit.into())]);
        }
    }

    fn handle(&mut self, input: &Input) {
        let quits = input.is_ctrl('c') && !self.players.has_overlay();
        self.finished = quits || input.code() == Some(KeyCode::Char('q'));
        self.players.handle(input, &mut self.saved);
    }

    fn tick(&mut self, _: Duration) -> bool {
        let reloaded = self.store.reload(&self.saved);
        let changed = std::mem::replace(&mut self.unreadable, reloaded.is_err()) != self.unreadable;
        let Ok(Some(saved)) = reloaded else { return changed };
        self.players.refresh(&self.store, &saved);
        self.saved = saved;
        true
    }

    fn pace(&self) -> Duration {
        IDLE
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
