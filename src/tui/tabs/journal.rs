//! The Journal tab: everything that happened, newest first.
//!
//! The journal may be very long, so it is read only as far back as the window shows, and a search goes on a
//! batch at a time between frames.

use std::ops::Range;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
    style::Stylize,
    text::Line,
};

use super::search::{Search, SearchResponse, contains_all_words};
use crate::{
    core::{
        model::{Id, Notes, Viewer},
        report::overview::Overview,
    },
    store::{ActionStatus, JournalEntry, Saved, Store},
    text::CollectVec,
    tui::{
        Input,
        widgets::{
            events,
            fitting::{self, wrap},
            render,
        },
    },
};

/// How many entries are looked at between frames, so that a long search never freezes the screen.
const BATCH_SIZE: usize = 2_000;

/// The entries that have been read so far, with the search and the selection.
#[derive(Default)]
pub struct JournalTab {
    pub search: Search,
    characters: Vec<(Id, String)>,
    /// The character whose entries are shown, or `None` for everyone's.
    character: Option<Id>,
    notes: Notes,
    /// The older entries, until the start of the journal is reached.
    unread: Option<Box<dyn Iterator<Item = JournalEntry>>>,
    /// The entries that match the search and the character, newest first.
    found: Vec<JournalEntry>,
    selected: usize,
    /// The range of lines that each entry took when it was last drawn.
    rows: Vec<Range<usize>>,
    /// Whether the selection has moved since the last frame, and so must be scrolled into view.
    moved: bool,
    scroll: usize,
    area: Rect,
}

impl JournalTab {
    pub fn refresh(&mut self, store: &Store, saved: &Saved, overview: &Overview) {
        let creatures = overview.roster.iter().filter(|entry| entry.vitals.is_some());
        self.characters = creatures.map(|entry| (entry.id, entry.name.clone())).collect_vec();
        self.character = self.character.filter(|id| self.characters.iter().any(|(known, _)| known == id));
        self.notes = saved.game.view(Viewer::Referee).notes(None);
        self.restart(store, saved);
    }

    fn restart(&mut self, store: &Store, saved: &Saved) {
        self.unread = Some(Box::new(store.entries(saved)));
        self.found.clear();
        self.selected = 0;
        self.scroll = 0;
        self.read_more();
    }

    /// Whether too few entries have been found to fill the window, and there are more to read.
    pub fn wants_more_entries(&self) -> bool {
        self.unread.is_some() && self.found.len() < self.selected + usize::from(self.area.height).max(60)
    }

    /// Reads one more batch of entries, or as much of it as the window needs.
    pub fn read_more(&mut self) {
        let words = self.search.words();
        for _ in 0..BATCH_SIZE {
            if !self.wants_more_entries() {
                return;
            }
            let Some(entry) = self.unread.as_mut().and_then(Iterator::next) else {
                self.unread = None;
                return;
            };
            let record = &entry.record;
            let text = || {
                record.events.iter().fold(format!("{} {}", record.date, record.command), |text, event| {
                    text + " " + &event.text + " " + &event.detail
                })
            };
            if self.character.is_none_or(|id| record.who.contains(&id))
                && (words.is_empty() || contains_all_words(&words, &text()))
            {
                self.found.push(entry);
            }
        }
    }

    /// Says whether the input was for this tab.
    pub fn handle(&mut self, input: &Input, store: &Store, saved: &Saved) -> bool {
        match (self.search.handle(input), input.sideways(), input.step_or_end()) {
            (SearchResponse::Handled, ..) => {}
            (SearchResponse::Changed, ..) => self.restart(store, saved),
            (SearchResponse::Ignored, Some(step), _) => {
                // The position after the last character stands for everyone.
                let position = self.characters.iter().position(|(id, _)| Some(*id) == self.character);
                let position = position.unwrap_or(self.characters.len());
                let position = (position as isize + step).rem_euclid(self.characters.len() as isize + 1);
                self.character = self.characters.get(position as usize).map(|(id, _)| *id);
                self.restart(store, saved);
            }
            // The step of End is limited, so that it does not read the whole journal.
            (SearchResponse::Ignored, None, Some(step)) => self.move_by(step.min(500)),
            (SearchResponse::Ignored, None, None) => match input {
                Input::Click(position) if self.area.contains(*position) => {
                    let line = self.scroll + usize::from(position.y - self.area.y);
                    self.selected =
                        self.rows.iter().position(|rows| rows.contains(&line)).unwrap_or(self.selected);
                }
                _ => return false,
            },
        }
        true
    }

