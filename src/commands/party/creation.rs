//! `add`: one path makes every character, whether typed in, rolled at random or led by the wizard.

use super::{
    description::{Described, Description},
    fields::{self},
};
use crate::{
    content::{Facet, tidy_line},
    engine::{BASKET, Guidance, NewCharacter},
    language::prelude::*,
    model::Background,
};

pub const ADD: &str = "add";
pub const DESCRIPTION: Param<Described> =
    Param::phrase("description", "").scattered().labelled("NAME RACE CLASS").optional();

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    let add = |play: &mut Play<R>, args: &Args| {
        play.let_offers_lapse();
        let id = roll_up(play, &args.opt(DESCRIPTION)?.unwrap_or_default().with_fields::<R>(args)?, args)?;
        if play.fight.is_some() && play.combatant(id).is_none() && !play.by_player {
            let line = format!("join {}", play.typed_name(id));
            tell!(play, "{} is not in the fight. To bring them in, use: {line}", id)
                .topic(Topic::Warning)
                .secret();
        }
        Ok(())
    };
    let help = "Add a character. The dice fill in whatever you do not give.";
    vec![
        Command::new(Group::Party, ADD, &[&DESCRIPTION], help, add)
            .taking(fields::slots())
            .key('n', &[(Spot::Nobody, 0), (Spot::Character, 0)])
            .hinted_as("new")
            .opens(Opens::NewCharacter)
            .users(Users::Table),
    ]
}

pub fn roll_up<R: Vocabulary>(play: &mut Play<R>, wanted: &NewCharacter, args: &Args) -> Played<Id> {
    let name = wanted.name.as_deref().map(|name| play.free_name(name, None)).transpose()?;
    let thrown = play.throws.len();
    let id = R::create(play, wanted)?;

    super::outfit::outfit(play, id, wanted, args)?;
    // The rule set has used these already, within its limits.
    fields::apply(play, id, args, |key| !["name", "race", "class", "level", "signature"].contains(&key))?;
    let name = match name {
        Some(name) => name,
        None => choose_name(play, id)?,
    };
    play.character_mut(id)?.name = name;
    if wanted.is_rolled::<R>() {
        roll_background(play, id, args)?;
    }
    if let Some(player) = play
        .guide("player-name", |_| {
            Ask::<String>::new("Who plays them?", [Choice::pass("Skip", "")]).or_typed()
        })?
        .flatten()
    {
        fields::set_player(play, id, &player)?;
    }
    if wanted.standing != Standing::Foe {
        play.grant_passport(id);
    }
    let character = play.character(id)?;
    let (vitals, ac) = (character.build.vitals(), play.creature(id)?.armour_class());
    let title = R::summary(play, character).title;
    let rolls: Vec<_> =
        play.throws.iter().skip(thrown).map(|roll| format!("{} {}", roll.why, roll.throw)).collect();
    tell!(play, "{} joins: {title}, {} HP, AC {}, {}.", id, vitals.max_hp, ac, character.pack.purse.total())
        .detail(rolls.join(", "))
        .topic(Topic::Newcomer);
    Ok(id)
}

/// What the lists offer this character for one part of a background.
pub fn entries<R: Rules>(campaign: &Campaign<R>, id: Id, facet: Facet) -> Result<Vec<String>, Refusal> {
    let who = R::summary(campaign, campaign.character(id)?);
    let tables = campaign
        .library
        .backgrounds
        .iter()
        .filter(|table| table.part == facet && table.suits(who.race, &who.class));
    tables.flat_map(|table| &table.entries).map(|entry| tidy_line(entry)).collect()
}

fn roll_background<R: Rules>(play: &mut Play<R>, id: Id, args: &Args) -> Played {
    for facet in Background::FACETS.into_iter().filter(|facet| args.thing(facet.word()).is_none()) {
        let mut open = entries(play, id, facet)?;
        // Nobody shares one with a companion while there are others to be had.
        let is_new = |entry: &String| play.characters.values().all(|one| one.background.get(facet) != entry);
        if open.iter().any(is_new) {
            open.retain(is_new);
        }
        let entry = play.fancy("background", &open).unwrap_or_default();
        play.character_mut(id)?.background.set(facet, entry);
    }
    Ok(())
}

/// Spells that get cast come first, where a rolled character has the choice. A foe has any.
pub fn favoured<R: Rules>(campaign: &Campaign<R>, id: Id, choices: &[Choice<String>]) -> Vec<String> {
    let mut names = Choice::things(choices);
    let is_favourite =
        |name: &String| campaign.library.spells.iter().any(|spell| spell.favourite && spell.name == *name);
    if campaign.is_of_party(id) && names.iter().any(is_favourite) {
        names.retain(is_favourite);
    }
    names
}

/// Rolls a finished character, of one class or of any.
pub fn finished(class: Option<&str>) -> Action {
    let description = Description { class: class.map(str::to_owned), ..Description::default() };
    Action::new(ADD).with(DESCRIPTION, &description)
}

/// The steps that follow a rule set's own.
pub const GUIDANCE: &[Guidance] = &[
    Guidance {
        step: Some("Gear"),
        keys: &["starting-gold", "outfit", BASKET],
        text: "You start with 3d6 × 10 gold pieces (gp). Buy armour first if your class may wear it, then a weapon, then light, food and a sack for treasure. A kit does all that for you, and you can shop again at any time.",
    },
    Guidance {
        step: Some("Name"),
        keys: &["chosen-name", "player-name"],
        text: "Name the character, and then say who plays them. A short name is quicker at the table, and both can be changed later.",
    },
];

fn choose_name<R: Vocabulary>(play: &mut Play<R>, id: Id) -> Played<String> {
    const SUGGESTIONS: usize = 6;
    let race = R::summary(play, play.character(id)?).race;
    let taken = play.taken_names();
    let listed = play
        .library
        .names
        .iter()
        .filter(|names| words::fold(&names.race) == race)
        .flat_map(|names| &names.names);
    let mut stock: Vec<String> = listed.cloned().collect();
    let stem = play.rng.pick(&stock).cloned().unwrap_or_else(|| words::capitalised(race));
    stock.retain(|name| !taken.contains(&words::fold(name)));
    let mut suggestions = Vec::new();
    while !stock.is_empty() && suggestions.len() < SUGGESTIONS {
        let index = play.rng.face(stock.len() as u32) as usize - 1;
        suggestions.push(stock.swap_remove(index));
    }
    let numbered =
        (2..).map(|number| format!("{stem} {number}")).find(|name| !taken.contains(&words::fold(name)));
    let first = suggestions.first().cloned().or(numbered).unwrap_or(stem);
    let first = play.keep_choice("chance-name", first, |name| !taken.contains(&words::fold(name)));
    let ask = |_: &Play<R>| {
        Ask::new("Type a name, or take one", suggestions.into_iter().map(|name| Choice::new(name, "")))
            .or_typed()
    };
    let name = play.guide("chosen-name", ask)?.flatten().unwrap_or(first);
    Ok(play.free_name(&name, Some(id))?)
}
