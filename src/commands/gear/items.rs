//! Getting, losing and using items.

use super::{
    handing,
    pack::{self, ITEM},
};
use crate::{
    commands::magic::{casting, spellwork},
    content::{Coins, Item, ItemKind, Meaning, Ware, leading_count},
    engine::Event,
    language::{Goods, Lot, Reading, WareName, prelude::*, quote_list, reader, write_goods},
};

const GIFT: Param<Gifts> = Param::phrase("item", "Which item?").labelled("[N] ITEM");
const RECEIVER: Param<Who> = Param::one("receiver", Among::Holders, "").after("to").yielding().optional();
const NOTE: Param<String> = Param::field("note");
const VALUE: Param<Money> = Param::field("value");
const BONUS: Param<Bonus> = Param::field("bonus");
const CHARGES: Param<Small> = Param::field("charges");
const LIKE: Param<WareName> = Param::field("as");
const USED: Param<Usable> = Param::listed("item", "Which item?").labelled("[N] ITEM");

reader! {
    /// Anything at all, or what the giver has if there is a receiver.
    Gifts => Vec<Goods>,
    |reading| {
        if reading.args.has(RECEIVER) {
            return handing::own_goods(reading);
        }
        if let Ok(coins) = reading.text.parse::<Coins>() && !reading.quoted {
            reading.remark_on_ranges(&reading.raw.clone());
            return Ok(vec![Goods::Money(coins)]);
        }
        let entries = reading.entries();
        entries.iter().try_for_each(|entry| refuse_figures(reading, entry))?;
        entries.iter().map(|entry| reading.goods(entry)).collect()
    },
    |goods, _| write_goods(goods)
}

reader! {
    /// A plural is still only one, and gear that is held or lit has a command of its own.
    Usable => Lot,
    |reading| {
        let lot = reading.carried(&reading.raw.clone(), false)?;
        let (name, who) = (&lot.item.name, reading.args.actor().map(|id| reading.campaign.typed_name(id)).unwrap_or_default());
        let instead = match lot.item.base() {
            "lantern" => Some(format!("light {who} lantern")),
            _ if lot.item.is_equipment() => Some(format!("equip {who} {}", quote_list(name))),
            _ => None,
        };
        if let Some(line) = instead {
            return Err(Refusal::Likely { reason: format!("Using {name} would not use it up. To be rid of it, use drop."), line });
        }
        let count = if leading_count(&reading.text).is_some() || reading.text.contains(|c: char| c.is_ascii_digit()) || words::has_word(&reading.text, &["all", "both"]) { lot.item.count.get() } else { 1 };
        Ok(Lot { item: lot.item.times(count), ..lot })
    },
    |lot, _| lot.written()
}

/// XP and hit points are not things to carry.
fn refuse_figures<R: Rules>(reading: &Reading<R>, entry: &str) -> Result<(), Refusal> {
    let digits = entry.trim_end_matches(char::is_alphabetic);
    let (amount, unit) = leading_count(entry)
        .map_or((digits.trim().to_owned(), &entry[digits.len()..]), |(amount, unit)| {
            (amount.to_string(), unit)
        });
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
            &[&Param::HOLDERS, &GIFT, &RECEIVER, &NOTE, &VALUE, &BONUS, &LIKE, &CHARGES],
            "Give anything, free, or with 'to' hand it over. as= names the listed item that it works like.",
            give,
        )
        .suggest(GIFT, |campaign, _| {
            let choice = |ware: &Ware| {
                Choice::labelled(vec![Lot::from(ware.item().times(1)).into()], &ware.name, ware.described())
            };
            campaign.library.wares.iter().map(choice).collect()
        })
        .key('g', &[(Spot::Cache, 2)]),
        Command::new(
            Group::Gear,
            "drop",
            &[&Param::HOLDER, &ITEM, &Param::WHICH],
            "Throw away or lose items.",
            |play, args| {
                args.get(ITEM)?
                    .iter()
                    .try_for_each(|lot| part_with(play, args.id(Param::HOLDER)?, lot, "drops", &[]))
            },
        )
        .suggest(ITEM, |campaign, args| pack::choices(campaign, args, |_| true)),
        Command::new(
            Group::Gear,
            "use",
            &[&Param::HOLDER, &USED, &casting::ON, &Param::WHICH],
            "Use one up, or spend a charge. A spell scroll casts its spell.",
            use_up,
        )
        .in_sight()
        .suggest(USED, |campaign, args| {
            let choices = pack::choices(campaign, args, |item| !item.is_equipment());
            choices.into_iter().map(|choice| choice.map(|mut lots| lots.remove(0))).collect()
        }),
    ]
}

