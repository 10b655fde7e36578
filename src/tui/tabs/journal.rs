//! The Journal tab: everything that happened, newest first. It reads only as far back as it shows.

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
    store::{Entry, Saved, Store},
    tui::{
        Input,
        widgets::{
            events,
            text::{self, fit, flow},
        },
    },
};

/// Entries to look at between frames, so that a long search never freezes the screen.
const AT_ONCE: usize = 2_000;
const DATE_WIDTH: u16 = 15;

#[derive(Default)]
pub struct Journal {
    pub search: Search,
    characters: Vec<(Id, String)>,
    only: Option<Id>,
    notes: Notes,
    unread: Option<Box<dyn Iterator<Item = Entry>>>,
    found: Vec<Entry>,
    scroll: usize,
    height: usize,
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
        (self.found, self.scroll) = (Vec::new(), 0);
        self.read_on();
    }

    pub fn is_searching(&self) -> bool {
        self.unread.is_some() && self.found.len() < self.scroll + self.height.max(60)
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
                record
                    .events
                    .iter()
                    .fold(record.date.clone(), |text, event| text + &event.text + &event.detail)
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
                self.scroll = self.scroll.saturating_add_signed(step.min(500));
                self.read_on();
            }
            (Taken::No, None, None) => return false,
        }
        true
    }

    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        let notes = [("Notes ", &self.notes.public), ("Referee's notes ", &self.notes.secret)];
        for (title, text) in notes
            .into_iter()
            .filter(|(_, text)| !text.is_empty() && !self.search.is_shown() && self.only.is_none())
        {
            lines.extend(flow([title.bold(), text.clone().into()], width));
        }
        let (mut heading, mut date) = (String::new(), "");
        for Entry { record, undone } in &self.found {
            if lines.len() > self.scroll + self.height {
                return lines;
            }
            if heading != record.heading() {
                (heading, date) = (record.heading(), "");
                lines.push(heading.clone().bold().underlined().into());
            }
            let undone_mark = undone.then(|| Line::from("Undone:".dim()));
            for mut line in undone_mark
                .into_iter()
                .chain(events::lines(&record.events, width.saturating_sub(DATE_WIDTH + 1)))
            {
                line.spans
                    .iter_mut()
                    .filter(|_| *undone)
                    .for_each(|span| *span = span.clone().dim().crossed_out());
                let shown =
                    if std::mem::replace(&mut date, &record.date) == record.date { "" } else { &record.date };
                line.spans.insert(0, (fit(shown, DATE_WIDTH.into()) + " ").dim());
                lines.push(line);
            }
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
        self.height = body.height.into();
        text::draw_scrolled(frame, body, self.lines(body.width), &mut self.scroll, "more");
    }
}
