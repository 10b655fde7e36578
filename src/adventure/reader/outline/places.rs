//! Walks through a page's blocks, and gives each to a place or to none.
//!
//! Any heading with text under it is a place, and so is each item of a key. A heading inside a numbered place,
//! such as "Treasure" or a monster's name, is a part of that place. A place may lie inside another, which then
//! has its text in more than one span.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fmt,
};

use super::{
    headings::{Heading, Headings, Role},
    items::{KeyItem, key_items},
    lists::{List, lists},
    markers::Blocks,
    titles::{LONGEST_TITLE, file_title, opening_title, subject_title},
};
use crate::adventure::reader::prelude::*;

/// A part of a file under one heading. The first section is the whole file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// No two sections that hold places have the same title.
    pub title: String,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlaceOutline {
    /// The place's number as printed, or an empty text. No other place of its section has the same.
    pub id: String,
    pub title: String,
    /// If this is false, `title` is the start of a sentence, which may give a secret away.
    pub is_titled: bool,
    pub section: usize,
    /// The place's text, in order, from the start of the block that numbers or names it. It is never empty.
    pub spans: Vec<Span>,
    /// Where the text after the number starts.
    pub text_start: usize,
    /// Whether the place's text introduces other places, and so may speak of what is in them.
    pub is_introduction: bool,
}

impl fmt::Display for PlaceOutline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&place_label(&self.id, &self.title))
    }
}

/// A place's number and title, as in "4. Crypt". Either may be empty.
pub fn place_label(id: &str, title: &str) -> String {
    if id.is_empty() || title.is_empty() { format!("{id}{title}") } else { format!("{id}. {title}") }
}

#[derive(Default)]
pub struct Outline {
    pub title: String,
    pub sections: Vec<Section>,
    pub places: Vec<PlaceOutline>,
    pub lists: Vec<List>,
}

struct OpenHeading {
    level: HeadingLevel,
    role: Role,
    is_dungeon_level: bool,
    /// The section of the places under it.
    section: usize,
    /// The section that it started, which ends with it.
    own_section: Option<usize>,
    place: Option<usize>,
    /// Whether it is a bestiary or the like, or is under one, so that its unnumbered parts are no places.
    is_in_bestiary: bool,
}

struct Walk<'a> {
    blocks: &'a Blocks<'a>,
    key_items: &'a BTreeMap<usize, KeyItem>,
    warnings: &'a mut Vec<Warning>,
    found: Outline,
    state: WalkState<'a>,
}

#[derive(Default)]
struct WalkState<'a> {
    /// The places that are only a heading so far, with no number and no text of their own.
    empty_places: HashSet<usize>,
    headings: Vec<OpenHeading>,
    /// The open items, outermost first, each with its place.
    items: Vec<(usize, &'a KeyItem)>,
    /// The place that has the block before this one.
    last_owner: Option<usize>,
    /// Each id that has been used, with its section.
    ids: HashSet<(usize, String)>,
    /// The section that took over from another when its numbers started again.
    successors: HashMap<usize, usize>,
}

pub fn outline(blocks: &Blocks, file: &str, warnings: &mut Vec<Warning>) -> Outline {
    let headings = Headings::of(blocks);
    let lists = lists(blocks, &headings);
    let key_items = &key_items(blocks, &headings, &lists);
    let found = Outline { title: file_title(blocks, file), lists, ..Outline::default() };
    let mut walk = Walk { blocks, key_items, warnings, found, state: WalkState::default() };
    walk.add_section(walk.found.title.clone(), 0);
    for index in 0..blocks.all.len() {
        walk.state.items.retain(|(_, item)| item.end > index);
        match (headings.above(index).next().filter(|heading| heading.block == index), key_items.get(&index)) {
            (Some(heading), _) if !walk.is_part_of_place(heading) => walk.open_heading(heading),
            (None, Some(item)) => walk.open_item(index, item),
            _ => walk.add_to_place(index),
        }
    }
    let Walk { mut found, state, .. } = walk;
    let mut indices = 0..;
    found.places.retain(|_| indices.next().is_some_and(|index| !state.empty_places.contains(&index)));
    let has_key = found.places.iter().any(|place| !place.id.is_empty());
    for place in &mut found.places {
        place.is_introduction |= has_key && place.id.is_empty() && place.title == found.title;
    }
    number_namesakes(&mut found.sections, &found.places);
    found
}

/// Numbers the second and later sections of one title, as "Mill (2)", so that a title tells them apart.
fn number_namesakes(sections: &mut [Section], places: &[PlaceOutline]) {
    let mut times = HashMap::<String, usize>::new();
    let holders: HashSet<usize> = places.iter().map(|place| place.section).chain([0]).collect();
    for (_, section) in sections.iter_mut().enumerate().filter(|(index, _)| holders.contains(index)) {
        let count = times.entry(section.title.clone()).or_default();
        *count += 1;
        if *count > 1 {
            section.title += &format!(" ({count})");
        }
    }
}

