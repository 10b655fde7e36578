//! Buying and selling.

use serde::{Deserialize, Serialize};

use super::pack;
use crate::{
    content::{Item, Ware},
    engine::OnSale,
    language::{Lot, prelude::*, reader, write_lots},
};

const WARE: Param<Purchases> = Param::phrase("item", "Which item?").labelled("[N] ITEM");
const SOLD: Param<ForSale> = Param::listed("item", "Which item?").labelled("[N] ITEM");
const PRICE: Param<Money> = Param::field("gp").asking("What does it sell for?");
pub const SHOP: &str = "shop";
const VALUABLES: &str = "valuables";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sale {
    Valuables,
    Lots(Vec<Lot>),
}

reader! {
    Purchases => Vec<Lot>,
    |reading| {
        reading.entries().iter().map(|entry| reading.purchase(entry, reading.args.has(PRICE))).collect()
    },
    |lots, _| {
        lots.iter()
            .map(|lot| format!("{}{}", if lot.item.count.get() == 1 { "1 " } else { "" }, lot.written()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

reader! {
    ForSale => Sale,
    |reading| match words::without(&reading.text, &["all", "the"]) {
        all if all.eq_ignore_ascii_case(VALUABLES) => Ok(Sale::Valuables),
        _ => reading
            .entries()
            .iter()
            .map(|entry| reading.carried(entry, true))
            .collect::<Result<_, _>>()
            .map(Sale::Lots),
    },
    |sale, _| if let Sale::Lots(lots) = sale { write_lots(lots) } else { VALUABLES.into() }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Gear,
            "buy",
            &[&Param::HOLDERS, &WARE, &PRICE],
            "Buy a list, as in: sword, 6 torches, ale for 2 sp. What a free hand can hold is readied.",
            buy,
        )
        .suggest(WARE, |campaign, args| {
            let stock = campaign.stock(args.actor(), R::price_factor(campaign, args.actor()));
            let choice = |one: OnSale| {
                let note = format!("{}  {}", one.price, if one.usable { &one.about } else { "not usable" });
                Some(Choice::labelled(
                    vec![campaign.library.ware(&one.name).ok()?.item().into()],
                    &one.name,
                    note.trim_end(),
                ))
            };
            stock.wares.into_iter().filter_map(choice).collect()
        })
        .key('b', &[(Spot::Character, 6)])
        .users(Users::Owner),
        Command::new(
            Group::Gear,
            SHOP,
            &[&Param::CHARACTER],
            "Fill a basket from the price list, on the screen.",
            |play, args| {
                let id = args.id(Param::CHARACTER)?;
                browse(play, id, R::price_factor(play, Some(id)))
            },
        )
        .key('B', &[(Spot::Own, 2)])
        .opens(Opens::Asking)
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
                    pack::choices(campaign, args, |_| true).into_iter().map(|choice| choice.map(Sale::Lots)),
                )
                .collect()
        })
        .users(Users::Owner),
    ]
}

/// Asks for a basket, and buys it.
pub fn browse<R: Rules>(play: &mut Play<R>, id: Id, factor: i64) -> Played {
    let Some(basket) = play.basket(|play| play.stock(Some(id), factor))? else {
        refuse!("The shop needs the full screen. Here, use: buy {} sword, 6 torches", play.typed_name(id));
    };
    let library = play.library.clone();
    basket
        .0
        .iter()
        .try_for_each(|(name, bundles)| purchase(play, id, library.ware(name)?, bundles.get(), factor))
}

pub fn purchase<R: Rules>(play: &mut Play<R>, id: Id, ware: &Ware, bundles: i64, factor: i64) -> Played {
    let count = bundles * ware.bundle.get();
    pay_for(play, id, ware.item().times(count), ware.price_of(count), factor)
}

fn pay_for<R: Rules>(play: &mut Play<R>, id: Id, item: Item, price: Money, factor: i64) -> Played {
    let (label, bought) = (item.label(), item.clone());
    let paid = play
        .charge(id, Money::cp(price.copper().saturating_mul(factor)), &format!("buying {label}"))?
        .total();
    let barred = play.bars(id, &item).is_some();
    let stack = play.stow(id, item)?;
    let readied = if play.ready_if_free(id, stack)? {
        " and readies it"
    } else if barred {
        ", but cannot use it"
    } else {
        ""
    };
    let left = play.pack(id)?.purse.total();
    let event = tell!(play, "{} buys {} for {paid}{readied}: {left} left.", id, bought);
    if factor > 1 {
        event.detail(format!("prices ×{factor}"));
    }
    Ok(())
}

