//! Results as lines: the sentence, then its arithmetic.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};

use super::text::flow;
use crate::engine::Event;

pub fn spans(event: &Event, detailed: bool) -> Vec<Span<'static>> {
    let text =
        if event.is_urgent() { event.text.clone().bold().magenta() } else { event.text.clone().into() };
    let detail = (detailed && !event.detail.is_empty()).then(|| format!(" ({})", event.detail).dim());
    [text].into_iter().chain(detail).collect()
}

pub fn lines(events: &[Event], width: u16) -> Vec<Line<'static>> {
    events.iter().flat_map(|event| flow(spans(event, true), width)).collect()
}

/// As much as fits: the sentences run together, then lose their arithmetic, and then all but the
/// first, the urgent and the last give way.
pub fn within(events: &[Event], width: u16, height: usize) -> Vec<Line<'static>> {
    let run_on = |events: &mut dyn Iterator<Item = &Event>, detailed| {
        flow(events.flat_map(|event| [spans(event, detailed), vec!["  ".into()]].concat()), width)
    };
    let few = events.len() <= 10 * height;
    let layouts: [&dyn Fn() -> Vec<Line<'static>>; 3] =
        [&|| lines(events, width), &|| run_on(&mut events.iter(), true), &|| {
            run_on(&mut events.iter(), false)
        }];
    if let Some(lines) =
        layouts.iter().filter(|_| few).map(|layout| layout()).find(|lines| lines.len() <= height)
    {
        return lines;
    }
    let vital = events
        .iter()
        .enumerate()
        .filter(|(at, event)| *at == 0 || event.is_urgent() || at + 2 >= events.len());
    let mut lines = run_on(&mut vital.map(|(_, event)| event).take(10 * height), false);
    lines.truncate(height.saturating_sub(1));
    lines.push("… The Journal, on 4, has it all.".dim().into());
    lines
}
