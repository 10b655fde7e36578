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
        if !self.has_layout_of(blocks, index, marker) {
            return None;
        }
        match (self.last.numbering, marker.numbering, self.last_roll) {
            (last, Numbering::Letter(letter), _) => (last == Numbering::Letter(letter - 1))
                .then_some(Fit::Successor { is_same_style: true, is_next: false }),
            // After the numeral I comes II.
            (Numbering::Letter(letter), next, _) => {
                (letter == b'i' && next == Numbering::Code).then_some(Fit::Code)
            }
            (_, Numbering::Roll(roll), Some(previous)) => {
                self.fit_of_number(blocks, index, marker, previous, roll)
            }
            (last, next, _) => (!self.is_bare_with(marker) || last == next).then_some(Fit::Code),
        }
    }

    /// Whether a block is laid out as the run's last is: at the same depth, with or without a bullet, and with or
    /// without punctuation after its number. Two strong markers may differ in their punctuation.
    fn has_layout_of(&self, blocks: &Blocks, index: usize, marker: &Marker) -> bool {
        let layout = |index: usize| (blocks.all[index].depth, blocks.all[index].kind == BlockKind::Bullet);
        layout(index) == layout(self.last_block())
            && (marker.closer.is_some() == self.last.closer.is_some() || self.is_strong_with(marker))
    }

    /// Whether the marker, or the one that began the run, is only a number, which could as well be a count.
    fn is_bare_with(&self, marker: &Marker) -> bool {
        marker.strength.min(self.first.strength) == Strength::Bare
    }

    /// Whether both the marker and the run's last are strong.
    fn is_strong_with(&self, marker: &Marker) -> bool {
        marker.strength.min(self.last.strength) == Strength::Strong
    }

    /// How well a block with the number `roll` would follow the run's `previous` number.
    fn fit_of_number(
        &self,
        blocks: &Blocks,
        index: usize,
        marker: &Marker,
        previous: Roll,
        roll: Roll,
    ) -> Option<Fit> {
        let is_bare = self.is_bare_with(marker);
        let is_same_style = (marker.strength, marker.closer) == (self.last.strength, self.last.closer);
        let is_next = blocks.end_of_item(self.last_block()) == index;
        let follows = is_successor(previous.to, roll.from);
        // A bare number that stands apart from the run is more likely a count, unless it follows on and has a title.
        if is_bare && !is_next && !(follows && blocks.page.is_capital_at(marker.text_start)) {
            return None;
        }
        if follows {
            return Some(if self.is_full() {
                Fit::AfterFullTable
            } else {
                Fit::Successor { is_same_style, is_next }
            });
        }
        // Bare numbers that jump about are counts, but a list of them may leave out one row, or have ranges.
        let step = roll.from - previous.to;
        let skips_one = step == 2;
        if !is_same_style || (is_bare && !skips_one && !roll.is_range() && !previous.is_range()) {
            return None;
        }
        let fits = if step > 0 {
            is_next || step <= LARGEST_SKIP
        } else {
            // An author may repeat a number by mistake. A second 1, or a lower number, starts a new list.
            roll.from >= previous.from && roll.from > 1 && (is_next || self.is_strong_with(marker))
        };
        fits.then_some(Fit::OutOfStep)
    }
}

/// Whether one number comes straight after another on some die.
fn is_successor(previous: i64, next: i64) -> bool {
    let step = next - previous;
    // After 16 comes 21 on a d66, and after 166 comes 211 on a d666. A d10 may show 0 after 9.
    let carries_digit = previous % 10 == 6 && matches!(step, 5 | 45);
    step == 1 || carries_digit || (previous, next) == (9, 0)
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
            // The next room ends any lists that were inside the last. A bare number is too doubtful to end them.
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
