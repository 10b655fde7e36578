//! One action in progress: asking, rolling, harm, time and events, and the traits of a rule set.

mod action;
mod asking;
mod character_file;
mod combat;
mod creatures;
mod effects;
mod event;
mod goods;
mod harm;
mod npcs;
mod order;
mod own_tables;
mod places;
mod play;
mod recurring;
mod rolling;
mod roster;
mod rules;
mod sheet;
mod shop;
mod supplies;
mod table;
mod telling;
mod time;

pub use action::{Action, Call, Key, Thing, Trace};
pub use asking::{Answer, Ask, Asked, Asking, Choice, Given, Played, Question, Stop};
pub use character_file::{CharacterFile, Surroundings};
pub use combat::{
    About, Arena, Attack, Barrier, Beat, Blow, Casting, Cause, Danger, Origin, Strike, Swing, Terms, Threat,
    Traits, Wound, barrier, blow, breathe_on, heal, imperil, weakest_first, wound_unless_immune,
};
pub use creatures::{MORALE_DICE, stands_firm};
pub use event::{Event, FollowUp, Gist, Landing, Left, Topic, Worth};
pub use goods::CHARACTER;
pub use harm::Harm;
pub use npcs::next_name;
pub use own_tables::Drawn;
pub use places::PlaceFind;
pub use play::Play;
pub use recurring::{Tallies, Tally};
pub use rolling::{Hand, Thrown, Why};
pub use rules::{
    Calendar, Caster, Characters, Combat, Creation, Guidance, Magic, Monsters, NewCharacter, Offer, Rules,
    Sheets, Summary,
};
pub use sheet::{Page, Part, Row, Section, Sheet};
pub use shop::{BASKET, Basket, OnSale, Stock};
pub use supplies::Surprise;
pub use telling::{ByViewer, Kinds, Mention, Phrase, Wording};

/// The names that nearly every rule needs.
pub mod prelude {
    pub(crate) use super::telling::tell;
    pub use super::{
        Action, Arena, Ask, Calendar, Characters, Choice, Combat, Creation, FollowUp, Hand, Harm, Magic,
        Monsters, Offer, Part, Play, Played, Row, Rules, Section, Sheets, Topic, Why,
    };
    pub(crate) use crate::refusal::refuse;
    pub use crate::{
        bounded::{Amount, Bonus, Bounded, Level, Score, Small, is_default},
        content::Money,
        dice::{Dice, Expr, Pool, Test},
        model::{Campaign, Character, Health, Id, Ranked, Side, Standing, Status, Switch, System},
        refusal::Refusal,
        sum::Sum,
        words::{self, counted, listed},
    };
}
