//! The dice that a wizard has rolled, where they landed.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use crate::{engine::Thrown, report::text::padded};

pub const HEIGHT: u16 = 4;

/// Three rows of dice and a caption. While `tumble` counts down, the faces turn and no total shows.
fn drawn(thrown: &Thrown, tumble: u8) -> [String; 4] {
    let face = |(value, nth): (i64, i64)| match i64::from(tumble) {
        0 => value.to_string(),
        turn => ((value + turn * (2 * nth + 1)) % i64::from(thrown.pool.sides.min(9)) + 1).to_string(),
    };
    let faces: Vec<String> = match thrown.throw.dice.len() {
        0 => vec![thrown.throw.total.to_string()],
        _ => thrown.throw.dice.iter().map(|die| die.value()).zip(0..).map(face).collect(),
    };
    let row = |draw: fn(&str) -> String| faces.iter().map(|face| draw(face)).collect::<String>();
    let total = if tumble == 0 { thrown.throw.total.to_string() } else { String::new() };
    [
        row(|face| format!("┌{}┐", "─".repeat(face.len()))),
        row(|face| format!("│{face}│")),
        row(|face| format!("└{}┘", "─".repeat(face.len()))),
        format!("{} {total:<2}", thrown.why),
    ]
}

/// The latest throws that fit, side by side.
pub fn lines(throws: &[Thrown], tumble: u8, width: u16) -> Vec<Line<'static>> {
    let mut rows: [Vec<Span>; 4] = Default::default();
    let mut room = usize::from(width) + 1;
    for (thrown, age) in throws.iter().rev().zip(0..) {
        let cell = drawn(thrown, if age == 0 { tumble } else { 0 });
        let wide = cell.iter().map(|row| row.width()).max().unwrap_or(0) + 1;
        let Some(left) = room.checked_sub(wide) else { break };
        room = left;
        for (row, text) in rows.iter_mut().zip(cell) {
            row.insert(0, if age == 0 { padded(&text, wide).bold() } else { padded(&text, wide).into() });
        }
    }
    rows.into_iter().map(Line::from).collect()
}
