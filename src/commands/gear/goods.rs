//! Getting and losing items.

use super::{
    equipment,
    items::{self, ITEM, Wanted},
};
use crate::{
    commands::magic::casting,
    content::{Item, Ware},
    language::prelude::*,
    model::Purse,
};

pub const HOLDER: Param = Param::one("WHO", Among::Holders, "Who?");
pub const HOLDERS: Param = Param::many("WHO", Among::Holders, "Who?");
const ANY_ITEM: Param = Param::phrase(ITEM.label, "Which item?");
const VALUABLES: &str = "valuables";

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let carried = |campaign: &Campaign<R>, args: &Args| items::in_pack(campaign, args, |_| true);
    vec![
        Command::new(
            Group::Gear,
            "buy",
            &[HOLDERS, ITEM],
            "Buy from the price list, and ready it if a hand is free.",
            buy,
        )
        .suggest(|campaign, args| {
            items::price_list(campaign, args.actor(), R::price_factor(campaign, args.actor()))
        })
        .key('b'),
        Command::new(
            Group::Gear,
            "give",
            &[HOLDERS, ANY_ITEM],
            "Give anything, free. as= names the listed item that it works like.",
            give,
        )
        .fields(["note", "value", "bonus", "as"])
        .suggest(|campaign, _| {
            campaign.library.wares.iter().map(|ware| Choice::new(&ware.name, ware.described())).collect()
        })
        .key('g'),
        Command::new(Group::Gear, "drop", &[HOLDER, ITEM], "Throw away or lose an item.", |play, args| {
            part_with(play, args, "drops")
        })
        .fields([items::WHICH])
        .suggest(carried),
        Command::new(
            Group::Gear,
            "use",
            &[HOLDER, ITEM, casting::ON],
            "Use one up. A spell scroll casts its spell.",
            use_up,
        )
        .fields([items::WHICH])
        .in_sight()
        .suggest(carried),
        Command::new(
            Group::Gear,
            "sell",
            &[HOLDER, ITEM],
            "Sell for its value, or half the list price. 'valuables' sells all treasure.",
            sell,
        )
        .fields(["gp", items::WHICH])
        .suggest(|campaign, args| {
            let treasure = !items::in_pack(campaign, args, |item| item.value.is_some()).is_empty();
            let all = treasure.then(|| Choice::new(VALUABLES, "everything with a value"));
            all.into_iter().chain(items::in_pack(campaign, args, |_| true)).collect()
        }),
    ]
}

impl<R: Rules> Play<R> {
    /// Takes money, and returns it. If the referee overrules a shortfall, takes what there is.
    pub fn charge(&mut self, id: Id, price: Money, what: &str) -> Played<Purse> {
        let funds = self.pack(id)?.purse.total();
        if funds < price {
            self.refuse_unless_overruled(format!(
                "{} has {funds}, and {what} takes {price}.",
                self.name_of(id)
            ))?;
        }
        Ok(self.pack_mut(id)?.purse.take(price))
    }
}

pub fn purchase<R: Rules>(play: &mut Play<R>, id: Id, ware: &Ware, count: i64, factor: i64) -> Played {
    let item = ware.item().times(count);
    let label = item.label();
    let paid = play
        .charge(id, Money::cp(ware.price_of(count).copper() * factor), &format!("buying {label}"))?
        .total();
    let barred = play.characters.get(&id).is_some_and(|buyer| R::bars(play, buyer, &item).is_some());
    let index = play.pack_mut(id)?.gear.add(item)?;
    let readied = if equipment::ready_if_free(play, id, index)? {
        " and readies it"
    } else if barred {
        ", but cannot use it"
    } else {
        ""
    };
    let left = play.pack(id)?.purse.total();
    let event = tell!(play, "{} buys {label} for {paid}{readied}: {left} left.", id);
    if factor > 1 {
        event.detail(format!("prices ×{factor}"));
    }
    Ok(())
}

