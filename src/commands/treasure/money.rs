//! Money found, paid and put by.

use crate::{
    content::{Coin, Coins},
    language::{Purpose, prelude::*},
    model::{Job, Purse},
};

const COINS: Param<Coins> = Param::money("coins", "How much? As in: 300 gp").labelled("N gp|sp|cp");
const SUM: Param<Coins> = Param::money("sum", "How much?");
const PAYEE: Param<Who> = Param::one("payee", Among::Holders, "").after("to").optional();
const REASON: Param<Purpose> = Param::phrase("reason", "").after("for").or_after(&["on"]).optional();

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Treasure,
            "loot",
            &[&Param::HOLDERS, &COINS],
            "Split found coins by shares: half for a henchman, none for a hireling.",
            loot,
        )
        .key('$', &[(Spot::Cache, 3)])
        .usually("party"),
        Command::new(
            Group::Treasure,
            "pay",
            &[&Param::HOLDERS, &SUM, &PAYEE, &REASON],
            "Spend money, or hand it over.",
            pay,
        )
        .small(&["each"])
        .users(Users::Owner),
        Command::new(
            Group::Treasure,
            "stash",
            &[&Param::CHARACTERS],
            "Leave found coins in town. They stay the owner's.",
            stash,
        )
        .users(Users::Owner),
        Command::new(
            Group::Treasure,
            "history",
            &[&Param::HOLDER],
            "Explain someone's money and XP.",
            |play, args| play.send(FollowUp::History(args.id(Param::HOLDER)?)),
        ),
    ]
}

/// Whole coins go by shares, and what is left is changed and shared to the last copper.
pub fn share_out<R: Rules>(play: &mut Play<R>, ids: &[Id], pile: &Purse) -> Played {
    let half_shares =
        |id: &Id| match play.characters.get(id).and_then(|one| one.employment.as_ref()).map(|job| job.job) {
            None => 2,
            Some(Job::Henchman) => 1,
            Some(_) => 0,
        };
    let mut shares: Vec<(Id, i64)> =
        ids.iter().map(|id| (*id, half_shares(id))).filter(|(_, share)| *share > 0).collect();
    if shares.is_empty() {
        shares = ids.iter().map(|id| (*id, 1)).collect();
    }
    let whole: i64 = shares.iter().map(|(_, share)| share).sum();
    let mut parts = Vec::new();
    for (_, share) in &shares {
        let mut part = Purse::default();
        Coin::ALL.iter().try_for_each(|coin| part.find(pile.found(*coin) * share / whole, *coin))?;
        part.pocket = Money::cp(pile.total().copper() * share / whole - part.total().copper());
        parts.push(part);
    }
    let odd = pile.total().copper() - parts.iter().map(|part| part.total().copper()).sum::<i64>();
    let mut got = Vec::new();
    for (((id, _), mut part), turn) in shares.into_iter().zip(parts).zip(0..) {
        part.pocket.add(Money::cp(i64::from(turn < odd)))?;
        play.pack_mut(id)?.purse.merge(&part)?;
        got.push((id, part.total()));
    }
    match ids {
        [id] => tell!(play, "{} gets {}.", id, pile.total()),
        _ => tell!(play, "{} is split: {}.", pile.total(), got),
    }
    .topic(Topic::Loot);
    Ok(())
}

fn loot<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let pile = play.count_out(&args.get(COINS)?)?;
    share_out(play, args.ids(Param::HOLDERS), &pile)
}

fn pay<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let price = play.count_out(&args.get(SUM)?)?.total();
    let payee = args.ids(PAYEE).first().copied();

    if payee.is_none()
        && let Some(purpose) = args.opt(REASON)?
        && R::pays_by_own_rule(play, args.ids(Param::HOLDERS), price, &purpose)?
    {
        return Ok(());
    }
    let reason = args.opt(REASON)?.map(|reason| format!(" for {reason}")).unwrap_or_default();
    for &id in args.ids(Param::HOLDERS) {
        play.make_up_for(id, price, args.ids(Param::HOLDERS))?;
        let paid = play.charge(id, price, "this")?;
        payee.into_iter().for_each(|payee| play.dealt_with(id, payee));
        payee.into_iter().try_for_each(|payee| play.pack_mut(payee)?.purse.merge(&paid))?;
        let (paid, left) = (paid.total(), play.pack(id)?.purse.total());
        match payee {
            Some(payee) if play.is_players(payee) || play.caches.contains_key(&payee) => {
                tell!(play, "{} pays {paid} to {}{reason}: {left} left.", id, payee).topic(Topic::Handover)
            }
            Some(payee) => tell!(play, "{} pays {paid} to {}{reason}: {left} left.", id, payee),
            None => tell!(play, "{} pays {paid}{reason}: {left} left.", id),
        };
    }
    Ok(())
}

fn stash<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    for &id in args.ids(Param::CHARACTERS) {
        let worth = play.pack_mut(id)?.purse.stash_found()?;
        if worth > Money::default() {
            tell!(play, "{} stashes {worth} of found coins in town.", id);
        } else {
            tell!(play, "{} has no found coins to stash. Other money weighs nothing.", id);
        }
    }
    Ok(())
}
