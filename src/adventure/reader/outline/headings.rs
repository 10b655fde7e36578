//! Gives each heading its role: whether it is a numbered place, and what its words say of the text under it.

use super::{
    captions::{heads_key, name_without_dice, stated_die},
    markers::{Blocks, Numbering, Strength},
};
use crate::adventure::reader::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Numbered,
    /// A town, an inn or a level. It is a place if it has text of its own.
    Named,
    /// The heading of a table, or one such as "Rooms", which names no part of the world.
    Label,
    /// The heading of a bestiary, an introduction or the like. What is under it is for reading.
    Reference,
}

pub struct Heading<'a> {
    pub block: usize,
    pub level: HeadingLevel,
    pub role: Role,
    /// The heading's words, without its number.
    pub title: &'a str,
    /// The index of the heading that it stands under.
    parent: Option<usize>,
}

/// All the headings of a page, in order.
pub struct Headings<'a>(Vec<Heading<'a>>);

/// Whether a list or a grid starts soon after a heading. A short line may be the row of a list that has no markers.
fn leads_to_list(blocks: &Blocks, index: usize) -> bool {
    const MOST_BLOCKS_BEFORE: usize = 6;
    const LONGEST_BARE_ROW: usize = 40;
    let is_under =
        |next: &usize| blocks.all[*next].level().is_none_or(|level| level == HeadingLevel::Guessed);
    (index + 1..blocks.all.len()).take(MOST_BLOCKS_BEFORE).take_while(is_under).any(|next| {
        blocks.all[next].kind != BlockKind::Paragraph
            || blocks.marker(next).is_some()
            || blocks.text(next).len() < LONGEST_BARE_ROW
    })
}

/// Whether a block under a heading has a number that may be a place's.
fn leads_to_key(blocks: &Blocks, index: usize) -> bool {
    let mut under = (index + 1..blocks.all.len()).take_while(|next| !blocks.all[*next].is_heading());
    under.any(|next| blocks.marker(next).is_some_and(|marker| marker.strength > Strength::Bare))
}

/// `follows_place` says that the last heading of the same size was a numbered place.
fn role_of(blocks: &Blocks, index: usize, own_words: &str, follows_place: bool) -> Role {
    let span = &blocks.all[index].span;
    if let Some(marker) = blocks.marker(index) {
        // After "1: Entrance Shaft", "2: Level 1 Mines" is the next place, unless a key of its own follows.
        let is_next_place = follows_place && !leads_to_key(blocks, index);
        let is_chapter =
            has_only_words_of(own_words, &[AboutHeadings]) || (names_level(own_words) && !is_next_place);
        // "100 Trinkets" is a title, and "3 goblins" is a count.
        let is_count = marker.strength == Strength::Bare
            && marker.numbering != Numbering::Code
            && (own_words.starts_with(char::is_lowercase) || blocks.page.text(&marker.id) == "100");
        if !is_chapter && !is_count {
            return Role::Numbered;
        }
    }
    let title = name_without_dice(blocks.page, span).unwrap_or_default().to_lowercase();
    let subject = title.split(" of ").next().unwrap_or_default();
    let names_table = has_word_of(subject, TableNames) || stated_die(blocks.page, span).is_some();
    // "Room Details" heads a key, and "The Secret Room" is a room.
    let names_one_room =
        title_words(&title).last().is_some_and(|last| is_word_of(last, PlaceWords) && !last.ends_with('s'));
    if (heads_key(&title) && !names_one_room)
        || (names_table && !names_level(&title) && leads_to_list(blocks, index))
    {
        Role::Label
    } else if title.starts_with("appendix")
        || has_only_words_of(&title, &[ReferenceHeadings, AboutHeadings, PartHeadings])
    {
        Role::Reference
    } else {
        Role::Named
    }
}

/// Whether one place's number is another's with something but digits after it, as 4a is of 4 and 41 is not.
fn is_part_of(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with(|c: char| !c.is_ascii_digit()))
}

impl<'a> Headings<'a> {
    pub fn of(blocks: &Blocks<'a>) -> Self {
        let mut headings = Self(Vec::new());
        for block in 0..blocks.all.len() {
            let Some(level) = blocks.all[block].level() else { continue };
            let previous = headings.0.len().checked_sub(1);
            let parent = headings.outwards(previous).find(|index| headings.0[*index].level < level);
            let title = blocks.page.text(blocks.page.trim(blocks.body(block), "#*:."));
            let sibling = headings
                .outwards(previous)
                .map(|index| &headings.0[index])
                .find(|other| other.level == level);
            let role =
                role_of(blocks, block, title, sibling.is_some_and(|other| other.role == Role::Numbered));
            // A numbered heading whose parts are numbered afresh is a chapter or a level.
            if let Some(outer) = parent.map(|parent| &mut headings.0[parent])
                && (role, outer.role) == (Role::Numbered, Role::Numbered)
                && blocks.id(block).contains(|c: char| c.is_ascii_digit())
                && !is_part_of(blocks.id(block), blocks.id(outer.block))
            {
                outer.role = Role::Named;
            }
            headings.0.push(Heading { block, level, role, title, parent });
        }
        headings
    }

    /// The index of a heading, and then those of the headings that it stands under.
    fn outwards(&self, index: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(index, |index| self.0[*index].parent)
    }

    /// The headings that a block is or stands under, innermost first.
    pub fn above(&self, block: usize) -> impl Iterator<Item = &Heading<'a>> {
        let last = self.0.partition_point(|heading| heading.block <= block).checked_sub(1);
        self.outwards(last).map(|index| &self.0[index])
    }

    pub fn numbered(&self) -> impl Iterator<Item = &Heading<'a>> {
        self.0.iter().filter(|heading| heading.role == Role::Numbered)
    }

    /// Whether a block is under a heading that is a numbered place. A lettered heading may hold a whole key.
    pub fn is_in_numbered_place(&self, block: usize) -> bool {
        self.above(block)
            .any(|heading| heading.role == Role::Numbered && heading.level != HeadingLevel::Lettered)
    }

    /// Whether the nearest heading above a block is for reference. An appendix may have a key under a heading of its own.
    pub fn is_in_reference(&self, block: usize) -> bool {
        self.above(block).next().is_some_and(|heading| heading.role == Role::Reference)
    }
}
