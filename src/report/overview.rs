//! The campaign at a glance, for the referee.

use crate::{
    commands::roster::standing::BURY,
    commands::time::{light, travel},
    commands::{
        adventure::places,
        fight::{end::END, muster},
        time::wandering::WANDER,
        treasure::caches::{SOURCE, SPLIT},
    },
    content::{HOUR, MINUTE, duration},
    language::Param,
    language::prelude::*,
    model::{Combatant, Exit, RealDice, Role, Viewer, Vitals},
};

#[derive(Clone, Debug)]
pub struct Overview {
    pub name: String,
    pub rules: &'static str,
    pub date: String,
    /// That it is dark.
    pub alarm: Option<String>,
    /// Lights, and whatever else belongs beside the date.
    pub notices: Vec<String>,
    /// The place, and the food and light in store.
    pub whereabouts: Vec<String>,
    pub is_in_place: bool,
    pub real_dice: RealDice,
    /// In the dark, what would end it.
    pub relighting: Option<Action>,
    /// The play session under way.
    pub session: Option<i64>,
    /// The check that each real hour calls for just now.
    pub hourly: Option<Action>,
    /// Characters in marching order, then allies, those away, the caches, NPCs and the graveyard.
    pub roster: Vec<Entry>,
    pub fight: Option<FightView>,
    pub offers: Vec<Offer>,
    /// Each living player character's figures for downtime, if the rules have any.
    pub downtime: Vec<(Id, Vec<Row>)>,
}

#[derive(Clone, Debug)]
pub struct FightView {
    pub round: i64,
    pub up: Option<Id>,
    /// Each with its initiative, in order of acting.
    pub order: Vec<(i64, Entry)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Party,
    Allies,
    Foes,
    Absent,
    Caches,
    Npcs,
    Retired,
    Graveyard,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub id: Id,
    pub name: String,
    pub title: String,
    /// "fighter 2".
    pub class: String,
    pub shelf: Shelf,
    /// "Goblin" for Goblin 3.
    pub kind: String,
    /// A cache has none.
    pub vitals: Option<Vitals>,
    pub ac: i64,
    /// Its state in a few words, most pressing first.
    pub marks: Vec<String>,
    /// Whether it could act now.
    pub able: bool,
    pub casts: bool,
    pub level_waiting: bool,
}

impl Entry {
    /// Out of the fight for good.
    pub fn is_gone(&self) -> bool {
        self.vitals
            .is_some_and(|vitals| !matches!(vitals.status, Status::Ok | Status::Unconscious | Status::Dying))
    }
}

/// What anyone could see of a creature's state.
pub(super) fn marks<R: Rules>(campaign: &Campaign<R>, id: Id) -> Vec<String> {
    let status = campaign.status(id);
    let mut marks: Vec<String> = (status != Status::Ok).then(|| status.to_string()).into_iter().collect();
    if let (Ok(creature), true) = (campaign.creature(id), status.is_alive()) {
        marks.extend(creature.effects().0.iter().map(|effect| effect.name.clone()));
        marks.extend(
            campaign.characters.get(&id).into_iter().flat_map(|character| R::marks(campaign, character)),
        );
    }
    marks
}

fn entry<R: Rules>(campaign: &Campaign<R>, id: Id, shelf: Shelf) -> Entry {
    let character = campaign.characters.get(&id);
    let summary = character.map(|character| R::summary(campaign, character));
    let level_waiting = summary.as_ref().is_some_and(|summary| summary.ready)
        && matches!(shelf, Shelf::Party | Shelf::Absent);
    let mut marks = match campaign.caches.get(&id) {
        Some(cache) => {
            let items: i64 = cache.pack.gear.items().map(|item| item.count.get()).sum();
            [cache.pack.purse.total().to_string()]
                .into_iter()
                .chain((items > 0).then(|| counted(items, "item")))
                .collect()
        }
        None => marks(campaign, id),
    };
    let known_as = campaign.name_for(Viewer::Table, id);
    marks.extend((!campaign.is_seen(id)).then(|| "hidden".into()));
    marks.extend((known_as != campaign.name_of(id)).then(|| format!("seen as {known_as}")));

    Entry {
        id,
        name: campaign.name_of(id),
        class: summary
            .as_ref()
            .map(|summary| format!("{} {}", summary.class, summary.level))
            .unwrap_or_default(),
        title: summary.map(|summary| summary.title).unwrap_or_default(),
        shelf,
        kind: campaign.kind_of(id).to_owned(),
        vitals: campaign.vitals(id).ok(),
        ac: campaign.creature(id).map_or(0, |creature| creature.armour_class().total()),
        marks,
        able: campaign.can_act(id),
        casts: R::caster(campaign, id).is_ok() && !campaign.repertoire(id).is_empty(),
        level_waiting,
    }
}

