//! Energy drain.

use crate::language::prelude::*;

const LEVELS: Param<Quantity> = Param::amount("levels", "How many levels?");
pub const HIT_DICE: Param<Level> = Param::field("hd").asking("How many hit dice has the monster?");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Hazards,
            "drain",
            &[&Param::CHARACTERS, &LEVELS, &HIT_DICE],
            "Drain levels. hd= is the monster's hit dice.",
            drain,
        )
        .small(&["level", "levels", "of"]),
    ]
}

fn drain<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let levels = Level::try_from(
        play.amount(Hand::Referee, Why("levels", "Levels drained"), &args.get(LEVELS)?)?.total,
    )?;
    let hit_dice = args.opt(HIT_DICE)?.map(Level::get);
    for &id in args.ids(Param::CHARACTERS) {
        play.must_be_alive(id, "be drained")?;
        "energy drain".clone_into(&mut play.character_mut(id)?.hurt_by);
        R::drain(play, id, levels.get(), hit_dice)?;
    }
    Ok(())
}
