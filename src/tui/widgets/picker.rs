//! A list of choices that narrows as you type.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Span,
};
use unicode_width::UnicodeWidthStr;

use super::{
    cursor::Cursor,
    text::{self, clip, fit, flow},
    text_input::TextInput,
};
use crate::{
    engine::{Choice, Given, Thing},
    tui::Input,
    words::fold,
};

#[derive(Clone, Debug)]
pub struct Picker<T = Thing> {
    choices: Vec<Choice<T>>,
    /// Why each choice is closed, if it is.
    closed: Vec<Option<String>>,
    /// For a long list: one for each choice, or none.
    shelving: Vec<Shelving>,
    /// Whether the typed text is itself an answer.
    free: bool,
    filter: TextInput,
    /// Indexes into `choices`. `None` is the typed text.
    shown: Vec<Option<usize>>,
    cursor: Cursor,
    /// The choice that the cursor is on while nothing is typed.
    start: usize,
}

/// Where a choice stands in a long list, and how else it is found.
#[derive(Clone, Debug, Default)]
pub struct Shelving {
    pub group: &'static str,
    /// What else it might be called.
    pub words: Vec<String>,
    /// Whether it is further down too, so that a search should pass it over.
    pub is_repeat: bool,
    /// It goes under the list, after the note.
    pub more: String,
}

const GROUP_WIDTH: usize = 10;

/// How well a choice matches, best first.
fn rank<T>(raw: &str, typed: &str, choice: &Choice<T>, shelving: Option<&Shelving>) -> Option<usize> {
    if shelving.is_some_and(|own| own.is_repeat) {
        return None;
    }
    let called = shelving.and_then(|own| crate::language::fit_of_words(typed, &own.words));
    let label = fold(&choice.label);
    let mut letters = label.chars();
    let tests = [
        label == typed,
        label.starts_with(typed),
        called == Some(0),
        choice.label.split([' ', '-']).any(|word| fold(word).starts_with(typed)),
        called.is_some(),
        typed.len() > 2 && choice.note.split([' ', '-']).any(|word| fold(word).starts_with(typed)),
        shelving.is_some_and(|own| {
            crate::language::has_each_word(
                raw,
                own.words.iter().chain([&choice.label, &choice.note]).map(String::as_str),
            )
        }),
        label.chars().next() == typed.chars().next()
            && typed.chars().all(|letter| letters.any(|other| other == letter)),
    ];
    tests.into_iter().position(|passes| passes)
}

impl<T: Clone + PartialEq> Picker<T> {
    pub fn new(choices: Vec<Choice<T>>, free: bool) -> Self {
        let shown = (0..choices.len()).map(Some).collect();
        Self {
            closed: vec![None; choices.len()],
            choices,
            shelving: Vec::new(),
            free,
            filter: TextInput::default(),
            shown,
            cursor: Cursor::default(),
            start: 0,
        }
    }

    #[must_use]
    pub fn shelved(self, shelving: Vec<Shelving>) -> Self {
        Self { shelving, ..self }
    }

    #[must_use]
    pub fn typed(mut self, text: &str) -> Self {
        self.filter = TextInput::new(text);
        self.narrow();
        self
    }

    /// Starts on this choice, if it is there and open.
    pub fn prefer(&mut self, wanted: impl Fn(&Choice<T>) -> bool) {
        if let Some(index) = self.choices.iter().position(wanted)
            && self.closed[index].is_none()
        {
            self.start_on(index);
        }
    }

    pub fn start_on(&mut self, index: usize) {
        self.start = index;
        self.cursor.index = index;
    }

    /// Starts on this answer, typing it in if need be.
    pub fn suggest(&mut self, given: &Given<T>) {
        match given {
            Given::Picked(thing) => self.prefer(|choice| choice.thing == *thing),
            Given::Typed(text) if self.free => {
                self.filter = TextInput::selected(text);
                self.narrow();
            }
            Given::Typed(text) => self.prefer(|choice| choice.label == *text),
            Given::RollTheRest => {}
        }
    }

    pub fn typing(&self) -> &str {
        self.filter.text()
    }

    pub fn is_typed_in(&self) -> bool {
        !self.filter.text().trim().is_empty()
    }

    pub fn forget_typing(&mut self) {
        self.filter = TextInput::default();
        self.narrow();
    }

    pub fn choices(&self) -> &[Choice<T>] {
        &self.choices
    }

    /// Takes a reason or none for each choice, closes those that have one, and starts on the first open one.
    pub fn close(&mut self, reasons: impl IntoIterator<Item = Option<String>>) {
        for (closed, reason) in self.closed.iter_mut().zip(reasons) {
            *closed = reason;
        }
        self.start_on(self.closed.iter().position(Option::is_none).unwrap_or(0));
    }

    fn narrow(&mut self) {
        let typed = fold(self.filter.text());
        let ranks = self.choices.iter().enumerate().map(|(at, choice)| {
            if typed.is_empty() {
                Some(0)
            } else {
                rank(self.filter.text(), &typed, choice, self.shelving.get(at))
            }
        });
        let mut ranked: Vec<_> = ranks.zip(0..).filter_map(|(rank, index)| Some((rank?, index))).collect();
        ranked.sort_unstable();
        let own = self.free && !self.filter.text().trim().is_empty() && !self.choices.is_empty();
        self.shown =
            own.then_some(None).into_iter().chain(ranked.into_iter().map(|(_, index)| Some(index))).collect();
        self.cursor.index = if typed.is_empty() && !own { self.start } else { 0 };
    }

