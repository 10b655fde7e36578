//! `spend`: gold that becomes something lasting.

use crate::{
    content::{Coins, tidy_line},
    language::{Purpose, prelude::*},
    model::Holding,
};

pub const GP: Param<Coins> = Param::money("gold", "How many gold pieces?").labelled("GP");
pub const ACTIVITY: Param<Purpose> = Param::phrase("activity", "On what?");

pub fn command<R: Rules>(
    group: Group,
    help: &'static str,
    run: fn(&mut Play<R>, &Args) -> Played,
) -> Command<R> {
    Command::new(group, "spend", &[&Param::CHARACTERS, &GP, &ACTIVITY], help, run).users(Users::Owner)
}

/// Takes the gold, and says what it went on.
pub fn lay_out<R: Rules>(play: &mut Play<R>, id: Id, gold: Money, what: &str) -> Played {
    play.must_be_alive(id, "spend anything")?;
    if gold < Money::gp(1) {
        refuse!("Spend at least 1 gp.");
    }
    play.charge(id, gold, what)?;
    tell!(play, "{} spends {gold} on {what}: {} left.", id, play.pack(id)?.purse.total())
        .topic(Topic::Spending);
    Ok(())
}

/// Each one named pays for a holding, and then has `reward` for it.
pub fn spend<R: Rules>(
    play: &mut Play<R>,
    args: &Args,
    reward: fn(&mut Play<R>, Id, Money) -> Played,
) -> Played {
    let spent = play.count_out(&args.get(GP)?)?.total();
    let name = tidy_line(words::without(&args.get(ACTIVITY)?, &["on", "for"]))?;
    if R::pays_by_own_rule(play, args.ids(Param::CHARACTERS), spent, &name)? {
        return Ok(());
    }
    for &id in args.ids(Param::CHARACTERS) {
        lay_out(play, id, spent, &name)?;
        play.character_mut(id)?.holdings.add(Holding { name: name.clone(), spent })?;
        reward(play, id, spent)?;
    }
    Ok(())
}
