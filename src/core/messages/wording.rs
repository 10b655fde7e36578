//! Puts a `Review` into words: a list for the referee to judge by, and a reply to paste back into the chat.

use super::{REPLY_MARK, Review, ReviewedOrder, Verdict};
use crate::{
    core::{engine::Event, language::READ_AS, model::Viewer},
    text::{CollectVec, counted},
};

/// At most this many characters of an order are quoted.
const LONGEST_QUOTATION: usize = 300;

impl ReviewedOrder {
    /// The order with its names, as it stood in the chat.
    pub fn as_sent(&self) -> String {
        let whole = [&self.names[..], std::slice::from_ref(&self.text)].concat().join(": ");
        let start: String = whole.chars().take(LONGEST_QUOTATION).collect();
        if start == whole { whole } else { start + "…" }
    }

    /// Why the order is not played, if it is not.
    pub fn reason(&self) -> Option<&str> {
        match &self.verdict {
            Verdict::Plays => None,
            Verdict::LeftOut(why) | Verdict::Refused(why) => Some(why),
        }
    }
}

impl Review {
    /// Sentences about the part of the chat that is not listed.
    pub fn remarks(&self) -> Vec<String> {
        let remarks = [
            self.is_empty()
                .then(|| "The chat holds no order. One looks like this: Brom: level; buy lantern".into()),
            (self.dealt_with > 0)
                .then(|| format!("Played before: {}.", counted(self.dealt_with as i64, "message"))),
            self.stopped_at
                .map(|line| format!("The chat has too many orders. Nothing from line {line} on was read.")),
        ];
        remarks.into_iter().flatten().collect_vec()
    }

    /// Lists each order by its line, with what it would do or why it would not be played.
    pub fn listing(&self) -> String {
        let mut text = String::new();
        for order in &self.orders {
            text += &format!("{REPLY_MARK} Line {}, {}\n", order.number, order.as_sent());
            let reason = order.reason().map(|why| format!("Not played: {}", why.replace('\n', " ")));
            for sentence in reason.iter().chain(order.results.iter().filter(|_| reason.is_none())) {
                text += &format!("{REPLY_MARK}     {sentence}\n");
            }
        }
        self.remarks().iter().fold(text, |text, remark| text + remark + "\n")
    }

    /// What the players may be told of the `events` of the review's action, and of the orders that it left.
    pub fn reply(&self, events: &[Event]) -> String {
        let told = events.iter().filter_map(|event| Some(event.seen_by(Viewer::Players)?.text));
        let told = told.filter(|text| !text.starts_with(READ_AS));
        let left = self
            .orders
            .iter()
            .filter_map(|order| Some(format!("Not played: '{}'. {}", order.as_sent(), order.reason()?)));
        let lines = told.chain(left).chain(self.remarks());
        lines.map(|line| format!("{REPLY_MARK} {}\n", line.replace('\n', " "))).collect()
    }
}
