//! Declares `forecast`. A forecast changes nothing and may take a while, so the handler only sends a
//! `FollowUp`, and the simulation runs after the action.

use super::start;
use crate::core::language::{Foes, prelude::*};

const FOES: Param<Foes> =
    Param::text("foes", "Forecast a fight against whom? As in: 6 goblins, ogre").optional();

pub fn commands() -> Vec<Command> {
    let help = "The party's chances against these foes, or in the rest of this fight.";
    vec![
        Command::new(Group::Fight, "forecast", &[&FOES], help, forecast)
            .suggest(FOES, |campaign, args| {
                let just_met = campaign.wanderers.as_ref().and_then(|met| {
                    Some(Choice::labelled(campaign.encounter_entries(met).ok()?, met, "just met"))
                });
                just_met.into_iter().chain(start::foe_choices(campaign, args)).collect_vec()
            })
            .key('o', &[(HintContext::NoFight, 3), (HintContext::Fight, 7), (HintContext::Crowd, 6)])
            .when(When::UsedBefore)
            .hinted_as("odds"),
    ]
}

fn forecast(play: &mut Play, args: &Args) -> Played {
    let foes = if play.fight.is_some() && !args.has(FOES) { Vec::new() } else { args.get(FOES)? };
    play.request_follow_up(FollowUp::Forecast(foes))
}
