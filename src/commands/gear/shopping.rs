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
            .map(|lot| format!("{}{}", if lot.item.count.get() == 1 && !lot.in_days { "1 " } else { "" }, lot.written()))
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
                let factor = play.price_factor(id);
                browse(play, id, factor)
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
    for line in &basket.0 {
        let ware = library.ware(&line.name)?;
        buy_stack(play, id, ware, line.stack(&ware.item()), factor)?;
    }
    Ok(())
}

/// Reads words as `buy` does, and gives the stacks that they name. The base of each is on the price list.
pub fn read_wares<R: Rules>(campaign: &Campaign<R>, typed: &str) -> Result<Vec<Item>, Refusal> {
    let mut wares = Vec::new();
    for lot in WARE.read_alone(campaign, typed)? {
        let item = lot.items(lot.item.count.get());
        if lot.price.is_some() {
            refuse!("The shop sells at the listed prices. Leave out the price.");
        }
        if campaign.library.list_price(&item).is_none() {
            refuse!("The price list has no {}.", item.name);
        }
        wares.push(item);
    }
    Ok(wares)
}

pub fn purchase<R: Rules>(play: &mut Play<R>, id: Id, ware: &Ware, bundles: i64, factor: i64) -> Played {
    buy_stack(play, id, ware, ware.item().times(bundles * ware.bundle.get()), factor)
}

fn buy_stack<R: Rules>(play: &mut Play<R>, id: Id, ware: &Ware, item: Item, factor: i64) -> Played {
    let price = play.list_price(&item).unwrap_or_else(|| ware.list_price().of(&item));
    pay_for(play, id, item, price, factor)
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
    for mut lot in lots {
        // A player's copy of an item lacks any homebrew note, and their file could hold anything.
        if play.by_player && play.library.list_price(&lot.item).is_some() {
            lot.item = play.library.item_called(&lot.item.name).times(lot.item.count.get());
        }
        let item = lot.items(lot.item.count.get());
        let (own, listed) = (lot.price.or(given), play.list_price(&item));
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
            let factor = if own.is_some() { 1 } else { play.price_factor(id) };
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

/// Items that have left a pack to be sold, with the referee's own price for them if there is one.
struct Offered {
    item: Item,
    price: Option<Money>,
}

fn sell<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (id, sale) = (args.id(Param::HOLDER)?, args.get(SOLD)?);
    let has_own_price = matches!(&sale, Sale::Lots(lots) if lots.iter().any(|lot| lot.price.is_some()));
    if play.by_player && (has_own_price || args.has(PRICE)) {
        refuse!("Only the referee can set a price.");
    }
    if has_own_price && args.has(PRICE) {
        refuse!("The price is given twice. Give it once.");
    }
    let offered = take_for_sale(play, id, sale)?;
    let price = match usual_price(play, &offered) {
        Some(usual) if !args.has(PRICE) => usual,
        _ if play.by_player => {
            refuse!("That is not on the price list, and has no known value. Ask the referee to sell it.")
        }
        _ => args.get(PRICE)?,
    };
    play.pack_mut(id)?.purse.pocket.add(price)?;
    let items: Vec<Item> = offered.into_iter().map(|offered| offered.item).collect();
    let is_news = play.caches.contains_key(&id) || items.iter().any(|item| item.guise().is_treasure());
    tell!(play, "{} sells {} for {price}.", id, items).topic = is_news.then_some(Topic::Sale);
    if play.by_player {
        for item in items.iter().filter(|item| item.seems.is_some()) {
            let truth = [vec![item.name.clone()], item.described()].concat().join("; ");
            tell!(play, "The {} that {} sold was unidentified: {truth}.", item.guise().name, id)
                .secret()
                .topic(Topic::Warning);
        }
    }
    Ok(())
}

fn take_for_sale<R: Rules>(play: &mut Play<R>, seller: Id, sale: Sale) -> Played<Vec<Offered>> {
    let lots = match sale {
        Sale::Lots(lots) => lots,
        Sale::Valuables => {
            let gear = &play.pack(seller)?.gear;
            let gear = if play.by_player { &gear.as_seen() } else { gear };
            let valuables = gear.0.iter().filter(|(_, item)| item.value.is_some());
            valuables.map(|(stack, item)| Lot::of(*stack, item, item.count.get())).collect()
        }
    };
    if lots.is_empty() {
        refuse!("{} has nothing with a value.", play.name_of(seller));
    }
    let mut offered = Vec::new();
    for lot in &lots {
        let items = pack::take_as_seen(play, seller, lot)?;
        offered.extend(items.into_iter().map(|item| Offered { item, price: lot.price }));
    }
    Ok(offered)
}

/// Each item's value, or else half its list price. A player gets the price of what an item seems to be.
fn usual_price<R: Rules>(play: &mut Play<R>, offered: &[Offered]) -> Option<Money> {
    let mut copper: i64 = 0;
    for Offered { item, price } in offered {
        let item = if play.by_player { &item.as_seen() } else { item };
        copper = copper.saturating_add(match (price, item.value) {
            (Some(price), _) => price.copper(),
            (None, Some(value)) => value.copper().saturating_mul(item.count.get()),
            (None, None) => play.list_price(item)?.copper() / 2,
        });
    }
    Some(Money::cp(copper))
}
