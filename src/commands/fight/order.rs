//! `next` and `initiative`.

use crate::language::prelude::*;

const TOTAL: Param<Expr> = Param::amount("total", "What is their initiative?");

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
