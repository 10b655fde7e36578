//! Single fields, as they are typed at a prompt. Each takes all of its text or none.

use super::{
    attacks::{Under, routine, spread},
    figures,
};
use crate::{
    adventure::reader::scanning::{Plain, Scan, words},
    values::{bounded::Amount, dice::Expr},
};

/// What `read` makes of all of a short text.
fn all_of<T>(text: &str, read: impl FnOnce(&mut Scan) -> Option<T>) -> Option<T> {
    let plain = Plain::new(Some(text).filter(|text| text.len() <= 2_000)?);
    let mut scan = Scan::new(&plain, plain.trim(0..plain.end(), b""));
    read(&mut scan).filter(|_| scan.is_done())
}

/// `6,5,4`, `3x5` or `13, 12 (×2)`.
pub fn hit_points(text: &str) -> Option<Vec<Amount>> {
    // With a count of two, `4/6` is two creatures.
    let count = text.contains('/').then_some(2);
    all_of(text, |scan| Some(figures::hit_points(scan, count)).filter(|points| !points.is_empty()))
}

/// `1-3/1-3/1-6`, `1d8+1` or `2 claws (1d4), bite (1d8)`. Every attack must have its damage.
pub fn damage(text: &str) -> Option<Vec<Expr>> {
    all_of(text, |scan| {
        let attacks = routine(*scan, Under::Damage);
        let figures = words(scan.plain, scan.at..scan.end).iter().filter(|word| word.is_numeric()).count();
        let read = attacks.iter().map(|attack| 1 + usize::from(attack.times.is_some())).sum::<usize>();
        let has_rider = text
            .split('+')
            .skip(1)
            .any(|rest| rest.split(['/', ',']).next().is_some_and(|term| term.contains(['d', 'D', '-'])));
        scan.at = scan.end;
        let is_whole = attacks.iter().all(|attack| attack.damage.is_some())
            && !has_rider
            && figures <= read + text.matches(" + ").count();
        Some(spread(&attacks)).filter(|damage| is_whole && !damage.is_empty())
    })
}
