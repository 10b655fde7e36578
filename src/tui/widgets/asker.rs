//! Puts one of the rules' questions to the table: a choice, or a roll by name.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect};

use super::picker::Picker;
use crate::{
    engine::{Answer, Asked, Given, Question},
    tui::Input,
};

pub struct Asker {
    pub question: Question,
    pub picker: Picker,
}

impl Asker {
    pub fn new(question: Question) -> Self {
        let picker = match &question.asked {
            Asked::Roll { .. } => Picker::new(Vec::new(), true),
            Asked::Choice { choices, free } => Picker::new(choices.clone(), *free),
        };
        Self { question, picker }
    }

    pub fn is_roll(&self) -> bool {
        matches!(self.question.asked, Asked::Roll { .. })
    }

    pub fn answer(&self, given: Given) -> Answer {
        Answer { key: self.question.key.clone(), given }
    }

    pub fn handle(&mut self, input: &Input) -> Option<Answer> {
        if self.is_roll() && input.code() == Some(KeyCode::Tab) {
            return Some(self.answer(Given::RollTheRest));
        }
        self.picker.handle(input).map(|given| self.answer(given))
    }

    pub fn hints(&self) -> Vec<(&'static str, &'static str)> {
        match self.question.asked {
            Asked::Roll { test: None, bonus: 0, .. } => {
                vec![("Enter", "roll"), ("0-9", "your own dice"), ("Tab", "roll the rest")]
            }
            Asked::Roll { test: None, .. } => vec![
                ("Enter", "roll"),
                ("0-9", "the dice"),
                ("=7", "total with the bonus"),
                ("Tab", "roll the rest"),
            ],
            Asked::Roll { .. } => vec![
                ("Enter", "roll"),
                ("0-9", "the die"),
                ("=17", "total"),
                ("hit miss", "call it"),
                ("Tab", "roll the rest"),
            ],
            Asked::Choice { .. } => vec![("↑↓", "move"), ("Enter", "choose")],
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        self.picker.draw(frame, area, &self.question.to_string());
    }
}
