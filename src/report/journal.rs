//! What the journal says of one action: text and a few stable tags, so old lines never need migrating.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    content::PlaceName,
    engine::{Event, Worth},
    language::prelude::*,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The game's date afterwards.
    pub date: String,
    /// The play session that it was in, or else the last one before it.
    pub session: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub in_session: bool,
    /// Where the party was afterwards, or where its foes were met.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<PlaceName>,
    /// What the players call that place. `recap::name_places` fills it in. Up to format 4 it was saved.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<String>,
    /// The command, as typed.
    pub command: String,
    pub events: Vec<Event>,
    /// The characters whom it concerns.
    #[serde(skip_serializing_if = "is_default")]
    pub who: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub changes: Vec<Change>,
    /// The characters who were down or dead, and whom it left conscious or no longer dying.
    #[serde(skip_serializing_if = "is_default")]
    pub recovered: Vec<Id>,
}

/// A change in someone's money or XP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub who: Id,
    pub before: Worth,
    pub after: Worth,
    /// The first event of the deed that it came from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub event: usize,
    /// Whether money that left was not spent: it was handed over, or its owner was dead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unspent: bool,
}

/// What a record needs to know of the campaign on either side of an action.
#[derive(Clone, Debug)]
pub struct Ledger {
    date: String,
    pub session: Amount,
    in_session: bool,
    in_fight: bool,
    pub place: Option<PlaceName>,
    /// The party's characters who are unconscious, dying or dead.
    fallen: BTreeMap<Id, Status>,
    /// Those of the holders who are characters, in marching order.
    pub party: Vec<Id>,
    holders: BTreeMap<Id, (String, Worth)>,
}

pub fn ledger<R: Rules>(campaign: &Campaign<R>) -> Ledger {
    let holders = campaign.characters.keys().chain(campaign.caches.keys());
    let holders = holders.filter_map(|id| Some((*id, (campaign.name_of(*id), campaign.worth(*id)?))));
    let fought_in = campaign.fight.as_ref().and_then(|fight| fight.homes.first()).map(|(place, _)| place);
    let statuses = campaign.characters.iter().map(|(id, one)| (*id, one.build.vitals().status));
    Ledger {
        date: campaign.clock.date(),
        session: campaign.sessions.started,
        in_session: campaign.sessions.running,
        holders: holders.collect(),
        in_fight: campaign.fight.is_some(),
        place: fought_in.or(campaign.exploration.here.as_ref()).cloned(),
        fallen: statuses.filter(|(_, status)| *status != Status::Ok).collect(),
        party: campaign
            .roster(&[Standing::Present, Standing::Absent, Standing::Retired, Standing::Buried])
            .into_iter()
            .map(|(id, _)| id)
            .collect(),
    }
}

impl Ledger {
    pub fn worth(&self, id: Id) -> Option<&(String, Worth)> {
        self.holders.get(&id)
    }
}

impl Record {
    /// The tags come from comparing the two states, so no command can leave a coin unexplained.
    pub fn new(command: &str, events: Vec<Event>, before: &Ledger, after: &Ledger) -> Self {
        let (mut who, mut changes) = (Vec::new(), Vec::new());
        for (id, (_, now)) in &after.holders {
            let mut was = before.holders.get(id).map(|(_, worth)| *worth).unwrap_or_default();
            let own = events.iter().enumerate().filter(|(_, event)| event.about.contains(id));
            who.extend((was != *now || own.clone().next().is_some()).then_some(*id));
            // XP that starts again at a level may end where it began.
            let is_awarded = own.clone().any(|(_, event)| event.xp.is_some());
            let unspent = before.fallen.get(id) == Some(&Status::Dead)
                || own.clone().any(|(_, event)| event.topic == Some(Topic::Handover));
            for (event, after) in own.filter_map(|(at, event)| Some((at, event.leaves?))).chain([(0, *now)]) {
                changes.extend((was != after || is_awarded).then_some(Change {
                    who: *id,
                    before: was,
                    after,
                    event,
                    unspent: unspent && after.gold < was.gold,
                }));
                was = after;
            }
        }
        let in_session = before.in_session || after.in_session;
        let has_recovered = |(id, was): &(&Id, &Status)| {
            let now = after.fallen.get(id).copied().unwrap_or(Status::Ok);
            after.holders.contains_key(id)
                && (now == Status::Ok || (now == Status::Unconscious && **was != now))
        };
        Self {
            recovered: before.fallen.iter().filter(has_recovered).map(|(id, _)| *id).collect(),
            place: None,
            date: after.date.clone(),
            session: after.session,
            in_session,
            at: if before.in_fight && !after.in_fight { before } else { after }.place.clone(),
            command: command.to_owned(),
            events,
            who,
            changes,
        }
    }

    /// Its first sentence, which says what an undo takes back.
    pub fn headline(&self) -> &str {
        self.events.first().map_or(&self.command, |event| &event.text)
    }

    pub fn heading(&self) -> String {
        match (self.in_session, self.session.get()) {
            (true, number) => format!("Session {number}"),
            (false, 0) => "Before the first session".into(),
            (false, number) => format!("After session {number}"),
        }
    }
}
