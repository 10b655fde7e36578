//! Plays one action on a copy of the campaign, and declares what it needs from a rule set.
//!
//! A command's handler gets a `Play`, through which it asks (`asking`), rolls (`rolling`) and reports
//! (`wording`). What was asked and rolled goes into a `Trace`, so that the action can be played again.
//! `rules` and `definition` hold the traits of a rule set. The other files hold the rules that all rule sets
//! share.

mod action;
mod asking;
mod character_file;
mod combat;
mod creatures;
mod definition;
mod effects;
mod encumbrance;
mod event;
mod harm;
mod house_rules;
mod inventory;
mod marks;
mod npcs;
mod places;
mod play;
mod play_arena;
mod random_tables;
mod rolling;
mod roster;
mod rules;
mod sheet;
mod shop;
mod supplies;
mod surprise;
mod tallies;
mod time;
mod trace;
mod turn_order;
mod wording;

pub use action::{Action, ArgType, ArgValue};
pub use asking::{Answer, Ask, Asked, Asking, Choice, Given, Played, Question, Stop};
pub use character_file::{CharacterFile, HomeContext};
pub use combat::{
    Arena, Attack, AttackTerms, Barrier, Blow, Casting, CombatStep, Danger, Origin, RollSubject, Strike,
    Swing, Threat, Traits, Wound, WoundCause, apply_monster_power, barrier, blow, breathe_on, heal,
    is_spared, weakest_first, wound_unless_immune,
};
pub use creatures::{MORALE_DICE, stands_firm};
pub use definition::{Definition, Loading};
pub use event::{Correction, Event, EventSummary, FollowUp, GoldAndXp, HealthAfter, Landing, Topic};
pub use harm::Harm;
pub use house_rules::{THIEF, is_kept};
pub use inventory::CHARACTER;
pub use marks::{DOUBTFUL_MARKS, MarkKind, MarkState, PlaceFind, PlaceMark};
pub use npcs::next_name;
pub use play::Play;
pub use random_tables::TableResult;
pub use rolling::{RollPurpose, RolledBy, Thrown};
pub use rules::{
    Calendar, Caster, CharacterSummary, Characters, Combat, Creation, Magic, Monsters, NewCharacter, Offer,
    Sheets, System, XpPrice,
};
pub use sheet::{Page, Part, Row, Section, Sheet};
pub use shop::{BASKET, Basket, OnSale, Stock};
pub use surprise::Surprise;
pub use tallies::{Tallies, Tally};
pub use trace::{Key, RollOutcome, Trace};
pub use wording::{ByViewer, Kinds, Mention, Phrase, Wording};

/// The names that nearly every rule needs.
pub mod prelude {
    pub(crate) use super::wording::tell;
    pub use super::{
        Action, Arena, Ask, Calendar, Characters, Choice, Combat, Creation, FollowUp, Harm, Magic, Monsters,
        Offer, Part, Play, Played, RollPurpose, RolledBy, Row, Section, Sheets, System, Topic,
    };
    pub(crate) use crate::values::refusal::refuse;
    pub use crate::{
        core::model::{Basics, Campaign, Character, Health, Id, Side, Standing, Status, Switch},
        text::{self, CollectVec, SharedSort, SortedMap, counted, listed},
        values::{
            Money,
            bounded::{Amount, Bonus, Bounded, Level, Score, Small, is_default},
            dice::{Dice, Expr, Pool, Test},
            refusal::Refusal,
            sum::Sum,
        },
    };
}
