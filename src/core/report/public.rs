//! What players may see. The players' screen is drawn from `PlayersView` alone, which has no field that could
//! hold a monster's figures, a secret or the seed.

use super::{journal::Record, overview};
use crate::core::{
    language::prelude::*,
    model::{Viewer, Vitals},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayersView {
    pub name: String,
    pub date: String,
    pub lights: Vec<String>,
    pub party: Vec<PartyMember>,
    pub fight: Option<SeenFight>,
    /// What the players were told of the latest actions, oldest first.
    pub results: Vec<String>,
}

/// A character who is present, or an ally.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartyMember {
    pub id: Id,
    pub is_character: bool,
    pub name: String,
    pub title: String,
    pub vitals: Vitals,
    pub ac: i64,
    /// The status and effects that anyone could see, a few words each.
    pub marks: Vec<String>,
    pub castings_left: String,
}

/// A fight's round, and the visible combatants in order of acting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenFight {
    pub round: i64,
    pub order: Vec<SeenCombatant>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenCombatant {
    pub name: String,
    pub up: bool,
    pub is_foe: bool,
    /// Whether the combatant is out of the fight, at least for now.
    pub gone: bool,
    /// A foe's state in a word or two, such as "hurt". It is empty for the party, whose bars say more.
    pub looks: String,
}

fn apparent_state(campaign: &Campaign, id: Id) -> &str {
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
    pub fn new(campaign: &Campaign, latest: &[Record]) -> Self {
        let campaign = &*campaign.seen_by(Viewer::Players);
        let member = |id: Id| {
            Some(PartyMember {
                id,
                is_character: campaign.is_of_party(id),
                name: campaign.name_of(id),
                title: campaign.characters.get(&id).map_or_else(
                    || "ally".into(),
                    |character| campaign.rules.summary(campaign, character).title,
                ),
                vitals: campaign.vitals(id).ok()?,
                ac: campaign.armour_class(id).ok()?.total(),
                marks: overview::marks(campaign, id),
                castings_left: overview::castings_left(campaign, id),
            })
        };

        let fight = campaign.fight.as_ref().map(|fight| {
            let seen = fight.order.iter().map(|combatant| SeenCombatant {
                name: campaign.name_of(combatant.id),
                is_foe: !campaign.is_friend(combatant.id),
                up: fight.up == Some(combatant.id),
                gone: campaign.status(combatant.id) != Status::Ok
                    || (combatant.side == Side::Foes && !campaign.can_act(combatant.id)),
                looks: apparent_state(campaign, combatant.id).to_owned(),
            });
            SeenFight { round: fight.round.get(), order: seen.collect_vec() }
        });

        let events = latest.iter().flat_map(|record| &record.events);
        let present = campaign.roster(&[Standing::Present]).into_iter().map(|(id, _)| id);
        let allies = campaign.allies().into_iter().filter(|id| campaign.is_friend(*id));
        Self {
            name: campaign.name.clone(),
            date: campaign.clock.date(),
            lights: overview::lights(campaign),
            party: present.chain(allies).filter_map(member).collect_vec(),
            fight,
            results: events.filter_map(|event| Some(event.seen_by(Viewer::Players)?.text)).collect_vec(),
        }
    }
}