impl<'a> Walk<'a> {
    fn is_text(&self, index: usize) -> bool {
        self.blocks.all.get(index).is_some_and(|block| !block.is_heading())
            && !self.key_items.contains_key(&index)
    }

    /// Whether a heading names a creature whose figures follow it.
    fn heads_stat_line(&self, index: usize) -> bool {
        let mut below = (index + 1..index + 3).take_while(|next| self.is_text(*next));
        self.blocks.has_figures(index) || below.any(|next| self.blocks.opens_with_figures(next))
    }

    fn is_part_of_place(&self, heading: &Heading) -> bool {
        let heads_key = self.key_items.get(&(heading.block + 1)).is_some_and(|item| !item.is_nested);
        if heading.role == Role::Numbered || names_level(heading.title) || heads_key {
            return false;
        }
        let heads_stat_line = self.heads_stat_line(heading.block);
        if let Some((_, item)) = self.state.items.last().filter(|(_, item)| !item.is_nested) {
            let is_own = (heads_stat_line && heading.role != Role::Reference)
                || heading.title.eq_ignore_ascii_case("treasure");
            return heading.level == HeadingLevel::Guessed && (item.has_next || is_own);
        }
        let names_part = has_only_words_of(heading.title, &[PartHeadings]);
        match self.state.headings.last().filter(|open| open.level < heading.level && open.place.is_some()) {
            Some(open) if open.role == Role::Numbered => names_part || !is_bestiary(heading),
            Some(open) => (names_part || heads_stat_line) && open.section > 0,
            None => false,
        }
    }

    fn open_heading(&mut self, heading: &Heading) {
        let (page, span) = (self.blocks.page, &self.blocks.all[heading.block].span);
        let title = page.quote(page.trim(page.opening(span, LONGEST_TITLE), "#*:"));
        let is_dungeon_level = heading.role == Role::Named && names_level(&title);
        self.close_headings(heading, is_dungeon_level, span.start);
        let outer = self.state.headings.last();
        let is_in_bestiary = outer.is_some_and(|open| open.is_in_bestiary) && !is_dungeon_level;
        let section = outer.map_or(0, |open| open.section);
        let place = match heading.role {
            Role::Numbered => Some(self.start_numbered_place(heading.block, section, None)),
            Role::Named if !is_in_bestiary && !self.heads_stat_line(heading.block) => {
                self.state.empty_places.insert(self.found.places.len());
                let place =
                    PlaceOutline { title: title.clone(), is_titled: true, section, ..Default::default() };
                Some(self.start_place(heading.block, PlaceOutline { text_start: span.start, ..place }))
            }
            _ => None,
        };
        self.state.last_owner = place;
        let starts_section = place.is_some() && title != self.found.title;
        let own_section = starts_section.then(|| self.add_section(title, span.start));
        self.state.headings.push(OpenHeading {
            level: heading.level,
            role: heading.role,
            is_dungeon_level,
            section: own_section.unwrap_or(section),
            own_section,
            place,
            is_in_bestiary: place.is_none() && (is_in_bestiary || is_bestiary(heading)),
        });
    }

    /// Closes the headings that a new one ends. Levels of a dungeon do not nest, and one holds its numbered
    /// places even if their headings are as large as its own.
    fn close_headings(&mut self, heading: &Heading, is_dungeon_level: bool, position: usize) {
        let open = &mut self.state.headings;
        let outer_count =
            |from: usize| from + open[from..].iter().take_while(|open| open.level < heading.level).count();
        let kept = match open.iter().position(|open| open.is_dungeon_level && open.section > 0) {
            Some(level) if is_dungeon_level => outer_count(0).min(level),
            Some(level) if heading.role == Role::Numbered && heading.level > HeadingLevel::Note => {
                outer_count(level + 1)
            }
            _ => outer_count(0),
        };
        for section in open.drain(kept..).filter_map(|closed| closed.own_section) {
            let last = self.state.successors.get(&section).copied().unwrap_or(section);
            self.found.sections[section].span.end = position;
            self.found.sections[last].span.end = position;
        }
        self.state.items.clear();
    }

    fn open_item(&mut self, index: usize, item: &'a KeyItem) {
        let mut section = self.state.headings.last().map_or(0, |open| open.section);
        // Items inside another item are numbered afresh in each, so they need a section of their own.
        if let Some((outer, _)) = self.state.items.last().filter(|_| item.is_nested) {
            let (title, start) =
                (self.found.places[*outer].to_string(), self.found.places[*outer].spans[0].start);
            section = self.found.sections.len() - 1;
            if self.found.sections[section].span.start != start || section == 0 {
                section = self.add_section(title, start);
            }
            self.found.sections[section].span.end = self.blocks.all[index].span.end;
        }
        let place = self.start_numbered_place(index, section, Some(item));
        self.state.items.push((place, item));
    }

    fn add_section(&mut self, title: String, start: usize) -> usize {
        self.found.sections.push(Section { title, span: start..self.blocks.page.whole().end });
        self.found.sections.len() - 1
    }

