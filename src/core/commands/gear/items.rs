//! Declares `give` and `drop`, which bring items into play for free and take them out of it.

use super::{
    handover, item_fields,
    pack::{self, ITEM},
};
use crate::{
    core::{
        content::{Item, NameMatch},
        engine::{ByViewer, Phrase},
        language::{ArgInput, Goods, ItemQuantity, prelude::*, reader, write_goods},
        model::{Lamp, Purse, Viewer},
    },
    values::{Coins, leading_count, quantity},
};

const GIFT: Param<GiftsArg> = Param::phrase("item", "Which item?").labelled("[N] ITEM");
const RECEIVER: Param<Who> =
    Param::one("receiver", Among::Holders, "").introduced_by("to").keyword_may_be_in_field().optional();

reader! { GiftsArg => Vec<Goods>, read_gifts, |goods, _| write_goods(goods) }

/// Reads any goods at all, or if the line has a receiver, goods that the giver holds.
fn read_gifts(input: &mut ArgInput) -> Result<Vec<Goods>, Refusal> {
    if input.args.has(RECEIVER) {
        return handover::read_carried_goods(input);
    }
    if !input.quoted
        && let Ok(coins) = input.text.parse::<Coins>()
    {
        input.remark_on_ranges(&input.raw.clone());
        return Ok(vec![Goods::Money(coins)]);
    }
    let mut gifts = Vec::new();
    for entry in input.entries() {
        refuse_xp_or_hp(input, &entry)?;
        let gift = input.goods(&entry)?;
        refuse_copy_from_fund(input, &entry, &gift)?;
        gifts.push(gift);
    }
    Ok(gifts)
}

/// Refuses to make a new item of "the potion of speed" while the party fund holds one, since that one is meant.
fn refuse_copy_from_fund(input: &ArgInput, entry: &str, gift: &Goods) -> Result<(), Refusal> {
    let (Goods::Items(wanted), Ok(fund)) = (gift, input.campaign.pack(Campaign::FUND)) else { return Ok(()) };
    let name = text::without_leading(entry, &["the"]);
    let is_for_fund = input.args.actor() == Some(Campaign::FUND);
    if name != entry && !is_for_fund && !fund.gear.namesakes(&wanted.item.name).is_empty() {
        refuse!("The fund holds the {name}. To hand it over, use move. For a new one, leave out 'the'.");
    }
    Ok(())
}

/// Refuses a gift of XP, hit points, damage or levels, and points to the command that was meant.
fn refuse_xp_or_hp(input: &ArgInput, entry: &str) -> Result<(), Refusal> {
    let before_unit = entry.trim_end_matches(char::is_alphabetic);
    let (amount, unit) = match leading_count(entry) {
        Some((amount, unit)) => (amount.to_string(), unit),
        None => (before_unit.trim().to_owned(), &entry[before_unit.len()..]),
    };
    if !amount.is_empty() && quantity(&amount).is_err() {
        return Ok(());
    }
    // A reason may follow, as in "75 xp for a good plan".
    let unit = ["for", "from"]
        .iter()
        .find_map(|lead| text::split_at_word(unit, lead))
        .map_or(unit, |(unit, _)| unit);
    let verb = match text::fold(unit).trim_end_matches("each") {
        "xp" | "exp" | "experience" | "experiencepoints" => "xp",
        "hp" | "hitpoint" | "hitpoints" => "heal",
        "damage" | "dmg" | "wounds" => "damage",
        "level" | "levels" => refuse!("A level is earned with xp, or set with edit."),
        _ => return Ok(()),
    };
    let receivers = input.args.actors().iter().filter(|id| verb != "xp" || !input.campaign.is_hireling(**id));
    let who = receivers.map(|id| input.campaign.typed_name(*id)).collect_vec();
    Err(Refusal::Likely {
        reason: format!("'{entry}' is not an item."),
        line: format!("{verb} {} {amount}", who.join(",")),
    })
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Gear,
            "give",
            &[&Param::HOLDERS, &GIFT, &RECEIVER],
            "Give anything, free, or with 'to' hand it over. A new item takes the fields of item.",
            give,
        )
        .taking(item_fields::slots())
        .suggest(GIFT, gift_choices)
        .key('g', &[(HintContext::Cache, 2)]),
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

fn gift_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<Vec<Goods>>> {
    let library = &campaign.library;
    let goods_of = |item: Item| vec![Goods::from(ItemQuantity::from(item))];
    let mut choices = Vec::new();
    for listed in &library.listed_items {
        let goods = goods_of(listed.item().with_count(1));
        choices.push(Choice::labelled(goods, &listed.name, listed.described()));
    }
    for find in library.finds.iter().filter(|find| library.find_named(&find.name).is_some()) {
        choices.push(Choice::labelled(goods_of(library.item_from_name(&find.name)), &find.name, &find.note));
    }
    choices
}

