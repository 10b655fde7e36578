//! Gold into experience: carousing, class activities and funeral rites.

use serde::{Deserialize, Serialize};

use super::Original;
use crate::{
    commands::party::experience::award,
    commands::party::spending::{self, ACTIVITY, GP, lay_out},
    content::WEEK,
    language::{Whom, prelude::*},
    model::Time,
};

/// What carousing has done to the shops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub factor: Bounded<1, 8>,
    pub until: Time,
    /// The last character to have joined or caroused. Later ones buy their starting gear at list price.
    pub newest: Id,
    /// The play session in which it was rolled, whose end it outlasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub session: Option<Amount>,
}

const CAROUSING: i64 = 1;
const ACTIVITIES: i64 = 2;

const DEAD: Param<Who> = Param::one("dead", Among::Dead, "Whose funeral?");
const PAYER: Param<Who> = Param::one("who", Among::Characters, "Who pays?").after("by");
const SHARERS: Param<Who> = Param::many("newcomers", Among::Characters, "").after("with").optional();
const REMAINS: Param<Switch> = Param::field("remains");

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        Command::new(
            Group::Downtime,
            "carouse",
            &[&Param::CHARACTERS, &GP],
            "1 XP for each gp. Prices rise by 2d4 times for the week.",
            carouse,
        )
        .small(&["each"])
        .key('D', &[(Spot::Downtime, 2), (Spot::Own, 4)])
        .users(Users::Owner),
        spending::command(
            Group::Downtime,
            "2 XP for each gp spent on the class's pursuits. It stays on the sheet as a holding.",
            |play, args| {
                spending::spend(play, args, |play, id, gold| earn(play, id, xp_for(gold, ACTIVITIES)))
            },
        )
        .suggest(ACTIVITY, |campaign, args| {
            let character = args.actor().and_then(|id| campaign.characters.get(&id));
            character
                .into_iter()
                .flat_map(|character| &campaign.class_of(character).activities)
                .map(|activity| Choice::new(activity.clone(), ""))
                .collect()
        })
        .key('S', &[(Spot::Downtime, 3), (Spot::Own, 3)]),
        Command::new(
            Group::Downtime,
            "funeral",
            &[&DEAD, &PAYER, &GP, &SHARERS, &REMAINS],
            "1 XP for each gp, if the remains were recovered. New characters share as much again.",
            funeral,
        )
        .suggest(PAYER, |campaign, _| {
            campaign
                .choices_of(&campaign.party())
                .into_iter()
                .map(|one| one.map(|id| vec![Whom::One(id)]))
                .collect()
        })
        .key('F', &[(Spot::Downtime, 4)]),
    ]
}

fn percent(campaign: &Campaign<Original>, character: &Character<Original>) -> i64 {
    character.build.scores.xp_percent(campaign.class_of(character).prime)
}

fn xp_for(gold: Money, rate: i64) -> i64 {
    rate * gold.copper() / Money::gp(1).copper()
}

/// XP from spending as the prime requisite adjusts it, and the working of that.
fn adjusted(campaign: &Campaign<Original>, character: &Character<Original>, xp: i64) -> (i64, String) {
    let (percent, prime) = (percent(campaign, character), campaign.class_of(character).prime.label());
    let working = if percent == 0 { String::new() } else { format!("{xp} {percent:+}% for {prime}") };
    (xp * (100 + percent) / 100, working)
}

/// Awards XP that comes from spending, unless the spender is a hireling.
fn earn(play: &mut Play<Original>, id: Id, xp: i64) -> Played {
    if play.is_hireling(id) {
        tell!(play, "{} is a hireling, and earns no XP.", id);
        return Ok(());
    }
    let (xp, working) = adjusted(play, play.character(id)?, xp);
    award(play, &[id], xp, &working)
}

/// A fighting-man's wages to retainers are a class activity. They fall due on the clock, so they earn
/// XP even while he is absent, and many paydays in one action are told as one.
pub(super) fn earn_for_wages(play: &mut Play<Original>, id: Id, wages: Money) -> Played {
    let employer = play.character(id)?;
    let (xp, _) = adjusted(play, employer, xp_for(wages, ACTIVITIES));
    if xp == 0 || !employer.is_alive() || !play.is_martial(id) {
        return Ok(());
    }
    let levels_before = play.levels_earned(employer);
    Original::award(play, id, xp)?;
    play.recur(id, "XP for wages", xp, |play, tally| {
        tell!(play, "{} XP for {}.", tally.total, id).detail("for paying wages").topic(Topic::Xp).xp =
            Some(Amount::clamped(tally.total));
    });
    if play.levels_earned(play.character(id)?) > levels_before {
        tell!(play, "{} has earned a level.", id).topic(Topic::Xp);
    }
    Ok(())
}

pub(super) fn is_carousing(purpose: &str) -> bool {
    words::has_word(purpose, &["carousing", "carouse", "carousal", "debauchery"])
}

fn carouse(play: &mut Play<Original>, args: &Args) -> Played {
    let gold = play.count_out(&args.get(GP)?)?.total();
    spend_on_carousing(play, args.ids(Param::CHARACTERS), gold)
}

