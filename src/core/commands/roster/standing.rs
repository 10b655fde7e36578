//! Declares `march`, `absent`, `present`, `retire`, `bury` and `remove`, which set the marching order and say
//! who is in play.

use crate::core::{commands::treasure::caches, language::prelude::*, model::Pack};

pub const BURY: &str = "bury";
const ANYTHING: Param<Who> = Param::many("who", Among::Anything, "Remove whom?");
const AWAY: Param<Who> = Param::many("who", Among::Away, "Who is back?");
const ORDER: Param<Who> = Param::many("who", Among::Characters, "Who walks in front?").labelled("WHO,WHO...");
const DEAD: Param<Who> = Param::one("who", Among::Dead, "Bury whom?");
const HEIR: Param<Who> = Param::one("heir", Among::Holders, "").introduced_by("to").optional();
const BODY: Param<Switch> = Param::field("body");
const CAUSE: Param<String> = Param::field("cause");

pub fn commands() -> Vec<Command> {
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
            absent,
        ),
        Command::new(Group::Roster, "present", &[&AWAY], "Bring back the absent or the retired.", present),
        Command::new(
            Group::Roster,
            "retire",
            &[&Param::CHARACTERS],
            "Keep on file, but out of play.",
            retire,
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

fn march(play: &mut Play, args: &Args) -> Played {
    let front = args.ids(ORDER);
    let roster = play.roster(&[Standing::Present, Standing::Absent]);
    let mut order = front.to_vec();
    order.extend(roster.into_iter().map(|(id, _)| id).filter(|id| !front.contains(id)));
    for (id, place) in order.into_iter().zip(0..) {
        play.character_mut(id)?.march = Some(Small::clamped(place));
    }
    tell!(play, "Marching order: {}.", play.party());
    Ok(())
}

fn absent(play: &mut Play, args: &Args) -> Played {
    change_standing(play, args, Standing::Absent)
}

fn present(play: &mut Play, args: &Args) -> Played {
    change_standing(play, args, Standing::Present)
}

fn retire(play: &mut Play, args: &Args) -> Played {
    change_standing(play, args, Standing::Retired)
}

fn change_standing(play: &mut Play, args: &Args, standing: Standing) -> Played {
    let ids = args.ids(Param::CHARACTERS);
    for &id in ids {
        if let was @ (Standing::Buried | Standing::Foe) = play.character(id)?.standing {
            let article = if was == Standing::Foe { "a " } else { "" };
            refuse!("{} is {article}{was}, and cannot be {standing}.", play.name_of(id));
        }
    }
    tell!(play, "{} {} {standing}.", ids, if ids.len() > 1 { "are" } else { "is" });
    for &id in ids {
        play.set_standing(id, standing)?;
    }
    Ok(())
}

fn bury(play: &mut Play, args: &Args) -> Played {
    let id = args.id(DEAD)?;
    let name = play.name_of(id);
    let Some(death) = &play.character(id)?.death else {
        refuse!("{name} is not one of the party's dead. To take a character out of play, use retire.");
    };
    // A funeral has settled whether the body was recovered, and so has a death that left no body.
    let settled = (death.mourned || !death.body_recovered).then_some(death.body_recovered);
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
    let heir = choose_heir(play, args)?;

    let character = play.character_mut(id)?;
    if let Some(death) = &mut character.death {
        death.body_recovered = recovered;
        death.cause = args.opt(CAUSE)?.unwrap_or(death.cause.clone());
    }
    // What was carried stays with a body that was left behind. The stash is in town, and always passes on.
    let mut lost = if recovered { Pack::default() } else { std::mem::take(&mut character.pack) };
    character.pack.purse.stash.add(std::mem::take(&mut lost.purse.stash))?;
    let caveat = if recovered { "" } else { ", though the body was not recovered" };
    tell!(play, "{} goes to the graveyard{caveat}.", id);
    caches::move_whole_pack(play, id, heir)?;
    *play.pack_mut(id)? = lost;
    play.set_standing(id, Standing::Buried)?;
    // An heir who is a player's character also takes over the dead character's employees.
    if play.characters.get(&heir).is_some_and(|heir| heir.employment.is_none()) {
        for employment in play.characters.values_mut().filter_map(|character| character.employment.as_mut()) {
            if employment.employer == id {
                employment.employer = heir;
            }
        }
    }
    Ok(())
}

/// Returns the named heir, or the one that the referee picks, or else the party fund.
fn choose_heir(play: &mut Play, args: &Args) -> Played<Id> {
    let mut heir = args.ids(HEIR).first().copied();
    if heir.is_none() {
        let mut choices = play.choices_of(&play.party());
        choices.push(Choice::pass("The party fund", ""));
        heir = play.offer("inherits", Ask::new("Who inherits?", choices))?;
    }
    let heir = heir.unwrap_or_else(|| play.fund());
    if !play.caches.contains_key(&heir) {
        play.must_be_alive(heir, "inherit")?;
    }
    Ok(heir)
}

fn remove(play: &mut Play, args: &Args) -> Played {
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
    // A dead or retired follower may come back, and must not then serve someone who is gone.
    for follower in play.characters.keys().copied().collect_vec() {
        if play.characters[&follower].employment.as_ref().is_some_and(|job| ids.contains(&job.employer)) {
            play.character_mut(follower)?.employment = None;
        }
    }
    Ok(())
}
