//! Rolls a new character's gold and spends it on gear, as one step of `add`. This file declares no commands.

use std::collections::BTreeSet;

use super::fields::{GOLD, ITEMS};
use crate::{
    core::{
        commands::gear::shopping,
        content::{Item, ItemKind, ListedItem},
        engine::NewCharacter,
        language::{Goods, prelude::*},
        model::Purse,
    },
    text::keywords,
};

keywords! { Outfit "way to get gear" { Kit = "kit", Shop = "shop" } }

/// Gives starting gold, and then a kit unless the wizard chooses otherwise. Typed money replaces both, and
/// typed items replace the kit. An allowance replaces the rolled gold, and what is left of it is not kept.
pub(super) fn outfit(play: &mut Play, id: Id, wanted: &NewCharacter, args: &Args) -> Played {
    if args.has(GOLD) || args.opt(ITEMS)?.into_iter().flatten().any(|entry| matches!(entry, Goods::Money(_)))
    {
        return Ok(());
    }
    let gold = match wanted.allowance {
        Some(allowance) => allowance,
        None => Money::gp(
            play.throw(RolledBy::Players, RollPurpose("starting-gold", "Gold (×10)"), Pool::d6(3))?.total
                * 10,
        ),
    };
    play.pack_mut(id)?.purse = Purse::with_pocket(gold);
    if !args.has(ITEMS) {
        let choices = [
            Choice::labelled(Outfit::Kit, "Take a kit", "it suits you, and you can afford it"),
            Choice::labelled(Outfit::Shop, "Shop now", "choose each item"),
            Choice::pass("Shop later", "keep the gold"),
        ];
        match play.guide("outfit", |_| Ask::new("Gear", choices))?.unwrap_or(Some(Outfit::Kit)) {
            Some(Outfit::Kit) => play.quietly(|play| buy_kit(play, id))?,
            Some(Outfit::Shop) => play.quietly(|play| shopping::fill_basket(play, id, 1))?,
            None => {}
        }
    }
    if wanted.allowance.is_some() {
        play.pack_mut(id)?.purse = Purse::default();
    }
    Ok(())
}

/// Buys one usable and affordable choice for each slot of the kit that suits the character. A slot is skipped
/// if an earlier one has met its need.
fn buy_kit(play: &mut Play, id: Id) -> Played {
    let library = play.library.clone();
    let summary = play.rules.summary(play, play.character(id)?);
    let mut needs_met = BTreeSet::new();
    for slot in library.kit.iter().filter(|slot| slot.suits(summary.race, &summary.class, summary.best_score))
    {
        if slot.need.as_ref().is_some_and(|need| needs_met.contains(need)) {
            continue;
        }
        let mut affordable = Vec::new();
        for names in &slot.choices {
            let purse = play.pack(id)?.purse.total().copper();
            if price_of_choice(play, id, names)?.is_some_and(|price| price + slot.spare.copper() <= purse) {
                affordable.push(names.clone());
            }
        }
        let chosen =
            if slot.varies { play.pick_flavour("kit", &affordable) } else { affordable.into_iter().next() };
        for name in chosen.into_iter().flatten() {
            shopping::buy_bundle(play, id, library.listed_item(&name)?)?;
            needs_met.extend(&slot.need);
        }
    }
    Ok(())
}

/// What one choice of a kit costs in copper, unless it holds something that the character cannot use.
fn price_of_choice(play: &mut Play, id: Id, names: &[String]) -> Played<Option<i64>> {
    let has_no_free_hand = play.pack(id)?.gear.weapons().into_iter().any(Item::is_two_handed);
    let mut copper = 0;
    for name in names {
        let Ok(item) = play.library.listed_item(name).map(ListedItem::item) else { return Ok(None) };
        let is_usable =
            play.bars(id, &item).is_none() && !(item.kind == ItemKind::Shield && has_no_free_hand);
        match play.list_price(&item) {
            Some(price) if is_usable => copper += price.copper(),
            _ => return Ok(None),
        }
    }
    Ok(Some(copper))
}
