//! Marks what players must not hear. Doing it here, after every action, means no command can forget to.

use super::Verb;
use crate::language::prelude::*;

/// Whatever names a hidden foe, or is done by one, is for the referee alone. So is a character's
/// command on a classed foe, which would give away AC, purse or level, unless it happens in sight.
/// So is a command on an unclaimed hoard, apart from its loot, which is public as it is taken.
pub(super) fn keep<R: Rules>(before: &Campaign<R>, play: &mut Play<R>, verb: &Verb, args: &Args) {
    let actor = args.actor();
    let on_hoard = args.given.iter().flat_map(|given| &given.ids).any(|id| before.is_unclaimed(*id));
    let hidden_in = |campaign: &Campaign<R>| {
        let places =
            campaign.fight.iter().flat_map(|fight| &fight.order).filter(|combatant| combatant.hidden);
        places.map(|combatant| (combatant.id, campaign.name_of(combatant.id))).collect::<Vec<_>>()
    };
    let mut hidden = hidden_in(before);
    hidden.retain(|(id, _)| play.combatant(*id).is_none());
    hidden.extend(hidden_in(play));
    let by_hidden = hidden.iter().any(|(id, _)| Some(*id) == actor);
    let classed_foe =
        actor.and_then(|id| play.characters.get(&id)).is_some_and(|one| one.standing == Standing::Foe);
    for event in &mut play.events {
        let named = hidden.iter().any(|(_, name)| words::mentions(&event.text, name));
        event.secret_if(
            named || (by_hidden && event.topic != Some(Topic::Death)) || (classed_foe && !verb.in_sight),
        );
        event.secret_if(on_hoard && event.topic != Some(Topic::Loot));
    }
}
