//! Judges whether each run of numbered blocks is a key of places, a table, or both.

use std::collections::HashSet;

use super::{
    captions::Caption,
    headings::{Heading, Headings},
    markers::{Blocks, Marker, Numbering, Strength},
    roll::Roll,
    runs::{Item, Run, is_first_roll, runs},
};
use crate::adventure::reader::prelude::*;

/// Items that are this long on average describe rooms, and are not steps or entries.
const LONG_ITEM: usize = 90;

/// A list needs this many items to be taken for a key against the word of its heading.
const FEWEST_ROOMS: usize = 6;

/// Whether anything says that a list is rolled on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Certainty {
    /// A die, ranges or its name says so.
    #[default]
    Stated,
    /// It can be rolled on by name, but is never taken for a wandering table.
    Possible,
}

pub struct List {
    pub items: Vec<Item>,
    pub caption: Caption,
    pub is_key: bool,
    pub table: Option<Certainty>,
    /// Whether the list stands inside a numbered place.
    pub is_nested: bool,
    /// Whether other blocks stand between its items.
    pub is_spread: bool,
}

/// What the items of a run look like as a whole.
struct Traits {
    is_strong: bool,
    is_titled: bool,
    has_codes: bool,
    is_long: bool,
    is_spread: bool,
    is_nested: bool,
    /// Whether most items open with a capital and end in a full stop, as rooms do and results seldom do.
    is_prose: bool,
    /// Whether most items are like "d6 bandits", and so are results and not rooms.
    opens_with_dice: bool,
}

impl Traits {
    fn of(blocks: &Blocks, items: &[Item], is_nested: bool) -> Self {
        let markers = || items.iter().filter_map(|item| blocks.marker(item.block));
        let is_mostly = |test: &dyn Fn(&Marker) -> bool| {
            2 * markers().filter(|marker| test(marker)).count() > items.len()
        };
        let is_sentence =
            |body: Span| blocks.page.is_capital_at(body.start) && blocks.page.text(body).ends_with('.');
        let sentences = items.iter().filter(|item| is_sentence(blocks.body(item.block))).count();
        let length: usize = items.iter().map(|item| blocks.text(item.block).len()).sum();
        Self {
            is_strong: is_mostly(&|marker| marker.strength == Strength::Strong),
            is_titled: is_mostly(&|marker| marker.is_titled),
            has_codes: is_mostly(&|marker| marker.roll().is_none()),
            is_long: length >= LONG_ITEM * items.len(),
            is_spread: items.windows(2).any(|pair| blocks.end_of_item(pair[0].block) < pair[1].block),
            is_nested,
            is_prose: 2 * sentences > items.len(),
            opens_with_dice: is_mostly(&|marker| {
                figures::starts_pool(blocks.page.lexer_from(marker.text_start))
            }),
        }
    }
}

/// Whether a die, ranges or a name says that a run is a table.
fn is_stated_table(run: &Run, traits: &Traits) -> bool {
    let Run { caption, items, .. } = run;
    let looks_like_key = traits.is_spread || (traits.is_titled && traits.is_long) || caption.names_key();
    let is_plain = !looks_like_key && !traits.is_strong;
    let ranges = items.iter().filter(|item| item.roll.is_some_and(Roll::is_range)).count();
    let has_own_die = caption.die.is_some() && (caption.is_direct || !looks_like_key);
    let is_told_to_roll = caption.says_roll && !(traits.is_spread && traits.is_titled);
    let fills_a_die = run.is_full() && (traits.is_nested || is_plain);
    // A key may give one entry to two rooms, as "6-7" does, though seldom to its first two.
    let may_be_key = looks_like_key || (traits.is_long && !items[0].roll.is_some_and(Roll::is_range));
    let least_ranges = if may_be_key { items.len() / 2 + 1 } else { 1 };
    let has_ranges = !caption.names_key() && ranges >= least_ranges;
    // A paragraph about wandering monsters may only happen to stand above a key.
    let is_name_in_doubt = caption.is_of_paragraph && !run.is_full() && (!is_plain || traits.is_prose);
    let has_table_name = caption.names_table() && !is_name_in_doubt;
    // A table's name is not enough, because some authors call their key "Encounters".
    let is_named_table = has_table_name && (caption.names_chance() || (is_plain && !traits.is_nested));
    let is_d66 = items.len() == 36 && run.last_roll.is_some_and(|roll| roll.to == 66);
    let has_sign = has_own_die
        || is_told_to_roll
        || fills_a_die
        || has_ranges
        || is_named_table
        || is_d66
        || traits.opens_with_dice;
    has_sign && items[0].roll.is_some_and(is_first_roll) && !traits.has_codes && items.len() > 1
}

