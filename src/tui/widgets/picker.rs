//! A list of choices that narrows as the user types.
//!
//! A choice can be closed, which leaves it listed with its reason but keeps it from being chosen. A fixed
//! picker takes only its choices, and a free one also accepts the typed text itself as the answer.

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
    fitting::{clip, fit, wrap},
    render,
    text_input::TextInput,
};
use crate::{
    core::{
        engine::{ArgValue, Choice, Given},
        language::{has_each_word, match_rank},
    },
    text::{CollectVec, SharedSort, fold},
    tui::Input,
};

/// The choices, the text that filters them, and the cursor. `T` is the value that a choice stands for.
#[derive(Clone, Debug)]
pub struct Picker<T = ArgValue> {
    choices: Vec<Choice<T>>,
    /// Why each choice is closed, if it is.
    closed: Vec<Option<String>>,
    free: bool,
    filter: TextInput,
    /// The listed rows, as indexes into `choices`. `None` is the row for the typed text.
    shown: Vec<Option<usize>>,
    cursor: Cursor,
    /// The choice that the cursor is on while nothing is typed.
    start: usize,
}

/// The worst `rank` at which the typed text begins a word of the label.
pub const WORD_MATCH: usize = 3;

/// How well typed text matches a choice, with 0 the best, or `None` if it does not.
pub fn rank(raw: &str, whole_label: &str, note: &str, synonyms: &[String]) -> Option<usize> {
    let typed = &fold(raw)[..];
    let synonym_rank = match_rank(typed, synonyms);
    let label = fold(whole_label);
    let mut letters = label.chars();
    let tests = [
        label == typed,
        label.starts_with(typed),
        synonym_rank == Some(0),
        whole_label.split([' ', '-']).any(|word| fold(word).starts_with(typed)),
        synonym_rank.is_some(),
        typed.len() > 2 && note.split([' ', '-']).any(|word| fold(word).starts_with(typed)),
        !synonyms.is_empty()
            && has_each_word(raw, synonyms.iter().map(String::as_str).chain([whole_label, note])),
        // The loosest match is an abbreviation: the same first letter, and the other letters in order.
        label.chars().next() == typed.chars().next()
            && typed.chars().all(|letter| letters.any(|other| other == letter)),
    ];
    tests.into_iter().position(|passes| passes)
}

impl<T: Clone + PartialEq> Picker<T> {
    pub fn free(choices: Vec<Choice<T>>) -> Self {
        Self { free: true, ..Self::fixed(choices) }
    }

