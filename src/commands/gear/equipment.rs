//! What is worn and in hand.

use super::pack::{self, ITEM};
use crate::{
    content::{Item, ItemKind},
    language::{Lot, prelude::*},
    model::ItemId,
};

pub const EQUIP: &str = "equip";

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Gear,
            EQUIP,
            &[&Param::CHARACTER, &ITEM],
            "Wear or wield an item. Two weapons are held together where the rules allow.",
            equip,
        )
        .suggest(ITEM, |campaign, args| pack::choices(campaign, args, Item::is_equipment))
        .key('i', &[(Spot::Character, 11)])
        .users(Users::Owner),
        Command::new(Group::Gear, "unequip", &[&Param::CHARACTER, &ITEM], "Put an item away.", unequip)
            .suggest(ITEM, |campaign, args| pack::choices(campaign, args, Item::is_equipped))
            .users(Users::Owner),
    ]
}

fn is_two_handed(item: &Item) -> bool {
    item.weapon().is_some_and(|weapon| weapon.two_handed)
}

fn is_weapon(item: &Item) -> bool {
    item.weapon().is_some()
}

/// Readies a new item if it is legal and displaces nothing.
pub fn ready_if_free<R: Rules>(play: &mut Play<R>, id: Id, stack: ItemId) -> Played<bool> {
    let Some(character) = play.characters.get(&id) else { return Ok(false) };
    let gear = &character.pack.gear;
    let (item, weapons) = (&gear.0[&stack], gear.weapons());
    let free = match item.kind {
        ItemKind::Weapon(_) => weapons.is_empty() && !(is_two_handed(item) && gear.shield().is_some()),
        ItemKind::Armour(_) => gear.armour().is_none(),
        ItemKind::Shield => {
            gear.shield().is_none() && weapons.len() < 2 && !weapons.into_iter().any(is_two_handed)
        }
        _ => false,
    };
    let ready = free && R::bars(play, character, item).is_none();
    if ready {
        play.pack_mut(id)?.gear.equip(stack, 1);
    }
    Ok(ready)
}

fn equip<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    args.get(ITEM)?.into_iter().try_for_each(|lot| take_up(play, id, &lot))
}

fn take_up<R: Rules>(play: &mut Play<R>, id: Id, lot: &Lot) -> Played {
    let stack = pack::stack_of(play, id, lot)?;
    let item = play.pack(id)?.gear.0[&stack].clone();
    let count = lot.item.count.get().min(if is_weapon(&item) { 2 } else { 1 });
    // Two of one weapon are the whole pair.
    let mut put_away =
        play.pack_mut(id)?.gear.unequip(|other| count == 2 && is_weapon(other) && other.name != item.name);
    for _ in item.equipped.get()..count {
        put_away.extend(make_room(play, id, &item)?);
        play.pack_mut(id)?.gear.equip(stack, 1);
    }
    put_away.retain(|name| *name != item.name);
    let gear = &play.pack(id)?.gear;
    let idle = if item.is_equipment() { "" } else { "it has no effect in play" };
    let readied = if is_weapon(&item) {
        listed(gear.weapons().iter().map(|item| &item.name), "and")
    } else {
        item.name
    };
    let instead = if put_away.is_empty() {
        String::new()
    } else {
        format!(", and puts away {}", listed(put_away, "and"))
    };
    tell!(play, "{} readies {readied}{instead}: AC {}.", id, play.creature(id)?.armour_class().total())
        .detail(idle);
    Ok(())
}

/// Checks the rules, puts away whatever is in the way, and names it.
fn make_room<R: Rules>(play: &mut Play<R>, id: Id, item: &Item) -> Played<Vec<String>> {
    if let Some(rule) = R::bars(play, play.character(id)?, item) {
        play.refuse_unless_overruled(rule)?;
    }
    let character = play.character(id)?;
    let gear = &character.pack.gear;
    let weapons = gear.weapons();
    let pairs =
        matches!(weapons[..], [first] if gear.shield().is_none() && R::may_pair(character, first, item));
    if item.kind == ItemKind::Shield && (weapons.len() > 1 || weapons.iter().copied().any(is_two_handed)) {
        let held = listed(weapons.iter().map(|weapon| &weapon.name), "and");
        play.refuse_unless_overruled(format!(
            "{} has both hands on {held}. Unequip a weapon to take up a shield.",
            character.name
        ))?;
    }
    Ok(play.pack_mut(id)?.gear.unequip(|other| match item.kind {
        ItemKind::Weapon(_) => {
            (is_weapon(other) && !pairs) || (other.kind == ItemKind::Shield && is_two_handed(item))
        }
        ItemKind::Armour(_) => matches!(other.kind, ItemKind::Armour(_)),
        ItemKind::Shield => other.kind == ItemKind::Shield,
        _ => false,
    }))
}

fn unequip<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    for lot in args.get(ITEM)? {
        let stack = pack::stack_of(play, id, &lot)?;
        play.pack_mut(id)?.gear.equip(stack, -lot.item.count.get());
        tell!(play, "{} puts away {}: AC {}.", id, lot.item.name, play.creature(id)?.armour_class().total());
    }
    Ok(())
}
