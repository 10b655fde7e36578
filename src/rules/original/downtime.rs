//! Gold into experience: carousing, class activities and funeral rites.

use serde::{Deserialize, Serialize};

use super::Original;
use crate::campaign::{
    actions::health::award,
    prelude::*,
    state::{Time, WEEK},
};

/// What carousing has done to the shops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub factor: Bounded<1, 8>,
    pub until: Time,
    /// The last character to have joined or caroused. Later ones buy their starting gear at list price.
    pub newest: Id,
}

const GP: Param = Param::amount("GP", "How many gold pieces?");
const UNIT: Param = Param::flag("gp");
const ACTIVITY: Param = Param::phrase("ACTIVITY", "On what?");
const DEAD: Param = Param::one("DEAD", Among::Dead, "Whose funeral?");
const PAYER: Param = Param::one("WHO", Among::Characters, "Who pays?").after("by");
const SHARERS: Param = Param::many("NEWCOMERS", Among::Characters, "").after("with").optional();
const CAROUSING: i64 = 1;
const ACTIVITIES: i64 = 2;

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        Command::new(
            Group::Downtime,
            "carouse",
            &[Param::CHARACTERS, GP, UNIT],
            "1 XP for each gp. Prices rise by 2d4 times for the week.",
            carouse,
        )
        .key('D'),
        Command::new(
            Group::Downtime,
            "spend",
            &[Param::CHARACTERS, GP, UNIT, ACTIVITY],
            "2 XP for each gp spent on the class's pursuits.",
            spend,
        )
        .suggest(|campaign, args| {
            let character = args.actor().and_then(|id| campaign.characters.get(&id));
            character
                .into_iter()
                .flat_map(|character| &campaign.class_of(character).activities)
                .map(|activity| Choice::new(activity, ""))
                .collect()
        })
        .key('S'),
        Command::new(
            Group::Downtime,
            "funeral",
            &[DEAD, PAYER, GP, UNIT, SHARERS],
            "1 XP for each gp, if the remains were recovered. New characters share as much again.",
            funeral,
        )
        .fields(["remains"])
        .key('F'),
    ]
}

fn percent(campaign: &Campaign<Original>, character: &Character<Original>) -> i64 {
    character.build.scores.xp_percent(campaign.class_of(character).prime)
}

/// Awards XP that comes from spending, as the prime requisite adjusts it.
fn earn(play: &mut Play<Original>, id: Id, xp: i64) -> Done {
    let character = play.character(id)?;
    let (percent, prime) = (percent(play, character), play.class_of(character).prime.label());
    let working = if percent == 0 { String::new() } else { format!("{xp} {percent:+}% for {prime}") };
    award(play, &[id], xp * (100 + percent) / 100, &working)
}

/// Takes the gold, says what it went on, and returns how much there was.
fn lay_out(play: &mut Play<Original>, id: Id, gold: i64, what: &str) -> Done<i64> {
    play.must_be_alive(id, "spend anything")?;
    if gold == 0 {
        refuse!("Spend at least 1 gp.");
    }
    play.charge(id, Money::gp(gold), what)?;
    let text =
        format!("{} spends {gold} gp on {what}: {} left.", play.name_of(id), play.pack(id)?.purse.total());
    play.say(text);
    Ok(gold)
}

fn carouse(play: &mut Play<Original>, args: &Args) -> Done {
    let gold = play.amount(Hand::Players, "Gold", args.text(GP))?.total;
    for &id in args.ids(Param::CHARACTERS) {
        lay_out(play, id, gold, "carousing")?;
        earn(play, id, CAROUSING * gold)?;
        play.rule_state.prices.iter_mut().for_each(|prices| prices.newest = prices.newest.max(id));
    }
    if play.rule_state.prices.is_none() {
        let throw = play.throw(Hand::Referee, "Rise in prices", Pool::new(2, 4))?;
        play.rule_state.prices = Some(Prices {
            factor: Bounded::clamped(throw.total),
            until: play.clock.after(WEEK),
            newest: play.characters.keys().next_back().copied().unwrap_or_default(),
        });
        play.say(format!("Prices in town are multiplied by {} until the week turns.", throw.total))
            .detail(format!("2d4 {throw}"));
    }
    Ok(())
}

pub(super) fn settle_prices(play: &mut Play<Original>) {
    if play.rule_state.prices.take().is_some() {
        play.say("Prices are back to normal.");
    }
}

