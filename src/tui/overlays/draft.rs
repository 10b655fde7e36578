//! An unfinished character, which can be parked and resumed.

use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::{Answer, Given, Key};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    #[serde(with = "crate::dice::as_text")]
    pub seed: u64,
    /// Whether the answers are the fields of a paper sheet.
    pub on_paper: bool,
    #[serde(deserialize_with = "answers")]
    pub answers: Vec<Answer>,
    /// Enough to tell it from another player's.
    pub about: String,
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
