//! What players may see. The players' screen is drawn from this type alone, and it has no field
//! that could hold a monster's figures, a secret or the seed.

use super::{journal::Record, overview};
use crate::{language::prelude::*, model::Vitals};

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
    /// "hurt", "asleep", "dead". Empty for the party, whose bars say more.
    pub looks: String,
}

fn looks<R: Rules>(campaign: &Campaign<R>, id: Id) -> &str {
    match campaign.vitals(id) {
        _ if campaign.side(id) == Side::Party => "",
        Ok(vitals) if vitals.status != Status::Ok => vitals.status.word(),
        Ok(vitals) if vitals.hp == vitals.max_hp => "unhurt",
        Ok(vitals) if 4 * vitals.hp > vitals.max_hp => "hurt",
        _ => "near death",
    }
}

/// What the results called foes before they were hidden. A kind stays while one of it is in view.
fn unspoken<R: Rules>(campaign: &Campaign<R>) -> std::collections::BTreeSet<String> {
    let places = || campaign.fight.iter().flat_map(|fight| &fight.order);
    let in_view: Vec<_> =
        places().filter(|combatant| !combatant.hidden).map(|combatant| &combatant.kind).collect();
    let names = places().filter(|combatant| combatant.hidden).flat_map(|combatant| {
        let kind = [combatant.kind.clone(), words::plural(&combatant.kind)];
        let kind = kind.into_iter().filter(|_| !in_view.contains(&&combatant.kind));
        kind.chain([campaign.name_of(combatant.id)])
    });
    names.filter(|name| !name.is_empty() && !in_view.contains(&name)).collect()
}

impl PlayersView {
    /// `latest` is the end of the journal, oldest first.
    pub fn new<R: Rules>(campaign: &Campaign<R>, latest: &[Record]) -> Self {
        let member = |(id, character): (Id, &Character<R>)| {
            Some(Member {
                name: character.name.clone(),
                title: R::summary(campaign, character).title,
                vitals: campaign.vitals(id).ok()?,
                ac: campaign.creature(id).ok()?.armour_class().total(),
                marks: overview::marks(campaign, id),
            })
        };
        let noticed = campaign.fight.as_ref().filter(|fight| fight.is_noticed());
        let fight = noticed.map(|fight| {
            let seen = fight.order.iter().filter(|combatant| !combatant.hidden).map(|combatant| Seen {
                name: campaign.name_of(combatant.id),
                up: fight.up == Some(combatant.id),
                gone: campaign.status(combatant.id) != Status::Ok,
                looks: looks(campaign, combatant.id).to_owned(),
            });
            SeenFight { round: fight.round.get(), order: seen.collect() }
        });
        let unspoken = unspoken(campaign);
        let events = latest.iter().flat_map(|record| &record.events);
        let events = events.filter(|event| unspoken.iter().all(|name| !words::mentions(&event.text, name)));
        Self {
            name: campaign.name.clone(),
            date: campaign.clock.date(),
            lights: overview::lights(campaign),
            party: campaign.roster(&[Standing::Present]).into_iter().filter_map(member).collect(),
            fight,
            results: events.filter(|event| !event.secret).map(|event| event.text.clone()).collect(),
        }
    }
}
