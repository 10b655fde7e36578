//! What the referee prepares before the game: monsters and encounters.

use crate::{
    content::{Band, FoeKind, Monster},
    language::{Bands, NewMonster, NewName, prelude::*, reader},
    model::Encounter,
    words::Named,
};

const MONSTER: Param<NewMonster> =
    Param::text("monster", "Its name and figures, as in: Cave Thing hd=3 ac=14")
        .labelled("NAME hd=N ac=N...");
const NAME: Param<NewName> = Param::new("name", Shape::Word, "What is the encounter called?");
const FOES: Param<Prepared> = Param::text("foes", "Which foes? As in: 6 goblins, ogre");
const KEPT: Param<Kept> = Param::listed("name", "Forget which?");

reader! {
    /// In `encounter Room 4 crab spider`, the 4 is the room's.
    Prepared => Vec<Band>,
    |reading| {
        let (bands, name) = (Bands::read(reading)?, reading.args.opt(NAME)?.unwrap_or_default());
        let is_place = words::has_word(
            &name,
            &["room", "area", "cave", "cell", "chamber", "level", "hex", "location", "encounter"],
        );
        match (reading.text.split_once(' '), bands.first()) {
            (Some((number, rest)), Some(band))
                if is_place
                    && number.parse::<Amount>().is_ok()
                    && !rest.contains(&words::plural(band.kind.name()).to_lowercase()) =>
            {
                let reason = format!("The {number} could be part of the name, or a count. Put the name in double quotes.");
                Err(Refusal::Reword {
                    reason,
                    from: format!("{name} {number}"),
                    to: format!("\"{name} {number}\""),
                })
            }
            _ => Ok(bands),
        }
    },
    |bands, campaign| Bands::write(bands, campaign)
}

fn kept<R: Rules>(campaign: &Campaign<R>) -> impl Iterator<Item = &String> {
    campaign.encounters.keys().chain(campaign.bestiary.keys())
}

reader! {
    Kept => String, |reading| Ok(words::find("encounter or kept monster", &reading.text, kept(reading.campaign))?.clone()), |name, _| name.clone()
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Fight,
            "monster",
            &[&MONSTER],
            "Keep a new monster in the campaign's bestiary.",
            |play, args| keep(play, &args.get(MONSTER)?),
        ),
        Command::new(
            Group::Fight,
            "encounter",
            &[&NAME, &FOES],
            "Prepare foes under a name, which fight then takes.",
            encounter,
        ),
        Command::new(
            Group::Fight,
            "forget",
            &[&KEPT],
            "Delete a prepared encounter, or a monster from the bestiary.",
            forget,
        )
        .suggest(KEPT, |campaign, _| kept(campaign).map(|name| Choice::new(name.clone(), "")).collect()),
    ]
}

pub fn keep<R: Rules>(play: &mut Play<R>, band: &Band) -> Played {
    let FoeKind::Monster(monster) = &band.kind else {
        refuse!("Only a monster with hd= can be kept in the bestiary.")
    };
    let verb = if play
        .bestiary
        .insert(monster.name.clone(), Monster { hp: band.fixed_hp(), ..(**monster).clone() })
        .is_some()
    {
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
    let name = args.get(NAME)?;
    if name.contains(',') || !name.chars().any(char::is_alphabetic) {
        refuse!(
            "An encounter's name comes first, and holds a letter and no comma, as in: encounter ambush 6 goblins"
        );
    }
    let encounter = Encounter::Bands(args.get(FOES)?);
    play.encounters.retain(|old, _| words::fold(old) != words::fold(&name));
    tell!(play, "{name} is prepared: {encounter}. Start it with: fight {name}").secret();
    play.encounters.insert(name, encounter);
    Ok(())
}

fn forget<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let name = args.get(KEPT)?;
    if play.encounters.remove(&name).is_none() && play.bestiary.remove(&name).is_none() {
        refuse!("Nothing called {name} is kept.");
    }
    tell!(play, "{name} is forgotten.").secret();
    Ok(())
}
