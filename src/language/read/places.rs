//! The places and tables of the referee's own files.

use super::plain::reader;
use crate::{
    content::{Keyed, PlaceName, TableName, Tabled},
    engine::prelude::*,
    reader::plain_id,
    words::{self, Miss, Named},
};

const PLACE_WORDS: &[&str] = &["room", "area", "place", "hex", "location"];
const NO_ADVENTURE: &str = "Bring a file in with tenfoot import FILE, or press + on the screen.";

reader! {
    /// By its number or its title.
    Place => PlaceName,
    |reading| Ok(find_place(reading.campaign, &reading.text)?.name()),
    |name, campaign| write_place(name, campaign)
}

reader! {
    OwnTable => TableName,
    |reading| Ok(find_table(reading.campaign, &reading.text)?.name()),
    |name, _| name.table.clone()
}

struct Called<T> {
    name: String,
    aliases: Vec<String>,
    thing: T,
}

impl<T> Named for Called<T> {
    fn name(&self) -> &str {
        &self.name
    }

    fn aliases(&self) -> &[String] {
        &self.aliases
    }
}

/// With its section, if its number is not enough.
fn write_place<R: Rules>(name: &PlaceName, campaign: &Campaign<R>) -> String {
    let is_enough = find_place(campaign, &name.id).is_ok_and(|found| found.name() == *name);
    crate::language::line::quote_list(&if is_enough {
        name.to_string()
    } else {
        format!("{}: {name}", name.section)
    })
}

/// Of several that fit, those of the party's own level, or else of its file.
fn nearest<T: Copy, R: Rules>(
    campaign: &Campaign<R>,
    mut found: Vec<T>,
    whereabouts: impl Fn(T) -> (String, String),
) -> Vec<T> {
    let here = campaign.here().map(Keyed::name);
    let distance = |one: &T| {
        let (file, section) = whereabouts(*one);
        here.as_ref().map(|here| (here.file != file, here.section != section))
    };
    let least = found.iter().map(distance).min();
    found.retain(|one| Some(distance(one)) == least);
    found
}

fn find_place<'a, R: Rules>(campaign: &'a Campaign<R>, typed: &str) -> Result<Keyed<'a>, Refusal> {
    let all: Vec<_> = campaign.binder.places().collect();
    if all.is_empty() {
        refuse!("The campaign has no places yet. {NO_ADVENTURE}");
    }
    if let Some(here) = campaign.here().filter(|_| words::fold(typed) == "here") {
        return Ok(here);
    }
    let bare = words::without(words::without(typed, &["the", "to", "into"]), PLACE_WORDS);
    let (id, whole) = (plain_id(bare), words::fold(typed));
    // "Level 2 4" and "2 4" are place 4 of Level 2.
    let (level, last) = bare
        .rsplit_once(' ')
        .map_or((String::new(), None), |(level, last)| (words::fold(level), Some(plain_id(last))));
    let level = PLACE_WORDS.iter().fold(level.as_str(), |level, word| level.trim_end_matches(word));
    let is_on_level = |one: &Keyed| {
        let section = words::fold(one.section());
        let is_called = level.len() > 2 && !level.contains(|c: char| c.is_ascii_digit());
        if is_called && (section.contains(level) || words::fold(&one.adventure.file).starts_with(level)) {
            return true;
        }
        let numbered = [level.to_owned(), format!("level{level}")];
        numbered
            .iter()
            .filter_map(|level| section.strip_prefix(level))
            .any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let tests: [&dyn Fn(&Keyed) -> bool; 4] = [
        &|one| plain_id(&one.place().id) == id,
        &|one| {
            [one.name().to_string(), format!("{}: {}", one.section(), one.name())]
                .iter()
                .any(|label| words::fold(label) == whole)
        },
        &|one| last.as_ref() == Some(&plain_id(&one.place().id)) && is_on_level(one),
        &|one| [typed, bare].iter().any(|typed| words::fold(&one.place().title) == words::fold(typed)),
    ];
    let fitting = tests
        .iter()
        .map(|test| all.iter().copied().filter(test).collect::<Vec<_>>())
        .find(|found| !found.is_empty());
    let label = |one: &Keyed| format!("{}: {}", one.section(), one.name());
    match &nearest(campaign, fitting.unwrap_or_default(), |one| {
        (one.adventure.file.clone(), one.section().to_owned())
    })[..]
    {
        [only] => Ok(*only),
        [] if !bare.contains(char::is_alphabetic) => {
            refuse!("No place is numbered {}.", words::excerpt(bare))
        }
        [] => {
            let called = all.iter().map(|one| Called {
                name: one.name().to_string(),
                aliases: vec![one.place().title.clone()],
                thing: *one,
            });
            Ok(words::find("place", bare, called)?.thing)
        }
        several => Err(Miss::Ambiguous {
            typed: words::excerpt(typed),
            candidates: several.iter().take(8).map(label).collect(),
        }
        .into()),
    }
}

