//! An unfinished character, which can be parked and resumed.

use serde::{Deserialize, Deserializer, Serialize};

use crate::{
    bounded::is_default,
    engine::{Answer, Basket, Given, Key, Thing},
};

use crate::engine::BASKET;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    #[serde(with = "crate::dice::as_text")]
    pub seed: u64,
    /// Whether the answers are the fields of a paper sheet.
    pub on_paper: bool,
    /// A paper sheet of the referee's may hold secrets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_player: bool,
    #[serde(deserialize_with = "answers")]
    pub answers: Vec<Answer>,
    /// What was entered beyond `answers`, to be offered again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remembered: Vec<Remembered>,
    /// The basket of a draft of format 4 or earlier. A later draft has it in `remembered`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub basket: Basket,
    /// Enough to tell it from another player's.
    pub about: String,
}

/// An answer that was stepped back over, or entered and not yet sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remembered {
    /// How many earlier questions had the same key, as when three spells are chosen in turn.
    pub repeat: usize,
    pub answer: Answer,
}

fn answers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Answer>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Keyed(Answer),
        Format1 { prompt: String, text: String },
    }
    let answer = |stored| match stored {
        Stored::Keyed(answer) => answer,
        Stored::Format1 { prompt, text } => {
            let given = if text == "*" { Given::RollTheRest } else { Given::Typed(text) };
            Answer { key: Key(key_of(&prompt).to_owned().into(), None), given }
        }
    };
    Ok(Vec::deserialize(deserializer)?.into_iter().map(answer).collect())
}

impl Draft {
    pub fn blank(seed: u64, on_paper: bool) -> Self {
        Self {
            seed,
            on_paper,
            by_player: false,
            answers: Vec::new(),
            remembered: Vec::new(),
            basket: Basket::default(),
            about: String::new(),
        }
    }

    /// Up to format 3 the shop asked for one item at a time, and then for none.
    pub(super) fn with_basket(mut self) -> Self {
        let Some(first) = self.answers.iter().position(|answer| answer.key.0 == "buy") else { return self };
        let names: Vec<_> = self
            .answers
            .extract_if(.., |answer| answer.key.0 == "buy")
            .map(|answer| match answer.given {
                Given::Picked(thing) => thing.and_then(|name| name.get::<String>().ok()),
                Given::Typed(name) => Some(name).filter(|name| !name.is_empty() && name != "Done"),
                Given::RollTheRest => None,
            })
            .collect();
        for name in names.iter().flatten() {
            self.basket.add_bundle(name);
        }
        if names.contains(&None) {
            let given = Given::Picked(Some(Thing::of(&std::mem::take(&mut self.basket))));
            self.answers.insert(first, Answer { key: BASKET.into(), given });
        }
        self
    }
}

/// Format 1 knew a question by its prompt, and a field of a paper sheet by its key.
fn key_of(prompt: &str) -> &str {
    match prompt {
        "First score" | "STR" => "score-str",
        "Second score" | "DEX" => "score-dex",
        "Third score" => "score-mind",
        "INT" => "score-int",
        "WIS" => "score-wis",
        "CON" => "score-con",
        "CHA" => "score-cha",
        "Random spell" => "random-spell",
        "Hit die" => "hit-die",
        "Hit dice" => "hit-dice",
        "Place the scores" => "place-scores",
        "Swap one pair?" => "swap-scores",
        "Race" => "chosen-race",
        "Class" => "chosen-class",
        "Alignment" => "chosen-alignment",
        "Spell 1 of 3" | "Spell 2 of 3" | "Spell 3 of 3" | "One spell for the book, beside Read Magic" => {
            "first-spell"
        }
        "Signature spell, for 1 HP less" => "first-signature",
        "Gold (×10)" => "starting-gold",
        "Gear" => "outfit",
        "Buy" => "buy",
        "Type a name, or take one" => "chosen-name",
        "Who plays them?" => "player-name",
        field => field,
    }
}