    fn group(&self, row: usize) -> Option<&'static str> {
        Some(self.shelving.get((*self.shown.get(row)?)?)?.group)
    }

    fn highlighted(&self) -> Option<usize> {
        *self.shown.get(self.cursor.index)?
    }

    /// What Enter would answer.
    pub fn value(&self) -> Option<Given<T>> {
        let picked = self.highlighted().map(|index| Given::Picked(self.choices[index].thing.clone()));
        picked.or_else(|| self.free.then(|| Given::Typed(self.filter.text().trim().to_owned())))
    }

    /// Returns the answer, once there is one.
    pub fn handle(&mut self, input: &Input) -> Option<Given<T>> {
        let before = self.cursor.index;
        if input.code() == Some(KeyCode::Tab) && !self.shelving.is_empty() {
            let next = (before..self.shown.len()).find(|row| self.group(*row) != self.group(before));
            self.cursor.index = next.unwrap_or(0);
            return None;
        }
        let steered = self.cursor.steer(input, input.step(), self.shown.len());
        let clicked_again = steered && matches!(input, Input::Click(_)) && before == self.cursor.index;
        if clicked_again || input.code() == Some(KeyCode::Enter) {
            return self
                .value()
                .filter(|_| self.highlighted().is_none_or(|index| self.closed[index].is_none()));
        }
        let stray_space = self.filter.text().is_empty() && input.code() == Some(KeyCode::Char(' '));
        if !steered && !stray_space && self.filter.handle(input) {
            self.narrow();
        }
        None
    }

    fn label_width(&self, width: u16) -> usize {
        // In a long list, a few long labels must not crowd out everyone's notes.
        let mut widths: Vec<_> = self.choices.iter().map(|choice| choice.label.width()).collect();
        widths.sort_unstable();
        let usual = widths
            .get(widths.len().saturating_sub(1) - widths.len() / 20)
            .filter(|_| width < 50 || !self.shelving.is_empty())
            .or(widths.last());
        usual.copied().unwrap_or(0).clamp(8, usize::from(width).saturating_sub(6).max(8))
    }

    /// The rows that it would like.
    pub fn height(&self, width: u16) -> u16 {
        let rows = self.choices.len() + usize::from(self.free && !self.choices.is_empty());
        (2 + rows.min(500) + self.footer_height(width)) as u16
    }

    /// Notes too long for their row are spelt out under the list.
    fn footer_height(&self, width: u16) -> usize {
        if !self.shelving.is_empty() {
            return 4;
        }
        let room = usize::from(width).saturating_sub(self.label_width(width) + 4);
        let notes = self
            .choices
            .iter()
            .zip(&self.closed)
            .map(|(choice, closed)| closed.as_ref().unwrap_or(&choice.note));
        let longest = notes.filter(|note| note.width() > room).max_by_key(|note| note.len());
        longest.map_or(0, |note| 1 + flow([note.clone().into()], width).len().min(6))
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, question: &str) {
        let question = flow([question.to_owned().bold()], area.width);
        let footer = self.footer_height(area.width).min(usize::from(area.height) / 2) as u16;
        let rows = self.height(area.width) - 2 - self.footer_height(area.width) as u16;
        let rows = rows.min(area.height.saturating_sub(question.len() as u16 + 1 + footer));
        let [title, typing, list, _, note] = Layout::vertical(
            [question.len() as u16, 1, rows, footer.min(1), footer.saturating_sub(1)].map(Constraint::Length),
        )
        .areas(area);
        text::draw(frame, title, question);
        let ghost = if self.filter.text().is_empty() && !self.free && self.choices.len() > 6 {
            if self.shelving.is_empty() {
                "type to narrow"
            } else {
                "type what you would call it, such as trap, door or food"
            }
        } else {
            ""
        };
        self.filter.draw(frame, typing, "> ".dim(), ghost.dim());

        let label_width = self.label_width(area.width);
        let gutter = if self.shelving.is_empty() { 0 } else { GROUP_WIDTH };
        let room = usize::from(area.width).saturating_sub(label_width + 4 + gutter);
        let [groups, list] =
            Layout::horizontal([Constraint::Length(gutter as u16), Constraint::Fill(1)]).areas(list);
        let note_of = |index: usize| {
            self.closed[index].clone().map_or_else(|| self.choices[index].note.clone().dim(), Stylize::red)
        };
        self.cursor.draw(frame, list, self.shown.len(), |row| {
            let Some(index) = self.shown[row] else {
                return vec![clip(self.filter.text().trim(), usize::from(area.width) - 2).into()];
            };
            let (label, note) = (Span::from(fit(&self.choices[index].label, label_width)), note_of(index));
            let gap = if self.closed[index].is_some() { "× " } else { "  " };
            vec![
                if self.closed[index].is_some() { label.dim() } else { label },
                gap.red(),
                Span::styled(clip(&note.content, room), note.style),
            ]
        });
        let first = self.cursor.first_shown();
        let heading = |row: usize| {
            self.group(row)
                .filter(|_| row == first || self.group(row - 1) != self.group(row))
                .unwrap_or_default()
                .bold()
                .fg(text::ACCENT)
                .into()
        };
        text::draw(
            frame,
            groups,
            (first..self.shown.len()).take(groups.height.into()).map(heading).collect(),
        );
        if let Some(own) = self.highlighted().and_then(|index| self.shelving.get(index)) {
            return text::draw(frame, note, flow([own.more.clone().into()], note.width));
        }
        match self.highlighted().map(note_of) {
            Some(long) if long.width() > room => text::draw(frame, note, flow([long.not_dim()], note.width)),
            None if self.shown.is_empty() && !self.free => {
                text::draw(frame, list, vec!["  Nothing matches.".dim().into()])
            }
            _ => {}
        }
    }
}
