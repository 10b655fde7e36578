//! Reads the words that describe a character: a race, a class and a name.

use crate::core::{
    engine::prelude::*,
    language::{Rules, reader},
};

const RACE_ALIASES: &[(&str, &[&str])] = &[
    ("elf", &["elven", "elvish", "elfin"]),
    ("dwarf", &["dwarven", "dwarvish", "dwarfish"]),
    ("halfling", &["hobbit"]),
];

reader! {
    ClassId => String, |input| find_class(input.campaign, &input.text), |class, _| class.clone()
}

reader! {
    RaceId => String,
    |input| {
        let rules = input.campaign.rules;
        match race_called(rules, &input.text) {
            Some(race) => Ok(race.to_owned()),
            None => Ok(text::find("race", &input.text, rules.races().iter().copied())?.to_owned()),
        }
    },
    |race, _| race.clone()
}

reader! {
    /// A character's name or a player's, which must not run on over a race or a class.
    PersonName takes many words => String,
    |input| {
        let words: Vec<_> = input.text.split(' ').collect();
        let is_race_or_class = |word: &&str| {
            race_called(input.campaign.rules, word).is_some() || class_called(input.campaign, word).is_some()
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

/// The race that has this whole name, in the singular or the plural.
pub fn race_called(rules: &dyn Rules, typed: &str) -> Option<&'static str> {
    let typed = text::fold(typed);
    let is_alias = |race: &str| {
        RACE_ALIASES
            .iter()
            .any(|(aliased, aliases)| *aliased == race && aliases.iter().any(|name| is_form_of(&typed, name)))
    };
    rules.races().iter().copied().find(|race| is_form_of(&typed, race) || is_alias(race))
}

/// The id of the class with this whole name, singular or plural. An id wins over another class's alias.
pub fn class_called(campaign: &Campaign, typed: &str) -> Option<String> {
    let typed = text::fold(typed);
    let ranked = campaign.rules.classes(campaign).into_iter().filter_map(|names| {
        Some((names.iter().position(|name| is_form_of(&typed, name))?, names.into_iter().next()?))
    });
    ranked.min().map(|(_, id)| id)
}

/// The id of the class that `typed` names in full, or whose id it begins.
pub fn find_class(campaign: &Campaign, typed: &str) -> Result<String, Refusal> {
    let ids = || campaign.rules.classes(campaign).into_iter().filter_map(|names| names.into_iter().next());
    Ok(class_called(campaign, typed).map_or_else(|| text::find("class", typed, ids()), Ok)?)
}
