//! A new character's gold, and what it buys.

use std::collections::BTreeSet;

use super::fields::{GOLD, ITEMS};
use crate::{
    commands::gear::shopping,
    content::{Item, ItemKind, Ware},
    engine::NewCharacter,
    language::{Goods, prelude::*},
    model::Purse,
    words::keywords,
};

keywords! { Outfit "way to get gear" { Kit = "kit", Shop = "shop" } }

/// Typed gold or items mean that the player does their own shopping.
pub(super) fn outfit<R: Rules>(play: &mut Play<R>, id: Id, wanted: &NewCharacter, args: &Args) -> Played {
    if args.has(GOLD) || args.opt(ITEMS)?.into_iter().flatten().any(|entry| matches!(entry, Goods::Money(_)))
    {
        return Ok(());
    }
    let gold = match wanted.allowance {
        Some(allowance) => allowance,
        None => {
            Money::gp(play.throw(Hand::Players, Why("starting-gold", "Gold (×10)"), Pool::d6(3))?.total * 10)
        }
    };
    play.pack_mut(id)?.purse = Purse::holding(gold);
    if !args.has(ITEMS) {
        let choices = [
            Choice::labelled(Outfit::Kit, "Take a kit", "it suits you, and you can afford it"),
            Choice::labelled(Outfit::Shop, "Shop now", "choose each item"),
            Choice::pass("Shop later", "keep the gold"),
        ];
        match play.guide("outfit", |_| Ask::new("Gear", choices))?.unwrap_or(Some(Outfit::Kit)) {
            Some(Outfit::Kit) => play.quietly(|play| buy_kit(play, id))?,
            Some(Outfit::Shop) => play.quietly(|play| shopping::browse(play, id, 1))?,
            None => {}
        }
    }
    if wanted.allowance.is_some() {
        play.pack_mut(id)?.purse = Purse::default();
    }
    Ok(())
}

fn buy_kit<R: Rules>(play: &mut Play<R>, id: Id) -> Played {
    let (library, who) = (play.library.clone(), R::summary(play, play.character(id)?));
    let mut met = BTreeSet::new();
    for slot in library.kit.iter().filter(|slot| slot.suits(who.race, &who.class, who.best_score)) {
        if slot.need.as_ref().is_some_and(|need| met.contains(need)) {
            continue;
        }
        let mut open = Vec::new();
        for names in &slot.choices {
            let purse = play.pack(id)?.purse.total().copper();
            if price_of_choice(play, id, names)?.is_some_and(|price| price + slot.spare.copper() <= purse) {
                open.push(names.clone());
            }
        }
        let chosen = if slot.varies { play.fancy("kit", &open) } else { open.into_iter().next() };
        for name in chosen.into_iter().flatten() {
            shopping::purchase(play, id, library.ware(&name)?, 1, 1)?;
            met.extend(&slot.need);
        }
    }
    Ok(())
}

/// What one choice of a kit costs in copper, unless it holds something that the character cannot use.
fn price_of_choice<R: Rules>(play: &mut Play<R>, id: Id, names: &[String]) -> Played<Option<i64>> {
    let has_no_free_hand = play.pack(id)?.gear.weapons().into_iter().any(Item::is_two_handed);
    let mut copper = 0;
    for name in names {
        let Ok(item) = play.library.ware(name).map(Ware::item) else { return Ok(None) };
        let is_usable =
            play.bars(id, &item).is_none() && !(item.kind == ItemKind::Shield && has_no_free_hand);
        match play.list_price(&item) {
            Some(price) if is_usable => copper += price.copper(),
            _ => return Ok(None),
        }
    }
    Ok(Some(copper))
}
