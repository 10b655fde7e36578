//! Who is at the table, who walks in front, and who is gone.

use crate::{commands::treasure::money, language::prelude::*, model::Pack};

const ANYTHING: Param = Param::many("WHO", Among::Anything, "Remove whom?");
const AWAY: Param = Param::many("WHO", Among::Away, "Who is back?");
const ORDER: Param = Param::many("WHO,WHO...", Among::Characters, "Who walks in front?");
const DEAD: Param = Param::one("WHO", Among::Dead, "Bury whom?");
const HEIR: Param = Param::one("HEIR", Among::Holders, "").after("to").optional();

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Roster,
            "march",
            &[ORDER],
            "Put these at the front of the marching order.",
            march,
        ),
        Command::new(
            Group::Roster,
            "absent",
            &[Param::CHARACTERS],
            "Sit out, and earn nothing, until present again.",
            |play, args| stand(play, args, Standing::Absent),
        ),
        Command::new(
            Group::Roster,
            "present",
            &[AWAY],
            "Bring back the absent or the retired.",
            |play, args| stand(play, args, Standing::Present),
        ),
        Command::new(
            Group::Roster,
            "retire",
            &[Param::CHARACTERS],
            "Keep on file, but out of play.",
            |play, args| stand(play, args, Standing::Retired),
        ),
        Command::new(
            Group::Roster,
            "bury",
            &[DEAD, HEIR],
            "Move the dead to the graveyard. What was recovered goes to the heir, or the fund.",
            bury,
        )
        .fields(["body", "cause"]),
        Command::new(
            Group::Roster,
            "remove",
            &[ANYTHING],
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

impl<R: Rules> Play<R> {
    /// Anyone who is no longer present also leaves the fight.
    pub fn set_standing(&mut self, id: Id, standing: Standing) -> Played {
        self.character_mut(id)?.standing = standing;
        if standing == Standing::Present { Ok(()) } else { self.withdraw(id) }
    }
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
        play.set_standing(id, standing)?;
    }
    tell!(play, "{} {} {standing}.", ids, if ids.len() > 1 { "are" } else { "is" });
    Ok(())
}

fn bury<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(DEAD)?;
    let name = play.name_of(id);
    if play.character(id)?.death.is_none() {
        refuse!("{name} is not one of the party's dead. To take a character out of play, use retire.");
    }
    let recovered = match args.field::<Switch>("body")? {
        Some(switch) => switch.0,
        None => {
            let choices = vec![
                Choice::new("yes", "with all that they carried"),
                Choice::new("no", "only their stash passes on"),
            ];
            play.offer("Was the body recovered?", choices, false)?.is_none_or(|answer| answer == "yes")
        }
    };
    let mut heirs = play.choices_among(&play.party(), false);
    heirs.push(Choice::pass("The party fund", ""));
    let heir = match args.ids(HEIR).first() {
        Some(heir) => Some(*heir),
        None => play
            .offer("Who inherits?", heirs, false)?
            .map(|heir| play.who(&heir, Among::Holders))
            .transpose()?
            .and_then(|ids| ids.first().copied()),
    };
    let heir = heir.unwrap_or_else(|| play.fund());
    if !play.caches.contains_key(&heir) {
        play.must_be_alive(heir, "inherit")?;
    }

    let character = play.character_mut(id)?;
    if let Some(death) = &mut character.death {
        death.body_recovered = recovered;
        death.cause = args.field_text("cause").map_or(death.cause.clone(), str::to_owned);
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
    money::hand_over(play, id, heir)?;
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
