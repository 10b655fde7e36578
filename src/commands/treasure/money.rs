//! Money and goods changing hands.

use crate::{
    commands::gear::{
        goods::{self, HOLDER, HOLDERS},
        items::{self, ITEM},
    },
    content::Coin,
    language::prelude::*,
    model::{Cache, Job, Purse},
};

const COINS: Param = Param::phrase("N gp|sp|cp", "How much? As in: 300 gp");
const SUM: Param = Param::phrase("N", "How much?");
const PAYEE: Param = Param::one("PAYEE", Among::Holders, "").after("to").optional();
const REASON: Param = Param::phrase("REASON", "").after("for").optional();
const GOODS: Param = Param::phrase(ITEM.label, "Move what? An item, a sum such as 50 gp, or everything");
const RECEIVER: Param = Param::one("RECEIVER", Among::Holders, "To whom?").after("to");
const SOURCE: Param = Param::one("CACHE", Among::Holders, "Split what?");
const SHARERS: Param = Param::many("WHO", Among::Holders, "").after("among").optional();
const NAME: Param = Param::phrase("NAME", "What is it called? As in: Mule");
const EVERYTHING: &str = "everything";

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Treasure,
            "loot",
            &[HOLDERS, COINS],
            "Split found coins by shares: half for a henchman, none for a hireling.",
            loot,
        )
        .key('$')
        .usually("party"),
        Command::new(
            Group::Treasure,
            "split",
            &[SOURCE, SHARERS],
            "Share out a cache's coins. A hoard's items go to the fund.",
            split,
        ),
        Command::new(
            Group::Treasure,
            "pay",
            &[HOLDERS, SUM, PAYEE, REASON],
            "Spend money, or hand it over.",
            pay,
        ),
        Command::new(
            Group::Treasure,
            "move",
            &[HOLDER, GOODS, RECEIVER],
            "Move items, money or everything between characters and caches.",
            transfer,
        )
        .fields([items::WHICH])
        .suggest(|campaign, args| {
            [items::in_pack(campaign, args, |_| true), vec![Choice::new(EVERYTHING, "")]].concat()
        })
        .key('M')
        .in_sight(),
        Command::new(
            Group::Treasure,
            "stash",
            &[Param::CHARACTERS],
            "Leave found coins in town. They stay the owner's.",
            stash,
        ),
        Command::new(
            Group::Treasure,
            "cache",
            &[NAME],
            "Name a pack animal or a hiding place that can hold things.",
            cache,
        ),
        Command::new(
            Group::Treasure,
            "history",
            &[HOLDER],
            "Explain someone's money and XP.",
            |play, args| play.send(FollowUp::History(args.id(HOLDER)?)),
        ),
    ]
}

/// "300", "300gp" or "2d6x10 gp 50 sp".
fn read_coins<R: Rules>(play: &mut Play<R>, text: &str) -> Played<Purse> {
    let mut purse = Purse::default();
    let mut words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches(','))
        .filter(|word| *word != "and")
        .peekable();
    while let Some(word) = words.next() {
        let amount = word.trim_end_matches(char::is_alphabetic);
        let unit = Some(&word[amount.len()..]).filter(|unit| !unit.is_empty()).or_else(|| words.next());
        let (false, Some(coin)) = (amount.is_empty(), Coin::named(unit.unwrap_or("gp"))) else {
            refuse!(
                "'{}' is not coins. Try 300 gp, or 20 sp 5 cp. For an item, use give.",
                words::excerpt(text)
            );
        };
        purse.find(play.amount(Hand::Referee, "Coins", amount)?.total, coin)?;
    }
    Ok(purse)
}

/// Whole coins go by shares, and what is left is changed and shared to the last copper.
fn share_out<R: Rules>(play: &mut Play<R>, ids: &[Id], pile: &Purse) -> Played {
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
    let pile = read_coins(play, args.text(COINS))?;
    share_out(play, args.ids(HOLDERS), &pile)
}

fn split<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let source = args.id(SOURCE)?;
    let sharers =
        if args.has(SHARERS) { args.ids(SHARERS).to_vec() } else { play.who("party", Among::Characters)? };
    let pile = std::mem::take(&mut play.pack_mut(source)?.purse);
    sharers.iter().for_each(|id| play.dealt_with(source, *id));
    if pile.total() > Money::default() {
        share_out(play, &sharers, &pile)?;
    } else if !play.is_unclaimed(source) {
        refuse!("{} has no money to split.", play.name_of(source));
    }
    if play.is_unclaimed(source) && !sharers.contains(&source) {
        let fund = play.fund();
        hand_over(play, source, fund)?;
        if play.events.is_empty() {
            tell!(play, "{} is empty, and is cleared away.", source);
        }
        play.caches.remove(&source);
    }
    Ok(())
}

