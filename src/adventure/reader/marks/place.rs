//! All the marks of one place, with its references to tables and to other places.

use std::collections::BTreeMap;

use fnv::FnvHashMap;

use super::{
    bands::{Bestiary, leave_out},
    finds::finds,
    links::{TableNames, links},
};
use crate::{
    adventure::reader::{
        document::{Mark, Marked, plain_id},
        key::{Key, Spot},
        known::Known,
        layout::level_number,
        scanning::{Gap, Plain, Span, Word, words},
    },
    text::fold,
};

pub struct Marking<'a> {
    plain: &'a Plain<'a>,
    bestiary: &'a Bestiary<'a>,
    known: &'a dyn Known,
    names: &'a TableNames,
    tables: &'a [(Span, usize)],
    key: &'a Key,
    /// The places of each id or title, in order.
    places: FnvHashMap<String, Vec<usize>>,
    /// The same, by the number of their level.
    on_level: FnvHashMap<(i64, String), usize>,
}

impl<'a> Marking<'a> {
    pub fn new(
        plain: &'a Plain,
        key: &'a Key,
        bestiary: &'a Bestiary,
        known: &'a dyn Known,
        names: &'a TableNames,
        tables: &'a [(Span, usize)],
    ) -> Self {
        let mut levels = Vec::<Option<i64>>::new();
        for section in &key.sections {
            levels.push(level_number(&section.title).or_else(|| levels[section.parent?]));
        }
        let (mut places, mut on_level) = (FnvHashMap::<_, Vec<_>>::default(), FnvHashMap::default());
        for (index, spot) in key.spots.iter().enumerate() {
            places.entry(plain_id(&spot.id)).or_default().push(index);
            places.entry(format!("[{}", fold(&spot.title))).or_default().push(index);
            if let Some(level) = levels[spot.section] {
                on_level.entry((level, plain_id(&spot.id))).or_insert(index);
            }
        }
        Self { plain, bestiary, known, names, tables, key, places, on_level }
    }

    pub fn marks(&self, index: usize) -> Vec<Mark> {
        let (plain, spot) = (self.plain, &self.key.spots[index]);
        let text = plain.opening(
            spot.text.min(spot.span.end)..spot.span.end,
            crate::adventure::reader::limits::MOST_MARKED,
        );
        let before = |at: usize| self.tables.partition_point(|table| table.0.start < at);
        let tables = &self.tables[before(text.start)..before(text.end)];
        let in_table = |at: usize| {
            tables[..tables.partition_point(|table| table.0.start <= at)]
                .last()
                .is_some_and(|table| at < table.0.end)
        };
        let mut lines: Vec<_> = self.bestiary.lines_in(&text).collect();
        lines.retain(|&line| !in_table(self.bestiary.figures(line).end - 1));
        let mut taken: Vec<_> = lines
            .iter()
            .map(|&line| self.bestiary.figures(line))
            .chain(tables.iter().map(|table| table.0.clone()))
            .collect();
        taken.sort_by_key(|span| span.start);
        let mut words = words(plain, text.clone());
        leave_out(&mut words, &taken);

        let bands = self
            .bestiary
            .bands(&words, &lines, false, text.end)
            .into_iter()
            .map(|found| (found.span, Marked::Creatures(found.band)));
        let finds = finds(plain, &words, text.end, self.known)
            .into_iter()
            .map(|(span, find)| (span, Marked::Find(find)));
        let tables = tables.iter().map(|(span, table)| (span.clone(), Marked::Table(*table)));
        let references = self.references(index, &words, text.clone());
        // "The mace in #9" is not here.
        let before_in = |(span, what): &(Span, Marked)| {
            let at = words.partition_point(|word| word.end <= span.start).checked_sub(2)?;
            (matches!(what, Marked::Place(_)) && words[at + 1].text == "in")
                .then(|| plain.written(words[at].start..words[at].end).start)
        };
        let elsewhere: std::collections::BTreeSet<usize> = references.iter().filter_map(before_in).collect();

        // Where two overlap, the one that is offered first stands.
        let mut marks = BTreeMap::<usize, (usize, Marked)>::new();
        for (span, what) in bands.chain(tables).chain(finds).chain(references) {
            let span = plain.written(span.start.max(spot.span.start)..span.end.min(text.end));
            if !span.is_empty()
                && marks.range(..span.end).next_back().is_none_or(|(_, (end, _))| *end <= span.start)
            {
                marks.insert(span.start, (span.end, what));
            }
        }
        let mut kept = Vec::with_capacity(marks.len());
        for (start, (end, what)) in marks {
            let is_elsewhere = elsewhere.range(start..end).next().is_some();
            if !(is_elsewhere && matches!(what, Marked::Find(_))) {
                kept.push(Mark { range: start..end, what });
            }
        }
        kept
    }

