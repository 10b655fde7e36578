//! What every rule set shares: the party, the fight, the clock, the purse, and the actions on them.

pub mod actions;
pub mod language;
pub mod lists;
pub mod play;
mod refusal;
pub mod rehearsal;
mod rules;
pub mod sheet;
pub mod state;

pub(crate) use refusal::refuse;
pub use refusal::{Done, Refusal, Stop};
pub use rules::{Caster, Offer, Rest, Rules, Saved, Summary};

/// The names that nearly every action needs.
pub mod prelude {
    pub(crate) use super::refuse;
    pub use super::{
        Done, Offer, Refusal, Rules,
        language::{Among, Args, Command, Field, Group, Param, Setting, Switch, When},
        play::{Choice, Errand, Hand, Harm, Play, Topic},
        sheet::{Part, Row, Section, Sum},
        state::{Campaign, Character, Id, Money, Side, Standing, Status},
    };
    pub use crate::{
        bounded::{Amount, Bonus, Bounded, Level, Score, Small, is_default},
        dice::{Dice, Expr, Pool, Test},
        words::{self, counted, listed},
    };
}