    pub fn fixed(choices: Vec<Choice<T>>) -> Self {
        let shown = (0..choices.len()).map(Some).collect_vec();
        Self {
            closed: vec![None; choices.len()],
            choices,
            free: false,
            filter: TextInput::default(),
            shown,
            cursor: Cursor::default(),
            start: 0,
        }
    }

    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        self.filter = TextInput::new(text);
        self.apply_filter();
        self
    }

    /// Starts on the first choice that `wanted` accepts, unless that one is closed.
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
            Given::Picked(value) => self.prefer(|choice| choice.value == *value),
            Given::Typed(text) if self.free => {
                self.filter = TextInput::selected(text);
                self.apply_filter();
            }
            Given::Typed(text) => self.prefer(|choice| choice.label == *text),
            Given::RollTheRest => {}
        }
    }

    pub fn has_text(&self) -> bool {
        !self.filter.text().trim().is_empty()
    }

    pub fn forget_typing(&mut self) {
        self.filter = TextInput::default();
        self.apply_filter();
    }

    pub fn choices(&self) -> &[Choice<T>] {
        &self.choices
    }

    /// Takes a reason or none for each choice, disables those that have one, and starts on the first other.
    pub fn disable(&mut self, reasons: impl IntoIterator<Item = Option<String>>) {
        for (closed, reason) in self.closed.iter_mut().zip(reasons) {
            *closed = reason;
        }
        self.start_on(self.closed.iter().position(Option::is_none).unwrap_or(0));
    }

    fn apply_filter(&mut self) {
        let typed = fold(self.filter.text());
        let ranks = self.choices.iter().map(|choice| {
            if typed.is_empty() {
                Some(0)
            } else {
                rank(self.filter.text(), &choice.label, &choice.note, &choice.synonyms)
            }
        });
        let mut ranked = ranks.zip(0..).filter_map(|(rank, index)| Some((rank?, index))).collect_vec();
        ranked.shared_sort();
        let lists_typed_text = self.free && self.has_text() && !self.choices.is_empty();
        self.shown = ranked.into_iter().map(|(_, index)| Some(index)).collect_vec();
        if lists_typed_text {
            self.shown.insert(0, None);
        }
        self.cursor.index = if typed.is_empty() && !lists_typed_text { self.start } else { 0 };
    }

    fn highlighted(&self) -> Option<usize> {
        *self.shown.get(self.cursor.index)?
    }

    /// What Enter would answer.
    pub fn value(&self) -> Option<Given<T>> {
        let picked = self.highlighted().map(|index| Given::Picked(self.choices[index].value.clone()));
        picked.or_else(|| self.free.then(|| Given::Typed(self.filter.text().trim().to_owned())))
    }

    /// Returns the answer, once there is one.
    pub fn handle(&mut self, input: &Input) -> Option<Given<T>> {
        let before = self.cursor.index;
        let moved = self.cursor.handle_move(input, input.step(), self.shown.len());
        let clicked_again = moved && matches!(input, Input::Click(_)) && before == self.cursor.index;
        if clicked_again || input.code() == Some(KeyCode::Enter) {
            let is_closed = self.highlighted().is_some_and(|index| self.closed[index].is_some());
            return if is_closed { None } else { self.value() };
        }
        let stray_space = self.filter.text().is_empty() && input.code() == Some(KeyCode::Char(' '));
        if !moved && !stray_space && self.filter.handle(input) {
            self.apply_filter();
        }
        None
    }

    fn label_width(&self, width: u16) -> usize {
        // A narrow list clips the longest twentieth of its labels, to leave room for notes.
        let mut widths = self.choices.iter().map(|choice| choice.label.width()).collect_vec();
        widths.shared_sort();
        let clipped = if width < 50 { widths.len() / 20 } else { 0 };
        let usual = widths.iter().nth_back(clipped);
        usual.copied().unwrap_or(0).clamp(8, usize::from(width).saturating_sub(6).max(8))
    }

    /// The rows that the picker needs in order to show every choice.
    pub fn height(&self, width: u16) -> u16 {
        // The question and the typed text take a row each. A free list keeps a row for the typed answer.
        let rows = self.choices.len() + usize::from(self.free && !self.choices.is_empty());
        (2 + rows.min(500) + self.footer_height(width)) as u16
    }

    /// The rows under the list, where a note that is too long for its row is shown whole.
    fn footer_height(&self, width: u16) -> usize {
        let room = usize::from(width).saturating_sub(self.label_width(width) + 4);
        let notes = self
            .choices
            .iter()
            .zip(&self.closed)
            .map(|(choice, closed)| closed.as_ref().unwrap_or(&choice.note));
        let longest = notes.filter(|note| note.width() > room).max_by_key(|note| note.len());
        longest.map_or(0, |note| 1 + wrap([note.clone().into()], width).len().min(6))
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, question: &str) {
        let question = wrap([question.to_owned().bold()], area.width);
        let footer = self.footer_height(area.width).min(usize::from(area.height) / 2) as u16;
        let rows = self.height(area.width) - 2 - self.footer_height(area.width) as u16;
        let rows = rows.min(area.height.saturating_sub(question.len() as u16 + 1 + footer));
        let [title, typing, list, _, note] = Layout::vertical(
            [question.len() as u16, 1, rows, footer.min(1), footer.saturating_sub(1)].map(Constraint::Length),
        )
        .areas(area);
        render::draw(frame, title, question);
        let placeholder = if !self.filter.text().is_empty() || self.free || self.choices.len() <= 6 {
            ""
        } else {
            "type to narrow"
        };
        self.filter.draw(frame, typing, "> ".dim(), placeholder.dim());

        let label_width = self.label_width(area.width);
        let room = usize::from(area.width).saturating_sub(label_width + 4);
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
        match self.highlighted().map(note_of) {
            Some(long) if long.width() > room => {
                render::draw(frame, note, wrap([long.not_dim()], note.width))
            }
            None if self.shown.is_empty() && !self.free => {
                render::draw(frame, list, vec!["  Nothing matches.".dim().into()])
            }
            _ => {}
        }
    }
}