pub(super) fn lights<R: Rules>(campaign: &Campaign<R>) -> Vec<String> {
    campaign
        .lights
        .iter()
        .map(|light| match campaign.clock.until(light.out_at) {
            // The header is short of room.
            left if left > HOUR && left % HOUR > 0 => {
                format!("{} {}h{:02}", light.lamp, left / HOUR, left % HOUR / MINUTE)
            }
            left => format!("{} {}", light.lamp, duration(left)),
        })
        .collect()
}

fn offers<R: Rules>(campaign: &Campaign<R>) -> Vec<Offer> {
    let wanderers = campaign.wanderers.iter().filter_map(|met| {
        Some(Offer { text: format!("Fight {met}"), action: muster::action(campaign.opposition(met).ok()?) })
    });
    let hoards = campaign
        .caches
        .iter()
        .filter(|(_, cache)| cache.unclaimed && !cache.passed_over && campaign.fight.is_none());
    let hoards = hoards.map(|(id, hoard)| Offer {
        text: format!("Split {}", hoard.name),
        action: Action::new(SPLIT).naming(SOURCE, *id),
    });
    let is_won = campaign
        .on_side(Side::Foes)
        .into_iter()
        .all(|id| campaign.is_defeated(id) || campaign.is_of_party(id));
    let ours =
        campaign.fight.iter().flat_map(|fight| &fight.order).filter(|one| campaign.is_of_party(one.id));
    let is_lost = ours.clone().any(|one| one.exit == Some(Exit::Fled))
        && ours.clone().all(|one| campaign.is_defeated(one.id));
    let is_over = campaign.fight.is_some() && (is_won || is_lost);
    let end = is_over.then(|| Offer { text: "End the fight".into(), action: Action::new(END) });
    let is_idle = campaign.fight.is_none() && campaign.wanderers.is_none();
    let keyed = campaign.here().filter(|_| is_idle).and_then(|place| campaign.foes_in(place));
    let keyed = keyed
        .map(|(names, foes)| Offer { text: format!("Fight {names}"), action: muster::action(vec![foes]) });
    let check = campaign
        .is_check_due()
        .then(|| Offer { text: "Check for wandering monsters".into(), action: Action::new(WANDER) });
    let days =
        Some(campaign.exploration.days_to_go.get()).filter(|days| *days > 0 && campaign.fight.is_none());
    let journey = days.map(|days| Offer {
        text: format!("Travel on, {}", counted(days, "day")),
        action: travel::going_on(days, campaign.exploration.road_in_6),
    });
    let mourned = campaign.roster(&[Standing::Present, Standing::Absent]).into_iter().filter(|(_, one)| {
        is_idle && campaign.here().is_none() && one.death.as_ref().is_some_and(|death| death.mourned)
    });
    let burials = mourned.map(|(id, one)| Offer {
        text: format!("Bury {}", one.name),
        action: Action::new(BURY).naming(Param::CHARACTER, id),
    });
    R::offers(campaign)
        .into_iter()
        .chain(wanderers)
        .chain(end)
        .chain(keyed)
        .chain(check)
        .chain(hoards)
        .chain(journey)
        .chain(burials)
        .chain(places::offer_to_publish(campaign))
        .collect()
}

