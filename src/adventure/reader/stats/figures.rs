//! Armour class, hit dice, hit points, morale and movement.

use super::line::Morale;
use crate::{
    adventure::reader::scanning::{BOX, Scan, is_wordy},
    values::{HitDice, HitDiceRange, bounded::Amount},
};

/// More creatures than this are never given hit points one by one.
const MOST_LISTED: usize = 500;

/// An AC, before the rest of the file has had its say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Armour {
    Ascending(i64),
    Alone(i64),
}

fn signed(scan: &mut Scan) -> Option<i64> {
    scan.attempt(|scan| {
        let sign = if scan.skip(b"").dash() { -1 } else { 1 };
        let is_roll = { *scan }.pool().is_some();
        let size = scan.digits().filter(|_| !is_roll && !b"%'".contains(&scan.peek()))?;
        Some(sign * size).filter(|class| (-12..=50).contains(class))
    })
}

pub fn armour(scan: &mut Scan) -> Option<Armour> {
    let bracketed = |scan: &mut Scan| {
        scan.attempt(|scan| {
            scan.skip(b"").eat("[").then_some(())?;
            let class = signed(scan.skip(b"+"))?;
            scan.take(|byte| byte != b']');
            scan.eat("]").then_some(class)
        })
    };
    let Some(first) = signed(scan) else { return bracketed(scan).map(Armour::Ascending) };
    Some(match bracketed(scan) {
        // Some put the ascending one first.
        Some(second) if first > 10 || second >= 9 => {
            Armour::Ascending(if first > 10 { first } else { second })
        }
        _ => Armour::Alone(first),
    })
}

/// What one die of hit points comes to.
fn one_die(sides: i64) -> Option<HitDice> {
    match sides {
        ..=4 => Some(HitDice::HALF),
        7 => HitDice::new(1, -1),
        5..=12 => HitDice::new(1, 0),
        _ => None,
    }
}

fn says_points(scan: &mut Scan) -> bool {
    scan.attempt(|scan| {
        let said =
            scan.eat_word(&["hp", "hps"]) || (scan.eat_word(&["hit"]) && scan.eat_word(&["point", "points"]));
        (said && !{ *scan }.spaces().peek().is_ascii_digit()).then_some(())
    })
    .is_some()
}

/// Hit dice that are written as the dice to roll. Their bonus is the later games' and is not a plus.
pub fn rolled_hit_dice(scan: &mut Scan) -> Option<HitDice> {
    let (count, sides) = scan.pool()?;
    let is_less = scan.modifier() == Some(-1) && scan.next_mark() != b'(';
    says_points(scan);
    if count == 1 { one_die(sides - i64::from(is_less && sides == 8)) } else { HitDice::new(count, 0) }
}

/// The next of `4, 6 or 8`, or the end of `3 to 7`.
fn another(scan: &mut Scan, least: i64) -> Option<i64> {
    scan.attempt(|scan| {
        ((scan.eat(",") || scan.eat("/")) | scan.eat_word(&["or", "to"])).then_some(())?;
        let next = scan.spaces().digits().filter(|next| *next > least)?;
        scan.take(|byte| byte == b'*');
        (matches!(scan.next_word(), "" | "or") && !b"+-'\"".contains(&scan.peek())).then_some(next)
    })
}

pub fn hit_dice(scan: &mut Scan) -> Option<HitDiceRange> {
    scan.attempt(|scan| {
        if let Some(rolled) = rolled_hit_dice(scan.skip(b"")) {
            return Some(rolled.into());
        }
        if let Some(part) = scan.read(HitDice::read_part) {
            scan.attempt(|scan| scan.spaces().pool());
            return (!scan.peek().is_ascii_digit()).then_some(part.into());
        }
        let dice = scan.digits()?;
        if scan.peek() == b'.' && scan.ahead(1).is_ascii_digit() {
            return None;
        }
        if says_points(&mut { *scan }) {
            return (dice <= 4).then_some(HitDice::HALF.into());
        }
        scan.take(|byte| byte == b'*');
        let mut upto = None;
        while let Some(next) = another(scan, upto.unwrap_or(dice)) {
            upto = Some(next);
        }
        let plus = upto.map(|high| -high).or_else(|| scan.modifier()).unwrap_or(0);
        scan.take(|byte| byte == b'*');
        match -plus {
            high if high > dice && says_points(scan) => one_die(high).filter(|_| dice == 1).map(Into::into),
            high if high > dice && dice > 0 => {
                Some(HitDiceRange { least: HitDice::new(dice, 0)?, most: Some(high.try_into().ok()?) })
            }
            _ if dice == 0 => Some(HitDice::HALF.into()),
            _ => HitDice::new(dice, plus).map(Into::into),
        }
    })
}

