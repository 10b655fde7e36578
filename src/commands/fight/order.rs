//! `next` and `initiative`.

use crate::{
    content::quantity,
    engine::Surprise,
    language::{prelude::*, reader},
    words::keywords,
};

pub const NEXT: &str = "next";
const TOTAL: Param<Initiative> = Param::amount("total", "What is their initiative?");

const SURPRISED: Param<Surprised> = Param::one_of("side", Surprised::WORDS, "").optional();

keywords! { Surprised "side" { Party = "party", Foes = "foes", Nobody = "nobody" } }

reader! {
    /// A total, which may be below 0, or dice.
    Initiative => Expr, |reading| reading.text.parse::<Bounded<-999, 999>>().map(|total| Expr::number(total.get())).or_else(|_| quantity(&reading.text)), |dice, _| dice.to_string()
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Fight, NEXT, &[], "Move on to whoever acts next.", |play, _| play.next_up())
            .key(' ', &[(Spot::Fight, 4), (Spot::Crowd, 3)])
            .when(When::InFight),
        Command::new(
            Group::Fight,
            "surprise",
            &[&SURPRISED],
            "Say who loses the first round, or roll for it.",
            surprise,
        )
        .when(When::InFight),
        Command::new(
            Group::Fight,
            "initiative",
            &[&Param::CREATURES, &TOTAL],
            "Type in an initiative total.",
            initiative,
        )
        .when(When::InFight),
    ]
}

fn initiative<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let total = play.roll(Hand::Referee, Why("total", "Initiative"), &args.get(TOTAL)?)?.total.try_into()?;
    for id in args.ids(Param::CREATURES) {
        play.combatant_mut(*id)?.initiative = total;
    }
    let unnoticed = play.is_fight_unnoticed();
    tell!(play, "Initiative {total} for {}.", args.ids(Param::CREATURES)).secret_if(unnoticed);
    play.reorder()
}

fn surprise<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    if play.fight()?.round.get() > 1 {
        refuse!("Surprise is only for the first round.");
    }
    let surprise = match args.opt(SURPRISED)? {
        Some(side) => Surprise {
            party: side == Surprised::Party,
            foes: side == Surprised::Foes,
            working: String::new(),
        },
        None => play.roll_surprise()?,
    };
    tell!(play, "{}.", surprise.text()).detail(&surprise.working).secret();
    play.surprise(surprise.loser())
}
