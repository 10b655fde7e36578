//! One more key after "Roll a finished character" rolls another in its place.

use crossterm::event::KeyCode;

use super::Table;
use crate::{
    commands::{party::creation, table::journal},
    dice::Stream,
    engine::Asking,
    language::Request,
    tui::Input,
};

impl Table {
    /// Each key with the class that it rolls: the neighbours of the last one in the list, and the same again.
    fn rerolls(&self) -> Vec<(KeyCode, &'static str, Option<String>)> {
        let Some((classes, Some(own))) = self.just_rolled.map(|id| self.view().classes(id)) else {
            return Vec::new();
        };
        let at = classes.iter().position(|class| *class == own).unwrap_or(0);
        let class = |steps: usize| classes.get((at + steps) % classes.len().max(1)).cloned();
        vec![
            (KeyCode::Tab, "Tab", None),
            (KeyCode::Char('='), "=", class(0)),
            (KeyCode::Left, "←", class(classes.len().saturating_sub(1))),
            (KeyCode::Right, "→", class(1)),
        ]
    }

    pub(super) fn reroll_hints(&self) -> Vec<(String, String)> {
        self.rerolls()
            .into_iter()
            .map(|(_, key, class)| (key.to_owned(), class.unwrap_or("roll another".into())))
            .collect()
    }

    /// Says whether the input was one of those keys. Any other keeps the character, except to read their sheet.
    pub(super) fn reroll(&mut self, input: &Input) -> bool {
        if input.code() == Some(KeyCode::Enter)
            || self.players_view.as_ref().is_some_and(|players| players.is_seated())
        {
            return false;
        }
        let wanted = self.rerolls().into_iter().find(|(key, ..)| input.code() == Some(*key));
        self.just_rolled = None;
        let Some((.., class)) = wanted else { return false };
        // The undo puts the campaign's dice back, so they would only roll the same one again.
        let dice = Some(Stream::new(self.seeds.seed()));
        let another = Request {
            viewer: self.viewer(),
            dice,
            ..Request::of(creation::finished(class.as_deref()), Asking::Never)
        };
        match self.commit(&[Request::of(journal::undo(), Asking::Never), another.clone()]) {
            Ok((outcome, report)) => {
                self.results.pop();
                self.done(&another, outcome, report);
            }
            Err(error) => self.refuse(&error),
        }
        true
    }
}
