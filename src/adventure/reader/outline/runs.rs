//! Joins numbered blocks into runs whose numbers rise.
//!
//! Runs interleave: a room may have a numbered table in the middle of the key. So several are open at once,
//! and each marker goes to the one that it carries on best.

use super::{
    captions::Caption,
    markers::{Blocks, Marker, Numbering, Strength},
    roll::Roll,
};
use crate::adventure::reader::prelude::*;

const MOST_OPEN_RUNS: usize = 6;
/// A key may skip this many numbers at once.
const LARGEST_SKIP: i64 = 30;

#[derive(Clone, Copy)]
pub struct Item {
    pub block: usize,
    pub roll: Option<Roll>,
}

pub struct Run<'a> {
    pub items: Vec<Item>,
    pub first: &'a Marker,
    last: &'a Marker,
    pub last_roll: Option<Roll>,
    pub caption: Caption,
}

/// How well a block carries on a run, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// Its number skips ahead, or repeats the last.
    OutOfStep,
    /// Its id or the last one is a code, which has no known successor.
    Code,
    /// It has the next number, but the run is a table that has reached the top of its die.
    AfterFullTable,
    /// It has the next number or letter. `is_next` says that no other block stands between.
    Successor { is_same_style: bool, is_next: bool },
}

impl Run<'_> {
    pub fn last_block(&self) -> usize {
        self.items[self.items.len() - 1].block
    }

    /// Whether the run has several items, of which the first is number 1.
    pub fn starts_at_one(&self) -> bool {
        self.items[0].roll.is_some_and(|roll| roll.from == 1) && self.items.len() > 1
    }

    /// Whether the run has reached the top of the die that is named above it.
    pub fn is_full(&self) -> bool {
        let bounds = self.caption.die.as_ref().or(self.caption.mentioned_die.as_ref()).and_then(Expr::bounds);
        bounds.zip(self.last_roll).is_some_and(|((_, highest), roll)| roll.to == highest)
    }

    /// How well a block would carry on the run, if at all.
    fn fit(&self, blocks: &Blocks, index: usize, marker: &Marker) -> Option<Fit> {
        let layout = |index: usize| (blocks.all[index].depth, blocks.all[index].kind == BlockKind::Bullet);
        let is_bare = marker.strength.min(self.first.strength) == Strength::Bare;
        let are_strong = marker.strength.min(self.last.strength) == Strength::Strong;
        let is_alike = marker.closer.is_some() == self.last.closer.is_some() || are_strong;
        (layout(index) == layout(self.last_block()) && is_alike).then_some(())?;
        let is_same_style = (marker.strength, marker.closer) == (self.last.strength, self.last.closer);
        let is_next = blocks.end_of_item(self.last_block()) == index;
        let (previous, roll) = match (self.last.numbering, marker.numbering, self.last_roll) {
            (last, Numbering::Letter(letter), _) => {
                let fit = Fit::Successor { is_same_style: true, is_next: false };
                return (last == Numbering::Letter(letter - 1)).then_some(fit);
            }
            // After the numeral I comes II.
            (Numbering::Letter(letter), next, _) => {
                return (letter == b'i' && next == Numbering::Code).then_some(Fit::Code);
            }
            (_, Numbering::Roll(roll), Some(previous)) => (previous, roll),
            (last, next, _) => return (!is_bare || last == next).then_some(Fit::Code),
        };
        let step = roll.from - previous.to;
        // After 16 comes 21 on a d66, and after 9 comes 0 on a d10.
        let is_successor = step == 1 || matches!((previous.to % 10, step), (6, 5 | 45) | (9, -9));
        let is_ranged = roll.is_range() || previous.is_range();
        let is_titled_successor = is_successor && blocks.page.is_capital_at(marker.text_start);
        match step {
            // A bare number that stands apart from the run is more likely to be a count.
            _ if is_bare && !is_next && !is_titled_successor => None,
            // After the last row of a table, the next number is the next room's.
            _ if is_successor && self.is_full() => Some(Fit::AfterFullTable),
            _ if is_successor => Some(Fit::Successor { is_same_style, is_next }),
            _ if !is_same_style || (is_bare && !is_ranged && step != 2) => None,
            2.. => (is_next || step <= LARGEST_SKIP).then_some(Fit::OutOfStep),
            _ => (roll.from >= previous.from.max(2) && (is_next || are_strong)).then_some(Fit::OutOfStep),
        }
    }
}

/// Whether a table could start with this roll. A d66 starts at 11.
pub fn is_first_roll(roll: Roll) -> bool {
    matches!(roll.from, 0..=3 | 11 | 111) || roll.or_less
}

fn may_start_run(marker: &Marker) -> bool {
    match (marker.strength, marker.numbering) {
        (Strength::Bare | Strength::Listed, Numbering::Letter(letter)) => matches!(letter, b'a' | b'i'),
        (Strength::Bare, Numbering::Roll(roll)) => is_first_roll(roll),
        _ => true,
    }
}

/// Collects the runs of a page, in the order in which they start. A marked heading ends all of them.
pub fn runs<'a>(blocks: &'a Blocks) -> Vec<Run<'a>> {
    let (mut done, mut open) = (Vec::new(), Vec::<Run>::new());
    for (index, block) in blocks.all.iter().enumerate() {
        if block.level().is_some_and(|level| level < HeadingLevel::Guessed) {
            done.append(&mut open);
        }
        let Some(marker) = blocks.marker(index).filter(|_| !block.is_heading()) else { continue };
        let fits = (0..open.len()).filter_map(|run| Some((open[run].fit(blocks, index, marker)?, run)));
        if let Some((_, position)) = fits.max() {
            if marker.strength > Strength::Bare {
                done.extend(open.drain(position + 1..));
            }
            let run = &mut open[position];
            let roll = marker.roll().map(|roll| if roll == Roll::of(0, 0) { Roll::of(10, 10) } else { roll });
            run.items.push(Item { block: index, roll });
            run.last = marker;
            run.last_roll = roll.or(run.last_roll);
        } else if may_start_run(marker) {
            // The outermost run is likely to be the key, so it stays open.
            if open.len() == MOST_OPEN_RUNS {
                done.push(open.remove(1));
            }
            let (items, caption) =
                (vec![Item { block: index, roll: marker.roll() }], Caption::above(blocks, index));
            open.push(Run { items, first: marker, last: marker, last_roll: marker.roll(), caption });
        }
    }
    done.append(&mut open);
    done.shared_sort_by_key(|run| run.items[0].block);
    done
}
