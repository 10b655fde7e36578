//! The places of a key: where each starts and ends, its title, and its section.

use fnv::{FnvHashMap, FnvHashSet};

use super::{
    document::Section,
    layout::{Grid, List, Marker, Page, Strength, TABLE_WORDS, Use, intro, level_number},
    scanning::{Gap, Plain, SMALL_WORDS, Scan, Span, WordSet, words},
    warning::{Cause, Warning},
};

const LONGEST_TITLE: usize = 200;

/// A heading of only these says nothing of where its places are.
static IDLE: WordSet =
    WordSet::new("the key keyed room area location place map description dungeon to of and encounter");

pub struct Spot {
    pub id: String,
    pub title: String,
    pub is_titled: bool,
    pub span: Span,
    /// Where its number ends.
    pub text: usize,
    pub section: usize,
    line: usize,
}

pub struct Key {
    pub spots: Vec<Spot>,
    pub sections: Vec<Section>,
    /// Where each section is.
    spans: Vec<Span>,
    /// Each start of a section or of a place's text, with the section in force from there.
    turns: Vec<(usize, usize)>,
}

impl Key {
    pub fn section_at(&self, at: usize) -> usize {
        self.turns[..self.turns.partition_point(|turn| turn.0 <= at)].last().map_or(0, |turn| turn.1)
    }

    pub fn spot_at(&self, at: usize) -> Option<&Spot> {
        self.spots[..self.spots.partition_point(|spot| spot.span.start <= at)]
            .last()
            .filter(|spot| at < spot.span.end)
    }
}

/// Whether a grid's first column numbers places, and not rolls.
pub fn is_key(plain: &Plain, grid: &Grid) -> bool {
    let header = grid.rows.first().and_then(|row| row.first()).map_or("", |cell| plain.lower(cell.clone()));
    let numbers = |row: &Vec<Span>| {
        row.first()
            .is_some_and(|cell| cell.len() < 8 && plain.bytes(cell.clone()).iter().any(u8::is_ascii_digit))
    };
    matches!(header.trim_end_matches([' ', '#']), "room" | "area" | "hex" | "location" | "key")
        && grid.rows.iter().skip(1).all(numbers)
}

pub fn key(page: &Page, lists: &[List], grids: &[Grid], title: &str, warnings: &mut Vec<Warning>) -> Key {
    let mut spots = spots(page, lists);
    for grid in grids.iter().filter(|grid| is_key(page.plain, grid)) {
        for row in grid.rows.iter().skip(1).filter(|row| row.len() > 1) {
            let (plain, end) = (page.plain, row[row.len() - 1].end);
            let id = plain.shown(plain.trim(row[0].clone(), b".#"));
            let (title, is_titled) = title_of(plain, row[1].clone(), true);
            spots.push(Spot {
                id,
                title,
                is_titled,
                span: row[0].start..end,
                text: row[1].start,
                section: 0,
                line: grid.lines.start,
            });
        }
    }
    spots.sort_by_key(|spot| spot.span.start);
    for index in 1..spots.len() {
        let start = spots[index].span.start;
        let above = &mut spots[index - 1];
        above.span.end = page.plain.trim(above.span.start..above.span.end.min(start), b"").end;
    }
    let whole = Section { title: title.into(), parent: None, line: 1, range: 0..0 };
    let mut key = Key {
        spots,
        sections: vec![whole],
        spans: Vec::from_iter(Some(0..page.plain.end())),
        turns: Vec::new(),
    };
    divide(page, &mut key, warnings);
    let mut times = FnvHashMap::<String, usize>::default();
    for (section, span) in key.sections.iter_mut().zip(&key.spans) {
        section.range = page.plain.written_lines(span.clone());
        let stem = section.title.clone();
        while times.contains_key(&section.title) {
            let count = times.entry(stem.clone()).or_default();
            *count += 1;
            section.title = format!("{stem} ({count})");
        }
        times.insert(section.title.clone(), 1);
    }
    key
}

