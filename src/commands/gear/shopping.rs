//! Buying and selling.

use serde::{Deserialize, Serialize};

use super::{equipment, pack};
use crate::{
    content::{Item, Ware},
    language::{Carried, Lot, Purchase, prelude::*, reader, write_item},
};

const WARE: Param<Purchase> = Param::listed("item", "Which item?").labelled("[N] ITEM");
const SOLD: Param<ForSale> = Param::listed("item", "Which item?").labelled("[N] ITEM");
const PRICE: Param<Money> = Param::field("gp").asking("What does it sell for?");
const VALUABLES: &str = "valuables";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sale {
    Valuables,
    Lot(Box<Lot>),
}

reader! {
    ForSale => Sale,
    |reading| if reading.text.eq_ignore_ascii_case(VALUABLES) { Ok(Sale::Valuables) } else { Carried::read(reading).map(Box::new).map(Sale::Lot) },
    |sale, _| if let Sale::Lot(lot) = sale { write_item(&lot.item) } else { VALUABLES.into() }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Gear,
            "buy",
            &[&Param::HOLDERS, &WARE],
            "Buy from the price list, and ready it if a hand is free.",
            buy,
        )
        .suggest(WARE, |campaign, args| {
            price_list(campaign, args.actor(), R::price_factor(campaign, args.actor()))
        })
        .key('b', &[(Spot::Character, 6)])
        .users(Users::Owner),
        Command::new(
            Group::Gear,
            "sell",
            &[&Param::HOLDER, &SOLD, &PRICE, &Param::WHICH],
            "Sell for its value, or half the list price. 'valuables' sells all treasure.",
            sell,
        )
        .suggest(SOLD, |campaign, args| {
            let treasure = !pack::choices(campaign, args, |item| item.value.is_some()).is_empty();
            let all =
                treasure.then(|| Choice::labelled(Sale::Valuables, VALUABLES, "everything with a value"));
            all.into_iter()
                .chain(
                    pack::choices(campaign, args, |_| true)
                        .into_iter()
                        .map(|choice| choice.map(Box::new).map(Sale::Lot)),
                )
                .collect()
        }),
    ]
}

pub fn price_list<R: Rules>(
    campaign: &Campaign<R>,
    buyer: Option<Id>,
    factor: i64,
) -> Vec<Choice<(String, Amount)>> {
    let buyer = buyer.and_then(|id| campaign.characters.get(&id));
    let choice = |ware: &Ware| {
        let barred = buyer.is_some_and(|buyer| R::bars(campaign, buyer, &ware.item()).is_some());
        let about = if barred { "not usable".to_owned() } else { ware.described() };
        Choice::labelled(
            (ware.name.clone(), Amount::clamped(ware.bundle.get())),
            &ware.name,
            format!("{}  {about}", Money::cp(ware.price.copper() * factor)).trim_end(),
        )
    };
    campaign.library.wares.iter().map(choice).collect()
}

pub fn purchase<R: Rules>(play: &mut Play<R>, id: Id, ware: &Ware, count: i64, factor: i64) -> Played {
    let item = ware.item().times(count);
    let label = item.label();
    let paid = play
        .charge(id, Money::cp(ware.price_of(count).copper() * factor), &format!("buying {label}"))?
        .total();
    let barred = play.characters.get(&id).is_some_and(|buyer| R::bars(play, buyer, &item).is_some());
    let stack = play.stow(id, item)?;
    let readied = if equipment::ready_if_free(play, id, stack)? {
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
    let ((name, count), library) = (args.get(WARE)?, play.library.clone());
    let ware = library.ware(&name)?;
    args.ids(Param::HOLDERS)
        .iter()
        .try_for_each(|id| purchase(play, *id, ware, count.get(), R::price_factor(play, Some(*id))))
}

fn sell<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::HOLDER)?;
    let sold: Vec<Item> = match args.get(SOLD)? {
        Sale::Valuables => play
            .pack_mut(id)?
            .gear
            .0
            .extract_if(.., |_, item| item.value.is_some())
            .map(|(_, item)| item)
            .collect(),
        Sale::Lot(lot) => vec![pack::take(play, id, &lot)?.0],
    };
    if sold.is_empty() {
        refuse!("{} has nothing with a value.", play.name_of(id));
    }
    let worth = |item: &Item| match (item.value, play.library.ware(&item.name).ok()) {
        (Some(value), _) => Some(value.copper().saturating_mul(item.count.get())),
        (None, ware) => ware.map(|ware| ware.price_of(item.count.get()).copper() / 2),
    };
    let usual =
        sold.iter().try_fold(0, |sum: i64, item| Some(sum.saturating_add(worth(item)?))).map(Money::cp);
    let price = match usual {
        Some(usual) if !args.has(PRICE) => usual,
        _ => args.get(PRICE)?,
    };
    play.pack_mut(id)?.purse.pocket.add(price)?;
    tell!(play, "{} sells {} for {price}.", id, listed(sold.iter().map(Item::label), "and"));
    Ok(())
}
