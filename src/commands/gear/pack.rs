//! Finding the items that an action names in a pack.

use std::collections::BTreeMap;

use crate::{
    content::Item,
    language::{Carried, Lot, prelude::*},
    model::ItemId,
    words::Miss,
};

pub const ITEM: Param<Carried> = Param::listed("item", "Which item?").labelled("[N] ITEM");

/// The items of a new lot, with any dice rolled for how many.
pub fn count_out<R: Rules>(play: &mut Play<R>, lot: Lot) -> Played<Item> {
    let Some(dice) = &lot.dice else { return Ok(lot.items(lot.item.count.get())) };
    let count = play
        .amount(
            Hand::Referee,
            Why("how-many", &format!("Number of {}", words::plural(&lot.item.name))),
            dice,
        )?
        .total;
    let count = count.max(1).saturating_mul(lot.item.count.get());
    Ok(lot.items(count))
}

/// The stack that a lot comes from. If the referee overrules a lack, the item turns up.
pub fn stack_of<R: Rules>(play: &mut Play<R>, holder: Id, lot: &Lot) -> Played<ItemId> {
    let Lot { stack, item, .. } = lot;
    let (name, gear) = (play.name_of(holder), &play.pack(holder)?.gear);
    let found = match stack {
        Some(stack)
            if gear.0.get(stack).is_some_and(|own| {
                own.name == item.name || own.guise().name == item.name || own.base() == item.base()
            }) =>
        {
            Some(*stack)
        }
        Some(_) => gear.find(|own| own.stacks_with(item)),
        None => gear.namesakes(&item.name).first().map(|(_, stack)| *stack),
    };
    match found {
        Some(stack) => match lot.units_in(&gear.0[&stack]) {
            held if held >= item.count.get() => Ok(stack),
            held if lot.in_days => refuse!("{name} has only {} of that.", counted(held, "day")),
            held => refuse!("{name} has only {}.", counted(held, &item.name)),
        },
        None => {
            let advice = match words::find("item", &item.name, gear.items()) {
                Err(Miss::Unknown { nearest, .. }) if !nearest.is_empty() => {
                    format!("Try {}.", listed(nearest, "or"))
                }
                _ => "Use buy or give first.".into(),
            };
            play.refuse_unless_overruled(format!("{name} has no {}. {advice}", item.name))?;
            play.stow(holder, lot.items(item.count.get()))
        }
    }
}

/// As `stack_of`, for an item that is to leave the pack. Where stacks share its name, this asks which.
pub fn singled_out<R: Rules>(play: &mut Play<R>, holder: Id, lot: &Lot) -> Played<ItemId> {
    let namesakes = play.pack(holder)?.gear.namesakes(&lot.item.name);
    if lot.stack.is_some() || namesakes.len() < 2 {
        return stack_of(play, holder, lot);
    }
    let choice = |((item, stack), number): ((&Item, ItemId), i64)| {
        let marks = [
            (!item.note.is_empty()).then(|| item.note.clone()),
            item.value.map(|value| value.to_string()),
            (item.bonus.get() != 0).then(|| format!("{:+}", item.bonus.get())),
            item.charges.map(|left| counted(left.get(), "charge")),
            item.seems.as_ref().map(|_| "unidentified".into()),
        ];
        let marks: Vec<_> = marks.into_iter().flatten().collect();
        Choice::labelled(stack, number, if marks.is_empty() { "plain".into() } else { marks.join(", ") })
    };
    let choices: Vec<_> = namesakes.into_iter().zip(1..).map(choice).collect();
    let how = listed(choices.iter().map(|one| format!("which={} ({})", one.label, one.note)), "or");
    let stack = play.need("stack", &how, Ask::new(format!("Which {}?", lot.item.name), choices))?;
    stack_of(play, holder, &Lot { stack: Some(stack), ..lot.clone() })
}