/// The lines that start places, each with its id.
fn starts(page: &Page, lists: &[List]) -> Vec<(usize, String)> {
    let plain = page.plain;
    let id = |line: usize| page.marker(line).map(|marker| plain.shown(marker.id.clone())).unwrap_or_default();
    let items = lists.iter().filter(|list| list.serves != Use::Table).flat_map(|list| &list.items);
    let mut starts: Vec<_> = items
        .map(|item| (item.line, if item.is_renumbered { item.roll.from.to_string() } else { id(item.line) }))
        .collect();
    let marked = || (0..page.lines.len()).filter_map(|line| Some((line, page.marker(line)?)));
    let headings = marked().filter(|(line, _)| page.lines[*line].is_heading()).count();
    let codes =
        marked().filter(|(_, marker)| marker.roll.is_none() && marker.strength > Strength::Bare).count();
    let is_start = |(line, marker): &(usize, &Marker)| {
        let title = plain.lower(marker.text..page.lines[*line].body.end);
        match marker.strength {
            // "100 Trinkets" is a title.
            Strength::Bare if page.lines[*line].is_heading() => {
                title.is_empty()
                    || (headings > 1
                        && !plain.byte(marker.text).is_ascii_lowercase()
                        && marker.roll.is_none_or(|roll| roll.from != 100))
            }
            _ if page.depth(*line).is_some() => true,
            Strength::Strong => marker.roll.is_none() && (page.is_fresh(*line) || marker.is_titled),
            Strength::Listed => {
                marker.roll.is_none()
                    && (codes > 1 || !lists.is_empty())
                    && (page.is_fresh(*line) || page.marker(*line - 1).is_some())
            }
            Strength::Bare => false,
        }
    };
    starts.extend(marked().filter(is_start).map(|(line, _)| (line, id(line))));
    starts.sort();
    // A numbered heading with places of other numbers under it is a level, or a chapter.
    let holds_others = |pair: &[(usize, String)]| {
        let ((line, id), (next, inner)) = (&pair[0], &pair[1]);
        let Some(depth) = page.depth(*line) else { return false };
        let is_closed = (line + 1..=*next).any(|line| page.depth(line).is_some_and(|other| other <= depth));
        let is_part =
            inner.strip_prefix(id.as_str()).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let is_lettered_part =
            id.contains(|letter: char| letter.is_ascii_digit()) && inner.chars().all(char::is_alphabetic);
        !is_closed && !is_part && !is_lettered_part
    };
    let mut is_level: Vec<_> = starts.windows(2).map(holds_others).collect();
    is_level.push(false);
    starts.into_iter().zip(is_level).filter(|(_, is_level)| !is_level).map(|(start, _)| start).collect()
}

fn spots(page: &Page, lists: &[List]) -> Vec<Spot> {
    let (plain, starts) = (page.plain, starts(page, lists));
    let number = |id: &str| id.trim_end_matches(char::is_alphabetic).parse::<u32>().ok();
    let mut spots = Vec::new();
    for (index, (line, id)) in starts.iter().enumerate() {
        let (line, next) = (*line, starts.get(index + 1));
        let Some(marker) = page.marker(line) else { continue };
        let goes_on = next.is_some_and(|next| number(&next.1) > number(id));
        let closes = |&other: &usize| match (page.depth(other), page.depth(line)) {
            (Some(_), _) if page.is_doubtful_heading(other) => !goes_on && !page.lines[line].is_heading(),
            (Some(depth), Some(own)) => depth <= own || (!goes_on && next.is_some() && page.is_level(other)),
            (depth, _) => depth.is_some(),
        };
        let limit = next.map_or(page.lines.len(), |next| next.0);
        let limit = (line + 1..limit).find(closes).unwrap_or(limit);
        let last = (line..limit).rfind(|&line| !page.lines[line].is_empty()).unwrap_or(line);
        let own = &page.lines[line];
        let below = page.lines[line + 1..limit].iter().find(|line| !line.is_empty());
        let (title, is_titled) = match below {
            Some(below) if marker.text >= own.body.end => title_of(plain, below.body.clone(), true),
            _ if own.is_heading() && marker.id.start > marker.text => {
                title_of(plain, marker.text..own.body.end, true)
            }
            _ if own.is_heading() => (
                plain.shown(plain.trim(marker.text..own.body.end.min(marker.text + LONGEST_TITLE), b".:")),
                true,
            ),
            _ => title_of(plain, marker.text..own.body.end, below.is_none() || page.is_fresh(line + 1)),
        };
        spots.push(Spot {
            id: id.clone(),
            title,
            is_titled,
            span: own.start..page.lines[last].end,
            text: marker.text,
            section: 0,
            line,
        });
    }
    spots
}

