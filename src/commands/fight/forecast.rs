//! `odds` and `forecast`. They change nothing and may take a while, so a front end works them out.

use super::foes;
use crate::language::prelude::*;

const DICE: Param = Param::text("DICE", "The odds of which dice?");
const FOES: Param = Param::text("FOES", "").optional();

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let help = "The party's chances against these foes, or in the rest of this fight.";
    vec![
        Command::new(Group::Fight, "forecast", &[FOES], help, forecast).suggest(foes::choices).key('o'),
        Command::new(Group::Table, "odds", &[DICE], "Show the exact chance of each total.", |play, args| {
            play.send(FollowUp::Odds(args.parse(DICE)?))
        }),
    ]
}

fn forecast<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let named = match args.text(FOES) {
        "" if play.fight.is_some() => return play.send(FollowUp::Forecast(String::new())),
        "" => {
            let met = play.wanderers.iter().map(|foes| Choice::new(foes, "just met"));
            let choices = met.chain(foes::choices(play, args)).collect();
            play.need(
                "Forecast a fight against whom? As in: 6 goblins, ogre",
                "forecast FOES",
                choices,
                true,
            )?
        }
        named => named.to_owned(),
    };
    foes::read(play, &named)?;
    play.send(FollowUp::Forecast(named))
}