    /// Moves the selection. An entry that is taller than the window is scrolled through first.
    fn move_by(&mut self, step: isize) {
        let rows = self.rows.get(self.selected).cloned().unwrap_or_default();
        let height = usize::from(self.area.height);
        let has_hidden_lines = match step {
            // Until the next frame, `scroll` has not caught up with a selection that has moved.
            _ if self.moved => false,
            1 => rows.end > self.scroll + height,
            -1 => self.scroll > if self.selected == 0 { 0 } else { rows.start },
            _ => false,
        };
        if has_hidden_lines {
            self.scroll = self.scroll.saturating_add_signed(step * 3);
        } else {
            self.selected = self.selected.saturating_add_signed(step);
            self.moved = true;
            self.read_more();
            self.selected = self.selected.min(self.found.len().saturating_sub(1));
        }
    }

    pub fn selected(&self) -> Option<&JournalEntry> {
        self.found.get(self.selected)
    }

    /// Lays out the campaign's notes and as many entries as the window needs, and fills in `rows`.
    fn lines(&mut self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        let notes = [("Notes ", &self.notes.public), ("Referee's notes ", &self.notes.secret)];
        for (title, text) in notes {
            if !text.is_empty() && !self.search.is_shown() && self.character.is_none() {
                lines.extend(wrap([title.bold(), text.clone().into()], width));
            }
        }
        let mut heading = String::new();
        let number_width = self.found.first().map_or(0, |newest| newest.number.to_string().len());
        self.rows.clear();
        for (index, JournalEntry { number, record, status }) in self.found.iter().enumerate() {
            let last_line_needed = self
                .rows
                .get(self.selected)
                .map(|rows| rows.start.max(self.scroll) + usize::from(self.area.height));
            if last_line_needed.is_some_and(|last| lines.len() > last) {
                return lines;
            }
            let start = lines.len();
            let when = format!("{} · {}", record.heading(), record.date);
            if heading != when {
                heading = when;
                lines.push(heading.clone().bold().underlined().into());
            }
            let status_line = match status {
                ActionStatus::Stands => None,
                ActionStatus::Undone => Some(Line::from("Undone:".dim())),
                ActionStatus::Retracted => Some(Line::from("Retracted:".dim())),
            };
            let mut event_lines =
                events::lines(&record.events, width.saturating_sub(number_width as u16 + 3));
            if status_line.is_some() {
                for span in event_lines.iter_mut().flat_map(|line| &mut line.spans) {
                    *span = span.clone().dim().crossed_out();
                }
            }
            for (line_index, mut line) in status_line.into_iter().chain(event_lines).enumerate() {
                let margin = match (line_index, index == self.selected) {
                    (0, true) => format!("› {number:>number_width$}").bold().reversed(),
                    (0, false) => format!("  {number:>number_width$}").dim(),
                    _ => " ".repeat(number_width + 2).into(),
                };
                line.spans.splice(..0, [margin, " ".into()]);
                lines.push(line);
            }
            self.rows.push(start..lines.len());
        }
        match (self.unread.is_some(), self.found.is_empty()) {
            (true, _) => lines.push("Searching…".dim().into()),
            (false, true) => lines.push("Nothing here.".dim().into()),
            (false, false) => {}
        }
        lines
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [top, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)])
            .areas(area.inner(Margin::new(1, 0)));
        let character = self.characters.iter().find(|(id, _)| Some(*id) == self.character);
        let name = character.map_or("everyone", |(_, name)| name);
        let filter = format!("‹ {} ›", fitting::clip(name, 20));
        let [search, corner] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(24)]).areas(top);
        render::draw(frame, corner, vec![Line::from(filter).right_aligned()]);
        if self.search.is_shown() {
            self.search.draw(frame, search)
        } else {
            render::draw(frame, search, vec!["Newest first".dim().into()])
        }
        self.area = body;
        let lines = self.lines(body.width);
        if self.moved
            && let Some(rows) = self.rows.get(self.selected)
        {
            self.moved = false;
            // The last line of the window may say that there is more.
            let lowest = (rows.end + 1).saturating_sub(body.height.into());
            self.scroll = if self.selected == 0 { 0 } else { self.scroll.max(lowest).min(rows.start) };
        }
        render::draw_scrolled(frame, body, lines, &mut self.scroll, "more");
    }
}
