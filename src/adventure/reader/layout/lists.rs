//! Numbered lines joined into lists, and whether each list is a key, a table or both.

use super::{
    intro::{Intro, intro, is_wandering, stated_die},
    markers::{Marker, Roll, Strength},
    page::{Page, level_number},
};
use crate::{
    adventure::reader::scanning::Kind,
    values::dice::{DiceError, Expr},
};

const DEEPEST: usize = 6;
/// How many lines a row may wrap over, if only a bare number starts it.
const LONGEST_ROW: usize = 6;

pub struct Item {
    pub line: usize,
    pub roll: Roll,
    /// Markdown lets every item be numbered 1.
    pub is_renumbered: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Key,
    Table,
    Both,
}

pub struct List {
    pub items: Vec<Item>,
    pub intro: Intro,
    pub serves: Use,
}

struct Run<'a> {
    items: Vec<Item>,
    marker: &'a Marker,
    last: usize,
    roll: Roll,
    /// The highest roll of a die that the line above it names.
    most: Option<i64>,
}

fn highest(die: &Expr) -> Option<i64> {
    die.total(|pool| Ok::<_, DiceError>(i64::from(pool.count) * i64::from(pool.sides))).ok()
}

/// In the order that they start.
pub fn lists(page: &Page) -> Vec<List> {
    let mut runs = runs(page);
    runs.sort_by_key(|run| run.items[0].line);
    let (mut lists, mut holder, mut seen) = (Vec::new(), None, 0);
    for run in runs {
        let first = run.items[0].line;
        for line in seen..first {
            let is_place = page
                .marker(line)
                .is_some_and(|marker| marker.roll.is_none() && marker.strength == Strength::Strong);
            holder = match (page.depth(line), page.marker(line)) {
                (Some(depth), Some(marker))
                    if page.plain.bytes(marker.id.clone()).iter().any(u8::is_ascii_digit) =>
                {
                    let is_level = level_number(page.plain.lower(page.lines[line].body.clone())).is_some();
                    (!is_level).then_some(Holder {
                        line,
                        last: line,
                        depth: Some(depth),
                        strength: Strength::Strong,
                    })
                }
                (Some(depth), _) => holder.filter(|holder: &Holder| {
                    holder.last > line || holder.depth.is_some_and(|own| own < depth)
                }),
                _ if is_place && holder.is_none() => {
                    Some(Holder { line, last: line, depth: None, strength: Strength::Strong })
                }
                _ => holder,
            };
        }
        seen = first;
        let is_inside = holder.is_some_and(|holder| holder.holds(page, &run));
        let intro = intro(page, first);
        let Some(serves) = serves(page, &run, &intro, is_inside) else { continue };
        if serves != Use::Table && holder.is_none_or(|holder| holder.last < first) {
            holder = Some(Holder { line: first, last: run.last, depth: None, strength: run.marker.strength });
        }
        lists.push(List { items: run.items, intro, serves });
    }
    settle(page, &mut lists);
    lists
}

/// Beside a key that is plainly one, a list in another style is only a table.
fn settle(page: &Page, lists: &mut [List]) {
    let is_strong = |line: usize| page.marker(line).is_some_and(|marker| marker.strength == Strength::Strong);
    let keys = || lists.iter().filter(|list| list.serves == Use::Key && list.items.len() > 1);
    let headed =
        (0..page.lines.len()).filter(|&line| page.lines[line].is_heading() && page.marker(line).is_some());
    let has_strong = headed.count() > 1 || keys().any(|list| is_strong(list.items[0].line));
    let has_key = has_strong || keys().next().is_some();
    for list in lists.iter_mut().filter(|list| list.serves == Use::Both && !is_strong(list.items[0].line)) {
        let mut names = [&list.intro.caption, &list.intro.heading].into_iter().flatten();
        let is_keyed = list.intro.names_key() || names.any(|name| level_number(name).is_some());
        if (has_strong && !is_keyed) || (has_key && list.intro.names_table()) {
            list.serves = Use::Table;
        }
    }
}

/// The place, or the key, that was last seen.
#[derive(Clone, Copy)]
struct Holder {
    line: usize,
    last: usize,
    depth: Option<u8>,
    strength: Strength,
}

impl Holder {
    fn holds(self, page: &Page, run: &Run) -> bool {
        let first = &run.items[0];
        let is_indented = page.lines[first.line].indent > page.lines[self.line].indent + 1;
        let is_lesser = self.depth.is_some() || run.marker.strength < self.strength;
        let is_stray = run.marker.strength == Strength::Strong && first.roll.from > 1;
        let is_own = run.marker.is_titled || (is_stray && self.depth.is_none());
        !is_own && (self.last > first.line || is_indented || is_lesser)
    }
}

