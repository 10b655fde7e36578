//! Getting and losing items.

use super::{
    enchanting, handing,
    pack::{self, ITEM},
};
use crate::{
    content::{Coins, Item, Meaning, Ware, leading_count, quantity},
    engine::{ByViewer, Phrase},
    language::{Goods, Lot, Reading, prelude::*, reader, write_goods},
    model::{Lamp, Purse, Viewer},
};

const GIFT: Param<Gifts> = Param::phrase("item", "Which item?").labelled("[N] ITEM");
const RECEIVER: Param<Who> = Param::one("receiver", Among::Holders, "").after("to").yielding().optional();

reader! {
    /// Anything at all, or what the giver has if there is a receiver.
    Gifts => Vec<Goods>,
    |reading| {
        if reading.args.has(RECEIVER) {
            return handing::own_goods(reading);
        }
        if let Ok(coins) = reading.text.parse::<Coins>()
            && !reading.quoted
        {
            reading.remark_on_ranges(&reading.raw.clone());
            return Ok(vec![Goods::Money(coins)]);
        }
        let entries = reading.entries();
        entries.iter().try_for_each(|entry| refuse_figures(reading, entry))?;
        entries.iter().map(|entry| reading.goods(entry)).collect()
    },
    |goods, _| write_goods(goods)
}

/// XP and hit points are not things to carry.
fn refuse_figures<R: Rules>(reading: &Reading<R>, entry: &str) -> Result<(), Refusal> {
    let digits = entry.trim_end_matches(char::is_alphabetic);
    let (amount, unit) = leading_count(entry)
        .map_or((digits.trim().to_owned(), &entry[digits.len()..]), |(amount, unit)| {
            (amount.to_string(), unit)
        });
    if !amount.is_empty() && quantity(&amount).is_err() {
        return Ok(());
    }
    let verb = match words::fold(unit).trim_end_matches("each") {
        "xp" | "exp" | "experience" | "experiencepoints" => "xp",
        "hp" | "hitpoint" | "hitpoints" => "heal",
        "damage" | "dmg" | "wounds" => "damage",
        "level" | "levels" => refuse!("A level is earned with xp, or set with edit."),
        _ => return Ok(()),
    };
    let who: Vec<_> = reading.args.actors().iter().map(|id| reading.campaign.typed_name(*id)).collect();
    Err(Refusal::Likely {
        reason: format!("'{entry}' is not an item."),
        line: format!("{verb} {} {amount}", who.join(",")),
    })
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Gear,
            "give",
            &[&Param::HOLDERS, &GIFT, &RECEIVER],
            "Give anything, free, or with 'to' hand it over. A new item takes the fields of item.",
            give,
        )
        .taking(enchanting::slots())
        .suggest(GIFT, |campaign, _| {
            let choice = |ware: &Ware| {
                Choice::labelled(vec![Lot::from(ware.item().times(1)).into()], &ware.name, ware.described())
            };
            let library = &campaign.library;
            let finds = library.finds.iter().filter(|find| library.find_called(&find.name).is_some());
            let finds = finds.map(|find| {
                Choice::labelled(
                    vec![Lot::from(library.item_called(&find.name)).into()],
                    &find.name,
                    &find.note,
                )
            });
            library.wares.iter().map(choice).chain(finds).collect()
        })
        .key('g', &[(Spot::Cache, 2)]),
        Command::new(
            Group::Gear,
            "drop",
            &[&Param::HOLDER, &ITEM, &Param::WHICH],
            "Throw away or lose items.",
            drop_items,
        )
        .suggest(ITEM, |campaign, args| pack::choices(campaign, args, |_| true))
        .users(Users::Owner),
    ]
}

fn give<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (holders, goods) = (args.ids(Param::HOLDERS), args.get(GIFT)?);
    let has_fields = enchanting::is_described(args);
    if has_fields && (args.has(RECEIVER) || !matches!(goods[..], [Goods::Lot(_)])) {
        refuse!("Fields describe one new item. Give that one on a line of its own.");
    }
    match (holders, args.ids(RECEIVER)) {
        (_, []) => {}
        ([giver], [receiver]) => return handing::transfer(play, *giver, *receiver, goods),
        _ => refuse!("Name just one giver."),
    }
    let alone = goods.len() == 1;
    for entry in goods {
        let item = match entry {
            Goods::Lot(lot) => pack::count_out(play, *lot)?,
            Goods::Flame => continue,
            Goods::Money(coins) => {
                let pile = play.count_out(&coins)?;
                let sum = pile.total();
                for &id in holders {
                    // What is put in a hiding place is treasure, and weighs as much when it is carried off.
                    let is_treasure = play.caches.contains_key(&id) && id != Campaign::<R>::FUND;
                    play.pack_mut(id)?.purse.merge(&if is_treasure {
                        pile.clone()
                    } else {
                        Purse::holding(sum)
                    })?;
                }
                tell!(play, "{sum}{} for {}.", if holders.len() > 1 { " each" } else { "" }, holders)
                    .detail(if coins.to_string() == sum.to_string() {
                        String::new()
                    } else {
                        coins.to_string()
                    })
                    .topic(Topic::Loot);
                continue;
            }
        };
        let mut item = enchanting::described(play, item, args)?;
        if alone
            && !has_fields
            && !item.is_treasure()
            && item.note.is_empty()
            && item.days.get() == 0
            && matches!(play.library.meaning(&item.name), Meaning::New)
        {
            let ask = Ask::new("Type a note on it, if you like", [Choice::pass("No note", "")]).or_typed();
            item.note = play.offer("item-note", ask)?.unwrap_or(item.note);
        }
        let is_twin = |own: &Item| own.is_treasure() && own.name == item.name;
        let twin = play
            .caches
            .iter()
            .find(|(id, cache)| !holders.contains(id) && cache.pack.gear.items().any(is_twin))
            .map(|(id, _)| *id);
        for &id in holders {
            play.stow(id, item.clone())?;
            tell!(play, "{} gets {}.", id, item)
                .detail(if has_fields { item.described().join("; ") } else { String::new() })
                .topic(Topic::Loot);
        }
        if let Some(cache) = twin {
            tell!(
                play,
                "That is a new one, and {} still holds its own. To hand that over, undo and use move.",
                cache
            )
            .topic(Topic::Warning)
            .secret();
        }
    }
    Ok(())
}

fn drop_items<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    args.get(ITEM)?.iter().try_for_each(|lot| part_with(play, args.id(Param::HOLDER)?, lot, "drops", &[]))
}

/// Takes a lot out of the pack for good.
pub fn part_with<R: Rules>(play: &mut Play<R>, id: Id, lot: &Lot, verb: &str, on: &[Id]) -> Played {
    let items = pack::take_as_seen(play, id, lot)?;
    let Some(item) = items.first() else { return Ok(()) };
    let gear = &play.pack(id)?.gear;
    let count = |is_like: fn(&Item, &Item) -> bool| -> i64 {
        gear.items().filter(|own| is_like(own, item)).map(|own| own.count.get()).sum()
    };
    let (really_left, seemingly_left) = (count(Item::stacks_with), count(Item::looks_like));
    let left =
        ByViewer(|viewer| match if viewer == Viewer::Referee { really_left } else { seemingly_left } {
            0 => String::new(),
            left => format!(": {left} left"),
        });
    tell!(play, "{} {verb} {}{}{}.", id, items, Phrase("on", on), left).detail(&item.note);
    if item.base() == "lantern" && play.pack(id)?.gear.find_listed("lantern").is_none() {
        play.put_out(|light| (light.bearer, light.lamp) == (id, Lamp::Lantern));
    }
    Ok(())
}
