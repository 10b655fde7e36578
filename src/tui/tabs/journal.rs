//! The Journal tab: everything that happened, newest first. It reads only as far back as it shows.

use std::ops::Range;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
    style::Stylize,
    text::Line,
};

use super::search::{Search, Taken, has_all};
use crate::{
    model::{Id, Notes, Viewer},
    report::overview::Overview,
    store::{Entry, Fate, Saved, Store},
    tui::{
        Input,
        widgets::{
            events,
            text::{self, flow},
        },
    },
};

/// Entries to look at between frames, so that a long search never freezes the screen.
const AT_ONCE: usize = 2_000;

#[derive(Default)]
pub struct Journal {
    pub search: Search,
    characters: Vec<(Id, String)>,
    only: Option<Id>,
    notes: Notes,
    unread: Option<Box<dyn Iterator<Item = Entry>>>,
    found: Vec<Entry>,
    selected: usize,
    /// The lines of each entry, as last drawn.
    rows: Vec<Range<usize>>,
    /// Whether the selection has moved since then.
    moved: bool,
    scroll: usize,
    area: Rect,
}

impl Journal {
    pub fn refresh(&mut self, store: &Store, saved: &Saved, overview: &Overview) {
        self.characters = overview
            .roster
            .iter()
            .filter(|entry| entry.vitals.is_some())
            .map(|entry| (entry.id, entry.name.clone()))
            .collect();
        self.only = self.only.filter(|id| self.characters.iter().any(|(known, _)| known == id));
        self.notes = saved.game.view(Viewer::Referee).notes(None);
        self.restart(store, saved);
    }

    fn restart(&mut self, store: &Store, saved: &Saved) {
        self.unread = Some(Box::new(store.entries(saved)));
        (self.found, self.selected, self.scroll) = (Vec::new(), 0, 0);
        self.read_on();
    }

    pub fn is_searching(&self) -> bool {
        self.unread.is_some() && self.found.len() < self.selected + usize::from(self.area.height).max(60)
    }

    pub fn read_on(&mut self) {
        let words = self.search.words();
        for _ in 0..AT_ONCE {
            if !self.is_searching() {
                return;
            }
            let Some(entry) = self.unread.as_mut().and_then(Iterator::next) else {
                return self.unread = None;
            };
            let record = &entry.record;
            let text = || {
                record.events.iter().fold(format!("{} {}", record.date, record.command), |text, event| {
                    text + &event.text + &event.detail
                })
            };
            if self.only.is_none_or(|id| record.who.contains(&id))
                && (words.is_empty() || has_all(&words, &text()))
            {
                self.found.push(entry);
            }
        }
    }

    /// Says whether the input was for this tab.
    pub fn handle(&mut self, input: &Input, store: &Store, saved: &Saved) -> bool {
        match (self.search.handle(input), input.sideways(), input.step_or_jk()) {
            (Taken::Yes, ..) => {}
            (Taken::Changed, ..) => self.restart(store, saved),
            (Taken::No, Some(step), _) => {
                let at = self
                    .characters
                    .iter()
                    .position(|(id, _)| Some(*id) == self.only)
                    .unwrap_or(self.characters.len());
                let at = (at as isize + step).rem_euclid(self.characters.len() as isize + 1);
                self.only = self.characters.get(at as usize).map(|(id, _)| *id);
                self.restart(store, saved);
            }
            (Taken::No, None, Some(step)) => {
                self.move_by(step.min(500));
            }
            (Taken::No, None, None)
                if let Input::Click(at) = input
                    && self.area.contains(*at) =>
            {
                let line = self.scroll + usize::from(at.y - self.area.y);
                self.selected =
                    self.rows.iter().position(|rows| rows.contains(&line)).unwrap_or(self.selected);
            }
            (Taken::No, None, None) => return false,
        }
        true
    }

    /// An entry that is taller than the window is read through before the selection leaves it.
    fn move_by(&mut self, step: isize) {
        let (rows, height) =
            (self.rows.get(self.selected).cloned().unwrap_or_default(), usize::from(self.area.height));
        let unread = match step {
            _ if self.moved => false,
            1 => rows.end > self.scroll + height,
            -1 => self.scroll > if self.selected == 0 { 0 } else { rows.start },
            _ => false,
        };
        if unread {
            self.scroll = self.scroll.saturating_add_signed(step * 3);
        } else {
            (self.selected, self.moved) = (self.selected.saturating_add_signed(step), true);
            self.read_on();
            self.selected = self.selected.min(self.found.len().saturating_sub(1));
        }
    }

    pub fn selected(&self) -> Option<&Entry> {
        self.found.get(self.selected)
    }

    fn lines(&mut self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        let notes = [("Notes ", &self.notes.public), ("Referee's notes ", &self.notes.secret)];
        for (title, text) in notes
            .into_iter()
            .filter(|(_, text)| !text.is_empty() && !self.search.is_shown() && self.only.is_none())
        {
            lines.extend(flow([title.bold(), text.clone().into()], width));
        }
        let mut heading = String::new();
        let number_width = self.found.first().map_or(0, |newest| newest.number.to_string().len());
        self.rows.clear();
        for (index, Entry { number, record, fate }) in self.found.iter().enumerate() {
            let shown_to = self
                .rows
                .get(self.selected)
                .map(|rows| rows.start.max(self.scroll) + usize::from(self.area.height));
            if shown_to.is_some_and(|last| lines.len() > last) {
                return lines;
            }
            let (start, when) = (lines.len(), format!("{} · {}", record.heading(), record.date));
            if heading != when {
                heading = when;
                lines.push(heading.clone().bold().underlined().into());
            }
            let mark = match fate {
                Fate::Stands => None,
                Fate::Undone => Some(Line::from("Undone:".dim())),
                Fate::Retracted => Some(Line::from("Retracted:".dim())),
            };
            let mut told = events::lines(&record.events, width.saturating_sub(number_width as u16 + 3));
            for span in told.iter_mut().flat_map(|line| &mut line.spans).filter(|_| mark.is_some()) {
                *span = span.clone().dim().crossed_out();
            }
            for (at, mut line) in mark.into_iter().chain(told).enumerate() {
                let margin = match (at, index == self.selected) {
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
        let whom = self
            .characters
            .iter()
            .find(|(id, _)| Some(*id) == self.only)
            .map_or("everyone", |(_, name)| name);
        let filter = format!("‹ {} ›", text::clip(whom, 20));
        let [search, corner] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(24)]).areas(top);
        text::draw(frame, corner, vec![Line::from(filter).right_aligned()]);
        if self.search.is_shown() {
            self.search.draw(frame, search)
        } else {
            text::draw(frame, search, vec!["Newest first".dim().into()])
        }
        self.area = body;
        let lines = self.lines(body.width);
        if let Some(rows) = self.rows.get(self.selected).filter(|_| std::mem::take(&mut self.moved)) {
            // The last line of the window may say that there is more.
            let lowest = (rows.end + 1).saturating_sub(body.height.into());
            self.scroll = if self.selected == 0 { 0 } else { self.scroll.max(lowest).min(rows.start) };
        }
        text::draw_scrolled(frame, body, lines, &mut self.scroll, "more");
    }
}