fn runs<'a>(page: &'a Page) -> Vec<Run<'a>> {
    let (mut done, mut open) = (Vec::new(), Vec::<Run>::new());
    for line in 0..page.lines.len() {
        if page.lines[line].is_heading() {
            done.append(&mut open);
            continue;
        }
        let Some((marker, roll)) = page.marker(line).and_then(|marker| Some((marker, marker.roll?))) else {
            continue;
        };
        if is_referred_to(page, line) {
            continue;
        }
        let fits = |(index, run): (usize, &Run)| Some((fit(page, run, line, marker, roll)?, index));
        if let Some(((_, item), index)) =
            open.iter().enumerate().filter_map(fits).max_by_key(|((rank, _), index)| (*rank, *index))
        {
            if marker.strength > Strength::Bare {
                done.extend(open.drain(index + 1..));
            }
            let run = &mut open[index];
            (run.last, run.roll) = (line, item.roll);
            run.items.push(item);
            continue;
        }
        let is_opening = roll.from <= 3 || roll.from == 11 || roll.from == 111 || roll.or_less;
        let may_start = match marker.strength {
            Strength::Bare => is_opening,
            Strength::Listed => roll.from == 1 || page.is_fresh(line),
            Strength::Strong => {
                marker.is_titled && marker.id.start == page.lines[line].body.start
                    || roll.from == 1
                    || page.is_fresh(line)
            }
        };
        if may_start {
            if open.len() == DEEPEST {
                let shortest =
                    (0..DEEPEST - 1).min_by_key(|&index| open[index].items.len().min(2)).unwrap_or(0);
                done.push(open.remove(shortest));
            }
            let above = page.lines[..line].iter().rev().take(2).find(|line| !line.is_empty());
            let most = above.and_then(|above| highest(&stated_die(page.plain, above.body.clone())?));
            open.push(Run {
                items: vec![Item { line, roll, is_renumbered: false }],
                marker,
                last: line,
                roll,
                most,
            });
        }
    }
    done.append(&mut open);
    done
}

/// "See room", and then "4. The door" on the next line.
fn is_referred_to(page: &Page, line: usize) -> bool {
    let Some(above) = line.checked_sub(1).filter(|_| page.lines[line].kind == Kind::Text) else {
        return false;
    };
    let text = page.plain.bytes(page.lines[above].body.clone());
    let is_sentence =
        text.len() > 25 && page.marker(line).is_some_and(|marker| marker.strength < Strength::Strong);
    let ends = |word: &&str| text.ends_with(word.as_bytes());
    let is_item =
        page.marker(above).is_some_and(|marker| marker.closer != 0 && marker.strength < Strength::Strong)
            && !text.windows(4).any(|four| four == b"see ");
    is_sentence
        && !is_item
        && [" room", " area", " level", " see", " page", " #", " to", " of", " in"].iter().any(ends)
}

/// How well the line would carry on the run, and as what.
fn fit(page: &Page, run: &Run, line: usize, marker: &Marker, mut roll: Roll) -> Option<(u8, Item)> {
    let (own, last) = (&page.lines[line], &page.lines[run.last]);
    let is_bare = marker.strength == Strength::Bare || run.marker.strength == Strength::Bare;
    let is_stressed = |line: usize| page.plain.stress(page.lines[line].body.start).is_some();
    let is_far = line - run.last > LONGEST_ROW && !(is_stressed(line) && is_stressed(run.last));
    let is_level = own.indent.abs_diff(last.indent) <= 1 || (own.indent < last.indent && last.indent < 4);
    let is_like = (marker.closer == 0) == (run.marker.closer == 0)
        || marker.strength.min(run.marker.strength) == Strength::Strong;
    let is_opening =
        page.plain.byte(marker.text).is_ascii_uppercase() && page.is_fresh(line) && !page.has_figures(line);
    let is_keyed = run.items.len() > 1 && is_opening && roll.from == run.roll.to + 1;
    if !is_level
        || !is_like
        || (own.kind == Kind::Bullet) != (last.kind == Kind::Bullet)
        || (is_bare && is_far && !is_keyed)
    {
        return None;
    }
    let is_same = marker.strength == run.marker.strength && marker.closer == run.marker.closer;
    let is_next_line = line - run.last <= LONGEST_ROW && page.last_line(run.last, line) + 1 == line;
    let is_close = is_next_line || (line - run.last == 2 && page.lines[line - 1].is_empty());
    let is_lazy = (run.items.len() == 1 || run.items.last().is_some_and(|item| item.is_renumbered))
        && page.plain.before(page.plain.back(own.start, b"")) != b':';
    let is_renumbered = roll == Roll::of(1, 1)
        && is_lazy
        && is_close
        && is_same
        && marker.closer == b'.'
        && run.items[0].roll == roll;
    if is_renumbered || (roll == Roll::of(0, 0) && run.roll.to == 9) {
        roll = Roll::of(run.roll.to + 1, run.roll.to + 1);
    }
    let step = roll.from - run.roll.to;
    let carries = run.roll.to % 10 == 6 && run.roll.to > 10 && (step == 5 || step == 45);
    let is_ranged = roll.to > roll.from || run.roll.to > run.roll.from;
    let rank = match step {
        // After the last row of a table, the next number is the next room's.
        1 if run.most == Some(run.roll.to) => 3,
        _ if step == 1 || carries => 4 + 2 * u8::from(is_same) + u8::from(is_next_line),
        _ if is_bare && !(is_next_line && (is_ranged || step == 2)) => return None,
        2.. if is_close && is_same => 2,
        2..=30 if is_same && page.is_fresh(line) => 1,
        ..=0 if is_next_line && is_same && roll.from >= run.roll.from && roll.from > 1 => 1,
        _ => return None,
    };
    Some((rank, Item { line, roll, is_renumbered }))
}

