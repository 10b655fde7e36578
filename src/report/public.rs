//! What players may see. The players' screen is drawn from this type alone, and it has no field
//! that could hold a monster's figures, a secret or the seed.

use super::{journal::Record, overview};
use crate::{
    language::prelude::*,
    model::{Viewer, Vitals},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayersView {
    pub name: String,
    pub date: String,
    pub lights: Vec<String>,
    pub party: Vec<Member>,
    pub fight: Option<SeenFight>,
    /// Oldest first.
    pub results: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: Id,
    /// As opposed to an ally.
    pub is_character: bool,
    pub name: String,
    pub title: String,
    pub vitals: Vitals,
    pub ac: i64,
    pub marks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenFight {
    pub round: i64,
    pub order: Vec<Seen>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub name: String,
    pub up: bool,
    pub gone: bool,
    /// "hurt" or "dead". Empty for the party, whose bars say more.
    pub looks: String,
}

fn looks<R: Rules>(campaign: &Campaign<R>, id: Id) -> &str {
    if campaign.is_friend(id) {
        return "";
    }
    if let Some(hindrance) = campaign.hindrance(id) {
        return hindrance;
    }
    match campaign.vitals(id) {
        Ok(vitals) if vitals.hp == vitals.max_hp => "unhurt",
        Ok(vitals) if 4 * vitals.hp > vitals.max_hp => "hurt",
        _ => "near death",
    }
}

impl PlayersView {
    /// `latest` is the end of the journal, oldest first.
    pub fn new<R: Rules>(campaign: &Campaign<R>, latest: &[Record]) -> Self {
        let campaign = &*campaign.seen_by(Viewer::Table);
        let member = |id: Id| {
            Some(Member {
                id,
                is_character: campaign.is_of_party(id),
                name: campaign.name_of(id),
                title: campaign
                    .characters
                    .get(&id)
                    .map_or_else(|| "ally".into(), |character| R::summary(campaign, character).title),
                vitals: campaign.vitals(id).ok()?,
                ac: campaign.creature(id).ok()?.armour_class().total(),
                marks: overview::marks(campaign, id),
            })
        };

        let fight = campaign.fight.as_ref().map(|fight| {
            let seen = fight.order.iter().map(|combatant| Seen {
                name: campaign.name_of(combatant.id),
                up: fight.up == Some(combatant.id),
                gone: campaign.status(combatant.id) != Status::Ok
                    || (combatant.side == Side::Foes && !campaign.can_act(combatant.id)),
                looks: looks(campaign, combatant.id).to_owned(),
            });
            SeenFight { round: fight.round.get(), order: seen.collect() }
        });

        let events = latest.iter().flat_map(|record| &record.events);

        Self {
            name: campaign.name.clone(),
            date: campaign.clock.date(),
            lights: overview::lights(campaign),
            party: campaign
                .roster(&[Standing::Present])
                .into_iter()
                .map(|(id, _)| id)
                .chain(campaign.allies().into_iter().filter(|id| campaign.is_friend(*id)))
                .filter_map(member)
                .collect(),
            fight,
            results: events.filter_map(|event| Some(event.seen_by(Viewer::Table)?.text)).collect(),
        }
    }
}