/// Whether bare numbers are in order by design. Counts rise by chance too, as in "1 Ogre" and "2 Wolves".
fn is_deliberate(blocks: &Blocks, Run { items, caption, .. }: &Run, is_table: bool) -> bool {
    let are_counts = items.iter().all(|item| blocks.has_figures(item.block)) && caption.die.is_none();
    let are_capitalised = items.iter().all(|item| blocks.page.is_capital_at(blocks.body(item.block).start));
    if items.len() > 3 { is_table || are_capitalised } else { is_table && !are_counts }
}

/// Whether a run that is no table is a key of places.
fn is_key(run: &Run, traits: &Traits) -> bool {
    let is_lettered = matches!(run.first.numbering, Numbering::Letter(_));
    match (run.items.len(), traits.is_nested) {
        (1, false) => traits.is_strong || run.caption.names_key(),
        (1, true) => traits.is_strong && !is_lettered,
        (_, false) => true,
        (_, true) => traits.is_strong || run.caption.names_key() || (traits.has_codes && !is_lettered),
    }
}

/// Names a list such as "By night" after the heading "Wandering Monsters" above it, of which it is one table.
fn name_after_wandering_heading(caption: &mut Caption, headings: &Headings, first_block: usize) {
    let is_wandering = |title: &&str| has_word_of(title, WanderingNames) && title_words(title).count() > 1;
    let name = caption.name();
    let is_named = has_only_words_of(name, &[KeyHeadings]) || has_word_of(name, TableNames);
    let wandering = headings.above(first_block).take(2).map(|heading| heading.title).find(is_wandering);
    if let Some(title) = wandering.filter(|_| !is_named) {
        caption.line = Some(format!("{title} ({name})"));
    }
}

/// Whether a run is the rooms of a building that has a letter, which may be in a plain list.
fn lists_rooms(blocks: &Blocks, headings: &Headings, run: &Run, traits: &Traits) -> bool {
    let Item { block, roll } = run.items[0];
    let above = headings.above(block).next().and_then(|heading| blocks.marker(heading.block));
    let is_under_letter = above.is_some_and(|marker| matches!(marker.numbering, Numbering::Letter(_)));
    is_under_letter && roll.is_some() && traits.is_long && run.items.len() > 2
}

/// Whether a run looks enough like a key to be taken for one, in a file with no other, whatever its heading says.
fn reads_as_key(run: &Run, traits: &Traits) -> bool {
    run.starts_at_one() && !traits.is_nested && traits.is_prose && run.items.len() >= FEWEST_ROOMS
}

/// Whether only the name "Encounters", which some authors give to their key, says that a run is a table.
fn is_only_named_encounters(run: &Run) -> bool {
    run.caption.name().eq_ignore_ascii_case("encounters") && run.caption.die.is_none() && !run.is_full()
}

/// Whether a run is a list from 1 with nothing about it that marks a key.
fn is_bare_list(run: &Run, traits: &Traits) -> bool {
    let is_named_key = run.caption.names_key() && !has_word_of(run.caption.name(), WanderingNames);
    run.starts_at_one() && !traits.is_strong && !traits.is_spread && !is_named_key
}

/// What is known of a file's keys from its headings and from the runs that have been judged.
struct KeysSoFar<'a> {
    blocks: &'a Blocks<'a>,
    headings: &'a Headings<'a>,
    heading_ids: HashSet<&'a str>,
    /// The ids of the items of keys, but for those under a heading about a map.
    item_ids: HashSet<&'a str>,
    /// The block after the last item of the last key that was not nested.
    end: usize,
    /// The number of that item.
    last_number: Option<i64>,
}

impl<'a> KeysSoFar<'a> {
    fn new(blocks: &'a Blocks<'a>, headings: &'a Headings<'a>) -> Self {
        let heading_ids = headings.numbered().map(|heading| blocks.id(heading.block)).collect();
        Self { blocks, headings, heading_ids, item_ids: HashSet::new(), end: 0, last_number: None }
    }

