//! Takes the answer to one of the rules' questions: a choice, a roll, or a basket from the shop.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect};

use super::{picker::Picker, shop::Shop};
use crate::{
    core::{
        engine::{Answer, ArgValue, Asked, Given, Question},
        game::View,
    },
    text::CollectVec,
    tui::Input,
};

/// A question with the widget that answers it. Dialogs and wizards both use one.
pub struct QuestionInput {
    pub question: Question,
    pub picker: Picker,
    /// The shop, which takes the picker's place when the question asks for a basket.
    pub shop: Option<Shop>,
}

impl QuestionInput {
    pub fn new(question: Question) -> Self {
        let picker = match &question.asked {
            Asked::Roll { .. } | Asked::Basket(_) => Picker::free(Vec::new()),
            Asked::Choice { choices, free: true } => Picker::free(choices.clone()),
            Asked::Choice { choices, free: false } => Picker::fixed(choices.clone()),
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

    /// What has been entered towards the answer so far: the basket, or typed text.
    pub fn entered(&self) -> Option<Given> {
        match (&self.shop, self.picker.value()) {
            (Some(shop), _) => Some(Given::Picked(Some(ArgValue::of(&shop.basket)))),
            (None, Some(Given::Typed(text))) => Some(Given::Typed(text)),
            (None, _) => None,
        }
    }

    /// Whether Esc is needed here, to clear the shop's search, and so must not step back.
    pub fn takes_escape(&self) -> bool {
        self.shop.as_ref().is_some_and(Shop::is_typing)
    }

    /// Gets ready for another try at an answer that was refused. Typed words stay, to be corrected.
    pub fn show_refusal(&mut self, reason: &str) {
        if let Some(shop) = &mut self.shop {
            shop.refusal = Some(reason.to_owned());
        } else if self.is_roll() {
            self.picker.forget_typing();
        } else if let Some(typed) = self.entered() {
            self.picker.suggest(&typed);
        }
    }

    pub fn is_roll(&self) -> bool {
        matches!(self.question.asked, Asked::Roll { .. })
    }

    pub fn answer(&self, given: Given) -> Answer {
        Answer { key: self.question.key.clone(), given }
    }

    /// Handles one input, and returns the answer once there is one.
    pub fn handle(&mut self, input: &Input, view: &dyn View) -> Option<Answer> {
        if let Some(shop) = &mut self.shop {
            return shop
                .handle(input, view)
                .map(|basket| self.answer(Given::Picked(Some(ArgValue::of(&basket)))));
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
            Asked::Basket(_) => self.shop.iter().flat_map(Shop::hints).collect_vec(),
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
