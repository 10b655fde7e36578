//! `take`: the treasure in a place's text.

use crate::{
    bounded::Bounded,
    commands::treasure::{caches, money},
    content::{Money, Pile, Treasure},
    engine::PlaceFind,
    language::{nowhere, prelude::*, quote_list, reader, split_list},
    model::{Pack, Purse},
    words,
};

const FINDS: Param<Finds> = Param::phrase("find", "Take what?").labelled("FIND|all");
const TAKER: Param<Who> =
    Param::one("receiver", Among::Holders, "").after("to").or_after(&["by", "for"]).optional();
const OWNERS: Param<Bounded<1, 1_000>> = Param::field("count").asking("How many had that much each?");

reader! {
    /// Of the place where the party is.
    Finds => Vec<PlaceFind>,
    |reading| {
        let (campaign, typed) = (reading.campaign, words::without(&reading.text, &["the"]));
        let place = campaign.here().ok_or_else(|| nowhere(campaign))?;
        let finds = campaign.finds_in(place);
        let find = |typed: &str| {
            let labelled = finds.iter().map(|(find, _)| (find.label.clone(), find));
            Ok::<_, Refusal>(words::find("find here", typed.trim_matches('"'), labelled)?.1.clone())
        };
        let found = match words::fold(typed).as_str() {
            "all" | "everything" => {
                finds.iter().filter(|(_, taken)| !taken).map(|(find, _)| find.clone()).collect()
            }
            _ if finds.is_empty() => Vec::new(),
            _ => find(typed)
                .map(|one| vec![one])
                .or_else(|_| split_list(&reading.raw).into_iter().map(find).collect())?,
        };
        if found.is_empty() {
            refuse!("No find is left in the text of {}. For anything else, use loot or give.", place.name());
        }
        Ok(found)
    },
    |finds, _| finds.iter().map(|find| quote_list(&find.label)).collect::<Vec<_>>().join(", ")
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let help = "Take treasure that this place's text names. Coins are shared, and items go to the fund, unless you say to whom.";
    vec![Command::new(Group::Adventure, "take", &[&FINDS, &TAKER, &OWNERS], help, take).suggest(
        FINDS,
        |campaign, _| {
            let finds = campaign.here().map(|place| campaign.finds_in(place)).unwrap_or_default();
            let left: Vec<_> = finds.into_iter().filter(|(_, taken)| !taken).map(|(find, _)| find).collect();
            let all = (left.len() > 1).then(|| Choice::labelled(left.clone(), "all", ""));
            left.into_iter()
                .map(|find| Choice::labelled(vec![find.clone()], find.label, ""))
                .chain(all)
                .collect()
        },
    )]
}

pub fn taking(find: PlaceFind) -> Action {
    Action::new("take").with(FINDS, &vec![find])
}

fn count_out<R: Rules>(play: &mut Play<R>, pile: &Pile, times: i64) -> Played<Purse> {
    let mut purse = Purse::default();
    for _ in 0..times {
        let hand = if times > 1 { Hand::Program } else { Hand::Referee };
        purse.find(
            play.amount(hand, Why("coins", "Coins"), &pile.count)?.total * pile.rate.get(),
            pile.coin,
        )?;
    }
    Ok(purse)
}

fn take<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let mut found = Pack::default();
    for PlaceFind { place, label, treasure, owners } in args.get(FINDS)? {
        if play.visit(&place).is_some_and(|visit| visit.taken.contains(&label)) {
            refuse!("That has been taken already: {label}.");
        }
        play.visit_mut(&place).taken.push(label);
        match treasure {
            Treasure::Coins(pile) => {
                let times = match (pile.each, owners.filter(|_| !args.has(OWNERS))) {
                    (false, _) => 1,
                    (true, Some(owners)) => owners.min(1_000),
                    (true, None) => args.get(OWNERS)?.get(),
                };
                found.purse.merge(&count_out(play, &pile, times)?)?;
            }
            Treasure::Goods { mut item, count, worth } => {
                let count = play
                    .amount(
                        Hand::Referee,
                        Why("count", &format!("How many {}", words::plural(&item.name))),
                        &count,
                    )?
                    .total
                    .max(1);
                if let Some(worth) = worth {
                    let sum = count_out(play, &worth, 1)?.total().copper();
                    let value = Some(Money::cp(if worth.each { sum } else { sum / count }));
                    item.value = value;
                    if let Some(guise) = &mut item.seems {
                        guise.value = value;
                    }
                }
                found.gear.push(item.times(count));
            }
        }
    }
    let sharers = caches::named_or_party(play, args, TAKER)?;
    if found.purse.total() > Money::default() {
        money::share_out(play, &sharers, &found.purse)?;
    }
    for item in found.gear.0.into_values() {
        let holder = args.id(TAKER).unwrap_or_else(|_| play.fund());
        let worth = item
            .value
            .map(|value| format!("worth {value}{}", if item.count.get() > 1 { " each" } else { "" }));
        tell!(play, "{} gets {}.", holder, item).detail(worth.unwrap_or_default()).topic(Topic::Loot);
        play.stow(holder, item)?;
    }
    Ok(())
}
