//! One action in progress: asking, rolling, harm, time and events, and the traits of a rule set.

mod asking;
mod character_file;
mod combat;
mod creatures;
mod effects;
mod event;
mod harm;
mod order;
mod play;
mod rolling;
mod rules;
mod sheet;
mod table;
mod telling;
mod time;

pub use asking::{Answer, Asked, Asking, Choice, Played, Question, Stop};
pub use character_file::CharacterFile;
pub use combat::{
    About, Arena, Attack, Barrier, Beat, Blow, Casting, Cause, Danger, Strike, Swing, Terms, Threat, Traits,
    Wound, barrier, blow, breathe_on, heal, weakest_first,
};
pub use creatures::{MORALE_DICE, stands_firm};
pub use event::{Event, FollowUp, Topic};
pub use harm::Harm;
pub use play::Play;
pub use rolling::{Hand, Thrown};
pub use rules::{
    Calendar, Caster, Characters, Combat, Creation, Magic, Monsters, NewCharacter, Offer, Rules, Sheets,
    Summary,
};
pub use sheet::{Page, Part, Row, Section, Sheet};
pub use telling::{Kinds, Mention, Phrase, Wording};

/// The names that nearly every rule needs.
pub mod prelude {
    pub(crate) use super::telling::tell;
    pub use super::{
        Arena, Calendar, Characters, Choice, Combat, Creation, FollowUp, Hand, Harm, Magic, Monsters, Offer,
        Part, Play, Played, Row, Rules, Section, Sheets, Topic,
    };
    pub(crate) use crate::refusal::refuse;
    pub use crate::{
        bounded::{Amount, Bonus, Bounded, Level, Score, Small, is_default},
        content::Money,
        dice::{Dice, Expr, Pool, Test},
        model::{Campaign, Character, Health, Id, Side, Standing, Status, Switch, System},
        refusal::Refusal,
        sum::Sum,
        words::{self, counted, listed},
    };
}
