//! Reads the stat lines and the single fields that are typed or pasted in a command.

use super::{
    assembly,
    attacks::{Under, damage_of, routine},
    runs::field_runs,
    stat_line::StatLine,
    values,
};
use crate::adventure::reader::prelude::*;

/// The stat lines of a typed text. Their spans are ranges of that text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedStatLines {
    pub lines: Vec<StatLine>,
    pub warnings: Vec<Warning>,
}

pub fn stat_lines(text: &str) -> TypedStatLines {
    let page = Page::of_typed(text);
    let mut warnings = Vec::new();
    let lines = assembly::stat_lines(&page, &field_runs(&page), &[], &(), &mut warnings);
    TypedStatLines { lines, warnings }
}

/// Reads a whole text as hit points: `6,5,4`, `3x5` or `13, 12 (×2)`.
pub fn hit_points(text: &str) -> Option<Vec<Amount>> {
    let page = Page::of_typed(text.trim());
    let mut lexer = page.lexer(page.whole());
    // With a count of two, `4/6` is two creatures.
    let points = values::hit_points(&mut lexer, text.contains('/').then_some(2));
    (lexer.is_done() && !points.is_empty()).then_some(points)
}

/// Reads a whole text as damage: `1-3/1-3/1-6`, `1d8+1` or `2 claws (1d4), bite (1d8)`. It is refused if an
/// attack has no damage, or if any figure would be left out.
pub fn damage(text: &str) -> Option<Vec<Expr>> {
    let page = Page::of_typed(text);
    let attacks = routine(&page, page.lexer(page.whole()), Under::Damage);
    let figures_typed = words(&page, page.whole()).iter().filter(|word| word.has_digit).count();
    let figures_read: usize = attacks.iter().map(|attack| 1 + usize::from(attack.times.is_some())).sum();
    // An attack holds one roll, so `1d6+1d4` would lose its second.
    let has_second_roll = page
        .lower(page.whole())
        .split('+')
        .skip(1)
        .any(|rest| figures::dice_or_range(Lexer::new(rest).skip(" ")).is_some());
    // A spaced bonus, as in `1d8 + 1`, is two words but one figure.
    let spaced_bonuses = text.matches(" + ").count();
    let is_whole = attacks.iter().all(|attack| attack.damage.is_some())
        && !has_second_roll
        && figures_typed <= figures_read + spaced_bonuses;
    Some(damage_of(&attacks)).filter(|damage| is_whole && !damage.is_empty())
}
