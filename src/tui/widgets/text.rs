//! Fitting text to cells. Only the terminal's own palette is used, so any theme works.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::Rect,
    style::Modifier,
    style::{Color, Style, Stylize},
    text::{Line, Span, Text},
    widgets::{Block, Borders, Padding, Paragraph},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::{
    model::Vitals,
    report::text::{BAR_GLYPHS, bar_cells, padded},
    tui::Input,
    words::harmless,
};

/// For keys, headings and whatever has the focus.
pub const ACCENT: Color = Color::Cyan;
const SMALLEST: (u16, u16) = (60, 16);

/// Says so, and returns true, if the window is too small to play in.
pub fn draw_if_cramped(frame: &mut Frame) -> bool {
    let area = frame.area();
    let cramped = area.width < SMALLEST.0 || area.height < SMALLEST.1;
    if cramped {
        let message = format!(
            "This window is {}x{}. Tenfoot needs {}x{}, and is best at 80x24 or more.",
            area.width, area.height, SMALLEST.0, SMALLEST.1
        );
        draw(frame, area, flow([message.into()], area.width));
    }
    cramped
}

/// Where `text` must be cut to fit `width` cells.
fn cut(text: &str, width: usize) -> usize {
    let mut used = 0;
    let over = text.grapheme_indices(true).find(|(_, letter)| {
        used += letter.width();
        used > width
    });
    over.map_or(text.len(), |(at, _)| at)
}

/// One line of at most `width` cells.
pub fn clip(text: &str, width: usize) -> String {
    let text = harmless(text).replace('\n', " ");
    if text.width() <= width || width == 0 {
        text[..cut(&text, width)].to_owned()
    } else {
        format!("{}…", &text[..cut(&text, width - 1)])
    }
}

/// One line of exactly `width` cells.
pub fn fit(text: &str, width: usize) -> String {
    padded(&clip(text, width), width)
}

/// The same, except that a name that is cut keeps its number.
pub fn fit_name(text: &str, width: usize) -> String {
    let (stem, number) = text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let short = text.width() > width && number.len() < width.min(5);
    padded(&if short { clip(stem, width - number.len()) + number } else { clip(text, width) }, width)
}

/// Wraps styled text at spaces and line breaks.
pub fn flow(spans: impl IntoIterator<Item = Span<'static>>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width).max(2);
    let (mut lines, mut line, mut used) = (Vec::new(), Vec::new(), 0);
    for span in spans {
        for mut word in harmless(&span.content).split_inclusive([' ', '\n']) {
            let breaks = word.ends_with('\n');
            word = word.trim_end_matches('\n');
            while !word.trim().is_empty() && used + word.trim_end_matches(' ').width() > width {
                // A word longer than a whole line is split where the line ends.
                if word.width() > width || used == 0 {
                    let least = word.graphemes(true).next().filter(|_| used == 0).map_or(0, str::len);
                    let (head, tail) = word.split_at(cut(word, width.saturating_sub(used)).max(least));
                    line.push(Span::styled(head.to_owned(), span.style));
                    word = tail;
                }
                lines.push(Line::from(std::mem::take(&mut line)));
                used = 0;
            }
            used += word.width();
            line.push(Span::styled(word.replace('\u{a0}', " "), span.style));
            if breaks {
                lines.push(Line::from(std::mem::take(&mut line)));
                used = 0;
            }
        }
    }
    lines.extend((!line.is_empty()).then(|| Line::from(line)));
    lines
}

/// Text that `flow` keeps on one line if it can.
pub fn unbroken(text: &str) -> String {
    text.replace(' ', "\u{a0}")
}

