//! Judges whether each run of numbered blocks is a key of places, a table, or both.

use std::collections::HashSet;

use super::{
    captions::Caption,
    headings::Headings,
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
        let length: usize = items.iter().map(|item| blocks.text(item.block).len()).sum();
        Self {
            is_strong: is_mostly(&|marker| marker.strength == Strength::Strong),
            is_titled: is_mostly(&|marker| marker.is_titled),
            has_codes: is_mostly(&|marker| marker.roll().is_none()),
            is_long: length >= LONG_ITEM * items.len(),
            is_spread: items.windows(2).any(|pair| blocks.end_of_item(pair[0].block) < pair[1].block),
            is_nested,
            is_prose: 2 * items.iter().filter(|item| is_sentence(blocks.body(item.block))).count()
                > items.len(),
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
    // A table's name is not enough, because some authors call their key "Encounters".
    let is_name_in_doubt = caption.is_of_paragraph && !run.is_full() && (!is_plain || traits.is_prose);
    let has_table_name = caption.names_table() && !is_name_in_doubt;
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

/// Judges each numbered run of the file, in order, as a key of places, a table, both or neither.
///
/// A bare list from 1 could be either. If its items are short too, it is a key only in a file with no clearer one.
pub fn lists(blocks: &Blocks, headings: &Headings) -> Vec<List> {
    let mut lists = Vec::<List>::new();
    // The block after the last item of the last key that was not nested, and that item's number.
    let (mut key_end, mut key_number) = (0, None);

    let mut has_clear_key = headings.numbered().count() > 1;
    let mut fallback_keys = Vec::new();
    let id = |block: usize| blocks.marker(block).map(|marker| blocks.page.lower(&marker.id));
    // "Map 2" and "Level 2 map" head keys of their own.
    let names_map = |title: &str| {
        text::has_word(title, &["map"])
            && !title.contains(|c: char| c.is_ascii_digit())
            && !names_level(title)
    };
    let is_about_map = |block: usize| headings.above(block).take(2).any(|heading| names_map(heading.title));
    // The ids of the places so far, but for those under a heading about a map.
    let mut key_ids = HashSet::new();
    let heading_ids: HashSet<_> = headings.numbered().map(|heading| id(heading.block)).collect();
    for mut run in runs(blocks) {
        let Item { block: first, roll: first_roll } = run.items[0];
        let is_nested = first < key_end || headings.is_in_numbered_place(first);
        let traits = Traits::of(blocks, &run.items, is_nested);
        if !traits.is_strong && !traits.is_long {
            name_after_wandering_heading(&mut run.caption, headings, first);
        }
        let is_table = is_stated_table(&run, &traits);
        let is_coincidence = run.first.strength == Strength::Bare && !is_deliberate(blocks, &run, is_table);
        if is_coincidence || run.caption.names_contents() {
            continue;
        }
        let continues_key = !is_nested && first_roll.is_some_and(|roll| Some(roll.from - 1) == key_number);
        let is_about_book = !traits.is_strong && headings.is_in_reference(first);
        // A list of exits or a summary only refers to places that have headings of their own.
        let mostly_repeats = |ids: &HashSet<_>| {
            2 * run.items.iter().filter(|item| ids.contains(&id(item.block))).count() > run.items.len()
        };
        // So does the description of a map that follows the key.
        let describes_map = is_about_map(first) && (mostly_repeats(&key_ids) || mostly_repeats(&heading_ids));
        let only_refers = describes_map || (traits.has_codes && mostly_repeats(&heading_ids));
        // A building with a letter may have its rooms in a plain list.
        let above = headings.above(first).next().and_then(|heading| blocks.marker(heading.block));
        let is_in_lettered_place =
            above.is_some_and(|marker| matches!(marker.numbering, Numbering::Letter(_)));
        let lists_rooms =
            is_in_lettered_place && first_roll.is_some() && traits.is_long && run.items.len() > 2;
        let is_key = !is_table
            && !is_about_book
            && !only_refers
            && (continues_key || lists_rooms || is_key(&run, &traits));
        if is_key && !is_about_map(first) {
            key_ids.extend(run.items.iter().map(|item| id(item.block)));
        }
        if is_key && !is_nested {
            key_end = blocks.end_of_item(run.last_block());
            key_number = run.last_roll.map(|roll| roll.to);
        }
        let starts_at_one = first_roll.is_some_and(|roll| roll.from == 1) && run.items.len() > 1;
        let is_bare_list = starts_at_one
            && !traits.is_strong
            && !traits.is_spread
            && (!run.caption.names_key() || has_word_of(run.caption.name(), WanderingNames));
        // An author may put the key under "Encounters", or under an introduction with no heading of its own.
        let is_rolled = run.caption.die.is_some() || run.is_full() || run.caption.names_chance();
        let is_under_other_name = if is_table {
            run.caption.name().eq_ignore_ascii_case("encounters") && !is_rolled
        } else {
            is_about_book
        };
        let may_be_only_key = is_under_other_name
            && starts_at_one
            && !is_nested
            && traits.is_prose
            && run.items.len() >= FEWEST_ROOMS;
        if may_be_only_key || (is_key && is_bare_list && !traits.is_titled && !traits.is_long) {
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
