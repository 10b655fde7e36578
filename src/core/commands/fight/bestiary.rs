//! Declares `monster`, `encounter` and `forget`, which keep the referee's prepared foes in the campaign.

use crate::{
    core::{
        content::{FoeGroup, FoeKind, Monster},
        language::{ArgInput, NewMonster, NewName, prelude::*, read_foe_groups, reader},
        model::Encounter,
    },
    text::Named,
};

const MONSTER: Param<NewMonster> =
    Param::text("monster", "Its name and figures, as in: Cave Thing hd=3 ac=14")
        .labelled("NAME hd=N ac=N...");
const NAME: Param<NewName> = Param::new("name", Shape::Word, "What is the encounter called?");
const FOES: Param<EncounterFoesArg> = Param::text("foes", "Which foes? As in: 6 goblins, ogre");
const PREPARED_NAME: Param<PreparedNameArg> = Param::listed("name", "Forget which?");

reader! { EncounterFoesArg => Vec<FoeGroup>, read_encounter_foes, |groups, _| Encounter::Groups(groups.clone()).to_string() }

/// Reads an encounter's foes. It refuses `encounter Room 4 crab spider`, where the 4 may be the room's.
fn read_encounter_foes(input: &mut ArgInput) -> Result<Vec<FoeGroup>, Refusal> {
    const PLACE_WORDS: &[&str] =
        &["room", "area", "cave", "cell", "chamber", "level", "hex", "location", "encounter"];
    let groups = read_foe_groups(input.campaign, &input.text, &mut input.args.remarks)?;
    let name = input.args.opt(NAME)?.unwrap_or_default();
    // A plural after the number, as in `Room 4 goblins`, shows that the number is a count.
    if text::has_word(&name, PLACE_WORDS)
        && let Some((number, rest)) = input.text.split_once(' ')
        && number.parse::<Amount>().is_ok()
        && let Some(first) = groups.first()
        && !rest.contains(&text::plural(first.kind.name()).to_lowercase())
    {
        return Err(Refusal::Reword {
            reason: format!(
                "The {number} could be part of the name, or a count. Put the name in double quotes."
            ),
            from: format!("{name} {number}"),
            to: format!("\"{name} {number}\""),
        });
    }
    Ok(groups)
}

fn prepared_names(campaign: &Campaign) -> impl Iterator<Item = &String> {
    campaign.encounters.keys().chain(campaign.bestiary.keys())
}

reader! {
    /// Reads the name of a prepared encounter, or of a monster in the campaign's bestiary.
    PreparedNameArg => String,
    |input| Ok(text::find("encounter or kept monster", &input.text, prepared_names(input.campaign))?.clone()),
    |name, _| name.clone()
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Fight,
            "monster",
            &[&MONSTER],
            "Keep a new monster in the campaign's bestiary.",
            monster,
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
            &[&PREPARED_NAME],
            "Delete a prepared encounter, or a monster from the bestiary.",
            forget,
        )
        .suggest(PREPARED_NAME, |campaign, _| {
            prepared_names(campaign).map(|name| Choice::new(name.clone(), "")).collect_vec()
        }),
    ]
}

fn monster(play: &mut Play, args: &Args) -> Played {
    add_to_bestiary(play, &args.get(MONSTER)?)
}

/// Saves a group's monster in the campaign's bestiary, in place of any of the same name.
pub fn add_to_bestiary(play: &mut Play, group: &FoeGroup) -> Played {
    let FoeKind::Monster(monster) = &group.kind else {
        refuse!("Only a monster with hd= can be kept in the bestiary.")
    };
    let saved = Monster { hp: group.fixed_hp(), ..(**monster).clone() };
    let replaced = play.bestiary.insert(monster.name.clone(), saved);
    let verb = if replaced.is_some() { "changed" } else { "kept" };
    let hit_dice = play.rules.hit_dice(monster);
    tell!(play, "{} is {verb} in the bestiary: HD {}, AC {}.", monster.name, hit_dice, monster.ac).secret();
    Ok(())
}

fn encounter(play: &mut Play, args: &Args) -> Played {
    let name = args.get(NAME)?;
    if matches!(name.to_lowercase().as_str(), "with" | "against")
        || name.contains(',')
        || !name.chars().any(char::is_alphabetic)
    {
        refuse!(
            "An encounter's name comes first, and holds a letter and no comma, as in: encounter ambush 6 goblins"
        );
    }
    let encounter = Encounter::Groups(args.get(FOES)?);
    play.encounters.retain(|old, _| text::fold(old) != text::fold(&name));
    tell!(play, "{name} is prepared: {encounter}. Start it with: fight {name}").secret();
    play.encounters.insert(name, encounter);
    Ok(())
}

fn forget(play: &mut Play, args: &Args) -> Played {
    let name = args.get(PREPARED_NAME)?;
    if play.encounters.remove(&name).is_none() && play.bestiary.remove(&name).is_none() {
        refuse!("Nothing called {name} is kept.");
    }
    tell!(play, "{name} is forgotten.").secret();
    Ok(())
}
