//! What was understood of a file. Every span is of the document's page, and every index is into one of the
//! document's own lists.

use std::{ops::Deref, sync::Arc};

use super::{
    marks::{Mark, Marked, PrintedFind, PrintedGroup},
    outline::{PlaceOutline, Section},
    prelude::*,
    stat_lines::StatLine,
    tables::PrintedTable,
};

/// The title of a document of places that have no text, and of its one section.
pub const BARE_PLACES: &str = "Places made in play";

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub title: String,
    pub page: Page,
    /// The first section is the whole file.
    pub sections: Vec<Section>,
    /// The places, in the order in which they start.
    pub places: Vec<Place>,
    /// Every stat line, in order.
    pub creatures: Vec<Arc<StatLine>>,
    pub tables: Vec<PrintedTable>,
    /// The warnings, in the order of their lines.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub outline: PlaceOutline,
    /// The marks, in order. None overlaps another.
    pub marks: Vec<Mark>,
}

/// Where a place's light comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    /// People live there, and keep it lit.
    Lamps,
    Daylight,
    /// The party must bring its own.
    Unlit,
}

impl Deref for Place {
    type Target = PlaceOutline;

    fn deref(&self) -> &PlaceOutline {
        &self.outline
    }
}

impl Place {
    /// The creatures whose marks are sure, or else those whose marks are doubtful.
    pub fn groups(&self, are_sure: bool) -> impl Iterator<Item = &PrintedGroup> {
        self.marks.iter().filter_map(move |mark| match &mark.what {
            Marked::Creatures(group) if mark.evidence.is_sure() == are_sure => Some(group),
            _ => None,
        })
    }

    pub fn finds(&self) -> impl Iterator<Item = (&Mark, &PrintedFind)> {
        self.marks.iter().filter_map(|mark| match &mark.what {
            Marked::Find(find) => Some((mark, find)),
            Marked::Creatures(_) => None,
        })
    }
}

impl Document {
    /// The text of a place, with a blank line between its parts.
    pub fn text_of(&self, place: &Place) -> String {
        place.spans.iter().map(|span| self.page.text(span)).collect_vec().join("\n\n")
    }

    /// Each warning as a sentence that starts with its line.
    pub fn warning_texts(&self) -> impl Iterator<Item = String> {
        self.warnings
            .iter()
            .map(|warning| format!("{}: {}", self.page.line_name(warning.line), warning.cause))
    }

    /// A document of places that have a number, a title or both, and no text.
    pub fn of_bare_places(ids_and_titles: impl Iterator<Item = (String, String)>) -> Self {
        let place = |(id, title): (String, String)| {
            let (is_titled, spans) = (!title.is_empty(), vec![Span::default()]);
            Place {
                outline: PlaceOutline { id, title, is_titled, spans, ..Default::default() },
                marks: Vec::new(),
            }
        };
        let title = BARE_PLACES.to_owned();
        let sections = vec![Section { title: title.clone(), span: 0..0 }];
        Self { title, sections, places: ids_and_titles.map(place).collect_vec(), ..Self::default() }
    }

    /// The first part of a place's text, after its number and its title.
    pub fn body_of(&self, place: &Place) -> &str {
        let end = place.spans.iter().map(|span| span.end).find(|end| *end >= place.text_start);
        let text = self.page.text(place.text_start..end.unwrap_or(place.text_start));
        text.strip_prefix(&place.title).filter(|_| place.is_titled).unwrap_or(text)
    }

    /// Where some words first stand in a place's text, in any case, from the start of a word.
    pub fn find_words(&self, place: &Place, words: &str) -> Option<Span> {
        let words = Some(words.trim().to_ascii_lowercase()).filter(|words| !words.is_empty())?;
        place.spans.iter().find_map(|span| {
            let text = self.page.lower(span);
            let mut offsets = text.match_indices(&words).map(|(offset, _)| offset);
            let offset = offsets.find(|offset| !text[..*offset].ends_with(char::is_alphanumeric))?;
            Some(span.start + offset..span.start + offset + words.len())
        })
    }