/// The title that a place's text opens with, or else its first few words, and which of the two it is.
fn title_of(plain: &Plain, text: Span, is_whole: bool) -> (String, bool) {
    let text = text.start..text.end.min(text.start + 120);
    let stress = plain.stress(text.start).map(|stress| plain.trim(text.start..stress.end, b".:-"));
    let is_title = |stress: &Span| {
        !Scan::new(plain, stress.end..text.end).next_mark().is_ascii_lowercase() && !stress.is_empty()
    };
    if let Some(stress) = stress.filter(is_title) {
        return (plain.shown(stress), true);
    }
    let opening = plain.bytes(text.clone()).split(|byte| b".:(".contains(byte)).next().unwrap_or_default();
    let is_capitals =
        !opening.iter().any(u8::is_ascii_lowercase) && opening.iter().any(u8::is_ascii_uppercase);
    if opening.len() <= 60 && is_capitals {
        return (plain.shown(text.start..text.start + opening.len()), true);
    }
    let words = words(plain, text.clone());
    let clause = words.iter().skip(1).position(|word| word.gap > Gap::Space).map_or(words.len(), |at| at + 1);
    let mut end = clause.min(if clause <= 7 && (is_whole || clause < words.len()) { 7 } else { 5 });
    while end > 1 && end < clause && SMALL_WORDS.has(words[end - 1].text) {
        end -= 1;
    }
    let is_headline = words[..end]
        .iter()
        .all(|word| SMALL_WORDS.has(word.text) || !plain.byte(word.start).is_ascii_lowercase());
    (
        words[..end].last().map(|last| plain.shown(words[0].start..last.end)).unwrap_or_default(),
        end == clause && (end <= 2 || is_headline),
    )
}

/// A heading, and its section once a place has turned up under it.
struct Open {
    line: usize,
    depth: u8,
    level: Option<i64>,
    section: Option<usize>,
}

fn divide(page: &Page, key: &mut Key, warnings: &mut Vec<Warning>) {
    let plain = page.plain;
    let (mut open, mut next, mut ids) = (Vec::<Open>::new(), 0, FnvHashSet::<(usize, String)>::default());
    // The section that took over from another when its numbers started again.
    let mut successors = FnvHashMap::<usize, usize>::default();
    for line in 0..page.lines.len() {
        let start = page.lines[line].start;
        let starts_place = key.spots.get(next).is_some_and(|spot| spot.line == line);
        let in_place = !starts_place && next > 0 && start < key.spots[next - 1].span.end;
        if let Some(depth) = page.depth(line).filter(|_| !in_place) {
            // Levels do not nest, and one holds its places even if their headings are as large as its own.
            let title = plain.lower(page.lines[line].body.clone());
            let is_table =
                TABLE_WORDS.is_in(title) && (level_number(title).is_none() || title.contains("wandering"));
            let level = level_number(title).filter(|_| !is_table && !starts_place);
            let closes = |heading: &mut Open| match (heading.level, level) {
                (Some(own), Some(other)) if own != other && heading.section != Some(0) => true,
                (Some(_), _) if starts_place => false,
                _ => heading.depth >= depth,
            };
            while let Some(closed) = open.pop_if(closes) {
                if let Some(section) = closed.section.filter(|section| *section > 0) {
                    let last = successors.get(&section).copied().unwrap_or(section);
                    (key.spans[section].end, key.spans[last].end) =
                        (key.spans[section].end.min(start), start);
                    key.turns.push((start, key.sections[section].parent.unwrap_or(0)));
                }
            }
            let is_idle = title
                .split(|letter: char| !letter.is_alphanumeric())
                .all(|word| word.is_empty() || IDLE.has_noun(word));
            if !starts_place && !is_idle && !is_table {
                let is_whole = plain.shown(page.lines[line].body.clone()) == key.sections[0].title;
                open.push(Open { line, depth, level, section: is_whole.then_some(0) });
            }
        }
        while let Some(spot) = key.spots.get(next).filter(|spot| spot.line == line) {
            let (id, at, mut section) = (spot.id.to_lowercase(), spot.span.start, 0);
            for heading in &mut open {
                let own = &page.lines[heading.line];
                let parent = section;
                section = *heading.section.get_or_insert_with(|| {
                    add(plain, key, plain.shown(own.body.clone()), own.start, Some(parent))
                });
            }
            let first = section;
            section = successors.get(&first).copied().unwrap_or(first);
            if ids.contains(&(section, id.clone())) {
                if id.trim_start_matches('0') != "1" {
                    warnings.push(Warning::at(plain, at, Cause::Repeated(key.spots[next].id.clone())));
                }
                let title = intro(page, line).caption.unwrap_or_else(|| key.sections[first].title.clone());
                if section != first {
                    key.spans[section].end = at;
                }
                section = add(plain, key, title, at, Some(first));
                successors.insert(first, section);
            }
            ids.insert((section, id));
            key.spots[next].section = section;
            next += 1;
        }
    }
    key.turns.sort_by_key(|turn| turn.0);
}

fn add(plain: &Plain, key: &mut Key, title: String, start: usize, parent: Option<usize>) -> usize {
    let title = title.chars().take(LONGEST_TITLE).collect();
    key.sections.push(Section { title, parent, line: plain.line_number(start), range: 0..0 });
    key.spans.push(start..plain.end());
    key.turns.push((start, key.sections.len() - 1));
    key.sections.len() - 1
}
