//! What a monster's touch, gaze or breath can do, and what a failed save can bring.

use serde::{Deserialize, Serialize};

use super::{Condition, Modifiers, Span, Unit};
use crate::{
    dice::{Expr, Pool},
    words::keywords,
};

keywords! {
    Peril "power" { Paralysis = "paralysis", Petrification = "petrification", Poison = "poison" }
}

keywords! {
    Element "element" { Fire = "fire", Acid = "acid", Cold = "cold" }
}

impl Element {
    /// Whether its wounds stop regeneration.
    pub fn burns(element: Option<Self>) -> bool {
        matches!(element, Some(Self::Fire | Self::Acid))
    }
}

/// What befalls one who fails a save, whether a monster or a trap called for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Misfortune {
    Dies,
    /// To 0 HP.
    Falls,
    /// If `half`, a save only halves it.
    Damage {
        dice: Expr,
        half: bool,
    },
    Condition {
        condition: Condition,
        lasts: Option<Span>,
    },
}

impl Peril {
    /// Both rule sets agree on all but poison.
    pub fn misfortune(self, poison: impl FnOnce() -> Misfortune) -> Misfortune {
        let helpless = |name: &str, stone| Condition {
            name: name.into(),
            modifiers: Modifiers { helpless: true, stone, ..Modifiers::default() },
            ..Condition::default()
        };
        match self {
            Self::Paralysis => Misfortune::Condition {
                condition: helpless("paralysed", false),
                lasts: Some(Span::of(Pool::new(2, 4).into(), Unit::Turn)),
            },
            Self::Petrification => {
                Misfortune::Condition { condition: helpless("petrified", true), lasts: None }
            }
            Self::Poison => poison(),
        }
    }
}
