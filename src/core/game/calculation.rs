//! The slow work that a command can ask for: exact odds and forecasts. A `Calculation` owns all that it
//! needs, so a front end can run it on another thread.

use super::Game;
use crate::{
    core::{engine::FollowUp, forecast::Query, model::FoeEntry, report},
    values::{dice::Expr, refusal::Refusal},
};

/// A report that has been asked for and not yet worked out.
pub enum Calculation {
    Odds(Expr),
    Forecast(Box<dyn Game>, Vec<FoeEntry>),
}

impl Calculation {
    /// The calculation that a command's follow-up asks for, if it asks for one.
    pub fn new(game: &dyn Game, follow_up: &FollowUp) -> Option<Self> {
        match follow_up {
            FollowUp::Odds(dice) => Some(Self::Odds(dice.clone())),
            FollowUp::Forecast(foes) => Some(Self::Forecast(game.copy(), foes.clone())),
            _ => None,
        }
    }

    pub fn text(&self) -> Result<String, Refusal> {
        Ok(match self {
            Self::Odds(dice) => report::odds::text(dice)?,
            Self::Forecast(game, foes) => report::forecast::text(&game.forecast(foes, &Query::default())?),
        })
    }
}
