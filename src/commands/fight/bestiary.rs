//! What the referee prepares before the game: monsters and encounters.

use super::foes::{self, Kind};
use crate::{
    content::tidy_name,
    language::{self, prelude::*},
};

const MONSTER: Param = Param::text("NAME hd=N ac=N...", "Its name and figures, as in: Cave Thing hd=3 ac=14");
const NAME: Param = Param::new("NAME", language::Kind::Word, "What is the encounter called?");
const FOES: Param = Param::text("FOES", "Which foes? As in: 6 goblins, ogre");
const KEPT: Param = Param::listed("NAME", "Forget which?");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Fight,
            "monster",
            &[MONSTER],
            "Keep a new monster in the campaign's bestiary.",
            |play, args| keep(play, &foes::read_band(play, args.text(MONSTER))?.kind),
        ),
        Command::new(
            Group::Fight,
            "encounter",
            &[NAME, FOES],
            "Prepare foes under a name, which fight then takes.",
            encounter,
        ),
        Command::new(
            Group::Fight,
            "forget",
            &[KEPT],
            "Delete a prepared encounter, or a monster from the bestiary.",
            forget,
        )
        .suggest(|campaign, _| {
            campaign
                .encounters
                .keys()
                .chain(campaign.bestiary.keys())
                .map(|name| Choice::new(name, ""))
                .collect()
        }),
    ]
}

pub fn keep<R: Rules>(play: &mut Play<R>, kind: &Kind) -> Played {
    let Kind::Monster(monster) = kind else {
        refuse!("Only a monster with hd= can be kept in the bestiary.")
    };
    let verb = if play.bestiary.insert(monster.name.clone(), (**monster).clone()).is_some() {
        "changed"
    } else {
        "kept"
    };
    tell!(
        play,
        "{} is {verb} in the bestiary: HD {}, AC {}.",
        monster.name,
        R::hit_dice(monster),
        monster.ac
    )
    .secret();
    Ok(())
}

fn encounter<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let name = tidy_name(args.text(NAME))?;
    if name.contains(',') || !name.chars().any(char::is_alphabetic) {
        refuse!(
            "An encounter's name comes first, and holds a letter and no comma, as in: encounter ambush 6 goblins"
        );
    }
    language::split_list(args.text(FOES))
        .into_iter()
        .try_for_each(|entry| foes::read_band(play, entry).map(drop))?;
    play.encounters.retain(|old, _| words::fold(old) != words::fold(&name));
    play.encounters.insert(name.clone(), args.text(FOES).to_owned());
    tell!(play, "{name} is prepared: {}. Start it with: fight {name}", args.text(FOES)).secret();
    Ok(())
}

fn forget<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let name = words::find(
        "encounter or kept monster",
        args.text(KEPT),
        play.encounters.keys().chain(play.bestiary.keys()),
    )?
    .clone();
    if play.encounters.remove(&name).is_none() {
        play.bestiary.remove(&name);
    }
    tell!(play, "{name} is forgotten.").secret();
    Ok(())
}