/// Each of `ids` spends `gold` and earns its XP, and prices rise unless they have already.
pub(super) fn spend_on_carousing(play: &mut Play<Original>, ids: &[Id], gold: Money) -> Played {
    for &id in ids {
        lay_out(play, id, gold, "carousing")?;
        earn(play, id, xp_for(gold, CAROUSING))?;
        play.rule_state.prices.iter_mut().for_each(|prices| prices.newest = prices.newest.max(id));
    }
    let session = play.sessions.running.then_some(play.sessions.started);
    if play
        .rule_state
        .prices
        .is_none_or(|prices| session.is_some() && prices.session.is_some() && prices.session != session)
    {
        let throw = play.throw(Hand::Referee, Why("prices", "Rise in prices"), Pool::new(2, 4))?;
        play.rule_state.prices = Some(Prices {
            factor: Bounded::clamped(throw.total),
            until: play.clock.after(WEEK),
            session,
            newest: play.characters.keys().next_back().copied().unwrap_or_default(),
        });
        tell!(play, "Prices in town are multiplied by {} until the week turns.", throw.total)
            .detail(format!("2d4 {throw}"));
    }
    Ok(())
}

pub(super) fn settle_prices(play: &mut Play<Original>) {
    if play.rule_state.prices.take().is_some() {
        tell!(play, "Prices are back to normal.");
    }
}

fn funeral(play: &mut Play<Original>, args: &Args) -> Played {
    let (dead, payer) = (args.id(DEAD)?, args.id(PAYER)?);
    let name = play.name_of(dead);
    let Some(death) = play.character(dead)?.death.clone() else {
        refuse!("{name} is not dead, and needs no funeral.")
    };
    let mut choices = vec![
        Choice::labelled(true, "yes", "the rites earn XP"),
        Choice::labelled(false, "no", "the rites earn nothing"),
    ];
    choices.rotate_left(usize::from(!death.body_recovered));
    let recovered = match args.opt(REMAINS)? {
        Some(switch) => switch.0,
        None => play
            .offer("recovered", Ask::new("Were the remains recovered?", choices))?
            .unwrap_or(death.body_recovered),
    };
    play.character_mut(dead)?
        .death
        .iter_mut()
        .for_each(|death| (death.body_recovered, death.mourned) = (recovered, true));
    let gold = play.count_out(&args.get(GP)?)?.total();
    lay_out(play, payer, gold, &format!("funeral rites for {name}"))?;
    if !recovered {
        tell!(play, "Without the remains, the rites earn no XP.");
        return Ok(());
    }
    let mut sharers = args.ids(SHARERS).to_vec();
    // The screen asks for one at a time.
    while !args.has(SHARERS) {
        let is_new = |id: &Id| {
            death.newest.map_or(play.characters[id].build.career.xp.get() == 0, |newest| *id > newest)
                && play.is_players(*id)
        };
        let others: Vec<Id> = play
            .party()
            .into_iter()
            .filter(|id| is_new(id) && *id != payer && !sharers.contains(id))
            .collect();
        let choices = [
            vec![Choice::pass(if sharers.is_empty() { "Nobody" } else { "Nobody else" }, "")],
            play.choices_of(&others),
        ]
        .concat();
        let Some(sharer) = (!others.is_empty())
            .then(|| play.offer("sharer", Ask::new("Which new character shares the XP?", choices)))
            .transpose()?
            .flatten()
        else {
            break;
        };
        sharers.push(sharer);
    }
    if sharers.contains(&payer) {
        refuse!("{} is paying, and so cannot also share as a new character.", play.name_of(payer));
    }
    earn(play, payer, xp_for(gold, 1))?;
    if sharers.is_empty() {
        tell!(play, "No new character shares the XP.").secret();
    }
    sharers.iter().try_for_each(|id| earn(play, *id, xp_for(gold, 1) / sharers.len() as i64))
}

/// The XP that the next level lacks, unless it is earned or past the cap.
fn xp_short(campaign: &Campaign<Original>, character: &Character<Original>) -> Option<i64> {
    let next = character.build.level() + 1;
    (campaign.levels_earned(character) == 0 && next <= campaign.level_cap(character))
        .then(|| campaign.class_of(character).xp_for(next) - character.build.career.xp.get())
}

/// The least gold whose XP, rounded down, covers what is short.
fn gold_short(campaign: &Campaign<Original>, character: &Character<Original>, rate: i64) -> Option<Money> {
    let per_100_gp = rate * (100 + percent(campaign, character));
    xp_short(campaign, character).map(|short| Money::gp((100 * short + per_100_gp - 1) / per_100_gp))
}

pub(super) fn next_level(campaign: &Campaign<Original>, character: &Character<Original>) -> String {
    let (next, gold) =
        (character.build.level() + 1, |rate| gold_short(campaign, character, rate).unwrap_or_default());
    match (xp_short(campaign, character), campaign.levels_earned(character)) {
        (Some(short), _) => format!(
            "Level {next} needs {short} more XP: spend {} on the class's pursuits, or {} on carousing.",
            gold(ACTIVITIES),
            gold(CAROUSING)
        ),
        (None, 0) => "At the level cap.".into(),
        (None, _) if character.build.levelled_this_week.0 => {
            format!("Level {next} is earned, and must wait until the next play session ends.")
        }
        (None, _) => format!("Level {next} is earned, and ready to take."),
    }
}

/// The columns of the Downtime tab.
pub(super) fn board_row(campaign: &Campaign<Original>, character: &Character<Original>) -> Vec<Row> {
    let (class, build, percent) =
        (campaign.class_of(character), &character.build, percent(campaign, character));
    let (earned, short) = (campaign.levels_earned(character), xp_short(campaign, character));
    let gold_for = |rate| gold_short(campaign, character, rate).map_or("-".into(), |gold| gold.to_string());
    let state = match (earned, short, build.levelled_this_week.0) {
        (1.., _, false) => "ready".to_owned(),
        (1.., _, true) => "must wait".to_owned(),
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
            "At most one for each play session. The last two columns are the gold that it still needs.",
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