fn give(play: &mut Play, args: &Args) -> Played {
    let holders = args.ids(Param::HOLDERS);
    let goods = args.get(GIFT)?;
    let has_fields = item_fields::has_item_fields(args);
    if has_fields && (args.has(RECEIVER) || !matches!(goods[..], [Goods::Items(_)])) {
        refuse!("Fields describe one new item. Give that one on a line of its own.");
    }
    match (holders, args.ids(RECEIVER)) {
        (_, []) => {}
        ([giver], [receiver]) => return handover::transfer(play, *giver, *receiver, goods),
        _ => refuse!("Name just one giver."),
    }
    let may_ask_for_note = goods.len() == 1 && !has_fields;
    for entry in goods {
        match entry {
            Goods::Items(quantity) => {
                let item = pack::roll_items(play, *quantity)?;
                let mut item = item_fields::apply_fields(play, item, args)?;
                if may_ask_for_note {
                    offer_note(play, &mut item)?;
                }
                give_item(play, holders, &item, has_fields)?;
            }
            Goods::Money(coins) => give_money(play, holders, &coins)?,
            // A lit torch is read only with a receiver, and that case has returned above.
            Goods::Flame => {}
        }
    }
    Ok(())
}

/// Offers to put a note on an item that no list knows, and of which nothing else is known.
fn offer_note(play: &mut Play, item: &mut Item) -> Played {
    let is_blank = !item.is_treasure() && item.note.is_empty() && item.days.get() == 0;
    if is_blank && matches!(play.library.match_name(&item.name), NameMatch::New) {
        let ask = Ask::new("Type a note on it, if you like", [Choice::pass("No note", "")]).or_typed();
        item.note = play.offer("item-note", ask)?.unwrap_or_default();
    }
    Ok(())
}

/// Gives each holder a new copy of an item. It warns if a cache holds treasure of that name, since the
/// referee may have meant to move that.
fn give_item(play: &mut Play, holders: &[Id], item: &Item, shows_fields: bool) -> Played {
    let is_namesake = |other: &Item| other.is_treasure() && other.name == item.name;
    let cache_with_namesake = play
        .caches
        .iter()
        .find(|(id, cache)| !holders.contains(id) && cache.pack.gear.items().any(is_namesake))
        .map(|(id, _)| *id);
    for &id in holders {
        play.stow(id, item.clone())?;
        let detail = if shows_fields { item.described().join("; ") } else { String::new() };
        tell!(play, "{} gets {}.", id, item).detail(detail).topic(Topic::Loot);
    }
    if let Some(cache) = cache_with_namesake {
        tell!(
            play,
            "That is a new one, and {} still holds its own. To hand that over, undo and use move.",
            cache
        )
        .topic(Topic::Warning)
        .secret();
    }
    Ok(())
}

/// Gives each holder the whole sum.
fn give_money(play: &mut Play, holders: &[Id], coins: &Coins) -> Played {
    let pile = play.roll_coins(coins)?;
    let sum = pile.total();
    for &id in holders {
        // Coins in a hiding place are treasure, which has weight when it is carried off.
        let is_treasure = play.caches.contains_key(&id) && id != Campaign::FUND;
        let gift = if is_treasure { pile.clone() } else { Purse::with_pocket(sum) };
        play.pack_mut(id)?.purse.merge(&gift)?;
    }
    let each = if holders.len() > 1 { " each" } else { "" };
    let as_typed = if coins.to_string() == sum.to_string() { String::new() } else { coins.to_string() };
    tell!(play, "{sum}{each} for {}.", holders).detail(as_typed).topic(Topic::Loot);
    Ok(())
}

fn drop_items(play: &mut Play, args: &Args) -> Played {
    for quantity in args.get(ITEM)? {
        discard(play, args.id(Param::HOLDER)?, &quantity, "drops", &[])?;
    }
    Ok(())
}

/// Takes items out of a pack for good, and tells of it with `verb`, as in "drops". `on` holds any targets.
pub fn discard(play: &mut Play, id: Id, quantity: &ItemQuantity, verb: &str, on: &[Id]) -> Played {
    let items = pack::take_as_seen(play, id, quantity)?;
    let Some(item) = items.first() else { return Ok(()) };
    let gear = &play.pack(id)?.gear;
    let count = |is_like: fn(&Item, &Item) -> bool| -> i64 {
        gear.items().filter(|carried| is_like(carried, item)).map(|carried| carried.count.get()).sum()
    };
    let really_left = count(Item::stacks_with);
    let seemingly_left = count(Item::looks_like);
    let left = ByViewer(|viewer| {
        let count = if viewer == Viewer::Referee { really_left } else { seemingly_left };
        if count == 0 { String::new() } else { format!(": {count} left") }
    });
    tell!(play, "{} {verb} {}{}{}.", id, items, Phrase("on", on), left).detail(&item.note);
    if item.base() == "lantern" && play.pack(id)?.gear.find_listed("lantern").is_none() {
        play.put_out(|light| (light.bearer, light.lamp) == (id, Lamp::Lantern));
    }
    Ok(())
}
