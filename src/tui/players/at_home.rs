//! `tenfoot --sheet`: one character's file, full screen.

use std::time::Duration;

use ratatui::Frame;

use super::{Keeper, Seat};
use crate::{
    engine::Event,
    game::Game,
    language::{Outcome, Request},
    store::{SheetFile, StoreError, Typing},
    tui::{
        Input, Screen,
        terminal::{IDLE, LIVELY},
        widgets::text,
    },
};

pub struct AtHome {
    file: SheetFile,
    seat: Seat,
    typing: Typing,
    finished: bool,
}

impl Keeper for SheetFile {
    fn game(&self) -> &dyn Game {
        self.game()
    }

    fn run(&mut self, request: &Request) -> Result<Outcome, StoreError> {
        self.change(|file| file.act(request))
    }

    fn seed(&self) -> u64 {
        SheetFile::seed(self)
    }
}

impl AtHome {
    pub fn new(file: SheetFile) -> Self {
        let mut seat = Seat::new(file.id(), true, ("q", "quit"));
        let name = file.path().file_name().unwrap_or_default().display();
        let welcome =
            Event::new(format!("All that you do is saved in {name}. Give that back to your referee."));
        let typing = file.typing();
        let warnings = file.warnings().into_iter().chain(typing.abandoned()).map(Event::warning);
        seat.results = [welcome].into_iter().chain(warnings).collect();
        Self { file, seat, typing, finished: false }
    }
}

impl Screen for AtHome {
    fn draw(&mut self, frame: &mut Frame) {
        if !text::draw_if_cramped(frame) {
            self.seat.draw(frame, self.file.game());
        }
    }

    fn handle(&mut self, input: &Input) {
        self.finished = !self.seat.handle(input, &mut self.file);
        self.typing.keep(self.seat.typed().as_deref());
    }

    fn tick(&mut self, _: Duration) -> bool {
        let is_lively = self.seat.is_lively();
        self.seat.animate();
        is_lively || self.file.reload().unwrap_or(false)
    }

    fn pace(&self) -> Duration {
        if self.seat.is_lively() { LIVELY } else { IDLE }
    }

    fn is_finished(&self) -> bool {
        self.finished
    }

    fn close(&mut self) -> Result<(), String> {
        let saved = self.seat.save_typing(&mut self.file);
        self.typing.finish(saved, self.seat.typed().as_deref())
    }
}