fn spend(play: &mut Play<Original>, args: &Args) -> Done {
    let gold = play.amount(Hand::Players, "Gold", args.text(GP))?.total;
    for &id in args.ids(Param::CHARACTERS) {
        lay_out(play, id, gold, args.text(ACTIVITY).trim_start_matches("on "))?;
        earn(play, id, ACTIVITIES * gold)?;
    }
    Ok(())
}

fn funeral(play: &mut Play<Original>, args: &Args) -> Done {
    let (dead, payer) = (args.id(DEAD)?, args.id(PAYER)?);
    let name = play.name_of(dead);
    let Some(death) = play.character(dead)?.death.clone() else {
        refuse!("{name} is not dead, and needs no funeral.")
    };
    let mut choices =
        vec![Choice::new("yes", "the rites earn XP"), Choice::new("no", "the rites earn nothing")];
    choices.rotate_left(usize::from(!death.body_recovered));
    let recovered = match args.field::<Switch>("remains")? {
        Some(switch) => switch.0,
        None => play
            .offer("Were the remains recovered?", choices, false)?
            .map_or(death.body_recovered, |answer| answer == "yes"),
    };
    play.character_mut(dead)?.death.iter_mut().for_each(|death| death.body_recovered = recovered);
    let gold = play.amount(Hand::Players, "Gold", args.text(GP))?.total;
    lay_out(play, payer, gold, &format!("funeral rites for {name}"))?;
    if !recovered {
        play.say("Without the remains, the rites earn no XP.");
        return Ok(());
    }
    let mut sharers = args.ids(SHARERS).to_vec();
    // The screen asks for one at a time.
    while !args.has(SHARERS) {
        let others: Vec<Id> =
            play.party().into_iter().filter(|id| *id != payer && !sharers.contains(id)).collect();
        let choices = [
            vec![Choice::pass(if sharers.is_empty() { "Nobody" } else { "Nobody else" }, "")],
            play.choices_among(&others, false),
        ]
        .concat();
        let Some(sharer) = (!others.is_empty())
            .then(|| play.offer("Which new character shares the XP?", choices, false))
            .transpose()?
            .flatten()
        else {
            break;
        };
        sharers.extend(play.who(&sharer, Among::Characters)?);
    }
    if sharers.contains(&payer) {
        refuse!("{} is paying, and so cannot also share as a new character.", play.name_of(payer));
    }
    earn(play, payer, gold)?;
    sharers.iter().try_for_each(|id| earn(play, *id, gold / sharers.len() as i64))
}

/// The columns of the Downtime tab.
pub(super) fn figures(campaign: &Campaign<Original>, character: &Character<Original>) -> Vec<Row> {
    let (class, build, percent) =
        (campaign.class_of(character), &character.build, percent(campaign, character));
    let (earned, next) = (campaign.levels_earned(character), build.level() + 1);
    let short = (earned == 0 && next <= campaign.level_cap(character))
        .then(|| class.xp_for(next) - build.career.xp.get());
    // The least gold whose XP, rounded down, covers what is short.
    let gold_for = |rate: i64| {
        short.map_or("-".into(), |short| {
            Money::gp((100 * short + rate * (100 + percent) - 1) / (rate * (100 + percent))).to_string()
        })
    };
    let state = match (earned, short, build.levelled_this_week.0) {
        (1.., _, false) => "ready".to_owned(),
        (1.., _, true) => "next week".to_owned(),
        (_, Some(short), _) => format!("{short} XP short"),
        (_, None, _) => "at the cap".to_owned(),
    };
    vec![
        Row::new(
            "Gold",
            character.pack.purse.total().to_string().split(' ').take(2).collect::<Vec<_>>().join(" "),
            "",
        ),
        Row::new(
            "XP",
            build.career.xp,
            format!(
                "{} {}, with {percent:+}% on spending for {} {}.",
                class.label(),
                build.level(),
                class.prime.label(),
                build.scores.get(class.prime)
            ),
        ),
        Row::new(
            "Next level",
            state,
            "At most one a week. The last two columns are the gold that it still needs.",
        ),
        Row::new(
            "Carousing",
            gold_for(CAROUSING),
            "1 XP a gp, as for funeral rites. It multiplies prices by 2d4 for the week.",
        ),
        Row::new(
            "Activities",
            gold_for(ACTIVITIES),
            format!("2 XP a gp, on such things as {}.", listed(class.activities.iter().take(3), "or")),
        ),
    ]
}
