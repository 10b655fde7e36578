//! What lasts between runs outside undo: typed commands, parked drafts and the real-hour timer.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Table;
use crate::{
    store::{Durability, StoreError},
    tui::overlays::draft::Draft,
};

const HISTORY_KEPT: usize = 200;
const PARKED_KEPT: usize = 20;

/// Each screen has its own, and the last to close is remembered.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    pub history: Vec<String>,
    /// Real time since the last hourly check, and the play session that it counts for.
    pub timer: (Duration, Option<i64>),
    pub paused: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stored {
    pub memory: Memory,
    /// Shared by every screen, and so only ever read from the disk.
    pub parked: Vec<Draft>,
}

impl Memory {
    pub fn typed(&mut self, line: &str) {
        self.history.retain(|old| old != line);
        self.history.push(line.to_owned());
        self.history.drain(..self.history.len().saturating_sub(HISTORY_KEPT));
    }
}

impl Table {
    pub(super) fn parked(&self) -> Vec<Draft> {
        self.store.screen_memory::<Stored>().parked
    }

    pub(super) fn park(&self, draft: Draft, durability: Durability) -> Result<(), StoreError> {
        let draft = Draft { by_player: self.players_view.is_some(), ..draft };
        if durability == Durability::Cached && self.parked().last() == Some(&draft) {
            return Ok(());
        }
        self.store_with(durability, |parked| {
            parked.retain(|old| old.seed != draft.seed);
            parked.push(draft);
            parked.drain(..parked.len().saturating_sub(PARKED_KEPT));
        })
    }

    /// Forgets a draft. One that lingers does no harm.
    pub(super) fn unpark(&self, seed: u64) {
        let _ = self.store_with(Durability::Synced, |parked| parked.retain(|old| old.seed != seed));
    }

    /// The history and the timer are not worth interrupting play for.
    pub(super) fn remember(&self) {
        let _ = self.store_with(Durability::Synced, |_| {});
    }

    fn store_with(
        &self,
        durability: Durability,
        change: impl FnOnce(&mut Vec<Draft>),
    ) -> Result<(), StoreError> {
        self.store.change_screen_memory(durability, |Stored { mut parked, .. }| {
            change(&mut parked);
            Stored { memory: self.memory.clone(), parked }
        })
    }
}
