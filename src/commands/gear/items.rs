//! Getting, losing and using items.

use serde::{Deserialize, Serialize};

use super::pack::{self, ITEM};
use crate::{
    commands::magic::casting,
    content::{Item, ItemKind},
    language::{AnyItem, Lot, Purchase, prelude::*, reader, write_item},
};

const GIFT: Param<AnyGift> = Param::phrase("item", "Which item?").labelled("[N] ITEM");
const NOTE: Param<String> = Param::field("note");
const VALUE: Param<Money> = Param::field("value");
const BONUS: Param<Bonus> = Param::field("bonus");
const LIKE: Param<Purchase> = Param::field("as");

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gift {
    Money(Money),
    Item(Box<Item>),
}

reader! {
    AnyGift => Gift,
    |reading| reading.text.parse().map(Gift::Money).or_else(|_| AnyItem::read(reading).map(Box::new).map(Gift::Item)),
    |gift, _| match gift { Gift::Money(sum) => sum.to_string(), Gift::Item(item) => write_item(item) }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let carried = |campaign: &Campaign<R>, args: &Args| pack::choices(campaign, args, |_| true);
    vec![
        Command::new(
            Group::Gear,
            "give",
            &[&Param::HOLDERS, &GIFT, &NOTE, &VALUE, &BONUS, &LIKE],
            "Give anything, free. as= names the listed item that it works like.",
            give,
        )
        .suggest(GIFT, |campaign, _| {
            campaign
                .library
                .wares
                .iter()
                .map(|ware| {
                    Choice::labelled(Gift::Item(Box::new(ware.item().times(1))), &ware.name, ware.described())
                })
                .collect()
        })
        .key('g', &[(Spot::Cache, 2)]),
        Command::new(
            Group::Gear,
            "drop",
            &[&Param::HOLDER, &ITEM, &Param::WHICH],
            "Throw away or lose an item.",
            |play, args| part_with(play, args.id(Param::HOLDER)?, &args.get(ITEM)?, "drops"),
        )
        .suggest(ITEM, carried),
        Command::new(
            Group::Gear,
            "use",
            &[&Param::HOLDER, &ITEM, &casting::ON, &Param::WHICH],
            "Use one up. A spell scroll casts its spell.",
            use_up,
        )
        .in_sight()
        .suggest(ITEM, carried),
    ]
}

fn give<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let holders = args.ids(Param::HOLDERS);
    let mut item = match args.get(GIFT)? {
        Gift::Item(item) => *item,
        Gift::Money(sum) => {
            holders.iter().try_for_each(|id| play.pack_mut(*id)?.purse.pocket.add(sum))?;
            tell!(play, "{sum} for {}.", holders).topic(Topic::Loot);
            return Ok(());
        }
    };
    if let Some((like, _)) = args.opt(LIKE)? {
        let Item { name, kind, material, modifiers, .. } = play.library.ware(&like)?.item();
        item = Item { base: Some(name), kind, material: item.material.or(material), modifiers, ..item };
    }
    item.bonus = args.opt(BONUS)?.unwrap_or(item.bonus);
    item.value = args.opt(VALUE)?;
    let plain = !args.has(VALUE) && !args.has(BONUS) && !args.has(LIKE);
    let note = match args.opt(NOTE)? {
        None if plain && play.library.ware(&item.name).is_err() => play.offer(
            "item-note",
            Ask::new("Type a note on it, if you like", [Choice::pass("No note", "")]).or_typed(),
        )?,
        note => note,
    };
    item.note = note.unwrap_or(item.note);
    for &id in holders {
        play.stow(id, item.clone())?;
        tell!(play, "{} gets {}.", id, item.label()).topic(Topic::Loot);
    }
    Ok(())
}

fn part_with<R: Rules>(play: &mut Play<R>, id: Id, lot: &Lot, verb: &str) -> Played {
    let (item, left) = pack::take(play, id, lot)?;
    let left = if left > 0 { format!(": {left} left") } else { String::new() };
    tell!(play, "{} {verb} {}{left}.", id, item.label()).detail(item.note);
    Ok(())
}

fn use_up<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (id, lot, library) = (args.id(Param::HOLDER)?, args.get(ITEM)?, play.library.clone());
    let list = R::caster(play, id).ok().and_then(|caster| caster.list);
    let (ItemKind::Scroll(name), Some(list)) = (&lot.item.kind, list) else {
        return part_with(play, id, &lot, "uses");
    };
    let Some(spell) = library.spell(list, name) else { return part_with(play, id, &lot, "uses") };
    let caster = casting::ready_caster(play, id)?;
    pack::take(play, id, &Lot { item: lot.item.times(1), ..lot })?;
    let price = R::pay_for_scroll(play, id, spell)?;
    casting::work(play, caster, spell.upright(), args.ids(casting::ON), &price)
}
