//! What is worn and in hand.

use super::pack::{self, ITEM, Prefer};
use super::using;
use crate::{
    content::{Item, ItemKind},
    engine::{ByViewer, Mention},
    language::{Lot, prelude::*},
    model::Viewer,
};

pub const EQUIP: &str = "equip";

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Gear,
            EQUIP,
            &[&Param::BEARER, &ITEM],
            "Wear or wield an item. Two weapons are held together where the rules allow.",
            equip,
        )
        .suggest(ITEM, |campaign, args| pack::choices(campaign, args, Item::is_equipment))
        .key('i', &[(Spot::Character, 11), (Spot::Own, 6)])
        .users(Users::Owner),
        Command::new(Group::Gear, "unequip", &[&Param::BEARER, &ITEM], "Put an item away.", unequip)
            .suggest(ITEM, |campaign, args| pack::choices(campaign, args, Item::is_equipped))
            .users(Users::Owner),
    ]
}

fn is_weapon(item: &Item) -> bool {
    item.weapon().is_some()
}

fn equip<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::BEARER)?;
    for lot in args.get(ITEM)? {
        take_up(play, id, &lot)?;
    }
    Ok(())
}

pub fn take_up<R: Rules>(play: &mut Play<R>, id: Id, lot: &Lot) -> Played {
    let mut stacks = Vec::new();
    for real in pack::real_lots(play, id, lot, Prefer::Equipped)? {
        let stack = pack::stack_of(play, id, &real)?;
        stacks.extend(std::iter::repeat_n(stack, real.item.count.get().clamp(1, 2) as usize));
    }
    let stack = stacks[0];
    let item = play.pack(id)?.gear.0[&stack].clone();
    stacks.truncate(if is_weapon(&item) { 2 } else { 1 });
    // Two of one weapon are the whole pair.
    let by_player = play.by_player;
    let is_same =
        |other: &Item| other.name == item.name || (by_player && other.guise().name == item.guise().name);
    let mut put_away = put_away(play, id, |other| stacks.len() == 2 && is_weapon(other) && !is_same(other))?;
    for (at, stack) in stacks.iter().enumerate() {
        let wanted = stacks[..=at].iter().filter(|other| *other == stack).count() as i64;
        let held = play.pack(id)?.gear.0[stack].clone();
        if held.equipped.get() < wanted {
            put_away.extend(make_room(play, id, &held)?);
            play.pack_mut(id)?.gear.equip(*stack, 1);
        }
    }
    put_away.retain(|other| !is_same(other));
    let idle = match item.kind {
        _ if item.is_equipment() => "",
        ItemKind::Ammunition(_) => "to shoot one, name it in the attack, after 'with'",
        _ if item.has_powers() => "use sets it off",
        _ => "it has no effect in play",
    };
    let readied = if is_weapon(&item) { play.pack(id)?.gear.weapons() } else { vec![&item] };
    let readied: Vec<Item> = readied.into_iter().cloned().collect();
    let (instead, ac) =
        (if put_away.is_empty() { "" } else { ", and puts away " }, play.creature(id)?.armour_class());
    tell!(play, "{} readies {}{instead}{}: AC {}.", id, names(&readied), names(&put_away), ac).detail(idle);
    if item.magic.cursed {
        tell!(play, "The {} is cursed, and will not come off.", item.name).secret().topic(Topic::Warning);
    }
    item.magic
        .powers
        .iter()
        .filter(|power| power.is_worn())
        .try_for_each(|power| using::set_off(play, id, stack, power, vec![id], &Args::default()))
}

pub fn names(items: &[Item]) -> impl Mention {
    ByViewer(move |viewer: Viewer| {
        listed(items.iter().map(|item| viewer.sees_item(item).name.clone()), "and")
    })
}

fn put_away<R: Rules>(
    play: &mut Play<R>,
    id: Id,
    is_in_the_way: impl Fn(&Item) -> bool,
) -> Played<Vec<Item>> {
    play.must_be_free_of(id, &is_in_the_way)?;
    let mut items = play.pack_mut(id)?.gear.unequip(is_in_the_way);
    // Stacks that look alike are one stack to their owner, and so are named once.
    if play.by_player {
        items.dedup_by(|later, first| later.looks_like(first));
    }
    Ok(items)
}

/// Checks the rules, puts away whatever is in the way, and names it.
fn make_room<R: Rules>(play: &mut Play<R>, id: Id, item: &Item) -> Played<Vec<Item>> {
    if let Some(rule) = play.bars(id, item) {
        play.refuse_unless_overruled(rule)?;
    }
    let (character, gear) = (play.characters.get(&id), &play.pack(id)?.gear);
    let weapons = gear.weapons();
    let pairs = matches!(weapons[..], [first] if gear.shield().is_none() && character.is_some_and(|one| R::may_pair(one, first, item)));
    if item.kind == ItemKind::Shield
        && (weapons.len() > 1 || weapons.iter().copied().any(Item::is_two_handed))
    {
        let held = listed(weapons.iter().map(|weapon| &weapon.name), "and");
        play.refuse_unless_overruled(format!(
            "{} has both hands on {held}. Unequip a weapon to take up a shield.",
            play.name_of(id)
        ))?;
    }
    put_away(play, id, |other| match item.kind {
        ItemKind::Weapon(_) => {
            (is_weapon(other) && !pairs) || (other.kind == ItemKind::Shield && item.is_two_handed())
        }
        ItemKind::Armour(_) => matches!(other.kind, ItemKind::Armour(_)),
        ItemKind::Shield => other.kind == ItemKind::Shield,
        _ => false,
    })
}

fn unequip<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::BEARER)?;
    for lot in args.get(ITEM)? {
        let mut item = lot.item.clone();
        for real in pack::real_lots(play, id, &lot, Prefer::Equipped)? {
            let stack = pack::stack_of(play, id, &real)?;
            item = play.pack(id)?.gear.0[&stack].clone();
            play.must_be_free_of(id, |own| *own == item)?;
            play.pack_mut(id)?.gear.equip(stack, -real.item.count.get());
        }
        let ac = play.creature(id)?.armour_class();
        tell!(play, "{} puts away {}: AC {}.", id, names(std::slice::from_ref(&item)), ac);
    }
    Ok(())
}
