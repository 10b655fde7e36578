//! Declares `drain`, which takes levels from characters. The rule set decides what a lost level does.

use crate::core::language::prelude::*;

const LEVELS: Param<Quantity> = Param::amount("levels", "How many levels?");
/// The draining monster's hit dice. In Microlite74, each level takes that many days to return.
pub const HIT_DICE: Param<Level> = Param::field("hd").asking("How many hit dice has the monster?");

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Hazards,
            "drain",
            &[&Param::CHARACTERS, &LEVELS, &HIT_DICE],
            "Drain levels. hd= is the monster's hit dice.",
            drain,
        )
        .filler_words(&["level", "levels", "of"]),
    ]
}

fn drain(play: &mut Play, args: &Args) -> Played {
    let rolled =
        play.amount(RolledBy::Referee, RollPurpose("levels", "Levels drained"), &args.get(LEVELS)?)?;
    if rolled.total == 0 {
        tell!(play, "No level is drained.").detail(rolled.arithmetic);
        return Ok(());
    }
    let levels = Level::try_from(rolled.total)?;
    let hit_dice = args.opt(HIT_DICE)?.map(Level::get);
    for &id in args.ids(Param::CHARACTERS) {
        play.must_be_alive(id, "be drained")?;
        "energy drain".clone_into(&mut play.character_mut(id)?.hurt_by);
        play.rules.drain(play, id, levels.get(), hit_dice)?;
    }
    Ok(())
}