    /// Guesses how a place is lit from its title and its section's, and from how their texts open.
    pub fn lighting(&self, place: &Place) -> Lighting {
        let (title, section) = (&place.title, &self.sections[place.section].title);
        // A dungeon may have a forge or a market, so a numbered place is in a town only if its section is one.
        let is_town_house =
            place.id.is_empty() && (has_word_of(title, Settlements) || self.opens_as_settlement(place));
        let is_in_town = has_word_of(section, Settlements)
            || (place.id.is_empty()
                && self.introduction_to(place).is_some_and(|town| self.opens_as_settlement(town)));
        let is_underground =
            has_word_of(title, Underground) || (has_word_of(section, Underground) && !is_town_house);
        if is_underground {
            Lighting::Unlit
        } else if is_town_house || is_in_town {
            Lighting::Lamps
        } else if self.is_outdoors(place) {
            Lighting::Daylight
        } else {
            Lighting::Unlit
        }
    }

    /// The place that holds the text under the heading of another place's section, if there is such text.
    fn introduction_to(&self, place: &Place) -> Option<&Place> {
        let section = &self.sections[place.section];
        let first = self.places.partition_point(|other| other.spans[0].start < section.span.start);
        self.places.get(first).filter(|other| other.title == section.title)
    }

    /// Whether a place's text opens by saying that it is a town or an inn, as "A fishing village" and "Inn run by" do,
    /// and "A town guard" and "A ruined village" do not.
    fn opens_as_settlement(&self, place: &Place) -> bool {
        let clause = self.body_of(place).trim_start().split(['.', ',', ';', '\n']).next().unwrap_or_default();
        let words = title_words(clause).take(4).collect_vec();
        let Some(noun) = words.iter().position(|word| is_word_of(word, TownNouns)) else { return false };
        let is_introduced = matches!(words[..noun], [] | ["A" | "An"] | ["A" | "An", _]);
        let ends_phrase = |word: &&str| is_word_of(word, Prepositions) || is_word_of(word, AfterTownNouns);
        is_introduced && words.get(noun + 1).is_none_or(ends_phrase) && !has_word_of(clause, Underground)
    }

    /// Whether a place is a hex, or its title or its section's names the wilds or a road.
    fn is_outdoors(&self, place: &Place) -> bool {
        let is_hex =
            place.id.len() >= 4 && place.id.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let titles = [&place.title, &self.sections[place.section].title];
        is_hex || titles.iter().any(|title| has_word_of(title, Outdoors))
    }

    /// The index of the wandering table that serves a place: that of the smallest section which holds it. A
    /// table for roads or the wilds serves only hexes, places outdoors, and the place under whose heading it stands.
    pub fn wandering_table(&self, place: &Place) -> Option<usize> {
        let is_place_outdoors = self.is_outdoors(place);
        let serves = |table: &PrintedTable| {
            let is_under_own_heading =
                table.section > 0 && self.sections[table.section].span.start == place.spans[0].start;
            let is_held = self.sections[table.section].span.contains(&place.spans[0].start);
            table.is_wandering
                && is_held
                && (is_under_own_heading || is_place_outdoors || !table.is_overland())
        };
        let serving = (0..self.tables.len()).filter(|index| serves(&self.tables[*index]));
        serving.min_by_key(|index| {
            let table = &self.tables[*index];
            (self.sections[table.section].span.len(), table.is_overland() != is_place_outdoors)
        })
    }
}

/// A place's number in the form that is compared: "01.02" is "1.2", and neither is "12".
pub fn plain_id(id: &str) -> String {
    let id = id.trim_matches(['#', '.', ' ']).replace(['−', '–', '—'], "-").to_lowercase();
    let parts = id.split('.').map(|part| match part.trim_start_matches('0') {
        rest if rest.starts_with(|c: char| c.is_ascii_digit()) => rest,
        // The zero of "0" or "0A" stays.
        rest => &part[part.len() - part.len().min(rest.len() + 1)..],
    });
    parts.collect_vec().join(".")
}
