//! `next` and `initiative`.

use crate::{
    content::quantity,
    language::{prelude::*, reader},
};

const TOTAL: Param<Initiative> = Param::amount("total", "What is their initiative?");

reader! {
    /// A total, which may be below 0, or dice.
    Initiative => Expr, |reading| reading.text.parse::<Bounded<-999, 999>>().map(|total| Expr::number(total.get())).or_else(|_| quantity(&reading.text)), |dice, _| dice.to_string()
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Fight, "next", &[], "Move on to whoever acts next.", |play, _| play.next_up())
            .key(' ', &[(Spot::Fight, 4), (Spot::Crowd, 3)])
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
