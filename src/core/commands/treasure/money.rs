//! Declares `loot`, `pay`, `stash` and `history`, and shares out found coins for other commands too.

use crate::{
    core::{
        commands::party::experience,
        content::{HouseRule, RuleValue},
        language::{Flag, SpentOnArg, prelude::*},
        model::{Job, Purse},
    },
    values::{Coin, Coins},
};

const COINS: Param<Coins> = Param::money("coins", "How much? As in: 300 gp").labelled("N gp|sp|cp");
const SUM: Param<Coins> = Param::money("sum", "How much?");
const PAYEE: Param<Who> = Param::one("payee", Among::Holders, "").introduced_by("to").optional();
const REASON: Param<SpentOnArg> =
    Param::phrase("reason", "").introduced_by("for").or_introduced_by(&["on"]).optional();

const IS_SHARED: Param<Flag> = Param::flag("shared");
const STASHED: Param<Money> = Param::new("amount", Shape::Money, "").optional();

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Treasure,
            "loot",
            &[&Param::HOLDERS, &COINS],
            "Split found coins by shares: half for a henchman, none for a hireling.",
            loot,
        )
        .key('$', &[(HintContext::Cache, 3)])
        .default_actor("party"),
        Command::new(
            Group::Treasure,
            "pay",
            &[&Param::HOLDERS, &SUM, &IS_SHARED, &PAYEE, &REASON],
            "Spend money, or hand it over. Each pays the sum, unless it is shared, as loot is.",
            pay,
        )
        .filler_words(&["each"])
        .users(Users::Owner),
        Command::new(
            Group::Treasure,
            "stash",
            &[&Param::CHARACTERS, &STASHED],
            "Leave found coins in town, all of them or so much. They stay the owner's.",
            stash,
        )
        .users(Users::Owner),
        Command::new(
            Group::Treasure,
            "history",
            &[&Param::HOLDER],
            "Explain someone's money and XP.",
            history,
        ),
    ]
}

/// A character's claim on loot, in half shares: two in full, one for a henchman and none for a hireling.
fn half_shares(campaign: &Campaign, id: Id) -> i64 {
    match campaign.characters.get(&id).and_then(|character| character.employment.as_ref()) {
        None => 2,
        Some(employment) if employment.job == Job::Henchman => 1,
        Some(_) => 0,
    }
}

/// Those who have a claim, each with their half shares. If nobody has a claim, all share equally.
fn shares_of(campaign: &Campaign, ids: &[Id]) -> Vec<(Id, i64)> {
    let shares = ids.iter().map(|id| (*id, half_shares(campaign, *id))).filter(|(_, share)| *share > 0);
    let shares = shares.collect_vec();
    if shares.is_empty() { ids.iter().map(|id| (*id, 1)).collect_vec() } else { shares }
}

/// What each pays of a bill that is shared. The odd coppers fall to the first payers.
fn parts_of_bill(campaign: &Campaign, payers: &[Id], bill: Money) -> Vec<(Id, Money)> {
    let shares = shares_of(campaign, payers);
    let all_shares: i64 = shares.iter().map(|(_, share)| share).sum();
    let copper_for = |share: i64| bill.copper() * share / all_shares;
    let odd_coppers = bill.copper() - shares.iter().map(|(_, share)| copper_for(*share)).sum::<i64>();
    let part =
        |((id, share), position)| (id, Money::cp(copper_for(share) + i64::from(position < odd_coppers)));
    shares.iter().copied().zip(0..).map(part).collect_vec()
}

/// Shares out a pile of coins. Whole coins go by shares, what is left is changed into pocket money, and the
/// odd coppers go to the first sharers. It returns what each received.
pub fn share_out(play: &mut Play, ids: &[Id], pile: &Purse) -> Played<Vec<(Id, Money)>> {
    let shares = shares_of(play, ids);
    let all_shares: i64 = shares.iter().map(|(_, share)| share).sum();
    let mut parts = Vec::new();
    for (_, share) in &shares {
        let mut part = Purse::default();
        for &coin in Coin::ALL {
            part.add_found(pile.found(coin) * share / all_shares, coin)?;
        }
        part.pocket = Money::cp(pile.total().copper() * share / all_shares - part.total().copper());
        parts.push(part);
    }
    let odd_coppers = pile.total().copper() - parts.iter().map(|part| part.total().copper()).sum::<i64>();
    let mut received = Vec::new();
    for (((id, _), mut part), position) in shares.into_iter().zip(parts).zip(0..) {
        part.pocket.add(Money::cp(i64::from(position < odd_coppers)))?;
        play.pack_mut(id)?.purse.merge(&part)?;
        received.push((id, part.total()));
    }
    match ids {
        [id] => tell!(play, "{} gets {}.", id, pile.total()),
        _ => tell!(play, "{} is split: {}.", pile.total(), received),
    }
    .topic(Topic::Loot);
    Ok(received)
}

