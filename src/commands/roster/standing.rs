//! Who is at the table, who walks in front, and who is gone.

use crate::{commands::treasure::caches, language::prelude::*, model::Pack};

pub const BURY: &str = "bury";
const ANYTHING: Param<Who> = Param::many("who", Among::Anything, "Remove whom?");
const AWAY: Param<Who> = Param::many("who", Among::Away, "Who is back?");
const ORDER: Param<Who> = Param::many("who", Among::Characters, "Who walks in front?").labelled("WHO,WHO...");
const DEAD: Param<Who> = Param::one("who", Among::Dead, "Bury whom?");
const HEIR: Param<Who> = Param::one("heir", Among::Holders, "").after("to").optional();
const BODY: Param<Switch> = Param::field("body");
const CAUSE: Param<String> = Param::field("cause");

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Roster,
            "march",
            &[&ORDER],
            "Put these at the front of the marching order.",
            march,
        ),
        Command::new(
            Group::Roster,
            "absent",
            &[&Param::CHARACTERS],
            "Sit out, and earn nothing, until present again.",
            |play, args| stand(play, args, Standing::Absent),
        ),
        Command::new(
            Group::Roster,
            "present",
            &[&AWAY],
            "Bring back the absent or the retired.",
            |play, args| stand(play, args, Standing::Present),
        ),
        Command::new(
            Group::Roster,
            "retire",
            &[&Param::CHARACTERS],
            "Keep on file, but out of play.",
            |play, args| stand(play, args, Standing::Retired),
        ),
        Command::new(
            Group::Roster,
            BURY,
            &[&DEAD, &HEIR, &BODY, &CAUSE],
            "Move the dead to the graveyard. What was recovered goes to the heir, or the fund.",
            bury,
        ),
        Command::new(
            Group::Roster,
            "remove",
            &[&ANYTHING],
            "Delete a character, a monster or a cache.",
            remove,
        ),
    ]
}

fn march<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let front = args.ids(ORDER);
    let rest = play
        .roster(&[Standing::Present, Standing::Absent])
        .into_iter()
        .map(|(id, _)| id)
        .filter(|id| !front.contains(id));
    for (id, place) in front.iter().copied().chain(rest).zip(0..).collect::<Vec<_>>() {
        play.character_mut(id)?.march = Some(Small::clamped(place));
    }
    tell!(play, "Marching order: {}.", play.party());
    Ok(())
}

fn stand<R: Rules>(play: &mut Play<R>, args: &Args, standing: Standing) -> Played {
    let ids = args.ids(Param::CHARACTERS);
    for &id in ids {
        if let was @ (Standing::Buried | Standing::Foe) = play.character(id)?.standing {
            refuse!(
                "{} is {}{was}, and cannot be {standing}.",
                play.name_of(id),
                if was == Standing::Foe { "a " } else { "" }
            );
        }
    }
    tell!(play, "{} {} {standing}.", ids, if ids.len() > 1 { "are" } else { "is" });
    ids.iter().try_for_each(|id| play.set_standing(*id, standing))
}

fn bury<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(DEAD)?;
    let name = play.name_of(id);
    if play.character(id)?.death.is_none() {
        refuse!("{name} is not one of the party's dead. To take a character out of play, use retire.");
    }
    // A funeral has settled the question already, and so has a death that left no body.
    let death = play.character(id)?.death.as_ref();
    let settled =
        death.filter(|death| death.mourned || !death.body_recovered).map(|death| death.body_recovered);
    let recovered = match args.opt(BODY)?.map(|switch| switch.0).or(settled) {
        Some(recovered) => recovered,
        None => {
            let choices = vec![
                Choice::labelled(true, "yes", "with all that they carried"),
                Choice::labelled(false, "no", "only their stash passes on"),
            ];
            play.offer("recovered", Ask::new("Was the body recovered?", choices))?.unwrap_or(true)
        }
    };
    let mut heirs = play.choices_of(&play.party());
    heirs.push(Choice::pass("The party fund", ""));
    let heir = match args.ids(HEIR).first() {
        Some(heir) => Some(*heir),
        None => play.offer("inherits", Ask::new("Who inherits?", heirs))?,
    };
    let heir = heir.unwrap_or_else(|| play.fund());
    if !play.caches.contains_key(&heir) {
        play.must_be_alive(heir, "inherit")?;
    }

    let character = play.character_mut(id)?;
    if let Some(death) = &mut character.death {
        death.body_recovered = recovered;
        death.cause = args.opt(CAUSE)?.unwrap_or(death.cause.clone());
    }
    // What was carried stays with a body that was left behind.
    let mut lost = if recovered { Pack::default() } else { std::mem::take(&mut character.pack) };
    character.pack.purse.stash.add(std::mem::take(&mut lost.purse.stash))?;
    tell!(
        play,
        "{} goes to the graveyard{}.",
        id,
        if recovered { "" } else { ", though the body was not recovered" }
    );
    caches::hand_over(play, id, heir)?;
    *play.pack_mut(id)? = lost;
    play.set_standing(id, Standing::Buried)?;
    if play.characters.get(&heir).is_some_and(|heir| heir.employment.is_none()) {
        let jobs = play.characters.values_mut().filter_map(|character| character.employment.as_mut());
        jobs.filter(|job| job.employer == id).for_each(|job| job.employer = heir);
    }
    Ok(())
}

fn remove<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let ids = args.ids(ANYTHING);
    if let Some(&id) =
        ids.iter().find(|id| play.followers(**id).iter().any(|follower| !ids.contains(follower)))
    {
        refuse!(
            "{} employs {}. Use dismiss, adopt or hire on them first.",
            play.name_of(id),
            play.names_of(&play.followers(id))
        );
    }
    tell!(play, "Removed: {}.", ids);
    for &id in ids {
        play.withdraw(id)?;
        play.remove(id);
    }
    Ok(())
}