/// The place that `here` or `area 4` means, among foes.
pub(super) fn place_of_foes<'a, R: Rules>(
    campaign: &'a Campaign<R>,
    typed: &str,
) -> Result<Option<Keyed<'a>>, Refusal> {
    if words::fold(typed) == "here" {
        return campaign.here().map(Some).ok_or_else(|| nowhere(campaign));
    }
    let is_place = typed.starts_with('#')
        || typed.split_once(' ').is_some_and(|(first, _)| words::has_word(first, PLACE_WORDS));
    // A prepared encounter may begin so too.
    let is_prepared = || words::find("", typed, campaign.encounters.keys()).is_ok();
    let is_place =
        is_place && !typed.contains('=') && !campaign.binder.adventures().is_empty() && !is_prepared();
    is_place.then(|| find_place(campaign, typed)).transpose()
}

/// Why the party has no place.
pub fn nowhere<R: Rules>(campaign: &Campaign<R>) -> Refusal {
    Refusal::Rule(match &campaign.exploration.here {
        Some(name) => format!("{name} is no longer in the adventure. Use enter."),
        None if campaign.binder.adventures().is_empty() => {
            format!("The party is in no place. {NO_ADVENTURE}")
        }
        None => "The party is in no place. Use enter first.".into(),
    })
}

pub fn find_table<'a, R: Rules>(campaign: &'a Campaign<R>, typed: &str) -> Result<Tabled<'a>, Refusal> {
    let typed = words::without(typed, &["on", "the", "for"]);
    let called = |qualified: bool| {
        campaign.binder.tables().map(move |one| {
            let TableName { section, table, .. } = one.name();
            let aliases = one.table().aliases.iter().cloned().chain([format!("{table} table")]).collect();
            if qualified {
                Called { name: format!("{section}: {table}"), aliases: Vec::new(), thing: one }
            } else {
                Called { name: table, aliases, thing: one }
            }
        })
    };
    if called(false).next().is_none() {
        refuse!("The campaign has no tables yet. {NO_ADVENTURE}");
    }
    let found = match words::find("table", typed, called(false)) {
        Err(miss @ Miss::Unknown { .. }) => {
            return Ok(words::find("table", typed, called(true)).map_err(|_| miss)?.thing);
        }
        Err(Miss::Ambiguous { candidates, .. }) if words::distinct(candidates.clone()).len() == 1 => {
            candidates[0].clone()
        }
        found => found?.name,
    };
    let namesakes = called(false).filter(|one| one.name == found).map(|one| one.thing).collect();
    match &nearest(campaign, namesakes, |one| (one.adventure.file.clone(), one.name().section))[..] {
        [first, rest @ ..] if rest.iter().all(|other| other.name() == first.name()) => Ok(*first),
        several => {
            let candidates =
                several.iter().take(8).map(|one| format!("{}: {found}", one.name().section)).collect();
            Err(Miss::Ambiguous { typed: words::excerpt(typed), candidates }.into())
        }
    }
}
