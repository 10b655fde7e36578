//! Input that an overlay held when it was closed, kept so that it can be offered again.
//!
//! It lasts only as long as the screen. The referee and the players each have their own.

use crate::core::engine::{Action, Answer, Given, Key};

/// What one overlay held as it closed.
pub enum Unsent {
    Line(String),
    /// A basket or some text, with the action that asked for it.
    Answer(Box<Action>, Answer),
}

/// The last cancelled line, and the latest entry for each question of each unfinished command.
#[derive(Default)]
pub struct UnsentInput {
    cancelled_line: Option<String>,
    answers: Vec<(Action, Answer)>,
}

fn is_same_command(action: &Action, other: &Action) -> bool {
    action.verb == other.verb && action.args == other.args
}

impl UnsentInput {
    /// Keeps a line only if it was cancelled. An answer is kept even if it was sent, since the user may step
    /// back to its question.
    pub(super) fn keep(&mut self, unsent: Unsent, is_cancelled: bool) {
        match unsent {
            Unsent::Line(line) if is_cancelled => self.cancelled_line = Some(line),
            Unsent::Line(_) => {}
            Unsent::Answer(action, answer) => {
                self.answers
                    .retain(|(asked_by, old)| !(is_same_command(asked_by, &action) && old.key == answer.key));
                self.answers.push((*action, answer));
            }
        }
    }

    pub(super) fn cancelled_line(&self) -> Option<&str> {
        self.cancelled_line.as_deref()
    }

    pub(super) fn answer(&self, action: &Action, key: &Key) -> Option<&Given> {
        let found =
            self.answers.iter().find(|(asked_by, old)| is_same_command(asked_by, action) && old.key == *key);
        found.map(|(_, answer)| &answer.given)
    }

    /// Drops what was entered on the way to an action that has now been done.
    pub fn forget(&mut self, done: &Action) {
        self.answers.retain(|(asked_by, _)| {
            let led_to_it = asked_by.args.iter().all(|(key, value)| done.args.get(key) == Some(value));
            !(asked_by.verb == done.verb && led_to_it)
        });
    }
}
