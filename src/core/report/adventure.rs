//! The referee's adventure files for the screen: a table of contents, and a page for each part. A page has
//! the text as written, with links on the foes, treasure, tables and places in it.

use std::ops::Range;

use crate::{
    adventure::{
        Adventure, PlaceName, PlaceRef, TableRef,
        reader::{self, Marked},
    },
    core::{
        commands::{
            adventure::{finds, places},
            fight::start,
            general::dice,
        },
        engine::Action,
        model::{Campaign, PlaceState},
    },
    text::{self, SharedSort, counted},
};

/// The part of a file that a heading stands for. A place or a table is given by its index in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeadingSubject {
    /// The start of a file. Its page also lists what was not understood in the file.
    File,
    /// Text that is in no place or table.
    Passage,
    Place(usize),
    Table(usize),
}

/// One line of the table of contents.
#[derive(Clone, Debug)]
pub struct Heading {
    /// The index of the file among the campaign's adventure files.
    pub file: usize,
    pub subject: HeadingSubject,
    /// The part's bytes in the file.
    pub range: Range<usize>,
    pub label: String,
    pub place: Option<PlaceStatus>,
}

/// What has happened in a place so far.
#[derive(Clone, Debug)]
pub struct PlaceStatus {
    pub name: PlaceName,
    pub state: PlaceState,
    pub is_here: bool,
    pub has_foes: bool,
    pub notes: String,
}

#[derive(Clone, Debug, Default)]
pub struct AdventurePage {
    /// What has happened in the place, or what was not understood in the file.
    pub facts: Vec<String>,
    /// The whole text in order, cut so that each link is a piece of its own.
    pub pieces: Vec<(String, Option<PageLink>)>,
    /// The action that enters the place or rolls on the table.
    pub action: Option<Action>,
}

/// What choosing a piece of a page's text does.
#[derive(Clone, Debug)]
pub enum PageLink {
    Foes(Action),
    Find(Action),
    Table(Action),
    /// Another place of the same file.
    Place(usize),
    /// Foes that are dead, or a find that is taken.
    Gone,
}