fn whereabouts<R: Rules>(campaign: &Campaign<R>) -> Vec<String> {
    let place = campaign.here().map(|place| place.name().to_string());
    let light = match campaign.seconds_of_light() {
        short if short < HOUR => format!("{} min", short / MINUTE),
        long => format!("{} h", long / HOUR),
    };
    let supplies = [format!("food {}", counted(campaign.days_of_food(), "day")), format!("light {light}")];
    place.into_iter().chain(supplies.into_iter().filter(|_| !campaign.mouths().is_empty())).collect()
}

pub fn overview<R: Rules>(campaign: &Campaign<R>) -> Overview {
    let shelved = |standing, shelf| {
        campaign.roster(&[standing]).into_iter().map(move |(id, character)| {
            // These matter between fights, and would only crowd the order of acting.
            let mut entry = entry(campaign, id, shelf);
            let after_status = usize::from(entry.vitals.is_some_and(|vitals| vitals.status != Status::Ok));
            entry.marks.splice(after_status..after_status, entry.level_waiting.then(|| "level up".into()));
            entry.marks.extend(character.employment.as_ref().map(|job| job.job.to_string()));
            if let Some(death) = character.death.as_ref().filter(|_| shelf == Shelf::Graveyard) {
                let body = if death.body_recovered { "" } else { ", body lost" };
                entry.marks = vec![format!("day {}, {}{body}", death.day, death.cause)];
            }
            entry
        })
    };
    // An empty fund stays out of the way of a table that never uses it.
    let caches = campaign
        .caches
        .iter()
        .filter(|(id, cache)| **id != Campaign::<R>::FUND || cache.pack != Default::default());
    let kept = |ids: Vec<Id>, shelf| {
        ids.into_iter().map(move |id| {
            let mut entry = entry(campaign, id, shelf);
            let role = campaign.role(id).filter(|role| matches!(role, Role::Captive | Role::PackAnimal));
            entry.marks.splice(..0, role.map(|role| role.to_string()));
            entry
        })
    };
    let roster = shelved(Standing::Present, Shelf::Party)
        .chain(kept(campaign.allies(), Shelf::Allies))
        .chain(shelved(Standing::Absent, Shelf::Absent))
        .chain(caches.map(|(id, _)| entry(campaign, *id, Shelf::Caches)))
        .chain(kept(campaign.others(), Shelf::Npcs))
        .chain(shelved(Standing::Retired, Shelf::Retired))
        .chain(shelved(Standing::Buried, Shelf::Graveyard));
    let fight = campaign.fight.as_ref().map(|fight| {
        let shelf = |one: &Combatant| match one.side {
            Side::Foes => Shelf::Foes,
            Side::Party if campaign.is_of_party(one.id) => Shelf::Party,
            Side::Party => Shelf::Allies,
        };
        let order = fight
            .order
            .iter()
            .map(|combatant| (combatant.initiative.get(), entry(campaign, combatant.id, shelf(combatant))));
        FightView { round: fight.round.get(), up: fight.up, order: order.collect() }
    });
    let living =
        campaign.roster(&[Standing::Present, Standing::Absent]).into_iter().filter(|(_, one)| one.is_alive());
    let downtime = living.map(|(id, character)| (id, R::downtime(campaign, character)));
    let is_dark = campaign.is_dark();
    let relighting = is_dark.then(|| light::relighting(campaign)).flatten();
    let dark = is_dark.then(|| if relighting.is_some() { "DARK (L lights)" } else { "DARK" }.to_owned());
    Overview {
        name: campaign.name.clone(),
        rules: R::NAME,
        date: campaign.clock.date(),
        alarm: dark,
        notices: [lights(campaign), R::notices(campaign)].concat(),
        whereabouts: whereabouts(campaign),
        real_dice: campaign.settings.real_dice,
        is_in_place: campaign.exploration.here.is_some(),
        relighting,
        session: campaign.sessions.running.then_some(campaign.sessions.started.get()),
        hourly: (campaign.sessions.running && R::checks_hourly(campaign)).then(|| Action::new(WANDER)),
        roster: roster.collect(),
        fight,
        offers: offers(campaign),
        downtime: downtime.filter(|(_, rows)| !rows.is_empty()).collect(),
    }
}
