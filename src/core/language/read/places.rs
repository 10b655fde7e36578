//! Finds the places and random tables of the referee's adventure files by name.
//!
//! Numbers and names repeat between levels and files. Of several that fit, those nearest the party are meant: on
//! its own level, or else in its file.

use super::basic::reader;
use crate::{
    adventure::{PlaceName, PlaceRef, TableName, TableRef, reader::plain_id},
    core::{engine::prelude::*, language::quote_list_entry},
    text::{self, LookupError, Named},
};

const PLACE_WORDS: &[&str] = &["room", "area", "place", "hex", "location"];
const HOW_TO_IMPORT: &str = "Bring a file in with tenfoot import FILE, or press + on the screen.";

reader! {
    /// Reads a place by its number or its title, or `here`.
    Place => PlaceName,
    |input| Ok(find_place(input.campaign, &input.text)?.name()),
    |name, campaign| write_place(name, campaign)
}

reader! {
    /// Reads the name of a random table in the referee's files.
    RandomTableArg => TableName,
    |input| Ok(find_table(input.campaign, &input.text)?.name()),
    |name, _| name.table.clone()
}

/// A place or a table with the names that `text::find` should match it by.
struct Aliased<T> {
    name: String,
    aliases: Vec<String>,
    target: T,
}

impl<T> Named for Aliased<T> {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

/// Writes a place's name, with its section if the number alone would find another place.
fn write_place(name: &PlaceName, campaign: &Campaign) -> String {
    let is_enough = find_place(campaign, &name.id).is_ok_and(|found| found.name() == *name);
    quote_list_entry(&if is_enough { name.to_string() } else { format!("{}: {name}", name.section) })
}

/// Keeps those of `found` that are on the party's level, or else those in its file, or else all.
fn nearest<T: Copy>(
    campaign: &Campaign,
    mut found: Vec<T>,
    file_and_section: impl Fn(T) -> (String, String),
) -> Vec<T> {
    let here = campaign.here().map(PlaceRef::name);
    let distance = |candidate: &T| {
        let (file, section) = file_and_section(*candidate);
        here.as_ref().map(|here| (here.file != file, here.section != section))
    };
    let least = found.iter().map(distance).min();
    found.retain(|candidate| Some(distance(candidate)) == least);
    found
}

/// Whether a place is on the folded `level`: a level's number, or part of a section's or a file's name.
fn is_on_level(place: &PlaceRef, level: &str) -> bool {
    let section = text::fold(place.section());
    let is_name = level.len() > 2 && !level.contains(|c: char| c.is_ascii_digit());
    if is_name && (section.contains(level) || text::fold(&place.adventure.file).starts_with(level)) {
        return true;
    }
    let numbered = [level.to_owned(), format!("level{level}")];
    numbered
        .iter()
        .filter_map(|level| section.strip_prefix(level))
        .any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn find_place<'a>(campaign: &'a Campaign, typed: &str) -> Result<PlaceRef<'a>, Refusal> {
    let all: Vec<_> = campaign.adventures.places().collect();
    if all.is_empty() {
        refuse!("The campaign has no places yet. {HOW_TO_IMPORT}");
    }
    if let Some(here) = campaign.here()
        && text::fold(typed) == "here"
    {
        return Ok(here);
    }
    let bare = text::without_leading(text::without_leading(typed, &["the", "to", "into"]), PLACE_WORDS);
    let (id, whole) = (plain_id(bare), text::fold(typed));
    // "Level 2 4" and "2 4" are place 4 of Level 2.
    let (level, last) = bare
        .rsplit_once(' ')
        .map_or((String::new(), None), |(level, last)| (text::fold(level), Some(plain_id(last))));
    let level = PLACE_WORDS.iter().fold(level.as_str(), |level, word| level.trim_end_matches(word));
    let label = |place: &PlaceRef| format!("{}: {}", place.section(), place.name());
    // The first of these tests that any place passes decides.
    let tests: [&dyn Fn(&PlaceRef) -> bool; 4] = [
        &|place| plain_id(&place.place().id) == id,
        &|place| [place.name().to_string(), label(place)].iter().any(|label| text::fold(label) == whole),
        &|place| last.as_ref() == Some(&plain_id(&place.place().id)) && is_on_level(place, level),
        &|place| [typed, bare].iter().any(|typed| text::fold(&place.place().title) == text::fold(typed)),
    ];
    let fitting = tests
        .iter()
        .map(|test| all.iter().copied().filter(test).collect::<Vec<_>>())
        .find(|found| !found.is_empty());
    let file_and_section = |place: PlaceRef| (place.adventure.file.clone(), place.section().to_owned());
    match &nearest(campaign, fitting.unwrap_or_default(), file_and_section)[..] {
        [only] => Ok(*only),
        [] if !bare.contains(char::is_alphabetic) => {
            refuse!("No place is numbered {}.", text::excerpt(bare))
        }
        [] => {
            let named = all.iter().map(|place| Aliased {
                name: place.name().to_string(),
                aliases: vec![place.place().title.clone()],
                target: *place,
            });
            Ok(text::find("place", bare, named)?.target)
        }
        several => Err(LookupError::ambiguous(typed, several.iter().map(label)).into()),
    }
}