/// `7, 3x5, 4 (x2)`. `3x5` is three of five, unless only five of three would make up the count.
pub fn hit_points(scan: &mut Scan, count: Option<i64>) -> Vec<Amount> {
    let mut groups = Vec::new();
    let mut next = *{ *scan }.skip(b"");
    let (mut slashed, mut needs_box) = (false, false);
    while let Some(group) = points(&mut next, groups.is_empty()) {
        let is_boxed = next.next_mark() == BOX;
        if (needs_box && !is_boxed) || groups.len() > MOST_LISTED {
            break;
        }
        groups.push(group);
        while next.next_mark() == BOX {
            next.skip(b"").take(|byte| byte == BOX);
        }
        next.eat_word(&["each", "ea", "hp"]);
        *scan = next;
        let gap = next.take(|byte| byte.is_ascii_whitespace() || b",/&".contains(&byte));
        slashed |= gap.contains('/');
        let is_joined = next.eat_word(&["and"]) || gap.contains([',', '/', '&']);
        needs_box = !is_joined && gap.contains('\n');
        next.skip(b"");
    }
    // One creature's `9/12` is what it has left, and what it has at most.
    if slashed && groups.len() == 2 && count.is_none_or(|count| count == 1) && groups[0].1 <= groups[1].1 {
        groups.truncate(1);
    }
    let turned =
        |&(times, each, either): &(i64, i64, bool)| if either { (each, times) } else { (times, each) };
    let (plain, other): (Vec<_>, Vec<_>) =
        groups.iter().map(|group| ((group.0, group.1), turned(group))).unzip();
    let total = |groups: &[(i64, i64)]| groups.iter().map(|group| group.0).sum::<i64>();
    let groups = if count != Some(total(&plain)) && count == Some(total(&other)) { other } else { plain };
    if total(&groups) > MOST_LISTED as i64 {
        return Vec::new();
    }
    groups.into_iter().flat_map(|(times, each)| vec![Amount::clamped(each); times as usize]).collect()
}

/// How many, with how many points each, and whether it could be meant the other way round.
fn points(scan: &mut Scan, is_first: bool) -> Option<(i64, i64, bool)> {
    scan.attempt(|scan| {
        if { *scan }.pool().is_some() || { *scan }.range().is_some() {
            return None;
        }
        let figure = |scan: &mut Scan| scan.digits().filter(|figure| (1..10_000).contains(figure));
        let first = figure(scan)?;
        let times = |scan: &mut Scan| {
            scan.attempt(|scan| {
                (scan.spaces().eat("x") || scan.eat("@")).then(|| figure(scan.spaces())).flatten()
            })
        };
        if let Some(second) = times(scan) {
            return Some((first, second, true));
        }
        let repeats = scan.attempt(|scan| times(&mut Scan::new(scan.plain, scan.aside()?)));
        // The 2 of "hp 9, 2 claws" starts something else.
        let word = { *scan }.spaces().word();
        let is_alone = matches!(word, "" | "each" | "ea" | "and" | "hp" | "respectively");
        ((is_first || is_alone) && !b"'\"%".contains(&scan.peek())).then_some((
            repeats.unwrap_or(1),
            first,
            false,
        ))
    })
}

/// The `(11hp)` or `(hp 5, 4)` after hit dice, or the `1 hp` that stands for them.
pub fn points_beside(scan: &mut Scan, count: Option<i64>) -> Vec<Amount> {
    let read = scan.attempt(|scan| {
        let mut inside = scan.aside().map_or(*scan, |span| Scan::new(scan.plain, span));
        let labelled = inside.eat_word(&["hp"]);
        let start = inside.skip(b":").at;
        let points = hit_points(&mut inside, count);
        let said =
            labelled || inside.plain.lower(start..inside.at).contains("hp") || says_points(&mut inside);
        scan.at = scan.at.max(inside.at);
        Some(points).filter(|points| said && !points.is_empty())
    });
    read.unwrap_or_default()
}

/// Percentages, and scores for 2d10, are on other scales.
pub fn morale(scan: &mut Scan) -> Option<Morale> {
    scan.attempt(|scan| {
        let score = scan.skip(b"").digits()?;
        let is_other = scan.peek() == b'%'
            || is_wordy(scan.peek())
            || (scan.peek() == b'-' && scan.ahead(1).is_ascii_digit());
        score.try_into().ok().filter(|_| !is_other)
    })
}

pub fn movement(scan: Scan) -> Option<String> {
    let ends = |at: &usize| b",;|".contains(&scan.plain.byte(*at));
    Some(scan.plain.shown(scan.at..(scan.at..scan.end).find(ends).unwrap_or(scan.end)))
        .filter(|printed| !printed.is_empty())
}