fn buy<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let library = play.library.clone();
    let wanted = Wanted::read(args.words(ITEM), &library.wares)?;
    let ware = words::find("item on the price list", &wanted.name, &library.wares)?;
    let count = wanted.count.unwrap_or(ware.bundle.get());
    args.ids(HOLDERS)
        .iter()
        .try_for_each(|id| purchase(play, *id, ware, count, R::price_factor(play, Some(*id))))
}

fn give<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    if let Ok(sum) = args.parse::<Money>(ITEM) {
        args.ids(HOLDERS).iter().try_for_each(|id| play.pack_mut(*id)?.purse.pocket.add(sum))?;

        tell!(play, "{sum} for {}.", args.ids(HOLDERS)).topic(Topic::Loot);
        return Ok(());
    }
    let mut item = items::any(play, args.words(ITEM))?;
    if let Some(like) = args.field_text("as") {
        let ware = words::find("item on the price list", like, &play.library.wares)?;
        (item.kind, item.base) = (ware.kind.clone(), Some(ware.name.clone()));
    }
    item.bonus = args.field("bonus")?.unwrap_or(item.bonus);
    item.value = args.field("value")?;
    let unlisted = args.fields.is_empty() && words::find_exact(&item.name, &play.library.wares).is_none();
    let note = match args.field_text("note") {
        None if unlisted => {
            play.offer("Type a note on it, if you like", vec![Choice::pass("No note", "")], true)?
        }
        note => note.map(str::to_owned),
    };
    item.note = note.unwrap_or(item.note);
    for id in args.ids(HOLDERS) {
        play.pack_mut(*id)?.gear.add(item.clone())?;

        tell!(play, "{} gets {}.", *id, item.label()).topic(Topic::Loot);
    }
    Ok(())
}

pub fn take<R: Rules>(play: &mut Play<R>, id: Id, (index, count): (usize, i64)) -> Played<Item> {
    Ok(play.pack_mut(id)?.gear.take(index, count).unwrap_or_default())
}

fn part_with<R: Rules>(play: &mut Play<R>, args: &Args, verb: &str) -> Played {
    let id = args.id(HOLDER)?;
    let found = items::singled_out(play, id, args, ITEM)?;
    let left = play.pack(id)?.gear.0[found.0].count.get() - found.1;
    let item = take(play, id, found)?;
    tell!(
        play,
        "{} {verb} {}{}.",
        id,
        item.label(),
        if left > 0 { format!(": {left} left") } else { String::new() }
    )
    .detail(item.note);
    Ok(())
}

fn use_up<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(HOLDER)?;
    if let Ok((index, _)) = items::carried(play, id, args.words(ITEM))
        && casting::spell_on_scroll(play, id, &play.pack(id)?.gear.0[index].name).is_some()
    {
        return casting::read_scroll(play, id, index, args.ids(casting::ON));
    }
    part_with(play, args, "uses")
}

fn sell<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(HOLDER)?;
    let sold = if args.text(ITEM).eq_ignore_ascii_case(VALUABLES) {
        play.pack_mut(id)?.gear.0.extract_if(.., |item| item.value.is_some()).collect()
    } else {
        let found = items::singled_out(play, id, args, ITEM)?;
        vec![take(play, id, found)?]
    };
    if sold.is_empty() {
        refuse!("{} has nothing with a value.", play.name_of(id));
    }
    let worth = |item: &Item| match (item.value, words::find_exact(&item.name, &play.library.wares)) {
        (Some(value), _) => Some(value.copper().saturating_mul(item.count.get())),
        (None, ware) => ware.map(|ware| ware.price_of(item.count.get()).copper() / 2),
    };
    let usual =
        sold.iter().try_fold(0, |sum: i64, item| Some(sum.saturating_add(worth(item)?))).map(Money::cp);
    let price = match args.field("gp")?.or(usual) {
        Some(price) => price,
        None => play.need("What does it sell for?", "gp=N", Vec::new(), true)?.parse()?,
    };
    play.pack_mut(id)?.purse.pocket.add(price)?;
    tell!(play, "{} sells {} for {price}.", id, listed(sold.iter().map(Item::label), "and"));
    Ok(())
}