/// Takes a lot out of a pack, and says how many are left.
pub fn take<R: Rules>(play: &mut Play<R>, holder: Id, lot: &Lot) -> Played<(Item, i64)> {
    let stack = singled_out(play, holder, lot)?;
    let item = play.pack(holder)?.gear.0[&stack].clone();
    if lot.in_days {
        let gear = &mut play.pack_mut(holder)?.gear;
        return Ok((item.lasting(gear.eat(stack, lot.item.count.get())), gear.count(stack)));
    }
    if item.count.get() - lot.item.count.get() < item.equipped.get() {
        play.must_be_free_of(holder, |own| *own == item)?;
    }
    let gear = &mut play.pack_mut(holder)?.gear;
    Ok((gear.take(stack, lot.item.count.get()).unwrap_or_default(), gear.count(stack)))
}

/// Which of several items that look alike a player's action means first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefer {
    Spare,
    Equipped,
}

/// The real stacks that a lot stands for, each with its share of the count.
///
/// A player sees items that look alike as one stack, so their lot may cover several. The referee's lot is
/// returned as it is, and so is one that the pack cannot fill.
pub fn real_lots<R: Rules>(play: &Play<R>, holder: Id, lot: &Lot, prefer: Prefer) -> Played<Vec<Lot>> {
    if !play.by_player || lot.stack.is_none() {
        return Ok(vec![lot.clone()]);
    }
    let gear = &play.pack(holder)?.gear;
    let mut wanted = lot.item.count.get();
    let mut shares = BTreeMap::<ItemId, i64>::new();
    for takes_equipped in [prefer == Prefer::Equipped, prefer == Prefer::Spare] {
        for (stack, own) in gear.0.iter().filter(|(_, own)| own.looks_like(&lot.item)) {
            let equipped = own.equipped.get();
            let share = wanted.min(if takes_equipped { equipped } else { lot.units_in(own) - equipped });
            if share > 0 {
                *shares.entry(*stack).or_default() += share;
                wanted -= share;
            }
        }
    }
    if wanted > 0 {
        return Ok(vec![lot.clone()]);
    }
    let real = |(stack, share)| Lot { in_days: lot.in_days, ..Lot::of(stack, &gear.0[&stack], share) };
    Ok(shares.into_iter().map(real).collect())
}

/// Takes a lot out of a pack, from as many real stacks as it covers.
pub fn take_as_seen<R: Rules>(play: &mut Play<R>, holder: Id, lot: &Lot) -> Played<Vec<Item>> {
    let lots = real_lots(play, holder, lot, Prefer::Spare)?;
    lots.iter().map(|lot| Ok(take(play, holder, lot)?.0)).collect()
}

/// Parts one item from its stack, because it is about to be unlike the rest.
pub fn one_apart<R: Rules>(play: &mut Play<R>, holder: Id, stack: ItemId) -> Played<ItemId> {
    if play.pack(holder)?.gear.count(stack) < 2 {
        return Ok(stack);
    }
    let one = play.pack_mut(holder)?.gear.take(stack, 1).unwrap_or_default();
    play.stow_apart(holder, one)
}

pub fn stack_mut<R: Rules>(play: &mut Play<R>, holder: Id, stack: ItemId) -> Played<&mut Item> {
    match play.pack_mut(holder)?.gear.0.get_mut(&stack) {
        Some(item) => Ok(item),
        None => refuse!("That item is no longer there."),
    }
}

/// As `choices`, for a parameter that takes one item.
pub fn single_choices<R: Rules>(
    campaign: &Campaign<R>,
    args: &Args,
    wanted: impl Fn(&Item) -> bool,
) -> Vec<Choice<Lot>> {
    choices(campaign, args, wanted).into_iter().map(|choice| choice.map(|mut lots| lots.remove(0))).collect()
}

/// One of each of the actor's items that `wanted` lets through.
pub fn choices<R: Rules>(
    campaign: &Campaign<R>,
    args: &Args,
    wanted: impl Fn(&Item) -> bool,
) -> Vec<Choice<Vec<Lot>>> {
    let stacks = args.actor().and_then(|id| campaign.pack(id).ok()).into_iter().flat_map(|pack| &pack.gear.0);
    let note = |item: &Item| {
        if item.count.get() > 1 { format!("×{} {}", item.count, item.note) } else { item.note.clone() }
    };
    stacks
        .filter(|(_, item)| wanted(item))
        .map(|(id, item)| Choice::labelled(vec![Lot::of(*id, item, 1)], &item.name, note(item)))
        .collect()
}