pub fn indented(mut line: Line<'static>) -> Line<'static> {
    line.spans.insert(0, " ".into());
    line
}

pub fn draw(frame: &mut Frame, area: Rect, lines: Vec<Line<'_>>) {
    frame.render_widget(Paragraph::new(Text::from(lines)), area);
}

/// Draws from line `scroll`, and says in the last row if there is more.
pub fn draw_scrolled(
    frame: &mut Frame,
    area: Rect,
    lines: Vec<Line<'static>>,
    scroll: &mut usize,
    more: &str,
) {
    let height = usize::from(area.height);
    *scroll = (*scroll).min(lines.len().saturating_sub(height));
    let hidden = lines.len() > *scroll + height;
    let shown = lines.into_iter().skip(*scroll).take(height.saturating_sub(usize::from(hidden)));
    draw(frame, area, shown.chain(hidden.then(|| Line::from(format!("↓ {more}").dim()))).collect());
}

/// How far the input scrolls the text in `area`: J and K, or the wheel over it.
pub fn reading_step(input: &Input, area: Rect) -> Option<isize> {
    match (input, input.code()) {
        (Input::Wheel(step, at), _) if area.contains(*at) => Some(*step),
        (_, Some(KeyCode::Char('J'))) => Some(3),
        (_, Some(KeyCode::Char('K'))) => Some(-3),
        _ => None,
    }
}

/// Draws the line that sets off a right-hand panel, and returns the room inside it.
pub fn side_panel(frame: &mut Frame, area: Rect) -> Rect {
    let border =
        Block::new().borders(Borders::LEFT).border_style(Style::new().dim()).padding(Padding::left(1));
    frame.render_widget(&border, area);
    border.inner(area)
}

/// Draws a box with a title, and returns the room inside it.
pub fn pane(frame: &mut Frame, area: Rect, title: &str, has_focus: bool) -> Rect {
    let style = if has_focus { Style::new().fg(ACCENT) } else { Style::new().dim() };
    let title =
        Span::from(format!(" {} ", clip(title, usize::from(area.width).saturating_sub(6)))).bold().not_dim();
    let border = Block::bordered().border_style(style).title(title);
    frame.render_widget(&border, area);
    border.inner(area)
}

pub fn padded_area(area: Rect) -> Rect {
    area.inner(ratatui::layout::Margin::new(1, 0))
}

/// Where a side panel's line meets a rule above or below it, joins the two.
pub fn join_rules(frame: &mut Frame) {
    let buffer = frame.buffer_mut();
    for at in buffer.area.positions() {
        let is = |y: Option<u16>, symbol| {
            y.and_then(|y| buffer.cell((at.x, y)))
                .is_some_and(|cell| cell.symbol() == symbol && cell.modifier.contains(Modifier::DIM))
        };
        if is(Some(at.y), "─") {
            let joint = match (is(at.y.checked_sub(1), "│"), is(at.y.checked_add(1), "│")) {
                (true, true) => "┼",
                (true, false) => "┴",
                (false, true) => "┬",
                (false, false) => continue,
            };
            buffer[at].set_symbol(joint);
        }
    }
}

pub fn rule(width: u16) -> Line<'static> {
    "─".repeat(width.into()).dim().into()
}

/// The facts matter most at the table, so the name and then the corner give way to them.
pub fn header(name: &str, alarm: Option<&str>, facts: &[String], corner: &str, width: u16) -> Line<'static> {
    let alarm = alarm.map(|alarm| format!(" {alarm} ")).unwrap_or_default();
    let width = usize::from(width).saturating_sub(2 + alarm.width() + usize::from(!alarm.is_empty()));
    let facts =
        clip(&facts.iter().map(|fact| format!(" · {fact}")).collect::<String>(), width.saturating_sub(8));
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

/// As many as fit. The last two, which lead back or onward, are always shown.
pub fn draw_hints(frame: &mut Frame, area: Rect, hints: &[(impl AsRef<str>, impl AsRef<str>)]) {
    let width =
        |(key, label): &(_, _)| AsRef::<str>::as_ref(key).width() + AsRef::<str>::as_ref(label).width() + 3;
    let (rest, last) = hints.split_at(hints.len().saturating_sub(2));
    let mut room = (usize::from(area.width) + 1).saturating_sub(last.iter().map(width).sum());
    let fitting = rest.iter().filter(|hint| room.checked_sub(width(hint)).map(|left| room = left).is_some());
    let spans = fitting.chain(last).flat_map(|(key, label)| {
        [format!(" {}", key.as_ref()).bold().fg(ACCENT), format!(" {} ", label.as_ref()).into()]
    });
    draw(frame, area, vec![spans.collect()]);
}

pub fn health_colour(hp: i64, max_hp: i64) -> Color {
    match hp {
        _ if 4 * hp <= max_hp => Color::Red,
        _ if 2 * hp <= max_hp => Color::Yellow,
        _ => Color::Green,
    }
}

/// HP left, spell cost and wounds, told apart by glyph as well as by colour.
pub fn bar(vitals: Vitals, width: usize) -> Vec<Span<'static>> {
    let left = health_colour(vitals.hp, vitals.max_hp);
    let parts = BAR_GLYPHS.into_iter().zip(bar_cells(vitals, width)).zip([left, Color::Magenta, Color::Red]);
    parts.map(|((glyph, cells), colour)| glyph.repeat(cells).fg(colour)).collect()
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
    fn flowing_loses_nothing_and_fits() {
        let lines = flow(["one two ".into(), "threefourfive\n勇者の剣".bold()], 7);
        let lines: Vec<_> = lines.iter().map(|line| line.to_string().trim_end().to_owned()).collect();
        assert_eq!(lines, ["one two", "threefo", "urfive", "勇者の", "剣"]);
    }
}