impl<R: Rules> Campaign<R> {
    /// A cache is no secret once goods pass between it and someone in sight. A hoard gives up only
    /// what is taken from it.
    fn dealt_with(&mut self, one: Id, other: Id) {
        for (id, dealer) in [(one, other), (other, one)] {
            let in_the_open = self.is_seen(dealer)
                && (self.side(dealer) == Side::Party || self.caches.contains_key(&dealer));
            if let Some(cache) = self.caches.get_mut(&id).filter(|cache| in_the_open && !cache.unclaimed) {
                cache.hidden = false;
            }
        }
    }

    /// The party fund, which comes back if it was removed.
    pub fn fund(&mut self) -> Id {
        self.caches.entry(Self::FUND).or_insert_with(|| Cache { name: "Fund".into(), ..Cache::default() });
        Self::FUND
    }
}

/// Moves a whole pack.
pub fn hand_over<R: Rules>(play: &mut Play<R>, from: Id, to: Id) -> Played {
    let pack = std::mem::take(play.pack_mut(from)?);
    let money = (pack.purse.total() > Money::default()).then(|| pack.purse.total().to_string());
    let goods = listed(money.into_iter().chain(pack.gear.0.iter().map(|item| item.label())), "and");
    let receiver = play.pack_mut(to)?;
    receiver.purse.merge(&pack.purse)?;
    pack.gear.0.into_iter().try_for_each(|item| receiver.gear.add(item).map(drop))?;
    if !goods.is_empty() {
        tell_move(play, from, to, &goods);
    }
    Ok(())
}

fn tell_move<R: Rules>(play: &mut Play<R>, from: Id, to: Id, goods: &str) {
    play.dealt_with(from, to);
    if play.is_unclaimed(from) {
        // Taking loot shows that there is a hoard, and nothing of what is left in it.
        tell!(play, "From {} to {}: {goods}.", play.name_of(from), to).topic(Topic::Loot).about.push(from);
    } else {
        tell!(play, "From {} to {}: {goods}.", from, to);
    }
}

fn pay<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let price = match args.parse::<Money>(SUM) {
        Ok(price) => price,
        Err(_) => read_coins(play, args.text(SUM))?.total(),
    };
    let payee = args.ids(PAYEE).first().copied();

    let reason = if args.has(REASON) { format!(" for {}", args.text(REASON)) } else { String::new() };
    for &id in args.ids(HOLDERS) {
        let paid = play.charge(id, price, "this")?;
        payee.into_iter().for_each(|payee| play.dealt_with(id, payee));
        payee.into_iter().try_for_each(|payee| play.pack_mut(payee)?.purse.merge(&paid))?;
        let (paid, left) = (paid.total(), play.pack(id)?.purse.total());
        match payee {
            Some(payee) => tell!(play, "{} pays {paid} to {}{reason}: {left} left.", id, payee),
            None => tell!(play, "{} pays {paid}{reason}: {left} left.", id),
        };
    }
    Ok(())
}

fn transfer<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (from, to) = (args.id(HOLDER)?, args.id(RECEIVER)?);
    if from == to {
        refuse!("{} has it already. Name someone else after 'to'.", play.name_of(from));
    }
    if args.text(GOODS).eq_ignore_ascii_case(EVERYTHING) {
        if *play.pack(from)? == Default::default() {
            refuse!("{} has nothing to move.", play.name_of(from));
        }
        return hand_over(play, from, to);
    }
    let goods = if let Ok(sum) = args.parse::<Money>(GOODS) {
        let coins = play.charge(from, sum, "this")?;
        play.pack_mut(to)?.purse.merge(&coins)?;
        coins.total().to_string()
    } else {
        let found = items::singled_out(play, from, args, GOODS)?;
        let item = goods::take(play, from, found)?;
        let label = item.label();
        play.pack_mut(to)?.gear.add(item)?;
        label
    };
    tell_move(play, from, to, &goods);
    Ok(())
}

fn stash<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    for &id in args.ids(Param::CHARACTERS) {
        let worth = play.pack_mut(id)?.purse.stash_found()?;
        tell!(play, "{} stashes {worth} of found coins in town.", id);
    }
    Ok(())
}

fn cache<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let name = play.free_name(args.text(NAME), None)?;
    let id = play.new_id()?;
    play.caches.insert(id, Cache { name, hidden: true, ..Cache::default() });
    tell!(play, "{} can now hold items and money. The players learn of it when one of them uses it.", id);
    Ok(())
}
