//! Goods changing hands.

use super::pack;
use crate::{
    content::Coins,
    language::{Goods, Reading, prelude::*},
    model::{Lamp, Pack},
};

/// Coins, and things in the actor's pack.
pub fn own_goods<R: Rules>(reading: &mut Reading<R>) -> Result<Vec<Goods>, Refusal> {
    if let Ok(coins) = reading.text.parse() {
        return Ok(vec![Goods::Money(coins)]);
    }
    let entries = reading.entries();
    let has_flame = reading
        .campaign
        .lights
        .iter()
        .any(|light| (Some(light.bearer), light.lamp) == (reading.args.actor(), Lamp::Torch));
    let read = |entry: &String| {
        // With no count, a torch is the one that is burning.
        let entry = entry.strip_prefix("lit ").unwrap_or(entry);
        if has_flame
            && words::fold(words::without(entry, &["the", "his", "her", "their", "lit", "burning"]))
                == "torch"
        {
            return Ok(Goods::Flame);
        }
        Coins::with_unit(entry)
            .map_or_else(|| reading.carried(entry, false).map(Goods::from), |coins| Ok(Goods::Money(coins)))
    };
    entries.iter().map(read).collect()
}

pub fn transfer<R: Rules>(play: &mut Play<R>, from: Id, to: Id, goods: Vec<Goods>) -> Played {
    if from == to {
        refuse!("{} has it already. Name someone else after 'to'.", play.name_of(from));
    }
    let mut moved = Pack::default();
    for entry in goods {
        match entry {
            Goods::Money(coins) => {
                let sum = play.count_out(&coins)?.total();
                let coins = play.charge(from, sum, "this")?;
                moved.purse.merge(&coins)?;
            }
            Goods::Flame => {
                if play.creature(to).is_err()
                    || !play.lights.iter().any(|light| (light.bearer, light.lamp) == (from, Lamp::Torch))
                {
                    refuse!("A lit torch goes from its bearer to another. For an unlit one, write: 1 torch");
                }
                play.pass_flames(from, to, Lamp::Torch);
            }
            Goods::Lot(lot) => {
                moved.gear.push(pack::take(play, from, &lot)?.0);
            }
        }
    }
    if moved == Pack::default() && !play.events.is_empty() { Ok(()) } else { deliver(play, from, to, moved) }
}

/// Gives what has been taken from one pack to another, and says so.
pub fn deliver<R: Rules>(play: &mut Play<R>, from: Id, to: Id, goods: Pack) -> Played {
    play.dealt_with(from, to);
    if play.is_unclaimed(from) {
        // Taking loot shows that there is a hoard, and nothing of what is left in it.
        tell!(play, "From {} to {}: {}.", play.name_of(from), to, goods).topic(Topic::Loot).about.push(from);
    } else {
        tell!(play, "From {} to {}: {}.", from, to, goods).topic(Topic::Handover);
    }
    if goods.gear.find_listed("lantern").is_some() && play.pack(from)?.gear.find_listed("lantern").is_none() {
        // Where it goes with a dead bearer's goods, someone is left to take up the flame.
        match play.creature(to) {
            Ok(_) => play.pass_flames(from, to, Lamp::Lantern),
            Err(_) if play.status(from).is_alive() => {
                play.put_out(|light| (light.bearer, light.lamp) == (from, Lamp::Lantern))
            }
            Err(_) => {}
        }
    }
    play.take_in(to, goods)
}