/// Shares out coins that were found, and awards any XP that the table gives for each share.
pub fn share_treasure(play: &mut Play, ids: &[Id], pile: &Purse) -> Played {
    share_with_treasure(play, ids, pile, pile.total())
}

/// Shares out coins of which only so much is `treasure`. Each share earns XP for its part of that.
pub fn share_with_treasure(play: &mut Play, ids: &[Id], pile: &Purse, treasure: Money) -> Played {
    let mut shares = share_out(play, ids, pile)?;
    let RuleValue::Money(for_one_xp) = *play.rule(HouseRule::XpForTreasure) else { return Ok(()) };
    let party = play.party();
    shares.retain(|(id, _)| party.contains(id) && !play.is_hireling(*id));
    let xp_of = |(_, share): &(Id, Money)| {
        let part = i128::from(share.copper()) * i128::from(treasure.copper())
            / i128::from(pile.total().copper().max(1));
        i64::try_from(part).unwrap_or_default() / for_one_xp.copper()
    };
    for alike in
        shares.chunk_by(|first, second| xp_of(first) == xp_of(second)).filter(|alike| xp_of(&alike[0]) > 0)
    {
        let earners = alike.iter().map(|(id, _)| *id).collect_vec();
        experience::award(play, &earners, xp_of(&alike[0]), &format!("1 for each {for_one_xp} of treasure"))?;
    }
    Ok(())
}

fn loot(play: &mut Play, args: &Args) -> Played {
    let pile = play.roll_coins(&args.get(COINS)?)?;
    share_treasure(play, args.ids(Param::HOLDERS), &pile)
}

fn pay(play: &mut Play, args: &Args) -> Played {
    let price = play.roll_coins(&args.get(SUM)?)?.total();
    let payee = args.ids(PAYEE).first().copied();
    let mut payers = args.ids(Param::HOLDERS).to_vec();
    // When the party pays one of its own, that one pays nothing.
    payers.retain(|id| Some(*id) != payee);
    if payers.is_empty() {
        refuse!("Nobody can pay themselves.");
    }
    let mut dues = if args.has(IS_SHARED) {
        parts_of_bill(play, &payers, price)
    } else {
        payers.iter().map(|id| (*id, price)).collect_vec()
    };
    for &(id, price) in dues.iter().filter(|_| args.has(IS_SHARED)) {
        play.cover_shortfall(id, price, &payers)?;
    }
    if let Some(purpose) = args.opt(REASON)?.filter(|_| payee.is_none()) {
        // The rule set is given together all who pay the same sum.
        let mut ordinary = Vec::new();
        for alike in dues.chunk_by(|one, next| one.1 == next.1) {
            let ids = alike.iter().map(|(id, _)| *id).collect_vec();
            if !play.rules.pays_by_own_rule(play, &ids, alike[0].1, &purpose)? {
                ordinary.extend_from_slice(alike);
            }
        }
        dues = ordinary;
    }
    let reason = args.opt(REASON)?.map(|reason| format!(" for {reason}")).unwrap_or_default();
    for (id, price) in dues {
        play.cover_shortfall(id, price, &payers)?;
        let paid = play.charge(id, price, "this")?;
        if let Some(payee) = payee {
            play.reveal_after_transfer(id, payee);
            play.record_payment(id, payee, paid.total());
            play.pack_mut(payee)?.purse.merge(&paid)?;
        }
        let paid = paid.total();
        let left = play.pack(id)?.purse.total();
        match payee {
            Some(payee) if play.is_player_character(payee) || play.caches.contains_key(&payee) => {
                tell!(play, "{} pays {paid} to {}{reason}: {left} left.", id, payee).topic(Topic::Handover)
            }
            Some(payee) => tell!(play, "{} pays {paid} to {}{reason}: {left} left.", id, payee),
            None => tell!(play, "{} pays {paid}{reason}: {left} left.", id),
        };
    }
    Ok(())
}

fn stash(play: &mut Play, args: &Args) -> Played {
    for &id in args.ids(Param::CHARACTERS) {
        let worth = play.pack_mut(id)?.purse.stash_found(args.opt(STASHED)?)?;
        if worth > Money::default() {
            tell!(play, "{} stashes {worth} of found coins in town.", id);
        } else {
            tell!(play, "{} has no found coins to stash. Other money weighs nothing.", id);
        }
    }
    Ok(())
}

fn history(play: &mut Play, args: &Args) -> Played {
    play.request_follow_up(FollowUp::History(args.id(Param::HOLDER)?))
}
