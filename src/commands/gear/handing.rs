//! Goods changing hands.

use super::pack;
use crate::{
    content::Coins,
    language::{Goods, Reading, prelude::*},
};

/// Coins, and things in the actor's pack.
pub fn own_goods<R: Rules>(reading: &mut Reading<R>) -> Result<Vec<Goods>, Refusal> {
    if let Ok(coins) = reading.text.parse() {
        return Ok(vec![Goods::Money(coins)]);
    }
    let entries = reading.entries();
    let read = |entry: &String| {
        Coins::with_unit(entry)
            .map_or_else(|| reading.carried(entry, false).map(Goods::from), |coins| Ok(Goods::Money(coins)))
    };
    entries.iter().map(read).collect()
}

pub fn transfer<R: Rules>(play: &mut Play<R>, from: Id, to: Id, goods: Vec<Goods>) -> Played {
    if from == to {
        refuse!("{} has it already. Name someone else after 'to'.", play.name_of(from));
    }
    let mut moved = Vec::new();
    for entry in goods {
        match entry {
            Goods::Money(coins) => {
                let sum = play.count_out(&coins)?.total();
                let coins = play.charge(from, sum, "this")?;
                play.pack_mut(to)?.purse.merge(&coins)?;
                moved.push(coins.total().to_string());
            }
            Goods::Lot(lot) => {
                let (item, _) = pack::take(play, from, &lot)?;
                moved.push(item.label());
                play.stow(to, item)?;
            }
        }
    }
    tell_move(play, from, to, &listed(moved, "and"));
    Ok(())
}

pub fn tell_move<R: Rules>(play: &mut Play<R>, from: Id, to: Id, goods: &str) {
    play.dealt_with(from, to);
    if play.is_unclaimed(from) {
        // Taking loot shows that there is a hoard, and nothing of what is left in it.
        tell!(play, "From {} to {}: {goods}.", play.name_of(from), to).topic(Topic::Loot).about.push(from);
    } else {
        tell!(play, "From {} to {}: {goods}.", from, to);
    }
}