/// The place that `here` or `area 4` means in a list of foes, if `typed` looks like a place.
pub(super) fn place_of_foes<'a>(
    campaign: &'a Campaign,
    typed: &str,
) -> Result<Option<PlaceRef<'a>>, Refusal> {
    if text::fold(typed) == "here" {
        return campaign.here().map(Some).ok_or_else(|| no_place_refusal(campaign));
    }
    let is_place = typed.starts_with('#')
        || typed.split_once(' ').is_some_and(|(first, _)| text::has_word(first, PLACE_WORDS));
    // The name of a prepared encounter may begin with such a word too.
    let is_encounter = || text::find("", typed, campaign.encounters.keys()).is_ok();
    if !is_place || typed.contains('=') || campaign.adventures.adventures().is_empty() || is_encounter() {
        return Ok(None);
    }
    find_place(campaign, typed).map(Some)
}

/// The refusal for a command that needs the party to be in a place, which says why it is in none.
pub fn no_place_refusal(campaign: &Campaign) -> Refusal {
    Refusal::Rule(match &campaign.exploration.here {
        Some(name) => format!("{name} is no longer in the adventure. Use enter."),
        None if campaign.adventures.adventures().is_empty() => {
            format!("The party is in no place. {HOW_TO_IMPORT}")
        }
        None => "The party is in no place. Use enter first.".into(),
    })
}

/// Finds a table by its name or an alias, or else by `section: name`.
pub fn find_table<'a>(campaign: &'a Campaign, typed: &str) -> Result<TableRef<'a>, Refusal> {
    let typed = text::without_leading(typed, &["on", "the", "for"]);
    let named = |with_section: bool| {
        campaign.adventures.tables().map(move |table_ref| {
            let TableName { section, table, .. } = table_ref.name();
            let aliases =
                table_ref.table().aliases.iter().cloned().chain([format!("{table} table")]).collect();
            if with_section {
                Aliased { name: format!("{section}: {table}"), aliases: Vec::new(), target: table_ref }
            } else {
                Aliased { name: table, aliases, target: table_ref }
            }
        })
    };
    let (by_name, by_section_and_name) = (|| named(false), || named(true));
    if by_name().next().is_none() {
        refuse!("The campaign has no tables yet. {HOW_TO_IMPORT}");
    }
    let found = match text::find("table", typed, by_name()) {
        Err(miss @ LookupError::Unknown { .. }) => {
            return Ok(text::find("table", typed, by_section_and_name()).map_err(|_| miss)?.target);
        }
        // Several tables have this one name, and the nearest is chosen below.
        Err(LookupError::Ambiguous { candidates, .. }) if text::distinct(candidates.clone()).len() == 1 => {
            candidates[0].clone()
        }
        found => found?.name,
    };
    let namesakes =
        by_name().filter(|table_ref| table_ref.name == found).map(|table_ref| table_ref.target).collect();
    match &nearest(campaign, namesakes, |table_ref| {
        (table_ref.adventure.file.clone(), table_ref.name().section)
    })[..]
    {
        [first, rest @ ..] if rest.iter().all(|other| other.name() == first.name()) => Ok(*first),
        several => {
            let label = |table_ref: &TableRef| format!("{}: {found}", table_ref.name().section);
            Err(LookupError::ambiguous(typed, several.iter().map(label)).into())
        }
    }
}
