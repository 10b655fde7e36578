//! Caches, and goods changing hands.

use serde::{Deserialize, Serialize};

use super::money;
use crate::{
    commands::gear::pack,
    language::{Carried, Lot, NewName, Whom, prelude::*, reader, write_item},
    model::{Cache, Pack},
};

pub const SPLIT: &str = "split";
pub const SOURCE: Param<Who> = Param::one("cache", Among::Holders, "Split what?");
const SHARERS: Param<Who> = Param::many("who", Among::Holders, "").after("among").optional();
const GOODS: Param<Movable> =
    Param::phrase("item", "Move what? An item, a sum such as 50 gp, or everything").labelled("[N] ITEM");
const RECEIVER: Param<Who> = Param::one("receiver", Among::Holders, "To whom?").after("to");
const NAME: Param<NewName> = Param::phrase("name", "What is it called? As in: Mule");
const EVERYTHING: &str = "everything";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goods {
    Everything,
    Money(Money),
    Lot(Box<Lot>),
}

reader! {
    Movable => Goods,
    |reading| match reading.text.parse() {
        _ if reading.text.eq_ignore_ascii_case(EVERYTHING) => Ok(Goods::Everything),
        Ok(sum) => Ok(Goods::Money(sum)),
        Err(_) => Carried::read(reading).map(Box::new).map(Goods::Lot),
    },
    |goods, _| match goods {
        Goods::Everything => EVERYTHING.into(),
        Goods::Money(sum) => sum.to_string(),
        Goods::Lot(lot) => write_item(&lot.item),
    }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Treasure,
            SPLIT,
            &[&SOURCE, &SHARERS],
            "Share out a cache's coins. A hoard's items go to the fund.",
            split,
        ),
        Command::new(
            Group::Treasure,
            "move",
            &[&Param::HOLDER, &GOODS, &RECEIVER, &Param::WHICH],
            "Move items, money or everything between characters and caches.",
            transfer,
        )
        .suggest(GOODS, |campaign, args| {
            let lots = pack::choices(campaign, args, |_| true)
                .into_iter()
                .map(|choice| choice.map(Box::new).map(Goods::Lot));
            lots.chain([Choice::labelled(Goods::Everything, EVERYTHING, "")]).collect()
        })
        .key('M', &[(Spot::Cache, 1)])
        .in_sight(),
        Command::new(
            Group::Treasure,
            "cache",
            &[&NAME],
            "Name a pack animal or a hiding place that can hold things. It starts hidden.",
            cache,
        ),
    ]
}

fn split<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let source = args.id(SOURCE)?;
    let sharers = if args.has(SHARERS) {
        args.ids(SHARERS).to_vec()
    } else {
        play.ids_of(&[Whom::Party], Among::Characters, true)?
    };
    let pile = std::mem::take(&mut play.pack_mut(source)?.purse);
    sharers.iter().for_each(|id| play.dealt_with(source, *id));
    if pile.total() > Money::default() {
        money::share_out(play, &sharers, &pile)?;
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

/// Moves a whole pack.
pub fn hand_over<R: Rules>(play: &mut Play<R>, from: Id, to: Id) -> Played {
    let pack = std::mem::take(play.pack_mut(from)?);
    let money = (pack.purse.total() > Money::default()).then(|| pack.purse.total().to_string());
    let goods = listed(money.into_iter().chain(pack.gear.items().map(|item| item.label())), "and");
    play.pack_mut(to)?.purse.merge(&pack.purse)?;
    pack.gear.0.into_values().try_for_each(|item| play.stow(to, item).map(drop))?;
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

fn transfer<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (from, to) = (args.id(Param::HOLDER)?, args.id(RECEIVER)?);
    if from == to {
        refuse!("{} has it already. Name someone else after 'to'.", play.name_of(from));
    }
    let goods = match args.get(GOODS)? {
        Goods::Everything if *play.pack(from)? == Pack::default() => {
            refuse!("{} has nothing to move.", play.name_of(from))
        }
        Goods::Everything => return hand_over(play, from, to),
        Goods::Money(sum) => {
            let coins = play.charge(from, sum, "this")?;
            play.pack_mut(to)?.purse.merge(&coins)?;
            coins.total().to_string()
        }
        Goods::Lot(lot) => {
            let (item, _) = pack::take(play, from, &lot)?;
            let label = item.label();
            play.stow(to, item)?;
            label
        }
    };
    tell_move(play, from, to, &goods);
    Ok(())
}

fn cache<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let name = play.free_name(&args.get(NAME)?, None)?;
    let id = play.new_id("cache")?;
    play.caches.insert(id, Cache { name, hidden: true, ..Cache::default() });
    tell!(play, "{} can now hold items and money. The players learn of it when one of them uses it.", id);
    Ok(())
}
