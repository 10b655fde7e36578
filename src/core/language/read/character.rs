//! Reads the words that describe a character: a race, a class and a name.

use crate::core::{
    content::{Class, Race},
    engine::prelude::*,
    language::reader,
};

reader! {
    ClassId => String, |input| find_class(input.campaign, &input.text), |class, _| class.clone()
}

reader! {
    RaceId => String,
    |input| {
        let by_start = || text::find("race", &input.text, &input.campaign.library.races).map(|race| race.name.clone());
        Ok(race_called(input.campaign, &input.text).map_or_else(by_start, Ok)?)
    },
    |race, _| race.clone()
}

reader! {
    /// A character's name or a player's, which must not run on over a race or a class.
    PersonName takes many words => String,
    |input| {
        let words = input.text.split(' ').collect_vec();
        let is_race_or_class = |word: &&str| {
            race_called(input.campaign, word).is_some() || class_called(input.campaign, word).is_some()
        };
        if !input.quoted && words[1..].iter().any(is_race_or_class) {
            let (key, text) = (input.spec.key, &input.text);
            // The suggested line drops `name=`, or moves the later words in front of any other field.
            let to = if key == "name" {
                text.clone()
            } else {
                format!("{} {key}={}", words[1..].join(" "), words[0])
            };
            let reason = format!("'{text}' holds a race or a class. Put the fields last, or the name in double quotes.");
            return Err(Refusal::Reword { reason, from: format!("{key}={text}"), to });
        }
        Ok(input.text.clone())
    },
    |name, _| name.clone()
}

/// Whether `folded` is this name, in the singular or the plural.
fn is_form_of(folded: &str, name: &str) -> bool {
    let singular = text::fold(name);
    folded == singular
        || folded.strip_suffix('s') == Some(&singular)
        || folded == text::fold(&text::plural(name))
}

/// The id of the entry that has this whole name. Each entry lists its id first, which wins over another's alias.
fn id_called(entries: impl Iterator<Item = Vec<String>>, typed: &str) -> Option<String> {
    let typed = text::fold(typed);
    let ranked = entries.filter_map(|names| {
        Some((names.iter().position(|name| is_form_of(&typed, name))?, names.into_iter().next()?))
    });
    ranked.min().map(|(_, id)| id)
}

/// The id of the race with this whole name, singular or plural.
pub fn race_called(campaign: &Campaign, typed: &str) -> Option<String> {
    let names = |race: &Race| [std::slice::from_ref(&race.name), &race.aliases].concat();
    id_called(campaign.library.races.iter().map(names), typed)
}

/// The id of the class with this whole name, singular or plural. It may be one that nobody can take just now.
pub fn class_called(campaign: &Campaign, typed: &str) -> Option<String> {
    id_called(campaign.library.classes.iter().map(Class::names), typed)
}

/// The id of the class that `typed` names in full, or whose id it begins.
pub fn find_class(campaign: &Campaign, typed: &str) -> Result<String, Refusal> {
    let ids = || campaign.classes().map(|class| class.name.clone());
    Ok(class_called(campaign, typed).map_or_else(|| text::find("class", typed, ids()), Ok)?)
}
