//! Draws the dice that a wizard has rolled, as a row of boxed faces.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    core::{engine::Thrown, report::plain_text::padded},
    text::CollectVec,
};

pub const HEIGHT: u16 = 4;

/// One throw's dice and caption. While `frames_left` is above 0, the faces turn and no total shows.
fn throw_lines(thrown: &Thrown, frames_left: u8) -> [String; 4] {
    let face = |(value, index): (i64, i64)| match i64::from(frames_left) {
        0 => value.to_string(),
        // A turning die shows a made-up face of one digit, and each die steps at a different rate.
        turn => ((value + turn * (2 * index + 1)) % i64::from(thrown.pool.sides.min(9)) + 1).to_string(),
    };
    let faces: Vec<String> = match thrown.throw.dice.len() {
        0 => vec![thrown.throw.total.to_string()],
        _ => thrown.throw.dice.iter().map(|die| die.value()).zip(0..).map(face).collect_vec(),
    };
    let row = |draw: fn(&str) -> String| faces.iter().map(|face| draw(face)).collect::<String>();
    let total = if frames_left == 0 { thrown.throw.total.to_string() } else { String::new() };
    [
        row(|face| format!("┌{}┐", "─".repeat(face.len()))),
        row(|face| format!("│{face}│")),
        row(|face| format!("└{}┘", "─".repeat(face.len()))),
        format!("{} {total:<2}", thrown.prompt),
    ]
}

/// The latest throws that fit, side by side. Only the newest one turns.
pub fn lines(throws: &[Thrown], frames_left: u8, width: u16) -> Vec<Line<'static>> {
    let mut rows: [Vec<Span>; 4] = Default::default();
    let mut room = usize::from(width) + 1;
    for (thrown, age) in throws.iter().rev().zip(0..) {
        let cell = throw_lines(thrown, if age == 0 { frames_left } else { 0 });
        let cell_width = cell.iter().map(|row| row.width()).max().unwrap_or(0) + 1;
        let Some(left) = room.checked_sub(cell_width) else { break };
        room = left;
        for (row, text) in rows.iter_mut().zip(cell) {
            let text = padded(&text, cell_width);
            row.insert(0, if age == 0 { text.bold() } else { text.into() });
        }
    }
    rows.into_iter().map(Line::from).collect_vec()
}
