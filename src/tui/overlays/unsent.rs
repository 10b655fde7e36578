//! Input that an overlay held when it was closed, kept so that it can be offered again.
//!
//! It lasts only as long as the screen. The referee and the players each have their own.

use crate::engine::{Action, Answer, Given, Key};

pub enum Unsent {
    /// A line that was typed at the prompt.
    Line(String),
    /// A basket or some text, with the action that asked for it.
    Answer(Box<Action>, Answer),
}

#[derive(Default)]
pub struct UnsentInput {
    cancelled_line: Option<String>,
    answers: Vec<(Action, Answer)>,
}

fn is_same_command(one: &Action, other: &Action) -> bool {
    one.verb == other.verb && one.args == other.args
}

impl UnsentInput {
    /// `is_cancelled` is false where the input was sent. An answer is kept even then, since the
    /// next question may be stepped back from.
    pub(super) fn keep(&mut self, unsent: Unsent, is_cancelled: bool) {
        match unsent {
            Unsent::Line(line) if is_cancelled => self.cancelled_line = Some(line),
            Unsent::Line(_) => {}
            Unsent::Answer(action, answer) => {
                self.answers.retain(|(own, old)| !(is_same_command(own, &action) && old.key == answer.key));
                self.answers.push((*action, answer));
            }
        }
    }

    pub(super) fn cancelled_line(&self) -> Option<&str> {
        self.cancelled_line.as_deref()
    }

    pub(super) fn answer(&self, action: &Action, key: &Key) -> Option<&Given> {
        let found = self.answers.iter().find(|(own, old)| is_same_command(own, action) && old.key == *key);
        found.map(|(_, answer)| &answer.given)
    }

    /// Drops what was entered on the way to an action that has now been done.
    pub fn forget(&mut self, done: &Action) {
        self.answers.retain(|(own, _)| {
            let led_to_it = own.args.iter().all(|(key, thing)| done.args.get(key) == Some(thing));
            !(own.verb == done.verb && led_to_it)
        });
    }
}
