//! Money, valuables and items.

mod items;
mod phrases;
mod sums;

use self::phrases::TreasureFinder;
use crate::adventure::reader::{
    document::PrintedFind,
    known::Known,
    scanning::{Plain, Span, Word},
};

pub fn finds(plain: &Plain, words: &[Word], end: usize, known: &dyn Known) -> Vec<(Span, PrintedFind)> {
    let mut reader = TreasureFinder { plain, words, end, known, free: 0, found: Vec::new() };
    // Sums come first, so that "a dagger worth 50 gp" is one valuable.
    let mut at = 0;
    while at < words.len() {
        at = words[at].may_count().then(|| reader.sum(at)).flatten().unwrap_or(at + 1);
    }
    let sums = std::mem::take(&mut reader.found);
    let mut taken = sums.iter().map(|found| &found.0).peekable();
    (at, reader.free) = (0, 0);
    while at < words.len() {
        while taken.next_if(|span| span.end <= words[at].start).is_some() {}
        let is_taken = taken.peek().is_some_and(|span| span.start <= words[at].start);
        at = (!is_taken && reader.may_be_item(at)).then(|| reader.item(at)).flatten().unwrap_or(at + 1);
    }
    sums.into_iter().chain(reader.found).collect()
}