fn serves(page: &Page, run: &Run, intro: &Intro, is_inside: bool) -> Option<Use> {
    let (items, plain) = (&run.items, page.plain);
    let markers = || items.iter().filter_map(|item| page.marker(item.line));
    let is_most = |count: usize| 2 * count > items.len();
    let is_strong = is_most(markers().filter(|marker| marker.strength == Strength::Strong).count());
    let is_titled = is_most(markers().filter(|marker| marker.is_titled).count());
    let is_bare = run.marker.strength == Strength::Bare;
    let ranges = items
        .iter()
        .filter(|item| item.roll.to > item.roll.from || item.roll.or_more || item.roll.or_less)
        .count();

    let fits = intro.mentioned_die.as_ref().and_then(highest) == Some(run.roll.to);
    let steps = items.windows(2).filter(|pair| pair[1].roll.from == pair[0].roll.to + 1).count();
    let is_spread = items.windows(2).any(|pair| {
        (page.last_line(pair[0].line, pair[1].line) + 1..pair[1].line)
            .any(|line| !page.lines[line].is_empty())
    });
    let is_rolled =
        intro.die.is_some() || intro.says_roll || (fits && (is_inside || !is_strong) && !intro.is_only_key());
    let is_ranged = ranges > 0
        && items[0].roll.from <= 3
        && !intro.is_only_key()
        && !is_titled
        && (4 * ranges > items.len() || !is_spread);
    let is_wandering = [&intro.caption, &intro.heading]
        .into_iter()
        .flatten()
        .any(|name| is_wandering(name) && name.contains(' '));
    let is_named = intro.names_table()
        && (!is_inside || intro.names_chance())
        && (!(is_strong || is_spread) || is_wandering && !is_titled);
    let is_stressed =
        is_most(items.iter().filter(|item| plain.stress(page.lines[item.line].body.start).is_some()).count());
    if intro.names_contents() {
        return None;
    }
    if items.len() == 1 {
        let is_lone = run.marker.strength == Strength::Listed
            && !is_rolled
            && !intro.names_table()
            && (intro.names_key() || items[0].roll.from > 1 && intro.heading.is_some());
        return ((is_strong || is_lone) && !is_inside).then_some(Use::Key);
    }
    if is_bare {
        // Counts rise by chance too: "1 Ogre", "2 Wolves".
        let is_counted =
            items.iter().all(|item| page.has_figures(item.line)) && items.len() < 4 && ranges == 0;
        let is_prose = |marker: &Marker| plain.byte(marker.text).is_ascii_lowercase();
        let is_bulleted = page.lines[run.last].kind == Kind::Bullet;
        let has_more = is_bulleted
            && [items[0].line.wrapping_sub(1), run.last + 1]
                .iter()
                .any(|&line| page.lines.get(line).is_some_and(|line| line.kind == Kind::Bullet));
        let is_introduced = is_rolled || is_named || is_stressed;
        let is_orderly = (is_most(steps + 1) || (is_rolled && ranges > 0))
            && (is_introduced
                || ranges > 1
                || (ranges > 0 && steps > 1)
                || (items.len() > 3 && !markers().any(is_prose)));
        if !is_orderly || has_more || (is_counted && intro.die.is_none()) {
            return None;
        }
    }
    // Some call their key "Encounters".
    let may_be_key = is_named && !is_rolled && !is_ranged && !is_inside && intro.is_only_encounters();
    if ((is_rolled && !(is_spread && is_titled)) || is_ranged || is_named) && !may_be_key {
        return Some(Use::Table);
    }
    let is_terse = items.windows(2).all(|pair| pair[1].line == pair[0].line + 1)
        && !items.iter().any(|item| page.has_figures(item.line));
    let is_bell = matches!((items[0].roll.from, run.roll.to), (2, 8 | 12) | (3, 18) | (11, 66) | (111, 666));
    let is_key = is_spread
        || (intro.is_only_key() && !fits && !is_terse)
        || (items[0].roll.from > 1 && !is_bell)
        || (is_strong && !fits && !intro.names_table());
    (!is_inside).then_some(if is_key { Use::Key } else { Use::Both })
}
