//! Declares `add`. One function, `create_character`, makes every character, henchman and classed foe, whether
//! they are typed in, rolled at random or led through the wizard.

use super::{
    description::{Description, DescriptionArg},
    fields,
};
use crate::{
    core::{
        content::{Ability, Facet},
        engine::NewCharacter,
        language::{field_text, prelude::*},
        model::Background,
    },
    values::tidy_line,
};

pub const ADD: &str = "add";
const DESCRIPTION: Param<DescriptionArg> =
    Param::phrase("description", "").fields_may_interrupt().labelled("NAME RACE CLASS").optional();

pub fn commands(rules: &dyn Rules) -> Vec<Command> {
    let help = "Add a character. The dice fill in whatever you do not give.";
    vec![
        Command::new(Group::Party, ADD, &[&DESCRIPTION], help, add)
            .taking(fields::slots(rules))
            .key('n', &[(HintContext::Nobody, 0), (HintContext::Character, 0)])
            .hinted_as("new")
            .opens(Opens::NewCharacter)
            .users(Users::Players),
    ]
}

fn add(play: &mut Play, args: &Args) -> Played {
    play.let_offers_lapse();
    let wanted = args.opt(DESCRIPTION)?.unwrap_or_default().with_fields(play.rules, args)?;
    let id = create_character(play, &wanted, args)?;
    if play.fight.is_some() && play.combatant(id).is_none() && !play.by_player {
        let line = format!("join {}", play.typed_name(id));
        tell!(play, "{} is not in the fight. To bring them in, use: {line}", id)
            .topic(Topic::Warning)
            .secret();
    }
    Ok(())
}

/// Why the referee should decide about an `add` that a player has sent, if it is more than a roll of the dice.
pub fn doubt_of_players_add(action: &Action) -> Option<String> {
    const FREE_FIELDS: [&str; 6] = [DESCRIPTION.spec.key, "name", "race", "class", "alignment", "player"];
    let description = action.args.get(DESCRIPTION.spec.key).and_then(|value| value.get::<Description>().ok());
    let Description { race, class, level, .. } = description.unwrap_or_default();
    let is_free = |key: &String| FREE_FIELDS.contains(&key.as_str()) || key.parse::<Facet>().is_ok();
    if level.is_some_and(|level| level.get() > 1) || !action.args.keys().all(is_free) {
        return Some("The new character has figures that the dice did not give.".into());
    }
    let says_what = race.is_some()
        || class.is_some()
        || ["race", "class"].iter().any(|key| action.args.contains_key(*key));
    (!says_what).then(|| "It names no race or class, so it may be only talk.".into())
}

/// Makes a character. The rule set rolls their figures, and then come gear, the fields in `args`, a name, a
/// background and a player. The dice or the wizard fill in whatever was not given.
pub fn create_character(play: &mut Play, wanted: &NewCharacter, args: &Args) -> Played<Id> {
    let name = wanted.name.as_deref().map(|name| play.validate_new_name(name, None)).transpose()?;
    let earlier_rolls = play.throws.len();
    let earlier_events = play.events.len();
    let id = play.rules.create(play, wanted)?;
    // The rule set's remarks follow the news of the character.
    let remarks = play.events.split_off(earlier_events);
    super::starting_gear::outfit(play, id, wanted, args)?;
    // The fields that are left out here have been used already, within the rule set's limits.
    fields::apply(play, id, args, |key| !["name", "race", "class", "level", "signature"].contains(&key))?;
    let name = match name {
        Some(name) => name,
        None => choose_name(play, id)?,
    };
    play.character_mut(id)?.name = name;
    if wanted.is_rolled(play.rules) {
        roll_background(play, id, args)?;
    }
    let ask_for_player =
        |_: &Play| Ask::<String>::new("Who plays them?", [Choice::pass("Skip", "")]).or_typed();
    if let Some(player) = play.guide("player-name", ask_for_player)?.flatten() {
        fields::set_player(play, id, &player)?;
    }
    if wanted.standing != Standing::Foe {
        play.grant_home_record(id);
    }
    let character = play.character(id)?;
    let vitals = character.build.vitals();
    let ac = play.armour_class(id)?;
    let title = play.rules.summary(play, character).title;
    let own_rolls = play.throws.iter().skip(earlier_rolls);
    let rolls = own_rolls.map(|roll| format!("{} {}", roll.prompt, roll.throw)).collect_vec();
    tell!(play, "{} joins: {title}, {} HP, AC {}, {}.", id, vitals.max_hp, ac, character.pack.purse.total())
        .detail(rolls.join(", "))
        .topic(Topic::Newcomer);
    play.events.extend(remarks);
    if wanted.has_typed_hp && wanted.is_rolled(play.rules) && wanted.standing != Standing::Foe {
        mark_stand_in_scores(play, id, wanted)?;
    }
    if wanted.has_typed_hp && wanted.book.is_none() && wanted.signatures.is_none() {
        play.character_mut(id)?.stand_in_spells = field_text(play, id, "spells").unwrap_or_default();
    }
    Ok(id)
}

