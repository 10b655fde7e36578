//! What players have of the screen: the board that they all see, and each one's own sheet.

mod at_home;
mod board;
mod seat;
mod watch;

use crossterm::event::KeyCode;
use ratatui::Frame;

pub use at_home::AtHome;
pub use seat::Keeper;
use seat::Seat;
pub use watch::Watch;

use super::{Input, overlays::unsent::UnsentInput};
use crate::{
    game::Game,
    report::public::PlayersView,
    store::{Saved, Store, StoreError},
};

const RESULTS: usize = 40;

pub struct Players {
    view: PlayersView,
    selected: usize,
    seat: Option<Seat>,
    /// What players have entered and not sent, such as a basket. An open seat holds it meanwhile.
    unsent: UnsentInput,
    /// Whether a player can shop and level, and not only read.
    may_act: bool,
}

impl Players {
    pub fn new(store: &Store, saved: &Saved, may_act: bool) -> Self {
        Self {
            view: saved.game.players_view(&store.latest(saved, RESULTS)),
            selected: 0,
            seat: None,
            unsent: UnsentInput::default(),
            may_act,
        }
    }

    pub fn refresh(&mut self, store: &Store, saved: &Saved) {
        let was = std::mem::replace(&mut self.view, saved.game.players_view(&store.latest(saved, RESULTS)));
        let party = &self.view.party;
        let newcomer = party.iter().position(|one| was.party.iter().all(|old| old.id != one.id));
        self.selected = newcomer.unwrap_or(self.selected).min(party.len().saturating_sub(1));
        self.seat.take_if(|seat| party.iter().all(|one| one.id != seat.id));
    }

    /// Says whether the input was for this view.
    pub fn handle(&mut self, input: &Input, keeper: &mut dyn Keeper) -> bool {
        if let Some(seat) = &mut self.seat {
            if !seat.handle(input, keeper) {
                self.unsent = std::mem::take(&mut seat.unsent);
                self.seat = None;
            }
        } else if let Some(step) = input.step_or_jk() {
            self.selected =
                self.selected.saturating_add_signed(step).min(self.view.party.len().saturating_sub(1));
        } else if input.code() == Some(KeyCode::Enter) {
            self.seat = self
                .view
                .party
                .get(self.selected)
                .map(|one| Seat::new(one.id, self.may_act && one.is_character, ("Esc", "back")));
            if let Some(seat) = &mut self.seat {
                seat.unsent = std::mem::take(&mut self.unsent);
            }
        } else {
            return false;
        }
        true
    }

    /// `own` are the hints of whatever shows this.
    pub fn draw(&mut self, frame: &mut Frame, game: &dyn Game, own: Vec<(String, String)>) {
        if let Some(seat) = &mut self.seat {
            return seat.draw(frame, game);
        }
        let sheet = (
            "Enter".to_owned(),
            if self.may_act { "your sheet, shop and level" } else { "your sheet" }.to_owned(),
        );
        let (first, last) = own.split_at(own.len().saturating_sub(2));
        board::draw(frame, &self.view, self.selected, &[first, &[sheet], last].concat());
    }

    pub fn is_seated(&self) -> bool {
        self.seat.is_some()
    }

    pub fn has_overlay(&self) -> bool {
        self.seat.as_ref().is_some_and(Seat::has_overlay)
    }

    pub fn is_lively(&self) -> bool {
        self.seat.as_ref().is_some_and(Seat::is_lively)
    }

    pub fn animate(&mut self) {
        self.seat.iter_mut().for_each(Seat::animate);
    }

    pub fn typed(&self) -> Option<String> {
        self.seat.as_ref()?.typed()
    }

    pub fn save_typing(&mut self, keeper: &mut dyn Keeper) -> Result<(), StoreError> {
        self.seat.as_mut().map_or(Ok(()), |seat| seat.save_typing(keeper))
    }
}