    /// The section for a new id. If the numbers have started again, a new section starts with them.
    fn section_for(&mut self, id: &str, first: usize, block: &Block, caption: Option<&String>) -> usize {
        let mut section = self.state.successors.get(&first).copied().unwrap_or(first);
        if !id.is_empty() && self.state.ids.contains(&(section, id.to_lowercase())) {
            if !matches!(id.trim_start_matches('0'), "1" | "a" | "A") {
                self.warnings
                    .push(Warning { line: block.lines.start, cause: Cause::Repeated(id.to_owned()) });
            }
            if section != first {
                self.found.sections[section].span.end = block.span.start;
            }
            let title = caption.unwrap_or(&self.found.sections[first].title).clone();
            section = self.add_section(title, block.span.start);
            self.state.successors.insert(first, section);
        }
        self.state.ids.insert((section, id.to_lowercase()));
        section
    }

    /// Starts the place of a numbered heading, or of an item of a key.
    fn start_numbered_place(&mut self, index: usize, section: usize, item: Option<&KeyItem>) -> usize {
        let (page, block, body) = (self.blocks.page, &self.blocks.all[index], self.blocks.body(index));
        let id = self.blocks.marker(index).map(|marker| marker.id.clone()).unwrap_or_default();
        let (own_text, text_start) = (page.trim(body.clone(), ".:*#"), body.start);
        let (title, is_titled) = if own_text.is_empty() && self.is_text(index + 1) {
            // The text may say the id again, as "A. The tower" does under "Location A".
            let next = index + 1;
            let repeats_id = self.blocks.id(next) == self.blocks.id(index);
            opening_title(
                page,
                if repeats_id { self.blocks.body(next) } else { self.blocks.all[next].span.clone() },
            )
        } else if id.start > text_start {
            // The title stands before the id, as in "Crypt (Area 4)".
            let lead = page.quote(text_start..id.start);
            (lead.rsplit_once(['(', '[']).map_or("", |(title, _)| title.trim()).to_owned(), true)
        } else if item.is_none() && id.start < text_start {
            (page.quote(page.opening(own_text, LONGEST_TITLE)), true)
        } else if let Some(name) = subject_title(self.blocks, index).filter(|_| id.is_empty()) {
            (name.to_owned(), true)
        } else {
            opening_title(page, body)
        };
        let id = page.quote(id).replace(['−', '–', '—'], "-");
        let section = self.section_for(&id, section, block, item.and_then(|item| item.caption.as_ref()));
        for open in self.state.headings.iter().filter(|_| !id.is_empty()) {
            let is_room = open.role == Role::Numbered && item.is_none_or(|item| item.is_nested);
            if let Some(outer) = open.place.filter(|_| !is_room) {
                self.found.places[outer].is_introduction = true;
            }
        }
        self.start_place(
            index,
            PlaceOutline { id, title, is_titled, section, text_start, ..Default::default() },
        )
    }

    fn start_place(&mut self, index: usize, place: PlaceOutline) -> usize {
        let new = self.found.places.len();
        self.found.places.push(PlaceOutline { spans: vec![self.blocks.all[index].span.clone()], ..place });
        self.state.last_owner = Some(new);
        new
    }

    fn add_to_place(&mut self, index: usize) {
        let (state, block) = (&mut self.state, &self.blocks.all[index]);
        let owner = state.items.last().map(|(place, _)| *place).or_else(|| state.headings.last()?.place);
        let previous_owner = std::mem::replace(&mut state.last_owner, owner);
        let Some(owner) = owner else { return };
        let spans = &mut self.found.places[owner].spans;
        match spans.last_mut() {
            Some(last) if previous_owner == Some(owner) => last.end = block.span.end,
            _ => spans.push(block.span.clone()),
        }
        // A picture or a table under a heading does not make a place of it.
        let link = self.blocks.page.link_at(block.span.start);
        let is_picture =
            link.is_some_and(|link| link.kind == LinkKind::Picture && link.span.end >= block.span.end);
        let is_row = block.cells().is_some()
            || self.blocks.marker(index).is_some_and(|marker| marker.closer.is_some());
        if !is_picture && !is_row && !block.is_heading() && !self.blocks.text(index).starts_with('^') {
            state.empty_places.remove(&owner);
        }
    }
}

/// Whether a heading is over entries for looking up, such as monsters or spells.
fn is_bestiary(heading: &Heading) -> bool {
    heading.role == Role::Reference && has_word_of(heading.title, ReferenceHeadings)
}

impl Outline {
    pub fn has_numbered_places(&self) -> bool {
        self.places.iter().any(|place| !place.id.is_empty())
    }

    /// The innermost place whose text holds a position.
    pub fn place_at(&self, position: usize) -> Option<&PlaceOutline> {
        // An outer place is looked for only this far back, which keeps reading linear.
        const MOST_INNER_PLACES: usize = 30;
        let started = &self.places[..self.places.partition_point(|place| place.spans[0].start <= position)];
        let mut near = started.iter().rev().take(MOST_INNER_PLACES);
        near.find(|place| place.spans.iter().any(|span| span.contains(&position)))
    }
}
