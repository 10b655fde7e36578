//! An unfinished character, which can be parked on the disk and resumed, even from an older format.

use serde::{Deserialize, Deserializer, Serialize};

use crate::{
    core::engine::{Answer, ArgValue, BASKET, Basket, Given, Key},
    text::CollectVec,
    values::bounded::is_default,
};

/// The seed and the answers from which the wizard or the paper form can be opened again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// The seed of the draft's dice, which also identifies the draft.
    #[serde(with = "crate::values::dice::as_text")]
    pub seed: u64,
    /// Whether the answers are the fields of a paper sheet.
    pub on_paper: bool,
    /// Whether a player began it. Players are not offered the referee's paper sheets, which may hold secrets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_player: bool,
    #[serde(deserialize_with = "read_answers")]
    pub answers: Vec<Answer>,
    /// What was entered beyond `answers`, to be offered again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remembered: Vec<Remembered>,
    /// The basket of a draft of format 4 or earlier. A later draft has it in `remembered`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub basket: Basket,
    /// A description that tells this draft from the others in the menu.
    pub about: String,
}

/// An answer that was stepped back over, or entered and not yet sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remembered {
    /// How many earlier questions had the same key, as when three spells are chosen in turn.
    pub repeat: usize,
    pub answer: Answer,
}

/// Reads answers in today's shape, or in format 1's.
fn read_answers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Answer>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum StoredAnswer {
        Keyed(Answer),
        Format1 { prompt: String, text: String },
    }
    let answer = |stored| match stored {
        StoredAnswer::Keyed(answer) => answer,
        StoredAnswer::Format1 { prompt, text } => {
            let given = if text == "*" { Given::RollTheRest } else { Given::Typed(text) };
            Answer { key: Key(key_for_prompt(&prompt).to_owned().into(), None), given }
        }
    };
    Ok(Vec::deserialize(deserializer)?.into_iter().map(answer).collect_vec())
}

impl Draft {
    /// Turns the purchases of a draft of format 3 or earlier into a basket. The shop then asked for one item
    /// at a time, and an empty answer ended the shopping.
    pub(super) fn with_basket(mut self) -> Self {
        let Some(first) = self.answers.iter().position(|answer| answer.key.0 == "buy") else { return self };
        let names = self
            .answers
            .extract_if(.., |answer| answer.key.0 == "buy")
            .map(|answer| match answer.given {
                Given::Picked(value) => value.and_then(|name| name.get::<String>().ok()),
                Given::Typed(name) => Some(name).filter(|name| !name.is_empty() && name != "Done"),
                Given::RollTheRest => None,
            })
            .collect_vec();
        for name in names.iter().flatten() {
            self.basket.add_bundle(name);
        }
        if names.contains(&None) {
            let given = Given::Picked(Some(ArgValue::of(&std::mem::take(&mut self.basket))));
            self.answers.insert(first, Answer { key: BASKET.into(), given });
        }
        self
    }
}

/// Today's key for a question of format 1, which named a question by its prompt and a field by its key.
fn key_for_prompt(prompt: &str) -> &str {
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
