//! Chooses a table's names, and finds the section of the adventure that it belongs to.

use super::draft::Draft;
use crate::adventure::reader::{outline::Outline, prelude::*};

/// A table's name is compared with the titles of at most this many sections, which keeps reading linear.
const MOST_SECTIONS: usize = 2_000;

/// A table's name, and its other names. The name is the first that the table has of those listed here, which run from
/// what is written on the table itself to what merely stands round it.
pub fn names_of(draft: &Draft, outline: &Outline, sole_title: Option<&str>) -> (String, Vec<String>) {
    let [own_name, line_above, heading, block_id] =
        [&draft.own_name, &draft.caption.line, &draft.caption.heading, &draft.block_id].map(Option::as_deref);
    // The header of a table's only column names it, unless the caption is plainly a table's name. "Wandering
    // monsters" says more than "Creature".
    let has_plain_caption = has_word_of(draft.caption.name(), TableNames);
    let sole_header = draft.header().filter(|_| draft.headers.len() == 1 && !has_plain_caption);
    let place = outline.place_at(draft.span.start).map(|place| place.title.as_str());
    let section = &outline.sections[section_around(outline, draft.span.start)].title;
    let candidates =
        [own_name, sole_header, line_above, heading, sole_title, draft.header(), block_id, place];
    let stem = candidates.into_iter().flatten().find(|name| !name.is_empty()).unwrap_or(section);
    let name = draft.variant.as_ref().map_or_else(|| stem.to_owned(), |variant| format!("{stem} {variant}"));
    let others = [draft.header(), line_above, heading, block_id, sole_title].into_iter().flatten();
    let aliases = text::distinct(others.filter(|alias| *alias != name).map(str::to_owned).collect_vec());
    (name, aliases)
}

/// The innermost section that holds a table. The heading of a numbered room makes a section too, but a table under the
/// last room of a level is taken to be the level's.
pub fn section_around(outline: &Outline, position: usize) -> usize {
    let started =
        &outline.sections[..outline.sections.partition_point(|section| section.span.start <= position)];
    started
        .iter()
        .rposition(|section| section.span.contains(&position) && !is_last_room(outline, &section.span))
        .unwrap_or(0)
}

/// Whether a section is the text of a numbered place, and no place follows it in the section above.
fn is_last_room(outline: &Outline, section: &Span) -> bool {
    let room = outline.place_at(section.start);
    let room = room.filter(|place| !place.id.is_empty() && place.spans[0].start == section.start);
    let next = outline.places.get(outline.places.partition_point(|place| place.spans[0].start < section.end));
    room.is_some_and(|room| next.is_none_or(|next| next.section != room.section))
}

/// The section that a wandering table's name is for, as in "Level 2 encounters" or "Temple encounters".
pub fn section_named(outline: &Outline, name: &str) -> Option<usize> {
    let is_common =
        |word: &&str| has_only_words_of(word, &[TableNames, SmallWords, CreatureLabels, KeyHeadings]);
    let own_words = title_words(name).filter(|word| !is_common(word)).collect_vec();
    let level = level_number(name);
    let fits = |title: &str| match level {
        Some(_) => level_number(title) == level,
        None => {
            !own_words.is_empty()
                && own_words.iter().all(|own| title_words(title).any(|word| word.eq_ignore_ascii_case(own)))
        }
    };
    // The first section is the whole file, and a title that starts with a number is a place's.
    let titles =
        outline.sections.iter().map(|section| section.title.as_str()).enumerate().skip(1).take(MOST_SECTIONS);
    titles
        .filter(|(_, title)| !Lexer::new(title).next_is_digit())
        .find_map(|(index, title)| fits(title).then_some(index))
}
