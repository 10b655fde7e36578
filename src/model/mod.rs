//! What is saved. It stores causes; everything else is derived.

mod campaign;
mod character;
mod clock;
mod creature;
mod effect;
mod fight;
mod gear;
mod id;
mod purse;
mod settings;
mod system;
mod viewer;

pub use campaign::{Cache, Campaign, MOST_CHARACTERS, Sessions};
pub use character::{Alignment, Character, Death, Employment, Job, Notes, Standing, Status, Vitals};
pub use clock::{Clock, Doused, Lamp, Light, Reminder, Time};
pub use creature::Creature;
pub use effect::{Effect, Effects, Ends, Repeat};
pub use fight::{Combatant, Exit, Fight, Foe, MOST_COMBATANTS, Side, order_of_acting};
pub use gear::{Gear, Pack};
pub use id::Id;
pub use purse::Purse;
pub use settings::{RealDice, Settings, Switch};
pub use system::{Health, Rest, Saved, System};
pub use viewer::Viewer;
