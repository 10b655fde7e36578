//! Clips, pads and wraps text to a width in terminal cells, and makes lines such as the header and HP bar.
//! Only the terminal's own palette is used, so any theme works.

use ratatui::{
    style::{Color, Stylize},
    text::{Line, Span},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::{
    core::{
        model::Vitals,
        report::plain_text::{BAR_GLYPHS, bar_cells, padded},
    },
    text::{CollectVec, harmless},
};

/// The colour of keys, headings and whatever has the focus.
pub const ACCENT: Color = Color::Cyan;

/// The byte offset at which `text` must be cut to fit `width` cells.
fn cut_offset(text: &str, width: usize) -> usize {
    let mut used = 0;
    let over = text.grapheme_indices(true).find(|(_, letter)| {
        used += letter.width();
        used > width
    });
    over.map_or(text.len(), |(offset, _)| offset)
}

/// Makes text one line of at most `width` cells, with an ellipsis if it was cut.
pub fn clip(text: &str, width: usize) -> String {
    let text = harmless(text).replace('\n', " ");
    if text.width() <= width || width == 0 {
        text[..cut_offset(&text, width)].to_owned()
    } else {
        format!("{}…", &text[..cut_offset(&text, width - 1)])
    }
}

/// Clips or pads text to one line of exactly `width` cells.
pub fn fit(text: &str, width: usize) -> String {
    padded(&clip(text, width), width)
}

/// Fits a name as `fit` does, except that a name that is cut keeps the number at its end.
pub fn fit_name(text: &str, width: usize) -> String {
    let (stem, number) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let keeps_number = text.width() > width && number.len() < width.min(5);
    padded(&if keeps_number { clip(stem, width - number.len()) + number } else { clip(text, width) }, width)
}

/// Takes the spans after a line's last space off it, if they fit in `room` cells. They are the start of a word
/// that goes on in another style, as a coloured name does before a full stop.
fn take_start_of_word(line: &mut Vec<Span<'static>>, room: usize) -> Vec<Span<'static>> {
    match line.iter().rposition(|span| span.content.ends_with(' ')) {
        Some(space) if line[space + 1..].iter().map(Span::width).sum::<usize>() <= room => {
            line.split_off(space + 1)
        }
        _ => Vec::new(),
    }
}

/// Wraps styled text at spaces and line breaks. Control characters are made harmless.
pub fn wrap(spans: impl IntoIterator<Item = Span<'static>>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width).max(2);
    let mut lines = Vec::new();
    let mut line = Vec::new();
    let mut used = 0;
    for span in spans {
        for mut word in harmless(&span.content).split_inclusive([' ', '\n']) {
            let breaks = word.ends_with('\n');
            word = word.trim_end_matches('\n');
            while !word.trim().is_empty() && used + word.trim_end_matches(' ').width() > width {
                // A word longer than a whole line is split where the line ends.
                if word.trim_end_matches(' ').width() > width || used == 0 {
                    let least = if used == 0 { word.graphemes(true).next().map_or(0, str::len) } else { 0 };
                    let end = cut_offset(word, width.saturating_sub(used)).max(least);
                    let (head, tail) = word.split_at(end);
                    line.push(Span::styled(head.to_owned(), span.style));
                    word = tail;
                }
                let carried = take_start_of_word(&mut line, width.saturating_sub(word.width()));
                used = carried.iter().map(Span::width).sum();
                lines.push(Line::from(std::mem::replace(&mut line, carried)));
            }
            used += word.width();
            line.push(Span::styled(word.replace('\u{a0}', " "), span.style));
            if breaks {
                lines.push(Line::from(std::mem::take(&mut line)));
                used = 0;
            }
        }
    }
    if !line.is_empty() {
        lines.push(Line::from(line));
    }
    lines
}

/// Text that `wrap` keeps on one line if it can.
pub fn unbroken(text: &str) -> String {
    text.replace(' ', "\u{a0}")
}

pub fn indented(mut line: Line<'static>) -> Line<'static> {
    line.spans.insert(0, " ".into());
    line
}

pub fn divider_line(width: u16) -> Line<'static> {
    "─".repeat(width.into()).dim().into()
}

/// The top line of a screen. The facts matter most in play, so the corner and the name give way to them.
pub fn header(name: &str, alarm: Option<&str>, facts: &[String], corner: &str, width: u16) -> Line<'static> {
    let alarm = alarm.map(|alarm| format!(" {alarm} ")).unwrap_or_default();
    let width = usize::from(width).saturating_sub(2 + alarm.width() + usize::from(!alarm.is_empty()));
    let facts: String = facts.iter().map(|fact| format!(" · {fact}")).collect();
    let facts = clip(&facts, width.saturating_sub(name.width().min(8)));
    let name = clip(name, width.saturating_sub(facts.width()));
    let spare = width.saturating_sub(facts.width() + name.width());
    let corner = if spare > corner.width() { format!("{corner:>spare$}") } else { String::new() };
    Line::from(vec![
        " ".into(),
        name.bold(),
        if alarm.is_empty() { "" } else { " " }.into(),
        alarm.red().bold().reversed(),
        facts.into(),
        corner.dim(),
    ])
}

/// One cell before a combatant's name, which tells a foe from a friend by shape as well as by colour.
pub fn side_stripe(is_foe: bool) -> Span<'static> {
    if is_foe { "▌".red() } else { " ".into() }
}

pub fn health_colour(hp: i64, max_hp: i64) -> Color {
    match hp {
        _ if 4 * hp <= max_hp => Color::Red,
        _ if 2 * hp <= max_hp => Color::Yellow,
        _ => Color::Green,
    }
}

/// A bar of the HP left, the spell cost and the wounds, which differ by glyph as well as by colour.
pub fn bar(vitals: Vitals, width: usize) -> Vec<Span<'static>> {
    let left = health_colour(vitals.hp, vitals.max_hp);
    let parts = BAR_GLYPHS.into_iter().zip(bar_cells(vitals, width)).zip([left, Color::Magenta, Color::Red]);
    parts.map(|((glyph, cells), colour)| glyph.repeat(cells).fg(colour)).collect_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_name_keeps_its_number_and_its_width() {
        assert_eq!(fit_name("Giant Centipede 12", 10), "Giant C…12");
        assert_eq!(fit("勇者の剣士", 6), "勇者… ");
        assert_eq!(fit("⚔️⚔️⚔️ Keep", 6), "⚔️⚔️… ");
    }

    #[test]
    fn wrapping_loses_nothing_and_fits() {
        let lines = wrap(["one two ".into(), "threefourfive\n勇者の剣".bold()], 7);
        let lines: Vec<_> = lines.iter().map(|line| line.to_string().trim_end().to_owned()).collect();
        assert_eq!(lines, ["one two", "threefo", "urfive", "勇者の", "剣"]);
    }
}
