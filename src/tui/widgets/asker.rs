//! Puts one of the rules' questions to the table: a choice, or a roll by name.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect};

use super::picker::Picker;
use super::shop::Shop;
use crate::{
    engine::{Answer, Asked, Given, Question, Thing},
    tui::Input,
};

pub struct Asker {
    pub question: Question,
    pub picker: Picker,
    /// It takes the picker's place, for a basket.
    pub shop: Option<Shop>,
}

impl Asker {
    pub fn new(question: Question) -> Self {
        let picker = match &question.asked {
            Asked::Roll { .. } | Asked::Basket(_) => Picker::new(Vec::new(), true),
            Asked::Choice { choices, free } => Picker::new(choices.clone(), *free),
        };
        let shop =
            if let Asked::Basket(stock) = &question.asked { Some(Shop::new(stock.clone())) } else { None };
        Self { question, picker, shop }
    }

    /// Starts on an answer that was given before.
    pub fn suggest(&mut self, given: &Given) {
        match (&mut self.shop, given) {
            (Some(shop), Given::Picked(Some(basket))) => shop.basket = basket.get().unwrap_or_default(),
            _ => self.picker.suggest(given),
        }
    }

    pub fn is_roll(&self) -> bool {
        matches!(self.question.asked, Asked::Roll { .. })
    }

    pub fn answer(&self, given: Given) -> Answer {
        Answer { key: self.question.key.clone(), given }
    }

    pub fn handle(&mut self, input: &Input) -> Option<Answer> {
        if let Some(shop) = &mut self.shop {
            return shop.handle(input).map(|basket| self.answer(Given::Picked(Some(Thing::of(&basket)))));
        }
        if self.is_roll() && input.code() == Some(KeyCode::Tab) {
            return Some(self.answer(Given::RollTheRest));
        }
        self.picker.handle(input).map(|given| self.answer(given))
    }

    pub fn hints(&self) -> Vec<(&'static str, &'static str)> {
        match self.question.asked {
            Asked::Roll { test: None, bonus: 0, .. } => {
                vec![("Enter", "roll"), ("0-9", "own dice"), ("Tab", "roll the rest")]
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
            Asked::Basket(_) => self.shop.iter().flat_map(Shop::hints).collect(),
            Asked::Choice { .. } => vec![("↑↓", "move"), ("Enter", "choose")],
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        match &mut self.shop {
            Some(shop) => shop.draw(frame, area),
            None => self.picker.draw(frame, area, &self.question.to_string()),
        }
    }
}
