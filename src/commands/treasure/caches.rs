//! Caches, and moving goods in and out of them.

use super::money;
use crate::{
    commands::gear::{
        handing::{deliver, own_goods, transfer},
        pack,
    },
    language::{Goods, NewName, Whom, prelude::*, reader, write_goods},
    model::{Cache, Pack},
};

pub const SPLIT: &str = "split";
pub const SOURCE: Param<Who> = Param::one("cache", Among::Holders, "Split what?");
const SHARERS: Param<Who> =
    Param::many("who", Among::Holders, "").after("among").or_after(&["between", "amongst"]).optional();
const GOODS: Param<Movable> =
    Param::phrase("item", "Move what? An item, a sum such as 50 gp, or everything").labelled("[N] ITEM");
const RECEIVER: Param<Who> =
    Param::one("receiver", Among::Holders, "To whom?").after("to").or_after(&["into", "onto"]);
const NAME: Param<NewName> = Param::phrase("name", "What is it called? As in: Hollow oak");
const EVERYTHING: &str = "everything";

reader! {
    /// Nothing, for everything.
    Movable => Option<Vec<Goods>>,
    |reading| {
        if words::has_word(&reading.text, &[EVERYTHING, "all"]) && !reading.text.contains(' ') {
            Ok(None)
        } else {
            own_goods(reading).map(Some)
        }
    },
    |goods, _| goods.as_deref().map_or(EVERYTHING.into(), write_goods)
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
            move_goods,
        )
        .suggest(GOODS, |campaign, args| {
            let lots = pack::choices(campaign, args, |_| true)
                .into_iter()
                .map(|choice| choice.map(|lots| Some(lots.into_iter().map(Goods::from).collect())));
            lots.chain([Choice::labelled(None, EVERYTHING, "")]).collect()
        })
        .key('M', &[(Spot::Cache, 1)])
        .in_sight(),
        Command::new(
            Group::Treasure,
            "cache",
            &[&NAME],
            "Name a hiding place or a cart that can hold things. It starts hidden.",
            cache,
        ),
    ]
}

pub fn named_or_party<R: Rules>(
    campaign: &Campaign<R>,
    args: &Args,
    who: Param<Who>,
) -> Result<Vec<Id>, Refusal> {
    if args.has(who) {
        Ok(args.ids(who).to_vec())
    } else {
        campaign.ids_of(&[Whom::Party], Among::Characters, true)
    }
}

fn split<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let source = args.id(SOURCE)?;
    let sharers = named_or_party(play, args, SHARERS)?;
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
    } else if let Some(cache) = play.caches.get(&source).filter(|cache| !cache.pack.gear.0.is_empty()) {
        let (items, name): (Vec<_>, _) =
            (cache.pack.gear.items().cloned().collect(), play.typed_name(source));
        tell!(play, "Still in {}: {}.", source, items)
            .detail(format!("to take them: move {name} everything to WHO"));
    }
    Ok(())
}

/// Moves a whole pack.
pub fn hand_over<R: Rules>(play: &mut Play<R>, from: Id, to: Id) -> Played {
    play.must_be_free_of(from, |_| true)?;
    let pack = std::mem::take(play.pack_mut(from)?);
    if pack == Pack::default() { Ok(()) } else { deliver(play, from, to, pack) }
}

fn move_goods<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (from, to) = (args.id(Param::HOLDER)?, args.id(RECEIVER)?);
    match args.get(GOODS)? {
        None if *play.pack(from)? == Pack::default() => {
            refuse!("{} has nothing to move.", play.name_of(from))
        }
        None if from != to => {
            hand_over(play, from, to)?;
            let (readied, is_friend) = (play.ready_the_best(to)?, play.is_friend(to));
            if !readied.is_empty() {
                tell!(play, "{} readies {}.", to, readied).secret_if(!is_friend);
            }
            Ok(())
        }
        goods => transfer(play, from, to, goods.unwrap_or_default()),
    }
}

fn cache<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let name = play.free_name(&args.get(NAME)?, None)?;
    let id = play.new_id("cache")?;
    play.caches.insert(id, Cache { name, hidden: true, ..Cache::default() });
    tell!(play, "{} can now hold items and money. The players learn of it when one of them uses it.", id);
    Ok(())
}
