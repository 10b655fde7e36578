//! The party fund, pack animals, hoards and hiding places.

use serde::{Deserialize, Serialize};

use super::{Campaign, Id, Pack, System};
use crate::bounded::is_default;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cache {
    pub name: String,
    /// A hoard that the party has yet to take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unclaimed: bool,
    /// Whether play has moved on since the hoard was rolled, so that it is no longer on offer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed_over: bool,
    /// Kept from the players.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    pub pack: Pack,
}

impl<R: System> Campaign<R> {
    /// A cache or an NPC is no secret once goods pass between it and someone in sight. A hoard gives up only
    /// what is taken from it.
    pub fn dealt_with(&mut self, one: Id, other: Id) {
        for (id, dealer) in [(one, other), (other, one)] {
            let in_the_open =
                self.is_seen(dealer) && (self.is_friend(dealer) || self.caches.contains_key(&dealer));
            if let Some(cache) = self.caches.get_mut(&id).filter(|cache| in_the_open && !cache.unclaimed) {
                cache.hidden = false;
            }
            if let Some(npc) = self.npcs.get_mut(&id).filter(|_| in_the_open) {
                npc.hidden = false;
            }
        }
    }

    /// The party fund, which comes back if it was removed.
    pub fn fund(&mut self) -> Id {
        self.caches.entry(Self::FUND).or_insert_with(|| Cache { name: "Fund".into(), ..Cache::default() });
        Self::FUND
    }

    /// What was on offer belongs to a moment that is over.
    pub fn let_offers_lapse(&mut self) {
        self.wanderers = None;
        self.caches.values_mut().for_each(|cache| cache.passed_over = cache.unclaimed);
    }

    pub fn is_unclaimed(&self, id: Id) -> bool {
        self.caches.get(&id).is_some_and(|cache| cache.unclaimed)
    }
}
