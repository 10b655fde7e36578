//! What happens again and again within one action is told once, with its total.

use std::collections::BTreeMap;

use super::{Play, Rules};
use crate::model::Id;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub times: i64,
    pub total: i64,
    /// Where among the events it is told.
    told_at: Option<usize>,
}

/// By whom it befalls, and what it is.
pub type Tallies = BTreeMap<(Id, String), Tally>;

impl<R: Rules> Play<R> {
    /// Counts one more time and `amount` more. What `tell` then says takes the place of what it said before.
    pub fn recur(&mut self, id: Id, what: &str, amount: i64, tell: impl FnOnce(&mut Self, Tally)) {
        let key = (id, what.to_owned());
        let was = self.tallies.get(&key).copied().unwrap_or_default();
        let mut tally = Tally { times: was.times + 1, total: was.total.saturating_add(amount), ..was };
        let next = self.events.len();
        tell(self, tally);
        if self.events.len() > next {
            match was.told_at.filter(|at| *at < next) {
                Some(at) => drop(self.events.swap_remove(at)),
                None => tally.told_at = Some(next),
            }
        }
        self.tallies.insert(key, tally);
    }
}