/// A label for a passage: its first line without markup, or the caption of its picture.
fn first_line(text: &str) -> String {
    let line = text.lines().find(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
    let line = line.trim_matches(['#', '*', '_', ' ', '=', '>']);
    let caption = line.strip_prefix("![").and_then(|picture| picture.split(']').next());
    caption
        .map_or(line, |caption| if caption.is_empty() { "A picture" } else { caption })
        .chars()
        .take(80)
        .collect()
}

/// Joins lines that were broken only to fit a page. The length is kept, so that links stay in place.
fn unwrapped(text: &str) -> String {
    // A line of at least this many bytes is taken to have been wrapped.
    const FULL_LINE: usize = 60;
    let starts_block = |line: &str| {
        let after_number = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        line.trim().is_empty()
            || after_number.starts_with(['#', '|', '>', '-', '–', '.', ')', '•'])
            || after_number.starts_with("* ")
    };
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let joined = lines.iter().zip(lines.iter().skip(1).chain([&""])).map(|(line, next)| {
        let is_full = line.len() >= FULL_LINE && !line.trim_start().starts_with(['#', '|']);
        if is_full && !starts_block(next) { line.replace(['\r', '\n'], " ") } else { (*line).to_owned() }
    });
    joined.collect()
}

/// Everything in every file, in the order that it is written.
pub fn contents(campaign: &Campaign) -> Vec<Heading> {
    let visits = campaign.visits();
    let here = campaign.here().map(PlaceRef::name);
    let mut headings = Vec::new();
    for (file, adventure) in campaign.adventures.adventures().iter().enumerate() {
        let document = adventure.document();
        let heading = |subject, range, label| Heading { file, subject, range, label, place: None };
        let places = document.places.iter().enumerate().map(|(index, place)| {
            let name = PlaceRef { adventure, index }.name();
            let visit = visits.get(&name);
            let status = PlaceStatus {
                state: visit.map_or(PlaceState::Unseen, |visit| visit.state()),
                is_here: here.as_ref() == Some(&name),
                has_foes: visit
                    .and_then(|visit| visit.left.as_ref())
                    .map_or(place.bands().next().is_some(), |left| !left.is_empty()),
                notes: visit.map(|visit| visit.notes.clone()).unwrap_or_default(),
                name: name.clone(),
            };
            Heading {
                place: Some(status),
                ..heading(HeadingSubject::Place(index), place.range.clone(), name.to_string())
            }
        });
        let tables = document.tables.iter().enumerate().map(|(index, table)| {
            heading(
                HeadingSubject::Table(index),
                table.range.clone(),
                format!("{} ({})", table.name, reader::die_name(&table.dice)),
            )
        });
        let mut parts: Vec<_> = tables.chain(places).collect();
        parts.shared_sort_by_key(|part| part.range.start);
        let mut covered = parts.first().map_or(adventure.text.len(), |first| first.range.start);
        headings.push(heading(HeadingSubject::File, 0..covered, document.title.clone()));
        // Text before a part, or after the last one, gets a heading of its own as a passage.
        // The closing `None` stands for the end of the file.
        for part in parts.into_iter().map(Some).chain([None]) {
            let gap =
                covered..part.as_ref().map_or(adventure.text.len(), |part| part.range.start).max(covered);
            let text = adventure.written(gap.clone()).trim();
            // A lone line before a table is only its name.
            let is_caption = !text.contains('\n') && part.as_ref().is_some_and(|part| part.place.is_none());
            if text.contains(char::is_alphanumeric) && !is_caption {
                headings.push(heading(HeadingSubject::Passage, gap, first_line(text)));
            }
            covered = part.as_ref().map_or(covered, |part| part.range.end.max(covered));
            headings.extend(part);
        }
    }
    headings
}

pub fn place_page(campaign: &Campaign, place: PlaceRef) -> AdventurePage {
    let (adventure, range) = (place.adventure, &place.place().range);
    let foes = campaign.foes_in(place);
    // A mark is a stretch of text that the reader recognised. The finds are in the order of their marks.
    let mut found = campaign.finds_in(place).into_iter();
    let mut pieces = Vec::new();
    let mut from = range.start;
    let text = unwrapped(adventure.written(range.clone()));
    let written = |part: Range<usize>| {
        text.get(part.start.saturating_sub(range.start)..part.end.saturating_sub(range.start))
            .unwrap_or_default()
    };
    for mark in &place.place().marks {
        let link = match mark.what {
            Marked::Creatures(_) => {
                foes.as_ref().map(|(_, foes)| PageLink::Foes(start::action(vec![foes.clone()])))
            }
            Marked::Find(_) => found
                .next()
                .filter(|(_, taken)| !taken)
                .map(|(find, _)| PageLink::Find(finds::take_action(find))),
            Marked::Table(index) => {
                Some(PageLink::Table(dice::roll_table_action(TableRef { adventure, index }.name())))
            }
            Marked::Place(index) => Some(PageLink::Place(index)),
        };
        pieces.push((written(from..mark.range.start).to_owned(), None));
        pieces.push((written(mark.range.clone()).to_owned(), Some(link.unwrap_or(PageLink::Gone))));
        from = mark.range.end;
    }
    pieces.push((written(from..range.end).trim_end().to_owned(), None));
    AdventurePage {
        facts: places::status_sentences(campaign, &place.name()),
        pieces,
        action: Some(places::enter_action(&place.name())),
    }
}

/// What was found in a file, such as "12 places, 5 stat lines and 2 tables".
pub fn summary(adventure: &Adventure) -> String {
    let document = adventure.document();
    let totals = [
        (document.places.len(), "place"),
        (document.creatures.len(), "stat line"),
        (document.tables.len(), "table"),
    ];
    text::listed(totals.map(|(count, noun)| counted(count as i64, noun)), "and")
}

/// If the files have changed since the heading was made, its page may be plain text or empty.
pub fn page(campaign: &Campaign, heading: &Heading) -> AdventurePage {
    let Some(adventure) = campaign.adventures.adventures().get(heading.file) else {
        return AdventurePage::default();
    };
    let plain = AdventurePage {
        pieces: vec![(unwrapped(adventure.written(heading.range.clone()).trim()), None)],
        ..AdventurePage::default()
    };
    let document = adventure.document();
    match heading.subject {
        HeadingSubject::Place(index) if index < document.places.len() => {
            place_page(campaign, PlaceRef { adventure, index })
        }
        HeadingSubject::Table(index) if index < document.tables.len() => AdventurePage {
            action: Some(dice::roll_table_action(TableRef { adventure, index }.name())),
            ..plain
        },
        HeadingSubject::File => {
            let warnings = document.warnings.iter().map(ToString::to_string);
            AdventurePage {
                facts: [format!("{}: {}.", adventure.file, summary(adventure))]
                    .into_iter()
                    .chain(warnings)
                    .collect(),
                ..plain
            }
        }
        _ => plain,
    }
}