    /// Whether a block stands inside a numbered place.
    fn contains_block(&self, block: usize) -> bool {
        block < self.end || self.headings.is_in_numbered_place(block)
    }

    fn is_continued_by(&self, run: &Run) -> bool {
        run.items[0].roll.is_some_and(|roll| Some(roll.from - 1) == self.last_number)
    }

    /// Whether a run is under a heading about a map. "Map 2" and "Level two map" head keys of their own.
    fn is_about_map(&self, run: &Run) -> bool {
        self.headings.above(run.items[0].block).take(2).any(|Heading { title, .. }| {
            text::has_word(title, &["map"])
                && !title.contains(|c: char| c.is_ascii_digit())
                && !names_level(title)
        })
    }

    /// Whether a run only refers to other places, as a list of exits, a summary or the description of a map does.
    fn is_referred_to_by(&self, run: &Run, traits: &Traits) -> bool {
        let mostly_repeats = |ids: &HashSet<&str>| {
            2 * run.items.iter().filter(|item| ids.contains(self.blocks.id(item.block))).count()
                > run.items.len()
        };
        if self.is_about_map(run) {
            mostly_repeats(&self.heading_ids) || mostly_repeats(&self.item_ids)
        } else {
            traits.has_codes && mostly_repeats(&self.heading_ids)
        }
    }

    fn add(&mut self, key: &Run, is_nested: bool) {
        if !self.is_about_map(key) {
            self.item_ids.extend(key.items.iter().map(|item| self.blocks.id(item.block)));
        }
        if !is_nested {
            self.end = self.blocks.end_of_item(key.last_block());
            self.last_number = key.last_roll.map(|roll| roll.to);
        }
    }
}

/// Judges each numbered run of the file, in order, as a key of places, a table, both or neither.
///
/// Some runs are a key only in a file with no clearer one: a bare list of short items, and a list that reads as a
/// key under a heading that says otherwise.
pub fn lists(blocks: &Blocks, headings: &Headings) -> Vec<List> {
    let mut lists = Vec::<List>::new();
    let mut keys = KeysSoFar::new(blocks, headings);
    let mut has_clear_key = headings.numbered().count() > 1;
    let mut fallback_keys = Vec::new();
    for mut run in runs(blocks) {
        let first = run.items[0].block;
        let is_nested = keys.contains_block(first);
        let traits = Traits::of(blocks, &run.items, is_nested);
        if !traits.is_strong && !traits.is_long {
            name_after_wandering_heading(&mut run.caption, headings, first);
        }
        let is_table = is_stated_table(&run, &traits);
        let is_coincidence = run.first.strength == Strength::Bare && !is_deliberate(blocks, &run, is_table);
        if is_coincidence || run.caption.names_contents() {
            continue;
        }

        let is_about_book = !traits.is_strong && headings.is_in_reference(first);
        let has_form_of_key = (!is_nested && keys.is_continued_by(&run))
            || lists_rooms(blocks, headings, &run, &traits)
            || is_key(&run, &traits);
        let is_key = has_form_of_key && !is_table && !is_about_book && !keys.is_referred_to_by(&run, &traits);
        if is_key {
            keys.add(&run, is_nested);
        }

        let is_bare_list = is_bare_list(&run, &traits);
        let is_weak_key = is_key && is_bare_list && !traits.is_titled && !traits.is_long;
        let is_under_other_name = if is_table { is_only_named_encounters(&run) } else { is_about_book };
        if is_weak_key || (is_under_other_name && reads_as_key(&run, &traits)) {
            fallback_keys.push(lists.len());
        } else {
            has_clear_key |= is_key && run.items.len() > 1;
        }

        let could_be_table = is_bare_list && (!is_nested || run.caption.line.is_some());
        let table =
            if is_table { Some(Certainty::Stated) } else { could_be_table.then_some(Certainty::Possible) };
        let Run { items, caption, .. } = run;
        lists.push(List { items, caption, is_key, table, is_nested, is_spread: traits.is_spread });
    }
    for index in fallback_keys {
        lists[index].is_key = !has_clear_key;
    }
    lists
}
