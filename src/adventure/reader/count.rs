//! How many there are.

use super::scanning::{Scan, WordSet, is_letter, is_wordy};
use crate::values::dice::Expr;

/// A number after one of these is a name or a measure.
static NUMBERED: WordSet =
    WordSet::new("area room level hex page p pg table location chamber cave cell no ac hd hp ml mv xp dc");
pub(super) static UNITS: WordSet = WordSet::new(
    "ft foot feet yard mile inch lb pound round turn minute hour day night week month year level hd hp xp \
     point damage time percent gp sp cp ep pp cn chance square",
);

/// `3`, `three`, `2d6`, `2-12`, or `2-12 (2d6)`.
pub(super) fn figure(scan: &mut Scan) -> Option<Expr> {
    if is_letter(scan.peek()) && !scan.ahead(1).is_ascii_digit() && scan.ahead(1) != b'%' {
        return scan.spelled().map(Expr::number);
    }
    let count = scan.scaled_dice().or_else(|| scan.range());
    let count = count.or_else(|| scan.number().map(Expr::number))?;
    let restated = scan.attempt(|scan| {
        let mut inside = Scan::new(scan.plain, scan.aside()?);
        inside.dice().or_else(|| inside.digits().map(Expr::number)).filter(|_| inside.is_done())
    });
    Some(restated.filter(|_| count.constant().is_none()).unwrap_or(count))
}

/// A figure that counts the things named after it. It passes the `x` of `3 x Orc`.
pub(super) fn before_name(scan: &mut Scan) -> Option<Expr> {
    let (plain, start) = (scan.plain, scan.at);
    scan.attempt(|scan| {
        let count = figure(scan).filter(|count| count.constant() != Some(0))?;
        scan.eat_word(&["x"]);
        let mark = plain.before(start);
        let is_joined = b"#+/".contains(&mark) || (mark == b'-' && plain.before(start - 1) != b'-');
        let end = start.saturating_sub(1);
        let length =
            plain.bytes(end.saturating_sub(12)..end).iter().rev().take_while(|&&b| is_letter(b)).count();
        let is_name = mark == b' '
            && plain.byte(start).is_ascii_digit()
            && NUMBERED.has_noun(plain.lower(end - length..end));
        let is_measure = is_wordy(scan.peek()) || b"'\"%-/.:".contains(&scan.peek());
        (!is_joined && !is_name && !is_measure && !UNITS.has_noun(scan.next_word())).then_some(count)
    })
}

/// The whole of `4`, `x4`, `2d6` or `4 total`, as it stands in brackets after a name.
pub(super) fn alone(mut scan: Scan) -> Option<Expr> {
    scan.skip(b"{").eat("x");
    let count = figure(scan.skip(b""))?;
    scan.eat_word(&["x", "total", "appearing"]);
    (scan.skip(b"}.").is_done() && count.constant() != Some(0)).then_some(count)
}