fn buy<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (lots, given) = (args.get(WARE)?, args.opt(PRICE)?);
    if given.is_some() && !matches!(lots[..], [Lot { price: None, .. }]) {
        refuse!("gp= is the price of one item. In a list, write: ale for 2 sp, sword");
    }
    for Lot { item, price, .. } in lots {
        let (own, listed) = (price.or(given), play.library.list_price(&item));
        if play.by_player && (own.is_some() || listed.is_none()) {
            refuse!("Only the referee can set a price. Choose from the price list.");
        }
        let own = match (own, listed) {
            (None, None) => {
                let ask = Ask::new(format!("{} is not on the price list. What does it cost?", item.name), [])
                    .or_typed();
                Some(play.need("price", &format!("{} for 5 gp", item.name), ask)?)
            }
            _ => own,
        };
        for &id in args.ids(Param::HOLDERS) {
            let factor = if own.is_some() { 1 } else { R::price_factor(play, Some(id)) };
            play.make_up_for(
                id,
                Money::cp(own.or(listed).unwrap_or_default().copper().saturating_mul(factor)),
                args.ids(Param::HOLDERS),
            )?;
            pay_for(play, id, item.clone(), own.or(listed).unwrap_or_default(), factor)?;
        }
    }
    Ok(())
}

fn sell<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::HOLDER)?;
    let is_set_price = args.has(PRICE)
        || matches!(args.get(SOLD)?, Sale::Lots(lots) if lots.iter().any(|lot| lot.price.is_some()));
    if play.by_player && is_set_price {
        refuse!("Only the referee can set a price.");
    }
    let sold: Vec<(Item, Option<Money>)> = match args.get(SOLD)? {
        Sale::Valuables => {
            // A player sells what they know to have a value.
            let by_player = play.by_player;
            let is_sold = |item: &Item| if by_player { item.guise() } else { item }.value.is_some();
            play.must_be_free_of(id, is_sold)?;
            let gear = &mut play.pack_mut(id)?.gear.0;
            let valuables =
                gear.values().filter(|item| is_sold(item)).map(|item| (item.clone(), None)).collect();
            gear.retain(|_, item| !is_sold(item));
            valuables
        }
        Sale::Lots(lots) => {
            lots.iter().map(|lot| Ok((pack::take(play, id, lot)?.0, lot.price))).collect::<Played<_>>()?
        }
    };
    if sold.is_empty() {
        refuse!("{} has nothing with a value.", play.name_of(id));
    }
    if let Some((item, _)) = sold.iter().find(|(item, _)| play.by_player && item.seems.is_some()) {
        return Err(Refusal::Public(format!(
            "The {} cannot be sold until it is identified. Ask the referee.",
            item.guise().name
        ))
        .into());
    }
    if args.has(PRICE) && sold.iter().any(|(_, price)| price.is_some()) {
        refuse!("The price is given twice. Give it once.");
    }
    let worth = |(item, price): &(Item, Option<Money>)| match (price, item.value) {
        (Some(price), _) => Some(price.copper()),
        (_, Some(value)) => Some(value.copper().saturating_mul(item.count.get())),
        _ => play.library.list_price(item).map(|price| price.copper() / 2),
    };
    let usual = sold.iter().try_fold(0, |sum: i64, one| Some(sum.saturating_add(worth(one)?))).map(Money::cp);
    let price = match usual {
        Some(usual) if !args.has(PRICE) => usual,
        _ if play.by_player => refuse!(
            "That has no known price: it may be unidentified, or not on the list. Ask the referee to sell it."
        ),
        _ => args.get(PRICE)?,
    };
    play.pack_mut(id)?.purse.pocket.add(price)?;
    tell!(
        play,
        "{} sells {} for {price}.",
        id,
        sold.iter().map(|(item, _)| item.clone()).collect::<Vec<_>>()
    );
    Ok(())
}