    /// Places of one section are next to each other, so only the nearest on each side can be of this one.
    fn place(&self, name: &str, from: usize) -> Option<usize> {
        let places = self.places.get(name)?;
        let next = places.partition_point(|&place| place < from);
        let near = places[next.saturating_sub(1)..].iter().take(2).copied();
        near.min_by_key(|&place| {
            (self.key.spots[place].section != self.key.spots[from].section, place.abs_diff(from))
        })
    }

    fn references(&self, index: usize, words: &[Word], text: Span) -> Vec<(Span, Marked)> {
        let (plain, spot) = (self.plain, &self.key.spots[index]);
        let mut found = Vec::new();
        for link in links(plain, text) {
            let id = link
                .name
                .split([' ', ':'])
                .find(|word| word.contains(|letter: char| letter.is_ascii_digit()));
            let by_id = id.and_then(|id| self.place(&plain_id(id.trim_end_matches('.')), index));
            let place = || {
                by_id
                    .or_else(|| self.place(&format!("[{}", fold(&link.name)), index))
                    .filter(|_| link.is_sure)
            };
            let table = self.names.find(&link.name, spot.section).map(Marked::Table);
            found.extend(table.or_else(|| place().map(Marked::Place)).map(|what| (link.span, what)));
        }
        let mut is_listing = false;
        for (at, word) in words.iter().enumerate() {
            let before = at.checked_sub(1).filter(|_| word.gap == Gap::Space).map_or("", |at| words[at].text);
            let is_hashed = plain.before(word.start) == b'#';
            let is_called = matches!(
                before.trim_end_matches('s'),
                "room" | "area" | "hex" | "hexe" | "location" | "chamber" | "cave"
            );
            let is_joined = is_listing && (word.gap == Gap::Comma || matches!(before, "and" | "or"));
            let is_measure = b"'\"%".contains(&plain.byte(word.end))
                || words.get(at + 1).is_some_and(|next| {
                    next.gap == Gap::Space
                        && (matches!(next.text, "feet" | "ft" | "x")
                            || !is_called && !is_hashed && next.is_plain())
                });
            if word.is_numeric() && (is_hashed || is_called || is_joined || before == "see") && !is_measure {
                is_listing = is_joined || before.ends_with('s');
                let start = if is_called { words[at - 1].start } else { word.start - usize::from(is_hashed) };
                let place = self.numbered(index, words, at).filter(|place| *place != index);
                found.extend(place.map(|place| (start..word.end, Marked::Place(place))));
            } else if !matches!(word.text, "and" | "or") {
                is_listing = false;
                found.extend(self.table(spot, words, at));
            }
        }
        found
    }

    /// Minds the level in "level 2, room 4" and "room 4 on level 2".
    fn numbered(&self, from: usize, words: &[Word], at: usize) -> Option<usize> {
        let id = plain_id(words[at].text);
        let level = |word: usize| {
            let number = words.get(word + 1).filter(|_| words[word].text == "level")?;
            let between = &words[word.min(at) + 1..=(word + 1).max(at)];
            number.text.parse().ok().filter(|_| between.iter().all(|word| word.gap < Gap::Clause))
        };
        match [at + 1, at + 2, at.wrapping_sub(3), at.wrapping_sub(2)]
            .into_iter()
            .filter(|&word| word < words.len())
            .find_map(level)
        {
            Some(level) if !self.on_level.is_empty() => self.on_level.get(&(level, id)).copied(),
            _ => self.place(&id, from),
        }
    }

    /// "The rumours table", or "roll on Rumours".
    fn table(&self, spot: &Spot, words: &[Word], at: usize) -> Option<(Span, Marked)> {
        let named = |first: usize, last: usize| {
            let span = words.get(first)?.start..words.get(last)?.end;
            Some((span.clone(), Marked::Table(self.names.find(self.plain.lower(span), spot.section)?)))
        };
        match words[at].text {
            "table" => (at.saturating_sub(4)..at).find_map(|first| named(first, at)),
            "roll" => {
                let first = at
                    + 1
                    + words[at + 1..]
                        .iter()
                        .take(3)
                        .take_while(|word| matches!(word.text, "on" | "for" | "the" | "a"))
                        .count();
                (first..first + 4).rev().find_map(|last| named(first, last))
            }
            _ => None,
        }
    }
}
