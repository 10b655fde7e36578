//! What is saved. It stores causes; everything else is derived.

mod background;
mod cache;
mod campaign;
mod character;
mod clock;
mod creature;
mod effect;
mod encounter;
mod exploration;
mod fight;
mod gear;
mod id;
mod npc;
mod passport;
mod purse;
mod settings;
mod system;
mod viewer;

pub use background::{Background, Holding, Holdings};
pub use cache::Cache;
pub use campaign::{Campaign, MOST_CHARACTERS, Sessions};
pub use character::{Alignment, Character, Death, Employment, Job, Notes, Standing, Status, Vitals};
pub use clock::{Clock, Doused, Lamp, Light, Reminder, Time};
pub use creature::Creature;
pub use effect::{Effect, Effects, Ends, Influences, Repeat};
pub use encounter::{Encounter, Opposition};
pub use exploration::{Exploration, PlaceState, Visit};
pub use fight::{Combatant, Exit, Fight, Foe, MOST_COMBATANTS, Rank, Side, order_of_acting};
pub use gear::{Gear, Pack};
pub use id::{Id, ItemId};
pub use npc::{Npc, Role, is_numbered};
pub use passport::{Passport, Stamp};
pub use purse::Purse;
pub use settings::{RealDice, Settings, Switch};
pub use system::{Health, Ranked, Rest, Saved, System};
pub use viewer::Viewer;