fn give<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (holders, goods) = (args.ids(Param::HOLDERS), args.get(GIFT)?);
    let has_fields =
        args.has(NOTE) || args.has(VALUE) || args.has(BONUS) || args.has(LIKE) || args.has(CHARGES);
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
            Goods::Money(coins) => {
                let sum = play.count_out(&coins)?.total();
                holders.iter().try_for_each(|id| play.pack_mut(*id)?.purse.pocket.add(sum))?;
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
        let mut item = described(play, item, args)?;
        if alone
            && !has_fields
            && item.value.is_none()
            && matches!(play.library.meaning(&item.name), Meaning::New)
        {
            let ask = Ask::new("Type a note on it, if you like", [Choice::pass("No note", "")]).or_typed();
            item.note = play.offer("item-note", ask)?.unwrap_or(item.note);
        }
        for &id in holders {
            play.stow(id, item.clone())?;
            tell!(play, "{} gets {}.", id, item.label()).topic(Topic::Loot);
        }
    }
    Ok(())
}

fn described<R: Rules>(campaign: &Campaign<R>, mut item: Item, args: &Args) -> Result<Item, Refusal> {
    if let Some(like) = args.opt(LIKE)? {
        item = item.working_as(campaign.library.ware(&like)?);
    }
    Ok(Item {
        bonus: args.opt(BONUS)?.unwrap_or(item.bonus),
        value: args.opt(VALUE)?.or(item.value),
        charges: args.opt(CHARGES)?.or(item.charges),
        note: args.opt(NOTE)?.unwrap_or(item.note.clone()),
        ..item
    })
}

fn part_with<R: Rules>(play: &mut Play<R>, id: Id, lot: &Lot, verb: &str, on: &[Id]) -> Played {
    let (item, left) = pack::take(play, id, lot)?;
    let left = if left > 0 { format!(": {left} left") } else { String::new() };
    tell_use(play, id, &format!("{verb} {}", item.label()), on, &left).detail(item.note);
    Ok(())
}

fn tell_use<'a, R: Rules>(play: &'a mut Play<R>, id: Id, deed: &str, on: &[Id], left: &str) -> &'a mut Event {
    if on.is_empty() {
        tell!(play, "{} {deed}{left}.", id)
    } else {
        tell!(play, "{} {deed} on {}{left}.", id, on)
    }
}

fn use_up<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (id, lot, library, on) =
        (args.id(Param::HOLDER)?, args.get(USED)?, play.library.clone(), args.ids(casting::ON));
    if lot.item.kind == ItemKind::Wand
        || lot.item.charges.is_some()
        || library.ware(lot.item.base()).is_ok_and(|ware| ware.lasts)
    {
        let mut stack = pack::singled_out(play, id, &lot)?;
        // One of several like wands is now unlike the rest.
        if lot.item.charges.is_some_and(|charges| charges.get() > 0) && play.pack(id)?.gear.count(stack) > 1 {
            let one = play.pack_mut(id)?.gear.take(stack, 1).unwrap_or_default();
            stack = play.stow_apart(id, one)?;
        }
        let Some(item) = play.pack_mut(id)?.gear.0.get_mut(&stack) else { return Ok(()) };
        if item.charges.as_mut().is_some_and(|charges| charges.try_shift(-1).is_err()) {
            refuse!("The {} has no charges left.", item.name);
        }
        let (name, note, is_drained) = (
            item.name.clone(),
            item.note.clone(),
            item.kind == ItemKind::Potion && item.charges == Some(Small::default()),
        );
        let left = item
            .charges
            .map_or(", and keeps it".into(), |left| format!(": {} left", counted(left.get(), "charge")));
        if is_drained {
            play.pack_mut(id)?.gear.take(stack, 1);
        }
        tell_use(play, id, &format!("uses {name}"), on, &left).detail(note);
        return Ok(());
    }
    let list = R::caster(play, id).ok().and_then(|caster| caster.list);
    let (ItemKind::Scroll(name), Some(list)) = (&lot.item.kind, list) else {
        return part_with(play, id, &lot, "uses", on);
    };
    let Some(spell) = library.spell(list, name) else { return part_with(play, id, &lot, "uses", on) };
    let caster = casting::ready_caster(play, id)?;
    pack::take(play, id, &Lot { item: lot.item.times(1), ..lot })?;
    let price = R::pay_for_scroll(play, id, spell)?;
    spellwork::work(play, caster, spell.upright(), on, &price)
}
