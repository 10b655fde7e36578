//! `next` and `initiative`.

use crate::language::prelude::*;

const TOTAL: Param = Param::amount("N", "What is their initiative?");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Fight, "next", &[], "Move on to whoever acts next.", |play, _| play.next_up())
            .key(' ')
            .when(When::InFight),
        Command::new(
            Group::Fight,
            "initiative",
            &[Param::CREATURES, TOTAL],
            "Type in an initiative total.",
            initiative,
        )
        .when(When::InFight),
    ]
}

fn initiative<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let total = match args.text(TOTAL).parse() {
        Ok(total) => total,
        Err(_) => play.amount(Hand::Referee, "Initiative", args.text(TOTAL))?.total.try_into()?,
    };
    for id in args.ids(Param::CREATURES) {
        play.combatant_mut(*id)?.initiative = total;
    }
    let unnoticed = play.is_fight_unnoticed();
    tell!(play, "Initiative {total} for {}.", args.ids(Param::CREATURES)).secret_if(unnoticed);
    play.reorder()
}
