//! `travel`: days on the road, with their nights, their food and their encounters.

use super::wandering::{self, IN_6};
use crate::{
    commands::party::health::{self, NIGHT},
    content::{DAY, Span, TableName, Unit, duration},
    dice::{Expr, Pool},
    language::{OwnTable, prelude::*},
};

const ROAD: Param<OwnTable> =
    Param::listed("table", "").after("on").or_after(&["through", "using"]).optional();
const MOST_DAYS: i64 = 365;

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let help = "Pass days with food and a night's rest. On a table, each day has a check, at in= in 6.";
    vec![Command::new(Group::Time, "travel", &[&Param::SPAN, &ROAD, &IN_6], help, travel).suggest(
        ROAD,
        |campaign, _| {
            campaign.binder.tables().map(|one| Choice::labelled(one.name(), &one.table().name, "")).collect()
        },
    )]
}

/// The rest of a journey that an encounter stopped.
pub fn going_on(days: i64, in_6: Option<Bounded<0, 6>>) -> Action {
    let action = Action::new("travel").with(Param::SPAN, &Span::of(Expr::number(days), Unit::Day));
    in_6.into_iter().fold(action, |action, chance| action.with(IN_6, &chance))
}

/// The last that was named, or else one that the reader took to be for the road.
fn road<R: Rules>(campaign: &Campaign<R>) -> Option<TableName> {
    let last = campaign.exploration.road.as_ref().and_then(|name| campaign.binder.table(name));
    last.or_else(|| campaign.binder.tables().find(|one| one.table().is_overland())).map(|table| table.name())
}

fn travel<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let seconds = play.seconds(Hand::Referee, Why("time", "Travel"), &args.get(Param::SPAN)?)?;
    if seconds % DAY != 0 || !(1..=MOST_DAYS).contains(&(seconds / DAY)) {
        refuse!("Travel is whole days, up to {MOST_DAYS}, as in: travel 3 days. For less, use wait.");
    }
    if play.fight.is_some() {
        refuse!("Nobody can travel in a fight. Close it with end.");
    }
    play.exploration.road = args.opt(ROAD)?.or(play.exploration.road.take());
    play.exploration.here = None;
    play.exploration.road_in_6 = args.opt(IN_6)?;
    let (road, chance) = (road(play), args.opt(IN_6)?.map_or(1, |chance| chance.get()));
    let resting = health::before_rest(play, &[])?;
    let (mut days, mut hungry, mut is_met) = (0, Vec::new(), false);
    while days < seconds / DAY && !is_met {
        days += 1;
        play.pass(DAY - NIGHT)?;
        hungry.extend(eat(play)?);
        health::sleep(play, &resting, 0)?;
        if road.is_some() && chance > 0 {
            is_met = play
                .throw(
                    Hand::Referee,
                    Why("check", &format!("Day {days}: an encounter, {chance} in 6")),
                    Pool::D6,
                )?
                .total
                <= chance;
        }
    }
    let food = counted(play.days_of_food(), "day");
    tell!(play, "{} of travel. It is {}.", duration(days * DAY), play.clock.date())
        .detail(format!("food for {food} left"));
    health::report_rest(play, resting)?;
    hungry.sort();
    let mut wants: Vec<_> = hungry.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0])).collect();
    wants.sort();
    for alike in wants.chunk_by(|a, b| a.0 == b.0) {
        let ids: Vec<Id> = alike.iter().map(|(_, id)| *id).collect();
        tell!(play, "No food on {} for {}.", counted(alike[0].0 as i64, "day"), ids).topic(Topic::Warning);
    }
    play.exploration.days_to_go = Small::clamped(seconds / DAY - days);
    if let Some(table) = road.filter(|_| is_met) {
        tell!(play, "An encounter on day {days}, with {} to go.", counted(seconds / DAY - days, "day"))
            .secret();
        wandering::meet_from(play, &table)?;
    }
    Ok(())
}

/// Everyone eats their own food first, and then what the others can spare. Returns those who had none.
fn eat<R: Rules>(play: &mut Play<R>) -> Played<Vec<Id>> {
    let food =
        |play: &Play<R>, id: Id| Some((id, play.pack(id).ok()?.gear.find(|item| item.days_of_food() > 0)?));
    let (mut mouths, mut hungry) = (play.mouths(), Vec::new());
    mouths.sort_by_key(|id| food(play, *id).is_none());
    let mut larder = play.baggage();
    for id in mouths {
        while larder.pop_if(|last| food(play, *last).is_none()).is_some() {}
        match food(play, id).or_else(|| food(play, *larder.last()?)) {
            Some((holder, stack)) => _ = play.pack_mut(holder)?.gear.eat(stack, 1),
            None => hungry.push(id),
        }
    }
    Ok(hungry)
}