/// Records that the dice filled in the scores that a paper sheet's line left out, and says how to correct them.
fn mark_stand_in_scores(play: &mut Play, id: Id, wanted: &NewCharacter) -> Played {
    let character = play.character_mut(id)?;
    let scores = character.build.scores();
    let rolled =
        scores.abilities().into_iter().filter(|ability| !wanted.scores.contains_key(ability)).collect_vec();
    let figures =
        listed(rolled.iter().map(|ability| format!("{} {}", ability.label(), scores.get(*ability))), "and");
    character.has_stand_in_scores = true;
    character.has_stand_in_strength = rolled.contains(&Ability::Str);
    let line = format!("edit {} {}=12", play.typed_name(id), rolled.first().copied().unwrap_or_default());
    tell!(play, "The dice gave {figures}. To give the sheet's own, use: {line}").secret();
    Ok(())
}

/// What the lists offer this character for one part of a background.
pub fn background_entries(campaign: &Campaign, id: Id, facet: Facet) -> Result<Vec<String>, Refusal> {
    let (race, class) = campaign.rules.race_and_class(campaign, campaign.character(id)?);
    let for_facet = campaign.library.backgrounds.iter().filter(|table| table.part == facet);
    let tables = for_facet.filter(|table| table.suits(race, class));
    tables.flat_map(|table| &table.entries).map(|entry| tidy_line(entry)).collect()
}

fn roll_background(play: &mut Play, id: Id, args: &Args) -> Played {
    for facet in Background::FACETS.into_iter().filter(|facet| args.raw_value(facet.word()).is_none()) {
        let mut candidates = background_entries(play, id, facet)?;
        // No two characters share an entry while there are others to be had.
        let is_new = |entry: &String| {
            play.characters.values().all(|character| character.background.get(facet) != entry)
        };
        if candidates.iter().any(is_new) {
            candidates.retain(is_new);
        }
        let entry = play.pick_flavour("background", &candidates).unwrap_or_default();
        play.character_mut(id)?.background.set(facet, entry);
    }
    Ok(())
}

/// Returns the spells that a rolled character picks among. One of the party keeps to the spells that the list
/// marks as favourites, if any is offered. A foe may have any.
pub fn preferred_spells(campaign: &Campaign, id: Id, choices: &[Choice<String>]) -> Vec<String> {
    let mut names = Choice::values(choices);
    let is_favourite =
        |name: &String| campaign.library.spells.iter().any(|spell| spell.favourite && spell.name == *name);
    if campaign.is_of_party(id) && names.iter().any(is_favourite) {
        names.retain(is_favourite);
    }
    names
}

/// Builds the `add` action that rolls a whole character, of one class or of any.
pub fn random_character_action(class: Option<&str>) -> Action {
    let description = Description { class: class.map(str::to_owned), ..Description::default() };
    Action::new(ADD).with(DESCRIPTION, &description)
}

/// Picks a free name from the list for the character's race, which the wizard offers to change. A race with no
/// list takes that of the race that it is like, or else that of humans. If every listed name is taken, one of them is given a number.
fn choose_name(play: &mut Play, id: Id) -> Played<String> {
    const SUGGESTIONS: usize = 6;
    let (race, _) = play.rules.race_and_class(play, play.character(id)?);
    let taken = play.taken_names();
    let list_of =
        |race: &str| play.library.names.iter().find(|names| text::fold(&names.race) == text::fold(race));
    let list = race.ids().into_iter().chain([play.library.races[0].name.as_str()]).find_map(list_of);
    let (mut unused, race) = (list.map(|list| list.names.clone()).unwrap_or_default(), race.name.clone());
    let stem = play.rng.pick(&unused).cloned().unwrap_or_else(|| text::capitalised(&race));
    unused.retain(|name| !taken.contains(&text::fold(name)));
    let mut suggestions = Vec::new();
    while !unused.is_empty() && suggestions.len() < SUGGESTIONS {
        let index = play.rng.face(unused.len() as u32) as usize - 1;
        suggestions.push(unused.swap_remove(index));
    }
    let numbered =
        (2..).map(|number| format!("{stem} {number}")).find(|name| !taken.contains(&text::fold(name)));
    let first = suggestions.first().cloned().or(numbered).unwrap_or(stem);
    let first = play.keep_choice("chance-name", first, |name| !taken.contains(&text::fold(name)));
    let ask = |_: &Play| {
        Ask::new("Type a name, or take one", suggestions.into_iter().map(|name| Choice::new(name, "")))
            .or_typed()
    };
    let name = play.guide("chosen-name", ask)?.flatten().unwrap_or(first);
    Ok(play.validate_new_name(&name, Some(id))?)
}
