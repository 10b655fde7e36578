//! Writes the words that `edit` and `add` need for a change of mind about a character, such as another race or two
//! scores swapped. Each function returns `None` if the words do not describe such a change.

use crate::core::{
    content::Ability,
    engine::prelude::*,
    language::{field_text, quote},
};

/// The key of the score that a word such as "strength" or "STR" names.
pub fn score_called(word: &str) -> Option<&'static str> {
    const NAMES: [&str; 7] =
        ["strength", "intelligence", "wisdom", "constitution", "dexterity", "charisma", "mind"];
    let mut abilities = Ability::ALL.iter().map(|ability| ability.word()).zip(NAMES);
    abilities
        .find(|(key, name)| word.eq_ignore_ascii_case(key) || word.eq_ignore_ascii_case(name))
        .map(|(key, _)| key)
}

/// The spells that a character is known to have, if any. Those that the dice gave for a paper sheet do not count.
pub fn known_book(campaign: &Campaign, id: Id) -> Option<String> {
    let book = field_text(campaign, id, "spells")?;
    (!book.is_empty() && book != campaign.characters.get(&id)?.stand_in_spells).then_some(book)
}

/// Some words as the fields `race=` and `class=`, if each of them names a race or a class.
pub fn race_and_class_fields(campaign: &Campaign, words: &str) -> Option<String> {
    let field = |word: &str| {
        let race = text::find_exact(word, &campaign.library.races).map(|_| "race");
        let key = race.or_else(|| text::find_exact(word, campaign.classes()).map(|_| "class"))?;
        Some(format!("{key}={word}"))
    };
    Some(words.split(' ').map(field).collect::<Option<Vec<_>>>()?.join(" "))
}

/// The fields that give a character the race or the class that some words name, and that move a race's bonuses
/// with it. Returns `None` if the rules would not allow the pair.
pub fn change_of_race_or_class(campaign: &Campaign, id: Id, words: &str) -> Option<String> {
    let character = campaign.characters.get(&id)?;
    let (old_race, old_class) = campaign.rules.race_and_class(campaign, character);
    let race =
        words.split(' ').find_map(|word| text::find_exact(word, &campaign.library.races)).unwrap_or(old_race);
    let class =
        words.split(' ').find_map(|word| text::find_exact(word, campaign.classes())).unwrap_or(old_class);
    campaign.level_cap(race, class)?;
    let mut fields = race_and_class_fields(campaign, words)?;
    // The scores on a paper sheet have the right bonuses already.
    if character.has_stand_in_scores {
        return Some(fields);
    }
    for &ability in campaign.rules.scores() {
        let change = race.adjustment(ability) - old_race.adjustment(ability);
        if change != 0 {
            fields += &format!(" {}={change:+}", ability.word());
        }
    }
    Some(fields)
}

/// The spells in a character's book but one, or `None` if that one is not in it.
pub fn book_without(campaign: &Campaign, id: Id, spell: &str) -> Option<String> {
    let book = field_text(campaign, id, "spells")?;
    let (dropped, kept): (Vec<&str>, Vec<&str>) = book.split(", ").partition(|name| *name == spell);
    (!dropped.is_empty()).then(|| kept.join(", "))
}

/// The fields that swap the two scores that words such as "dex and mind" name. A race's bonus stays where it is.
pub fn swapped_scores(campaign: &Campaign, id: Id, words: &str) -> Option<String> {
    let character = campaign.characters.get(&id)?;
    let (race, _) = campaign.rules.race_and_class(campaign, character);
    let named = words.split([' ', '/']).filter(|word| !matches!(*word, "and" | "with" | "for"));
    let abilities =
        named.map(|word| score_called(word)?.parse::<Ability>().ok()).collect::<Option<Vec<_>>>()?;
    let [first, second] = abilities[..] else { return None };
    let moved = |from: Ability, to: Ability| {
        character.build.scores().get(from) - race.adjustment(from) + race.adjustment(to)
    };
    Some(format!("{first}={} {second}={}", moved(second, first), moved(first, second)))
}

/// What `add` needs to roll a character again under the same name. One who has earned anything is not rolled again.
pub fn description_for_reroll(campaign: &Campaign, id: Id) -> Option<String> {
    let character = campaign.characters.get(&id).filter(|_| campaign.is_player_character(id))?;
    let is_new = field_text(campaign, id, "level").is_some_and(|level| level == "1")
        && field_text(campaign, id, "xp").is_none_or(|xp| xp == "0");
    let (race, class) = campaign.rules.race_and_class(campaign, character);
    let player = if character.player.is_empty() {
        String::new()
    } else {
        format!(" player={}", quote(&character.player))
    };
    is_new.then(|| format!("{} {} {}{player}", quote(&character.name), race.name, class.name))
}
