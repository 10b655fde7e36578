//! Declares `travel`, which passes days on the road with their food, their nights of rest and their checks
//! for an encounter. An encounter stops the journey, and the days still to go are saved.

use super::wandering::{self, IN_6};
use crate::{
    adventure::TableName,
    core::{
        commands::{
            adventure::places,
            party::health::{self, NIGHT},
        },
        language::{PlaceOrNew, RandomTableArg, prelude::*},
        model::Exploration,
    },
    values::{DAY, MINUTE, TimeSpan, Unit, duration},
};

const ROAD: Param<RandomTableArg> =
    Param::listed("table", "").introduced_by("on").or_introduced_by(&["through", "using"]).optional();
const DESTINATION: Param<PlaceOrNew> = Param::phrase("place", "").introduced_by("to").optional();
const MOST_DAYS: i64 = 365;

pub fn commands() -> Vec<Command> {
    let help = "Pass hours or days on the way to a place. Each whole day has food, a night's rest and a check for an encounter, at in= in 6.";
    vec![
        Command::new(Group::Time, "travel", &[&Param::SPAN, &DESTINATION, &ROAD, &IN_6], help, travel)
            .suggest(DESTINATION, places::place_choices)
            .suggest(ROAD, |campaign, _| {
                let tables = campaign.adventures.tables();
                tables.map(|table| Choice::labelled(table.name(), &table.table().name, "")).collect_vec()
            }),
    ]
}

/// Builds the `travel` action for the rest of a journey that an encounter stopped.
pub fn resume_action(exploration: &Exploration) -> Action {
    let days = TimeSpan::of(Expr::number(exploration.days_to_go.get()), Unit::Day);
    let mut action = Action::new("travel").with(Param::SPAN, &days);
    if let Some(chance) = &exploration.road_in_6 {
        action = action.with(IN_6, chance);
    }
    match &exploration.destination {
        Some(place) => action.with(DESTINATION, place),
        None => action,
    }
}

/// Returns the table that `travel` last named, or else the first overland table of the referee's files.
fn road_table(campaign: &Campaign) -> Option<TableName> {
    let last = campaign.exploration.road.as_ref().and_then(|name| campaign.adventures.table(name));
    last.or_else(|| campaign.adventures.tables().find(|table| table.table().is_overland()))
        .map(|table| table.name())
}

fn travel(play: &mut Play, args: &Args) -> Played {
    let seconds = play.seconds(RolledBy::Referee, RollPurpose("time", "Travel"), &args.get(Param::SPAN)?)?;
    if !(MINUTE..=MOST_DAYS * DAY).contains(&seconds) {
        refuse!("A journey takes from a minute to {MOST_DAYS} days, as in: travel 3 days");
    }
    if play.fight.is_some() {
        refuse!("Nobody can travel in a fight. Close it with end.");
    }
    let mut overloaded = play.party();
    overloaded
        .retain(|id| play.characters.get(id).is_some_and(|character| play.rules.pace(character) == Some(0)));
    if !overloaded.is_empty() {
        tell!(play, "Too heavily loaded to walk: {}.", overloaded).secret().topic(Topic::Warning);
    }
    play.exploration.road = args.opt(ROAD)?.or(play.exploration.road.take());
    play.exploration.here = None;
    play.exploration.road_in_6 = args.opt(IN_6)?;
    let road = road_table(play);
    // With no table, `in=` still asks for the check, since the referee's table may be on paper.
    let chance = args.opt(IN_6)?.map_or(i64::from(road.is_some()), Bounded::get);
    let resting = health::before_rest(play, &[])?;
    let planned_days = seconds / DAY;
    let mut days = 0;
    let mut hungry_days = SortedMap::<Id, i64>::new();
    let mut has_encounter = false;
    // The odd hours come first, so that what an encounter leaves of the journey is whole days.
    let odd_seconds = seconds % DAY;
    if odd_seconds > 0 {
        play.pass_time(odd_seconds)?;
    }
    if planned_days == 0 && chance > 0 && (args.has(ROAD) || args.has(IN_6)) {
        let label = format!("An encounter, {chance} in 6");
        has_encounter =
            play.throw(RolledBy::Referee, RollPurpose("check", &label), Pool::D6)?.total <= chance;
    }
    while days < planned_days && !has_encounter {
        days += 1;
        play.pass_time(DAY - NIGHT)?;
        for id in feed_party(play)? {
            *hungry_days.get_or_default(id) += 1;
        }
        health::sleep(play, &resting, health::ONE_NIGHT)?;
        if chance > 0 {
            let label = format!("Day {days}: an encounter, {chance} in 6");
            has_encounter =
                play.throw(RolledBy::Referee, RollPurpose("check", &label), Pool::D6)?.total <= chance;
        }
    }
    let food = counted(play.days_of_food(), "day");
    tell!(play, "{} of travel. It is {}.", duration(days * DAY + odd_seconds), play.clock.date())
        .detail(format!("food for {food} left"));
    if days > 0 {
        health::report_rest(play, resting)?;
    }
    tell_of_hunger(play, hungry_days);
    play.exploration.days_to_go = Small::clamped(planned_days - days);
    play.exploration.destination = args.opt(DESTINATION)?;
    if !has_encounter {
        return args.opt(DESTINATION)?.map_or(Ok(()), |place| places::arrive(play, place));
    }
    if days > 0 {
        tell!(play, "An encounter on day {days}, with {} to go.", counted(planned_days - days, "day"))
            .secret();
    }
    let Some(table) = road else {
        tell!(play, "Something comes. No table for the road is imported, so roll on your own.")
            .secret()
            .topic(Topic::Warning);
        return Ok(());
    };
    wandering::roll_encounter_on(play, &table)
}

/// Warns of those who went without food, in one line for each number of days.
fn tell_of_hunger(play: &mut Play, hungry_days: SortedMap<Id, i64>) {
    let mut by_days = SortedMap::<i64, Vec<Id>>::new();
    for (id, days) in hungry_days {
        by_days.get_or_default(days).push(id);
    }
    for (days, ids) in by_days {
        tell!(play, "No food on {} for {}.", counted(days, "day"), ids).topic(Topic::Warning);
    }
}

/// Everyone eats their own food first, and then what the others can spare. Returns those who had none.
fn feed_party(play: &mut Play) -> Played<Vec<Id>> {
    play.exploration.has_eaten = true;
    let food_of =
        |play: &Play, id: Id| Some((id, play.pack(id).ok()?.gear.find(|item| item.days_of_food() > 0)?));
    let mut eaters = play.eaters();
    let mut hungry = Vec::new();
    // Those with food of their own eat first, so that nobody else takes their last day of it.
    eaters.shared_sort_by_key(|id| food_of(play, *id).is_none());
    let mut suppliers = play.baggage();
    for id in eaters {
        while suppliers.last().is_some_and(|last| food_of(play, *last).is_none()) {
            suppliers.pop();
        }
        if let Some((holder, stack)) = food_of(play, id).or_else(|| food_of(play, *suppliers.last()?)) {
            play.pack_mut(holder)?.gear.take_days_of_food(stack, 1);
        } else {
            hungry.push(id);
        }
    }
    Ok(hungry)
}
